#pragma once

#include <cstddef>

namespace harness {

/// Memory between two unmapped pages, seen through a writable and a read-only mapping.
class Arena {
public:
  static constexpr std::ptrdiff_t capacity = 1 << 20;

  Arena();
  Arena(const Arena &) = delete;
  Arena &operator=(const Arena &) = delete;
  ~Arena();

  std::byte *writable;
  std::byte *readOnly;
};

std::ptrdiff_t pageSize();

} // namespace harness

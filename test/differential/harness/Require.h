#pragma once

#include <cerrno>
#include <system_error>

namespace harness {

inline void require(bool succeeded, const char *call) {
  if (!succeeded)
    throw std::system_error(errno, std::generic_category(), call);
}

} // namespace harness

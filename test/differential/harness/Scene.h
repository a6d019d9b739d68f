// The arguments of one call: their values, and where in memory they lie.
#pragma once

#include "Arena.h"
#include "Kernel.h"
#include "Values.h"

#include <array>
#include <span>
#include <vector>

namespace harness {

using Arenas = std::array<Arena, MostParameters>;

enum class Layout : uint8_t {
  FenceAfter,  ///< Each buffer ends where an unmapped page starts.
  FenceBefore, ///< Each buffer starts where an unmapped page ends.
  InPlace,     ///< An output and another buffer start at one address.
  Shifted,     ///< An output and another buffer overlap, or just touch.
  Watched,     ///< A few elements at one end of an output lie on a page whose stores are noticed.
};

struct Argument {
  const Parameter *parameter;
  Limits limits;
  Arena *arena;
  std::ptrdiff_t offset = 0;
  bool readOnly = false;

  [[nodiscard]] bool isBuffer() const {
    return parameter->role == InputRole || parameter->role == OutputRole;
  }
  [[nodiscard]] std::ptrdiff_t bytes() const { return limits.extent * parameter->type.size; }
  [[nodiscard]] std::byte *data() const { return arena->writable + offset; }
  /// The address that the kernel is given.
  [[nodiscard]] std::byte *address() const { return readOnly ? arena->readOnly + offset : data(); }
  /// The argument's bytes and the mapped ones around them, which a stray store would hit.
  [[nodiscard]] std::span<std::byte> surroundings() const;
};

class Scene {
public:
  Scene(const Kernel &kernel, Arenas &arenas, Arithmetic arithmetic, Random &random);

  /// False if the kernel does not take this count, or its buffers do not allow this layout.
  bool arrange(int64_t count, Layout layout);
  [[nodiscard]] std::vector<void *> addresses() const;
  [[nodiscard]] std::string describe() const;
  /// Names an address by the nearest buffer.
  [[nodiscard]] std::string describeAddress(const std::byte *address) const;

  std::vector<Argument> arguments;
  std::byte *watchedPage = nullptr;

private:
  bool chooseScalars(int64_t count);
  void updateLimits();
  void fillArgument(const Argument &argument);
  bool overlapTwoBuffers(bool inPlace, bool fenceAfter);
  std::ptrdiff_t chooseShift(const Argument &output, const Argument &other);
  bool watchOneOutput();

  const Kernel &kernel;
  Arithmetic arithmetic;
  Random &random;
  Pattern commonPattern;
  std::string placement;
};

} // namespace harness

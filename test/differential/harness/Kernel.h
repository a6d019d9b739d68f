// A kernel's two builds, wherever they run.
#pragma once

#include "Description.h"
#include "Supervisor.h"

#include <array>
#include <functional>
#include <memory>
#include <span>
#include <string>

namespace harness {

class Scene;

enum class Build : uint8_t { Reference, Subject };
using AllLimits = std::array<Limits, MostParameters>;

class Kernel {
public:
  virtual ~Kernel() = default;

  [[nodiscard]] virtual std::span<const Parameter> parameters() const = 0;
  /// What the scene's scalars allow.
  [[nodiscard]] virtual AllLimits limits(const Scene &scene) const = 0;
  /// Leaves what the call stored in the scene's buffers.
  [[nodiscard]] virtual Outcome call(Build build, const Scene &scene) const = 0;
};

using KernelFinder = std::function<std::unique_ptr<Kernel>(const std::string &name)>;

} // namespace harness

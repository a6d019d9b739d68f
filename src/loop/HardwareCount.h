// Whether a hardware loop can count a loop. Strength reduction and the hardware-loop stage both ask here, so
// that the induction variables are chosen for the loop that will run.
#pragma once

#include "loop/Exits.h"
#include "loop/LoopEdit.h"
#include "support/Refusal.h"

namespace gyre {

/// What the user asks for in place of the target's choices. Zero or false leaves a choice to the target.
struct HardwareOverrides {
  bool force = false;
  bool phi = false;
  bool nested = false;
  bool guard = false;
  unsigned decrement = 0;
  unsigned width = 0;

  /// The `-gyre-hwloop-…` options, and then pass parameters such as "force;width=16".
  static HardwareOverrides from(llvm::StringRef parameters);
};

struct HardwareCount {
  ExitTest exit;
  /// The counter's first value, in the counter's type: the number of times the exit's test runs, times the
  /// decrement.
  const llvm::SCEV *start;
  unsigned decrement;
  /// Whether the counter is a phi, or hidden in a register of the machine's own.
  bool inPhi;
  /// Whether the instruction that starts the loop may also skip it.
  bool mayGuard;
  bool mayNest;
};

/// Decides for the loops of one function, inner loops first.
class HardwareCounts {
public:
  explicit HardwareCounts(const HardwareOverrides &overrides) : overrides(overrides) {}

  OrRefusal<HardwareCount> find(const LoopEdit &edit) const;
  /// Records that the hardware counts `loop`, which the loops around it must respect.
  void claim(const llvm::Loop &loop, const HardwareCount &count);

private:
  HardwareOverrides overrides;
  llvm::SmallPtrSet<const llvm::Loop *, 8> blocked;
};

} // namespace gyre

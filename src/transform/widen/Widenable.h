#pragma once

#include "depend/Dependence.h"
#include "depend/Guard.h"
#include "loop/VectorHints.h"
#include "recurrence/Recurrence.h"
#include "transform/widen/Groups.h"

namespace gyre {

/// How several iterations of a loop can run side by side: each group of steps runs for all of them before
/// the next group starts, and inner loops advance together.
struct Lockstep {
  llvm::SmallVector<Group, 8> order;
  Guard guard;
  /// Accesses that another iteration of their inner loop may depend on, or they on it.
  llvm::SmallPtrSet<const Node *, 4> entangled{};
};

/// The legality of widening one loop of a nest, at any level.
class Widenable {
public:
  static OrRefusal<Widenable> analyse(const Nest &nest, const Block &loop, Aliasing &aliasing,
                                      Budget &budget);

  /// An order and guard under which up to `iterations` neighbours may run together.
  OrRefusal<Lockstep> lockstep(unsigned iterations, Budget &budget) const;

  [[nodiscard]] bool isPartlySerial() const {
    return llvm::any_of(recurrences, [](const Recurrence &recurrence) {
      return recurrence.kind == Recurrence::Kind::Serial;
    });
  }
  /// Whether some store of the loop may hit what the load reads.
  [[nodiscard]] bool mayBeOverwritten(const Node &load) const;

  const Block *loop;
  Varying varying;
  llvm::SmallVector<Recurrence, 2> recurrences;
  /// Whether the guard makes sure that the count fits in 32 bits.
  bool hasShortCount = false;

private:
  /// Two accesses that may touch the same memory, one of them writing; `first` is not later in the text.
  struct Conflict {
    unsigned first;
    unsigned second;
    /// Set if the conflict is settled by ordering the steps; otherwise the guard must rule it out.
    std::optional<Dependences> dependences;
  };
  class Ordering;

  Widenable(const Nest &nest, const Block &loop) : loop(&loop), varying(loop, *nest.graph), nest(&nest) {}

  [[nodiscard]] std::optional<Refusal> whyNotControl() const;
  [[nodiscard]] std::optional<Refusal> whyNotVectorTypes() const;
  void limitCountForTimes(Budget &budget);
  bool limitTolls(Budget &budget);
  std::optional<Refusal> findConflicts(Aliasing &aliasing, Budget &budget);
  std::optional<Refusal> settle(Conflict &conflict, Budget &budget) const;
  [[nodiscard]] bool favoursGuard(const Conflict &conflict, Budget &budget) const;
  /// The step of the loop's own body that holds the access.
  [[nodiscard]] const Node *holderOf(const Access &access) const;
  [[nodiscard]] bool isKeptInside(const Conflict &conflict, const Dependence &dependence) const;
  void noteEntanglement(const Conflict &conflict, const Dependences &dependences, Lockstep &lockstep) const;
  std::optional<Refusal> guardConflict(const Conflict &conflict, const Ordering &ordering,
                                       unsigned iterations, Lockstep &lockstep, Budget &budget) const;

  const Nest *nest;

  Assumptions assumed;
  llvm::SmallVector<Access, 8> accesses;
  llvm::SmallVector<Conflict, 4> conflicts;
};

} // namespace gyre

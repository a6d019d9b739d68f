#pragma once

#include "nest/Simplify.h"
#include "plan/Cost.h"
#include "transform/Apply.h"

#include <map>
#include <memory>

namespace gyre {

/// A plan that has been applied and costed, and could be emitted.
struct Candidate {
  Plan plan;
  Transformed transformed;
  Guard guard;
  Cost cost;
  /// What the source takes, by the same estimate.
  double sourceCycles = 0;
  bool keepsCells = false;
  /// What each action of the plan does, in words.
  llvm::SmallVector<std::string, 2> story{};
  /// Keeps the nest's nodes alive.
  std::shared_ptr<Graph> graph{};

  [[nodiscard]] double gain() const { return sourceCycles / cost.cycles; }
  /// Whether its gain is worth its instructions, in a loop not known to be hot.
  [[nodiscard]] bool earnsItsCode(const Machine &machine) const;
};

/// The levels of loops inside `loop`.
unsigned heightOf(const llvm::Loop &loop);

/// A lifted nest, or a reshaping of one, on which plans can be tried. It remembers what it has found out.
class Subject {
public:
  /// What a nest and its reshapings share.
  struct Family;

  static OrRefusal<std::unique_ptr<Subject>> lift(const llvm::Loop &loop, Trust trust,
                                                  const Analyses &analyses, const Machine &machine);
  Subject(std::shared_ptr<Family> family, Nest nest, Guard guard);

  /// The plan's actions follow those that made this subject.
  OrRefusal<Candidate> attempt(const Plan &plan);
  OrRefusal<Subject *> reshaped(const Reshaping &reshaping);
  /// Leaves to the source loop the runs that are too short to repay the candidate's guard and set-up.
  void spareShortRuns(Candidate &candidate) const;
  /// The estimate for one entry to the source loop.
  double sourceCycles();
  /// The estimate for this nest as it is, without the loop if one is given.
  double cyclesWithout(const Block *loop);
  /// By position in the nest.
  const OrRefusal<Widenable> &widenable(unsigned loop);
  const OrRefusal<Lockstep> &lockstep(unsigned loop, unsigned iterations);
  [[nodiscard]] bool restsOnDoubt() const { return ownGuard.isDoubtful(); }
  [[nodiscard]] unsigned numberOf(const Block *loop) const { return llvm::find(loops, loop) - loops.begin(); }

  Budget &budget();

  Nest nest;
  llvm::SmallVector<Block *, 4> loops;
  const Machine &machine;

private:
  const OrRefusal<Lockstep> &lockstepFor(unsigned loop, llvm::ElementCount lanes, Guard &guard);
  OrRefusal<Candidate> widened(llvm::ArrayRef<Widening> asked);
  std::shared_ptr<Family> family;
  Guard ownGuard;
  llvm::SmallVector<Reshaping, 2> history;
  llvm::SmallVector<std::string, 2> story;
  std::map<std::string, OrRefusal<std::unique_ptr<Subject>>> offspring;
  llvm::SmallDenseMap<const Block *, double> estimates;
  std::map<unsigned, OrRefusal<Widenable>> widenables;
  std::map<std::pair<unsigned, unsigned>, OrRefusal<Lockstep>> locksteps;
};

} // namespace gyre

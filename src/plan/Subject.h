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
  /// Keeps the nest's nodes alive.
  std::shared_ptr<Graph> graph;

  [[nodiscard]] double gain() const { return sourceCycles / cost.cycles; }
};

/// One lifted nest, on which plans can be tried. It remembers what it has found out about legality.
class Subject {
public:
  static OrRefusal<std::unique_ptr<Subject>> lift(const llvm::Loop &loop, Trust trust,
                                                  const Analyses &analyses, const Machine &machine);

  OrRefusal<Candidate> attempt(const Plan &plan);
  /// The estimate for one entry to the nest as it stands.
  double sourceCycles();
  /// By position in the nest.
  const OrRefusal<Widenable> &widenable(unsigned loop);
  const OrRefusal<Lockstep> &lockstep(unsigned loop, unsigned iterations);

  Nest nest;
  llvm::SmallVector<Block *, 4> loops;
  const Machine &machine;

  Subject(const Analyses &analyses, const Machine &machine, const llvm::Function &function);

private:
  std::shared_ptr<Graph> graph;
  Aliasing aliasing;
  Budget budget;
  Guard ownGuard;
  std::optional<double> knownCycles;
  std::map<unsigned, OrRefusal<Widenable>> widenables;
  std::map<std::pair<unsigned, unsigned>, OrRefusal<Lockstep>> locksteps;
};

} // namespace gyre

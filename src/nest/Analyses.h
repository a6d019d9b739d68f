#pragma once

namespace llvm {
class AAResults;
class AssumptionCache;
class DominatorTree;
class LoopInfo;
class ScalarEvolution;
class TargetLibraryInfo;
} // namespace llvm

namespace gyre {

/// What LLVM knows about the function. It stays valid until the first nest is emitted.
struct Analyses {
  llvm::LoopInfo &loops;
  llvm::DominatorTree &dominators;
  llvm::ScalarEvolution &evolution;
  llvm::AAResults &aliases;
  llvm::AssumptionCache &assumptions;
  const llvm::TargetLibraryInfo &library;
};

} // namespace gyre

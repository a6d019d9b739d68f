// Which accesses of a loop may touch the same bytes, and how many iterations apart.
#pragma once

#include "pipeline/Addresses.h"

#include "llvm/Analysis/AliasAnalysis.h"

namespace llvm {
class Loop;
} // namespace llvm

namespace gyre {

class MemoryOrder {
public:
  /// `source` is the IR loop that holds the machine loop. Distances beyond `reach` are of no interest.
  MemoryOrder(const BlockLoop &loop, const llvm::Loop &source, llvm::AAResults &aliases, int reach);

  /// The least number of iterations, from `least` on, after which `second` may meet what `first` touched. One
  /// of them must write it.
  std::optional<int> distance(const llvm::MachineInstr &first, const llvm::MachineInstr &second, int least);

private:
  struct Access {
    std::optional<Address> address;
    std::optional<int64_t> size;
    /// All that it touches in any iteration.
    std::optional<llvm::MemoryLocation> everywhere;
  };

  llvm::DenseMap<const llvm::MachineInstr *, Access> accesses;
  llvm::BatchAAResults aliases;
  int reach;
};

} // namespace gyre

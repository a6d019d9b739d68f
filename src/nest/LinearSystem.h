#pragma once

#include "nest/Index.h"

#include "llvm/ADT/ArrayRef.h"

#include <map>
#include <vector>

namespace gyre {

class Solver {
public:
  /// False only if no integers make all of `required` non-negative, given that all of `facts` are. Each
  /// product of symbols counts as one unknown, limited by `rangeOfSymbol`.
  bool mayBeSatisfied(llvm::ArrayRef<Index> required, llvm::ArrayRef<Index> facts,
                      llvm::function_ref<Interval(Node *)> rangeOfSymbol);

private:
  /// By the system's numbers: the copies of a nest ask the same questions in other symbols.
  std::map<std::vector<int64_t>, bool> answers;
};

/// The greatest common divisor of the coefficients; zero for a constant.
int64_t commonFactor(const Index &index);

} // namespace gyre

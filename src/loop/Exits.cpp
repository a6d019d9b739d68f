#include "loop/Exits.h"

#include "llvm/IR/Constants.h"

using namespace llvm;

namespace gyre {

Value *ExitTest::decide(bool leaves) const {
  Value *old = branch->getCondition();
  branch->setCondition(ConstantInt::getBool(branch->getContext(), leaves == leavesIfTrue));
  return old;
}

std::optional<ExitTest> exitTestOf(BasicBlock &block, const Loop &loop) {
  auto *branch = dyn_cast<BranchInst>(block.getTerminator());
  if (!branch || !branch->isConditional())
    return std::nullopt;
  const bool staysIfTrue = loop.contains(branch->getSuccessor(0));
  if (staysIfTrue == loop.contains(branch->getSuccessor(1)))
    return std::nullopt;
  return ExitTest{.branch = branch, .leavesIfTrue = !staysIfTrue};
}

SmallVector<ExitTest> regularExitTests(const Loop &loop, const LoopInfo &loops,
                                       const DominatorTree &dominators) {
  SmallVector<ExitTest> tests;
  for (const DomTreeNode *node = dominators.getNode(loop.getLoopLatch());
       node && loop.contains(node->getBlock()); node = node->getIDom())
    if (loops.getLoopFor(node->getBlock()) == &loop)
      if (const std::optional<ExitTest> test = exitTestOf(*node->getBlock(), loop))
        tests.push_back(*test);
  std::ranges::reverse(tests);
  return tests;
}

} // namespace gyre

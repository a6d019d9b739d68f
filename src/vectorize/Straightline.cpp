#include "vectorize/Straightline.h"

#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr StringLiteral unpackedName = "gyre-no-slp";

bool wouldFlushInVectors(const Loop &loop, const Machine &machine) {
  const auto flushes = [&](const Instruction &instruction) {
    const FastMathFlags allowed =
        isa<FPMathOperator>(instruction) ? instruction.getFastMathFlags() : FastMathFlags();
    return !isa<PHINode, SelectInst, StoreInst>(instruction) &&
           any_of(instruction.operand_values(), [&](const Value *operand) {
             return operand->getType()->isFloatingPointTy() &&
                    !machine.keepsFloatResults(operand->getType(), allowed);
           });
  };
  return any_of(loop.blocks(), [&](const BasicBlock *block) { return any_of(*block, flushes); });
}

bool widensEverything(const Candidate &candidate) {
  return !candidate.plan.widenings.empty() &&
         none_of(loopsIn(*candidate.transformed.nest.top),
                 [](const Block *loop) { return loop->isInnermost() && loop->role == Block::Role::Source; });
}

bool leavesNothingToPack(const Function &function, ArrayRef<const Candidate *> plans) {
  constexpr int64_t fewestToPack = 4;
  SmallPtrSet<const BasicBlock *, 32> widened;
  for (const Candidate *candidate : plans)
    if (const Loop &source = *candidate->transformed.nest.source; !widened.contains(source.getHeader())) {
      if (!widensEverything(*candidate))
        return false;
      widened.insert_range(source.blocks());
    }
  int64_t outside = 0;
  for (const BasicBlock &block : function) {
    const int64_t accesses = count_if(block, IsaPred<LoadInst, StoreInst>);
    // Short runs are left to the source, so a long body is still worth packing.
    if (accesses >= 2 * fewestToPack)
      return false;
    outside += widened.contains(&block) ? 0 : accesses;
  }
  return !plans.empty() && outside < fewestToPack;
}

} // namespace

// That pass is slow on vector code, and ignores that some vectors flush denormals.
void noteWhetherToPack(Function &function, ArrayRef<const Candidate *> plans, const Machine &machine) {
  if (leavesNothingToPack(function, plans) || any_of(plans, [&](const Candidate *candidate) {
        return wouldFlushInVectors(*candidate->transformed.nest.source, machine);
      }))
    function.addFnAttr(unpackedName);
}

bool mayPackStraightLines(const Function &function) { return !function.hasFnAttribute(unpackedName); }

} // namespace gyre

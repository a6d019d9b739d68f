#include "unroll/Accumulators.h"

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

/// The operation that combines partial results of `use`'s user, if that may accumulate in any order.
/// Partial results of a subtraction are added.
std::optional<Instruction::BinaryOps> combinerOf(const Use &use) {
  const auto *link = cast<Instruction>(use.getUser());
  if (link->getOpcode() == Instruction::Mul)
    return Instruction::Mul;
  if (!isa<FPMathOperator>(link) || !link->hasAllowReassoc() || !link->hasNoSignedZeros())
    return std::nullopt;
  if (link->getOpcode() == Instruction::FMul)
    return Instruction::FMul;
  const auto *call = dyn_cast<IntrinsicInst>(link);
  if (link->getOpcode() == Instruction::FAdd ||
      (link->getOpcode() == Instruction::FSub && use.getOperandNo() == 0) ||
      (call && call->getIntrinsicID() == Intrinsic::fmuladd && use.getOperandNo() == 2))
    return Instruction::FAdd;
  return std::nullopt;
}

/// phi → link → … → link → phi, where nothing else sees any value but the last, and that only after the loop.
struct Chain {
  PHINode *phi;
  Instruction::BinaryOps combiner;
  /// Each link's use of the value before it.
  SmallVector<Use *, 8> links;
};

std::optional<Chain> chainOf(PHINode &phi, const Loop &loop) {
  const Value *last = phi.getIncomingValueForBlock(loop.getLoopLatch());
  const std::optional<Instruction::BinaryOps> combiner =
      phi.hasOneUse() ? combinerOf(*phi.use_begin()) : std::nullopt;
  if (!combiner)
    return std::nullopt;
  Chain chain{.phi = &phi, .combiner = *combiner, .links = {}};
  for (Value *value = &phi; value != last; value = chain.links.back()->getUser()) {
    if (!value->hasOneUse() || combinerOf(*value->use_begin()) != combiner)
      return std::nullopt;
    chain.links.push_back(&*value->use_begin());
  }
  const auto seesPartialResult = [&](const User *user) {
    return user != &phi && loop.contains(cast<Instruction>(user));
  };
  if (chain.links.empty() || any_of(last->users(), seesPartialResult))
    return std::nullopt;
  return chain;
}

SmallVector<Chain> slowChains(const Loop &loop, const TargetTransformInfo &target) {
  SmallVector<Chain> chains;
  const BasicBlock *exit = loop.getExitBlock();
  if (!loop.isInnermost() || !exit || exit->getSinglePredecessor() != loop.getLoopLatch() || exit->isEHPad())
    return chains;
  for (PHINode &phi : loop.getHeader()->phis())
    if (std::optional<Chain> chain = chainOf(phi, loop);
        chain && target.getInstructionCost(chain->links[0]->getUser(), TargetTransformInfo::TCK_Latency) > 1)
      chains.push_back(std::move(*chain));
  return chains;
}

/// Cuts the chain into `parts` runs of links, each with a phi of its own.
void split(const Chain &chain, unsigned parts, const Loop &loop) {
  BasicBlock *latch = loop.getLoopLatch();
  BasicBlock *exit = loop.getExitBlock();
  auto *last = cast<Instruction>(chain.links.back()->getUser());
  const SmallVector<User *> lastUsers(last->users());
  // A partial result may overflow where the whole did not.
  for (Use *link : chain.links)
    cast<Instruction>(link->getUser())->dropPoisonGeneratingFlags();

  Type *type = chain.phi->getType();
  IRBuilder<> combine(exit, exit->getFirstInsertionPt());
  combine.SetCurrentDebugLocation(last->getDebugLoc());
  if (isa<FPMathOperator>(last))
    combine.setFastMathFlags(last->getFastMathFlags());
  const size_t length = chain.links.size() / parts;
  Value *total = nullptr;
  for (unsigned part = 0; part < parts; ++part) {
    Value *end = chain.links[((part + 1) * length) - 1]->getUser();
    if (part == 0) {
      chain.phi->setIncomingValueForBlock(latch, end);
    } else {
      PHINode *partial = IRBuilder<>(chain.phi).CreatePHI(type, 2, chain.phi->getName() + ".part");
      partial->addIncoming(ConstantExpr::getBinOpIdentity(chain.combiner, type), loop.getLoopPreheader());
      partial->addIncoming(end, latch);
      chain.links[part * length]->set(partial);
    }
    PHINode *result = IRBuilder<>(exit, exit->begin()).CreatePHI(type, 1);
    result->addIncoming(end, latch);
    total = total ? combine.CreateBinOp(chain.combiner, total, result) : result;
  }
  for (User *user : lastUsers)
    if (user != chain.phi) {
      user->replaceAllUsesWith(total);
      cast<PHINode>(user)->eraseFromParent();
    }
}

} // namespace

bool hasSplittableAccumulator(const Loop &loop, const TargetTransformInfo &target) {
  return !slowChains(loop, target).empty();
}

void splitAccumulators(Loop &loop, unsigned factor, LoopStandardAnalysisResults &analyses,
                       const LoopRemarks &remarks) {
  const SmallVector<Chain> chains = slowChains(loop, analyses.TTI);
  for (const Chain &chain : chains) {
    // Leave half the registers to the rest of the body.
    Type *type = chain.phi->getType();
    const unsigned registers =
        analyses.TTI.getNumberOfRegisters(analyses.TTI.getRegisterClassForType(type->isVectorTy(), type));
    unsigned parts = std::min<size_t>(factor, registers / 2 / chains.size());
    while (parts > 1 && chain.links.size() % parts != 0)
      --parts;
    const std::string text = "split an accumulator into " + std::to_string(parts) + " independent chains";
    if (parts < 2 || !remarks.admit(text))
      continue;
    remarks.done("AccumulatorSplit", text);
    analyses.SE.forgetTopmostLoop(&loop);
    split(chain, parts, loop);
  }
}

} // namespace gyre

#include "loop/DeadInductions.h"

#include "expand/Reuse.h"
#include "loop/DebugValues.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre {
namespace {

/// Collects the phi and all that it feeds. False if any of them has an effect, or they are too many.
bool isUnused(PHINode &phi, SmallSetVector<Instruction *, 8> &fed) {
  constexpr size_t mostFed = 256;
  fed.insert(&phi);
  for (size_t next = 0; next < fed.size(); ++next)
    for (User *user : fed[next]->users()) {
      if (!isa<PHINode, BinaryOperator, CastInst, GetElementPtrInst>(user) || fed.size() > mostFed)
        return false;
      fed.insert(cast<Instruction>(user));
    }
  return true;
}

/// What a header phi gains in each iteration, if its increment shows that. ScalarEvolution is not asked: its
/// answers depend on earlier questions, and debug information must not change the code.
Value *stepOf(PHINode &phi, const Loop &loop) {
  Instruction *increment = phi.getType()->isIntOrPtrTy() ? directIncrement(phi, loop) : nullptr;
  if (Value *step = nullptr; increment && (match(increment, m_Add(m_Specific(&phi), m_Value(step))) ||
                                           match(increment, m_PtrAdd(m_Specific(&phi), m_Value(step)))))
    return step;
  const auto *address = dyn_cast_or_null<GetElementPtrInst>(increment);
  if (!address)
    return nullptr;
  APInt offset(phi.getDataLayout().getIndexTypeSizeInBits(phi.getType()), 0);
  return address->accumulateConstantOffset(phi.getDataLayout(), offset)
             ? ConstantInt::get(phi.getContext(), offset)
             : nullptr;
}

/// How well `source` tells the value of a phi with `wantedStep`; 0 if it does not. A constant start needs no
/// register.
unsigned suitability(PHINode &source, const Value *wantedStep, const Loop &loop) {
  const Value *step = stepOf(source, loop);
  const bool isSame = step == wantedStep;
  if (!isSame && !(isa_and_present<ConstantInt>(step) && isa<ConstantInt>(wantedStep)))
    return 0;
  return 1 + isSame + 2 * isa<ConstantInt>(source.getIncomingValueForBlock(loop.getLoopPreheader()));
}

/// A start is overwritten by its own counter, but the bound that it was scaled from often stays in a
/// register.
Value *recomputed(Value *start, IRBuilderBase &builder, unsigned depth = 4) {
  auto *instruction = dyn_cast<Instruction>(start);
  if (depth == 0 || !isa_and_present<BinaryOperator, ZExtInst, SExtInst>(instruction))
    return start;
  Instruction *copy = instruction->clone();
  for (Use &operand : copy->operands())
    operand = recomputed(operand, builder, depth - 1);
  return builder.Insert(copy);
}

/// Instructions that compute `dead` from another phi. Nothing will use them: deleting an instruction moves
/// its arithmetic into the debug records that mention it.
Value *restate(PHINode &dead, ArrayRef<PHINode *> survivors, const Loop &loop) {
  BasicBlock *header = loop.getHeader();
  const bool isWanted = dead.getParent() == header && dead.getFunction()->getSubprogram() &&
                        header->getFirstInsertionPt() != header->end();
  Value *wantedStep = isWanted ? stepOf(dead, loop) : nullptr;
  const auto merit = [&](PHINode *phi) { return suitability(*phi, wantedStep, loop); };
  const auto *best = wantedStep ? std::ranges::max_element(survivors, {}, merit) : survivors.end();
  if (best == survivors.end() || merit(*best) == 0)
    return PoisonValue::get(dead.getType());

  IRBuilder<> builder(header, header->getFirstInsertionPt());
  Value *sourceStep = stepOf(**best, loop);
  const auto startOf = [&](const PHINode &phi) {
    return phi.getIncomingValueForBlock(loop.getLoopPreheader());
  };
  const auto asInteger = [&](Value *value) {
    return builder.CreateBitOrPointerCast(value, sourceStep->getType());
  };
  Value *travelled = asInteger(*best);
  travelled = builder.CreateSub(travelled, asInteger(recomputed(startOf(**best), builder)));
  if (sourceStep != wantedStep) {
    Value *iteration = builder.CreateSDiv(travelled, sourceStep);
    travelled = builder.CreateMul(builder.CreateZExtOrTrunc(iteration, wantedStep->getType()), wantedStep);
  }
  return dead.getType()->isPointerTy() ? builder.CreatePtrAdd(startOf(dead), travelled)
                                       : builder.CreateAdd(startOf(dead), travelled);
}

} // namespace

void deleteDeadInductions(const Loop &loop) {
  SmallSetVector<PHINode *, 8> deadPhis;
  SmallVector<PHINode *> survivors;
  for (PHINode &phi : loop.getHeader()->phis()) {
    SmallSetVector<Instruction *, 8> fed;
    if (!isUnused(phi, fed)) {
      survivors.push_back(&phi);
      continue;
    }
    for (Instruction *instruction : fed)
      if (auto *merge = dyn_cast<PHINode>(instruction))
        deadPhis.insert(merge);
  }

  SmallVector<Value *> standIns;
  for (PHINode *phi : deadPhis)
    standIns.push_back(restate(*phi, survivors, loop));
  SmallVector<WeakTrackingVH> unused;
  for (auto [phi, standIn] : zip(deadPhis, standIns)) {
    unused.emplace_back(standIn);
    for (Value *neighbour :
         concat<Value *>(to_vector_of<Value *>(phi->users()), to_vector(phi->operand_values())))
      unused.emplace_back(neighbour);
    phi->replaceAllUsesWith(standIn);
    phi->eraseFromParent();
  }
  RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
  if (!deadPhis.empty())
    untypeDescriptions(loop);
}

} // namespace gyre

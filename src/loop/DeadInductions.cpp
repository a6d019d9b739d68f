#include "loop/DeadInductions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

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

/// How well `source` tells the value of `dead`; 0 if it does not. A constant start needs no register.
unsigned suitability(const SCEVAddRecExpr &dead, const SCEVAddRecExpr *source) {
  if (!source)
    return 0;
  const bool sameStep = source->getOperand(1) == dead.getOperand(1);
  if (!sameStep && !(isa<SCEVConstant>(source->getOperand(1)) && isa<SCEVConstant>(dead.getOperand(1))))
    return 0;
  return 1 + sameStep + 2 * isa<SCEVConstant>(source->getStart());
}

/// Instructions that compute `dead` from another phi. Nothing will use them: deleting an instruction moves
/// its arithmetic into the debug records that mention it.
Value *restate(PHINode &dead, ArrayRef<PHINode *> survivors, const LoopEdit &edit) {
  BasicBlock *preheader = edit.loop.getLoopPreheader();
  BasicBlock *header = edit.loop.getHeader();
  const bool hasRoom = preheader && header->getFirstInsertionPt() != header->end();
  const SCEVAddRecExpr *wanted =
      hasRoom && dead.getFunction()->getSubprogram() ? edit.inductionOf(&dead) : nullptr;
  const auto merit = [&](PHINode *phi) { return suitability(*wanted, edit.inductionOf(phi)); };
  const auto *best = wanted ? std::ranges::max_element(survivors, {}, merit) : survivors.end();
  if (best == survivors.end() || merit(*best) == 0)
    return PoisonValue::get(dead.getType());

  IRBuilder<> builder(header, header->getFirstInsertionPt());
  const SCEV *sourceStep = edit.inductionOf(*best)->getOperand(1);
  const SCEV *wantedStep = wanted->getOperand(1);
  const auto asInteger = [&](Value *value) {
    return builder.CreateBitOrPointerCast(value, sourceStep->getType());
  };
  Value *travelled = asInteger(*best);
  travelled = builder.CreateSub(travelled, asInteger((*best)->getIncomingValueForBlock(preheader)));
  if (sourceStep != wantedStep) {
    Value *iteration = builder.CreateSDiv(travelled, cast<SCEVConstant>(sourceStep)->getValue());
    travelled = builder.CreateMul(builder.CreateZExtOrTrunc(iteration, wantedStep->getType()),
                                  cast<SCEVConstant>(wantedStep)->getValue());
  }
  Value *start = dead.getIncomingValueForBlock(preheader);
  return start->getType()->isPointerTy() ? builder.CreatePtrAdd(start, travelled)
                                         : builder.CreateAdd(start, travelled);
}

} // namespace

void deleteDeadInductions(const LoopEdit &edit) {
  SmallSetVector<PHINode *, 8> deadPhis;
  SmallVector<PHINode *> survivors;
  for (PHINode &phi : edit.loop.getHeader()->phis()) {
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
    standIns.push_back(phi->getParent() == edit.loop.getHeader() ? restate(*phi, survivors, edit)
                                                                 : PoisonValue::get(phi->getType()));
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
}

} // namespace gyre

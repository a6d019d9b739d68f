#include "expand/Expander.h"

#include "support/Check.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gyre {

Instruction *hoistedPoint(Instruction *point, ArrayRef<Value *> operands, const LoopInfo &loops) {
  // An operand from outside a loop that dominates a point inside it dominates the end of the preheader.
  for (const Loop *loop = loops.getLoopFor(point->getParent());
       loop && loop->getLoopPreheader() &&
       all_of(operands, [&](const Value *operand) { return loop->isLoopInvariant(operand); });
       loop = loop->getParentLoop())
    point = loop->getLoopPreheader()->getTerminator();
  return point;
}

/// `value` as it may be used at `point` in LCSSA form.
Value *Expander::closeLoops(Value *value, Instruction *point) {
  auto *definition = dyn_cast<Instruction>(value);
  const Loop *home = definition ? loops.getLoopFor(definition->getParent()) : nullptr;
  if (isLate || !home || home->contains(point))
    return value;
  // The library rewrites uses, so give it one to rewrite.
  auto *use = new FreezeInst(value, "", point->getIterator());
  SmallVector<Instruction *, 1> escaping{definition};
  formLCSSAForInstructions(escaping, dominators, loops, &evolution);
  Value *closed = use->getOperand(0);
  use->eraseFromParent();
  return closed;
}

Value *Expander::emitOperation(const Expansion::Operation &operation, ArrayRef<Value *> operands) {
  using Kind = Expansion::Operation::Kind;
  IRBuilder<ConstantFolder, IRBuilderCallbackInserter> builder(
      operation.type->getContext(), ConstantFolder(),
      IRBuilderCallbackInserter([&](Instruction *added) { instructions.emplace_back(added); }));
  const auto advance = [&](Value *base, Value *amount) {
    return base->getType()->isPointerTy() ? builder.CreatePtrAdd(base, amount)
                                          : builder.CreateAdd(base, amount);
  };

  if (operation.kind == Kind::Recurrence) {
    BasicBlock *preheader = operation.loop->getLoopPreheader();
    Value *start = closeLoops(operands[0], preheader->getTerminator());
    Value *step = closeLoops(operands[1], operation.latest);
    builder.SetInsertPoint(operation.loop->getHeader()->begin());
    PHINode *phi = builder.CreatePHI(operation.type, 2, "recurrence");
    builder.SetInsertPoint(operation.latest);
    phi->addIncoming(start, preheader);
    phi->addIncoming(advance(phi, step), operation.latest->getParent());
    return phi;
  }

  Instruction *point = hoistedPoint(operation.latest, operands, loops);
  const auto inputs = map_to_vector<2>(operands, [&](Value *operand) { return closeLoops(operand, point); });
  builder.SetInsertPoint(point);
  switch (operation.kind) {
  case Kind::Cast:
    return builder.CreateCast(static_cast<Instruction::CastOps>(operation.opcode), inputs[0], operation.type);
  case Kind::Binary:
    return builder.CreateBinOp(static_cast<Instruction::BinaryOps>(operation.opcode), inputs[0], inputs[1]);
  case Kind::Offset:
    return advance(inputs[0], inputs[1]);
  case Kind::Extreme:
    if (operation.type->isIntegerTy())
      return builder.CreateBinaryIntrinsic(operation.opcode, inputs[0], inputs[1]);
    return builder.CreateSelect(
        builder.CreateICmp(MinMaxIntrinsic::getPredicate(operation.opcode), inputs[0], inputs[1]), inputs[0],
        inputs[1]);
  case Kind::Freeze:
    return builder.CreateFreeze(inputs[0]);
  case Kind::VScale:
    return builder.CreateVScale(operation.type);
  case Kind::Existing:
  case Kind::Recurrence:
    break;
  }
  broken("only new, straight-line operations remain");
}

void Expander::offer(Value *value) {
  if (isa<Instruction>(value) && evolution.isSCEVable(value->getType()))
    earlierResults[evolution.getSCEV(value)] = value;
}

Value *Expander::emit(const Expansion &expansion) {
  for (Instruction *reused : expansion.stripped)
    reused->dropPoisonGeneratingAnnotations();
  SmallVector<Value *> values;
  for (const Expansion::Operation &operation : expansion.operations) {
    if (operation.existing) {
      values.push_back(operation.existing);
      continue;
    }
    values.push_back(
        emitOperation(operation, map_to_vector<2>(operation.operands,
                                                  [&](Expansion::Index index) { return values[index]; })));
    if (operation.computes)
      earlierResults[operation.computes] = values.back();
  }
  return closeLoops(values[expansion.result], expansion.point);
}

} // namespace gyre

#include "emit/Instructions.h"

#include "support/Check.h"
#include "target/Packing.h"
#include "target/ReadAhead.h"

using namespace llvm;

namespace gyre {
namespace {

void setFlags(Instruction &instruction, const Flags &flags) {
  if (isa<OverflowingBinaryOperator, TruncInst>(instruction)) {
    instruction.setHasNoUnsignedWrap(flags.noUnsignedWrap);
    instruction.setHasNoSignedWrap(flags.noSignedWrap);
  }
  if (isa<PossiblyExactOperator>(instruction))
    instruction.setIsExact(flags.exact);
  if (auto *bits = dyn_cast<PossiblyDisjointInst>(&instruction))
    bits->setIsDisjoint(flags.disjoint);
  if (isa<PossiblyNonNegInst>(instruction))
    instruction.setNonNeg(flags.nonNegative);
  if (isa<FPMathOperator>(instruction))
    instruction.copyFastMathFlags(flags.fastMath);
}

Instruction *emitAccess(IRBuilderBase &builder, const Node &access, ArrayRef<Value *> operands, Value *mask) {
  const bool scattered = operands[0]->getType()->isVectorTy();
  if (access.kind == Kind::Load) {
    if (scattered)
      return builder.CreateMaskedGather(access.type, operands[0], access.alignment, mask);
    if (mask)
      return builder.CreateMaskedLoad(access.type, operands[0], access.alignment, mask);
    return builder.CreateAlignedLoad(access.type, operands[0], access.alignment);
  }
  if (scattered)
    return builder.CreateMaskedScatter(operands[1], operands[0], access.alignment, mask);
  if (mask)
    return builder.CreateMaskedStore(operands[1], operands[0], access.alignment, mask);
  return builder.CreateAlignedStore(operands[1], operands[0], access.alignment);
}

Instruction *emitCall(IRBuilderBase &builder, const Node &node, ArrayRef<Value *> operands) {
  Function *callee = node.operation.callee;
  CallInst *call = callee ? builder.CreateCall(callee, operands)
                          : builder.CreateIntrinsic(node.type, node.operation.intrinsic, operands);
  const auto *origin = dyn_cast_or_null<CallInst>(node.origin);
  // A step runs only where its origin did, so what was said of that call holds for it too.
  if (node.isStep() && origin && origin->getCalledFunction() == call->getCalledFunction()) {
    call->setAttributes(origin->getAttributes());
    call->setCallingConv(origin->getCallingConv());
  } else if (callee) {
    call->setCallingConv(callee->getCallingConv());
  }
  return call;
}

Value *emitScratch(Function &function, const Node &node) {
  BasicBlock &entry = function.getEntryBlock();
  return new AllocaInst(ArrayType::get(Type::getInt8Ty(entry.getContext()), node.operation.immediates[0]),
                        node.type->getPointerAddressSpace(), nullptr, scratchAlignment, "scratch",
                        entry.begin());
}

Instruction *createOperation(const Node &node, ArrayRef<Value *> operands) {
  const Operation &operation = node.operation;
  const unsigned opcode = operation.opcode;
  if (Instruction::isBinaryOp(opcode))
    return BinaryOperator::Create(static_cast<Instruction::BinaryOps>(opcode), operands[0], operands[1]);
  if (Instruction::isCast(opcode))
    return CastInst::Create(static_cast<Instruction::CastOps>(opcode), operands[0], node.type);
  const SmallVector<unsigned, 2> path(operation.immediates.begin(), operation.immediates.end());
  switch (opcode) {
  case Instruction::FNeg:
    return UnaryOperator::CreateFNeg(operands[0]);
  case Instruction::ICmp:
  case Instruction::FCmp:
    return CmpInst::Create(static_cast<Instruction::OtherOps>(opcode), operation.predicate, operands[0],
                           operands[1]);
  case Instruction::Select:
    return SelectInst::Create(operands[0], operands[1], operands[2]);
  case Instruction::Freeze:
    return new FreezeInst(operands[0]);
  case Instruction::GetElementPtr:
    return GetElementPtrInst::Create(ArrayType::get(Type::getInt8Ty(node.type->getContext()), path[0]),
                                     operands[0], operands[1]);
  case Instruction::ExtractElement:
    return ExtractElementInst::Create(operands[0], operands[1]);
  case Instruction::InsertElement:
    return InsertElementInst::Create(operands[0], operands[1], operands[2]);
  case Instruction::ShuffleVector:
    return new ShuffleVectorInst(operands[0], operands[1], operation.immediates);
  case Instruction::ExtractValue:
    return ExtractValueInst::Create(operands[0], path);
  case Instruction::InsertValue:
    return InsertValueInst::Create(operands[0], operands[1], path);
  default:
    broken("every lifted operation can be emitted");
  }
}

} // namespace

Value *emitInstruction(IRBuilderBase &builder, const Node &node, ArrayRef<Value *> operands, Value *mask) {
  Instruction *instruction = nullptr;
  if (node.is(Instruction::Alloca))
    return emitScratch(*builder.GetInsertBlock()->getParent(), node);
  if (node.operation.flags.readsAhead)
    return builder.CreateFreeze(emitReadAhead(builder, node.type, operands[0]));
  if (node.operation.flags.packed && node.kind == Kind::Load)
    return emitPackedLoad(builder, node.type, operands[0], node.alignment, mask);
  if (node.operation.flags.packed) {
    emitPackedStore(builder, operands[1], operands[0], node.alignment, mask);
    return nullptr;
  }
  if (node.isLoadOrStore())
    instruction = emitAccess(builder, node, operands, mask);
  else if (node.operation.opcode == Instruction::Call)
    instruction = emitCall(builder, node, operands);
  else
    instruction = builder.Insert(createOperation(node, operands));
  setFlags(*instruction, node.operation.flags);
  if (node.isLoadOrStore() || node.isBulkMemory())
    instruction->setAAMetadata(node.tags);
  return instruction;
}

} // namespace gyre

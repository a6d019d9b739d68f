#include "nest/Fold.h"

#include "nest/Ranges.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/ConstantFold.h"

using namespace llvm;

namespace gyre {
namespace {

Constant *foldConstants(const Graph &graph, const Operation &operation, Type *type,
                        ArrayRef<Node *> operands) {
  // Floating-point results may depend on the function's denormal mode, so they are left to LLVM.
  if (!all_of(operands, [](const Node *operand) { return operand->constant(); }))
    return nullptr;
  const auto operand = [&](unsigned number) { return operands[number]->constant(); };
  const unsigned opcode = operation.opcode;
  if (Instruction::isBinaryOp(opcode) && type->isIntOrIntVectorTy())
    return ConstantFoldBinaryOpOperands(opcode, operand(0), operand(1), graph.layout);
  if (Instruction::isCast(opcode) && type->isIntOrIntVectorTy() && operands[0]->type->isIntOrIntVectorTy())
    return ConstantFoldCastOperand(opcode, operand(0), type, graph.layout);
  if (opcode == Instruction::ICmp)
    return ConstantFoldCompareInstOperands(operation.predicate, operand(0), operand(1), graph.layout);
  if (opcode == Instruction::ExtractElement)
    return ConstantFoldExtractElementInstruction(operand(0), operand(1));
  if (opcode == Instruction::InsertElement)
    return ConstantFoldInsertElementInstruction(operand(0), operand(1), operand(2));
  if (opcode == Instruction::Freeze && operands[0]->integer())
    return operand(0);
  return nullptr;
}

bool areComplements(const Node *a, const Node *b) {
  return negatedCondition(a) == b || negatedCondition(b) == a;
}

bool isLogicalAnd(const Node *node) { return node->is(Instruction::Select) && isFalse(node->operands[2]); }

Node *foldMaskSelect(Graph &graph, Node *condition, Node *ifTrue, Node *ifFalse) {
  if (isFalse(ifFalse) && (!simplifyMask(ifTrue) || ifTrue == condition))
    return condition;
  if (simplifyMask(ifTrue))
    return nullptr;
  if (areComplements(condition, ifFalse))
    return graph.integer(condition->type, 1);
  // (a && c) || (a && !c) is a.
  if (isLogicalAnd(condition) && isLogicalAnd(ifFalse) && condition->operands[0] == ifFalse->operands[0] &&
      areComplements(condition->operands[1], ifFalse->operands[1]))
    return condition->operands[0];
  return nullptr;
}

Node *foldSelect(Graph &graph, Node *condition, Node *ifTrue, Node *ifFalse) {
  if (ifTrue == ifFalse || !simplifyMask(condition) || isa_and_nonnull<PoisonValue>(ifFalse->constant()))
    return ifTrue;
  if (isFalse(condition) || isa_and_nonnull<PoisonValue>(ifTrue->constant()))
    return ifFalse;
  if (ifTrue->type == condition->type)
    return foldMaskSelect(graph, condition, ifTrue, ifFalse);
  if (Node *inner = negatedCondition(condition))
    return graph.select(inner, ifFalse, ifTrue);
  return nullptr;
}

/// Ring operations with a constant keep an index an index, so that its lanes can be found directly.
Node *foldIntoIndex(Graph &graph, unsigned opcode, Type *type, ArrayRef<Node *> operands) {
  const Index &index = operands[0]->index;
  if (opcode == Instruction::Trunc && !type->isIntegerTy(1))
    return graph.index(index, type);
  const APInt *number = operands.size() == 2 ? operands[1]->integer() : nullptr;
  if (number && opcode == Instruction::Add)
    return graph.index(index + number->getSExtValue(), type);
  if (number && opcode == Instruction::Mul)
    return graph.index(index * number->getSExtValue(), type);
  return nullptr;
}

Node *foldExtract(Graph &graph, Node *vector, Node *position) {
  if (!position->integer())
    return nullptr;
  while (vector->is(Instruction::InsertElement) && vector->operands[2]->integer()) {
    if (vector->operands[2] == position)
      return vector->operands[1];
    vector = vector->operands[0];
  }
  if (vector->isSplat())
    return foldExtract(graph, vector->operands[0], graph.index(0));
  return nullptr;
}

} // namespace

Node *fold(Graph &graph, const Operation &operation, Type *type, ArrayRef<Node *> operands) {
  if (operands.empty())
    return nullptr;
  if (Constant *constant = foldConstants(graph, operation, type, operands);
      constant && !isa<ConstantExpr>(constant))
    return graph.input(constant);
  const unsigned opcode = operation.opcode;
  if (Instruction::isBinaryOp(opcode) && type->isIntOrIntVectorTy()) {
    if (operands[1]->constant() &&
        operands[1]->constant() == ConstantExpr::getBinOpIdentity(opcode, type, true))
      return operands[0];
    if (operands[0]->constant() && operands[0]->constant() == ConstantExpr::getBinOpIdentity(opcode, type))
      return operands[1];
  }
  if (opcode == Instruction::Mul || opcode == Instruction::And)
    for (Node *operand : operands)
      if (isFalse(operand))
        return operand;
  // LLVM narrows a shifted counter by masking bits that it cannot have.
  if (const APInt *mask =
          opcode == Instruction::And && operands[0]->is(Instruction::LShr) ? operands[1]->integer() : nullptr;
      mask && mask->isMask() && type->isIntegerTy() && fits(operands[0], mask->countr_one(), false))
    return operands[0];
  if (operands[0]->kind == Kind::Index)
    if (Node *index = foldIntoIndex(graph, opcode, type, operands))
      return index;
  switch (opcode) {
  case Instruction::Select:
    return foldSelect(graph, operands[0], operands[1], operands[2]);
  case Instruction::Xor:
    return type->isIntOrIntVectorTy(1) && !simplifyMask(operands[1]) ? negatedCondition(operands[0])
                                                                     : nullptr;
  case Instruction::Freeze:
    return operands[0]->is(Instruction::Freeze) ? operands[0] : nullptr;
  case Instruction::ExtractElement:
    return foldExtract(graph, operands[0], operands[1]);
  default:
    return nullptr;
  }
}

} // namespace gyre

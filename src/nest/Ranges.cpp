#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {

ConstantRange wrapTo(Interval range, unsigned bits) {
  if (bits > 64 || !range.within(Interval::ofSigned(64)) ||
      range.high - range.low >= (WideInt{1} << bits) - 1)
    return ConstantRange::getFull(bits);
  const auto end = [&](WideInt value) { return APInt(64, static_cast<uint64_t>(value)).trunc(bits); };
  return ConstantRange::getNonEmpty(end(range.low), end(range.high + 1));
}

namespace {

ConstantRange rangeOfOp(const Node &node) {
  const Operation &operation = node.operation;
  const auto operand = [&](unsigned number) { return valueRange(node.operands[number]); };
  if (Instruction::isBinaryOp(operation.opcode))
    return operand(0).binaryOp(static_cast<Instruction::BinaryOps>(operation.opcode), operand(1));
  if (node.is(Instruction::ZExt) || node.is(Instruction::SExt) || node.is(Instruction::Trunc))
    return operand(0).castOp(static_cast<Instruction::CastOps>(operation.opcode), node.bits());

  if (node.is(Instruction::Select))
    return operand(1).unionWith(operand(2));
  if (node.isIntrinsic(Intrinsic::vscale))
    return {APInt(node.bits(), 1), APInt(node.bits(), 1 << 16)};
  if (ConstantRange::isIntrinsicSupported(operation.intrinsic))
    return ConstantRange::intrinsic(operation.intrinsic, map_to_vector<2>(node.operands, valueRange));
  return ConstantRange::getFull(node.bits());
}

ConstantRange computeRange(const Node &node) {
  if (const APInt *number = node.integer())
    return *number;
  if (node.kind == Kind::Index)
    return wrapTo(rangeOf(node.index), node.bits());
  if (node.kind == Kind::Op && node.type->isIntegerTy())
    if (ConstantRange range = rangeOfOp(node); !range.isEmptySet())
      return range;
  return ConstantRange::getFull(node.bits());
}

} // namespace

ConstantRange valueRange(const Node *node) {
  if (!node->knownRange)
    node->knownRange = computeRange(*node);
  return *node->knownRange;
}

bool fits(const Node *node, unsigned bits, bool isSigned) {
  const ConstantRange range = valueRange(node);
  return (isSigned ? range.getMinSignedBits() : range.getActiveBits()) <= bits;
}

Interval rangeOfSymbol(const Node *symbol) {
  if (symbol->kind == Kind::Counter) {
    const std::optional<Index> &count = symbol->scope->count;
    return {0, std::clamp<WideInt>(count ? rangeOf(*count).high : mostIterations, 1, mostIterations) - 1};
  }
  const ConstantRange range = valueRange(symbol);
  return {range.getSignedMin().getSExtValue(), range.getSignedMax().getSExtValue()};
}

Interval rangeOf(const Index &index) { return index.range(rangeOfSymbol); }

} // namespace gyre

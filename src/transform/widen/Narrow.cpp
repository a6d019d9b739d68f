#include "transform/widen/Narrow.h"

#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {
namespace {

/// Whether the operation reads its operands as signed; nothing if either reading gives the same answer.
std::optional<bool> signednessOf(const Node &node) {
  if (node.is(Instruction::ICmp) && ICmpInst::isEquality(node.operation.predicate))
    return std::nullopt;
  return node.is(Instruction::ICmp)
             ? CmpInst::isSigned(node.operation.predicate)
             : node.is(Instruction::SDiv) || node.is(Instruction::SRem) ||
                   node.isIntrinsic(Intrinsic::smin) || node.isIntrinsic(Intrinsic::smax);
}

} // namespace

Node *Narrower::within(Node *node, unsigned bits, unsigned demanded) {
  const std::tuple key(node, bits, demanded);
  if (const auto found = known.find(key); found != known.end())
    return found->second;
  Node *narrow = compute(node, bits, demanded);
  return known[key] = narrow;
}

/// For an operation that reads all the bits of its operands, which must therefore fit.
Node *Narrower::onWholeValues(Node *node, unsigned bits, bool isSigned) {
  // The narrow quotient of the least integer by -1 would overflow.
  const unsigned room = node->is(Instruction::SDiv) || node->is(Instruction::SRem) ? bits - 1 : bits;
  if (!fits(node->operands[0], room, isSigned) || !fits(node->operands[1], room, isSigned))
    return nullptr;
  Node *a = within(node->operands[0], bits, bits);
  Node *b = a ? within(node->operands[1], bits, bits) : nullptr;
  if (!b)
    return nullptr;
  Operation operation = node->operation;
  operation.flags = {};
  return graph.op(operation, node->is(Instruction::ICmp) ? node->type : a->type, {a, b}, node->origin);
}

// Adding 1.5 * 2^52 leaves the rounded value in a double's low bits. A float too large for that is a multiple
// of 2^28, and the machine's own result for one out of range has no low bits either.
Node *Narrower::rounded(Node *node, unsigned bits, unsigned demanded) {
  Node *value = node->operands[0];
  if (!value->type->isFloatTy() || demanded > 28 || node->bits() != 64 || !machine.roundsOverflowToLeast())
    return nullptr;
  Type *real = Type::getDoubleTy(graph.context);
  Node *shifted = graph.binary(Instruction::FAdd, graph.cast(Instruction::FPExt, value, real),
                               graph.input(ConstantFP::get(real, 0x1.8p52)));
  Node *low = graph.cast(Instruction::Trunc, graph.cast(Instruction::BitCast, shifted, graph.countType()),
                         graph.integerType(32));
  Node *small = graph.compare(CmpInst::FCMP_OLT, graph.intrinsic(Intrinsic::fabs, value->type, {value}),
                              graph.input(ConstantFP::get(value->type, 0x1p51)));
  return graph.resize(graph.select(small, low, graph.integer(low->type, 0)), graph.integerType(bits), false);
}

/// `(a + b + 1) >> 1` on unsigned values of `bits`, spelled as the back ends match it.
Node *Narrower::average(Node *node, unsigned bits) {
  SmallVector<Node *, 3> terms;
  Node *sum = node->operands[0];
  if (!node->is(Instruction::LShr) || simplifyMask(node->operands[1]) || !sum->is(Instruction::Add) ||
      bits > 16)
    return nullptr;
  for (Node *operand : sum->operands)
    operand->is(Instruction::Add) && terms.size() < 2 ? append_range(terms, operand->operands)
                                                      : terms.push_back(operand);
  const auto *one = find(terms, graph.integer(sum->type, 1));
  if (terms.size() != 3 || one == terms.end())
    return nullptr;
  terms.erase(one);
  const Flags fused{.fused = true};
  Node *total = graph.integer(graph.integerType(2 * bits), 1);
  for (Node *term : terms) {
    Node *narrow = fits(term, bits, false) ? within(term, bits, bits) : nullptr;
    if (!narrow)
      return nullptr;
    total = graph.binary(Instruction::Add,
                         graph.op({.opcode = Instruction::ZExt, .flags = fused}, total->type, {narrow}),
                         total, fused);
  }
  Node *half = graph.binary(Instruction::LShr, total, graph.integer(total->type, 1), fused);
  return graph.op({.opcode = Instruction::Trunc, .flags = fused}, graph.integerType(bits), {half});
}

Node *Narrower::computeShift(Node *node, unsigned bits, unsigned demanded) {
  if (Node *mean = average(node, bits))
    return mean;
  const APInt *amount = node->operands[1]->integer();
  if (!amount)
    return nullptr;
  if (amount->uge(bits))
    return highProduct(node, bits, demanded);
  const auto by = static_cast<unsigned>(amount->getZExtValue());
  Node *value = node->operands[0];
  unsigned opcode = node->operation.opcode;
  if (opcode != Instruction::Shl && demanded + by > bits) {
    // The bits that shift in must be the extension of the narrow value. If none of those that the wide shift
    // brings in are demanded, either kind of shift gives them.
    const bool topUnseen = demanded + by <= node->bits();
    if (fits(value, bits, false))
      opcode = Instruction::LShr;
    else if (fits(value, bits, true) && (opcode == Instruction::AShr || topUnseen))
      opcode = Instruction::AShr;
    else
      return nullptr;
  }
  Node *narrow = within(value, bits, opcode == Instruction::Shl ? demanded : std::min(bits, demanded + by));
  return narrow ? graph.op({.opcode = opcode}, narrow->type, {narrow, graph.integer(narrow->type, by)},
                           node->origin)
                : nullptr;
}

/// The factors of an exact product of two signed values of `bits`; none if it is no such product.
SmallVector<Node *, 2> Narrower::narrowFactors(const Node &product, unsigned bits) {
  SmallVector<Node *, 2> factors;
  if (product.is(Instruction::Mul) && product.bits() >= 2 * bits)
    for (Node *factor : product.operands)
      if (Node *narrow = fits(factor, bits, true) ? within(factor, bits, bits) : nullptr)
        factors.push_back(narrow);
  return factors.size() == 2 ? factors : SmallVector<Node *, 2>();
}

/// `(a * b) >> n`, where n is at least `bits`. The two kinds of shift differ only in bits that are not
/// demanded.
Node *Narrower::highProduct(Node *shift, unsigned bits, unsigned demanded) {
  const uint64_t by = shift->operands[1]->integer()->getLimitedValue(2ULL * bits);
  const bool isSigned =
      shift->is(Instruction::AShr) || (shift->is(Instruction::LShr) && demanded + by <= shift->bits());
  const Intrinsic::ID high = machine.highMultiply(lanes, bits);
  if (!isSigned || by >= 2ULL * bits || high == Intrinsic::not_intrinsic)
    return nullptr;
  SmallVector<Node *, 2> operands = narrowFactors(*shift->operands[0], bits);
  if (operands.empty())
    return nullptr;
  Type *type = graph.integerType(bits);
  operands.push_back(graph.integer(graph.integerType(32), 0));
  return graph.binary(Instruction::AShr, graph.intrinsic(high, type, operands),
                      graph.integer(type, static_cast<int64_t>(by - bits)));
}

/// `(a * b) >> (bits - 1)` below its one overflow, spelled as the back ends match it.
Node *Narrower::fractionalProduct(Node *shift, unsigned bits) {
  if (!shift->is(Instruction::AShr) || shift->operands[1] != graph.integer(shift->type, bits - 1) ||
      !machine.hasFractionalMultiply(bits))
    return nullptr;
  const Flags fused{.fused = true};
  SmallVector<Node *, 2> factors = narrowFactors(*shift->operands[0], bits);
  if (factors.empty())
    return nullptr;
  for (Node *&factor : factors)
    factor = graph.op({.opcode = Instruction::SExt, .flags = fused}, shift->type, {factor});
  Node *scaled =
      graph.binary(Instruction::AShr, graph.binary(Instruction::Mul, factors[0], factors[1], fused),
                   shift->operands[1], fused);
  Node *limited = graph.intrinsic(Intrinsic::smin, shift->type,
                                  {scaled, graph.integer(shift->type, maxIntN(bits))}, fused);
  return graph.op({.opcode = Instruction::Trunc, .flags = fused}, graph.integerType(bits), {limited});
}

/// A sum, difference or fractional product that is clamped to the signed range of `bits`.
Node *Narrower::saturated(Node *node, unsigned bits) {
  const auto unclamped = [&](Node *value, Intrinsic::ID side, int64_t limit) {
    return value->isIntrinsic(side) && value->operands[1] == graph.integer(value->type, limit)
               ? value->operands[0]
               : value;
  };
  Node *raw = node;
  for (unsigned side = 0; side < 2; ++side)
    raw = unclamped(unclamped(raw, Intrinsic::smin, maxIntN(bits)), Intrinsic::smax, minIntN(bits));
  if (raw == node || raw->kind != Kind::Op || !fits(node, bits, true))
    return nullptr;
  if (!raw->is(Instruction::Add) && !raw->is(Instruction::Sub))
    return fractionalProduct(raw, bits);
  Node *a = fits(raw->operands[0], bits, true) ? within(raw->operands[0], bits, bits) : nullptr;
  Node *b = a && fits(raw->operands[1], bits, true) ? within(raw->operands[1], bits, bits) : nullptr;
  return b ? graph.intrinsic(raw->is(Instruction::Add) ? Intrinsic::sadd_sat : Intrinsic::ssub_sat, a->type,
                             {a, b})
           : nullptr;
}

Node *Narrower::compute(Node *node, unsigned bits, unsigned demanded) {
  Type *type = graph.integerType(bits);
  if (!varying(node) || node->kind == Kind::Index)
    return graph.cast(Instruction::Trunc, node, type);
  if (node->kind != Kind::Op)
    return nullptr;
  const auto operand = [&](unsigned number) { return within(node->operands[number], bits, demanded); };
  switch (const unsigned opcode = node->operation.opcode) {
  case Instruction::ZExt:
  case Instruction::SExt:
    return node->operands[0]->bits() <= bits ? graph.cast(opcode, node->operands[0], type) : operand(0);
  case Instruction::Add:
  case Instruction::Sub:
  case Instruction::Mul:
  case Instruction::And:
  case Instruction::Or:
  case Instruction::Xor: {
    Node *a = operand(0);
    Node *b = a ? operand(1) : nullptr;
    return b ? graph.op({.opcode = opcode}, type, {a, b}, node->origin) : nullptr;
  }
  case Instruction::Select: {
    Node *a = operand(1);
    Node *b = a ? operand(2) : nullptr;
    return b ? graph.select(node->operands[0], a, b) : nullptr;
  }
  case Instruction::Shl:
  case Instruction::LShr:
  case Instruction::AShr:
    return computeShift(node, bits, demanded);
  case Instruction::UDiv:
  case Instruction::URem:
  case Instruction::SDiv:
  case Instruction::SRem:
    return onWholeValues(node, bits, signednessOf(*node).value_or(false));
  default:
    break;
  }
  if (node->isIntrinsic(Intrinsic::lrint))
    return rounded(node, bits, demanded);
  if (Node *narrow = saturated(node, bits))
    return narrow;
  if (is_contained({Intrinsic::smin, Intrinsic::smax, Intrinsic::umin, Intrinsic::umax},
                   node->operation.intrinsic))
    return onWholeValues(node, bits, signednessOf(*node).value_or(false));
  if (node->isIntrinsic(Intrinsic::abs) && fits(node->operands[0], bits, true))
    if (Node *value = within(node->operands[0], bits, bits))
      return graph.intrinsic(Intrinsic::abs, type, {value, graph.boolean(false)});
  return nullptr;
}

Node *Narrower::narrowed(Node *node) {
  if ((!node->is(Instruction::Trunc) && !node->is(Instruction::ICmp)) ||
      !node->operands[0]->type->isIntegerTy() || node->operation.flags.fused)
    return node;
  Node *wide = node->operands[0];
  for (unsigned bits = 8; bits < wide->bits() && bits <= 32; bits *= 2) {
    if (node->is(Instruction::Trunc)) {
      if (Node *narrow = bits >= node->bits() ? within(wide, bits, node->bits()) : nullptr)
        return graph.cast(Instruction::Trunc, narrow, node->type);
      continue;
    }
    for (const bool isSigned : {true, false})
      if (Node *narrow = signednessOf(*node).value_or(isSigned) == isSigned
                             ? onWholeValues(node, bits, isSigned)
                             : nullptr)
        return narrow;
  }
  return node;
}

} // namespace gyre

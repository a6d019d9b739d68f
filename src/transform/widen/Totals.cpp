// Reductions. Each lane keeps a total of its own, unless the machine can add narrow lanes into fewer, wider
// ones more cheaply.
#include "transform/widen/Widener.h"

#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {
namespace {

Node *withoutExtension(Node *value) {
  while (value->is(Instruction::ZExt) || value->is(Instruction::SExt))
    value = value->operands[0];
  return value;
}

/// A term as `condition ? a * b : 0`, on integers that are narrower than the total. Only `a` is always there.
struct NarrowTerm {
  Node *condition = nullptr;
  SmallVector<Node *, 2> factors;

  /// Whether every factor has this many bits, read in this way.
  [[nodiscard]] bool fitsIn(unsigned bits, bool isSigned) const {
    return all_of(factors, [&](const Node *factor) { return fits(factor, bits, isSigned); });
  }
};

NarrowTerm takeApart(Node *term, Graph &graph) {
  NarrowTerm parts;
  std::tie(parts.condition, term) = conditionalTerm(term, graph);
  parts.factors = {term};
  // An extended product is the product of the extended factors if it does not wrap. A square is then not
  // negative, so either extension gives it.
  Node *product = withoutExtension(term);
  if (product->is(Instruction::Mul)) {
    const bool isSquare = product->operands[0] == product->operands[1];
    const bool isSigned =
        !term->is(Instruction::ZExt) || (isSquare && !valueRange(product->operands[0]).isAllNonNegative());
    const auto wideRange = [&](const Node *factor) {
      return isSigned ? valueRange(factor).signExtend(2 * term->bits())
                      : valueRange(factor).zeroExtend(2 * term->bits());
    };
    const ConstantRange exact = wideRange(product->operands[0]).multiply(wideRange(product->operands[1]));
    if (product == term || (term->operands[0] == product &&
                            (isSigned ? exact.getMinSignedBits() : exact.getActiveBits()) <= product->bits()))
      parts.factors = map_to_vector<2>(
          product->operands, [&](Node *factor) { return graph.resize(factor, term->type, isSigned); });
  }
  return parts;
}

class Total : public WideCarry {
public:
  using WideCarry::WideCarry;

  Node *vector(Node *node, unsigned part) override;
  State finish() override;

private:
  Node *inLanes();
  Node *folded();
  Node *byMaskBits();
  Node *inScalar(const NarrowTerm &term);
  Node *countOf(const NarrowTerm &term, unsigned bits, unsigned part);
  Node *byPartialSums(const NarrowTerm &term);
  Node *byByteSums(Node *term);
  Node *byPairs(const NarrowTerm &term);
  /// Adds up, in lanes of any type, what `add` joins to each part's total.
  Node *sumOf(Type *laneTotals, unsigned parts, function_ref<Node *(Node *total, unsigned part)> add);
  Node *narrowVector(Node *value, unsigned bits, unsigned part);
  Node *zeroUnless(Node *condition, Node *value, unsigned part, bool fused = false);
  Node *fusedProduct(const NarrowTerm &term, unsigned bits, ArrayRef<bool> isSigned, unsigned part);

  Type *type = start.front()->type;
  const Lanes &lanes = widener.lanes;
  SmallVector<Carry, 4> totals;
};

// A lane's total is not the source's: it may wrap where that does not, and be undecided where `x || e` has
// stopped looking at e.
Node *Total::vector(Node *node, unsigned part) {
  if (node == recurrence.carry().value)
    return totals[part].value;
  Widener::Parts operands;
  Operation operation = widener.wideOperation(*node, part, operands).value_or(node->operation);
  FastMathFlags allowed = operation.flags.fastMath;
  allowed &= recurrence.fastMath;
  operation.flags = {.fastMath = allowed};
  if (node->is(Instruction::Select) && node->bits() == 1)
    for (const auto [operand, widened] : zip_equal(node->operands, operands))
      if (!recurrence.chain.contains(operand))
        widened = graph.freeze(widened);
  return graph.op(operation, lanes.of(node->type), operands, node->origin);
}

Node *Total::inLanes() {
  const Combiner &combiner = *recurrence.combiner;
  if (lanes.count.isScalable() &&
      (combiner.acrossLanes == Intrinsic::not_intrinsic || combiner.opcode == Instruction::Mul ||
       combiner.opcode == Instruction::FMul))
    widener.fail("scalable vectors cannot finish its reduction");
  Node *all = nullptr;
  for (const unsigned part : seq(widener.parts)) {
    const Carry total =
        totals.emplace_back(widener.open(lanes.splat(combiner.neutral(graph, start.front()))));
    widener.close(total, widener.inRangeOr(widener.vector(recurrence.carry().next, part), total.value));
    all = all ? combiner.apply(graph, all, total.result, recurrence.fastMath) : total.result;
  }
  return combiner.applyToLanes(graph, start.front(), all, recurrence.fastMath);
}

Node *Total::sumOf(Type *laneTotals, unsigned parts, function_ref<Node *(Node *, unsigned)> add) {
  Node *all = graph.integer(laneTotals, 0);
  for (const unsigned part : seq(parts)) {
    const Carry total = widener.open(graph.integer(laneTotals, 0));
    widener.close(total, add(total.value, part));
    all = graph.binary(Instruction::Add, all, total.result);
  }
  if (laneTotals->isVectorTy())
    all = graph.intrinsic(Intrinsic::vector_reduce_add, laneTotals->getScalarType(), {all});
  return graph.binary(Instruction::Add, start.front(), graph.resize(all, type, true));
}

Node *Total::narrowVector(Node *value, unsigned bits, unsigned part) {
  return widener.vector(graph.cast(Instruction::Trunc, value, graph.integerType(bits)), part);
}

Node *Total::zeroUnless(Node *condition, Node *value, unsigned part, bool fused) {
  Node *mask = widener.maskFor(graph.both(widener.inRange, condition), part);
  return mask ? graph.op({.opcode = Instruction::Select, .flags = {.fused = fused}}, value->type,
                         {mask, value, graph.integer(value->type, 0)})
              : value;
}

/// The term, extended from `bits` in the form that back ends match.
Node *Total::fusedProduct(const NarrowTerm &term, unsigned bits, ArrayRef<bool> isSigned, unsigned part) {
  Node *product = nullptr;
  for (const auto [factor, sign] : zip(term.factors, isSigned)) {
    Node *wide = narrowVector(factor, bits, part);
    if (wide->bits() < type->getIntegerBitWidth())
      wide = graph.op({.opcode = sign ? Instruction::SExt : Instruction::ZExt, .flags = {.fused = true}},
                      lanes.of(type), {wide});
    product = product ? graph.op({.opcode = Instruction::Mul, .flags = {.fused = true}}, wide->type,
                                 {product, wide})
                      : wide;
  }
  return zeroUnless(term.condition, product, part, true);
}

/// The lanes in which a term of 0 or 1 is 1. LLVM would turn a plain sum of those into a count of the mask's
/// bits, which is slow where masks are not kept as bits.
Node *Total::countOf(const NarrowTerm &term, unsigned bits, unsigned part) {
  Node *value = term.factors.front();
  if (term.factors.size() > 1 || !(fits(value, 1, false) || fits(value, 1, true)))
    return nullptr;
  Node *isSet = withoutExtension(value)->bits() == 1
                    ? withoutExtension(value)
                    : graph.compare(CmpInst::ICMP_NE, value, graph.integer(value->type, 0));
  Node *counted = graph.both(widener.inRange, graph.both(term.condition, isSet));
  Type *word = graph.integerType(32);
  Node *each = graph.integer(lanes.of(graph.integerType(bits)), fits(value, 1, false) ? 1 : -1);
  Node *mask = widener.vector(counted ? counted : graph.boolean(true), part);
  return graph.resize(
      graph.intrinsic(Machine::maskedSum(), word, {each, graph.integer(word, 0), mask}, {.fused = true}),
      type, true);
}

/// For machines that multiply, extend and add across a vector in one instruction.
Node *Total::inScalar(const NarrowTerm &term) {
  const unsigned bits =
      widener.machine.bitsOfSummedLanes(lanes.count, type->getIntegerBitWidth(), term.factors.size() > 1);
  const bool isSigned = !term.fitsIn(bits, false);
  if (bits == 0 || !term.fitsIn(bits, isSigned))
    return nullptr;
  const Carry total = widener.open(start.front());
  Node *next = total.value;
  for (const unsigned part : seq(widener.parts)) {
    Node *sum = countOf(term, bits, part);
    if (!sum)
      sum = graph.intrinsic(Intrinsic::vector_reduce_add, type,
                            {fusedProduct(term, bits, {isSigned, isSigned}, part)}, {.fused = true});
    next = graph.binary(Instruction::Add, next, sum);
  }
  widener.close(total, next);
  return total.result;
}

Node *Total::byPartialSums(const NarrowTerm &term) {
  for (unsigned bits = 8; bits < type->getIntegerBitWidth(); bits *= 2) {
    const SmallVector<bool, 2> isSigned =
        map_to_vector<2>(term.factors, [&](const Node *factor) { return !fits(factor, bits, false); });
    if (!all_of(term.factors,
                [&](const Node *factor) { return fits(factor, bits, false) || fits(factor, bits, true); }))
      continue;
    const unsigned ratio = type->getIntegerBitWidth() / bits;
    if (term.condition || !lanes.count.isKnownMultipleOf(2 * ratio) ||
        !widener.machine.hasPartialSum(lanes.count, bits, type, isSigned))
      return nullptr;
    return sumOf(VectorType::get(type, lanes.count.divideCoefficientBy(ratio)), widener.parts,
                 [&](Node *total, unsigned part) {
                   return graph.intrinsic(Intrinsic::vector_partial_reduce_add, total->type,
                                          {total, fusedProduct(term, bits, isSigned, part)});
                 });
  }
  return nullptr;
}

/// With an instruction that adds the distances between bytes in groups of eight.
Node *Total::byByteSums(Node *term) {
  const Intrinsic::ID sum = widener.machine.byteDistanceSum(lanes.count);
  if (sum == Intrinsic::not_intrinsic || type->getIntegerBitWidth() <= 8)
    return nullptr;
  const Node *absolute = withoutExtension(term);
  const Node *difference = absolute->isIntrinsic(Intrinsic::abs) ? absolute->operands[0] : nullptr;
  const bool isDistance =
      difference && difference->is(Instruction::Sub) && difference->bits() > 8 &&
      all_of(difference->operands, [](const Node *operand) { return fits(operand, 8, false); });
  if (!isDistance && !fits(term, 8, false))
    return nullptr;
  auto *sums = FixedVectorType::get(graph.countType(), lanes.count.getFixedValue() / 8);
  // Small terms of several parts are first added as bytes.
  const bool together =
      !isDistance && valueRange(term).getUnsignedMax().getZExtValue() * widener.parts <= UINT8_MAX;
  const auto bytes = [&](Node *value, unsigned part) {
    return zeroUnless(nullptr, narrowVector(value, 8, part), part);
  };
  return sumOf(sums, together ? 1 : widener.parts, [&](Node *total, unsigned part) {
    Node *from = bytes(isDistance ? difference->operands[0] : term, part);
    for (const unsigned other : seq(1U, together ? widener.parts : 1U))
      from = graph.binary(Instruction::Add, from, bytes(term, other));
    Node *to = isDistance ? bytes(difference->operands[1], part) : graph.integer(from->type, 0);
    return graph.binary(Instruction::Add, total, graph.intrinsic(sum, sums, {from, to}));
  });
}

/// With an instruction that multiplies 16-bit lanes and adds the products in pairs, modulo 2^32.
Node *Total::byPairs(const NarrowTerm &term) {
  const Intrinsic::ID dot = widener.machine.pairedProductSum(lanes.count);
  const unsigned bits = type->getIntegerBitWidth();
  if (dot == Intrinsic::not_intrinsic || (bits != 32 && bits != 64) || !term.fitsIn(16, true))
    return nullptr;
  auto *pairs = FixedVectorType::get(graph.integerType(32), lanes.count.getFixedValue() / 2);
  Type *wideType = FixedVectorType::get(type, pairs->getNumElements());
  return sumOf(wideType, widener.parts, [&](Node *total, unsigned part) {
    Node *a = zeroUnless(term.condition, narrowVector(term.factors.front(), 16, part), part);
    Node *b =
        term.factors.size() > 1 ? narrowVector(term.factors.back(), 16, part) : graph.integer(a->type, 1);
    // A lane that is left out may be poison, which even a factor of zero would pass on.
    Node *sums = graph.intrinsic(dot, pairs, {a, graph.freeze(b)});
    if (bits == 32)
      return graph.binary(Instruction::Add, total, sums);
    // A sum lies in (-2^31, 2^31], so its negation is the one that always fits.
    return graph.binary(
        Instruction::Sub, total,
        graph.resize(graph.binary(Instruction::Sub, graph.integer(sums->type, 0), sums), wideType, true));
  });
}

/// `x |= c << i` takes a whole vector's bits from its mask at once.
Node *Total::byMaskBits() {
  auto [condition, term] = conditionalTerm(recurrence.terms.front(), graph);
  if (!term->is(Instruction::Shl) || !lanes.count.isFixed() ||
      lanes.count.getFixedValue() > type->getIntegerBitWidth() || term->operands[1]->kind != Kind::Index ||
      widener.varying.stride(term->operands[1]->index) != Index(1))
    return nullptr;
  Node *bit = term->operands[0];
  if (bit->is(Instruction::ZExt) && bit->operands[0]->bits() == 1)
    condition = graph.both(condition, bit->operands[0]);
  else if (simplifyMask(bit))
    return nullptr;

  if (!condition || rangeOf(term->operands[1]->index).low < 0 ||
      rangeOf(term->operands[1]->index).high >= type->getIntegerBitWidth())
    return nullptr;
  const Carry total = widener.open(start.front());
  Node *next = total.value;
  for (const unsigned part : seq(widener.parts)) {
    Node *bits =
        graph.resize(lanes.asBits(widener.vector(graph.both(widener.inRange, condition), part)), type, false);
    next = graph.binary(Instruction::Or, next,
                        graph.binary(Instruction::Shl, bits, widener.lane(term->operands[1], part, 0)));
  }
  widener.close(total, next);
  return total.result;
}

Node *Total::folded() {
  if (!recurrence.terms.empty() && recurrence.combiner->opcode == Instruction::Or && lanes.count.isVector())
    return byMaskBits();
  if (recurrence.terms.empty() || recurrence.combiner->opcode != Instruction::Add || lanes.count.isScalar() ||
      type->getIntegerBitWidth() > 64 || !widener.varying(recurrence.terms.front()))
    return nullptr;
  if (Node *total = byByteSums(recurrence.terms.front()))
    return total;
  const NarrowTerm term = takeApart(recurrence.terms.front(), graph);
  if (Node *total = inScalar(term))
    return total;
  if (Node *total = byPartialSums(term))
    return total;
  return byPairs(term);
}

WideCarry::State Total::finish() {
  Node *total = folded();
  return {total ? total : inLanes()};
}

} // namespace

std::unique_ptr<WideCarry> widenReduction(Widener &widener, const Recurrence &recurrence,
                                          WideCarry::State start) {
  return std::make_unique<Total>(widener, recurrence, std::move(start));
}

} // namespace gyre

#include "recurrence/Combiner.h"

#include <array>

using namespace llvm;

namespace gyre {
namespace {

using enum Combiner::Needs;

constexpr auto combiners = std::to_array<Combiner>({
    {Instruction::Add, Intrinsic::not_intrinsic, Intrinsic::vector_reduce_add},
    {Instruction::Mul, Intrinsic::not_intrinsic, Intrinsic::vector_reduce_mul},
    {Instruction::And, Intrinsic::not_intrinsic, Intrinsic::vector_reduce_and},
    {Instruction::Or, Intrinsic::not_intrinsic, Intrinsic::vector_reduce_or},
    {Instruction::Xor, Intrinsic::not_intrinsic, Intrinsic::vector_reduce_xor},
    {Instruction::Call, Intrinsic::smin, Intrinsic::vector_reduce_smin},
    {Instruction::Call, Intrinsic::smax, Intrinsic::vector_reduce_smax},
    {Instruction::Call, Intrinsic::umin, Intrinsic::vector_reduce_umin},
    {Instruction::Call, Intrinsic::umax, Intrinsic::vector_reduce_umax},
    {Instruction::FAdd, Intrinsic::not_intrinsic, Intrinsic::vector_reduce_fadd, Reassociation},
    {Instruction::FMul, Intrinsic::not_intrinsic, Intrinsic::vector_reduce_fmul, Reassociation},
    {Instruction::Call, Intrinsic::minnum, Intrinsic::vector_reduce_fmin, NoNaNsOrSignedZeros},
    {Instruction::Call, Intrinsic::maxnum, Intrinsic::vector_reduce_fmax, NoNaNsOrSignedZeros},
    {Instruction::Call, Intrinsic::minimum, Intrinsic::vector_reduce_fminimum},
    {Instruction::Call, Intrinsic::maximum, Intrinsic::vector_reduce_fmaximum},
    {Instruction::Call, Intrinsic::minimumnum, Intrinsic::not_intrinsic},
    {Instruction::Call, Intrinsic::maximumnum, Intrinsic::not_intrinsic},
});

} // namespace

const Combiner *Combiner::find(unsigned opcode, Intrinsic::ID intrinsic) {
  const auto *found = find_if(
      combiners, [&](const Combiner &row) { return row.opcode == opcode && row.intrinsic == intrinsic; });
  return found == combiners.end() ? nullptr : found;
}

Node *Combiner::apply(Graph &graph, Node *a, Node *b, FastMathFlags fastMath) const {
  return graph.op({.opcode = opcode, .intrinsic = intrinsic, .flags = {.fastMath = fastMath}}, a->type,
                  {a, b});
}

Node *Combiner::applyToLanes(Graph &graph, Node *start, Node *vector, FastMathFlags fastMath) const {
  if (!vector->type->isVectorTy())
    return apply(graph, start, vector, fastMath);
  const Flags flags{.fastMath = fastMath};
  if (needs == Reassociation)
    return graph.intrinsic(acrossLanes, start->type, {start, vector}, flags);
  if (acrossLanes != Intrinsic::not_intrinsic)
    return apply(graph, start, graph.intrinsic(acrossLanes, start->type, {vector}, flags), fastMath);
  for (const unsigned lane : seq(cast<VectorType>(vector->type)->getElementCount().getKnownMinValue()))
    start = apply(graph, start, graph.extract(vector, lane), fastMath);
  return start;
}

Node *Combiner::identity(Graph &graph, Type *type) const {
  return graph.input(opcode == Instruction::Call ? ConstantExpr::getIntrinsicIdentity(intrinsic, type)
                                                 : ConstantExpr::getBinOpIdentity(opcode, type));
}

Node *Combiner::neutral(Graph &graph, Node *start) const {
  // Minima and maxima repeat the start: an infinity would be poison under `ninf`.
  return opcode == Instruction::Call ? start : identity(graph, start->type);
}

} // namespace gyre

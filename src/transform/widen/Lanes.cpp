#include "transform/widen/Lanes.h"

#include "recurrence/Combiner.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gyre {

Index Lanes::size() const {
  const Index least = count.getKnownMinValue();
  return count.isScalable() ? least * Index::of(graph.intrinsic(Intrinsic::vscale, graph.countType(), {}))
                            : least;
}

Type *Lanes::of(Type *element) const { return count.isScalar() ? element : VectorType::get(element, count); }

Node *Lanes::splat(Node *scalar) const {
  if (count.isScalar())
    return scalar;
  if (Constant *constant = scalar->constant())
    return graph.input(ConstantVector::getSplat(count, constant));
  return graph.shuffle(graph.insert(graph.poison(of(scalar->type)), scalar, 0), nullptr,
                       SmallVector<int, 16>(count.getKnownMinValue(), 0));
}

Node *Lanes::ramp(Type *element) const {
  if (count.isScalable())
    return graph.resize(graph.intrinsic(Intrinsic::stepvector,
                                        of(graph.integerType(std::max(8U, element->getIntegerBitWidth()))),
                                        {}),
                        of(element), false);
  if (count.isScalar())
    return graph.integer(element, 0);
  return graph.input(ConstantVector::get(map_to_vector(
      seq(count.getFixedValue()), [&](unsigned lane) { return graph.integer(element, lane)->constant(); })));
}

Node *Lanes::build(ArrayRef<Node *> scalars) const {
  if (count.isScalar())
    return scalars.front();
  if (count.isFixed() && scalars.size() == count.getFixedValue() &&
      all_of(scalars, [](const Node *scalar) { return scalar->constant(); }))
    return graph.input(
        ConstantVector::get(map_to_vector(scalars, [](const Node *scalar) { return scalar->constant(); })));
  Node *vector = graph.poison(of(scalars.front()->type));
  for (const auto [lane, scalar] : enumerate(scalars))
    vector = graph.insert(vector, scalar, static_cast<int64_t>(lane));
  return vector;
}

Node *Lanes::extract(Node *vector, const Index &lane) const {
  return count.isScalar() ? vector : graph.extract(vector, lane);
}

Node *Lanes::withLast(Node *vector, Node *scalar) const {
  return count.isScalar() ? scalar : graph.insert(vector, scalar, size() - 1);
}

Node *Lanes::reverse(Node *vector) const {
  if (count.isScalar() || !vector || !vector->type->isVectorTy())
    return vector;
  if (count.isScalable())
    return graph.intrinsic(Intrinsic::vector_reverse, vector->type, {vector});
  return graph.shuffle(vector, nullptr,
                       to_vector(llvm::reverse(createSequentialMask(0, count.getFixedValue(), 0))));
}

Node *Lanes::shiftIn(Node *before, Node *vector) const {
  if (count.isScalar())
    return before;
  if (count.isScalable())
    return graph.intrinsic(Intrinsic::vector_splice_right, vector->type,
                           {before, vector, graph.integer(graph.integerType(32), 1)});
  return graph.shuffle(before, vector,
                       createSequentialMask(count.getFixedValue() - 1, count.getFixedValue(), 0));
}

Node *Lanes::reduce(unsigned opcode, Intrinsic::ID intrinsic, ArrayRef<Node *> parts) const {
  const Combiner &combiner = *Combiner::find(opcode, intrinsic);
  Node *all = parts.front();
  for (Node *part : parts.drop_front())
    all = combiner.apply(graph, all, part, {});
  return count.isScalar() ? all : graph.intrinsic(combiner.acrossLanes, all->type->getScalarType(), {all});
}

Node *Lanes::asBits(Node *mask) const {
  return graph.cast(Instruction::BitCast, graph.layout.isBigEndian() ? reverse(mask) : mask,
                    graph.integerType(count.getFixedValue()));
}

SmallVector<Node *, 4> concatenate(Graph &graph, SmallVector<Node *, 4> pieces, size_t count) {
  while (pieces.size() > count) {
    const SmallVector<int, 16> both =
        createSequentialMask(0, 2 * cast<FixedVectorType>(pieces[0]->type)->getNumElements(), 0);
    SmallVector<Node *, 4> joined;
    for (size_t piece = 0; piece < pieces.size(); piece += 2)
      joined.push_back(
          graph.shuffle(pieces[piece], piece + 1 < pieces.size() ? pieces[piece + 1] : nullptr, both));
    pieces = joined;
  }
  return pieces;
}

} // namespace gyre

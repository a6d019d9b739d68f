#include "nest/UnitStride.h"

#include "nest/Forms.h"
#include "nest/Ranges.h"
#include "nest/Rewrite.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace gyre {
namespace {

/// The value `s`, if `index` advances by a multiple of it, and what it would be if records of `bytes`
/// followed each other without a gap.
std::optional<std::pair<Node *, int64_t>> strideOf(const Index &index, int64_t bytes, const Nest &nest) {
  constexpr int64_t longestRecord = 8;
  const std::optional<Index> slope = index.slope(nest.root->counter);
  if (!slope || slope->constant() != 0 || slope->terms().size() != 1 || slope->degree() != 1)
    return std::nullopt;
  const Index::Term &term = slope->terms().front();
  Node *stride = term.factors[0]->is(Instruction::ZExt) ? term.factors[0]->operands[0] : term.factors[0];
  const auto unit = static_cast<int64_t>(std::min<uint64_t>(AbsoluteValue(term.coefficient), INT32_MAX));
  const bool plausible = bytes % unit == 0 && bytes / unit <= longestRecord && stride->isInvariant() &&
                         stride->bits() >= 8 &&
                         valueRange(stride).contains(APInt(stride->bits(), bytes / unit));
  return plausible && !variesAround(stride, nest) ? std::optional(std::pair(stride, bytes / unit))
                                                  : std::nullopt;
}

/// The bytes from `first` to the end of the accesses that follow it without a gap.
int64_t recordFrom(const Form &first, ArrayRef<std::pair<Form, int64_t>> accesses) {
  int64_t bytes = 0;
  for (int64_t before = -1; before != bytes;) {
    before = bytes;
    for (const auto &[address, size] : accesses)
      if (address.base == first.base && first.index.distanceTo(address.index) == bytes)
        bytes += size;
  }
  return bytes;
}

/// Whether an enclosing loop moves the access by single elements, so that this loop walks down a column.
bool walksDownAColumn(const Form &address, const Nest &nest) {
  return variesAround(address.base, nest) || any_of(address.index.terms(), [&](const Index::Term &term) {
           return term.factors.size() == 1 && variesAround(term.factors[0], nest);
         });
}

} // namespace

void assumeUnitStrides(Nest &nest, Budget &budget) {
  const Block &loop = *nest.root;
  if (!loop.isInnermost())
    return;
  Graph &graph = *nest.graph;
  Forms forms(nest, Forms::Outlook::Hopeful, budget);
  SmallVector<std::pair<Form, int64_t>, 8> accesses;
  for (const Node *step : loop.steps)
    if (const std::optional<Form> address =
            step->isLoadOrStore() ? forms.read(step->pointer(), Reading::Modular, loop) : std::nullopt;
        address && address->index.degree() > 1)
      accesses.emplace_back(*address, graph.sizeOf(step->accessType()));
  SmallMapVector<Node *, int64_t, 4> strides;
  for (const auto &[address, size] : accesses)
    if (const auto stride = strideOf(address.index, recordFrom(address, accesses), nest);
        stride && !walksDownAColumn(address, nest))
      strides[stride->first] = std::max(strides[stride->first], stride->second);
  if (strides.empty())
    return;

  // A stride that is also the loop's bound is the side of a square.
  for (Node *stay : loop.stays)
    for (const Literal literal : conjuncts(stay))
      for (Node *side : literal.condition->operands)
        if (const std::optional<Form> bound =
                side->isInvariant() ? forms.read(side, Reading::Modular, loop) : std::nullopt)
          for (Node *symbol : bound->index.symbols())
            strides.erase(symbol->is(Instruction::ZExt) ? symbol->operands[0] : symbol);

  Substitution map(graph);
  for (const auto &[stride, likely] : strides) {
    Node *guess = graph.integer(stride->type, likely);
    nest.assume({Assumption::holds(graph.compare(CmpInst::ICMP_EQ, stride, guess))});
    map.set(stride, guess);
  }
  rewriteInPlace(nest, map);
}

} // namespace gyre

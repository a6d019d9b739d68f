#include "nest/UnitStride.h"

#include "nest/Forms.h"
#include "nest/Ranges.h"
#include "nest/Rewrite.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/LoopInfo.h"

using namespace llvm;

namespace gyre {
namespace {

/// The value `s`, if `index` advances by `unit * s` or by its negation.
Node *strideOf(const Index &index, int64_t unit, const Nest &nest) {
  const std::optional<Index> slope = index.slope(nest.root->counter);
  if (!slope || slope->constant() != 0 || slope->terms().size() != 1 || slope->degree() != 1)
    return nullptr;
  const Index::Term &term = slope->terms().front();
  Node *stride = term.factors[0]->is(Instruction::ZExt) ? term.factors[0]->operands[0] : term.factors[0];
  const bool plausible = (term.coefficient == unit || term.coefficient == -unit) && stride->isInvariant() &&
                         stride->bits() > 1 && valueRange(stride).contains(APInt(stride->bits(), 1));
  return plausible && !variesAround(stride, nest) ? stride : nullptr;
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
  SmallSetVector<Node *, 4> strides;
  for (const Node *step : loop.steps)
    if (step->isLoadOrStore())
      if (const std::optional<Form> address = forms.read(step->pointer(), Reading::Modular, loop))
        if (Node *stride = strideOf(address->index, graph.sizeOf(step->accessType()), nest);
            stride && !walksDownAColumn(*address, nest))
          strides.insert(stride);
  if (strides.empty())
    return;

  // A stride that is also the loop's bound is the side of a square.
  for (Node *stay : loop.stays)
    for (const Literal literal : conjuncts(stay))
      for (Node *side : literal.condition->operands)
        if (const std::optional<Form> bound =
                side->isInvariant() ? forms.read(side, Reading::Modular, loop) : std::nullopt)
          for (Node *symbol : bound->index.symbols())
            strides.remove(symbol->is(Instruction::ZExt) ? symbol->operands[0] : symbol);

  Substitution map(graph);
  for (Node *stride : strides) {
    Node *one = graph.integer(stride->type, 1);
    nest.assume({Assumption::holds(graph.compare(CmpInst::ICMP_EQ, stride, one))});
    map.set(stride, one);
  }
  rewriteInPlace(nest, map);
}

} // namespace gyre

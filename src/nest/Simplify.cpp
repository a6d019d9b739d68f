#include "nest/Simplify.h"

#include "nest/Accesses.h"
#include "nest/Cells.h"
#include "nest/Counts.h"
#include "nest/Rewrite.h"
#include "nest/Tallies.h"
#include "nest/Tidy.h"
#include "nest/UnitStride.h"

using namespace llvm;

namespace gyre {
namespace {

/// Replaces inductions and addresses by their forms.
class Indexer {
public:
  Indexer(Nest &nest, Forms::Outlook outlook, Budget &budget)
      : nest(nest), graph(*nest.graph), budget(budget), hopeful(nest, outlook, budget),
        certain(nest, Forms::Outlook::Certain, budget) {}

  void run();

private:
  /// The best form whose needs the guard can test.
  std::optional<Form> settled(const Block &where, function_ref<std::optional<Form>(Forms &)> read) {
    const std::optional<Form> form = read(hopeful);
    return !form || commit(nest, form->needs, where, budget) ? form : read(certain);
  }
  Node *valueOf(const Form &form, const Index &index, Type *type) {
    return form.base ? graph.address(form.base, index) : graph.index(index, type);
  }
  void indexCarry(const Carry &carry, const Block &loop);
  void indexOperands(Node &step);

  Nest &nest;
  Graph &graph;
  Budget &budget;
  Forms hopeful;
  Forms certain;
  DenseMap<const Node *, Node *> closedForms;
  SmallVector<std::pair<Node **, Node *>, 16> operands;
};

void Indexer::indexCarry(const Carry &carry, const Block &loop) {
  Type *type = carry.value->type;
  std::optional<Form> form =
      settled(loop, [&](Forms &forms) { return forms.induction(carry, Reading::Modular); });
  if (form)
    closedForms[carry.value] = valueOf(*form, form->index, type);
  else
    form = certain.afterIterations(carry, Reading::Modular);
  if (!form || !loop.count)
    return;
  const Index trips = &loop == nest.root ? Index::of(nest.trips) : *loop.count;
  closedForms[carry.result] = graph.select(
      loop.owner->mask, valueOf(*form, form->index.substitute(loop.counter, trips), type), carry.start);
}

void Indexer::indexOperands(Node &step) {
  if (!step.isLoadOrStore() && !step.isBulkMemory())
    return;
  const Block &where = step.scope == nest.top ? *nest.root : *step.scope;
  if (step.isBulkMemory())
    if (const std::optional<Form> length = certain.read(step.operands[2], Reading::Modular, where))
      operands.emplace_back(&step.operands[2], graph.index(length->index, step.operands[2]->type));
  for (Node *&operand : MutableArrayRef(step.operands).take_front(step.isLoadOrStore() ? 1 : 2))
    if (operand->type->isPointerTy())
      if (const auto form =
              settled(where, [&](Forms &forms) { return forms.read(operand, Reading::Modular, where); }))
        operands.emplace_back(&operand, graph.address(form->base, form->index));
}

void Indexer::run() {
  for (const Block *loop : loopsIn(*nest.root))
    for (const Carry &carry : loop->carries)
      indexCarry(carry, *loop);
  forEachStep(*nest.root, [&](Node *step) { indexOperands(*step); });
  for (const Cell &cell : nest.cells)
    for (Node *access : cell)
      indexOperands(*access);
  for (const auto &[operand, address] : operands)
    *operand = address;
  Substitution map(graph, [&](Node *node) { return map(closedForms.lookup(node)); });
  rewriteInPlace(nest, map);
}

} // namespace

void indexAgain(Nest &nest, Budget &budget) { Indexer(nest, Forms::Outlook::Hopeful, budget).run(); }

OrRefusal<Nest> simplify(LiftedNest lifted, Trust trust, const Analyses &analyses, Budget &budget) {
  Nest &nest = lifted.nest;
  const Forms::Outlook outlook = trust == Trust::Nothing ? Forms::Outlook::Certain : Forms::Outlook::Hopeful;
  while (foldCarries(nest))
    ;
  splitChosenPointers(nest);
  reloadCarriedLoads(nest, analyses);
  if (trust >= Trust::Cells)
    promoteCells(nest, analyses);
  if (trust != Trust::Nothing)
    assumeUnitStrides(nest, budget);
  countLoops(nest, lifted.known, outlook, budget);
  if (!assumeChecksPass(nest, budget))
    return refuse("no test before the nest can show that its checks all pass");
  if (nest.assumptions.empty() && nest.cells.empty())
    carryChosenElements(nest, budget);
  Indexer(nest, outlook, budget).run();
  prune(nest);
  if (countPointerAdvances(nest))
    Indexer(nest, outlook, budget).run();
  simplifyMaskedAccesses(nest, analyses);
  prune(nest);
  return nest;
}

} // namespace gyre

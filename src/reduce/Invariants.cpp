#include "reduce/Invariants.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"

using namespace llvm;

namespace gyre::reduce {
namespace {

/// The atoms that some family's new formula reads and its first value does not.
SmallSetVector<Atom, 8> borrowedAtoms(const LoopUses &uses, const Choices &choices,
                                      const Solution &solution) {
  SmallSetVector<Atom, 8> borrowed;
  for (const auto &[family, options, pick] : zip(uses.families, choices.families, solution.picks)) {
    const auto read = [&](const Linear &sum) {
      for (const Linear::Term &term : sum.terms)
        if (!family.value.start.mentions(term.atom) &&
            !(family.test && family.test->bound.mentions(term.atom)))
          borrowed.insert(term.atom);
    };
    if (pick->isFinalValue())
      continue;
    if (pick->counter == none) {
      read(uses.families[options.previous].value.start);
      continue;
    }
    const Progression &counter = choices.counters[pick->counter].value;
    if (family.value.start.width >= counter.start.width || family.test)
      read(counter.start);
    if (pick->advanced)
      read(counter.step);
    if (pick->factor != none)
      read(family.value.step);
  }
  return borrowed;
}

bool mayBePoison(const SCEV *expression, const LoopEdit &edit) {
  return SCEVExprContains(expression, [&](const SCEV *part) {
    const Value *leaf = isa<SCEVUnknown>(part) ? cast<SCEVUnknown>(part)->getValue() : nullptr;
    // A freeze may be one that only isolates an earlier loop, and will go.
    if (const auto *freeze = dyn_cast_or_null<FreezeInst>(leaf))
      leaf = freeze->getOperand(0);
    return leaf &&
           !isGuaranteedNotToBeUndefOrPoison(leaf, &edit.analyses.AC, edit.entry(), &edit.analyses.DT);
  });
}

Value *emitAt(const SCEV *expression, Instruction *point, LoopEdit &edit) {
  const std::optional<Expansion> expansion = edit.expander.plan(expression, point);
  return expansion ? edit.expander.emit(*expansion) : nullptr;
}

/// A recurrence stays one, so that its own loop can still reduce it.
const SCEV *frozen(const SCEV *atom, Instruction *point, LoopEdit &edit) {
  if (const auto *recurrence = dyn_cast<SCEVAddRecExpr>(atom);
      recurrence && recurrence->isAffine() && recurrence->getLoop()->getLoopPreheader()) {
    const Loop *outer = recurrence->getLoop();
    const SCEV *step = frozen(recurrence->getOperand(1), outer->getLoopPreheader()->getTerminator(), edit);
    return step ? edit.evolution.getAddRecExpr(recurrence->getStart(), step, outer, SCEV::FlagAnyWrap)
                : nullptr;
  }
  Value *value = emitAt(atom, point, edit);
  if (!value)
    return nullptr;
  return edit.evolution.getSCEV(
      IRBuilder<>(hoistedPoint(point, value, edit.analyses.LI)).CreateFreeze(value));
}

} // namespace

std::optional<Invariants> emitInvariants(LoopEdit &edit, const LoopUses &uses, const Choices &choices,
                                         const Solution &solution, Atoms &atoms) {
  for (const Atom atom : borrowedAtoms(uses, choices, solution)) {
    if (mayBePoison(atoms[atom], edit))
      atoms[atom] = frozen(atoms[atom], edit.entry(), edit);
    if (!atoms[atom])
      return std::nullopt;
  }

  SmallVector<const Linear *> wanted;
  for (const unsigned index : solution.counters) {
    wanted.push_back(&choices.counters[index].value.start);
    if (!solution.closes(choices, index))
      wanted.push_back(&choices.counters[index].value.step);
  }
  for (const Choice *pick : solution.picks)
    for (const unsigned resource : {pick->base, pick->factor})
      if (resource != none)
        wanted.push_back(&choices.resources[resource].value);
  // Short sums first, for the longer ones to build on.
  std::ranges::stable_sort(wanted, {},
                           [](const Linear *sum) { return 2 * sum->terms.size() + (sum->constant != 0); });

  Invariants values;
  for (const Linear *sum : wanted) {
    Value *&value = values[*sum];
    if (!value)
      value = emitAt(atoms.join(*sum), edit.entry(), edit);
    if (!value)
      return std::nullopt;
  }
  return values;
}

} // namespace gyre::reduce

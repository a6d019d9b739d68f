#include "reduce/ReduceStage.h"

#include "loop/Counting.h"
#include "loop/DeadInductions.h"
#include "loop/HardwareCount.h"
#include "loop/Isolation.h"
#include "loop/VectorHints.h"
#include "reduce/FloatShadows.h"
#include "reduce/InputCost.h"
#include "reduce/MaxElimination.h"
#include "reduce/Rewrite.h"
#include "support/Check.h"
#include "support/Options.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;

namespace gyre::reduce {
namespace {

/// Listing the choices takes time in proportion to this.
constexpr size_t mostFamilies = 400;

void dumpSolution(const Choices &choices, const Solution &solution, const Atoms &atoms, double input,
                  const RegisterBudget &registers) {
  errs() << formatv("; cost {0:F2} against {1:F2}, with {2} registers free\n", solution.cost, input,
                    registers.free);
  for (const unsigned index : solution.counters) {
    const Progression &counter = choices.counters[index].value;
    errs() << ";   counter from " << *atoms.join(counter.start) << " by " << *atoms.join(counter.step)
           << "\n";
  }
}

std::string describe(const Solution &solution) {
  const auto counted = [](size_t count, StringRef noun) {
    return formatv("{0} {1}{2}", count, noun, count == 1 ? "" : "s").str();
  };
  return "reduced to " + counted(solution.counters.size(), "induction variable") + " and " +
         counted(solution.invariantRegisters, "invariant") + (solution.isChained ? ", with chains" : "");
}

class Reducer {
public:
  Reducer(LoopEdit &edit, const LoopRemarks &remarks, const Addressing &target, const StageContext &context)
      : edit(edit), remarks(remarks), target(target), context(context), atoms(edit.evolution) {}

  void run(HardwareCounts &counts) {
    const Loop &loop = edit.loop;
    if (!loop.getLoopPreheader() || !loop.getLoopLatch() || loop.getLoopLatch()->getTerminator()->isEHPad()) {
      remarks.missed("NotReduced", "not reduced: it is entered or repeated through an unusual jump");
      return;
    }
    if (!loop.isInnermost() && VectorHints(loop).isFallback)
      return;
    if (!loop.getHeader()->getParent()->hasFnAttribute(Attribute::StrictFP))
      addFloatShadows(edit);
    narrowWideCount(edit);

    // The exit test stays until the uses are known, since it may be what proves that they do not wrap.
    const OrRefusal<HardwareCount> count = context.hardwareLoopsFollow ? counts.find(edit) : refuse("");
    const Value *condition = count ? count->exit.branch->getCondition() : nullptr;
    const bool isCounted = count && count->decrement == 1 && condition->hasOneUse() &&
                           edit.expander.plan(count->start, edit.entry());
    chooseCounters(isCounted ? condition : nullptr, isCounted && count->inPhi);
    if (isCounted)
      prepareHardwareLoop(*count, counts);
    if (edit.changed()) {
      RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
      deleteDeadInductions(edit.loop);
    }
    if (!count)
      eliminateMaximum(edit);
  }

private:
  void chooseCounters(const Value *absorbed, bool counterTakesRegister) {
    const std::optional<LoopUses> uses = findUses(edit, target, atoms, absorbed);
    if (!uses || uses->families.size() > mostFamilies) {
      remarks.missed("NotReduced", uses ? "not reduced: its counters have too many different uses"
                                        : "not reduced: an exception handler uses a counter");
      return;
    }
    if (uses->families.empty())
      return;
    RegisterBudget registers = findRegisterBudget(edit, target, *uses);
    registers.free -= counterTakesRegister ? 1 : 0;
    const Choices choices = listChoices(edit, target, *uses, registers, atoms);
    const Solution solution = findSolution(choices, registers);
    check(solution.picks.size() == uses->families.size(), "each family can have a counter of its own");
    const double input = inputCost(edit, target, *uses, registers);
    if (context.dump)
      dumpSolution(choices, solution, atoms, input, registers);
    constexpr double margin = 0.04;
    if (input <= solution.cost + margin && !ignoreCost()) {
      remarks.analysis("AlreadyReduced", "kept the loop's induction variables: no others are cheaper");
      return;
    }
    if (!edit.begin("Reduced", describe(solution)))
      return;

    for (Instruction *instruction : uses->arithmetic.keys()) {
      unused.emplace_back(instruction);
      offerOperands(*instruction);
    }
    for (const Family &family : uses->families)
      if (family.test)
        offerOperands(*family.sites[0].user);
    if (uses->exit)
      offerOperands(*uses->exit->sites[0].user);
    if (const std::optional<Invariants> invariants = emitInvariants(edit, *uses, choices, solution, atoms))
      rewriteUses(edit, target, *uses, choices, solution, *invariants);
    else
      remarks.missed("NotReduced", "not reduced after all: a start cannot be computed before the loop");
    for (Value *created : edit.expander.created())
      unused.emplace_back(created);
  }

  void offerOperands(Instruction &instruction) {
    for (Value *operand : instruction.operand_values())
      if (edit.loop.isLoopInvariant(operand)) {
        edit.expander.offer(operand);
        unused.emplace_back(operand);
      }
  }

  /// Leaves a counter that the hardware loop replaces whole, and that serves well if the back end declines.
  void prepareHardwareLoop(const HardwareCount &count, HardwareCounts &counts) {
    counts.claim(edit.loop, count);
    const std::optional<Expansion> trips = edit.expander.plan(count.start, edit.entry());
    if (trips && edit.begin("CountDown", "counted down to zero, for a hardware loop"))
      countDown(edit.loop, count.exit, edit.expander.emit(*trips));
  }

  LoopEdit &edit;
  const LoopRemarks &remarks;
  const Addressing &target;
  const StageContext &context;
  Atoms atoms;
  /// Whatever may have lost its last use.
  SmallVector<WeakTrackingVH> unused;
};

} // namespace
} // namespace gyre::reduce

namespace gyre {

bool runReduceStage(Function &function, LoopStandardAnalysisResults &analyses, const StageContext &context) {
  const Addressing target(function, analyses.TTI);
  HardwareCounts counts(HardwareOverrides::from(""));
  return editLoopsInIsolation(function, analyses, "gyre-reduce",
                              [&](LoopEdit &edit, const LoopRemarks &remarks) {
                                reduce::Reducer(edit, remarks, target, context).run(counts);
                              });
}

} // namespace gyre

#include "reduce/Uses.h"

#include "loop/Counting.h"
#include "loop/Tidying.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"

#include "llvm/Transforms/Utils/LoopUtils.h"

#include <map>

using namespace llvm;

namespace gyre::reduce {
namespace {

double entryWeightOf(const LoopEdit &edit) {
  if (edit.loop.getHeader()->getParent()->hasOptSize())
    return 1;
  // Most loops are short, and code before a loop takes space however long the loop runs.
  constexpr double usualTrips = 10;
  if (const unsigned exact = edit.evolution.getSmallConstantTripCount(&edit.loop))
    return 1 / std::min<double>(exact, 2 * usualTrips);
  if (const std::optional<unsigned> profiled = getLoopEstimatedTripCount(&edit.loop); profiled > usualTrips)
    return 1 / std::min<double>(*profiled, 4 * usualTrips);
  const unsigned most = edit.evolution.getSmallConstantMaxTripCount(&edit.loop);
  return 1 / (most ? std::min((most + 1.0) / 2, usualTrips) : usualTrips);
}

class UseFinder {
public:
  UseFinder(const LoopEdit &edit, const Addressing &target, Atoms &atoms, LoopUses &uses)
      : edit(edit), loop(edit.loop), evolution(edit.evolution), target(target), atoms(atoms), uses(uses) {}

  bool run() {
    uses.arithmetic = findProgressions(edit, atoms);
    if (uses.arithmetic.empty())
      return true;
    for (PHINode &phi : loop.getHeader()->phis())
      if (uses.arithmetic.contains(&phi))
        uses.counters.push_back(uses.arithmetic[&phi]);
    uses.entryWeight = entryWeightOf(edit);
    for (BasicBlock *block : blocksInOrder(loop, edit.analyses.LI))
      for (const Instruction &instruction : *block)
        uses.positions.try_emplace(&instruction, uses.positions.size());
    for (Instruction *value : uses.arithmetic.keys())
      for (const Use &use : value->uses())
        if (!uses.arithmetic.contains(cast<Instruction>(use.getUser())) && !addSite(use))
          return false;
    formFamilies();
    return true;
  }

private:
  /// The branch that is a comparison's only user, if the comparison can move there.
  [[nodiscard]] Instruction *branchOn(Instruction *user) const {
    auto *branch =
        isa<ICmpInst>(user) && user->hasOneUse() ? dyn_cast<BranchInst>(user->user_back()) : nullptr;
    const LoopInfo &loops = edit.analyses.LI;
    return branch && loops.getLoopFor(branch->getParent()) == &loop && loop.contains(user) ? branch : nullptr;
  }

  bool addSite(const Use &use) {
    Site site{.user = cast<Instruction>(use.getUser()), .operand = use.getOperandNo()};
    Instruction *near = site.user;
    if (auto *phi = dyn_cast<PHINode>(site.user)) {
      site.from = phi->getIncomingBlock(use);
      if (std::cmp_not_equal(phi->getBasicBlockIndex(site.from), site.operand))
        return true;
      near = site.from->getTerminator();
    } else if (Instruction *branch = branchOn(site.user)) {
      near = branch;
    }
    site.point = hoistedPoint(near, &loop.getHeader()->front(), edit.analyses.LI);
    if (site.point->isEHPad())
      return false;
    site.afterLoop = !loop.contains(site.user);
    site.weight = site.afterLoop ? uses.entryWeight : uses.weightOf(site.point->getParent(), edit);
    site.everyIteration = !site.afterLoop && edit.analyses.LI.getLoopFor(site.point->getParent()) == &loop &&
                          edit.analyses.DT.dominates(site.point->getParent(), loop.getLoopLatch());
    site.isLast = !site.afterLoop && site.point == loop.getLoopLatch()->getTerminator();
    if (site.point == site.user)
      site.access = target.asMemoryOperand(use);

    Progression value = uses.arithmetic[cast<Instruction>(use.get())];
    std::optional<Equality> test = site.point == near ? asEquality(site, value.start) : std::nullopt;
    if (test && test->isExit && loop.getExitingBlock())
      uses.exit = {value, {site}, test};
    if (site.user == uses.absorbed)
      return true;
    if (test) {
      uses.families.push_back({std::move(value), {site}, std::move(test)});
      return true;
    }
    site.offset = std::exchange(value.start.constant, 0);
    const auto [entry, isNew] = kinIndex.try_emplace({value.start, value.step, site.afterLoop}, kin.size());
    if (isNew)
      kin.push_back({std::move(value)});
    kin[entry->second].sites.push_back(site);
    return true;
  }

  std::optional<Equality> asEquality(const Site &site, const Linear &start) {
    const auto *compare = dyn_cast<ICmpInst>(site.user);
    if (!compare || !compare->isEquality() || site.afterLoop ||
        !loop.isLoopInvariant(compare->getOperand(1 - site.operand)))
      return std::nullopt;
    Value *tested = compare->getOperand(site.operand);
    const SCEV *bound = evolution.getSCEV(compare->getOperand(1 - site.operand));
    if (bound->getExpressionSize() > largestExpression)
      return std::nullopt;
    Equality test{.bound = atoms.split(bound)};
    test.distance = distanceBetween(start, test.bound);
    if (!site.everyIteration)
      return test;

    // Before the latch, advancing early keeps two values alive, unless the source has no use for the old one.
    BasicBlock *block = site.point->getParent();
    test.mayTestOld = !site.isLast;
    test.mayTestNew = site.isLast || any_of(tested->users(), [&](const User *user) {
                        return isa<PHINode>(user) && cast<PHINode>(user)->getParent() == loop.getHeader();
                      });
    const std::optional<ExitTest> exit = exitTestOf(*block, loop);
    if (!exit || exit->branch != site.point || exit->leavesIfTrue != compare->isTrueWhenEqual())
      return test;
    test.isExit = true;
    test.countBits = countBits(edit, *exit);
    if (const SCEV *stays = evolution.getExitCount(&loop, block); isCheapCount(stays))
      test.stays = stays;
    return test;
  }

  std::optional<Linear> distanceBetween(const Linear &start, const Linear &bound) {
    if (atoms.pointerIn(start) == atoms.pointerIn(bound))
      return bound.minus(start);
    Type *integer = IntegerType::get(evolution.getContext(), start.width);
    const SCEV *from = evolution.getPtrToIntExpr(atoms.join(start), integer);
    const SCEV *to = evolution.getPtrToIntExpr(atoms.join(bound), integer);
    if (isa<SCEVCouldNotCompute>(from) || isa<SCEVCouldNotCompute>(to))
      return std::nullopt;
    const Linear end = atoms.split(to);
    return end.minus(atoms.split(from));
  }

  static bool isCheapCount(const SCEV *stays) {
    const auto divides = [](const SCEV *part) {
      const auto *divisor = isa<SCEVUDivExpr>(part) ? dyn_cast<SCEVConstant>(part->operands()[1]) : nullptr;
      return isa<SCEVUDivExpr>(part) && !(divisor && divisor->getAPInt().isPowerOf2());
    };
    return !isa<SCEVCouldNotCompute>(stays) && stays->getExpressionSize() <= largestExpression &&
           !SCEVExprContains(stays, divides);
  }

  /// Cuts each set of kin where an access can no longer reach from the first by its offset.
  void formFamilies() {
    for (Family &all : kin) {
      stable_sort(all.sites, [&](const Site &left, const Site &right) {
        return std::pair(left.offset, uses.positionOf(left.point)) <
               std::pair(right.offset, uses.positionOf(right.point));
      });
      Family *current = nullptr;
      for (Site site : all.sites) {
        const Linear start = all.value.start.plus(site.offset);
        site.offset = current ? start.minus(current->value.start).constant : 0;
        if (!current || (site.access && !target.modeCost(*site.access, {.offset = site.offset}))) {
          current = &uses.families.emplace_back(Family{{all.value.type, start, all.value.step}});
          site.offset = 0;
        }
        current->sites.push_back(site);
      }
    }
    const auto firstPosition = [&](const Family &family) {
      return std::ranges::min(
          map_range(family.sites, [&](const Site &site) { return uses.positionOf(site.point); }));
    };
    std::ranges::stable_sort(uses.families, {}, firstPosition);
  }

  const LoopEdit &edit;
  Loop &loop;
  ScalarEvolution &evolution;
  const Addressing &target;
  Atoms &atoms;
  LoopUses &uses;

  /// Sites that differ by any constant.
  std::vector<Family> kin;
  std::map<std::tuple<Linear, Linear, bool>, unsigned> kinIndex;
};

} // namespace

unsigned LoopUses::positionOf(const Instruction *instruction) const {
  return positions.lookup_or(instruction, positions.size());
}

double LoopUses::weightOf(const BasicBlock *block, const LoopEdit &edit) const {
  if (!edit.loop.contains(block) || block->getParent()->hasOptSize())
    return entryWeight;
  return edit.analyses.DT.dominates(block, edit.loop.getLoopLatch()) ? 1 : 0.6;
}

std::optional<LoopUses> findUses(const LoopEdit &edit, const Addressing &target, Atoms &atoms,
                                 const Value *absorbed) {
  LoopUses uses;
  uses.absorbed = absorbed;
  if (!UseFinder(edit, target, atoms, uses).run())
    return std::nullopt;
  return uses;
}

} // namespace gyre::reduce

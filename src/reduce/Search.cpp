#include "reduce/Search.h"

#include "support/Budget.h"
#include "support/Options.h"

#include "llvm/ADT/BitVector.h"

using namespace llvm;

namespace gyre::reduce {
namespace {

cl::opt<unsigned> searchBudget("gyre-reduce-budget", cl::cat(optionCategory()), cl::init(30000),
                               cl::value_desc("N"),
                               cl::desc("Weigh at most N choices to improve a loop's induction variables"));

/// The share of an increment that is saved when an access does it.
constexpr double writeBackSaving = 0.9;
/// A set that has nothing to spare, and is this much worse than the best so far, is not worth exchanges.
constexpr double hopeless = 0.3;
/// Smaller gains are rounding errors.
constexpr double leastGain = 1e-6;

class Search {
public:
  Search(const Choices &choices, const RegisterBudget &registers)
      : choices(choices), registers(registers), budget(searchBudget), paid(choices.resources.size()),
        used(choices.counters.size()), writtenBack(choices.counters.size()),
        indexed(choices.counters.size()) {}

  Solution run() {
    const auto where = [&](auto wanted) {
      BitVector set(choices.counters.size());
      for (const auto &[index, counter] : enumerate(choices.counters))
        set[index] = wanted(counter);
      return set;
    };
    // No single step leads from one index to a pointer for each array, so start from both.
    const std::array seeds{
        where([](const Counter &counter) { return counter.isInput; }),
        where([](const Counter &counter) { return counter.isInput || counter.owner == none; }),
        where([](const Counter &) { return true; })};
    const bool hasChains =
        any_of(choices.families, [](const FamilyChoices &family) { return family.isFollowed; });
    SmallVector<Solution> starts;
    for (const bool isChained : {false, true})
      for (const BitVector &seed : seeds)
        if (Solution start; (hasChains || !isChained) && assign(seed, isChained, start))
          starts.push_back(std::move(start));
    // The budget goes to the most promising first.
    std::ranges::stable_sort(starts, {}, &Solution::cost);
    Solution best;
    for (Solution &solution : starts) {
      while (isNew(solution) &&
             (removeOne(solution) || (solution.cost < best.cost + hopeless && exchangeOne(solution)))) {
      }
      if (solution.cost < best.cost - leastGain)
        best = solution;
    }
    return best;
  }

private:
  bool isNew(const Solution &solution) {
    const std::pair key(solution.isChained, solution.counters);
    if (is_contained(visited, key))
      return false;
    visited.push_back(key);
    return true;
  }

  [[nodiscard]] BitVector setOf(const Solution &solution) const {
    BitVector set(choices.counters.size());
    for (const unsigned member : solution.counters)
      set.set(member);
    return set;
  }

  /// Replaces `solution` if `set` gives a better one.
  bool consider(const BitVector &set, Solution &solution) {
    if (budget.exhausted() || !assign(set, solution.isChained, trial) ||
        trial.cost >= solution.cost - leastGain)
      return false;
    solution = trial;
    return true;
  }

  /// Considers `set` without each of `members` in turn.
  bool considerWithout(BitVector &set, ArrayRef<unsigned> members, Solution &solution) {
    bool improved = false;
    for (const unsigned member : members) {
      set.reset(member);
      improved |= consider(set, solution);
      set.set(member);
    }
    return improved;
  }

  bool removeOne(Solution &solution) {
    BitVector set = setOf(solution);
    return considerWithout(set, SmallVector<unsigned>(solution.counters), solution);
  }

  /// Takes the best addition of a counter, or exchange of one for another.
  bool exchangeOne(Solution &solution) {
    BitVector set = setOf(solution);
    const SmallVector<unsigned> members = solution.counters;
    bool improved = false;
    for (unsigned other = 0; other < set.size() && !budget.exhausted(); ++other)
      if (!set[other]) {
        set.set(other);
        improved |= consider(set, solution);
        improved |= considerWithout(set, members, solution);
        set.reset(other);
      }
    return improved;
  }

  /// What a choice adds to what is paid for so far. Its counter counts as paid.
  [[nodiscard]] double marginalCost(const Choice &choice, double registerPrice) const {
    double cost = choice.cost;
    for (const unsigned resource : {choice.base, choice.factor, choice.product})
      if (resource != none && !paid[resource])
        cost += choices.resources[resource].cost + choices.resources[resource].registers * registerPrice;
    if (choice.counter == none || indexed[choice.counter])
      return cost;
    const double saving = writeBackSaving * choices.counters[choice.counter].incrementCost;
    if (writtenBack[choice.counter])
      return choice.isIndexed ? cost + saving : cost;
    if (choice.writeBack != none)
      cost -= saving;
    return cost;
  }

  const Choice *pick(const FamilyChoices &family, const BitVector &set, bool isChained,
                     double registerPrice) {
    if (isChained && family.previous != none)
      return &family.link;
    const bool startsChain = isChained && family.isFollowed;
    budget.spend(static_cast<int64_t>(family.unchained.size() / 4) + 1);
    const Choice *best = nullptr;
    double least = std::numeric_limits<double>::infinity();
    for (const Choice &choice : family.unchained) {
      const bool hasCounter = !choice.isFinalValue();
      if ((hasCounter && !set[choice.counter]) || (startsChain && choice.bias != 0))
        continue;
      // Among equals, prefer a counter that is needed anyway and then one that is cheap to start.
      const double newcomer =
          !hasCounter || used[choice.counter] ? 0 : 0.01 + choices.counters[choice.counter].cost / 8;
      const double cost =
          marginalCost(choice, registerPrice) + newcomer + (startsChain ? choice.linkCost : 0);
      if (cost < least) {
        least = cost;
        best = &choice;
      }
    }
    return best;
  }

  void pay(unsigned resource, Solution &solution) {
    if (resource == none || paid[resource])
      return;
    paid.set(resource);
    solution.cost += choices.resources[resource].cost;
    solution.invariantRegisters += choices.resources[resource].registers;
  }

  /// Gives each family in turn its cheapest choice among the counters in `set`. False if one has none.
  bool assign(const BitVector &set, bool isChained, Solution &solution) {
    paid.reset();
    used.reset();
    writtenBack.reset();
    indexed.reset();
    solution.picks.clear();
    solution.counters.clear();
    solution.isChained = isChained;
    solution.invariantRegisters = 0;
    solution.cost = 0;
    unsigned counterRegisters = 0;
    for (const FamilyChoices &family : choices.families) {
      const double registerPrice = registers.priceOfNext(solution.invariantRegisters + counterRegisters);
      const Choice *choice = pick(family, set, isChained, registerPrice);
      if (!choice)
        return false;
      solution.picks.push_back(choice);
      solution.cost += choice->cost + (isChained && family.isFollowed ? choice->linkCost : 0);
      for (const unsigned resource : {choice->base, choice->factor, choice->product})
        pay(resource, solution);
      if (choice->counter == none)
        continue;
      if (!used[choice->counter])
        counterRegisters += choices.counters[choice->counter].registers;
      used.set(choice->counter);
      if (choice->writeBack != none)
        writtenBack.set(choice->counter);
      if (choice->isIndexed)
        indexed.set(choice->counter);
    }
    writtenBack.reset(indexed);
    for (const unsigned index : used.set_bits()) {
      const Counter &counter = choices.counters[index];
      solution.counters.push_back(index);
      solution.cost += counter.cost + counter.incrementCost * (writtenBack[index] ? 1 - writeBackSaving : 1);
      if (!solution.closes(choices, index))
        pay(counter.step, solution);
    }
    solution.cost += registers.costOf(solution.invariantRegisters, counterRegisters);
    return true;
  }

  const Choices &choices;
  const RegisterBudget &registers;
  Budget budget;
  Solution trial;
  BitVector paid;
  BitVector used;
  BitVector writtenBack;
  BitVector indexed;
  SmallVector<std::pair<bool, SmallVector<unsigned>>> visited;
};

} // namespace

bool Solution::closes(const Choices &choices, unsigned counter) const {
  if (!isChained || choices.counters[counter].closedBy == none)
    return false;
  const Choice &head = *picks[choices.counters[counter].owner];
  return head.counter == counter && head.isSourceItself() && !head.advanced;
}

Solution findSolution(const Choices &choices, const RegisterBudget &registers) {
  return Search(choices, registers).run();
}

} // namespace gyre::reduce

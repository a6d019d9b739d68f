#include "reduce/Choices.h"

#include "reduce/Counters.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"

#include <map>
#include <set>

using namespace llvm;

namespace gyre::reduce {
namespace {

/// A counter beyond these serves only families with its own base and step, so that many families make few
/// pairs.
constexpr unsigned mostSharedCounters = 48;

class ChoiceLister {
public:
  ChoiceLister(const LoopEdit &edit, const Addressing &target, const LoopUses &uses, Atoms &atoms)
      : edit(edit), target(target), uses(uses), atoms(atoms) {}

  Choices run(const RegisterBudget &budget) {
    noteExistingInvariants(budget);
    inputAtoms = atoms.size();
    result.counters = proposeCounters(uses, target, atoms, edit.evolution);
    for (Counter &counter : result.counters)
      price(counter);
    result.families.resize(uses.families.size());
    for (const auto &[family, choices] : zip(uses.families, result.families))
      for (const auto &[index, counter] : enumerate(result.counters)) {
        if (index >= mostSharedCounters && (counter.value.step != family.value.step ||
                                            counter.value.start.terms != family.value.start.terms))
          continue;
        if (family.test)
          addTests(family, index, choices);
        else
          addFormulas(family, index, choices);
      }
    for (const auto &[family, choices] : zip(uses.families, result.families))
      addFinalValue(family, choices);
    linkChains();
    return std::move(result);
  }

private:
  void noteExistingInvariants(const RegisterBudget &budget) {
    const auto note = [&](Value *value, std::set<Linear> &set) {
      if (!isa<Constant>(value) && edit.loop.isLoopInvariant(value) &&
          edit.evolution.getTypeSizeInBits(value->getType()) <= 64)
        set.insert(atoms.split(edit.evolution.getSCEV(value)));
    };
    for (Value *value : budget.held)
      note(value, held);
    for (Instruction *instruction : uses.arithmetic.keys())
      for (Value *operand : instruction->operand_values())
        note(operand, existing);
    for (const Family &family : uses.families)
      if (family.test)
        existing.insert(family.test->bound);
    if (uses.exit)
      existing.insert(uses.exit->test->bound);
  }

  /// Computing an invariant on entry. What does not vary in the enclosing loop leaves that one too.
  [[nodiscard]] double entryCost(const Linear &value) const {
    if (existing.contains(value) || held.contains(value))
      return 0;
    const Loop *outer = edit.loop.getParentLoop();
    // One term is the first operand, if any can be.
    const auto canLead = [](const Linear::Term &term) { return term.factor != -1; };
    double instructions = value.constant == 0 && any_of(value.terms, canLead) ? -1 : 0;
    bool varies = !outer;
    for (const auto [atom, factor] : value.terms) {
      instructions += factor == 1 || factor == -1 ? 1 : 1.7;
      if (atom >= inputAtoms)
        instructions += std::min<unsigned>(atoms[atom]->getExpressionSize(), 8) / 2.0;
      varies = varies || !edit.evolution.isLoopInvariant(atoms[atom], outer);
    }
    return std::max(instructions, 0.0) * uses.entryWeight * (varies ? 1 : 0.7);
  }

  [[nodiscard]] Value *soleValueIn(const Linear &value) const {
    const auto *leaf = value.terms.size() == 1 && value.terms[0].factor == 1
                           ? dyn_cast<SCEVUnknown>(atoms[value.terms[0].atom])
                           : nullptr;
    return leaf ? leaf->getValue() : nullptr;
  }

  unsigned invariant(const Linear &value, bool needsRegister = true) {
    const auto [entry, isNew] = invariants.try_emplace({value, needsRegister}, result.resources.size());
    if (isNew) {
      const Value *sole = soleValueIn(value);
      const bool isFree = !needsRegister || held.contains(value);
      const bool isLoaded = value.isConstant() || isa_and_present<GlobalValue, AllocaInst>(sole);
      const unsigned size = target.registersFor(IntegerType::get(edit.evolution.getContext(), value.width));
      result.resources.push_back({.cost = isFree ? 0 : entryCost(value) + (isLoaded ? uses.entryWeight : 0),
                                  .registers = isFree ? 0 : size,
                                  .value = value});
    }
    return entry->second;
  }

  void price(Counter &counter) {
    const Progression &value = counter.value;
    counter.registers = target.registersFor(value.type);
    // A start that exists already has to be copied.
    counter.cost = std::max(entryCost(value.start), uses.entryWeight * (value.start.isConstant() ? 1 : 0.7));
    counter.incrementCost =
        counter.registers * (value.step.isConstant() ? target.addCost(value.step.constant) : 1);
    if (!value.step.isConstant())
      counter.step = invariant(value.step);
  }

  /// The counter in the family's width, if it can serve the family. An address must come from its own base. A
  /// truncated counter may bring no atom of its own: one that had to be frozen would no longer cancel.
  std::optional<Progression> viewFor(const Family &family, const Counter &counter) {
    const Progression &wanted = family.value;
    const Progression &have = counter.value;
    if (have.type->isPointerTy())
      return atoms.pointerIn(have.start) == atoms.pointerIn(wanted.start) ? std::optional(have)
                                                                          : std::nullopt;
    if (have.start.width == wanted.start.width)
      return have;
    if (have.start.width < wanted.start.width || !have.step.isConstant())
      return std::nullopt;
    const unsigned width = wanted.start.width;
    Progression narrow{wanted.type, atoms.truncate(have.start, width), atoms.truncate(have.step, width)};
    const auto isWanted = [&](const Linear::Term &term) {
      return wanted.start.mentions(term.atom) || (family.test && family.test->bound.mentions(term.atom));
    };
    return all_of(narrow.start.terms, isWanted) ? std::optional(narrow) : std::nullopt;
  }

  [[nodiscard]] double truncationCost(const Family &family, const Counter &counter) const {
    const bool truncates = counter.value.start.width > family.value.start.width;
    return truncates && !target.info.isTruncateFree(counter.value.type, family.value.type) ? 0.4 : 0;
  }

  void addTests(const Family &family, unsigned index, FamilyChoices &choices) {
    const Equality &test = *family.test;
    const Counter &counter = result.counters[index];
    const auto add = [&](const Linear &bound, const Linear &step, double extra) {
      for (const bool advanced : {false, true}) {
        if (!(advanced ? test.mayTestNew : test.mayTestOld))
          continue;
        const Linear compared = advanced ? bound.plus(step) : bound;
        const bool isImmediate = compared.isConstant() && target.comparesWith(compared.constant);
        const double cost = target.compareCost(compared.isZero(), advanced) + extra;
        choices.unchained.push_back({.counter = index,
                                     .advanced = advanced,
                                     .base = invariant(compared, !isImmediate),
                                     .cost = cost * family.sites[0].weight * counter.registers});
      }
    };
    const std::optional<Progression> view = viewFor(family, counter);
    const bool isKin = view && view->type == family.value.type && view->step == family.value.step;
    if (isKin)
      add(test.bound.plus(view->start.minus(family.value.start)), view->step,
          truncationCost(family, counter));
    if (isKin && counter.value.type == family.value.type)
      return;
    if (const std::optional<Linear> gain = uniqueGainUntil(family, counter.value.step, atoms, edit.evolution))
      add(counter.value.start.plus(*gain), counter.value.step, 0);
  }

  void addFormulas(const Family &family, unsigned index, FamilyChoices &choices) {
    const Counter &counter = result.counters[index];
    const std::optional<Progression> view = viewFor(family, counter);
    if (!view)
      return;
    const Progression &wanted = family.value;
    Choice choice{.counter = index, .cost = truncationCost(family, counter)};
    Linear rest;
    if (const std::optional<int64_t> scale = wanted.step.over(view->step)) {
      if (view->type->isPointerTy() && *scale != 1)
        return;
      choice.scale = *scale;
      rest = wanted.start.plus(view->start, -static_cast<uint64_t>(*scale));
    } else if (view->start.isConstant() && view->step == Linear::number(view->step.width, 1)) {
      choice.factor = invariant(wanted.step);
      rest = wanted.start.plus(wanted.step, -static_cast<uint64_t>(view->start.constant));
    } else {
      return;
    }
    if (const Linear later = rest.minus(wanted.step);
        choice.factor == none && later.terms.size() < rest.terms.size()) {
      choice.advanced = true;
      rest = later;
    }
    // The constant goes into the offsets, or into the base.
    choices.unchained.push_back(priced(family, choice, rest.withoutConstant(), rest.constant));
    if (rest.constant != 0)
      choices.unchained.push_back(priced(family, choice, rest, 0));
  }

  /// What is wanted only after the loop needs no counter, if the exit test tells the last iteration.
  void addFinalValue(const Family &family, FamilyChoices &choices) {
    if (!uses.exit || !family.sites[0].afterLoop)
      return;
    if (const std::optional<Linear> gain = gainUntil(*uses.exit, family.value.step, atoms, edit.evolution)) {
      const Linear last = family.value.start.plus(*gain);
      choices.unchained.push_back({.scale = 0, .base = invariant(last, !last.isConstant())});
    }
  }

  /// How far the sites of one choice need its parts in registers, and what else they cost.
  struct Needs {
    double sum = 0;
    double product = 0;
    double cost = 0;
    bool base = false;
  };

  /// Whether an access can form base + scale * source + offset itself, perhaps given the product.
  bool foldsWhole(const Site &site, const Choice &choice, const Linear &base, int64_t offset,
                  Needs &needs) const {
    auto *symbol = dyn_cast_or_null<GlobalValue>(soleValueIn(base));
    const auto folds = [&](AddressMode mode, bool usesProduct) {
      const std::optional<double> cost = target.modeCost(*site.access, mode);
      if (cost) {
        needs.cost += *cost * site.weight;
        needs.product += usesProduct ? site.weight : 0;
        needs.base = needs.base || mode.hasBase;
      }
      return cost.has_value();
    };
    if (choice.factor == none &&
        ((symbol &&
          folds({.symbol = symbol, .hasBase = false, .scale = choice.scale, .offset = offset}, false)) ||
         folds({.scale = choice.scale, .offset = offset}, false)))
      return true;
    const bool isScaled = choice.scale != 1 || choice.factor != none;
    return isScaled && folds({.scale = 1, .offset = offset}, true);
  }

  /// The cost of a site that starts from the family's value in a register.
  double offsetCost(const Family &family, unsigned index, int64_t offset, Choice &choice) const {
    const Site &site = family.sites[index];
    const Linear &step = family.value.step;
    const bool isCounter = choice.counter != none && choice.isSourceItself() && step.isConstant();
    if (site.access && isCounter && site.everyIteration && choice.writeBack == none &&
        target.writesBack(*site.access, offset, step.constant) && canAdvance(family, site, offset != 0))
      choice.writeBack = index;
    // An address that equals the next value draws the increment up to it, and the old value is then copied.
    constexpr double copyRisk = 0.3;
    if (site.access && target.modeCost(*site.access, {.offset = offset}))
      return isCounter && offset == step.constant && choice.writeBack == none ? copyRisk : 0;
    if (offset == 0 || (isCounter && offset == step.constant && (site.everyIteration || site.afterLoop))) {
      // A phi or a call takes its operand in a register of its own.
      const bool isCopied = choice.isSourceItself() && !site.afterLoop && isa<PHINode, CallBase>(site.user) &&
                            !isa<IntrinsicInst>(site.user);
      return isCopied || (isCounter && offset == 0 && site.isLast) ? copyCost : 0;
    }
    const Site *before = index > 0 ? &family.sites[index - 1] : nullptr;
    const bool isRepeat = before && before->offset == site.offset && !before->access;
    return isRepeat ? 0 : target.addCost(offset);
  }

  /// Back ends merge the increment into a block's first access or its last; into a vector access, anywhere.
  [[nodiscard]] bool canAdvance(const Family &family, const Site &site, bool before) const {
    return all_of(family.sites, [&](const Site &other) {
      const bool isEarlier = uses.positionOf(other.point) < uses.positionOf(site.point);
      if (other.point->getParent() != site.point->getParent())
        return isEarlier;
      return &other == &site || site.access->type->isVectorTy() || isEarlier != before;
    });
  }

  Choice priced(const Family &family, Choice choice, const Linear &base, int64_t bias) {
    const bool hasBase = !base.isZero();
    choice.bias = bias;
    if (hasBase)
      choice.base = invariant(base, !base.isConstant());
    Needs needs;
    for (const auto &[index, site] : enumerate(family.sites)) {
      const int64_t offset = Linear::number(base.width, bias).plus(site.offset).constant;
      if (site.access && !base.isConstant() && foldsWhole(site, choice, base, offset, needs)) {
        choice.isIndexed = true;
        continue;
      }
      needs.sum += site.weight;
      needs.cost += site.weight * offsetCost(family, index, offset, choice);
    }

    const bool addsScaled = !base.isConstant() && choice.factor == none && target.addsScaled(choice.scale);
    const double add = base.isConstant() ? target.addCost(base.constant) : 1;
    const double multiply =
        target.multiplyCost(choice.factor == none ? std::optional(choice.scale) : std::nullopt);
    const double sumWeight = std::min(needs.sum, 1.0);
    const double productWeight = std::min(needs.product + (addsScaled ? 0 : needs.sum), 1.0);
    choice.cost += needs.cost + (hasBase ? sumWeight * add : 0);
    choice.linkCost = (1 - sumWeight) * ((hasBase ? add : 0) + (addsScaled ? 0 : multiply));
    if (multiply > 0 && productWeight == 1)
      choice.product = productOf(choice, multiply);
    else
      choice.cost += productWeight * multiply;
    choice.cost *= target.registersFor(family.value.type);
    if (hasBase && needs.sum == 0 && !needs.base)
      choice.base = invariant(base, /*needsRegister=*/false);
    return choice;
  }

  unsigned productOf(const Choice &choice, double cost) {
    const auto [entry, isNew] =
        products.try_emplace({choice.counter, choice.scale, choice.factor}, result.resources.size());
    if (isNew)
      result.resources.push_back({.cost = cost});
    return entry->second;
  }

  /// A link saves a register only if its distance is another link's too.
  void linkChains() {
    std::map<std::pair<std::optional<Atom>, Linear>, unsigned> latest;
    std::map<Linear, unsigned> occurrences;
    SmallVector<std::tuple<unsigned, unsigned, Linear>> links;
    for (const auto &[index, family] : enumerate(uses.families)) {
      if (family.test || none_of(family.sites, [](const Site &site) { return site.everyIteration; }))
        continue;
      const auto [entry, isFirst] =
          latest.try_emplace({atoms.pointerIn(family.value.start), family.value.step}, index);
      const unsigned previous = std::exchange(entry->second, index);
      const Linear distance = family.value.start.minus(uses.families[previous].value.start);
      if (distance.isConstant())
        continue;
      links.emplace_back(previous, index, distance);
      occurrences[distance] += family.value.step.over(distance) == 2 ? 2 : 1;
    }
    for (const auto &[previous, index, distance] : links)
      if (occurrences[distance] > 1) {
        result.families[index].previous = previous;
        result.families[index].link = priced(uses.families[index], {}, distance, 0);
        result.families[previous].isFollowed = true;
      }
    for (const auto &[index, choices] : enumerate(result.families))
      if (choices.previous != none && !choices.isFollowed)
        closeChain(index);
  }

  /// Only a chain of equal links that add up to the step closes.
  void closeChain(unsigned last) {
    const unsigned distance = result.families[last].link.base;
    int64_t length = 1;
    unsigned head = last;
    for (; result.families[head].previous != none; head = result.families[head].previous, ++length)
      if (result.families[head].link.base != distance)
        return;
    const Progression &value = uses.families[head].value;
    for (Counter &counter : result.counters)
      if (counter.value == value && result.resources[distance].value.times(length) == value.step) {
        counter.owner = head;
        counter.closedBy = last;
      }
  }

  const LoopEdit &edit;
  const Addressing &target;
  const LoopUses &uses;
  Atoms &atoms;
  Choices result;
  /// The atoms before this one are computed by the function already.
  size_t inputAtoms = 0;
  std::set<Linear> held;
  std::set<Linear> existing;
  std::map<std::pair<Linear, bool>, unsigned> invariants;
  std::map<std::tuple<unsigned, int64_t, unsigned>, unsigned> products;
};

} // namespace

Choices listChoices(const LoopEdit &edit, const Addressing &target, const LoopUses &uses,
                    const RegisterBudget &budget, Atoms &atoms) {
  return ChoiceLister(edit, target, uses, atoms).run(budget);
}

} // namespace gyre::reduce

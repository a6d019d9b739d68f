#include "reduce/Counters.h"

#include <bit>
#include <map>
#include <set>

using namespace llvm;

namespace gyre::reduce {
namespace {

/// Steps beyond these get no shared counters, which keeps the counters linear in the families.
constexpr size_t mostSharedSteps = 6;

class Proposals {
public:
  Proposals(const LoopUses &uses, const Addressing &target, Atoms &atoms, ScalarEvolution &evolution)
      : uses(uses), target(target), atoms(atoms), evolution(evolution) {}

  std::vector<Counter> run() {
    for (const Progression &input : uses.counters)
      add(input.start, input.step).isInput = true;
    addSharedIndices();
    for (const Family &family : uses.families)
      if (family.test && family.sites[0].everyIteration)
        addCountsToZero(family);
    for (const auto &[index, family] : enumerate(uses.families))
      addOwn(family, index);
    return std::move(counters);
  }

private:
  Counter &add(const Linear &start, const Linear &step) {
    const auto [entry, isNew] = known.try_emplace({start, step}, counters.size());
    if (isNew) {
      const std::optional<Atom> pointer = atoms.pointerIn(start);
      Type *type =
          pointer ? atoms[*pointer]->getType() : IntegerType::get(evolution.getContext(), start.width);
      counters.push_back({.value = {type, start, step}});
    }
    return counters[entry->second];
  }

  void addStep(const Linear &step) {
    if (steps.size() < mostSharedSteps && !is_contained(steps, step)) {
      steps.push_back(step);
      add(Linear::number(step.width, 0), step);
    }
  }

  /// Offsets in bytes and in elements: from zero, and from a start that several arrays have in common.
  void addSharedIndices() {
    std::set<std::pair<Linear, Linear>> seen;
    for (const Family &family : uses.families) {
      const Progression &value = family.value;
      if (family.test || !value.type->isPointerTy())
        continue;
      addStep(value.step);
      if (const std::optional<MemoryOperand> &access = family.sites[0].access;
          access && value.step.isConstant())
        if (const int64_t size = access->type->getScalarSizeInBits() / 8;
            size > 1 && value.step.constant % size == 0 && target.modeCost(*access, {.scale = size}))
          addStep(Linear::number(value.step.width, value.step.constant / size));
      const Linear offset = atoms.withoutPointer(value.start).withoutConstant();
      if (!offset.isZero() && !seen.emplace(offset, value.step).second && is_contained(steps, value.step))
        add(offset, value.step);
    }
  }

  void addCountsToZero(const Family &family) {
    const Linear &own = family.value.step;
    SmallVector<Linear> wanted{own, own.times(-1)};
    if (family.test->countBits && family.test->mayTestNew) {
      wanted.push_back(Linear::number(own.width, -1));
      append_range(wanted, steps);
    }
    for (const Linear &step : wanted)
      if (const std::optional<Linear> gain = uniqueGainUntil(family, step, atoms, evolution))
        add((family.test->mayTestNew ? gain->plus(step) : *gain).times(-1), step);
  }

  void addOwn(const Family &family, unsigned index) {
    const auto own = [&](const Linear &start) {
      Counter &counter = add(start, family.value.step);
      if (counter.owner == none)
        counter.owner = index;
    };
    const Linear &start = family.value.start;
    const Linear &step = family.value.step;
    own(start);
    if (family.test)
      return;
    own(start.withoutConstant());
    if (!step.isConstant())
      return;
    // These two keep the old value from being needed after the new one.
    for (const Site &site : family.sites) {
      if (site.isLast)
        own(start.plus(site.offset).minus(step));
      if (site.access && site.offset == step.constant)
        own(start.plus(family.sites.back().offset));
    }
    // The first access may advance the pointer before it uses it, or the last one afterwards.
    const auto [first, last] =
        std::ranges::minmax(family.sites, {}, [&](const Site &site) { return uses.positionOf(site.point); });
    if (first.access && target.writesBack(*first.access, step.constant, step.constant))
      own(start.plus(first.offset).minus(step));
    if (last.access && target.writesBack(*last.access, 0, step.constant))
      own(start.plus(last.offset));
  }

  const LoopUses &uses;
  const Addressing &target;
  Atoms &atoms;
  ScalarEvolution &evolution;
  std::vector<Counter> counters;
  std::map<std::pair<Linear, Linear>, unsigned> known;
  SmallVector<Linear> steps;
};

} // namespace

std::vector<Counter> proposeCounters(const LoopUses &uses, const Addressing &target, Atoms &atoms,
                                     ScalarEvolution &evolution) {
  return Proposals(uses, target, atoms, evolution).run();
}

std::optional<Linear> gainUntil(const Family &family, const Linear &step, Atoms &atoms,
                                ScalarEvolution &evolution) {
  const Equality &test = *family.test;
  if (const std::optional<int64_t> multiple = step.over(family.value.step); multiple && test.distance)
    return test.distance->times(*multiple);
  if (!test.stays || !step.isConstant())
    return std::nullopt;
  Type *type = IntegerType::get(evolution.getContext(), step.width);
  return atoms.split(evolution.getTruncateOrZeroExtend(test.stays, type)).times(step.constant);
}

std::optional<Linear> uniqueGainUntil(const Family &family, const Linear &step, Atoms &atoms,
                                      ScalarEvolution &evolution) {
  const Equality &test = *family.test;
  // Multiplying both sides by an odd number is reversible.
  const bool isReversible = test.distance && step.over(family.value.step).value_or(0) % 2 != 0;
  // A step with z trailing zeros first repeats a value after 2^(width - z) iterations.
  const bool neverRepeats =
      test.countBits && step.isConstant() &&
      *test.countBits + std::countr_zero(static_cast<uint64_t>(step.constant)) <= step.width;
  return isReversible || neverRepeats ? gainUntil(family, step, atoms, evolution) : std::nullopt;
}

} // namespace gyre::reduce

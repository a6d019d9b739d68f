#include "transform/widen/Widenable.h"

#include "nest/Prover.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr size_t mostOverlapTests = 64;
/// An alias query is this much cheaper than a proof.
constexpr unsigned pairsPerStep = 8;

Refusal tooComplex() { return refuse("its accesses are too many to analyse"); }

bool isVectorElement(const Type *type) {
  return type->isVoidTy() || type->isIntOrPtrTy() || type->isHalfTy() || type->isBFloatTy() ||
         type->isFloatTy() || type->isDoubleTy();
}

} // namespace

/// Sorts groups of steps so that every value and dependence points forward, moving as little as it can.
class Widenable::Ordering {
public:
  Ordering(const Widenable &subject, SmallVector<Group, 8> groups)
      : subject(subject), groups(std::move(groups)), earlier(this->groups.size()),
        ranks(this->groups.size()) {
    for (const auto [number, group] : enumerate(this->groups))
      for (const Node *step : group)
        numbers[step] = number;
  }

  /// False if the constraints form a cycle, or an inner loop cannot keep a dependence.
  bool sort(unsigned iterations) {
    for (const Group &group : groups)
      for (const Node *step : group)
        requireInputs(*step);
    for (const Conflict &conflict : subject.conflicts)
      if (conflict.dependences)
        for (const Dependence &dependence : conflict.dependences->list)
          if (dependence.distances[0].low < iterations && !require(conflict, dependence))
            return false;
    state.assign(groups.size(), State::Waiting);
    return all_of(seq(groups.size()), [this](size_t group) { return visit(group); });
  }

  [[nodiscard]] size_t rankOf(const Access &access) const {
    return ranks[numbers.at(subject.holderOf(access))];
  }

  /// Whether this order keeps a dependence that it was not built for.
  [[nodiscard]] bool keeps(const Conflict &conflict, const Dependence &dependence) const {
    const size_t first = rankOf(subject.accesses[conflict.first]);
    const size_t second = rankOf(subject.accesses[conflict.second]);
    return first == second ? subject.isKeptInside(conflict, dependence)
                           : dependence.backward == (second < first);
  }

  SmallVector<Group, 8> order;
  /// The dependence to blame if sorting fails: the shortest that points against the text.
  std::optional<std::pair<const Conflict *, const Dependence *>> blamed;

private:
  enum class State : uint8_t { Waiting, Open, Placed };

  /// A carried value is made from its `next` in the neighbouring lanes, so it waits for that too.
  void requireInputs(const Node &step) {
    const Block &loop = *subject.loop;
    SmallPtrSet<Node *, 16> seen;
    SmallVector<Node *, 4> pending;
    forEachInput(step, [&](Node *input) { pending.push_back(input); });
    while (!pending.empty())
      visitValues(pending.pop_back_val(), seen, [&](const Node *node) {
        const Node *source = node->kind == Kind::Result ? node->block->owner : node;
        if (source->isStep() && source->scope == &loop)
          earlier[numbers.at(&step)].push_back(numbers.at(source));
        else if (node->kind == Kind::Carried && node->scope == &loop)
          pending.push_back(loop.carryOf(node).next);
        return loop.contains(node);
      });
  }

  bool require(const Conflict &conflict, const Dependence &dependence) {
    size_t source = numbers.at(subject.holderOf(subject.accesses[conflict.first]));
    size_t sink = numbers.at(subject.holderOf(subject.accesses[conflict.second]));
    const bool broken = source == sink && !subject.isKeptInside(conflict, dependence);
    if (broken || (dependence.backward && source != sink &&
                   (!blamed || dependence.distances[0].low < blamed->second->distances[0].low)))
      blamed = {&conflict, &dependence};
    if (dependence.backward)
      std::swap(source, sink);
    if (source != sink)
      earlier[sink].push_back(source);
    return !broken;
  }

  bool visit(size_t group) {
    if (state[group] != State::Waiting)
      return state[group] == State::Placed;
    state[group] = State::Open;
    llvm::sort(earlier[group]);
    if (!all_of(earlier[group], [this](size_t other) { return visit(other); }))
      return false;
    state[group] = State::Placed;
    ranks[group] = order.size();
    order.push_back(groups[group]);
    return true;
  }

  const Widenable &subject;
  SmallVector<Group, 8> groups;
  DenseMap<const Node *, size_t> numbers;
  SmallVector<SmallVector<size_t, 4>, 8> earlier;
  SmallVector<State, 8> state;
  SmallVector<size_t, 8> ranks;
};

bool Widenable::mayBeOverwritten(const Node &load) const {
  return any_of(conflicts, [&](const Conflict &conflict) {
    return accesses[conflict.first].step == &load || accesses[conflict.second].step == &load;
  });
}

const Node *Widenable::holderOf(const Access &access) const {
  const Node *step = access.step;
  while (step->scope != loop)
    step = step->scope->owner;
  return step;
}

// Within one step, the lanes of an access run in order, and an inner loop runs each of its iterations for
// all lanes before the next. So the inner distances decide, and after them the order of the text.
bool Widenable::isKeptInside(const Conflict &conflict, const Dependence &dependence) const {
  if (conflict.first != conflict.second && holderOf(accesses[conflict.first])->kind != Kind::Nested)
    return false;
  for (const Interval distance : drop_begin(dependence.distances))
    if (distance.low != 0)
      return distance.low > 0;
  return !dependence.backward;
}

std::optional<Refusal> Widenable::whyNotControl() const {
  if (!loop->count)
    return refuse(loop->limit ? "it can exit early, depending on the data"
                              : "the number of iterations is not known when it starts");
  std::optional<Refusal> refusal;
  forEachStep(*loop, [&](const Node *step) {
    if (step->isBulkMemory())
      refusal = refuse("it fills or copies a block of memory");
    else if (step->kind == Kind::Nested && !step->block->count && !isMustProgress(step->block->origin))
      refusal = refuse("it holds a loop that is not known to end");
  });
  return refusal;
}

std::optional<Refusal> Widenable::whyNotVectorTypes() const {
  bool plain = all_of(loop->carries, [](const Carry &carry) { return isVectorElement(carry.value->type); });
  SmallPtrSet<Node *, 32> seen;
  forEachInput(*loop->owner, [&](Node *input) {
    visitValues(input, seen, [&](const Node *node) {
      const bool varies = varying(node);
      plain &= !varies || (isVectorElement(node->type) && all_of(node->operands, [](const Node *operand) {
                             return isVectorElement(operand->type);
                           }));
      return varies;
    });
  });
  forEachStep(*loop, [&](const Node *step) {
    plain &= step->kind != Kind::Store || isVectorElement(step->accessType());
  });
  return plain ? std::nullopt : std::optional(refuse("it works on vectors, aggregates or long doubles"));
}

/// A dependence that points against the text, at a distance that only the guard can know, may not be there.
bool Widenable::favoursGuard(const Conflict &conflict, Budget &budget) const {
  const Access &first = accesses[conflict.first];
  const Access &second = accesses[conflict.second];
  const bool sameStep = holderOf(first) == holderOf(second);
  const bool obstructs = any_of(conflict.dependences->list, [&](const Dependence &dependence) {
    return dependence.distances[0].low != dependence.distances[0].high &&
           (sameStep ? !isKeptInside(conflict, dependence) : dependence.backward);
  });
  return obstructs && (loop->parallel || separate(first, second, *loop, Interval{1, 1}, *nest, budget));
}

std::optional<Refusal> Widenable::findConflicts(Aliasing &aliasing, Budget &budget) {
  accesses = accessesIn(*loop, *nest->graph);
  for (const unsigned second : seq<unsigned>(accesses.size()))
    for (const unsigned first : seq(second + 1)) {
      const Access &a = accesses[first];
      const Access &b = accesses[second];
      // The lanes of one store are written in order.
      if ((!a.writes && !b.writes) || (first == second && &a.block() == loop))
        continue;
      if (first % pairsPerStep == 0 && !budget.spend())
        return tooComplex();
      if ((a.base != b.base && loop->keepsBasesApart()) || !aliasing.mayAlias(a.pointer(), b.pointer()))
        continue;
      if (!loop->parallel && !mayBeSeparable(a, b, *loop))
        return blameOverlap(a, b);
      conflicts.push_back({first, second, std::nullopt});
    }
  for (Conflict &conflict : conflicts)
    if (std::optional<Refusal> refusal = settle(conflict, budget))
      return refusal;
  return std::nullopt;
}

/// Finds the conflict's dependences, if ordering is the way to keep them. Gives up at once on one that no two
/// iterations could keep.
std::optional<Refusal> Widenable::settle(Conflict &conflict, Budget &budget) const {
  const Access &a = accesses[conflict.first];
  const Access &b = accesses[conflict.second];
  if (a.base == b.base)
    conflict.dependences = findDependences(a, b, *loop, *nest->graph, budget);
  if (conflict.dependences && favoursGuard(conflict, budget))
    conflict.dependences.reset();
  // A pragma vouches for different iterations, but one iteration's accesses must stay in order.
  if (!conflict.dependences && loop->parallel)
    conflict.dependences = Dependences{{{false, {Interval{0, 0}}}}, {}};
  if (conflict.dependences && holderOf(a) == holderOf(b))
    for (const Dependence &dependence : conflict.dependences->list)
      if (dependence.distances[0].low == 1 && !isKeptInside(conflict, dependence))
        return blame(a, b, dependence);
  return std::nullopt;
}

/// Selections remember iteration numbers, which take half the registers if they fit in 32 bits.
void Widenable::limitCountForTimes(Budget &budget) {
  const bool keepsTimes = any_of(recurrences, [this](const Recurrence &recurrence) {
    const Node *next = recurrence.carry().next;
    return recurrence.kind == Recurrence::Kind::Extremum ||
           (recurrence.kind == Recurrence::Kind::Selection && next->is(Instruction::Select) &&
            any_of(drop_begin(next->operands),
                   [&](const Node *arm) { return arm != recurrence.carry().value && loop->contains(arm); }));
  });
  hasShortCount =
      keepsTimes && Prover(*nest->graph, *loop, budget).require(int64_t{UINT32_MAX} - *loop->count, assumed);
}

/// The toll for crossing a whole vector must not overflow.
bool Widenable::limitTolls(Budget &budget) {
  return all_of(recurrences, [&](const Recurrence &recurrence) {
    if (!recurrence.toll || !recurrence.combiner)
      return true;
    const int64_t most = (int64_t{1} << (recurrence.toll->bits() - 2)) / mostLanes;
    const Index toll = symbolOrConstant(recurrence.toll);
    Prover prover(*nest->graph, *loop, budget);
    return prover.require(most - toll, assumed) && prover.require(most + toll, assumed);
  });
}

OrRefusal<Widenable> Widenable::analyse(const Nest &nest, const Block &loop, Aliasing &aliasing,
                                        Budget &budget) {
  Widenable subject(nest, loop);
  const VectorHints hints(*loop.origin);

  if (std::optional<Refusal> refusal = subject.whyNotControl())
    return *refusal;
  if (std::optional<Refusal> refusal = subject.whyNotVectorTypes())
    return *refusal;
  OrRefusal<SmallVector<Recurrence, 2>> recurrences =
      classifyCarries(loop, hints.mayReassociate(), *nest.graph);
  if (!recurrences)
    return recurrences.refusal();
  subject.recurrences = *recurrences;
  subject.limitCountForTimes(budget);
  if (!subject.limitTolls(budget))
    return refuse("the step of its running best could overflow");
  if (std::optional<Refusal> refusal = subject.findConflicts(aliasing, budget))
    return *refusal;
  return subject;
}

/// A load followed by a store to the same element keeps its order when both move to the ends of a block.
void Widenable::noteEntanglement(const Conflict &conflict, const Dependences &dependences,
                                 Lockstep &lockstep) const {
  const Access &first = accesses[conflict.first];
  const Access &second = accesses[conflict.second];
  if (&first.block() == &second.block() && any_of(dependences.list, [&](const Dependence &dependence) {
        return first.writes || loop->parallel ||
               any_of(dependence.distances, [](Interval distance) { return distance.low != 0; });
      }))
    lockstep.entangled.insert_range(std::array{first.step, second.step});
}

std::optional<Refusal> Widenable::guardConflict(const Conflict &conflict, const Ordering &ordering,
                                                unsigned iterations, Lockstep &lockstep,
                                                Budget &budget) const {
  Guard &guard = lockstep.guard;
  const Access &first = accesses[conflict.first];
  const Access &second = accesses[conflict.second];
  const size_t firstRank = ordering.rankOf(first);
  const size_t secondRank = ordering.rankOf(second);
  // Whichever runs earlier now must not meet the other in any iteration that the source runs before it.
  // Within one inner loop either may run first.
  const WideInt last = iterations - 1;
  const Interval lag{firstRank < secondRank ? 1 : -last, firstRank > secondRank ? 0 : last};
  if (lag.low > lag.high)
    return std::nullopt;
  std::optional<Separation> separation = separate(first, second, *loop, lag, *nest, budget);
  if (!separation)
    return budget.exhausted() ? tooComplex() : blameOverlap(first, second);
  if (first.base != second.base && !separation->inPlace &&
      first.offset.slope(loop->counter) == second.offset.slope(loop->counter))
    if (const std::optional<Dependences> ifEqual =
            findDependences(first, second, *loop, *nest->graph, budget);
        ifEqual && all_of(ifEqual->list, [&](const Dependence &dependence) {
          return dependence.distances[0].low > last || ordering.keeps(conflict, dependence);
        })) {
      separation->inPlace = ifEqual->assumed;
      noteEntanglement(conflict, *ifEqual, lockstep);
    }
  guard.add(*separation);
  if (guard.overlapTests() > mostOverlapTests)
    return refuse("it would need more than " + Twine(mostOverlapTests) + " overlap tests");
  return std::nullopt;
}

OrRefusal<Lockstep> Widenable::lockstep(unsigned iterations, Budget &budget) const {
  std::optional<Ordering> ordering(std::in_place, *this, groupSteps(*loop, varying, *nest->graph));
  if (!ordering->sort(iterations)) {
    ordering.emplace(*this, map_to_vector<8>(loop->steps, [](Node *step) { return Group{step}; }));
    if (!ordering->sort(iterations)) {
      if (!ordering->blamed)
        return refuse("each iteration loads what the one before it computed");
      const auto [conflict, dependence] = *ordering->blamed;
      return blame(accesses[conflict->first], accesses[conflict->second], *dependence);
    }
  }
  Lockstep result{ordering->order, {}};
  result.guard.add(assumed);
  for (const Conflict &conflict : conflicts) {
    if (conflict.dependences) {
      result.guard.add(conflict.dependences->assumed);
      noteEntanglement(conflict, *conflict.dependences, result);
    } else if (std::optional<Refusal> refusal =
                   guardConflict(conflict, *ordering, iterations, result, budget)) {
      return *refusal;
    }
  }
  return result;
}

} // namespace gyre

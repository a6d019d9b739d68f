#include "depend/Dependence.h"

#include "nest/LinearSystem.h"
#include "nest/Prover.h"
#include "nest/Ranges.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr unsigned mostDimensions = 4;

/// The ranges of `firstSize` from `first` and of `secondSize` from `second` meet.
struct Subscript {
  Index first;
  Index second;
  Index firstSize;
  Index secondSize;
};

Interval intersect(Interval a, Interval b) { return {std::max(a.low, b.low), std::min(a.high, b.high)}; }

int64_t leadingCoefficient(const Index &index) {
  return index.terms().empty() ? index.constant() : index.terms().back().coefficient;
}

/// Whether the assumption holds only for a size that is next to nothing.
bool capsSize(const Assumption &assumption) {
  constexpr int64_t trivialSize = 8;
  const Index &index = assumption.index;
  return assumption.form == Assumption::Form::NonNegative &&
         all_of(index.terms(), [&](const Index::Term &term) {
           return term.coefficient < 0 && index.constant() / trivialSize + term.coefficient < 0;
         });
}

class Analysis {
public:
  Analysis(const Access &first, const Access &second, const Block &loop, Graph &graph, Budget &budget)
      : first(first), second(second), loop(loop), graph(graph), budget(budget),
        atFirst(graph, first.block(), budget), atSecond(graph, second.block(), budget) {
    for (const Block *block = &first.block(); block != loop.parent; block = block->parent)
      if (block->contains(&second.block()))
        common.insert(common.begin(), block);
  }

  std::optional<Dependences> run();

private:
  bool staysSmall(const Index &offset, Prover &prover);
  [[nodiscard]] SmallVector<Index, 2> possiblePitches(const Subscript &subscript) const;
  bool staysInRow(const Subscript &columns, const Index &pitch, Assumptions &assumed);
  std::optional<Subscript> columnsOf(Index::Division &a, const Index::Division &b, const Subscript &subscript,
                                     const Index &pitch, Assumptions &assumed);
  void delinearise(const Subscript &subscript, unsigned dimension);
  Index inSecondIteration(const Index &index);
  bool constrain(const Subscript &subscript);
  bool isPossible();
  void refine(SmallVector<Interval, 3> &distances, size_t level);
  void record(SmallVector<Interval, 3> distances);

  const Access &first;
  const Access &second;
  const Block &loop;
  Graph &graph;
  Budget &budget;
  Prover atFirst;
  Prover atSecond;
  SmallVector<const Block *, 3> common;
  SmallVector<Subscript, 3> subscripts;
  /// The second access's copy of each symbol that varies in the loop.
  SmallDenseMap<Node *, Node *, 4> twins;
  SmallVector<Index, 8> constraints;
  SmallVector<Index, 8> facts;
  /// For each common loop, the second access's iteration minus the first's.
  SmallVector<Interval, 3> possible;
  /// Whether `possible` says all that the subscripts do, so that no solver is needed.
  bool separable = true;
  Dependences found;
};

// Addresses wrap and indices do not. They agree if the part of an offset that the two accesses do not share
// stays within a quarter of the address space. With 64-bit addresses and fixed strides, time sees to that.
bool Analysis::staysSmall(const Index &offset, Prover &prover) {
  const unsigned bits = graph.layout.getIndexTypeSizeInBits(first.base->type);
  const bool isPlain = offset.exact() && isIntN(bits - 4, offset.constant()) &&
                       all_of(offset.terms(), [&](const Index::Term &term) {
                         return term.factors.size() == 1 && term.factors[0]->kind == Kind::Counter &&
                                isIntN(bits < 64 ? 8 : 20, term.coefficient);
                       });
  // An access that runs in every iteration would fault long before it came round.
  if (bits < 64 && (first.step->mask || second.step->mask || !isPlain || offset.terms().size() > 1 ||
                    !loop.isInnermost())) {
    const int64_t quarter = int64_t{1} << (bits - 2);
    return prover.require(quarter + offset, found.assumed) && prover.require(quarter - offset, found.assumed);
  }
  return isPlain || prover.requireRepresentable(offset * 2, found.assumed);
}

/// The strides that could be the distance from one row to the next, the largest first.
SmallVector<Index, 2> Analysis::possiblePitches(const Subscript &subscript) const {
  SmallVector<Index, 2> strides;
  for (const Index *offset : {&subscript.first, &subscript.second})
    for (Node *symbol : offset->symbols()) {
      std::optional<Index> stride = loop.contains(symbol) ? offset->slope(symbol) : std::nullopt;
      if (!stride || loop.variesIn(*stride))
        continue;
      if (leadingCoefficient(*stride) < 0)
        stride = -*stride;
      if (stride->exact() && !is_contained(strides, *stride))
        strides.push_back(*stride);
    }
  stable_sort(strides, [](const Index &a, const Index &b) {
    return std::pair(a.degree(), leadingCoefficient(a)) > std::pair(b.degree(), leadingCoefficient(b));
  });
  // The least constant stride is that of the elements.
  if (!strides.empty() && strides.back().asConstant())
    strides.pop_back();
  return strides;
}

/// Whether the columns always differ by less than the pitch, so that equal addresses mean equal rows.
bool Analysis::staysInRow(const Subscript &columns, const Index &pitch, Assumptions &assumed) {
  const auto spans = [&](Prover &high, const Index &end, Prover &low, const Index &start) {
    const std::optional<Index> greatest = high.bound(end, Side::Greatest, *loop.parent, &assumed);
    const std::optional<Index> least = low.bound(start, Side::Least, *loop.parent, &assumed);
    return greatest && least && high.require(pitch - (*greatest - *least), assumed);
  };
  return spans(atFirst, columns.first + columns.firstSize, atSecond, columns.second) &&
         spans(atSecond, columns.second + columns.secondSize, atFirst, columns.first);
}

/// What is left of the subscript within a row. An access that walks its row backwards starts from the next
/// one, so `a` may have to move by a row.
std::optional<Subscript> Analysis::columnsOf(Index::Division &a, const Index::Division &b,
                                             const Subscript &subscript, const Index &pitch,
                                             Assumptions &assumed) {
  const auto walksBack = [&](const Index &columns) {
    return any_of(columns.terms(), [&](const Index::Term &term) {
      return term.coefficient < 0 && loop.variesIn(Index::of(term));
    });
  };
  const int64_t moved = int64_t{walksBack(b.remainder)} - int64_t{walksBack(a.remainder)};
  for (const int64_t rows : {int64_t{0}, moved}) {
    Subscript columns{a.remainder - pitch * rows, b.remainder, subscript.firstSize, subscript.secondSize};
    assumed.clear();
    if (staysInRow(columns, pitch, assumed) && none_of(assumed, capsSize)) {
      a.quotient += rows;
      return columns;
    }
    if (moved == 0)
      break;
  }
  return std::nullopt;
}

void Analysis::delinearise(const Subscript &subscript, unsigned dimension) {
  const SmallVector<Index, 2> pitches =
      dimension < mostDimensions ? possiblePitches(subscript) : SmallVector<Index, 2>();
  for (const bool mayAssume : {false, true})
    for (const Index &pitch : pitches) {
      if (mayAssume && pitch.asConstant())
        continue;
      Index::Division a = subscript.first.dividedBy(pitch);
      const Index::Division b = subscript.second.dividedBy(pitch);
      if (const std::optional<int64_t> bytes = pitch.asConstant()) {
        const int64_t rows = divideFloorSigned((a.remainder - b.remainder + (*bytes / 2)).constant(), *bytes);
        a = {a.quotient + rows, a.remainder - pitch * rows};
      }
      Assumptions assumed;
      const std::optional<Subscript> columns = columnsOf(a, b, subscript, pitch, assumed);
      if (!columns || (!mayAssume && !assumed.empty()))
        continue;
      append_range(found.assumed, assumed);
      delinearise({a.quotient, b.quotient, 1, 1}, dimension + 1);
      delinearise(*columns, dimension + 1);
      return;
    }
  subscripts.push_back(subscript);
}

Index Analysis::inSecondIteration(const Index &index) {
  return index.substitute([&](Node *symbol) {
    if (!loop.contains(symbol))
      return Index::of(symbol);
    Node *&twin = twins[symbol];
    if (!twin)
      twin = graph.twin(symbol);
    return Index::of(twin);
  });
}

/// Adds the subscript's constraints. False if they plainly cannot be met.
bool Analysis::constrain(const Subscript &subscript) {
  const Index gap = subscript.first - inSecondIteration(subscript.second);
  constraints.append({gap + (subscript.firstSize - 1), (subscript.secondSize - 1) - gap});
  const int64_t factor = commonFactor(gap);
  if (!gap.exact() || !isInt<61>(gap.constant()) || !subscript.firstSize.asConstant() ||
      !subscript.secondSize.asConstant()) {
    separable = false;
    return true;
  }
  const int64_t least = 1 - subscript.firstSize.constant() - gap.constant();
  const int64_t most = subscript.secondSize.constant() - 1 - gap.constant();
  if (factor == 0)
    return least <= 0 && most >= 0;
  const Interval multiples{divideCeilSigned(least, factor), divideFloorSigned(most, factor)};
  if (multiples.low > multiples.high)
    return false;
  for (const auto [block, distance] : zip(common, possible)) {
    const Index counter = Index::of(block->counter);
    for (const int64_t sign : {1, -1})
      if (gap.withoutConstant() == (inSecondIteration(counter) - counter) * (sign * factor)) {
        distance = intersect(distance, multiples * Interval::exactly(sign));
        return distance.low <= distance.high;
      }
  }
  separable = false;
  return true;
}

bool Analysis::isPossible() {
  return separable || !budget.spend() || graph.solver.mayBeSatisfied(constraints, facts, [&](Node *symbol) {
    return atFirst.rangeOf(symbol);
  });
}

void Analysis::record(SmallVector<Interval, 3> distances) {
  const auto *leading = find_if(distances, [](Interval distance) { return distance.low != 0; });
  const bool backward = leading != distances.end() && leading->low < 0;
  // An access and itself meet in the same iteration, and otherwise in pairs that mirror each other.
  if (&first == &second && (backward || leading == distances.end()))
    return;
  if (backward)
    for (Interval &distance : distances)
      distance = distance * Interval::exactly(-1);
  found.list.push_back({backward, distances});
}

/// Tries each direction at `level`, and follows those that are possible to the next level.
void Analysis::refine(SmallVector<Interval, 3> &distances, size_t level) {
  if (level == common.size()) {
    record(distances);
    return;
  }
  const Index counter = Index::of(common[level]->counter);
  const Index distance = inSecondIteration(counter) - counter;
  for (const Interval direction :
       {Interval{1, Interval::infinity}, Interval{0, 0}, Interval{-Interval::infinity, -1}}) {
    const Interval allowed = intersect(possible[level], direction);
    if (allowed.low > allowed.high)
      continue;
    const size_t before = constraints.size();
    if (allowed.low >= 0)
      constraints.push_back(distance - static_cast<int64_t>(allowed.low));
    if (allowed.high <= 0)
      constraints.push_back(static_cast<int64_t>(allowed.high) - distance);
    distances.push_back(allowed);
    if (isPossible())
      refine(distances, level + 1);
    distances.pop_back();
    constraints.truncate(before);
  }
}

std::optional<Dependences> Analysis::run() {
  if (loop.variesIn(first.size) || loop.variesIn(second.size) || loop.contains(first.base) ||
      loop.contains(second.base))
    return std::nullopt;
  Index shared;
  for (const Index::Term &term : first.offset.terms())
    if (!loop.variesIn(Index::of(term)) && is_contained(second.offset.terms(), term))
      shared += Index::of(term);
  const Subscript whole{first.offset - shared, second.offset - shared, first.size, second.size};
  if (!staysSmall(whole.first, atFirst) || !staysSmall(whole.second, atSecond))
    return std::nullopt;
  delinearise(whole, 1);

  for (const Block *block : common) {
    const WideInt last = rangeOfSymbol(block->counter).high;
    possible.push_back({-last, last});
  }
  if (!all_of(subscripts, [&](const Subscript &subscript) { return constrain(subscript); }))
    return found;
  if (!separable) {
    append_range(facts, atFirst.facts());
    for (const Index &fact : atSecond.facts())
      if (const Index twinned = inSecondIteration(fact); !is_contained(facts, twinned))
        facts.push_back(twinned);
  }
  SmallVector<Interval, 3> distances;
  refine(distances, 0);
  return found;
}

} // namespace

std::optional<Dependences> findDependences(const Access &first, const Access &second, const Block &loop,
                                           Graph &graph, Budget &budget) {
  return budget.spend() ? Analysis(first, second, loop, graph, budget).run() : std::nullopt;
}

std::string describe(const Dependence &dependence) {
  const auto text = [](Interval distance) -> std::string {
    if (distance.low == distance.high)
      return itostr(static_cast<int64_t>(distance.low));
    return distance.low > 0 ? "<" : ">";
  };
  return "(" + join(map_to_vector(dependence.distances, text), ", ") + ")";
}

Refusal blame(const Access &first, const Access &second, const Dependence &dependence) {
  const Interval distance = dependence.distances.front();
  std::string when = "an earlier iteration";
  if (distance.low == distance.high)
    when = distance.low == 1 ? "the iteration before"
                             : itostr(static_cast<int64_t>(distance.low)) + " iterations before";
  const Access &later = dependence.backward ? first : second;
  const Access &earlier = dependence.backward ? second : first;
  return refuse(describe(later) + " depends on " + describe(earlier) + " in " + when,
                {later.step->origin, earlier.step->origin});
}

Refusal blameOverlap(const Access &first, const Access &second) {
  return refuse(describe(first) + " and " + describe(second) +
                    " may touch the same memory, and no test before the loop can tell",
                {first.step->origin, second.step->origin});
}

void printDependences(const Nest &nest, raw_ostream &out) {
  Budget budget(INT32_MAX);
  const SmallVector<Access, 8> accesses = accessesIn(*nest.root, *nest.graph);
  for (const Access &second : accesses)
    for (const Access &first : make_range(accesses.begin(), &second + 1)) {
      if (first.base != second.base || (!first.writes && !second.writes))
        continue;
      const std::optional<Dependences> found =
          findDependences(first, second, *nest.root, *nest.graph, budget);
      if (!found) {
        out << "  unknown: " << describe(first) << " and " << describe(second) << "\n";
        continue;
      }
      for (const Dependence &dependence : found->list)
        out << "  " << describe(dependence) << ": " << describe(dependence.backward ? second : first)
            << ", then " << describe(dependence.backward ? first : second) << "\n";
    }
}

} // namespace gyre

#include "nest/LinearSystem.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Analysis/ConstraintSystem.h"
#include "llvm/Support/MathExtras.h"

#include <numeric>

using namespace llvm;

namespace gyre {
namespace {

// Leaving a constraint out only makes the system easier to satisfy, so every limit here is safe.
constexpr size_t mostUnknowns = 14;
constexpr size_t mostRows = 32;
/// Larger numbers would overflow during elimination, which gives up on the whole system.
constexpr WideInt largestNumber = WideInt{1} << 40;

bool isUsable(const Index &index) {
  const auto small = [](int64_t number) { return Interval::exactly(number).magnitude() <= largestNumber; };
  return index.exact() && small(index.constant()) &&
         all_of(index.terms(), [&](const Index::Term &term) { return small(term.coefficient); });
}

/// As ConstraintSystem reads it: the sum of the unknowns' multiples is at most the first entry.
using Row = SmallVector<int64_t, mostUnknowns + 2>;

class System {
public:
  void add(const Index &index) {
    if (!isUsable(index) || rows.size() >= mostRows)
      return;
    // Rounding the constant down uses the fact that the unknowns are integers.
    const int64_t factor = std::max<int64_t>(1, commonFactor(index));
    Row &row = rows.emplace_back(1, divideFloorSigned(index.constant(), factor));
    for (const Index::Term &term : index.terms()) {
      const size_t position =
          find_if(unknowns, [&](const Index::Monomial *own) { return *own == term.factors; }) -
          unknowns.begin();
      if (position == unknowns.size())
        unknowns.push_back(&term.factors);
      row.resize(unknowns.size() + 1);
      row[position + 1] = -term.coefficient / factor;
    }
  }

  /// Adds the facts that share unknowns with the system, directly or through each other.
  void addRelated(ArrayRef<Index> facts) {
    SmallVector<const Index *, 16> unused(make_pointer_range(facts));
    for (size_t known = 0; known < unknowns.size() && unknowns.size() < mostUnknowns; ++known)
      erase_if(unused, [&](const Index *fact) {
        const bool related =
            any_of(fact->terms(), [&](const auto &term) { return term.factors == *unknowns[known]; });
        if (related)
          add(*fact);
        return related;
      });
  }

  /// Leaves rows of equal length, with the unknowns' ranges among them. False if there is plainly no
  /// solution.
  bool complete(function_ref<Interval(Node *)> rangeOfSymbol) {
    for (const Index::Monomial *unknown : unknowns)
      ranges.push_back(Index::of({1, *unknown}).range(rangeOfSymbol));
    for (Row &row : rows)
      row.resize(unknowns.size() + 1);
    if (!settleSimpleRows())
      return false;
    for (const auto [position, range] : enumerate(ranges)) {
      // A bound matters only against a row that pushes the unknown towards it.
      const bool pushedDown = any_of(rows, [&](const Row &row) { return row[position + 1] > 0; });
      const bool pushedUp = any_of(rows, [&](const Row &row) { return row[position + 1] < 0; });
      if (pushedDown)
        addBound(position, -1, -range.low);
      if (pushedUp)
        addBound(position, 1, range.high);
    }
    return true;
  }

  SmallVector<Row, mostRows> rows;

private:
  void addBound(size_t position, int64_t sign, WideInt most) {
    if (most > largestNumber)
      return;
    Row &row = rows.emplace_back(unknowns.size() + 1);
    row[0] = static_cast<int64_t>(std::max(most, -largestNumber));
    row[position + 1] = sign;
  }

  /// Elimination is quadratic in the rows, so those of one unknown become its range. False if a row or a
  /// range is then impossible.
  bool settleSimpleRows() {
    bool possible = true;
    erase_if(rows, [&](const Row &row) {
      const auto used = count_if(drop_begin(row), [](int64_t coefficient) { return coefficient != 0; });
      possible &= used > 0 || row[0] >= 0;
      if (used == 1)
        for (const auto [coefficient, range] : zip_equal(drop_begin(row), ranges)) {
          if (coefficient < 0)
            range.low = std::max<WideInt>(range.low, -row[0]);
          else if (coefficient > 0)
            range.high = std::min<WideInt>(range.high, row[0]);
          possible &= range.low <= range.high;
        }
      return used <= 1;
    });
    return possible;
  }

  SmallVector<const Index::Monomial *, mostUnknowns> unknowns;
  SmallVector<Interval, mostUnknowns> ranges;
};

} // namespace

int64_t commonFactor(const Index &index) {
  uint64_t factor = 0;
  for (const Index::Term &term : index.terms())
    factor = std::gcd(factor, AbsoluteValue(term.coefficient));
  return factor > INT64_MAX ? 1 : static_cast<int64_t>(factor);
}

bool Solver::mayBeSatisfied(ArrayRef<Index> required, ArrayRef<Index> facts,
                            function_ref<Interval(Node *)> rangeOfSymbol) {
  System system;
  for (const Index &index : required)
    system.add(index);
  system.addRelated(facts);
  if (!system.complete(rangeOfSymbol))
    return false;
  if (system.rows.empty())
    return true;

  std::vector<int64_t> numbers{std::ssize(system.rows)};
  numbers.reserve(1 + (system.rows.size() * system.rows.front().size()));
  for (const Row &row : system.rows)
    append_range(numbers, row);
  const auto [answer, isNew] = answers.try_emplace(std::move(numbers));
  if (isNew) {
    ConstraintSystem constraints;
    for (const Row &row : system.rows)
      constraints.addVariableRow(row);
    answer->second = constraints.mayHaveSolution();
  }
  return answer->second;
}

} // namespace gyre

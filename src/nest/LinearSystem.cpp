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

class System {
public:
  void add(const Index &index) {
    if (!isUsable(index) || rows.size() >= mostRows)
      return;
    for (const Index::Term &term : index.terms())
      if (!is_contained(unknowns, term.factors))
        unknowns.push_back(term.factors);
    rows.push_back(index);
  }

  /// Adds the facts that share unknowns with the system, directly or through each other.
  void addRelated(ArrayRef<Index> facts) {
    SmallVector<const Index *, 16> unused(make_pointer_range(facts));
    for (size_t known = 0; known < unknowns.size() && unknowns.size() < mostUnknowns; ++known)
      erase_if(unused, [&](const Index *fact) {
        const bool related =
            any_of(fact->terms(), [&](const auto &term) { return term.factors == unknowns[known]; });
        if (related)
          add(*fact);
        return related;
      });
  }

  bool mayHaveSolution(function_ref<Interval(Node *)> rangeOfSymbol) {
    for (const Index::Monomial &unknown : unknowns) {
      const Index product = Index::of({1, unknown});
      const Interval range = product.range(rangeOfSymbol);
      if (range.low >= -largestNumber)
        rows.push_back(product - static_cast<int64_t>(std::min(range.low, largestNumber)));
      if (range.high <= largestNumber)
        rows.push_back(static_cast<int64_t>(std::max(range.high, -largestNumber)) - product);
    }
    ConstraintSystem solver;
    for (const Index &index : rows) {
      const int64_t factor = commonFactor(index);
      if (factor == 0 && index.constant() < 0)
        return false;
      if (factor != 0)
        solver.addVariableRow(rowFor(index, factor));
    }
    return solver.mayHaveSolution();
  }

private:
  /// The solver reads a row as "the sum of the unknowns' multiples is at most the first entry". Rounding
  /// that entry down uses the fact that the unknowns are integers.
  [[nodiscard]] SmallVector<int64_t, 16> rowFor(const Index &index, int64_t factor) const {
    SmallVector<int64_t, 16> row(unknowns.size() + 1);
    row[0] = divideFloorSigned(index.constant(), factor);
    for (const Index::Term &term : index.terms())
      row[1 + (find(unknowns, term.factors) - unknowns.begin())] = -term.coefficient / factor;
    return row;
  }

  SmallVector<Index::Monomial, 8> unknowns;
  SmallVector<Index, 16> rows;
};

} // namespace

int64_t commonFactor(const Index &index) {
  uint64_t factor = 0;
  for (const Index::Term &term : index.terms())
    factor = std::gcd(factor, AbsoluteValue(term.coefficient));
  return factor > INT64_MAX ? 1 : static_cast<int64_t>(factor);
}

bool mayBeSatisfied(ArrayRef<Index> required, ArrayRef<Index> facts,
                    function_ref<Interval(Node *)> rangeOfSymbol) {
  System system;
  for (const Index &index : required)
    system.add(index);
  system.addRelated(facts);
  return system.mayHaveSolution(rangeOfSymbol);
}

} // namespace gyre

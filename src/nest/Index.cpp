#include "nest/Index.h"

#include "nest/Nest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gyre {
namespace {

bool olderNode(const Node *a, const Node *b) { return a->id < b->id; }

bool comesBefore(ArrayRef<Node *> a, ArrayRef<Node *> b) {
  if (a.size() != b.size())
    return a.size() < b.size();
  return std::ranges::lexicographical_compare(a, b, olderNode);
}

} // namespace

Index Index::of(const Term &term) {
  Index result;
  result.add(term.coefficient, term.factors);
  return result;
}

std::optional<int64_t> Index::asConstant() const {
  return sum.empty() && exact() ? std::optional(offset) : std::nullopt;
}

Node *Index::asSymbol() const {
  const bool bare = offset == 0 && sum.size() == 1 && sum[0].coefficient == 1 && sum[0].factors.size() == 1;
  return bare ? sum[0].factors[0] : nullptr;
}

size_t Index::degree() const { return sum.empty() ? 0 : sum.back().factors.size(); }

SmallVector<Node *, 4> Index::symbols() const {
  SmallVector<Node *, 4> found;
  for (const Term &term : sum)
    for (Node *factor : term.factors)
      if (!is_contained(found, factor))
        found.push_back(factor);
  return found;
}

bool Index::anySymbol(function_ref<bool(Node *)> test) const {
  return any_of(sum, [&](const Term &term) { return any_of(term.factors, test); });
}

bool Index::uses(const Node *symbol) const {
  return anySymbol([&](const Node *factor) { return factor == symbol; });
}

void Index::add(int64_t coefficient, ArrayRef<Node *> factors) {
  if (coefficient == 0)
    return;
  if (factors.empty()) {
    wrapped |= AddOverflow(offset, coefficient, offset) != 0;
    return;
  }
  if (sum.empty() || comesBefore(sum.back().factors, factors)) {
    Term &last = sum.emplace_back();
    last.coefficient = coefficient;
    last.factors.append(factors.begin(), factors.end());
    return;
  }
  auto *place = partition_point(sum, [&](const Term &own) { return comesBefore(own.factors, factors); });
  if (place == sum.end() || ArrayRef(place->factors) != factors) {
    sum.insert(place, {coefficient, Monomial(factors)});
    return;
  }
  wrapped |= AddOverflow(place->coefficient, coefficient, place->coefficient) != 0;
  if (place->coefficient == 0)
    sum.erase(place);
}

int64_t Index::times(int64_t a, int64_t b) {
  int64_t product = 0;
  wrapped |= MulOverflow(a, b, product) != 0;
  return product;
}

Index &Index::addMultiple(const Index &other, int64_t factor) {
  for (const Term &term : other.sum)
    add(times(term.coefficient, factor), term.factors);
  add(times(other.offset, factor), {});
  wrapped |= other.wrapped;
  return *this;
}

Index operator*(const Index &a, const Index &b) {
  Index product;
  product.wrapped = a.wrapped || b.wrapped;
  product.offset = product.times(a.offset, b.offset);
  for (const Index::Term &right : b.sum)
    product.add(product.times(a.offset, right.coefficient), right.factors);
  for (const Index::Term &left : a.sum) {
    product.add(product.times(left.coefficient, b.offset), left.factors);
    for (const Index::Term &right : b.sum) {
      Index::Monomial factors;
      std::ranges::merge(left.factors, right.factors, std::back_inserter(factors), olderNode);
      product.add(product.times(left.coefficient, right.coefficient), factors);
    }
  }
  return product;
}

Index Index::quotientBy(int64_t coefficient, ArrayRef<Node *> factors) const {
  Index quotient;
  const auto divide = [&](const Term &term) {
    // Only the least number divided by -1 overflows, and it wraps to itself.
    if (coefficient == 0 || (coefficient != -1 && term.coefficient % coefficient != 0) ||
        !std::ranges::includes(term.factors, factors, olderNode))
      return;
    Monomial rest;
    std::ranges::set_difference(term.factors, factors, std::back_inserter(rest), olderNode);
    quotient.add(coefficient == -1 ? quotient.times(term.coefficient, -1) : term.coefficient / coefficient,
                 rest);
  };
  for_each(sum, divide);
  divide({offset, {}});
  quotient.wrapped |= wrapped;
  return quotient;
}

Index::Division Index::dividedBy(const Index &divisor) const {
  const Index quotient = divisor.sum.empty()
                             ? quotientBy(divisor.offset, {})
                             : quotientBy(divisor.sum.back().coefficient, divisor.sum.back().factors);
  return {quotient, *this - quotient * divisor};
}

std::optional<Index> Index::slope(Node *symbol) const {
  Index quotient = quotientBy(1, symbol);
  if (quotient.uses(symbol))
    return std::nullopt;
  return quotient;
}

std::optional<int64_t> Index::distanceTo(const Index &other) const {
  int64_t distance = 0;
  if (wrapped || other.wrapped || sum != other.sum || SubOverflow(other.offset, offset, distance) != 0)
    return std::nullopt;
  return distance;
}

Index Index::substitute(function_ref<Index(Node *)> replacement) const {
  Index result = offset;
  result.wrapped = wrapped;
  for (const Term &term : sum) {
    Index product = replacement(term.factors.front());
    for (Node *factor : drop_begin(term.factors))
      product = product * replacement(factor);
    result.addMultiple(product, term.coefficient);
  }
  return result;
}

Index Index::substitute(Node *symbol, const Index &replacement) const {
  if (!uses(symbol))
    return *this;
  return substitute([&](Node *factor) { return factor == symbol ? replacement : of(factor); });
}

Interval Index::range(function_ref<Interval(Node *)> rangeOfSymbol) const {
  if (wrapped)
    return {};
  Interval total = Interval::exactly(offset);
  for (const Term &term : sum) {
    Interval product = Interval::exactly(term.coefficient);
    for (Node *factor : term.factors)
      product = product * rangeOfSymbol(factor);
    total = total + product;
  }
  return total;
}

} // namespace gyre

#include "nest/Index.h"

#include "nest/Nest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;

namespace gyre {
namespace {

bool olderNode(const Node *a, const Node *b) { return a->id < b->id; }

bool comesBefore(const Index::Monomial &a, const Index::Monomial &b) {
  if (a.size() != b.size())
    return a.size() < b.size();
  return std::ranges::lexicographical_compare(a, b, olderNode);
}

} // namespace

Index Index::of(const Term &term) {
  Index result;
  result.add(term);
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

void Index::add(const Term &term) {
  if (term.factors.empty()) {
    wrapped |= AddOverflow(offset, term.coefficient, offset) != 0;
    return;
  }
  auto *place = partition_point(sum, [&](const Term &own) { return comesBefore(own.factors, term.factors); });
  if (place == sum.end() || place->factors != term.factors)
    place = sum.insert(place, {0, term.factors});
  wrapped |= AddOverflow(place->coefficient, term.coefficient, place->coefficient) != 0;
  if (place->coefficient == 0)
    sum.erase(place);
}

int64_t Index::times(int64_t a, int64_t b) {
  int64_t product = 0;
  wrapped |= MulOverflow(a, b, product) != 0;
  return product;
}

Index &Index::operator+=(const Index &other) {
  for (const Term &term : other.sum)
    add(term);
  add({other.offset, {}});
  wrapped |= other.wrapped;
  return *this;
}

Index operator*(const Index &a, const Index &b) {
  Index product;
  product.wrapped = a.wrapped || b.wrapped;
  product.offset = product.times(a.offset, b.offset);
  for (const Index::Term &right : b.sum)
    product.add({product.times(a.offset, right.coefficient), right.factors});
  for (const Index::Term &left : a.sum) {
    product.add({product.times(left.coefficient, b.offset), left.factors});
    for (const Index::Term &right : b.sum) {
      Index::Term term{product.times(left.coefficient, right.coefficient), {}};
      std::ranges::merge(left.factors, right.factors, std::back_inserter(term.factors), olderNode);
      product.add(term);
    }
  }
  return product;
}

Index::Division Index::dividedBy(const Index &divisor) const {
  const Term leading = divisor.sum.empty() ? Term{divisor.offset, {}} : divisor.sum.back();
  Index quotient;
  const auto divide = [&](const Term &term) {
    if (leading.coefficient == 0 || WideInt{term.coefficient} % leading.coefficient != 0 ||
        !std::ranges::includes(term.factors, leading.factors, olderNode))
      return;
    Term part{static_cast<int64_t>(WideInt{term.coefficient} / leading.coefficient), {}};
    std::ranges::set_difference(term.factors, leading.factors, std::back_inserter(part.factors), olderNode);
    quotient.add(part);
  };
  for_each(sum, divide);
  divide({offset, {}});
  quotient.wrapped |= wrapped;
  return {quotient, *this - quotient * divisor};
}

std::optional<Index> Index::slope(Node *symbol) const {
  Index quotient = dividedBy(of(symbol)).quotient;
  if (quotient.uses(symbol))
    return std::nullopt;
  return quotient;
}

Index Index::substitute(function_ref<Index(Node *)> replacement) const {
  Index result = offset;
  result.wrapped = wrapped;
  for (const Term &term : sum) {
    Index product = term.coefficient;
    for (Node *factor : term.factors)
      product = product * replacement(factor);
    result += product;
  }
  return result;
}

Index Index::substitute(Node *symbol, const Index &replacement) const {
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

#include "reduce/Linear.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"

using namespace llvm;

namespace gyre::reduce {

Linear Linear::number(unsigned width, int64_t value) { return {width, SignExtend64(value, width)}; }

bool Linear::mentions(Atom atom) const {
  return any_of(terms, [&](const Term &term) { return term.atom == atom; });
}

Linear Linear::plus(const Linear &other, int64_t factor) const {
  const auto combine = [&](uint64_t mine, uint64_t theirs) {
    return SignExtend64(mine + theirs * factor, width);
  };
  Linear sum{width, combine(constant, other.constant)};
  const Term *mine = terms.begin();
  for (const Term &theirs : other.terms) {
    for (; mine != terms.end() && mine->atom < theirs.atom; ++mine)
      sum.terms.push_back(*mine);
    const bool shared = mine != terms.end() && mine->atom == theirs.atom;
    if (const int64_t total = combine(shared ? mine++->factor : 0, theirs.factor))
      sum.terms.push_back({theirs.atom, total});
  }
  sum.terms.append(mine, terms.end());
  return sum;
}

std::optional<int64_t> Linear::over(const Linear &divisor) const {
  if (width != divisor.width || terms.size() != divisor.terms.size())
    return std::nullopt;
  const int64_t top = isConstant() ? constant : terms[0].factor;
  const int64_t bottom = isConstant() ? divisor.constant : divisor.terms[0].factor;
  if (top == bottom && *this == divisor)
    return top == 0 ? std::nullopt : std::optional<int64_t>(1);
  if (top == 0 || bottom == 0 || top == INT64_MIN || top % bottom != 0 ||
      divisor.times(top / bottom) != *this)
    return std::nullopt;
  return top / bottom;
}

bool Linear::operator<(const Linear &other) const {
  return std::tie(width, constant) != std::tie(other.width, other.constant)
             ? std::tie(width, constant) < std::tie(other.width, other.constant)
             : std::ranges::lexicographical_compare(terms, other.terms);
}

Linear Atoms::single(const SCEV *expression) {
  const auto [entry, isNew] = known.try_emplace(expression);
  if (isNew) {
    entry->second = {.width = static_cast<unsigned>(evolution.getTypeSizeInBits(expression->getType())),
                     .terms = {{static_cast<Atom>(expressions.size()), 1}}};
    expressions.push_back(expression);
  }
  return entry->second;
}

Linear Atoms::splitRecurrence(const SCEVAddRecExpr &recurrence) {
  if (!recurrence.isAffine())
    return single(&recurrence);
  Type *type = recurrence.getOperand(1)->getType();
  const auto fromZero = [&](const SCEV *step) {
    return single(
        evolution.getAddRecExpr(evolution.getZero(type), step, recurrence.getLoop(), SCEV::FlagAnyWrap));
  };
  Linear sum = split(recurrence.getStart());
  const Linear step = split(recurrence.getOperand(1));
  if (step.constant != 0)
    sum = sum.plus(fromZero(evolution.getOne(type)), step.constant);
  for (const Linear::Term &term : step.terms)
    sum = sum.plus(fromZero(expressions[term.atom]), term.factor);
  return sum;
}

Linear Atoms::split(const SCEV *expression) {
  const unsigned width = evolution.getTypeSizeInBits(expression->getType());
  if (const auto *number = dyn_cast<SCEVConstant>(expression))
    return Linear::number(width, number->getAPInt().getSExtValue());
  if (const auto found = known.find(expression); found != known.end())
    return found->second;

  Linear sum = Linear::number(width, 0);
  if (isa<SCEVAddExpr>(expression)) {
    for (const SCEV *term : expression->operands())
      sum = sum.plus(split(term));
  } else if (isa<SCEVMulExpr>(expression) && isa<SCEVConstant>(expression->operands()[0])) {
    SmallVector<const SCEV *> rest(expression->operands().drop_front());
    sum = split(evolution.getMulExpr(rest)).times(split(expression->operands()[0]).constant);
  } else if (const auto *recurrence = dyn_cast<SCEVAddRecExpr>(expression)) {
    sum = splitRecurrence(*recurrence);
  } else {
    return single(expression);
  }
  return known.try_emplace(expression, sum).first->second;
}

const SCEV *Atoms::join(const Linear &sum) const {
  const auto number = [&](int64_t value) {
    return evolution.getConstant(APInt(sum.width, value, /*isSigned=*/true));
  };
  SmallVector<const SCEV *> parts{number(sum.constant)};
  for (const auto [atom, factor] : sum.terms)
    parts.push_back(factor == 1 ? expressions[atom]
                                : evolution.getMulExpr(number(factor), expressions[atom]));
  return evolution.getAddExpr(parts);
}

Linear Atoms::truncate(const Linear &sum, unsigned width) {
  if (sum.width == width)
    return sum;
  Type *type = IntegerType::get(evolution.getContext(), width);
  Linear narrow = Linear::number(width, sum.constant);
  for (const auto [atom, factor] : sum.terms)
    narrow = narrow.plus(split(evolution.getTruncateExpr(expressions[atom], type)), factor);
  return narrow;
}

std::optional<Atom> Atoms::pointerIn(const Linear &sum) const {
  for (const Linear::Term &term : sum.terms)
    if (expressions[term.atom]->getType()->isPointerTy())
      return term.atom;
  return std::nullopt;
}

Linear Atoms::withoutPointer(const Linear &sum) const {
  Linear rest = sum;
  erase_if(rest.terms,
           [&](const Linear::Term &term) { return expressions[term.atom]->getType()->isPointerTy(); });
  return rest;
}

} // namespace gyre::reduce

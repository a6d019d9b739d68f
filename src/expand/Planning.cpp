#include "expand/Expander.h"

#include "support/Budget.h"

#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"

using namespace llvm;

namespace gyre {

/// Builds one expansion. After a failure it returns placeholders, and the whole plan is dropped.
class Expander::Planner {
public:
  Planner(const Expander &expander, const SCEV *root, RecurrenceForm form)
      : expander(expander), evolution(expander.evolution), form(form), root(root) {}

  std::optional<Expansion> run(Instruction *point) {
    expansion.point = point;
    expansion.result = valueOf(root, point);
    if (failed)
      return std::nullopt;
    return std::move(expansion);
  }

private:
  using Index = Expansion::Index;
  using Kind = Expansion::Operation::Kind;

  Index add(Expansion::Operation operation) {
    expansion.operations.push_back(std::move(operation));
    return expansion.operations.size() - 1;
  }
  Index existing(Value *value) {
    return add({.kind = Kind::Existing, .type = value->getType(), .existing = value});
  }
  Index constant(const APInt &value) { return existing(ConstantInt::get(evolution.getContext(), value)); }
  [[nodiscard]] Type *typeOf(Index index) const { return expansion.operations[index].type; }

  /// An operation with the type of its first operand.
  Index apply(Kind kind, unsigned opcode, ArrayRef<Index> operands, Instruction *point) {
    return add({.kind = kind,
                .type = typeOf(operands[0]),
                .latest = point,
                .opcode = opcode,
                .operands = SmallVector<Index, 2>(operands)});
  }
  Index binary(unsigned opcode, Index left, Index right, Instruction *point) {
    return apply(Kind::Binary, opcode, {left, right}, point);
  }
  Index convert(unsigned opcode, Index source, Type *type, Instruction *point) {
    return add({.kind = Kind::Cast, .type = type, .latest = point, .opcode = opcode, .operands = {source}});
  }
  Index plus(Index base, Index amount, Instruction *point) {
    return apply(typeOf(base)->isPointerTy() ? Kind::Offset : Kind::Binary, Instruction::Add, {base, amount},
                 point);
  }
  Index fail(const SCEV *expression) {
    failed = true;
    return existing(PoisonValue::get(expression->getType()));
  }

  Index valueOf(const SCEV *expression, Instruction *point) {
    if (const auto known = planned.find({expression, point}); known != planned.end())
      return known->second;
    if (failed || !budget.spend())
      return fail(expression);
    Value *reused = findExisting(expression, point);
    const Index index = reused ? existing(reused) : build(expression, point);
    expansion.operations[index].computes = expression;
    return planned[{expression, point}] = index;
  }

  Value *findExisting(const SCEV *expression, Instruction *point) {
    if (isa<SCEVConstant, SCEVUnknown>(expression))
      return nullptr;
    const auto serves = [&](Instruction *candidate) {
      if (!expander.dominators.dominates(candidate, point))
        return false;
      // Taking an invariant out of a loop that has ended would keep that loop alive.
      const Loop *home = expander.loops.getLoopFor(candidate->getParent());
      if (home && !home->contains(point) && evolution.isLoopInvariant(expression, home))
        return false;
      if (!expander.isLate)
        return addsNoPoison(expression, candidate, evolution);
      SmallVector<Instruction *> flagged;
      if (!evolution.canReuseInstruction(expression, candidate, flagged))
        return false;
      append_range(expansion.stripped, flagged);
      return true;
    };
    if (auto *earlier = dyn_cast_or_null<Instruction>(expander.earlierResults.lookup(expression));
        earlier && serves(earlier))
      return earlier;
    if (!candidates)
      candidates = findCandidates(root, evolution);
    for (Instruction *candidate : candidates->lookup(expression))
      if (serves(candidate))
        return candidate;
    return nullptr;
  }

  Index build(const SCEV *expression, Instruction *point) {
    const auto cast = [&](unsigned opcode) {
      return convert(opcode, valueOf(expression->operands()[0], point), expression->getType(), point);
    };
    switch (expression->getSCEVType()) {
    case scConstant:
      return existing(llvm::cast<SCEVConstant>(expression)->getValue());
    case scUnknown: {
      Value *leaf = llvm::cast<SCEVUnknown>(expression)->getValue();
      return expander.dominators.dominates(leaf, point) ? existing(leaf) : fail(expression);
    }
    case scVScale:
      return add({.kind = Kind::VScale, .type = expression->getType(), .latest = point});
    case scTruncate:
      return cast(Instruction::Trunc);
    case scZeroExtend:
      return cast(Instruction::ZExt);
    case scSignExtend:
      return cast(Instruction::SExt);
    case scPtrToInt:
      return cast(Instruction::PtrToInt);
    case scAddExpr:
      return sum(*llvm::cast<SCEVAddExpr>(expression), point);
    case scMulExpr:
      return product(expression->operands(), point);
    case scUDivExpr:
      return quotient(*llvm::cast<SCEVUDivExpr>(expression), point);
    case scAddRecExpr:
      return recurrence(*llvm::cast<SCEVAddRecExpr>(expression), point);
    case scUMaxExpr:
      return extreme(Intrinsic::umax, expression, point);
    case scSMaxExpr:
      return extreme(Intrinsic::smax, expression, point);
    case scUMinExpr:
    case scSequentialUMinExpr:
      return extreme(Intrinsic::umin, expression, point);
    case scSMinExpr:
      return extreme(Intrinsic::smin, expression, point);
    case scCouldNotCompute:
      break;
    }
    return fail(expression);
  }

  /// The depth of the innermost loop around `point` in which the expression varies; 0 if in none.
  [[nodiscard]] unsigned variation(const SCEV *expression, const Instruction *point) const {
    const Loop *loop = expander.loops.getLoopFor(point->getParent());
    while (loop && evolution.isLoopInvariant(expression, loop))
      loop = loop->getParentLoop();
    return loop ? loop->getLoopDepth() : 0;
  }

  Index sum(const SCEVAddExpr &expression, Instruction *point) {
    if (expression.getType()->isPointerTy()) {
      const SCEV *base =
          *find_if(expression.operands(), [](const SCEV *term) { return term->getType()->isPointerTy(); });
      SmallVector<const SCEV *> rest(expression.operands());
      erase(rest, base);
      const Index start = valueOf(base, point);
      return plus(start, valueOf(evolution.getAddExpr(rest), point), point);
    }
    // Terms that vary least come first, so that their partial sums can leave the loops.
    SmallVector<const SCEV *> terms(expression.operands());
    const auto rank = [&](const SCEV *term) {
      return std::tuple(variation(term, point), isa<SCEVConstant>(term), term->isNonConstantNegative());
    };
    stable_sort(terms, [&](const SCEV *left, const SCEV *right) { return rank(left) < rank(right); });
    if (terms[0]->isNonConstantNegative() && isa<SCEVConstant>(terms[1]))
      std::swap(terms[0], terms[1]);

    Index total = valueOf(terms[0], point);
    for (const SCEV *term : drop_begin(terms))
      total = term->isNonConstantNegative()
                  ? binary(Instruction::Sub, total, valueOf(evolution.getNegativeSCEV(term), point), point)
                  : plus(total, valueOf(term, point), point);
    return total;
  }

  Index power(Index base, unsigned exponent, Instruction *point) {
    if (exponent == 1)
      return base;
    const Index half = power(base, exponent / 2, point);
    const Index square = binary(Instruction::Mul, half, half, point);
    return exponent % 2 == 0 ? square : binary(Instruction::Mul, square, base, point);
  }

  Index scaled(Index value, const APInt &factor, Instruction *point) {
    const unsigned width = factor.getBitWidth();
    if (factor.isOne())
      return value;
    if (factor.isAllOnes())
      return binary(Instruction::Sub, constant(APInt::getZero(width)), value, point);
    if (factor.isPowerOf2())
      return binary(Instruction::Shl, value, constant(APInt(width, factor.logBase2())), point);
    return binary(Instruction::Mul, value, constant(factor), point);
  }

  /// ScalarEvolution puts a constant factor first and equal factors side by side.
  Index product(ArrayRef<const SCEV *> factors, Instruction *point) {
    if (const auto *scale = dyn_cast<SCEVConstant>(factors[0]))
      return scaled(product(factors.drop_front(), point), scale->getAPInt(), point);
    const size_t repeats =
        factors.take_while([&](const SCEV *factor) { return factor == factors[0]; }).size();
    const Index first = power(valueOf(factors[0], point), repeats, point);
    if (repeats == factors.size())
      return first;
    return binary(Instruction::Mul, first, product(factors.drop_front(repeats), point), point);
  }

  Index quotient(const SCEVUDivExpr &expression, Instruction *point) {
    const Index dividend = valueOf(expression.getLHS(), point);
    const unsigned width = expression.getType()->getIntegerBitWidth();
    const auto *fixed = dyn_cast<SCEVConstant>(expression.getRHS());
    if (fixed && fixed->getAPInt().isPowerOf2())
      return binary(Instruction::LShr, dividend, constant(APInt(width, fixed->getAPInt().logBase2())), point);
    Index divisor = valueOf(expression.getRHS(), point);
    // Where the divisor is zero or poison the source never divided, so any quotient will do. A frozen
    // poison may be zero, whatever is known of the divisor's range.
    if (!fixed || fixed->isZero())
      divisor = apply(Kind::Extreme, Intrinsic::umax,
                      {apply(Kind::Freeze, 0, divisor, point), constant(APInt(width, 1))}, point);
    return binary(Instruction::UDiv, dividend, divisor, point);
  }

  Index extreme(Intrinsic::ID intrinsic, const SCEV *expression, Instruction *point) {
    Index result = valueOf(expression->operands()[0], point);
    for (const SCEV *operand : expression->operands().drop_front()) {
      Index next = valueOf(operand, point);
      // A short-circuit minimum ignores what follows a zero, even poison.
      if (isa<SCEVSequentialUMinExpr>(expression))
        next = apply(Kind::Freeze, 0, next, point);
      result = apply(Kind::Extreme, intrinsic, {result, next}, point);
    }
    return result;
  }

  /// A phi with the same step gives the recurrence for the price of a truncation and an addition.
  std::optional<Index> fromExistingPhi(const SCEVAddRecExpr &wanted, Instruction *point) {
    Type *type = wanted.getType();
    PHINode *best = nullptr;
    const SCEV *bestGap = nullptr;
    for (PHINode &phi : wanted.getLoop()->getHeader()->phis()) {
      const bool truncates = type->isIntegerTy() && phi.getType()->isIntegerTy() &&
                             phi.getType()->getIntegerBitWidth() > type->getIntegerBitWidth();
      if ((phi.getType() != type && !truncates) || !isa<SCEVAddRecExpr>(evolution.getSCEV(&phi)))
        continue;
      const SCEV *have = evolution.getSCEV(&phi);
      const SCEV *gap =
          evolution.getMinusSCEV(&wanted, truncates ? evolution.getTruncateExpr(have, type) : have);
      if (isa<SCEVCouldNotCompute>(gap) || !evolution.isLoopInvariant(gap, wanted.getLoop()))
        continue;
      // An unrelated start might be poison, and would not cancel out.
      const bool startIsHarmless = gap->isZero() || isa<SCEVConstant>(gap) ||
                                   isa<SCEVConstant>(cast<SCEVAddRecExpr>(have)->getStart());
      if (startIsHarmless && (!best || gap->isZero()) && isReusablePhi(phi, *wanted.getLoop(), evolution)) {
        best = &phi;
        bestGap = gap;
      }
    }
    if (!best)
      return std::nullopt;
    const Index base =
        best->getType() == type ? existing(best) : convert(Instruction::Trunc, existing(best), type, point);
    return bestGap->isZero() ? base : plus(base, valueOf(bestGap, point), point);
  }

  Index recurrence(const SCEVAddRecExpr &wanted, Instruction *point) {
    const Loop *loop = wanted.getLoop();
    if (!expander.dominators.dominates(loop->getHeader(), point->getParent()))
      return fail(&wanted);
    if (const std::optional<Index> reused = fromExistingPhi(wanted, point))
      return *reused;

    const SCEV *step = wanted.getStepRecurrence(evolution);
    Type *stepType = step->getType();
    const SCEV *counter = evolution.getAddRecExpr(evolution.getZero(stepType), evolution.getOne(stepType),
                                                  loop, SCEV::FlagAnyWrap);
    if (form == RecurrenceForm::Canonical && wanted.isAffine() && &wanted != counter) {
      const Index count = valueOf(counter, point);
      const auto *fixed = dyn_cast<SCEVConstant>(step);
      // The source's first iteration does not depend on the step, which may be poison.
      const Index advance =
          fixed ? scaled(count, fixed->getAPInt(), point)
                : binary(Instruction::Mul, count, apply(Kind::Freeze, 0, valueOf(step, point), point), point);
      return wanted.getStart()->isZero() ? advance : plus(valueOf(wanted.getStart(), point), advance, point);
    }

    if (!loop->getLoopPreheader() || !loop->getLoopLatch())
      return fail(&wanted);
    Instruction *entry = loop->getLoopPreheader()->getTerminator();
    Instruction *backedge = loop->getLoopLatch()->getTerminator();
    if (backedge->isEHPad())
      return fail(&wanted);
    const Index start = valueOf(wanted.getStart(), entry);
    const Index stride = valueOf(step, wanted.isAffine() ? entry : backedge);
    return add({.kind = Kind::Recurrence,
                .type = wanted.getType(),
                .latest = backedge,
                .operands = {start, stride},
                .loop = loop});
  }

  const Expander &expander;
  ScalarEvolution &evolution;
  RecurrenceForm form;
  const SCEV *root;
  /// Found when first needed.
  std::optional<Candidates> candidates;
  Expansion expansion;
  SmallDenseMap<std::pair<const SCEV *, Instruction *>, Index, 16> planned;
  Budget budget{256};
  bool failed = false;
};

std::optional<Expansion> Expander::plan(const SCEV *expression, Instruction *point, RecurrenceForm form,
                                        Type *type) const {
  if (isa<SCEVCouldNotCompute>(expression) || isa<PHINode>(point) || point->isEHPad())
    return std::nullopt;
  if (type && type != expression->getType()) {
    if (!type->isIntegerTy() || !expression->getType()->isIntegerTy())
      return std::nullopt;
    expression = evolution.getTruncateOrZeroExtend(expression, type);
  }
  return Planner(*this, expression, form).run(point);
}

} // namespace gyre

#include "nest/Forms.h"

#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr size_t highestDegree = 4;
constexpr size_t mostTerms = 24;
constexpr unsigned longestIncrement = 64;
/// A narrower mask is taken for a deliberate remainder, which does wrap.
constexpr unsigned narrowestCast = 32;

Interval rangeOfReading(unsigned bits, Reading reading) {
  // 64-bit unsigned values must stay below 2^63, since symbols are signed.
  return reading == Reading::Signed ? Interval::ofSigned(bits) : Interval::ofUnsigned(std::min(bits, 63U));
}

Reading opposite(Reading reading) { return reading == Reading::Signed ? Reading::Unsigned : Reading::Signed; }

bool keeps(const Node *value, Reading reading) {
  const Flags &flags = value->operation.flags;
  return reading == Reading::Modular || flags.disjoint ||
         (reading == Reading::Signed ? flags.noSignedWrap : flags.noUnsignedWrap);
}

bool isSum(const Node *value) {
  return value->is(Instruction::Add) || (value->is(Instruction::Or) && value->operation.flags.disjoint);
}

std::optional<Form> with(std::optional<Form> form, const Index &index, ArrayRef<Assumption> needs) {
  if (index.degree() > highestDegree || index.terms().size() > mostTerms)
    return std::nullopt;
  form->index = index;
  for (const Assumption &need : needs)
    if (!is_contained(form->needs, need))
      form->needs.push_back(need);
  return form;
}

/// `a + scale * b`.
std::optional<Form> plus(const std::optional<Form> &a, const std::optional<Form> &b, const Index &scale = 1) {
  return a && b ? with(a, a->index + b->index * scale, b->needs) : std::nullopt;
}

std::optional<Form> times(const std::optional<Form> &a, const std::optional<Form> &b) {
  return a && b ? with(a, a->index * b->index, b->needs) : std::nullopt;
}

std::optional<unsigned> shiftOf(const Node *value) {
  const APInt *amount = value->operands[1]->integer();
  if (!amount || amount->uge(std::min(value->bits(), 63U)))
    return std::nullopt;
  return amount->getZExtValue();
}

/// Whether the source uses a value as unsigned and never as signed. Each value gets one symbol, chosen so
/// that its commonest reading needs no assumption.
bool looksUnsigned(const Node *value) {
  const Value *original = value->existing ? value->existing : value->origin;
  if (!original || isa<Constant>(original))
    return false;
  constexpr size_t mostUsers = 64;
  bool asUnsigned = false;
  for (const auto [number, user] : enumerate(original->users())) {
    const auto *compare = dyn_cast<ICmpInst>(user);
    if (number > mostUsers || isa<SExtInst>(user) || (compare && compare->isSigned()) ||
        (isa<ZExtInst>(user) && cast<ZExtInst>(user)->hasNonNeg()))
      return false;
    asUnsigned |= isa<ZExtInst>(user) || (compare && compare->isUnsigned());
  }
  return asUnsigned;
}

} // namespace

bool hasForm(const Type *type) {
  return type->isPointerTy() || (type->isIntegerTy() && type->getIntegerBitWidth() <= 64);
}

Forms::Forms(const Nest &nest, Outlook outlook, Budget &budget)
    : graph(*nest.graph), hopeful(outlook == Outlook::Hopeful), budget(budget) {
  if (hopeful)
    for (const Block *loop : loopsIn(*nest.root))
      copy_if(conjuncts(loop->owner->mask), std::back_inserter(entries),
              [](Literal literal) { return literal.condition->isInvariant(); });
}

std::optional<Form> Forms::read(Node *value, Reading reading, const Block &where) {
  if (!hasForm(value->type) || (value->type->isPointerTy() && reading != Reading::Modular))
    return std::nullopt;
  const std::tuple key(value, reading, &where);
  if (const auto known = forms.find(key); known != forms.end())
    return known->second;
  std::optional<Form> form =
      reading == Reading::Modular ? modular(value, where) : exact(value, reading, where);
  return forms[key] = form;
}

std::optional<Form> Forms::opaque(Node *value, Reading reading) {
  if (value->type->isPointerTy())
    return Form{0, value};
  if (reading == Reading::Signed || valueRange(value).isAllNonNegative())
    return Form{symbolOrConstant(value)};
  if (value->bits() == 64)
    return reading == Reading::Modular ? std::optional(Form{symbolOrConstant(value)}) : std::nullopt;
  const bool extend = reading == Reading::Unsigned || looksUnsigned(value);
  return Form{symbolOrConstant(extend ? graph.cast(Instruction::ZExt, value, graph.countType()) : value)};
}

std::optional<Form> Forms::modular(Node *value, const Block &where) {
  std::optional<Form> form = derive(value, Reading::Modular, where);
  return form ? form : opaque(value, Reading::Modular);
}

/// `form` read exactly, if its index lies in the range of that reading or may be assumed to.
std::optional<Form> Forms::fitted(Form form, unsigned bits, Reading reading, bool mayNeed,
                                  const Block &where) {
  const Interval range = rangeOfReading(bits, reading);
  if (Prover(graph, where, budget).within(form.index, range))
    return form;
  const bool testable = !form.index.anySymbol(
      [](const Node *symbol) { return symbol->kind != Kind::Counter && !symbol->isInvariant(); });
  if (!hopeful || !mayNeed || !testable || !form.index.exact())
    return std::nullopt;
  if (bits == 64)
    form.needs.push_back(Assumption::representable(form.index));
  else
    form.needs.push_back(Assumption::nonNegative(static_cast<int64_t>(range.high) - form.index));
  if (bits < 64 || reading == Reading::Unsigned)
    form.needs.push_back(Assumption::nonNegative(form.index - static_cast<int64_t>(range.low)));
  return form;
}

std::optional<Form> Forms::exact(Node *value, Reading reading, const Block &where) {
  if (value->integer())
    return opaque(value, reading);
  std::optional<Form> byFlags = derive(value, reading, where);
  if (byFlags && byFlags->needs.empty() && byFlags->index.exact())
    return byFlags;
  const std::optional<Form> wrapped = read(value, Reading::Modular, where);
  const unsigned bits = value->bits();
  if (std::optional<Form> proved = fitted(*wrapped, bits, reading, false, where))
    return proved;
  if (byFlags && byFlags->index.exact())
    return byFlags;

  // An invariant can be a symbol of its own at no cost, unless it then has two symbols or none fits.
  const bool bare = wrapped->index.asSymbol() != nullptr;
  const bool mayNeed = !value->isInvariant() || bits == 64 ? bits >= 8 : bare && bits >= narrowestCast;
  const bool hasOwnSymbol = value->isInvariant() && bits == 64 && reading == Reading::Signed;

  // The two readings agree where the sign bit is clear, which is one test instead of two.
  if (std::optional<Form> other = derive(value, opposite(reading), where); other && other->index.exact()) {
    const Index clear = reading == Reading::Unsigned
                            ? other->index
                            : static_cast<int64_t>(Interval::ofSigned(bits).high) - other->index;
    if (Prover(graph, where, budget).nonNegative(clear))
      return other;
    if (!hasOwnSymbol && fitted(*other, bits, reading, mayNeed, where))
      return with(other, other->index, {Assumption::nonNegative(clear)});
  }
  if (!hasOwnSymbol)
    if (std::optional<Form> assumed = fitted(*wrapped, bits, reading, mayNeed, where))
      return assumed;
  return opaque(value, reading);
}

/// The low bits of `value`, extended again: how LLVM spells a narrow cast inside wide arithmetic.
std::optional<Form> Forms::lowBits(Node *value, unsigned bits, Reading reading, const Block &where) {
  if (bits == 0)
    return std::nullopt;
  const std::optional<Form> whole = read(value, Reading::Modular, where);
  return fitted(*whole, bits, reading, bits >= narrowestCast && !value->isInvariant(), where);
}

std::optional<Form> Forms::deriveCast(Node *value, Reading reading, const Block &where) {
  Node *operand = value->operands[0];
  switch (value->operation.opcode) {
  case Instruction::ZExt:
    return read(operand, value->operation.flags.nonNegative ? Reading::Signed : Reading::Unsigned, where);
  case Instruction::SExt:
    return reading == Reading::Unsigned ? std::nullopt : read(operand, Reading::Signed, where);
  case Instruction::Trunc:
    return keeps(value, reading) ? read(operand, reading, where) : std::nullopt;
  case Instruction::PtrToInt: {
    if (reading != Reading::Modular || value->bits() > graph.layout.getIndexTypeSizeInBits(operand->type))
      return std::nullopt;
    const std::optional<Form> pointer = read(operand, reading, where);
    return Form{graph.addressOf(pointer->base) + pointer->index, nullptr, pointer->needs};
  }
  default:
    return std::nullopt;
  }
}

std::optional<Form> Forms::deriveAddress(Node *value, const Block &where) {
  const unsigned pointerBits = graph.layout.getIndexTypeSizeInBits(value->type);
  std::optional<Form> sum =
      plus(read(value->pointer(), Reading::Modular, where), Form{value->index.constant()});
  for (const Index::Term &term : value->index.terms()) {
    std::optional<Form> product = Form{term.coefficient};
    for (Node *factor : term.factors)
      product = times(product,
                      read(factor, factor->bits() < pointerBits ? Reading::Signed : Reading::Modular, where));
    sum = plus(sum, product);
  }
  return sum;
}

std::optional<Form> Forms::afterIterations(const Carry &carry, Reading reading) {
  if (std::optional<Form> form = induction(carry, reading))
    return form;
  const Block &loop = *carry.value->scope;
  const std::optional<Form> next = read(carry.next, reading, loop);
  if (!next || (next->base && loop.contains(next->base)) || next->index.anySymbol([&](const Node *symbol) {
        return symbol != loop.counter && loop.contains(symbol);
      }))
    return std::nullopt;
  return with(next, next->index.substitute(loop.counter, Index::of(loop.counter) - 1), {});
}

/// An inner loop's carried value once that loop has ended.
std::optional<Form> Forms::deriveResult(Node *value, Reading reading) {
  const Block &loop = *value->block;
  Node *mask = loop.owner->mask;
  if (!loop.count || (mask && (!hopeful || !mask->isInvariant())))
    return std::nullopt;
  const std::optional<Form> inside = afterIterations(loop.carryOf(value), reading);
  if (!inside || any_of(inside->needs, [&](const Assumption &need) { return loop.variesIn(need.index); }))
    return std::nullopt;
  Assumptions entered;
  if (mask)
    entered.push_back(Assumption::holds(mask));
  return with(inside, inside->index.substitute(loop.counter, *loop.count), entered);
}

/// The arm of a select that applies when an inner loop runs, where the select only asks that.
std::optional<std::pair<Node *, Assumption>> Forms::ordinaryArm(const Node *select) const {
  Node *condition = select->operands[0];
  const auto *entry = find_if(entries, [&](Literal literal) { return literal.condition == condition; });
  if (entry == entries.end())
    return std::nullopt;
  return std::pair(select->operands[entry->truth ? 1 : 2],
                   Assumption::holds(entry->truth ? condition : graph.negate(condition)));
}

/// (x << 32) >> 30 is four times the sign-extended low half of x.
std::optional<Form> Forms::deriveShiftDown(Node *value, const Block &where) {
  const std::optional<unsigned> down = shiftOf(value);
  if (!down || value->isInvariant())
    return std::nullopt;
  const std::optional<Form> shifted = read(value->operands[0], Reading::Modular, where);
  for (const unsigned dropped : {std::max(*down, value->bits() / 2), *down}) {
    const unsigned kept = value->bits() - dropped;
    if (const auto low = shifted->index.dividedBy(int64_t{1} << dropped);
        low.remainder.isZero() && shifted->index.exact())
      return times(fitted({low.quotient, nullptr, shifted->needs}, kept, Reading::Signed,
                          kept >= narrowestCast, where),
                   Form{int64_t{1} << (dropped - *down)});
  }
  return std::nullopt;
}

/// The form that follows from the node's own operation and flags.
std::optional<Form> Forms::derive(Node *value, Reading reading, const Block &where) {
  if (value->kind == Kind::Carried)
    return induction(value->scope->carryOf(value), reading);
  if (value->kind == Kind::Result)
    return deriveResult(value, reading);
  if (value->kind == Kind::Address)
    return deriveAddress(value, where);
  if (value->kind == Kind::Index && reading == Reading::Modular)
    return Form{value->index};
  if (value->kind != Kind::Op)
    return std::nullopt;
  if (Instruction::isCast(value->operation.opcode))
    return deriveCast(value, reading, where);
  if (value->is(Instruction::Select)) {
    std::optional<Form> form = eitherArm(value, [&](Node *arm) { return read(arm, reading, where); });
    return form ? form : generalArm(value, reading, where);
  }
  return Instruction::isBinaryOp(value->operation.opcode) ? deriveArithmetic(value, reading, where)
                                                          : std::nullopt;
}

std::optional<Form> Forms::deriveArithmetic(Node *value, Reading reading, const Block &where) {
  const auto operand = [&](unsigned number) { return read(value->operands[number], reading, where); };
  const APInt *number = value->operands[1]->integer();
  if (value->is(Instruction::And) && number && number->isMask() && !number->isAllOnes())
    return lowBits(value->operands[0], number->countr_one(), Reading::Unsigned, where);
  if (value->is(Instruction::Xor) && number && number->isAllOnes() && reading != Reading::Unsigned)
    return plus(Form{-1}, operand(0), -1);
  if (value->is(Instruction::AShr))
    return reading == Reading::Unsigned ? std::nullopt : deriveShiftDown(value, where);
  if (!keeps(value, reading))
    return std::nullopt;
  if (isSum(value) || value->is(Instruction::Sub))
    return plus(operand(0), operand(1), isSum(value) ? 1 : -1);
  if (value->is(Instruction::Mul))
    return times(operand(0), operand(1));
  if (value->is(Instruction::Shl) && shiftOf(value))
    return times(operand(0), Form{int64_t{1} << *shiftOf(value)});
  return std::nullopt;
}

/// `i == 0 ? c : i * n + c` is its second arm, of which the first is a special case.
std::optional<Form> Forms::generalArm(const Node *select, Reading reading, const Block &where) {
  const Node *test = select->operands[0];
  if (!test->is(Instruction::ICmp) || !ICmpInst::isEquality(test->operation.predicate))
    return std::nullopt;
  const bool specialFirst = test->operation.predicate == CmpInst::ICMP_EQ;
  const std::optional<Form> zero = plus(read(test->operands[0], Reading::Signed, where),
                                        read(test->operands[1], Reading::Signed, where), -1);
  const std::optional<Form> special = read(select->operands[specialFirst ? 1 : 2], reading, where);
  const std::optional<Form> general = read(select->operands[specialFirst ? 2 : 1], reading, where);
  if (!zero || !special || !general || special->base != general->base || zero->index.terms().empty() ||
      !(general->index - special->index).dividedBy(zero->index).remainder.isZero())
    return std::nullopt;
  // The general arm's flags say nothing about the case that it does not run in, but the special arm's do.
  return plus(plus(general, special, 0), zero, 0);
}

/// What holds for both arms of a select, or for the one that is ordinarily taken.
std::optional<Form> Forms::eitherArm(const Node *select, function_ref<std::optional<Form>(Node *)> formOf) {
  if (const auto arm = ordinaryArm(select)) {
    const std::optional<Form> step = formOf(arm->first);
    return step ? with(step, step->index, {arm->second}) : std::nullopt;
  }
  const std::optional<Form> first = formOf(select->operands[1]);
  const std::optional<Form> second = first ? formOf(select->operands[2]) : std::nullopt;
  return second && first->index == second->index && first->base == second->base ? plus(first, second, 0)
                                                                                : std::nullopt;
}

/// How far `value` lies beyond the carried value, if it is reached from it by additions alone.
std::optional<Form> Forms::advance(Node *value, const Carry &carry, Reading reading, unsigned depth) {
  const Block &loop = *carry.value->scope;
  if (value == carry.value)
    return Form{0};
  if (depth > longestIncrement || !loop.contains(value) || !budget.spend())
    return std::nullopt;
  const auto from = [&](Node *earlier) { return advance(earlier, carry, reading, depth + 1); };
  if (value->kind == Kind::Result || value->kind == Kind::Address) {
    Node *earlier = value->kind == Kind::Result ? value->block->carryOf(value).start : value->pointer();
    const std::optional<Form> before = from(earlier);
    const std::optional<Form> after = before ? derive(value, reading, loop) : std::nullopt;
    const std::optional<Form> start = after ? read(earlier, reading, loop) : std::nullopt;
    return start && start->base == after->base ? plus(plus(before, after), start, -1) : std::nullopt;
  }
  if (value->is(Instruction::Select))
    return eitherArm(value, from);
  if ((!isSum(value) && !value->is(Instruction::Sub)) || !keeps(value, reading))
    return std::nullopt;
  if (const std::optional<Form> left = from(value->operands[0]))
    return plus(left, read(value->operands[1], reading, loop), isSum(value) ? 1 : -1);
  const std::optional<Form> right = isSum(value) ? from(value->operands[1]) : std::nullopt;
  return right ? plus(right, read(value->operands[0], reading, loop)) : std::nullopt;
}

/// The step of a carry that one branch advances and the other sets to what it would have become.
std::optional<Form> Forms::advanceOnOneBranch(const Carry &carry, const Form &start, Reading reading) {
  const Block &loop = *carry.value->scope;
  for (const unsigned arm : {1, 2}) {
    const std::optional<Form> step = carry.next->is(Instruction::Select)
                                         ? advance(carry.next->operands[arm], carry, reading, 0)
                                         : std::nullopt;
    const std::optional<Form> other =
        step ? read(carry.next->operands[3 - arm], reading, loop) : std::nullopt;
    if (other && other->base == start.base &&
        other->index == start.index + step->index * (Index::of(loop.counter) + 1))
      return with(step, step->index, other->needs);
  }
  return std::nullopt;
}

/// The step of a carry whose update passes through casts or an inner loop's last value.
std::optional<Form> Forms::netAdvance(const Carry &carry) {
  const std::optional<Form> self = opaque(carry.value, Reading::Modular);
  const std::optional<Form> next = read(carry.next, Reading::Modular, *carry.value->scope);
  if (next->base != self->base)
    return std::nullopt;
  return Form{next->index - self->index, nullptr, next->needs};
}

/// A carry that holds the previous value of an index, and starts where that index would have been.
std::optional<Form> Forms::trailing(const Carry &carry, const Form &start, Reading reading) {
  const Block &loop = *carry.value->scope;
  const std::optional<Form> later = afterIterations(carry, reading);
  if (!later || later->base != start.base || later->index.substitute(loop.counter, 0) != start.index)
    return std::nullopt;
  return with(start, later->index, later->needs);
}

/// Forms found while `carried` was opaque are right, but better ones exist now.
void Forms::forgetFormsUsing(const Node *carried) {
  const auto forget = [&](auto &table) {
    for (auto entry = table.begin(); entry != table.end(); ++entry)
      if (const std::optional<Form> &form = entry->second;
          form && ((form->base && carried->scope->contains(form->base)) ||
                   form->index.anySymbol([&](const Node *symbol) {
                     return symbol->kind != Kind::Counter && carried->scope->contains(symbol);
                   })))
        table.erase(entry);
  };
  forget(forms);
  forget(inductions);
}

std::optional<Form> Forms::induction(const Carry &carry, Reading reading) {
  // While a carry is being examined it reads as an opaque symbol, which ends any cycle.
  const std::pair key(carry.value, reading);
  if (const auto [known, fresh] = inductions.try_emplace(key); !fresh)
    return known->second;
  const Block &loop = *carry.value->scope;
  std::optional<Form> form;
  if (const std::optional<Form> start = isa_and_nonnull<UndefValue>(carry.start->constant())
                                            ? std::nullopt
                                            : read(carry.start, reading, loop)) {
    std::optional<Form> step = advance(carry.next, carry, reading, 0);
    if (!step)
      step = advanceOnOneBranch(carry, *start, reading);
    if (!step && reading == Reading::Modular)
      step = netAdvance(carry);
    form = step && !loop.variesIn(step->index) ? plus(start, step, Index::of(loop.counter))
                                               : trailing(carry, *start, reading);
  }
  if (form)
    forgetFormsUsing(carry.value);
  return inductions[key] = form;
}

std::optional<Assumptions> testable(ArrayRef<Assumption> needs, const Block &where, Graph &graph,
                                    Budget &budget) {
  Assumptions assumed;
  if (needs.empty())
    return assumed;
  Prover prover(graph, where, budget);
  const auto isTestable = [&](const Assumption &need) {
    if (need.form == Assumption::Form::NonNegative)
      return prover.require(need.index, assumed);
    if (need.form == Assumption::Form::Representable)
      return prover.requireRepresentable(need.index, assumed);
    assumed.push_back(need);
    return need.condition->isInvariant() && !isFalse(need.condition);
  };
  return all_of(needs, isTestable) ? std::optional(assumed) : std::nullopt;
}

bool commit(Nest &nest, ArrayRef<Assumption> needs, const Block &where, Budget &budget) {
  const std::optional<Assumptions> assumed = testable(needs, where, *nest.graph, budget);
  if (assumed)
    nest.assume(*assumed);
  return assumed.has_value();
}

} // namespace gyre

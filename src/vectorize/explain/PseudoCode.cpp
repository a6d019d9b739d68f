#include "vectorize/explain/PseudoCode.h"

#include "nest/Print.h"
#include "support/SourceNames.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gyre {
namespace {

/// A longer expression gets a line of its own, or is cut where there are no lines.
constexpr size_t longestInline = 44;
constexpr size_t longestTest = 160;
constexpr size_t mostImmediates = 8;
/// A larger power of two is written as one.
constexpr unsigned mostPlainBits = 16;
constexpr unsigned mostLevelsOutside = 3;

StringRef comparison(CmpInst::Predicate predicate) {
  const StringRef name = CmpInst::getPredicateName(predicate).take_back(2);
  for (const auto &[ending, symbol] : {std::pair("eq", "=="), std::pair("ne", "!="), std::pair("lt", "<"),
                                       std::pair("le", "<="), std::pair("gt", ">"), std::pair("ge", ">=")})
    if (name == ending)
      return symbol;
  return "";
}

StringRef infix(const Operation &operation, const Type &type) {
  const bool logical = type.isIntOrIntVectorTy(1);
  switch (operation.opcode) {
  case Instruction::Add:
  case Instruction::FAdd:
    return "+";
  case Instruction::Sub:
  case Instruction::FSub:
    return "-";
  case Instruction::Mul:
  case Instruction::FMul:
    return "*";
  case Instruction::UDiv:
  case Instruction::SDiv:
  case Instruction::FDiv:
    return "/";
  case Instruction::URem:
  case Instruction::SRem:
  case Instruction::FRem:
    return "%";
  case Instruction::Shl:
    return "<<";
  case Instruction::LShr:
  case Instruction::AShr:
    return ">>";
  case Instruction::And:
    return logical ? "&&" : "&";
  case Instruction::Or:
    return logical ? "||" : "|";
  case Instruction::Xor:
    return "^";
  case Instruction::ICmp:
  case Instruction::FCmp:
    return comparison(operation.predicate);
  default:
    return "";
  }
}

std::string constantText(const Constant &whole) {
  const Constant *splat = whole.getType()->isVectorTy() ? whole.getSplatValue() : nullptr;
  const Constant &constant = splat ? *splat : whole;
  if (const auto *number = dyn_cast<ConstantInt>(&constant)) {
    const APInt &value = number->getValue();
    if (value.getBitWidth() == 1)
      return value.isOne() ? "true" : "false";
    return value.isPowerOf2() && value.logBase2() > mostPlainBits ? "2^" + utostr(value.logBase2())
                                                                  : toString(value, 10, true);
  }
  if (const auto *real = dyn_cast<ConstantFP>(&constant)) {
    SmallString<16> digits;
    real->getValueAPF().toString(digits, 6);
    return digits.str().str();
  }
  if (isa<UndefValue>(constant))
    return "any";
  return constant.isNullValue() ? "0" : "{...}";
}

/// Whether no operator stands outside brackets.
bool isAtom(StringRef text) {
  int depth = 0;
  return none_of(text, [&](char letter) {
    depth +=
        static_cast<int>(letter == '(' || letter == '[') - static_cast<int>(letter == ')' || letter == ']');
    return depth == 0 && letter == ' ';
  });
}

std::string bracketed(const std::string &text) { return isAtom(text) ? text : "(" + text + ")"; }

/// Whether it is one of the tests that keep the guard's own arithmetic exact.
bool limitsSize(const Node &test) {
  const APInt *limit = test.operation.predicate == CmpInst::ICMP_ULT ? test.operands[1]->integer() : nullptr;
  return limit && !test.existing && limit->isPowerOf2() && limit->logBase2() > mostPlainBits;
}

class Writer {
public:
  Writer(const Nest &nest, bool hasLines)
      : nest(nest), near(nest.source->getStartLoc()), hasLines(hasLines) {}

  std::string text(const Node *node);
  std::string test(const Node &condition);
  std::string wholeNest(bool guarded);

private:
  void call(const Node *node, StringRef name) { texts[node] = name; }
  std::string atom(const Node *node) { return bracketed(text(node)); }
  /// For the end of a line, where it may be long.
  std::string whole(const Node *node) {
    return texts.contains(node) || node->kind != Kind::Op ? text(node) : expression(*node);
  }
  std::string outside(const Value &value, unsigned level);
  std::string text(const Index &index) {
    return sumText(index, [this](const Node *factor) { return atom(factor); });
  }
  std::string list(ArrayRef<Node *> nodes) {
    return join(map_to_vector(nodes, [this](const Node *node) { return text(node); }), ", ");
  }
  std::string fresh(const std::string &wanted);
  std::string expression(const Node &node);
  std::string operation(const Node &node);
  std::string element(const Node &access);
  void line(const std::string &content) { lines += std::string(2 * depth, ' ') + content + "\n"; }
  void step(const Node &step);
  void block(const Block &block);
  void steps(const Block &block);

  const Nest &nest;
  const DILocation *near;
  bool hasLines;
  DenseMap<const Node *, std::string> texts;
  DenseMap<const Value *, std::string> unnamed;
  StringMap<unsigned> uses;
  unsigned values = 0;
  unsigned loops = 0;
  size_t depth = 0;
  std::string lines;
};

std::string Writer::fresh(const std::string &wanted) {
  if (wanted.empty())
    return "v" + utostr(values++);
  const unsigned use = ++uses[wanted];
  return use == 1 ? wanted : wanted + "." + utostr(use);
}

std::string Writer::operation(const Node &node) {
  if (is_contained<unsigned>(
          {Instruction::Freeze, Instruction::ZExt, Instruction::SExt, Instruction::PtrToInt},
          node.operation.opcode))
    return text(node.operands[0]);
  if (node.isSplat() && node.operands[0]->is(Instruction::InsertElement))
    return text(node.operands[0]->operands[1]);
  if (const Node *negated = negatedCondition(&node)) {
    if (!negated->is(Instruction::ICmp))
      return "!" + atom(negated);
    const std::string left = atom(negated->operands[0]);
    return left + " " + comparison(CmpInst::getInversePredicate(negated->operation.predicate)).str() + " " +
           atom(negated->operands[1]);
  }
  if (const StringRef symbol = infix(node.operation, *node.type); !symbol.empty()) {
    const std::string left = atom(node.operands[0]);
    return left + " " + symbol.str() + " " + atom(node.operands[1]);
  }
  if (node.is(Instruction::Select)) {
    const SmallVector<std::string> parts =
        map_to_vector(node.operands, [this](Node *part) { return atom(part); });
    return isFalse(node.operands[2]) && node.type->isIntOrIntVectorTy(1)
               ? parts[0] + " && " + parts[1]
               : parts[0] + " ? " + parts[1] + " : " + parts[2];
  }
  const ArrayRef<int> immediates = node.operation.immediates;
  std::string arguments = list(node.operands);
  if (!immediates.empty())
    arguments += "; " + join(map_to_vector(immediates.take_front(mostImmediates), itostr), " ") +
                 (immediates.size() > mostImmediates ? " ..." : "");
  return operationName(node.operation) + "(" + arguments + ")";
}

std::string Writer::expression(const Node &node) {
  if (node.existing)
    if (std::string name = sourceName(*node.existing, near); !name.empty())
      return name;
  if (const Constant *constant = node.constant())
    return constantText(*constant);
  switch (node.kind) {
  case Kind::Trips:
    return "trips";
  case Kind::Index:
    return text(node.index);
  case Kind::Address: {
    const std::string base = atom(node.pointer());
    return base + " + bytes(" + text(node.index) + ")";
  }
  case Kind::Op:
    return operation(node);
  case Kind::Load:
    return element(node);
  default:
    return node.existing ? outside(*node.existing, 0) : fresh("");
  }
}

/// Bounds are often computed by LLVM before the nest, and have no name.
std::string Writer::outside(const Value &value, unsigned level) {
  if (std::string name = sourceName(value, near); !name.empty())
    return name;
  if (const auto *constant = dyn_cast<Constant>(&value))
    return constantText(*constant);
  const auto *instruction = dyn_cast<Instruction>(&value);
  if (!instruction || level == mostLevelsOutside ||
      !isa<CastInst, FreezeInst, BinaryOperator, MinMaxIntrinsic>(instruction))
    return unnamed.try_emplace(&value, "t" + utostr(unnamed.size())).first->second;
  std::string first = outside(*instruction->getOperand(0), level + 1);
  if (instruction->getNumOperands() == 1)
    return first;
  const std::string second = outside(*instruction->getOperand(1), level + 1);
  if (const auto *extreme = dyn_cast<MinMaxIntrinsic>(instruction))
    return formatv("{0}({1}, {2})", extreme->isMin() ? "min" : "max", first, second);
  return bracketed(first) + " " + infix({.opcode = instruction->getOpcode()}, *value.getType()).str() + " " +
         bracketed(second);
}

std::string Writer::text(const Node *node) {
  if (const auto known = texts.find(node); known != texts.end())
    return known->second;
  std::string written = expression(*node);
  if (hasLines && node->kind == Kind::Op && written.size() > longestInline) {
    const std::string name = fresh("");
    line(name + " = " + written);
    written = name;
  } else if (written.size() > longestTest) {
    written = "...";
  }
  return texts[node] = written;
}

/// `a[i]`, or for a vector `a[start : lanes]`.
std::string Writer::element(const Node &access) {
  const Node *pointer = access.pointer();
  if (pointer->type->isVectorTy())
    return "each[" + text(pointer) + "]";
  if (access.kind == Kind::Load && access.origin && pointer->isInvariant() &&
      access.type == access.origin->getType())
    if (std::string member = sourceName(*access.origin, near);
        StringRef(member).contains("->") && !StringRef(member).ends_with("]"))
      return member;
  const bool split = pointer->kind == Kind::Address;
  const Index offset = split ? pointer->index : 0;
  const Index::Division subscript =
      offset.dividedBy(nest.graph->sizeOf(access.accessType()->getScalarType()));
  const std::string base = atom(split ? pointer->pointer() : pointer);
  std::string written =
      base + "[" + (subscript.remainder.isZero() ? text(subscript.quotient) : "bytes(" + text(offset) + ")");
  if (const auto *vector = dyn_cast<VectorType>(access.accessType()))
    written += formatv(" : {0}", vector->getElementCount());
  return written + "]";
}

void Writer::step(const Node &step) {
  if (step.kind == Kind::Nested) {
    block(*step.block);
    return;
  }
  std::string written;
  if (step.kind == Kind::Resume)
    written = "continue in the source loop";
  else
    written = step.isLoadOrStore() ? element(step) : operation(step);
  if (step.kind == Kind::Store)
    written += " = " + whole(step.stored());
  const bool inLanes = step.mask && step.mask->type->isVectorTy();
  const bool onlyLoads =
      all_of(step.scope->steps, [](const Node *other) { return other->kind == Kind::Load; });
  if (step.kind == Kind::Load && !step.mask && written.size() <= longestInline &&
      (onlyLoads || step.scope == nest.top)) {
    // Nothing changes it before it is used, so it may stand where it is used.
    call(&step, written);
    return;
  }
  if (!step.type->isVoidTy()) {
    call(&step, fresh(""));
    written = text(&step) + " = " + written;
  }
  if (step.mask)
    written = inLanes ? written + " where " + text(step.mask) : "if " + text(step.mask) + ": " + written;
  line(written);
}

void Writer::steps(const Block &block) {
  for (const Node *each : block.steps)
    step(*each);
}

void Writer::block(const Block &block) {
  for (const Carry &carry : block.carries) {
    const std::string name = fresh(carriedName(*carry.value));
    if (!isa_and_nonnull<UndefValue>(carry.start->constant()))
      line(name + " = " + text(carry.start));
    call(carry.value, name);
    call(carry.result, name);
  }
  const size_t depthOutside = depth;
  const unsigned loopsOutside = loops;
  if (block.owner->mask) {
    line("if " + text(block.owner->mask) + ":");
    ++depth;
  }
  call(block.counter, block.isLoop() ? "i" + utostr(loops++) : "0");
  if (block.isLoop()) {
    const DebugLoc start = block.origin ? block.origin->getStartLoc() : DebugLoc();
    line("for " + text(block.counter) + (block.count ? " < " + text(*block.count) : "") + ":" +
         (start ? "  # line " + utostr(start.getLine()) : ""));
    ++depth;
  }
  steps(block);
  for (const Carry &carry : block.carries)
    line((block.isLoop() ? "next " : "") + text(carry.value) + " = " + whole(carry.next));
  if (block.repeat)
    line("repeat if " + text(block.repeat));
  depth = depthOutside;
  loops = loopsOutside;
}

std::string Writer::wholeNest(bool guarded) {
  for (const Node *each : nest.top->steps)
    if (each->kind == Kind::Resume && std::exchange(guarded, false))
      line("if short or !guard: run the source loop");
    else
      step(*each);
  return lines;
}

std::string Writer::test(const Node &condition) {
  SmallSetVector<const Node *, 2> pointers;
  bool followsSearch = false;
  SmallPtrSet<Node *, 16> seen;
  for (Node *operand : condition.operands)
    visitValues(operand, seen, [&](const Node *node) {
      if (node->is(Instruction::PtrToInt) && !node->existing)
        pointers.insert(node->operands[0]);
      followsSearch |= node->kind == Kind::Result;
      return !node->existing;
    });
  if (pointers.size() == 2) {
    const std::string first = text(pointers[0]);
    const std::string second = text(pointers[1]);
    return formatv("'{0}' and '{1}' are far enough apart{2}", std::min(first, second),
                   std::max(first, second), condition.is(Instruction::Or) ? ", or overlap harmlessly" : "");
  }
  if (followsSearch)
    return "the search leaves iterations to run";
  if (condition.operation.predicate == CmpInst::ICMP_UGT && !condition.existing && pointers.empty())
    return "the accesses within one array are far enough apart";
  if (limitsSize(condition))
    return "no size is large enough to overflow";
  if (!condition.is(Instruction::ICmp) || condition.operands[0]->kind != Kind::Index ||
      !condition.operands[1]->integer())
    return text(&condition);
  const Index &left = condition.operands[0]->index;
  const int64_t right = condition.operands[1]->integer()->getSExtValue();
  if (condition.operation.predicate != CmpInst::ICMP_SGE)
    return text(&condition);
  Index negative = std::max<int64_t>(0, -(left - right).constant());
  for (const Index::Term &term : left.terms())
    if (term.coefficient < 0)
      negative += -Index::of(term);
  const Index positive = left - right + negative;
  return positive.asConstant() ? text(negative) + " <= " + text(positive)
                               : text(positive) + " >= " + text(negative);
}

} // namespace

// A widened carry has no origin, but what it becomes still does.
std::string carriedName(const Node &carried) {
  const Loop *loop = carried.scope->origin;
  const DILocation *near = loop ? loop->getStartLoc().get() : nullptr;
  for (const Instruction *origin : {carried.origin, carried.scope->carryOf(&carried).next->origin})
    if (const DILocalVariable *variable = origin ? variableHolding(*origin, near) : nullptr)
      return variable->getName().str();
  return "";
}

std::string pseudoCode(const Nest &nest, bool guarded) { return Writer(nest, true).wholeNest(guarded); }

std::vector<std::string> testsInWords(Node *guard, const Nest &nest) {
  Writer writer(nest, false);
  SetVector<std::string, std::vector<std::string>, StringSet<>> tests;
  SmallVector<const Node *, 8> pending;
  if (guard)
    pending.push_back(guard);
  while (!pending.empty()) {
    const Node *condition = pending.pop_back_val();
    if (!condition->existing && (condition->is(Instruction::And) || condition->is(Instruction::Freeze)))
      append_range(pending, reverse(condition->operands));
    else
      tests.insert(writer.test(*condition));
  }
  if (tests.remove("..."))
    tests.insert("further conditions on its bounds");
  return tests.takeVector();
}

} // namespace gyre

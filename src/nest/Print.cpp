#include "nest/Print.h"

#include "nest/Schedule.h"
#include "support/SourceNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace gyre {
namespace {

std::string typeName(const Type *type) { return formatv("{0}", *type); }

/// Indices and addresses are printed where they are used.
bool isInline(const Node &node) { return node.kind == Kind::Index || node.kind == Kind::Address; }

} // namespace

std::string operationName(const Operation &operation) {
  if (operation.intrinsic != Intrinsic::not_intrinsic)
    return Intrinsic::getBaseName(operation.intrinsic).drop_front(StringRef("llvm.").size()).str();
  if (operation.callee)
    return operation.callee->getName().str();
  if (operation.predicate != CmpInst::BAD_ICMP_PREDICATE)
    return CmpInst::getPredicateName(operation.predicate).str();
  return Instruction::getOpcodeName(operation.opcode);
}

const std::string &Printer::name(const Node *node) {
  std::string &known = names[node];
  if (known.empty())
    known = node->kind == Kind::Counter ? "i" + utostr(counters++) : "v" + utostr(values++);
  return known;
}

std::string sumText(const Index &index, function_ref<std::string(const Node *)> symbolText) {
  std::string sum;
  const auto append = [&](int64_t coefficient, const std::string &product) {
    if (sum.empty())
      sum = coefficient < 0 ? "-" : "";
    else
      sum += coefficient < 0 ? " - " : " + ";
    const uint64_t size = AbsoluteValue(coefficient);
    sum += product.empty() ? utostr(size) : (size == 1 ? "" : utostr(size) + "*") + product;
  };
  for (const Index::Term &term : reverse(index.terms()))
    append(term.coefficient, join(map_to_vector(term.factors, symbolText), "*"));
  if (index.constant() != 0 || sum.empty())
    append(index.constant(), "");
  return sum;
}

std::string Printer::text(const Index &index) {
  return sumText(index, [this](const Node *symbol) { return text(symbol); });
}

std::string Printer::call(const Node &node) {
  const SmallVector<std::string> operands =
      map_to_vector(node.operands, [&](const Node *operand) { return text(operand); });
  std::string result = operationName(node.operation) + "(" + join(operands, ", ");
  if (!node.operation.immediates.empty())
    result +=
        formatv("; {0:$[ ]}", make_range(node.operation.immediates.begin(), node.operation.immediates.end()));
  return result + ")";
}

std::string Printer::expression(const Node &node) {
  switch (node.kind) {
  case Kind::Index:
    return typeName(node.type) + "(" + text(node.index) + ")";
  case Kind::Address:
    return text(node.pointer()) + " + " + text(node.index);
  case Kind::Load:
    return "[" + text(node.pointer()) + "]";
  case Kind::Store:
    return "[" + text(node.pointer()) + "] = " + text(node.stored());
  case Kind::Resume:
    return "resume(" +
           join(map_to_vector(node.operands, [&](const Node *value) { return text(value); }), ", ") + ")";
  default:
    return call(node);
  }
}

std::string Printer::text(const Node *value) {
  if (value->kind == Kind::Trips)
    return "trips";
  if (value->existing) {
    std::string operand;
    raw_string_ostream stream(operand);
    value->existing->printAsOperand(stream, false);
    return operand;
  }
  return isInline(*value) || (value->kind == Kind::Op && !names.contains(value)) ? expression(*value)
                                                                                 : name(value);
}

class Printer::Walk {
public:
  explicit Walk(Printer &printer) : printer(printer) {}

  raw_ostream &line() { return printer.out.indent(2 * depth); }

  void region(const Schedule::Region &region) {
    ++depth;
    for (const Schedule::Entry &entry : region.entries) {
      if (!entry.node) {
        line() << "if " << printer.text(entry.region->mask) << "\n";
        this->region(*entry.region);
      } else if (entry.region) {
        block(*entry.node->block, *entry.region);
      } else if (!isInline(*entry.node)) {
        statement(*entry.node);
      }
    }
    --depth;
  }

private:
  void statement(const Node &node) {
    const std::string right = printer.expression(node);
    line();
    if (!node.type->isVoidTy())
      printer.out << printer.name(&node) << ": " << *node.type << " = ";
    printer.out << right;
    if (node.mask && node.mask->type->isVectorTy())
      printer.out << " where " << printer.text(node.mask);
    printer.out << "\n";
  }

  void block(const Block &block, const Schedule::Region &body) {
    line();
    if (block.owner->mask)
      printer.out << "if " << printer.text(block.owner->mask) << " ";
    printer.out << (block.isLoop() ? "for " + printer.name(block.counter) : "do");
    if (block.count && block.isLoop())
      printer.out << " < " << printer.text(*block.count);
    for (const auto [number, carry] : enumerate(block.carries))
      printer.out << (number == 0 ? " carrying " : ", ") << printer.name(carry.value) << " = "
                  << printer.text(carry.start);
    printer.out << "\n";
    region(body);
    for (const Carry &carry : block.carries)
      line() << "  next " << printer.name(carry.value) << " = " << printer.text(carry.next) << "\n";
    if (block.repeat)
      line() << "  while " << printer.text(block.repeat) << "\n";
    for (const Carry &carry : block.carries) {
      const std::string carried = printer.name(carry.value);
      printer.names[carry.result] = carried;
    }
  }

  Printer &printer;
  unsigned depth = 0;
};

void Printer::print(const Nest &nest) {
  Walk walk(*this);
  const Schedule schedule(nest);
  walk.region(schedule.top());
  for (const Exit &exit : nest.exits) {
    out << "  " << (exit.taken ? "if " + text(exit.taken) + " " : "") << "leave(";
    interleaveComma(exit.values, out, [&](const Node *value) { out << text(value); });
    out << ")\n";
  }
  for (const Assumption &assumption : nest.assumptions) {
    if (assumption.form == Assumption::Form::Holds)
      out << "  assuming " << text(assumption.condition) << "\n";
    else
      out << "  assuming " << text(assumption.index)
          << (assumption.form == Assumption::Form::NonNegative ? " >= 0\n" : " fits\n");
  }
  for (const Cell &cell : nest.cells)
    out << "  keeping [" << text(cell.front()->pointer()) << "] in a value\n";
}

std::string describeAccessed(const Node &access) {
  return access.scratch() ? "scratch space" : describeAccessed(*access.origin);
}

std::string describeAccessed(const Instruction &access) {
  const Value *pointer = getLoadStorePointerOperand(&access);
  const Value *object = namedBase(pointer ? *pointer : *access.getOperand(0), access.getDebugLoc());
  if (const std::string name = sourceName(*object, access.getDebugLoc()); !name.empty())
    return "'" + name + "'";
  if (const auto *parameter = dyn_cast<Argument>(object))
    return "parameter " + utostr(parameter->getArgNo() + 1);
  return "an array";
}

} // namespace gyre

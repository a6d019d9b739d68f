#include "transform/widen/Shortcuts.h"

#include "nest/Ranges.h"
#include "transform/widen/StepMaker.h"

#include "llvm/Analysis/ConstantFolding.h"

using namespace llvm;

namespace gyre {
namespace {

using Parts = Widener::Parts;

class Shortcuts : public StepMaker {
public:
  using StepMaker::StepMaker;

  bool divideInFloats(Node &division);
  bool lookUpTable(Node &load);
  bool loadRepeated(Node &load, Block &into);
  bool accessPacked(Node &access, Block &into, Node *mask);
};

// A quotient of 32-bit integers that is not whole is at least 2^-32 of itself away from one, which a double
// resolves. Raising a reciprocal by 2^-40 keeps whole quotients from falling short. Nothing here can trap.
bool Shortcuts::divideInFloats(Node &division) {
  const unsigned opcode = division.operation.opcode;
  const bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  if (!Instruction::isIntDivRem(opcode) || !fits(division.operands[0], 32, isSigned) ||
      !fits(division.operands[1], 32, isSigned) || !widener.machine.dividesFasterInFloats(lanes.count))
    return false;
  Node *dividend = division.operands[0];
  Node *divisor = division.operands[1];
  Type *real = Type::getDoubleTy(graph.context);
  Type *word = graph.integerType(32);
  const bool asSigned = isSigned || (fits(dividend, 31, false) && fits(divisor, 31, false));
  const auto toReal = [&](Node *value) {
    return graph.cast(asSigned ? Instruction::SIToFP : Instruction::UIToFP,
                      graph.resize(value, word, isSigned), real);
  };
  Node *ratio =
      varying(divisor)
          ? graph.binary(Instruction::FDiv, toReal(dividend), toReal(divisor))
          : graph.binary(Instruction::FMul, toReal(dividend),
                         graph.binary(Instruction::FDiv, graph.input(ConstantFP::get(real, 1 + 0x1p-40)),
                                      toReal(divisor)));
  // In a wider type, the least 32-bit integer may be divided by -1.
  Type *whole = isSigned && division.bits() > 32 ? division.type : word;
  Node *result = graph.resize(graph.cast(asSigned ? Instruction::FPToSI : Instruction::FPToUI, ratio, whole),
                              division.type, isSigned);
  if (opcode == Instruction::SRem || opcode == Instruction::URem)
    result = graph.binary(Instruction::Sub, dividend, graph.binary(Instruction::Mul, result, divisor));
  for (const unsigned part : seq(parts))
    widener.define(division, part, widener.vector(result, part));
  return true;
}

/// A load from a constant table that fits in a register is a shuffle.
bool Shortcuts::lookUpTable(Node &load) {
  const Node *address = load.pointer();
  auto *table = load.kind == Kind::Load && address->kind == Kind::Address
                    ? dyn_cast_or_null<GlobalVariable>(address->pointer()->constant())
                    : nullptr;
  if (!table || !table->isConstant() || !table->hasDefinitiveInitializer() || load.type->isPointerTy() ||
      varying.stride(address))
    return false;
  const std::optional<Machine::TableLookup> lookup = widener.machine.tableLookup(lanes.count, load.bits());
  const int64_t size = graph.sizeOf(load.type);
  const Index::Division entry = address->index.dividedBy(size);
  // The source reads inside the table, whatever range its index seems to have.
  const WideInt entries =
      std::min<WideInt>(graph.sizeOf(table->getValueType()) / size, rangeOf(entry.quotient).high + 1);
  if (!lookup || !entry.remainder.isZero() || entries > lookup->entries)
    return false;
  Type *element = graph.integerType(load.bits());
  SmallVector<Constant *, 32> contents;
  for (const unsigned lane : seq(lookup->tableLanes)) {
    const unsigned number = lane % lookup->entries;
    contents.push_back(number < entries ? ConstantFoldLoadFromConst(table->getInitializer(), element,
                                                                    APInt(64, number * size), graph.layout)
                                        : Constant::getNullValue(element));
    if (!isa_and_nonnull<ConstantInt>(contents.back()))
      return false;
  }
  Node *symbol = entry.quotient.asSymbol();
  Node *number = symbol ? graph.resize(symbol, element, true) : graph.index(entry.quotient, element);
  for (const unsigned part : seq(parts)) {
    Node *found = graph.intrinsic(
        lookup->intrinsic, lanes.of(element),
        {graph.input(ConstantVector::get(contents)), graph.freeze(widener.vector(number, part))});
    widener.define(load, part, graph.cast(Instruction::BitCast, found, lanes.of(load.type)));
  }
  return true;
}

/// In `key[i % 4]` and `chroma[i / 2]`, a few elements fill all the lanes.
bool Shortcuts::loadRepeated(Node &load, Block &into) {
  const Node *address = load.pointer();
  if (load.kind != Kind::Load || !lanes.count.isFixed() || address->kind != Kind::Address ||
      varying(address->pointer()))
    return false;
  SmallVector<Node *, 4> moving = address->index.symbols();
  erase_if(moving, [&](const Node *symbol) { return !varying(symbol); });
  const Node *digit = moving.size() == 1 ? moving.front() : nullptr;
  if (digit && digit->is(Instruction::ZExt))
    digit = digit->operands[0];
  if (!digit || (!digit->is(Instruction::And) && !digit->is(Instruction::LShr)) ||
      digit->operands[0]->kind != Kind::Index || varying.stride(digit->operands[0]->index) != Index(1) ||
      !digit->operands[1]->integer())
    return false;
  const APInt &number = *digit->operands[1]->integer();
  const unsigned count = lanes.count.getFixedValue();
  const bool cycles = digit->is(Instruction::And);
  if (cycles ? !number.isMask() || number.uge(count - 1) : number.uge(Log2_32(count)) || digit->bits() < 8)
    return false;
  const unsigned period = cycles ? number.getZExtValue() + 1 : 1U << number.getZExtValue();
  const Lanes distinct(graph, ElementCount::getFixed(cycles ? period : count / period));
  // From a multiple of the lanes, the distinct subscripts rise by one and cannot wrap.
  const bool contiguous =
      uniform(digit->operands[0]->index).dividedBy(count).remainder.isZero() &&
      address->index.slope(moving.front()) == Index(graph.sizeOf(load.type)) &&
      graph.layout.getTypeSizeInBits(load.type) == graph.layout.getTypeAllocSizeInBits(load.type);
  if (!contiguous && !cycles)
    return false;
  Node *repeated = nullptr;
  for (const unsigned part : seq(parts)) {
    const auto at = [&](unsigned lane, Type *type) {
      return append(load, into, type, widener.lane(load.pointer(), part, lane), nullptr);
    };
    if (!repeated || !cycles)
      repeated =
          graph.shuffle(contiguous ? at(0, distinct.of(load.type))
                                   : distinct.build(map_to_vector(
                                         seq(period), [&](unsigned lane) { return at(lane, load.type); })),
                        nullptr, map_to_vector(seq(count), [&](unsigned lane) {
                          return static_cast<int>(cycles ? lane % period : lane / period);
                        }));
    widener.define(load, part, repeated);
  }
  return true;
}

/// An access at a position that counts the iterations which make it.
bool Shortcuts::accessPacked(Node &access, Block &into, Node *mask) {
  const Node *address = access.pointer();
  const bool overwrites = access.kind == Kind::Store && !mask;
  if ((!varying(mask) && !overwrites) || !lanes.count.isFixed() || lanes.count.isScalar() ||
      address->kind != Kind::Address || access.scope != &widener.source || varying(address->pointer()) ||
      graph.layout.getTypeAllocSizeInBits(access.accessType()) !=
          graph.layout.getTypeSizeInBits(access.accessType()))
    return false;
  const int64_t size = graph.sizeOf(access.accessType());
  for (Node *position : address->index.symbols()) {
    const Index rest = address->index - Index::of(position) * size;
    WideCarry *tally =
        position->kind == Kind::Carried && !varying(rest) ? widener.carrierOf(position) : nullptr;
    Node *counted = tally ? tally->countedCondition() : nullptr;
    if (!counted || (!overwrites && conjuncts(access.mask) != conjuncts(counted)))
      continue;
    for (const unsigned part : seq(parts)) {
      Parts operands{graph.address(uniform(address->pointer()),
                                   uniform(rest) + symbolOrConstant(tally->countBefore(part)) * size)};
      if (access.kind == Kind::Store)
        operands.push_back(widener.vector(access.stored(), part));
      // In `out[kept] = x; kept += c`, the next iteration overwrites what one does not keep.
      Node *lanesOn = overwrites ? graph.freeze(widener.vector(counted, part)) : widener.vector(mask, part);
      if (overwrites && part + 1 == parts)
        lanesOn = graph.binary(Instruction::Or, lanesOn,
                               lanes.withLast(graph.integer(lanesOn->type, 0), graph.boolean(true)));
      Node *packed = append(access, into, lanes.of(access.accessType()), operands, lanesOn);
      packed->operation.flags.packed = true;
      packed->alignment = commonAlignment(access.alignment, size);
      widener.define(access, part, packed);
    }
    return true;
  }
  return false;
}

} // namespace

bool takeShortcut(Widener &widener, Node &step, Block &into, Node *mask) {
  Shortcuts shortcuts(widener);
  if (step.kind == Kind::Effect)
    return shortcuts.divideInFloats(step);
  return shortcuts.lookUpTable(step) || (!mask && shortcuts.loadRepeated(step, into)) ||
         shortcuts.accessPacked(step, into, mask);
}

} // namespace gyre

#include "transform/widen/WidenSteps.h"

#include "nest/Ranges.h"
#include "transform/widen/InnerLoops.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gyre {
namespace {

using Parts = Widener::Parts;

class Steps {
public:
  explicit Steps(Widener &widener) : widener(widener) {}

  void widenGroup(const Group &group, Block &into, Node *active);

private:
  bool accessPacked(Node &access, Block &into, Node *mask);
  [[nodiscard]] bool isStoreWithoutInstruction(const Node &access, const Node *mask, bool scattered) const {
    constexpr unsigned fewestLanes = 8;
    return access.kind == Kind::Store && varying(mask) && lanes.count.isFixed() &&
           lanes.count.getFixedValue() >= fewestLanes &&
           !widener.machine.hasMasked(true, scattered, cast<VectorType>(lanes.of(access.accessType())),
                                      access.alignment);
  }
  bool lookUpTable(Node &load);
  bool loadRepeated(Node &load, Block &into);
  bool divideInFloats(Node &division);
  void storeUnderMask(Node &store, Block &into, Node *address, Node *value, Node *mask);
  void widenEffect(Node &effect, Block &into, Node *mask);
  void widenAccess(Node &access, Block &into, Node *mask);
  void accessContiguous(Node &access, bool reversed, Block &into, Node *mask);
  void accessScattered(Node &access, Block &into, Node *mask);
  void loadRecords(const Group &group, int64_t stride, Block &into);
  void loadScalableRecords(const Group &group, Block &into);
  void storeRecords(const Group &group, int64_t stride, Block &into);
  [[nodiscard]] bool masksGapsCheaply(const Group &group, int64_t stride) const;
  void storeAroundGaps(const Group &group, int64_t stride, Block &into);
  Node *interleave(Parts fields);
  /// A load or store of whole records, or of some of their elements.
  Node *accessRecords(const Group &group, Block &into, Type *type, ArrayRef<Node *> operands);
  void stepByLanes(Node &step, Block &into, Node *mask);
  void loadEachLane(Node &load, Block &into);
  /// The address of an access whose stride is known, in the given lane, plus some bytes.
  Node *addressAt(const Node &access, unsigned part, const Index &number, int64_t bytes = 0);
  Node *append(const Node &model, Block &into, Type *type, ArrayRef<Node *> operands, Node *mask);

  Widener &widener;
  Graph &graph = widener.graph;
  const Lanes &lanes = widener.lanes;
  const Varying &varying = widener.varying;
  Substitution &uniform = widener.uniform;
  unsigned parts = widener.parts;
};

Node *Steps::append(const Node &model, Block &into, Type *type, ArrayRef<Node *> operands, Node *mask) {
  into.steps.push_back(
      graph.stepLike(model, into, model.type->isVoidTy() ? model.type : type, operands, mask));
  return into.steps.back();
}

void Steps::widenGroup(const Group &group, Block &into, Node *active) {
  Node &step = *group.front();
  if (step.kind == Kind::Nested) {
    widenInnerLoop(widener, *step.block, into, active);
    return;
  }
  Node *mask = graph.both(active, step.mask);
  if (!varying(&step)) {
    const SmallVector<Node *, 3> operands = uniform(step.operands);
    uniform.set(&step, append(step, into, step.type, operands, widener.anyLane(mask)));
    return;
  }
  if (step.kind == Kind::Effect) {
    if (!divideInFloats(step))
      widenEffect(step, into, mask);
    return;
  }
  if (group.size() == 1 &&
      (lookUpTable(step) || (!mask && loadRepeated(step, into)) || accessPacked(step, into, mask)))
    return;
  for (Node *member : group)
    if (member->kind == Kind::Load && !mask && widener.isAddressWork(member) && lanes.count.isFixed())
      loadEachLane(*member, into);
  const int64_t stride = elementStride(step, varying, graph).value_or(0);
  const bool complete = std::ssize(group) == std::abs(stride);
  const bool inRecords = std::abs(stride) > 1 && !mask && lanes.count.isVector() &&
                         (lanes.count.isFixed() || std::abs(stride) <= widener.machine.mostScalableFields());
  if (inRecords && step.kind == Kind::Store && complete)
    storeRecords(group, stride, into);
  else if (inRecords && step.kind == Kind::Store && masksGapsCheaply(group, stride))
    storeAroundGaps(group, stride, into);
  else if (inRecords && lanes.count.isScalable() && complete && stride > 0)
    loadScalableRecords(group, into);
  else if (inRecords && lanes.count.isFixed() && step.kind == Kind::Load &&
           (complete || step.scratch() || !mustSuppressSpeculation(*cast<LoadInst>(step.origin))))
    loadRecords(group, stride, into);
  else
    for (Node *member : group)
      widenAccess(*member, into, mask);
}

void Steps::stepByLanes(Node &step, Block &into, Node *mask) {
  for (const unsigned part : seq(parts))
    widener.define(step, part, widener.byLanes([&](unsigned number) {
      const auto own = [&](Node *node) { return widener.lane(node, part, number); };
      const SmallVector<Node *, 3> operands = map_to_vector<3>(step.operands, own);
      return append(step, into, step.type, operands, own(mask));
    }));
}

/// Loads the lanes as scalars too. Whichever form nothing uses is pruned.
void Steps::loadEachLane(Node &load, Block &into) {
  for (const unsigned part : seq(parts))
    for (const unsigned number : seq(lanes.count.getFixedValue()))
      widener.laneMap(part, number)
          .set(&load, append(load, into, load.type, widener.lane(load.pointer(), part, number), nullptr));
}

void Steps::widenEffect(Node &effect, Block &into, Node *mask) {
  const bool divides = Instruction::isIntDivRem(effect.operation.opcode);
  for (const unsigned part : seq(parts)) {
    Parts operands;
    const std::optional<Operation> operation =
        divides || !varying(mask) ? widener.wideOperation(effect, part, operands) : std::nullopt;
    if (!operation) {
      stepByLanes(effect, into, mask);
      return;
    }
    // Lanes that the source skips divide by one.
    if (varying(mask))
      operands[1] =
          graph.select(widener.vector(mask, part), operands[1], graph.integer(operands[1]->type, 1));
    Node *result =
        append(effect, into, lanes.of(effect.type), operands, varying(mask) ? nullptr : uniform(mask));
    result->operation = *operation;
    widener.define(effect, part, result);
  }
}

// A quotient of 32-bit integers that is not whole is at least 2^-32 of itself away from one, which a double
// resolves. Raising a reciprocal by 2^-40 keeps whole quotients from falling short. Nothing here can trap.
bool Steps::divideInFloats(Node &division) {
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
bool Steps::lookUpTable(Node &load) {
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
bool Steps::loadRepeated(Node &load, Block &into) {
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
bool Steps::accessPacked(Node &access, Block &into, Node *mask) {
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

/// Without a masked store: one plain store if all lanes are on, and otherwise a loop over those that are.
/// `address` is the first lane's, or a vector.
void Steps::storeUnderMask(Node &store, Block &into, Node *address, Node *value, Node *mask) {
  const int64_t size = graph.sizeOf(store.accessType());
  const Align alignment = commonAlignment(store.alignment, size);
  Node *bits = lanes.asBits(mask);
  Node *none = graph.integer(bits->type, 0);
  Node *some = graph.compare(CmpInst::ICMP_NE, bits, none);
  if (!address->type->isVectorTy()) {
    Node *all = graph.compare(CmpInst::ICMP_EQ, bits, graph.integer(bits->type, -1));
    append(store, into, store.type, {address, value}, all)->alignment = alignment;
    some = graph.both(graph.negate(all), some);
  }
  Block &each = *graph.loop(into, some);
  each.origin = widener.source.origin;
  each.role = Block::Role::Remainder;
  each.expectedRuns = lanes.count.getFixedValue() / 2.0;
  Carry &left = each.carries[graph.carry(each, bits)];
  left.next = graph.binary(Instruction::And, left.value,
                           graph.binary(Instruction::Add, left.value, graph.integer(bits->type, -1)));
  each.repeat = graph.compare(CmpInst::ICMP_NE, left.next, none);
  const Index lane =
      Index::of(graph.resize(graph.intrinsic(Intrinsic::cttz, bits->type, {left.value, graph.boolean(true)}),
                             graph.countType(), false));
  Node *pointer =
      address->type->isVectorTy() ? graph.extract(address, lane) : graph.address(address, lane * size);
  append(store, each, store.type, {pointer, graph.extract(value, lane)}, nullptr)->alignment = alignment;
  into.steps.push_back(each.owner);
}

Node *Steps::addressAt(const Node &access, unsigned part, const Index &number, int64_t bytes) {
  Node *address = access.pointer();
  const Index stride = uniform(varying.stride(address).value_or(0));
  return graph.address(uniform(address->pointer()),
                       uniform(address->index) + stride * (lanes.size() * part + number) + bytes);
}

void Steps::widenAccess(Node &access, Block &into, Node *mask) {
  const std::optional<int64_t> stride = elementStride(access, varying, graph);
  if (stride && std::abs(*stride) == 1) {
    accessContiguous(access, *stride < 0, into, mask);
    return;
  }
  if (!varying(access.pointer()) && !varying(mask)) {
    Node *last = lanes.last(widener.vector(access.stored(), parts - 1));
    append(access, into, access.type, {uniform(access.pointer()), last}, uniform(mask));
    return;
  }
  auto *type = dyn_cast<VectorType>(lanes.of(access.accessType()));
  if (type && (varying(mask) || type->isScalableTy() ||
               (widener.machine.core.fastGather &&
                widener.machine.hasMasked(access.kind == Kind::Store, true, type, access.alignment))))
    accessScattered(access, into, mask);
  else
    stepByLanes(access, into, mask);
}

void Steps::accessContiguous(Node &access, bool reversed, Block &into, Node *mask) {
  const auto inMemoryOrder = [&](Node *value) { return reversed ? lanes.reverse(value) : value; };
  for (const unsigned part : seq(parts)) {
    Parts operands{addressAt(access, part, reversed ? lanes.size() - 1 : 0)};
    if (access.kind == Kind::Store)
      operands.push_back(inMemoryOrder(widener.vector(access.stored(), part)));
    if (isStoreWithoutInstruction(access, mask, false)) {
      storeUnderMask(access, into, operands[0], operands[1], inMemoryOrder(widener.vector(mask, part)));
      continue;
    }
    // LLVM 22's x86 back end can unmask a register's worth of a load whose mask is constant there.
    if (access.kind == Kind::Load && widener.inRange && widener.hasConstantRange() &&
        widener.machine.splitsMasks(lanes.of(access.type)))
      widener.fail("its last iterations would need a mask of several registers");
    Node *wideAccess = append(access, into, lanes.of(access.accessType()), operands,
                              inMemoryOrder(widener.maskFor(mask, part)));
    wideAccess->alignment = commonAlignment(access.alignment, graph.sizeOf(access.accessType()));
    // LLVM 22 merges a masked load into a select on the same mask, and so moves it past any store in between.
    // A tail mask reaches selects only through carried values and divisors.
    const bool mayMeetSelect =
        mask != widener.inRange || !widener.source.carries.empty() ||
        any_of(widener.source.steps, [](const Node *step) { return step->kind == Kind::Effect; });
    const bool pinned = access.kind == Kind::Load && varying(mask) && mayMeetSelect &&
                        widener.subject.mayBeOverwritten(access);
    widener.define(access, part, inMemoryOrder(pinned ? graph.freeze(wideAccess) : wideAccess));
  }
}

void Steps::accessScattered(Node &access, Block &into, Node *mask) {
  for (const unsigned part : seq(parts)) {
    const Parts operands =
        map_to_vector<4>(access.operands, [&](Node *operand) { return widener.vector(operand, part); });
    if (isStoreWithoutInstruction(access, mask, true))
      storeUnderMask(access, into, operands[0], operands[1], widener.vector(mask, part));
    else
      widener.define(
          access, part,
          append(access, into, lanes.of(access.accessType()), operands, widener.maskFor(mask, part)));
  }
}

// Only bytes between the lowest and the highest that the source reads are loaded. If the records end in a
// gap, the upper half is therefore loaded that much lower, overlapping the lower half.
void Steps::loadRecords(const Group &group, int64_t stride, Block &into) {
  const Node &first = *group.front();
  const auto count = static_cast<int>(lanes.count.getFixedValue());
  const auto fields = static_cast<int>(std::abs(stride));
  const int gap = fields - 1 - static_cast<int>(fieldOf(*group.back(), first, graph));
  const int64_t size = graph.sizeOf(first.type);
  const int half = count * fields / 2;
  for (const unsigned part : seq(parts)) {
    const auto load = [&](int from, int elements) {
      return accessRecords(group, into, FixedVectorType::get(first.type, elements),
                           {addressAt(first, part, stride < 0 ? count - 1 : 0, from * size)});
    };
    Node *lower = load(0, gap == 0 ? 2 * half : half);
    Node *upper = gap == 0 ? nullptr : load(half - gap, half);
    for (const Node *member : group) {
      SmallVector<int, 16> picks = createStrideMask(fieldOf(*member, first, graph), fields, count);
      for (int &pick : picks)
        pick += pick >= half ? gap : 0;
      if (stride < 0)
        std::ranges::reverse(picks);
      widener.define(*member, part, graph.shuffle(lower, upper, picks));
    }
  }
}

void Steps::loadScalableRecords(const Group &group, Block &into) {
  const Node &first = *group.front();
  const unsigned fields = group.size();
  Type *field = lanes.of(first.type);
  for (const unsigned part : seq(parts)) {
    Node *records = accessRecords(group, into, VectorType::get(first.type, lanes.count * fields),
                                  {addressAt(first, part, 0)});
    Node *apart =
        graph.intrinsic(Intrinsic::getDeinterleaveIntrinsicID(fields),
                        StructType::get(graph.context, SmallVector<Type *>(fields, field)), {records});
    for (const auto [number, member] : enumerate(group))
      widener.define(*member, part,
                     graph.op({.opcode = Instruction::ExtractValue, .immediates = {static_cast<int>(number)}},
                              field, {apart}));
  }
}

Node *Steps::interleave(Parts fields) {
  const unsigned number = fields.size();
  if (lanes.count.isScalable())
    return graph.intrinsic(Intrinsic::getInterleaveIntrinsicID(number),
                           VectorType::get(fields[0]->type->getScalarType(), lanes.count * number), fields);
  fields = concatenate(graph, fields, 2);
  return graph.shuffle(fields[0], fields[1], createInterleaveMask(lanes.count.getFixedValue(), number));
}

void Steps::storeRecords(const Group &group, int64_t stride, Block &into) {
  for (const unsigned part : seq(parts)) {
    Node *records = interleave(map_to_vector<4>(group, [&](const Node *member) {
      Node *value = widener.vector(member->stored(), part);
      return stride < 0 ? lanes.reverse(value) : value;
    }));
    accessRecords(group, into, records->type,
                  {addressAt(*group.front(), part, stride < 0 ? lanes.size() - 1 : 0), records});
  }
}

bool Steps::masksGapsCheaply(const Group &group, int64_t stride) const {
  const Machine &machine = widener.machine;
  const Node &first = *group.front();
  if (stride < 0 || lanes.count.isScalable() || machine.core.fastGather)
    return false;
  auto *type = VectorType::get(first.accessType(), lanes.count * stride);
  const auto registers =
      static_cast<double>(divideCeil(8 * graph.sizeOf(type), std::max(1U, machine.vectorBits())));
  return machine.hasMasked(true, false, type, first.alignment) &&
         registers * (machine.core.maskedStore + 1) <
             static_cast<double>(group.size() * lanes.count.getFixedValue());
}

// The vector starts where a record seems to, so that the next records' loads need not wait for it.
void Steps::storeAroundGaps(const Group &group, int64_t stride, Block &into) {
  const Node &first = *group.front();
  const int64_t size = graph.sizeOf(first.accessType());
  const int64_t lead = std::min<int64_t>(mod(first.pointer()->index.constant() / size, stride),
                                         stride - 1 - fieldOf(*group.back(), first, graph));
  for (const unsigned part : seq(parts)) {
    Parts values(stride, graph.poison(lanes.of(first.accessType())));
    SmallVector<Constant *, 64> written(stride * lanes.count.getFixedValue(),
                                        ConstantInt::getFalse(graph.context));
    for (const Node *member : group) {
      const int64_t field = lead + fieldOf(*member, first, graph);
      values[field] = widener.vector(member->stored(), part);
      for (size_t element = field; element < written.size(); element += stride)
        written[element] = ConstantInt::getTrue(graph.context);
    }
    Node *records = interleave(values);
    accessRecords(group, into, records->type, {addressAt(first, part, 0, -lead * size), records})->mask =
        graph.input(ConstantVector::get(written));
  }
}

Node *Steps::accessRecords(const Group &group, Block &into, Type *type, ArrayRef<Node *> operands) {
  const Node &first = *group.front();
  Node *access = append(first, into, type, operands, nullptr);
  access->alignment = commonAlignment(first.alignment, graph.sizeOf(first.accessType()));
  for (const Node *member : group)
    access->standFor(*member);
  return access;
}

} // namespace

void widenGroup(Widener &widener, const Group &group, Block &into, Node *active) {
  Steps(widener).widenGroup(group, into, active);
}

} // namespace gyre

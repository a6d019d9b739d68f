#include "transform/widen/WidenSteps.h"

#include "transform/widen/InnerLoops.h"
#include "transform/widen/Records.h"
#include "transform/widen/Shortcuts.h"
#include "transform/widen/StepMaker.h"

using namespace llvm;

namespace gyre {
namespace {

using Parts = Widener::Parts;

class Steps : public StepMaker {
public:
  using StepMaker::StepMaker;

  void widenGroup(const Group &group, Block &into, Node *active);

private:
  [[nodiscard]] bool isStoreWithoutInstruction(const Node &access, const Node *mask, bool scattered) const {
    constexpr unsigned fewestLanes = 8;
    return access.kind == Kind::Store && varying(mask) && lanes.count.isFixed() &&
           lanes.count.getFixedValue() >= fewestLanes &&
           !widener.machine.hasMasked(true, scattered, cast<VectorType>(lanes.of(access.accessType())),
                                      access.alignment);
  }
  void storeUnderMask(Node &store, Block &into, Node *address, Node *value, Node *mask);
  void widenEffect(Node &effect, Block &into, Node *mask);
  void widenAccess(Node &access, Block &into, Node *mask);
  void accessContiguous(Node &access, bool reversed, Block &into, Node *mask);
  void accessScattered(Node &access, Block &into, Node *mask);
  void stepByLanes(Node &step, Block &into, Node *mask);
  void loadEachLane(Node &load, Block &into);
};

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
  if (group.size() == 1 && takeShortcut(widener, step, into, mask))
    return;
  if (step.kind == Kind::Effect) {
    widenEffect(step, into, mask);
    return;
  }
  for (Node *member : group)
    if (member->kind == Kind::Load && !mask && widener.isAddressWork(member) && lanes.count.isFixed())
      loadEachLane(*member, into);
  if (mask || !widenRecords(widener, group, into))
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

} // namespace

void widenGroup(Widener &widener, const Group &group, Block &into, Node *active) {
  Steps(widener).widenGroup(group, into, active);
}

} // namespace gyre

#include "transform/widen/WidenSteps.h"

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
  void widenLoop(const Block &inner, Block &into, Node *active);
  void widenEffect(Node &effect, Block &into, Node *mask);
  void widenAccess(Node &access, Block &into, Node *mask);
  void accessContiguous(Node &access, bool reversed, Block &into, Node *mask);
  void accessScattered(Node &access, Block &into, Node *mask);
  void loadRecords(const Group &group, int64_t stride, Block &into);
  void loadScalableRecords(const Group &group, Block &into);
  void storeRecords(const Group &group, int64_t stride, Block &into);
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
    widenLoop(*step.block, into, active);
    return;
  }
  Node *mask = graph.both(active, step.mask);
  if (!varying(&step)) {
    const SmallVector<Node *, 3> operands = uniform(step.operands);
    uniform.set(&step, append(step, into, step.type, operands, widener.anyLane(mask)));
    return;
  }
  if (step.kind == Kind::Effect) {
    widenEffect(step, into, mask);
    return;
  }
  for (Node *member : group)
    if (member->kind == Kind::Load && !mask && widener.isAddressWork(member) && lanes.count.isFixed())
      loadEachLane(*member, into);
  const int64_t stride = elementStride(step, varying, graph).value_or(0);
  const bool complete = std::ssize(group) == std::abs(stride);
  const bool inRecords = std::abs(stride) > 1 && !mask && lanes.count.isVector();
  if (inRecords && step.kind == Kind::Store && complete)
    storeRecords(group, stride, into);
  else if (inRecords && lanes.count.isScalable() && complete && stride > 0)
    loadScalableRecords(group, into);
  else if (inRecords && lanes.count.isFixed() && step.kind == Kind::Load &&
           (complete || !mustSuppressSpeculation(*cast<LoadInst>(step.origin))))
    loadRecords(group, stride, into);
  else
    for (Node *member : group)
      widenAccess(*member, into, mask);
}

// The loop runs if any lane enters it. The other lanes keep their starts, and their steps are masked.
void Steps::widenLoop(const Block &inner, Block &into, Node *active) {
  Node *entered = graph.both(active, inner.owner->mask);
  Block &copy = *graph.loop(into, widener.anyLane(entered));
  copy.count = uniform(*inner.count);
  copy.origin = inner.origin;
  copy.role = Block::Role::InLanes;
  copy.expectedRuns = inner.expectedRuns;
  uniform.setCounter(inner.counter, Index::of(copy.counter));

  const auto forEachCopy = [&](function_ref<void(const Carry &, unsigned part, size_t position)> visit) {
    size_t position = 0;
    for (const Carry &carry : inner.carries)
      for (const unsigned part : seq(varying(carry.value) ? parts : 1))
        visit(carry, part, position++);
  };
  const auto valueOf = [&](const Carry &carry, Node *node, unsigned part) {
    return varying(carry.value) ? widener.vector(node, part) : uniform(node);
  };
  const auto bind = [&](const Node *node, unsigned part, Node *value) {
    varying(node) ? widener.define(*node, part, value) : uniform.set(node, value);
  };
  forEachCopy([&](const Carry &carry, unsigned part, size_t position) {
    graph.carry(copy, valueOf(carry, carry.start, part), carry.value->origin);
    bind(carry.value, part, copy.carries[position].value);
  });
  for (Node *step : inner.steps)
    widenGroup({step}, copy, varying(entered) ? entered : nullptr);
  forEachCopy([&](const Carry &carry, unsigned part, size_t position) {
    Carry &own = copy.carries[position];
    own.next = valueOf(carry, carry.next, part);
    Node *ran = varying(inner.owner->mask) ? widener.vector(inner.owner->mask, part) : nullptr;
    bind(carry.result, part, graph.select(ran, own.result, own.start));
  });
  into.steps.push_back(copy.owner);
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
    Node *wideAccess = append(access, into, lanes.of(access.accessType()), operands,
                              inMemoryOrder(widener.maskFor(mask, part)));
    wideAccess->alignment = commonAlignment(access.alignment, graph.sizeOf(access.accessType()));
    // LLVM 22 merges a masked load into a select on the same mask, and so moves it past any store in between.
    // A tail mask reaches selects only through carried values and divisors.
    const bool mayMeetSelect = mask != widener.inRange || !widener.source.carries.empty() ||
                               any_of(widener.source.steps, [](const Node *step) { return step->kind == Kind::Effect; });
    const bool pinned = access.kind == Kind::Load && varying(mask) && mayMeetSelect && widener.subject.mayBeOverwritten(access);
    widener.define(access, part, inMemoryOrder(pinned ? graph.freeze(wideAccess) : wideAccess));
  }
}

void Steps::accessScattered(Node &access, Block &into, Node *mask) {
  for (const unsigned part : seq(parts)) {
    const Parts operands =
        map_to_vector<4>(access.operands, [&](Node *operand) { return widener.vector(operand, part); });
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
  // Joining pairs, padded with poison, puts the fields end to end in two vectors.
  const unsigned count = lanes.count.getFixedValue();
  for (unsigned length = count; fields.size() > 2; length *= 2) {
    Parts joined;
    for (size_t piece = 0; piece < fields.size(); piece += 2)
      joined.push_back(graph.shuffle(fields[piece], piece + 1 < fields.size() ? fields[piece + 1] : nullptr,
                                     createSequentialMask(0, 2 * length, 0)));
    fields = joined;
  }
  return graph.shuffle(fields[0], fields[1], createInterleaveMask(count, number));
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

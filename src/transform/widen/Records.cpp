#include "transform/widen/Records.h"

#include "transform/widen/StepMaker.h"

#include "llvm/Analysis/Loads.h"
#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gyre {
namespace {

using Parts = Widener::Parts;

class Records : public StepMaker {
public:
  using StepMaker::StepMaker;

  bool widen(const Group &group, Block &into);

private:
  void loadRecords(const Group &group, int64_t stride, Block &into);
  void loadScalableRecords(const Group &group, Block &into);
  void storeRecords(const Group &group, int64_t stride, Block &into);
  [[nodiscard]] bool masksGapsCheaply(const Group &group, int64_t stride) const;
  void storeAroundGaps(const Group &group, int64_t stride, Block &into);
  Node *interleave(Parts fields);
  /// A load or store of whole records, or of some of their elements.
  Node *accessRecords(const Group &group, Block &into, Type *type, ArrayRef<Node *> operands);
};

bool Records::widen(const Group &group, Block &into) {
  const Node &step = *group.front();
  const int64_t stride = elementStride(step, varying, graph).value_or(0);
  const bool complete = std::ssize(group) == std::abs(stride);
  const bool inRecords = std::abs(stride) > 1 && lanes.count.isVector() &&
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
    return false;
  return true;
}

// Only bytes between the lowest and the highest that the source reads are loaded. If the records end in a
// gap, the upper half is therefore loaded that much lower, overlapping the lower half.
void Records::loadRecords(const Group &group, int64_t stride, Block &into) {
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

void Records::loadScalableRecords(const Group &group, Block &into) {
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

Node *Records::interleave(Parts fields) {
  const unsigned number = fields.size();
  if (lanes.count.isScalable())
    return graph.intrinsic(Intrinsic::getInterleaveIntrinsicID(number),
                           VectorType::get(fields[0]->type->getScalarType(), lanes.count * number), fields);
  fields = concatenate(graph, fields, 2);
  return graph.shuffle(fields[0], fields[1], createInterleaveMask(lanes.count.getFixedValue(), number));
}

void Records::storeRecords(const Group &group, int64_t stride, Block &into) {
  for (const unsigned part : seq(parts)) {
    Node *records = interleave(map_to_vector<4>(group, [&](const Node *member) {
      Node *value = widener.vector(member->stored(), part);
      return stride < 0 ? lanes.reverse(value) : value;
    }));
    accessRecords(group, into, records->type,
                  {addressAt(*group.front(), part, stride < 0 ? lanes.size() - 1 : 0), records});
  }
}

bool Records::masksGapsCheaply(const Group &group, int64_t stride) const {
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
void Records::storeAroundGaps(const Group &group, int64_t stride, Block &into) {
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

Node *Records::accessRecords(const Group &group, Block &into, Type *type, ArrayRef<Node *> operands) {
  const Node &first = *group.front();
  Node *access = append(first, into, type, operands, nullptr);
  access->alignment = commonAlignment(first.alignment, graph.sizeOf(first.accessType()));
  for (const Node *member : group)
    access->standFor(*member);
  return access;
}

} // namespace

bool widenRecords(Widener &widener, const Group &group, Block &into) {
  return Records(widener).widen(group, into);
}

} // namespace gyre

#include "transform/widen/Groups.h"

using namespace llvm;

namespace gyre {
namespace {

/// The bytes from `from` to `to`, if they are fields of the same stream of records.
std::optional<int64_t> distanceInStream(const Node &from, const Node &to) {
  if (from.kind != to.kind || to.mask || from.accessType() != to.accessType() ||
      to.pointer()->kind != Kind::Address || from.pointer()->pointer() != to.pointer()->pointer())
    return std::nullopt;
  return from.pointer()->index.distanceTo(to.pointer()->index);
}

/// The record whose first field is the lowest in `stream`, which loses its members.
Group takeRecord(SmallVector<Node *, 8> &stream, int64_t fields, int64_t size) {
  const Node &first = *stream.front();
  Group record;
  int64_t next = 0;
  erase_if(stream, [&](Node *access) {
    const int64_t distance = distanceInStream(first, *access).value_or(-1);
    if (distance < next || distance % size != 0 || distance >= fields * size)
      return false;
    next = distance + size;
    record.push_back(access);
    return true;
  });
  return record;
}

} // namespace

std::optional<int64_t> elementStride(const Node &access, const Varying &varying, const Graph &graph) {
  Type *type = access.accessType();
  const int64_t size = graph.sizeOf(type);
  const std::optional<Index> stride = varying.stride(access.pointer());
  // A vector packs its elements, so types with padding are never side by side.
  if (!stride || !stride->asConstant() ||
      graph.layout.getTypeSizeInBits(type) != graph.layout.getTypeAllocSizeInBits(type) ||
      stride->constant() % size != 0 || Interval::exactly(stride->constant() / size).magnitude() > mostFields)
    return std::nullopt;
  return stride->constant() / size;
}

int64_t fieldOf(const Node &access, const Node &first, const Graph &graph) {
  return distanceInStream(first, access).value_or(0) / graph.sizeOf(first.accessType());
}

SmallVector<Group, 8> groupSteps(const Block &loop, const Varying &varying, const Graph &graph) {
  DenseMap<const Node *, Group> records;
  for (Node *step : loop.steps) {
    if (!step->isLoadOrStore() || step->mask || records.contains(step))
      continue;
    const int64_t fields = std::abs(elementStride(*step, varying, graph).value_or(0));
    if (fields < 2)
      continue;
    SmallVector<Node *, 8> stream;
    copy_if(loop.steps, std::back_inserter(stream),
            [&](const Node *other) { return distanceInStream(*step, *other).has_value(); });
    stable_sort(stream, [&](const Node *a, const Node *b) {
      return distanceInStream(*step, *a) < distanceInStream(*step, *b);
    });
    while (!stream.empty()) {
      const Group record = takeRecord(stream, fields, graph.sizeOf(step->accessType()));
      for (Node *member : record)
        records[member] = record;
    }
  }
  SmallVector<Group, 8> groups;
  SmallPtrSet<const Node *, 16> taken;
  for (Node *step : loop.steps)
    if (!taken.contains(step)) {
      groups.push_back(records.lookup_or(step, Group{step}));
      taken.insert_range(groups.back());
    }
  return groups;
}

} // namespace gyre

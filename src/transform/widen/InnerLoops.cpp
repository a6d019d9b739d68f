// The loops inside a widened one. Such a loop runs if any lane enters it, and until the last lane has left.
// Where each lane walks along its own row, several iterations run in one, on blocks that are transposed in
// registers.
#include "transform/widen/InnerLoops.h"

#include "nest/Ranges.h"
#include "transform/widen/WidenSteps.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gyre {
namespace {

using Parts = Widener::Parts;

/// Shuffles are cheapest within this many bits.
constexpr unsigned shuffleBlockBits = 128;

class InnerLoop {
public:
  InnerLoop(Widener &widener, const Block &inner, Node *active)
      : widener(widener), graph(widener.graph), varying(widener.varying), inner(inner),
        entered(graph.both(active, inner.owner->mask)) {}

  void run(Block &into);

private:
  /// Visits each carry once if it is the same in all lanes, and otherwise once for each part.
  void forEachCopy(function_ref<void(const Carry &, unsigned part, size_t position)> visit) const;
  Node *valueOf(const Carry &carry, Node *node, unsigned part) {
    return varying(carry.value) ? widener.vector(node, part) : widener.uniform(node);
  }
  void bind(const Node *node, unsigned part, Node *value) {
    varying(node) ? widener.define(*node, part, value) : widener.uniform.set(node, value);
  }

  Block &open(Block &into, Node *mask, double runs, Parts &values);
  void close(Block &copy, const Parts &nexts);
  /// Widens the body for one inner iteration, and advances `values`.
  void iterate(Block &copy, const Index &iteration, Node *mask, Parts &values, unsigned column = 0);
  void runUniform(Block &into, Node *mask, const Index &first, const Index &count, double runs);
  void runDivergent(Block &into);
  void runInBlocks(Block &into);

  void findRowWalks();
  Parts transpose(Parts rows);

  void loadBlock(Node &load, Block &into);
  void storeBlock(Node &store, Block &into);

  Widener &widener;
  Graph &graph;
  const Varying &varying;
  const Block &inner;
  Node *entered;
  /// The carried values, as the loops so far leave them.
  Parts state;
  /// Accesses that step along a row in this loop, with a row for each lane.
  SmallVector<Node *, 2> rowWalks;
  unsigned blockSize = 1;
  /// For each such access and part, its vector in each iteration of a block.
  DenseMap<std::pair<const Node *, unsigned>, Parts> columns;
};

void InnerLoop::forEachCopy(function_ref<void(const Carry &, unsigned, size_t)> visit) const {
  size_t position = 0;
  for (const Carry &carry : inner.carries)
    for (const unsigned part : seq(varying(carry.value) ? widener.parts : 1))
      visit(carry, part, position++);
}

Block &InnerLoop::open(Block &into, Node *mask, double runs, Parts &values) {
  Block &copy = *graph.loop(into, mask);
  copy.origin = inner.origin;
  copy.role = Block::Role::InLanes;
  copy.expectedRuns = runs;
  for (Node *start : state)
    values.push_back(copy.carries[graph.carry(copy, start)].value);
  into.steps.push_back(copy.owner);
  return copy;
}

void InnerLoop::close(Block &copy, const Parts &nexts) {
  for (const auto [carry, next, value] : zip(copy.carries, nexts, state)) {
    carry.next = next;
    value = carry.result;
  }
}

void InnerLoop::iterate(Block &copy, const Index &iteration, Node *mask, Parts &values, unsigned column) {
  widener.uniform.setCounter(inner.counter, iteration);
  forEachCopy(
      [&](const Carry &carry, unsigned part, size_t position) { bind(carry.value, part, values[position]); });
  for (Node *step : inner.steps) {
    if (!columns.contains({step, 0})) {
      widenGroup(widener, {step}, copy, mask);
      continue;
    }
    for (const unsigned part : seq(widener.parts))
      if (step->kind == Kind::Load)
        widener.define(*step, part, columns[{step, part}][column]);
      else
        columns[{step, part}][column] = widener.vector(step->stored(), part);
  }
  forEachCopy([&](const Carry &carry, unsigned part, size_t position) {
    values[position] = valueOf(carry, carry.next, part);
  });
}

void InnerLoop::runUniform(Block &into, Node *mask, const Index &first, const Index &count, double runs) {
  Parts values;
  Block &copy = open(into, mask, runs, values);
  copy.count = count;
  iterate(copy, first + Index::of(copy.counter), varying(entered) ? entered : nullptr, values);
  close(copy, values);
}

// A lane that has left goes on computing garbage under a false mask. Its results are carried apart, which
// keeps their selects off the loop's own chains.
void InnerLoop::runDivergent(Block &into) {
  Parts values;
  Block &copy = open(into, widener.anyLane(entered), inner.expectedRuns * 1.5, values);
  Node *running = varying.runningMask(inner);
  const size_t firstMask = copy.carries.size();
  for (const unsigned part : seq(widener.parts))
    widener.define(
        *running, part,
        copy.carries[graph.carry(copy, widener.vector(entered ? entered : graph.boolean(true), part))].value);
  iterate(copy, Index::of(copy.counter), running, values);
  Node *repeat = inner.repeat;
  if (inner.count) {
    Type *type = graph.integerType(rangeOf(*inner.count).high <= UINT32_MAX ? 32 : 64);
    repeat = graph.compare(CmpInst::ICMP_NE, graph.index(Index::of(inner.counter) + 1, type),
                           graph.index(*inner.count, type));
  }
  Node *goesOn = graph.both(running, repeat);
  for (const unsigned part : seq(widener.parts)) {
    Node *next = widener.vector(goesOn, part);
    copy.carries[firstMask + part].next = next;
  }
  copy.repeat = widener.anyLane(goesOn);
  const Parts starts = state;
  close(copy, values);
  forEachCopy([&](const Carry &, unsigned part, size_t position) {
    Carry &last = copy.carries[graph.carry(copy, starts[position])];
    last.next = graph.select(widener.vector(running, part), values[position], last.value);
    state[position] = last.result;
  });
}

void InnerLoop::findRowWalks() {
  const ElementCount lanes = widener.lanes.count;
  if (!inner.isInnermost() || !inner.isLoop() || varying(entered) || lanes.isScalable() || lanes.isScalar())
    return;
  blockSize = lanes.getFixedValue();
  for (Node *step : inner.steps) {
    if (!step->isLoadOrStore() || step->mask || step->pointer()->kind != Kind::Address ||
        inner.contains(step->pointer()->pointer()))
      continue;
    const Index &offset = step->pointer()->index;
    const int64_t size = graph.sizeOf(step->accessType());
    const bool alongRow =
        offset.slope(inner.counter) == Index(size) && !inner.variesIn(offset.substitute(inner.counter, 0));
    if (alongRow && varying(step->pointer()) && !elementStride(*step, varying, graph) && size <= 8 &&
        graph.layout.getTypeAllocSizeInBits(step->accessType()) ==
            step->accessType()->getScalarSizeInBits() &&
        widener.mayRunInBlocks(*step)) {
      rowWalks.push_back(step);
      blockSize = std::min<unsigned>(blockSize, shuffleBlockBits / (8 * size));
    }
  }
  if (rangeOf(*inner.count).high < blockSize)
    rowWalks.clear();
}

/// Transposes each square of `blockSize` lanes across the vectors. Interleaving the first half of the vectors
/// with the second, once for each bit of the size, does that.
Parts InnerLoop::transpose(Parts rows) {
  const int size = static_cast<int>(blockSize);
  const int lanes = static_cast<int>(widener.lanes.count.getFixedValue());
  for (int done = 1; done < size; done *= 2) {
    Parts mixed;
    for (const int row : seq(size))
      mixed.push_back(graph.shuffle(
          rows[row / 2], rows[(row / 2) + (size / 2)], map_to_vector(seq(lanes), [&](int lane) {
            return (lane / size * size) + (row % 2 * size / 2) + (lane % size / 2) + (lane % 2 * lanes);
          })));
    rows = mixed;
  }
  return rows;
}

void InnerLoop::loadBlock(Node &load, Block &into) {
  Type *piece = FixedVectorType::get(load.type, blockSize);
  for (const unsigned part : seq(widener.parts)) {
    Parts rows;
    for (const unsigned row : seq(blockSize)) {
      Parts pieces;
      for (unsigned lane = row; lane < widener.lanes.count.getFixedValue(); lane += blockSize) {
        pieces.push_back(
            graph.stepLike(load, into, piece, {widener.lane(load.pointer(), part, lane)}, nullptr));
        into.steps.push_back(pieces.back());
      }
      rows.push_back(concatenate(graph, pieces, 1).front());
    }
    columns[{&load, part}] = transpose(rows);
  }
}

void InnerLoop::storeBlock(Node &store, Block &into) {
  for (const unsigned part : seq(widener.parts)) {
    const Parts rows = transpose(columns[{&store, part}]);
    for (const unsigned lane : seq(widener.lanes.count.getFixedValue())) {
      Node *piece = graph.shuffle(rows[lane % blockSize], nullptr,
                                  createSequentialMask(lane / blockSize * blockSize, blockSize, 0));
      into.steps.push_back(graph.stepLike(store, into, store.type,
                                          {widener.lane(store.pointer(), part, lane), piece}, nullptr));
    }
  }
}

void InnerLoop::runInBlocks(Block &into) {
  const Index count = widener.uniform(*inner.count);
  const Index blocks = graph.quotient(count, blockSize);
  Node *mask = widener.uniform(entered);
  Parts values;
  Block &copy =
      open(into, graph.both(mask, graph.atLeast(count, blockSize)), inner.expectedRuns / blockSize, values);
  copy.count = blocks;
  const Index first = Index::of(copy.counter) * blockSize;
  const auto moveTo = [&](const Index &iteration) {
    widener.forget(inner);
    widener.uniform.setCounter(inner.counter, iteration);
  };
  moveTo(first);
  for (Node *access : rowWalks)
    if (access->kind == Kind::Load)
      loadBlock(*access, copy);
    else
      for (const unsigned part : seq(widener.parts))
        columns[{access, part}].resize(blockSize);
  for (const unsigned column : seq(blockSize)) {
    moveTo(first + column);
    iterate(copy, first + column, nullptr, values, column);
  }
  moveTo(first);
  for (Node *access : rowWalks)
    if (access->kind == Kind::Store)
      storeBlock(*access, copy);
  close(copy, values);

  columns.clear();
  widener.forget(inner);
  if (const Index left = count - blocks * blockSize; !left.isZero())
    runUniform(into, graph.both(mask, graph.atLeast(left, 1)), blocks * blockSize, left,
               (blockSize - 1) / 2.0);
}

void InnerLoop::run(Block &into) {
  forEachCopy(
      [&](const Carry &carry, unsigned part, size_t) { state.push_back(valueOf(carry, carry.start, part)); });
  const Parts starts = state;
  if (varying.runningMask(inner)) {
    runDivergent(into);
  } else if (findRowWalks(); rowWalks.empty()) {
    runUniform(into, widener.anyLane(entered), 0, widener.uniform(*inner.count), inner.expectedRuns);
  } else {
    runInBlocks(into);
  }
  forEachCopy([&](const Carry &carry, unsigned part, size_t position) {
    Node *ran = varying(inner.owner->mask) ? widener.vector(inner.owner->mask, part) : nullptr;
    bind(carry.result, part, graph.select(ran, state[position], starts[position]));
  });
}

} // namespace

void widenInnerLoop(Widener &widener, const Block &inner, Block &into, Node *active) {
  InnerLoop(widener, inner, active).run(into);
}

} // namespace gyre

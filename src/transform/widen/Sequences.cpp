// Recurrences that pass from each lane to its neighbour: delays, floating-point inductions and serial
// updates.
#include "transform/widen/Widener.h"

using namespace llvm;

namespace gyre {
namespace {

/// The operand of a two-operand update that is not the carried value.
Node *otherOperand(const Carry &carry) {
  return carry.next->operands[carry.next->operands[0] == carry.value ? 1 : 0];
}

class Delay : public WideCarry {
public:
  using WideCarry::WideCarry;

  Node *vector(Node * /*node*/, unsigned part) override {
    Node *before = part == 0 ? previous.value : next(part - 1);
    return lanes.shiftIn(before, next(part));
  }

  State finish() override {
    widener.close(previous, next(widener.parts - 1));
    return {lanes.extract(previous.result, widener.finalLane())};
  }

private:
  Node *next(unsigned part) { return widener.vector(recurrence.carry().next, part); }

  const Lanes &lanes = widener.lanes;
  Carry previous = widener.open(lanes.withLast(graph.poison(lanes.of(start.front()->type)), start.front()));
};

class FloatInduction : public WideCarry {
public:
  using WideCarry::WideCarry;

  Node *vector(Node *node, unsigned part) override {
    return node == recurrence.carry().value ? afterParts(part) : nullptr;
  }

  State finish() override {
    widener.requireExactFloats(update);
    widener.close(values, afterParts(widener.parts));
    if (!widener.inRange)
      return {lanes.extract(values.result, 0)};
    const Carry last = widener.open(graph.poison(values.value->type));
    widener.close(last, widener.vector(recurrence.carry().next, 0));
    return {lanes.extract(last.result, widener.finalLane())};
  }

private:
  /// No step is not the same as a step of zero, which would turn an infinite step into a NaN, and -0 into 0.
  Node *advanced(Node *from, Node *steps) {
    Node *step = lanes.splat(widener.uniform(otherOperand(recurrence.carry())));
    Node *distance = graph.binary(Instruction::FMul, graph.cast(Instruction::UIToFP, steps, step->type), step,
                                  update.operation.flags);
    return graph.select(graph.compare(CmpInst::ICMP_EQ, steps, graph.integer(steps->type, 0)), from,
                        graph.binary(update.operation.opcode, from, distance, update.operation.flags));
  }
  Node *afterParts(unsigned count) {
    return advanced(values.value, lanes.splat(graph.index(lanes.size() * count, counts)));
  }

  const Lanes &lanes = widener.lanes;
  const Node &update = *recurrence.carry().next;
  Type *counts = graph.integerType(32);
  Carry values = widener.open(advanced(lanes.splat(start.front()), lanes.ramp(counts)));
};

class Serial : public WideCarry {
public:
  using WideCarry::WideCarry;

  Node *vector(Node *node, unsigned part) override {
    run();
    return lanes.build(values.at({node, part}));
  }

  State finish() override {
    if (!sumInOrder())
      run();
    widener.close(carried, current);
    return {carried.result};
  }

private:
  bool sumInOrder() {
    const Node &next = *recurrence.carry().next;
    if (recurrence.observed || recurrence.chain.size() != 2 || !next.is(Instruction::FAdd) ||
        next.operands[0] == next.operands[1])
      return false;
    widener.requireExactFloats(next);
    const Combiner &add = *Combiner::find(Instruction::FAdd);
    for (Node *terms : widener.allParts(otherOperand(recurrence.carry())))
      current =
          add.applyToLanes(graph, current, widener.inRangeOr(terms, add.identity(graph, terms->type)), {});
    return true;
  }

  void run() {
    if (!values.empty())
      return;
    for (const unsigned part : seq(widener.parts))
      widener.byLanes([&](unsigned number) {
        Substitution map(widener.uniform, widener.source, [&](Node *node) {
          return recurrence.chain.contains(node) ? nullptr : widener.lane(node, part, number);
        });
        map.setCounter(widener.source.counter, widener.iteration(part, number));
        map.set(recurrence.carry().value, current);
        Node *next = map(recurrence.carry().next);
        // Every node of the chain is mapped by now, so the set's order cannot reach the code.
        for (const Node *node : recurrence.chain)
          values[{node, part}].push_back(map.lookup(node));
        return current = graph.select(widener.lane(widener.inRange, part, number), next, current);
      });
  }

  const Lanes &lanes = widener.lanes;
  Carry carried = widener.open(start.front());
  Node *current = carried.value;
  DenseMap<std::pair<const Node *, unsigned>, Widener::Parts> values;
};

} // namespace

std::unique_ptr<WideCarry> widenDelay(Widener &widener, const Recurrence &recurrence,
                                      WideCarry::State start) {
  return std::make_unique<Delay>(widener, recurrence, std::move(start));
}

std::unique_ptr<WideCarry> widenFloatInduction(Widener &widener, const Recurrence &recurrence,
                                               WideCarry::State start) {
  return std::make_unique<FloatInduction>(widener, recurrence, std::move(start));
}

std::unique_ptr<WideCarry> widenSerial(Widener &widener, const Recurrence &recurrence,
                                       WideCarry::State start) {
  return std::make_unique<Serial>(widener, recurrence, std::move(start));
}

} // namespace gyre

#include "transform/Widener.h"

#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {
namespace {

/// The values that a selection's selects can assign.
SmallVector<Node *, 2> assignedValues(const Recurrence &recurrence) {
  SmallVector<Node *, 2> values;
  SmallPtrSet<Node *, 8> seen;
  SmallVector<Node *, 4> pending{recurrence.carry.next};
  while (!pending.empty()) {
    Node *node = pending.pop_back_val();
    if (!seen.insert(node).second || node == recurrence.carry.value)
      continue;
    if (recurrence.chain.contains(node))
      pending.append({node->operands[1], node->operands[2]});
    else
      values.push_back(node);
  }
  return values;
}

/// Whether the value in any iteration can be computed after the loop from that iteration's number.
bool followsFromCounter(Node *value, const Block &loop) {
  bool follows = true;
  SmallPtrSet<Node *, 8> seen;
  visitValues(value, seen, [&](const Node *node) {
    follows &= node->isPure() || node == loop.counter || !loop.contains(node);
    return loop.contains(node);
  });
  return follows;
}

/// The width of the data that a selection's conditions compare, so that its flags need no resizing.
unsigned comparedBits(const Recurrence &recurrence) {
  const Node *compare = conjuncts(recurrence.carry.next->operands[0]).front().condition;
  const bool known = compare->is(Instruction::ICmp) || compare->is(Instruction::FCmp);
  return known && compare->operands[0]->bits() >= 8 ? compare->operands[0]->bits() : 32;
}

} // namespace

const Recurrence *Widener::recurrenceOf(const Node *node) const {
  const auto *found = find_if(subject.recurrences, [&](const Recurrence &recurrence) {
    if (recurrence.kind == Recurrence::Kind::Delay)
      return recurrence.carry.value == node;
    return (recurrence.kind == Recurrence::Kind::Reduction || recurrence.kind == Recurrence::Kind::Serial) &&
           recurrence.chain.contains(node);
  });
  return found == subject.recurrences.end() ? nullptr : found;
}

// Each lane runs the source's own update on a total of its own, which starts out neutral.
Widener::Finisher Widener::startReduction(const Recurrence &recurrence, Node *start) {
  const size_t first = wide->carries.size();
  for (const unsigned part : seq(parts)) {
    const size_t position = addCarry(lanes.splat(recurrence.combiner->neutral(graph, start)));
    define(*recurrence.carry.value, part, wide->carries[position].value);
  }
  if (lanes.count.isScalable() &&
      (recurrence.combiner->acrossLanes == Intrinsic::not_intrinsic ||
       is_contained({Instruction::Mul, Instruction::FMul}, recurrence.combiner->opcode)))
    failure = refuse("scalable vectors cannot finish its reduction");
  return [this, &recurrence, start, first] {
    Node *total = nullptr;
    for (const unsigned part : seq(parts)) {
      Node *next = vector(recurrence.carry.next, part);
      Carry &carry = wide->carries[first + part];
      carry.next = next;
      total =
          total ? recurrence.combiner->apply(graph, total, carry.result, recurrence.fastMath) : carry.result;
    }
    return recurrence.combiner->applyToLanes(graph, start, total, recurrence.fastMath);
  };
}

// A lane's total is not the source's: it may wrap where that does not, and be undecided where `x || e` has
// stopped looking at e.
Node *Widener::accumulate(const Recurrence &recurrence, Node *node, unsigned part) {
  Parts operands;
  Operation operation = wideOperation(*node, part, operands).value_or(node->operation);
  FastMathFlags allowed = operation.flags.fastMath;
  allowed &= recurrence.fastMath;
  operation.flags = {.fastMath = allowed};
  if (node->is(Instruction::Select) && node->bits() == 1)
    for (const auto [operand, widened] : zip_equal(node->operands, operands))
      if (!recurrence.chain.contains(operand))
        widened = graph.freeze(widened);
  return graph.op(operation, lanes.of(node->type), operands, node->origin);
}

Widener::Parts Widener::followSelects(const Recurrence &recurrence, Node *start,
                                      function_ref<Node *(Node *, unsigned)> assigned) {
  Parts results;
  for (const unsigned part : seq(parts)) {
    const size_t position = addCarry(lanes.splat(start));
    DenseMap<const Node *, Node *> followed{{recurrence.carry.value, wide->carries[position].value}};
    const auto follow = [&](const auto &self, Node *node) -> Node * {
      if (!recurrence.chain.contains(node))
        return assigned(node, part);
      if (Node *known = followed.lookup(node))
        return known;
      // A poison condition is harmless in the source if a later iteration assigns.
      Node *condition = graph.freeze(maskFor(node->operands[0], part));
      Node *ifTrue = self(self, node->operands[1]);
      Node *chosen = graph.select(condition, ifTrue, self(self, node->operands[2]));
      return followed[node] = chosen;
    };
    Node *next = follow(follow, recurrence.carry.next);
    wide->carries[position].next = next;
    results.push_back(wide->carries[position].result);
  }
  return results;
}

// Each lane remembers when it last assigned, counting from one. The latest of all decides.
Widener::Finisher Widener::startSelection(const Recurrence &recurrence, Node *start) {
  return [this, &recurrence, start] {
    const SmallVector<Node *, 2> values = assignedValues(recurrence);
    if (values.empty())
      return start;
    Node *only = values.size() == 1 ? values.front() : nullptr;
    if (only && !source.contains(only)) {
      Type *type = graph.integerType(comparedBits(recurrence));
      Node *set = graph.integer(lanes.of(type), -1);
      Node *any = lanes.reduce(
          Instruction::Or, Intrinsic::not_intrinsic,
          followSelects(recurrence, graph.integer(type, 0), [&](Node *, unsigned) { return set; }));
      return graph.select(graph.compare(CmpInst::ICMP_NE, any, graph.integer(type, 0)), uniform(only), start);
    }

    Type *type = graph.integerType(rangeOfSymbol(source.counter).high < UINT32_MAX ? 32 : 64);
    Node *never = graph.integer(type, 0);
    Node *number = graph.index(Index::of(source.counter) + 1, type);
    const Parts times =
        followSelects(recurrence, never, [&](Node *, unsigned part) { return vector(number, part); });
    Node *latest = lanes.reduce(Instruction::Call, Intrinsic::umax, times);
    Node *value = nullptr;
    if (only && followsFromCounter(only, source)) {
      Substitution then(uniform, source);
      then.setCounter(source.counter, symbolOrConstant(graph.resize(latest, graph.countType(), false)) - 1);
      value = then(only);
    } else {
      const Parts held =
          followSelects(recurrence, start, [&](Node *node, unsigned part) { return vector(node, part); });
      // At most one lane has the latest time, so the maximum of the numbers of those that do names it.
      value = start;
      for (const auto [time, lastValues] : zip_equal(times, held)) {
        Node *wins = graph.compare(CmpInst::ICMP_EQ, time, lanes.splat(latest));
        Node *winner = lanes.reduce(Instruction::Call, Intrinsic::umax,
                                    graph.select(wins, lanes.ramp(type), lanes.splat(never)));
        value = graph.select(lanes.reduce(Instruction::Or, Intrinsic::not_intrinsic, wins),
                             lanes.extract(lastValues, symbolOrConstant(winner)), value);
      }
    }
    return graph.select(graph.compare(CmpInst::ICMP_NE, latest, never), value, start);
  };
}

Widener::Finisher Widener::startDelay(const Recurrence &recurrence, Node *start) {
  const size_t position = carryFor[recurrence.carry.value] = addCarry(lanes.endingWith(start));
  return [this, &recurrence, position] {
    Node *next = vector(recurrence.carry.next, parts - 1);
    wide->carries[position].next = next;
    return lanes.last(wide->carries[position].result);
  };
}

Node *Widener::delayed(const Recurrence &recurrence, unsigned part) {
  Node *before = part == 0 ? wide->carries[carryFor.at(recurrence.carry.value)].value
                           : vector(recurrence.carry.next, part - 1);
  return lanes.shiftIn(before, vector(recurrence.carry.next, part));
}

Widener::Finisher Widener::startFloatInduction(const Recurrence &recurrence, Node *start) {
  const Node &update = *recurrence.carry.next;
  requireExactFloats(update);
  Node *step = lanes.splat(uniform(update.operands[update.operands[0] == recurrence.carry.value ? 1 : 0]));
  const Flags flags = update.operation.flags;
  // Lane zero takes no step, so that an infinite step or a start of -0 leaves it alone.
  const auto advanced = [&](Node *from, Node *steps) {
    Node *distance =
        graph.binary(Instruction::FMul, graph.cast(Instruction::UIToFP, steps, step->type), step, flags);
    return graph.select(graph.compare(CmpInst::ICMP_EQ, steps, graph.integer(steps->type, 0)), from,
                        graph.binary(update.operation.opcode, from, distance, flags));
  };
  Type *counts = graph.integerType(32);
  const auto afterParts = [&](Node *from, unsigned count) {
    return advanced(from, lanes.splat(graph.index(lanes.size() * count, counts)));
  };
  Carry &carry = wide->carries[addCarry(advanced(lanes.splat(start), lanes.ramp(counts)))];
  for (const unsigned part : seq(parts))
    define(*recurrence.carry.value, part, afterParts(carry.value, part));
  carry.next = afterParts(carry.value, parts);
  return [this, result = carry.result] { return lanes.extract(result, 0); };
}

Widener::Finisher Widener::startSerial(const Recurrence &recurrence, Node *start) {
  const size_t position = carryFor[recurrence.carry.value] = addCarry(start);
  return [this, &recurrence, position] {
    if (!wide->carries[position].next)
      runSerial(recurrence);
    return wide->carries[position].result;
  };
}

void Widener::runSerial(const Recurrence &recurrence) {
  const size_t position = carryFor.at(recurrence.carry.value);
  Node *current = wide->carries[position].value;
  Node *next = recurrence.carry.next;
  if (!recurrence.observed && recurrence.chain.size() == 2 && next->is(Instruction::FAdd) &&
      next->operands[0] != next->operands[1]) {
    requireExactFloats(*next);
    for (Node *terms : allParts(next->operands[next->operands[0] == recurrence.carry.value ? 1 : 0]))
      current = Combiner::find(Instruction::FAdd)->applyToLanes(graph, current, terms, {});
    wide->carries[position].next = current;
    return;
  }
  // The chain is a set of addresses, whose order must not reach the code.
  SmallVector<Node *, 8> chain;
  SmallPtrSet<Node *, 8> seen;
  visitValues(next, seen,
              [&](Node *node) { return recurrence.chain.contains(node) && (chain.push_back(node), true); });
  for (const unsigned part : seq(parts)) {
    SmallVector<Parts, 8> values(chain.size());
    byLanes([&](unsigned number) {
      Substitution map(uniform, source, [&](Node *node) {
        return recurrence.chain.contains(node) ? nullptr : lane(node, part, number);
      });
      map.setCounter(source.counter, iteration(part, number));
      map.set(recurrence.carry.value, current);
      for (const auto [node, each] : zip_equal(chain, values))
        each.push_back(map(node));
      return current = map(next);
    });
    for (const auto [node, each] : zip_equal(chain, values))
      define(*node, part, lanes.build(each));
  }
  wide->carries[position].next = current;
}

} // namespace gyre

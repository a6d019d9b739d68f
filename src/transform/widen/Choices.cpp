// Recurrences that keep the values of one iteration. Each lane remembers when it last assigned, counting
// iterations from one; after the loop, the time of the winning lane names the iteration.
#include "transform/widen/Widener.h"

#include "nest/Ranges.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gyre {
namespace {

using Parts = Widener::Parts;

/// The loads from which the value in any iteration can be computed after the loop, with that iteration's
/// number; nothing if it needs more.
std::optional<SmallVector<Node *, 2>> loadsBehind(Node *value, const Block &loop) {
  const bool onlyReads = all_of(loop.steps, [](const Node *step) { return step->kind == Kind::Load; });
  bool follows = true;
  SmallPtrSet<Node *, 8> seen;
  for (SmallVector<Node *, 4> pending{value}; !pending.empty();)
    visitValues(pending.pop_back_val(), seen, [&](Node *node) {
      if (onlyReads && node->kind == Kind::Load && loop.contains(node))
        forEachInput(*node, [&](Node *input) { pending.push_back(input); });
      else
        follows &= node->isPure() || node == loop.counter || !loop.contains(node);
      return loop.contains(node);
    });
  SmallVector<Node *, 2> loads;
  copy_if(loop.steps, std::back_inserter(loads), [&](Node *step) { return seen.contains(step); });
  return follows ? std::optional(loads) : std::nullopt;
}

class Choice : public WideCarry {
public:
  using WideCarry::WideCarry;

protected:
  /// Carries one vector for each part, which `update` advances.
  Parts track(Node *first, function_ref<Node *(Node *held, unsigned part)> update) {
    return map_to_vector<4>(seq(widener.parts), [&](unsigned part) {
      const Carry carry = widener.open(lanes.splat(first));
      widener.close(carry, update(carry.value, part));
      return carry.result;
    });
  }

  Node *now(unsigned part) {
    return widener.vector(graph.index(Index::of(widener.source.counter) + 1, timeType), part);
  }

  /// The value of the iteration `when`, which is a time that was assigned: of `term` if that can be computed
  /// again, and otherwise from the one lane of `held` whose time it is.
  Node *valueAt(Node *when, ArrayRef<Node *> times, Node *term, function_ref<Parts()> held) {
    if (const auto loads = term ? loadsBehind(term, widener.source) : std::nullopt) {
      Substitution then(widener.uniform, widener.source);
      then.setCounter(widener.source.counter,
                      symbolOrConstant(graph.resize(when, graph.countType(), false)) - 1);
      for (Node *load : *loads) {
        copyStep(*load, widener.after(), then);
        Node &again = *widener.after().steps.back();
        again.mask = graph.both(graph.compare(CmpInst::ICMP_NE, when, never), again.mask);
      }
      return then(term);
    }
    const Parts values = held();
    Node *wins = nullptr;
    Node *winners = nullptr;
    for (const auto [time, value] : zip_equal(times, values)) {
      Node *here = graph.compare(CmpInst::ICMP_EQ, time, lanes.splat(when));
      winners = winners ? graph.select(here, value, winners) : value;
      wins = wins ? graph.binary(Instruction::Or, wins, here) : here;
    }
    Node *lane = lanes.reduce(Instruction::Call, Intrinsic::umax,
                              graph.select(wins, lanes.ramp(timeType), lanes.splat(never)));
    return lanes.extract(winners, symbolOrConstant(lane));
  }

  const Lanes &lanes = widener.lanes;
  Type *timeType = graph.integerType(widener.subject.hasShortCount ? 32 : 64);
  Node *never = graph.integer(timeType, 0);
};

class Selection : public Choice {
public:
  using Choice::Choice;

  State finish() override {
    const SmallVector<Node *, 2> values = assignedValues();
    if (values.empty())
      return start;
    Node *only = values.size() == 1 ? values.front() : nullptr;
    if (only && !widener.source.contains(only))
      return {graph.select(everAssigned(), widener.uniform(only), start.front())};
    const Parts times = follow(never, [this](Node *, unsigned part) { return now(part); });
    Node *latest = lanes.reduce(Instruction::Call, Intrinsic::umax, times);
    Node *value = valueAt(latest, times, only, [this] {
      return follow(start.front(), [this](Node *node, unsigned part) { return widener.vector(node, part); });
    });
    return {graph.select(graph.compare(CmpInst::ICMP_NE, latest, never), value, start.front())};
  }

private:
  [[nodiscard]] SmallVector<Node *, 2> assignedValues() const {
    SmallVector<Node *, 2> values;
    SmallPtrSet<Node *, 8> seen;
    SmallVector<Node *, 4> pending{recurrence.carry().next};
    while (!pending.empty()) {
      Node *node = pending.pop_back_val();
      if (!seen.insert(node).second || node == recurrence.carry().value)
        continue;
      if (recurrence.chain.contains(node))
        pending.append({node->operands[1], node->operands[2]});
      else
        values.push_back(node);
    }
    return values;
  }

  /// The flags are as wide as the data that is compared, so that they need no resizing.
  Node *everAssigned() {
    const Node *compare = conjuncts(recurrence.carry().next->operands[0]).front().condition;
    const bool compares = (compare->is(Instruction::ICmp) || compare->is(Instruction::FCmp)) &&
                          compare->operands[0]->bits() >= 8;
    Node *clear = graph.integer(graph.integerType(compares ? compare->operands[0]->bits() : 32), 0);
    const Parts flags =
        follow(clear, [&](Node *, unsigned) { return graph.integer(lanes.of(clear->type), -1); });
    return graph.compare(CmpInst::ICMP_NE, lanes.reduce(Instruction::Or, Intrinsic::not_intrinsic, flags),
                         clear);
  }

  /// Runs the recurrence's selects on other values: `assigned` stands for each value that they assign.
  Parts follow(Node *first, function_ref<Node *(Node *, unsigned)> assigned) {
    return track(first, [&](Node *held, unsigned part) {
      DenseMap<const Node *, Node *> followed{{recurrence.carry().value, held}};
      const auto step = [&](const auto &self, Node *node) -> Node * {
        if (!recurrence.chain.contains(node))
          return assigned(node, part);
        if (Node *known = followed.lookup(node))
          return known;
        // A poison condition is harmless in the source if a later iteration assigns.
        Node *condition = graph.freeze(widener.maskFor(node->operands[0], part));
        Node *ifTrue = self(self, node->operands[1]);
        Node *chosen = graph.select(condition, ifTrue, self(self, node->operands[2]));
        return followed[node] = chosen;
      };
      return widener.inRangeOr(step(step, recurrence.carry().next), held);
    });
  }
};

/// Each lane applies the source's comparison to its own best, so a NaN never enters. Of the lanes that hold
/// the overall best, a strict comparison keeps the earliest and the other kind the latest. That also decides
/// between zeros of opposite sign.
class Extremum : public Choice {
public:
  using Choice::Choice;

  State finish() override {
    Parts improved;
    const Parts bests = track(start.front(), [&](Node *best, unsigned part) {
      Node *candidate = widener.vector(recurrence.terms.front(), part);
      Node *eligible = widener.maskFor(graph.both(widener.inRange, recurrence.eligible), part);
      Node *better = graph.compare(recurrence.better, candidate, best);
      improved.push_back(graph.select(eligible, better, graph.integer(better->type, 0)));
      if (eligible || !best->type->isIntOrIntVectorTy())
        return graph.select(improved.back(), candidate, best);
      return recurrence.combiner->apply(graph, best, candidate, {});
    });
    widener.requireExactFloats(
        *graph.compare(recurrence.better, recurrence.terms.front(), recurrence.carry().value));
    const auto whenImproved = [&](Node *first, function_ref<Node *(unsigned)> value) {
      return track(
          first, [&](Node *held, unsigned part) { return graph.select(improved[part], value(part), held); });
    };
    const Parts times = whenImproved(never, [this](unsigned part) { return now(part); });
    Node *best = bestOf(bests);
    Node *when = winningTime(best, bests, times);

    State after;
    for (const auto [number, term] : enumerate(recurrence.terms)) {
      Node *first = start[number];
      const bool isBest = number == 0;
      const auto held = [&, term = term] {
        return isBest ? bests
                      : whenImproved(first, [&](unsigned part) { return widener.vector(term, part); });
      };
      after.push_back(isBest && (best->type->isIntegerTy() || tiesAreIdentical())
                          ? best
                          : graph.select(graph.compare(CmpInst::ICMP_NE, when, never),
                                         valueAt(when, times, term, held), first));
    }
    return after;
  }

private:
  /// A magnitude or a square has only one zero, and a strict comparison never lets it replace the other.
  [[nodiscard]] bool tiesAreIdentical() const {
    const Node &term = *recurrence.terms.front();
    return CmpInst::isStrictPredicate(recurrence.better) &&
           (term.isIntrinsic(Intrinsic::fabs) ||
            (term.is(Instruction::FMul) && term.operands[0] == term.operands[1]));
  }

  /// Either all lanes are NaNs or none is, so floats need only a tree of comparisons.
  Node *bestOf(Parts bests) {
    if (bests.front()->type->isIntOrIntVectorTy() || lanes.count.isScalable())
      return lanes.reduce(Instruction::Call, recurrence.combiner->intrinsic, bests);
    const auto better = [this](Node *a, Node *b) {
      return graph.select(
          graph.compare(CmpInst::getOrderedPredicate(CmpInst::getStrictPredicate(recurrence.better)), a, b),
          a, b);
    };
    Node *best = bests.front();
    for (Node *other : drop_begin(bests))
      best = better(other, best);
    for (unsigned half = lanes.count.getFixedValue() / 2; half > 0; half /= 2)
      best = better(graph.shuffle(best, nullptr, createSequentialMask(half, half, 0)),
                    graph.shuffle(best, nullptr, createSequentialMask(0, half, 0)));
    return best->type->isVectorTy() ? graph.extract(best, 0) : best;
  }

  /// One less than a time makes "never" the greatest, so that the earliest is a minimum.
  Node *winningTime(Node *best, ArrayRef<Node *> bests, ArrayRef<Node *> times) {
    const int64_t shift = CmpInst::isStrictPredicate(recurrence.better) ? 1 : 0;
    Parts candidates;
    for (const auto [own, time] : zip_equal(bests, times)) {
      Node *ties = graph.compare(best->type->isIntegerTy() ? CmpInst::ICMP_EQ : CmpInst::FCMP_OEQ, own,
                                 lanes.splat(best));
      candidates.push_back(graph.binary(Instruction::Sub, graph.select(ties, time, lanes.splat(never)),
                                        graph.integer(time->type, shift)));
    }
    return graph.binary(
        Instruction::Add,
        lanes.reduce(Instruction::Call, shift == 1 ? Intrinsic::umin : Intrinsic::umax, candidates),
        graph.integer(timeType, shift));
  }
};

} // namespace

std::unique_ptr<WideCarry> widenSelection(Widener &widener, const Recurrence &recurrence,
                                          WideCarry::State start) {
  return std::make_unique<Selection>(widener, recurrence, std::move(start));
}

std::unique_ptr<WideCarry> widenExtremum(Widener &widener, const Recurrence &recurrence,
                                         WideCarry::State start) {
  return std::make_unique<Extremum>(widener, recurrence, std::move(start));
}

} // namespace gyre

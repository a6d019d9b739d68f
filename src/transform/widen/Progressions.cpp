// Integer recurrences whose every value follows from the terms by algebra: scans, best paths and linear
// systems.
#include "transform/widen/Widener.h"

#include "nest/Tallies.h"

using namespace llvm;

namespace gyre {
namespace {

/// In the round of a prefix computation that doubles `span`: the earlier lane that `lane` takes in, if any.
/// Shifts are cheap only within 128 bits, so larger halves are joined by repeating the lower one's last lane.
std::optional<int> laneToJoin(int lane, int span, unsigned bits) {
  const int block = std::max(1, 128 / static_cast<int>(bit_ceil(bits)));
  if (span < block)
    return lane % block >= span ? std::optional(lane - span) : std::nullopt;
  return (lane & span) != 0 ? std::optional((lane / span * span) - 1) : std::nullopt;
}

/// The lanes get the source's own values, so the chain is widened like any other computation.
class Scan : public WideCarry {
public:
  using WideCarry::WideCarry;

  Node *vector(Node *node, unsigned part) override {
    if (node != recurrence.carry().value && node != recurrence.carry().next)
      return nullptr;
    Node *before = totalBefore(part);
    Node *after = join(before, prefixes(part));
    if (node == recurrence.carry().next)
      return after;
    if (recurrence.combiner->opcode == Instruction::Add)
      return graph.binary(Instruction::Sub, after, terms(part));
    return lanes.shiftIn(before, after);
  }

  State finish() override {
    if (lanes.count.isScalable())
      widener.fail("scalable vectors cannot compute its running total");
    widener.close(total, counted ? countBefore(widener.parts) : totalBefore(widener.parts));
    return {counted ? total.result : lanes.extract(total.result, 0)};
  }

  [[nodiscard]] Node *countedCondition() const override { return counted; }

  Node *countBefore(unsigned part) override {
    Node *all = total.value;
    for (const unsigned earlier : seq(part)) {
      Node *bits = graph.resize(
          lanes.asBits(graph.freeze(widener.vector(graph.both(widener.inRange, counted), earlier))),
          graph.countType(), false);
      all = join(all, graph.resize(graph.intrinsic(Intrinsic::ctpop, bits->type, {bits}), all->type, false));
    }
    return all;
  }

private:
  Node *join(Node *a, Node *b) { return recurrence.combiner->apply(graph, a, b, {}); }
  Node *identity() { return lanes.splat(recurrence.combiner->identity(graph, start.front()->type)); }
  /// Frozen, so that a poison term spoils no earlier lane.
  Node *terms(unsigned part) {
    return widener.inRangeOr(graph.freeze(widener.vector(recurrence.terms.front(), part)), identity());
  }

  /// The condition, if the recurrence adds one exactly where it holds, and does not wrap.
  [[nodiscard]] Node *findCountedCondition() const {
    if (recurrence.combiner->opcode != Instruction::Add || !lanes.count.isFixed() || count == 1 ||
        !growthOf(recurrence.carry()))
      return nullptr;
    const auto [condition, term] = conditionalTerm(recurrence.terms.front(), graph);
    if (term->is(Instruction::ZExt) && term->operands[0]->bits() == 1)
      return graph.both(condition, term->operands[0]);
    return simplifyMask(term) ? nullptr : condition;
  }

  /// In every lane, the total before a part.
  Node *totalBefore(unsigned part) {
    if (counted)
      return lanes.splat(countBefore(part));
    Node *all = total.value;
    for (const unsigned earlier : seq(part))
      all = join(all, lanes.count.isFixed() && count > 1
                          ? graph.shuffle(prefixes(earlier), nullptr, SmallVector<int>(count, count - 1))
                          : prefixes(earlier));
    return all;
  }

  /// Each lane's term joined with those of the lanes before it.
  Node *prefixes(unsigned part) {
    Node *sums = terms(part);
    for (int span = 1; span < count && lanes.count.isFixed(); span *= 2) {
      const auto from = [&](int lane) { return laneToJoin(lane, span, sums->bits()).value_or(count + lane); };
      sums = join(sums, graph.shuffle(sums, identity(), map_to_vector(seq(count), from)));
    }
    return sums;
  }

  const Lanes &lanes = widener.lanes;
  int count = static_cast<int>(lanes.count.getKnownMinValue());
  /// A count is carried as a scalar, which a packed access needs.
  Node *counted = findCountedCondition();
  Carry total = widener.open(counted ? start.front() : lanes.splat(start.front()));
};

/// A scan in which a value pays a toll, or is multiplied, for each lane that it moves, and stops at a lane
/// that does not keep it.
class WeightedScan : public WideCarry {
public:
  using WideCarry::WideCarry;

  Node *vector(Node *node, unsigned part) override {
    if (node != recurrence.carry().value && node != recurrence.carry().next)
      return nullptr;
    if (lanes.count.isScalable())
      return lanes.splat(start.front());
    Node *before = bestBefore(part);
    Node *after = extend(prefixes(part), before, [](int lane) { return lane + 1; });
    return node == recurrence.carry().next ? after : lanes.shiftIn(before, after);
  }

  State finish() override {
    if (lanes.count.isScalable() || widener.inRange)
      widener.fail("its running value needs whole vectors of a fixed length");
    widener.close(best, lanes.count.isScalable() ? best.value : bestBefore(widener.parts));
    return {lanes.extract(best.result, 0)};
  }

private:
  /// The best that each lane reaches from a run of lanes that ends in it, and whether the whole run keeps.
  struct Run {
    Node *term;
    Node *keeps;
  };

  Node *pick(Node *vector, function_ref<int(int)> from) {
    return vector && count > 1 ? graph.shuffle(vector, nullptr, map_to_vector(seq(count), from)) : vector;
  }

  /// Zero for a lane's own term, which is counted already.
  Node *weightAt(int distance) {
    Node *factor = widener.uniform(recurrence.matrix.front());
    if (distance <= 1)
      return distance == 0 ? graph.integer(factor->type, 0) : graph.freeze(factor);
    return graph.binary(Instruction::Mul, weightAt(distance / 2), weightAt((distance + 1) / 2));
  }

  Node *extend(const Run &run, Node *earlier, function_ref<int(int)> distance) {
    if (recurrence.kind == Recurrence::Kind::LinearScan) {
      Node *weights =
          lanes.build(map_to_vector(seq(count), [&](int lane) { return weightAt(distance(lane)); }));
      return graph.binary(Instruction::Add, run.term, graph.binary(Instruction::Mul, earlier, weights));
    }
    if (recurrence.toll) {
      Type *type = recurrence.toll->type;
      Node *distances = lanes.build(
          map_to_vector(seq(count), [&](int lane) { return graph.integer(type, distance(lane)); }));
      earlier =
          payToll(earlier, graph.binary(Instruction::Mul, widener.vector(recurrence.toll, 0), distances),
                  recurrence.combiner, graph);
    }
    return graph.select(
        run.keeps, recurrence.combiner ? recurrence.combiner->apply(graph, run.term, earlier, {}) : earlier,
        run.term);
  }

  // A lane with no earlier one to take in takes itself, which changes nothing.
  Run prefixes(unsigned part) {
    if (const auto known = runs.find(part); known != runs.end())
      return known->second;
    Run run{graph.freeze(widener.vector(recurrence.terms.front(), part)),
            recurrence.eligible ? graph.freeze(widener.vector(recurrence.eligible, part)) : nullptr};
    for (int span = 1; span < count; span *= 2) {
      const auto from = [&](int lane) { return laneToJoin(lane, span, run.term->bits()).value_or(lane); };
      run = {extend(run, pick(run.term, from), [&](int lane) { return lane - from(lane); }),
             run.keeps ? graph.binary(Instruction::And, run.keeps, pick(run.keeps, from)) : nullptr};
    }
    return runs[part] = run;
  }

  Node *bestBefore(unsigned part) {
    Node *all = best.value;
    const auto last = [this](int) { return count - 1; };
    for (const unsigned earlier : seq(part)) {
      const Run run = prefixes(earlier);
      all = extend({pick(run.term, last), pick(run.keeps, last)}, all, [this](int) { return count; });
    }
    return all;
  }

  const Lanes &lanes = widener.lanes;
  int count = static_cast<int>(lanes.count.getKnownMinValue());
  Carry best = widener.open(lanes.splat(graph.freeze(start.front())));
  SmallDenseMap<unsigned, Run> runs;
};

/// With n lanes in all, lane l keeps what its own terms contribute, under `s = M^n s + e`. The state after
/// the loop is the sum of M^(n-1-l) times lane l's. The start takes the place of the last lane's first state.
class Linear : public WideCarry {
public:
  using WideCarry::WideCarry;

  State finish() override {
    if (lanes.count.isScalable() || widener.inRange) {
      widener.fail("its linear recurrence needs whole vectors of a fixed length");
      return start;
    }
    const unsigned count = lanes.count.getFixedValue();
    findPowers(count);
    Values leap = powers.front();
    for (unsigned part = 0; part < widener.parts; ++part)
      leap = product(leap, powers.back());

    Values all(size, graph.integer(lanes.of(type), 0));
    for (const unsigned part : seq(widener.parts))
      all = plus(product(splat(powers.back()), all), runLanes(splat(leap), part));
    const Values weights = map_to_vector<3>(seq(size * size), [&](size_t entry) {
      return lanes.build(
          map_to_vector(seq(count), [&](unsigned lane) { return powers[count - 1 - lane][entry]; }));
    });
    return map_to_vector<1>(product(weights, all), [&](Node *sums) {
      return lanes.reduce(Instruction::Add, Intrinsic::not_intrinsic, sums);
    });
  }

private:
  /// A square matrix by rows, or a column.
  using Values = SmallVector<Node *, 3>;

  Values splat(const Values &scalars) {
    return map_to_vector<3>(scalars, [this](Node *scalar) { return lanes.splat(scalar); });
  }

  Values plus(Values a, const Values &b) {
    for (const auto [sum, term] : zip_equal(a, b))
      sum = graph.binary(Instruction::Add, sum, term);
    return a;
  }

  Values product(const Values &matrix, const Values &other) {
    const size_t columns = other.size() / size;
    Values result(other.size(), graph.integer(other.front()->type, 0));
    for (const auto [entry, sum] : enumerate(result))
      for (const size_t inner : seq(size))
        sum = graph.binary(Instruction::Add, sum,
                           graph.binary(Instruction::Mul, other[(inner * columns) + (entry % columns)],
                                        matrix[(entry / columns * size) + inner]));
    return result;
  }

  void findPowers(unsigned highest) {
    const Values matrix = widener.uniform(recurrence.matrix);
    powers = {map_to_vector<3>(seq(size * size), [&](size_t entry) {
      return graph.integer(type, entry % (size + 1) == 0 ? 1 : 0);
    })};
    while (powers.size() <= highest)
      powers.push_back(product(powers.back(), matrix));
  }

  Values runLanes(const Values &leap, unsigned part) {
    SmallVector<Carry, 3> carries;
    for (Node *first : start) {
      Node *zero = graph.integer(lanes.of(type), 0);
      carries.push_back(widener.open(part + 1 == widener.parts ? lanes.withLast(zero, first) : zero));
    }
    const Values terms =
        map_to_vector<3>(recurrence.terms, [&](Node *term) { return widener.vector(term, part); });
    // Each value's own term is added last, which keeps its chain short.
    Values nexts = terms;
    for (const auto [row, next] : enumerate(nexts))
      for (const size_t step : seq(size_t{1}, size + 1)) {
        const size_t column = (row + step) % size;
        next =
            graph.binary(Instruction::Add, next,
                         graph.binary(Instruction::Mul, carries[column].value, leap[(row * size) + column]));
      }
    for (const auto [carry, next] : zip_equal(carries, nexts))
      widener.close(carry, next);
    return map_to_vector<3>(carries, [](const Carry &carry) { return carry.result; });
  }

  const Lanes &lanes = widener.lanes;
  size_t size = start.size();
  Type *type = start.front()->type;
  SmallVector<Values, 9> powers;
};

} // namespace

std::unique_ptr<WideCarry> widenScan(Widener &widener, const Recurrence &recurrence, WideCarry::State start) {
  return std::make_unique<Scan>(widener, recurrence, std::move(start));
}

std::unique_ptr<WideCarry> widenWeightedScan(Widener &widener, const Recurrence &recurrence,
                                             WideCarry::State start) {
  return std::make_unique<WeightedScan>(widener, recurrence, std::move(start));
}

std::unique_ptr<WideCarry> widenLinear(Widener &widener, const Recurrence &recurrence,
                                       WideCarry::State start) {
  return std::make_unique<Linear>(widener, recurrence, std::move(start));
}

} // namespace gyre

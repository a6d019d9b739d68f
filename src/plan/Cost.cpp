#include "plan/Cost.h"

#include "nest/Ranges.h"
#include "nest/Schedule.h"
#include "plan/Usage.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Transforms/Utils/LoopUtils.h"

using namespace llvm;

namespace gyre {
namespace {

using Region = Schedule::Region;

/// Without a count or a profile: the iterations of a loop by itself, and of each loop of a nest.
constexpr double tripsAlone = 1000;
constexpr double tripsInNest = 200;
/// A search that another loop repeats is mostly a probe or a step of a parser.
constexpr double tripsOfRepeatedSearch = 30;
constexpr double branchTaken = 0.5;
constexpr double instructionsOfBranch = 3;

/// Visits the nodes of a region, its branches and its conditions, but not of its loops.
void forEachOwnNode(const Region &region, function_ref<void(const Node &)> visit) {
  for (const Schedule::Entry &entry : region.entries)
    entry.region && (!entry.node || !entry.node->block->isLoop()) ? forEachOwnNode(*entry.region, visit)
                                                                  : visit(*entry.node);
}

/// The bytes from what `load` reads to what `store` writes in one iteration, and how far both move in the
/// next.
struct Lag {
  int64_t apart;
  int64_t stride;

  /// The iterations after which the load reads exactly what was stored; not positive if it never does.
  [[nodiscard]] int64_t iterations() const {
    if (stride == 0)
      return apart == 0 ? 1 : 0;
    return apart % stride == 0 ? apart / stride : 0;
  }
};

std::optional<Lag> lagBetween(const Node &load, const Node &store, const Block &loop) {
  if (load.kind != Kind::Load || store.kind != Kind::Store)
    return std::nullopt;
  const Node *from = load.pointer();
  const Node *to = store.pointer();
  if (from == to && !loop.contains(from))
    return Lag{0, 0};
  if (from->kind != Kind::Address || to->kind != Kind::Address || from->pointer() != to->pointer())
    return std::nullopt;
  const Index stride = to->index.slope(loop.counter).value_or(0);
  if (stride.asConstant() && !from->index.distanceTo(to->index))
    return std::nullopt;
  const Index apart = to->index - from->index;
  if (apart == stride && !stride.asConstant())
    return Lag{INT32_MAX, INT32_MAX};
  if (!apart.asConstant() || !stride.asConstant() || !isInt<32>(apart.constant()) ||
      !isInt<32>(stride.constant()))
    return std::nullopt;
  return Lag{apart.constant(), stride.constant()};
}

class Estimator {
public:
  Estimator(const Nest &nest, const Machine &machine)
      : nest(nest), machine(machine), costs(machine, *nest.graph) {}

  const Block *leftOut = nullptr;
  bool countsCells = false;
  function_ref<void(const IterationCost &)> watch;

  Cost run() {
    const Schedule schedule(nest);
    cost.cycles = cycles(schedule.top(), nullptr);
    return cost;
  }

private:
  /// LLVM hoists what no enclosing loop changes, so it costs nothing on each entry.
  bool isHoisted(const Node *node) {
    const Loop *around = nest.source->getParentLoop();
    if (!around || !node->isInvariant() || (!node->isPure() && !node->existing))
      return false;
    if (node->existing)
      return around->isLoopInvariant(node->existing);
    const auto [known, fresh] = hoisted.try_emplace(node);
    if (!fresh)
      return known->second;
    const bool all = all_of(node->operands, [this](const Node *operand) { return isHoisted(operand); });
    return hoisted[node] = all;
  }

  double ofBlock(const Block &block, const Region &body, const Block *around, double chance, Usage &usage) {
    if (&block == leftOut)
      return 0;
    Node *mask = block.owner->mask;
    usage.add({.scalar = mask || block.isLoop() ? 2.0 : 0.0}, chance);
    if (!block.isLoop())
      return gather(body, around, chance * block.expectedRuns, usage);
    const bool onData =
        block.role != Block::Role::InLanes && around && mask && around->contains(mask) && dependsOnStep(mask);
    return chance * (onData ? branchTaken : 1) * block.expectedRuns * cycles(body, &block);
  }

  /// Adds the region's own work to `usage`, and gives the cycles of the blocks inside it.
  double gather(const Region &region, const Block *loop, double chance, Usage &usage) {
    double inner = 0;
    for (const Schedule::Entry &entry : region.entries) {
      cost.widenedSize +=
          loop && (loop->role == Block::Role::Widened || loop->role == Block::Role::InLanes) ? 1 : 0;
      if (!entry.node) {
        const bool onData = loop && loop->contains(entry.region->mask) && dependsOnStep(entry.region->mask);
        usage.add({.scalar = 1, .stalls = onData ? machine.core.branchLoss : 0}, chance);
        const bool leaves = entry.region->entries.back().node->kind == Kind::Resume;
        if (leaves && cost.entry == 0)
          cost.entry = usage.cycles(machine.core);
        if (!entry.region->entries.back().node->setsErrno())
          inner += gather(*entry.region, loop, onData ? chance * branchTaken : chance, usage);
      } else if (entry.region) {
        inner += ofBlock(*entry.node->block, *entry.region, loop, chance, usage);
      } else {
        const Usage own = costs.usage(*entry.node, loop);
        usage.add(own, isHoisted(entry.node) ? 0 : chance);
        cost.instructions += costs.instructions(*entry.node, own);
      }
      cost.instructions += entry.region ? instructionsOfBranch : 0;
    }
    return inner;
  }

  /// The cycles from `from` to `to` within one iteration; zero if the one does not lead to the other.
  [[nodiscard]] double latencyBetween(const Node *from, const Node *to, const Region &region) const {
    SmallDenseMap<const Node *, double, 16> ready{{from, 0}};
    forEachOwnNode(region, [&](const Node &node) {
      for (const Node *operand : node.operands)
        if (const auto found = ready.find(operand); found != ready.end()) {
          const double when = found->second + costs.latency(node);
          ready[&node] = std::max(ready.lookup(&node), when);
        }
    });
    return ready.lookup(to);
  }

  /// The longest chain from a value to its next one, whether it is carried or passes through memory.
  [[nodiscard]] Chain carriedLatency(const Region &region) const {
    const Block &loop = *region.block;
    Chain longest;
    for (const Carry &carry : loop.carries)
      longest = std::max(longest, {latencyBetween(carry.value, carry.next, region), carry.value});
    for (const Node *store : loop.steps)
      for (const Node *load : loop.steps)
        if (const std::optional<Lag> lag = lagBetween(*load, *store, loop); lag && lag->iterations() > 0)
          if (const double chain = latencyBetween(load, store, region); chain > 0) {
            // LLVM forwards a whole vector to the next iteration in a register.
            const double reload =
                lag->iterations() == 1 && load->type->isVectorTy() ? 0 : costs.latency(*load);
            longest = std::max(longest, {(chain + reload) / static_cast<double>(lag->iterations()), store});
          }
    return longest;
  }

  /// The vector registers beyond the machine's that the loop keeps alive at once. A load is taken to sink to
  /// its first use, and an invariant that does not fit to become a memory operand.
  [[nodiscard]] unsigned spills(const Region &region) const {
    SmallVector<const Node *, 32> order;
    forEachOwnNode(region, [&](const Node &node) { order.push_back(&node); });
    SmallDenseMap<const Node *, unsigned, 32> uses;
    for (const Node *node : order)
      for (const Node *operand : node->operands)
        ++uses[operand];
    SmallPtrSet<const Node *, 16> live;
    unsigned pressure = 0;
    unsigned worst = 0;
    const auto enter = [&](const Node *value) {
      if (region.block->contains(value) && !value->operation.flags.fused && live.insert(value).second)
        pressure += costs.registers(value->type);
      worst = std::max(worst, pressure);
    };
    for (const Carry &carry : region.block->carries) {
      ++uses[carry.next];
      if (uses.contains(carry.value))
        enter(carry.value);
    }
    for (const Node *node : order) {
      for_each(node->operands, enter);
      for (const Node *operand : node->operands)
        if (--uses[operand] == 0 && live.erase(operand))
          pressure -= costs.registers(operand->type);
      if (node->kind != Kind::Load && uses.contains(node))
        enter(node);
    }
    return worst > machine.vectorRegisters() ? worst - machine.vectorRegisters() : 0;
  }

  /// Whether a vector load takes its bytes from parts of stores that are still in flight.
  [[nodiscard]] bool straddlesStores(const Block &loop) const {
    constexpr int64_t iterationsInFlight = 8;
    const auto straddles = [&](const Node &load, const Node &store, bool storeFirst) {
      const std::optional<Lag> lag = lagBetween(load, store, loop);
      if (!lag)
        return false;
      const int64_t loaded = nest.graph->sizeOf(load.type);
      const int64_t stored = nest.graph->sizeOf(store.accessType());
      return any_of(seq<int64_t>(storeFirst ? 0 : 1, iterationsInFlight), [&](int64_t ago) {
        const int64_t start = lag->apart - (ago * lag->stride);
        return start < loaded && start + stored > 0 && (start > 0 || start + stored < loaded);
      });
    };
    for (const auto [loadAt, load] : enumerate(loop.steps))
      if (load->kind == Kind::Load && load->type->isVectorTy())
        for (const auto [storeAt, store] : enumerate(loop.steps))
          if (straddles(*load, *store, storeAt < loadAt))
            return true;
    return false;
  }

  /// One run of a block's body.
  double cycles(const Region &region, const Block *loop) {
    Usage usage;
    const double inner = gather(region, loop, 1, usage);
    if (!region.block->isLoop())
      return (cost.once = usage.cycles(machine.core)) + inner;
    if (countsCells && region.block == nest.root)
      for (const Cell &cell : nest.cells)
        for (const Node *access : cell)
          usage.add(costs.usage(*access, nullptr));
    constexpr double takenBranch = 0.25;
    // The unroll stage spreads a scalar loop's overhead over several iterations.
    const double share = region.block->role == Block::Role::Source && inner == 0 ? 0.25 : 1;
    usage.add({.scalar = 2, .stalls = takenBranch}, share);
    const double spilled = spills(region);
    usage.add(
        {.loads = spilled,
         .stores = spilled,
         .stalls = (spilled / 2) + (straddlesStores(*region.block) ? machine.core.forwardingStall : 0)});
    const Chain chain = carriedLatency(region);
    const double own = usage.cycles(machine.core, std::max(share, chain.cycles));
    if (watch)
      watch({region.block, own, usage, chain});
    return own + inner;
  }

  const Nest &nest;
  const Machine &machine;
  NodeCosts costs;
  Cost cost;
  DenseMap<const Node *, bool> hoisted;
};

} // namespace

void estimateTrips(const Nest &nest, ScalarEvolution &evolution) {
  for (Block *loop : loopsIn(*nest.root)) {
    const Loop &source = *loop->origin;
    // NOLINTNEXTLINE(*-const-cast): the query changes nothing
    const std::optional<unsigned> profiled = getLoopEstimatedTripCount(const_cast<Loop *>(&source));
    double guess = source.isInnermost() && source.isOutermost() ? tripsAlone : tripsInNest;
    const unsigned bound = evolution.getSmallConstantMaxTripCount(&source);
    const auto most = static_cast<double>(
        std::min<WideInt>(rangeOfSymbol(loop->counter).high + 1, bound > 0 ? bound : mostIterations));
    if (!loop->count && loop == nest.root && !source.isOutermost() &&
        !(loop->limit && loop->limit->constant()))
      guess = tripsOfRepeatedSearch;
    if (loop->limit)
      loop->expectedRuns = std::min(
          guess, (static_cast<double>(valueRange(loop->limit).getUnsignedMax().getZExtValue()) + 1) / 2);
    else if (loop->count && loop->count->asConstant())
      loop->expectedRuns = most;
    else
      loop->expectedRuns =
          std::max(1.0, profiled ? std::min<double>(*profiled, most) : std::min(guess, (most + 1) / 2));
  }
}

double estimateWork(Nest &nest) {
  SmallVector<Block *, 4> loops = loopsIn(*nest.root);
  if (loops.empty() || any_of(loops, [&](const Block *loop) {
        return !loop->count && (loop == nest.root || !loop->isInnermost());
      }))
    return 0;
  erase_if(loops, [](const Block *loop) { return !loop->count; });
  Index work = 1;
  double expected = 1;
  for (const Block *loop =
           *max_element(loops, [](const Block *a, const Block *b) { return a->depth < b->depth; });
       loop != nest.top; loop = loop->parent) {
    work = work * (nest.root->variesIn(*loop->count) ? *nest.root->count : *loop->count);
    expected *= loop->isLoop() ? loop->expectedRuns : 1;
  }
  nest.work = nest.graph->index(work);
  return expected;
}

Cost estimateCost(const Nest &nest, const Machine &machine, const Block *leftOut) {
  Estimator estimator(nest, machine);
  estimator.leftOut = leftOut;
  return estimator.run();
}

void forEachIterationCost(const Nest &nest, const Machine &machine,
                          function_ref<void(const IterationCost &)> visit) {
  Estimator estimator(nest, machine);
  estimator.countsCells = nest.root != nullptr;
  estimator.watch = visit;
  estimator.run();
}

Cost estimateSourceCost(const Nest &nest, const Machine &machine) {
  Estimator estimator(nest, machine);
  estimator.countsCells = true;
  return estimator.run();
}

} // namespace gyre

#include "pipeline/Dependences.h"

#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

namespace gyre {
namespace {

class GraphBuilder {
public:
  GraphBuilder(const BlockLoop &loop, const Processor &processor, const InstructionSet &moves)
      : loop(loop), processor(processor), graph{.processor = &processor} {
    for (MachineInstr &instruction :
         instructionsWithoutDebug(loop.body->getFirstNonPHI(), std::next(loop.body->getFirstTerminator())))
      if (!isFree(instruction) || moves.contains(&instruction))
        addNode(instruction);
    // Further branches are taken only as the first one allows.
    for (MachineInstr &terminator : loop.body->terminators())
      nodes[&terminator] = graph.branch();
  }

  Graph build(MemoryOrder &memory) && {
    addSlidingAccesses();
    for (MachineInstr &instruction : *loop.body)
      if (nodes.contains(&instruction))
        addOperands(instruction);
    findRivals();
    addMemoryOrder(memory);
    // Nothing is speculated: an iteration starts once the one before has decided to go on.
    for (unsigned node = 0; node < graph.size(); ++node)
      graph.dependences.push_back({graph.branch(), node, 1, 1});
    return std::move(graph);
  }

private:
  void addNode(MachineInstr &instruction) {
    nodes[&instruction] = graph.size();
    for (const MachineOperand &result : make_filter_range(instruction.all_defs(), isVirtual)) {
      lifetimes[result.getReg()] = graph.lifetimes.size();
      graph.lifetimes.push_back({&result, graph.size()});
    }
    graph.instructions.push_back(&instruction);
    graph.demands.push_back(processor.demandOf(instruction));
  }

  void addSlidingAccesses() {
    for (const SlidingAccess &sliding : slidingAccesses(loop, mostStages)) {
      const unsigned increment = nodes.at(sliding.increment());
      const unsigned access = nodes.at(sliding.access);
      const int latency = processor.latency(*sliding.stepped, *sliding.base);
      graph.sliding.push_back(sliding);
      graph.shadows.push_back({increment, access, latency});
      graph.dependences.push_back({increment, access, latency, -sliding.earliest});
      graph.dependences.push_back({access, increment, 0, sliding.latest + 1});
      slidingBases.insert(sliding.base);
    }
  }

  void addOperands(MachineInstr &instruction) {
    const unsigned node = nodes.at(&instruction);
    for (MachineOperand &use : instruction.all_uses()) {
      if (use.getReg().isPhysical()) {
        readFlags(use, node);
      } else if (!slidingBases.contains(&use)) {
        DenseSet<std::pair<Register, int>> seen;
        addSources(use, node, use.getReg(), 0, seen);
      }
    }
    for (const MachineOperand &result : instruction.all_defs())
      if (result.getReg().isPhysical() && !loop.registers().isConstantPhysReg(result.getReg()))
        writeFlags(result, node);
  }

  /// Follows `value` back through phis and free instructions to the nodes that compute it.
  void addSources(MachineOperand &use, unsigned node, Register value, int distance,
                  DenseSet<std::pair<Register, int>> &seen) {
    MachineInstr *definition = loop.definition(value);
    if (!definition || distance > mostStages || !seen.insert({value, distance}).second)
      return;
    if (definition->isPHI()) {
      addSources(use, node, loop.carried(*definition).getReg(), distance + 1, seen);
    } else if (!nodes.contains(definition)) {
      for (const MachineOperand &source : definition->all_uses())
        addSources(use, node, source.getReg(), distance, seen);
    } else {
      Lifetime &lifetime = graph.lifetimes[lifetimes.at(value)];
      lifetime.reads.push_back({node, distance, &use});
      graph.dependences.push_back(
          {lifetime.producer, node, processor.latency(*lifetime.result, use), distance});
    }
  }

  [[nodiscard]] bool overlap(Register left, Register right) const {
    return loop.registers().getTargetRegisterInfo()->regsOverlap(left, right);
  }

  /// A read depends on the last write of its register, and on later writes of parts of it.
  void readFlags(const MachineOperand &use, unsigned node) {
    for (auto [range, write] : reverse(zip_equal(graph.flagRanges, flagWrites))) {
      if (!overlap(range.flags, use.getReg()))
        continue;
      if (range.nodes.back() != node) {
        range.nodes.push_back(node);
        graph.dependences.push_back({range.nodes.front(), node, processor.latency(*write, use), 0});
        graph.dependences.push_back({node, range.nodes.front(), 0, 1});
      }
      if (range.flags == use.getReg())
        return;
    }
  }

  void writeFlags(const MachineOperand &result, unsigned node) {
    // A node that updates the flags is the last to read the old ones.
    for (const FlagRange &range : graph.flagRanges)
      if (range.nodes.back() == node && overlap(range.flags, result.getReg()))
        for (const unsigned reader : drop_end(range.nodes))
          graph.dependences.push_back({reader, node, 0, 0});
    graph.flagRanges.push_back({result.getReg(), {node}});
    flagWrites.push_back(&result);
  }

  void findRivals() {
    for (auto [index, range] : enumerate(graph.flagRanges))
      for (const auto [otherIndex, other] : enumerate(graph.flagRanges))
        if (index != otherIndex && range.nodes.size() + other.nodes.size() > 2 &&
            overlap(range.flags, other.flags))
          range.rivals.push_back(otherIndex);
  }

  void addMemoryOrder(MemoryOrder &memory) {
    SmallVector<unsigned> accesses;
    for (unsigned node = 0; node < graph.branch(); ++node)
      if (graph.instructions[node]->mayLoadOrStore())
        accesses.push_back(node);
    for (const unsigned first : accesses)
      for (const unsigned second : accesses)
        if (first != second)
          if (const std::optional<int> distance = memory.distance(
                  *graph.instructions[first], *graph.instructions[second], first < second ? 0 : 1))
            graph.dependences.push_back({first, second, 0, *distance});
  }

  const BlockLoop &loop;
  const Processor &processor;
  Graph graph;
  DenseMap<const MachineInstr *, unsigned> nodes;
  DenseMap<Register, unsigned> lifetimes;
  SmallPtrSet<const MachineOperand *, 16> slidingBases;
  /// One for each of the graph's ranges.
  SmallVector<const MachineOperand *> flagWrites;
};

} // namespace

Graph findDependences(const BlockLoop &loop, const Processor &processor, MemoryOrder &memory,
                      const InstructionSet &moves) {
  return GraphBuilder(loop, processor, moves).build(memory);
}

bool isLegal(const ModuloSchedule &schedule, const Graph &graph) {
  const auto holds = [&](const Edge &edge) {
    return schedule.positions[edge.to] + edge.distance * schedule.slots > schedule.positions[edge.from];
  };
  const auto slotOf = [&](unsigned node) { return schedule.positions[node] % schedule.slots; };
  const auto survives = [&](const FlagRange &range) {
    const unsigned write = range.nodes.front();
    return all_of(range.nodes, [&](unsigned read) {
      return schedule.stageOf(read) == schedule.stageOf(write) && none_of(range.rivals, [&](unsigned rival) {
               const int clobber = slotOf(graph.flagRanges[rival].nodes.front());
               return slotOf(write) < clobber && clobber < slotOf(read);
             });
    });
  };
  return schedule.stages() <= mostStages && schedule.stageOf(graph.branch()) == 0 &&
         all_of(graph.dependences, holds) && all_of(graph.flagRanges, survives);
}

} // namespace gyre

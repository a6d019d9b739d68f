#include "pipeline/Moves.h"

#include "pipeline/Distances.h"

using namespace llvm;

namespace gyre {
namespace {

/// A value that needs more moves than this is left to the register allocator.
constexpr unsigned mostRounds = 4;

const MachineOperand *resultOf(const MachineOperand &tiedUse) {
  const MachineInstr &instruction = *tiedUse.getParent();
  return &instruction.getOperand(instruction.findTiedOperandIdx(tiedUse.getOperandNo()));
}

/// Fills in a graph's `reuses`, and finds the uses for which there can be none.
class ReuseFinder {
public:
  ReuseFinder(const BlockLoop &loop, Graph &graph, int interval)
      : loop(loop), graph(graph), distances(graph.size(), interval) {
    for (const Lifetime &lifetime : graph.lifetimes)
      for (const Lifetime::Read &read : lifetime.reads)
        if (read.operand->isTied())
          tiedTo[resultOf(*read.operand)] = {&lifetime, read.distance};
  }

  SmallSetVector<MachineOperand *, 8> find() && {
    if (!distances.addAll(graph.dependences))
      return {};
    for (MachineInstr *instruction : graph.instructions)
      for (MachineOperand &use : instruction->all_uses())
        if (use.isTied() && isVirtual(use) && !use.isUndef() && isInvariant(use))
          unmet.insert(&use);
    for (const Lifetime &lifetime : graph.lifetimes) {
      orderReaders(lifetime);
      bound(lifetime);
    }
    return std::move(unmet);
  }

private:
  struct Origin {
    const Lifetime *lifetime;
    int distance;
  };

  [[nodiscard]] bool isInvariant(const MachineOperand &use) const {
    const Register source = loop.beforeCopies(use.getReg());
    return !tiedTo.contains(resultOf(use)) && !loop.definition(source) &&
           !loop.registers().getVRegDef(source)->isImplicitDef();
  }

  /// An edge without slack could leave no order within a cycle.
  bool tryToAdd(const Edge &edge) {
    if (edge.from == edge.to)
      return edge.distance >= 0;
    if (edge.distance < 0 || distances.slackOf(edge) <= 0)
      return false;
    distances.add(edge);
    graph.reuses.push_back(edge);
    return true;
  }

  /// An instruction that overwrites its operand is the last to read it.
  void orderReaders(const Lifetime &lifetime) {
    for (const Lifetime::Read &last : lifetime.reads)
      if (last.operand->isTied() && !all_of(lifetime.reads, [&](const Lifetime::Read &other) {
            return unmet.contains(other.operand) ||
                   tryToAdd({other.node, last.node, 0, last.distance - other.distance});
          }))
        unmet.insert(last.operand);
  }

  /// The first of a chain of values that overwrite each other in one register; none if the chain is a circle.
  [[nodiscard]] std::optional<Origin> originOf(const Lifetime &lifetime) const {
    Origin origin{&lifetime, 0};
    for (unsigned steps = 0; steps <= graph.size(); ++steps) {
      const auto earlier = tiedTo.find(origin.lifetime->result);
      if (earlier == tiedTo.end())
        return origin;
      origin = {earlier->second.lifetime, origin.distance + earlier->second.distance};
    }
    return std::nullopt;
  }

  void bound(const Lifetime &lifetime) {
    if (const std::optional<Origin> origin = originOf(lifetime))
      for (const Lifetime::Read &read : lifetime.reads)
        if (!tryToAdd({read.node, origin->lifetime->producer, 0, 1 - read.distance - origin->distance}))
          unmet.insert(read.distance > 1 ? delayedInput(*read.operand) : read.operand);
  }

  /// A value that passes through two phis is moved between them.
  [[nodiscard]] MachineOperand *delayedInput(MachineOperand &use) const {
    MachineInstr *phi = loop.definition(loop.beforeCopies(use.getReg()));
    return phi && phi->isPHI() ? &loop.carried(*phi) : &use;
  }

  const BlockLoop &loop;
  Graph &graph;
  Distances distances;
  /// For each result that is tied to an operand, what it overwrites.
  DenseMap<const MachineOperand *, Origin> tiedTo;
  SmallSetVector<MachineOperand *, 8> unmet;
};

} // namespace

Graph Moves::prepare(int interval, const Processor &processor, MemoryOrder &memory) {
  withdraw();
  for (unsigned round = 0;; ++round) {
    Graph graph = findDependences(loop, processor, memory, SmallPtrSet<MachineInstr *, 8>(from_range, added));
    const SmallSetVector<MachineOperand *, 8> unmet = ReuseFinder(loop, graph, interval).find();
    if (unmet.empty() || round == mostRounds)
      return graph;
    insert(unmet.getArrayRef());
  }
}

/// Uses of one register share a move, unless they overwrite it.
void Moves::insert(ArrayRef<MachineOperand *> uses) {
  DenseMap<Register, Register> shared;
  for (MachineOperand *use : uses) {
    const Register source = use->getReg();
    Register own;
    Register &moved = use->isTied() ? own : shared[source];
    if (!moved) {
      moved = loop.registers().cloneVirtualRegister(source);
      MachineInstr *definition = loop.definition(source);
      const MachineBasicBlock::iterator place = definition && !definition->isPHI()
                                                    ? std::next(MachineBasicBlock::iterator(definition))
                                                    : loop.body->getFirstNonPHI();
      added.insert(&loop.insertCopy(place, moved, source));
      loop.registers().clearKillFlags(source);
    }
    use->setReg(moved);
  }
}

void Moves::withdraw() {
  while (!added.empty()) {
    MachineInstr *move = added.pop_back_val();
    const Register moved = move->getOperand(0).getReg();
    const Register source = move->getOperand(1).getReg();
    move->eraseFromParent();
    loop.registers().replaceRegWith(moved, source);
  }
}

} // namespace gyre

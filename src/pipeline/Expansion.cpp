#include "pipeline/Expansion.h"

#include "pipeline/Rotation.h"
#include "support/Check.h"
#include "target/MachineCounter.h"

using namespace llvm;

namespace gyre {
namespace {

class Expander {
public:
  Expander(BlockLoop &loop, const Graph &graph, const ModuloSchedule &schedule)
      : loop(loop), graph(graph), schedule(schedule), sliding(graph.sliding) {
    for (const auto [node, instruction] : enumerate(graph.instructions))
      nodes[instruction] = node;
  }

  void run() {
    forgetVariables();
    SmallVector<MachineBasicBlock *> prologue;
    SmallVector<MachineBasicBlock *> blocks{loop.body};
    for (int stage = 1; stage < schedule.stages(); ++stage) {
      rotate(loop, arrange(stage));
      // The head is now one more iteration ahead of the tail.
      for (SlidingAccess &each : sliding)
        each.offset += each.step * (isInTail(each.increment(), stage) - isInTail(each.access, stage));
      prologue.push_back(loop.entry);
      blocks.append({loop.entry, loop.exit});
      deleteDeadValues(blocks);
    }
    arrange(schedule.stages());
    deleteDeadValues(blocks);
    restartHardwareCounter(*loop.body, prologue);
  }

private:
  /// With several iterations under way, a variable has no one value.
  void forgetVariables() const {
    MachineBasicBlock &entry = *loop.entry;
    for (MachineInstr &instruction : make_early_inc_range(*loop.body)) {
      if (instruction.isDebugValue()) {
        instruction.setDebugValueUndef();
        entry.splice(entry.getFirstTerminator(), loop.body, instruction);
      } else if (instruction.isDebugInstr()) {
        instruction.eraseFromParent();
      }
    }
  }

  [[nodiscard]] int isInTail(const MachineInstr *instruction, int firstLateStage) const {
    return schedule.stageOf(nodes.at(instruction)) >= firstLateStage;
  }

  /// Orders the body as a head of the stages that already overlap, and a tail of the rest, which it returns.
  MachineBasicBlock::iterator arrange(int firstLateStage) {
    const auto rank = [&](MachineInstr *instruction) {
      const int position = schedule.positions[nodes.at(instruction)];
      return isInTail(instruction, firstLateStage) ? position : position % schedule.slots;
    };
    for (const SlidingAccess &each : sliding)
      rebase(loop, each, rank(each.access) > rank(each.increment()));
    SmallVector<MachineInstr *> order(drop_end(graph.instructions));
    sort(order, [&](MachineInstr *left, MachineInstr *right) { return rank(left) < rank(right); });
    auto *const firstLate =
        partition_point(order, [&](MachineInstr *each) { return !isInTail(each, firstLateStage); });

    arranged.clear();
    for (MachineInstr *instruction : make_range(order.begin(), firstLate))
      append(*instruction);
    for (const MachineInstr &terminator : loop.body->terminators())
      appendSources(terminator);
    const size_t headSize = arranged.size();
    for (MachineInstr *instruction : make_range(firstLate, order.end()))
      append(*instruction);
    for (MachineInstr &instruction : make_range(loop.body->getFirstNonPHI(), loop.body->getFirstTerminator()))
      append(instruction);

    const MachineBasicBlock::iterator end = loop.body->getFirstTerminator();
    for (MachineInstr *instruction : arranged) {
      loop.body->insert(end, instruction->removeFromParent());
      instruction->clearKillInfo();
    }
    return headSize < arranged.size() ? arranged[headSize] : end;
  }

  /// A free instruction goes just before its first user.
  void appendSources(const MachineInstr &user) {
    for (const MachineOperand &use : user.all_uses()) {
      MachineInstr *source = loop.definition(use.getReg());
      if (!source || source->isPHI() || arranged.contains(source))
        continue;
      check(!nodes.contains(source), "a schedule puts definitions before their uses");
      append(*source);
    }
  }

  void append(MachineInstr &instruction) {
    appendSources(instruction);
    arranged.insert(&instruction);
  }

  BlockLoop &loop;
  const Graph &graph;
  const ModuloSchedule &schedule;
  SmallVector<SlidingAccess> sliding;
  DenseMap<const MachineInstr *, unsigned> nodes;
  SmallSetVector<MachineInstr *, 32> arranged;
};

} // namespace

void expand(BlockLoop loop, const Graph &graph, const ModuloSchedule &schedule) {
  Expander(loop, graph, schedule).run();
}

} // namespace gyre

#include "pipeline/Pressure.h"

#include "target/MachineCounter.h"

#include "llvm/CodeGen/TargetRegisterInfo.h"

using namespace llvm;

namespace gyre {

LiveRegisters liveThroughLoops(const MachineFunction &function) {
  const MachineRegisterInfo &registers = function.getRegInfo();
  LiveRegisters live;
  std::vector<Register> lastSeen(function.getNumBlockIDs());
  for (const unsigned index : seq(registers.getNumVirtRegs())) {
    const Register value = Register::index2VirtReg(index);
    const MachineInstr *definition = registers.getVRegDef(value);
    if (!definition || definition->isImplicitDef())
      continue;
    SmallVector<const MachineBasicBlock *> work;
    for (const MachineOperand &use : registers.use_nodbg_operands(value)) {
      const MachineInstr &user = *use.getParent();
      work.push_back(user.isPHI() ? user.getOperand(use.getOperandNo() + 1).getMBB() : user.getParent());
    }
    while (!work.empty()) {
      const MachineBasicBlock *block = work.pop_back_val();
      if (block == definition->getParent() || std::exchange(lastSeen[block->getNumber()], value) == value)
        continue;
      if (block->isSuccessor(block))
        live[block].push_back(value);
      append_range(work, block->predecessors());
    }
  }
  return live;
}

RegisterLimit::RegisterLimit(const BlockLoop &loop, const Graph &graph, ArrayRef<Register> liveThrough)
    : loop(loop), graph(graph) {
  classes.runOnMachineFunction(loop.function());
  for (const Lifetime &lifetime : graph.lifetimes)
    shares.push_back(shareOf(lifetime.result->getReg()));
  const unsigned sets = loop.registers().getTargetRegisterInfo()->getNumRegPressureSets();
  Counts used(sets);
  Counts passing(sets);
  for (const Register value : liveThrough) {
    const bool isUsed = any_of(loop.registers().use_nodbg_instructions(value), [&](const MachineInstr &user) {
      return user.getParent() == loop.body && !user.isPHI();
    });
    shareOf(value).addTo(isUsed ? used : passing, 1);
  }
  // No node computes a hardware counter.
  for (MachineInstr &phi : loop.body->phis())
    if (const MachineInstr *source = loop.definition(loop.beforeCopies(loop.carried(phi).getReg()));
        source && decrementsHardwareCounter(*source))
      shareOf(phi.getOperand(0).getReg()).addTo(used, 1);

  // The values that only pass by can be spilled outside the loop, if the allocator has one register to spare.
  const auto order = seq<int>(graph.size());
  const Counts original = peakOf({1, static_cast<int>(graph.size()), {order.begin(), order.end()}});
  // A set's limit may count registers that are never allocated.
  Counts capacities(sets);
  for (const Share &share : shares)
    for (const unsigned set : share.sets)
      capacities[set] = std::max(capacities[set], share.capacity);
  for (const unsigned set : seq(sets)) {
    const int inside = std::min(limitOf(set), capacities[set]) - used[set];
    available.push_back(std::max({inside - passing[set], std::min(inside - 1, original[set]), 0}));
  }
}

void RegisterLimit::Share::addTo(Counts &counts, int times) const {
  for (const unsigned set : sets)
    counts[set] += times * weight;
}

// Some sets stand for tuples, and have a limit below what the value's class alone could hold.
RegisterLimit::Share RegisterLimit::shareOf(Register value) const {
  PSetIterator set = loop.registers().getPressureSets(VirtRegOrUnit(value));
  const int weight = set.getWeight();
  Share share{{},
              weight,
              weight * static_cast<int>(classes.getNumAllocatableRegs(loop.registers().getRegClass(value)))};
  int largest = 0;
  for (; set.isValid(); ++set) {
    share.sets.push_back(*set);
    largest = std::max(largest, limitOf(*set));
  }

  erase_if(share.sets, [&](unsigned each) { return limitOf(each) < std::min(share.capacity, largest); });
  return share;
}

RegisterLimit::Counts RegisterLimit::peakOf(const ModuloSchedule &schedule) const {
  struct Change {
    int slot;
    int sign;
    const Share *share;
  };
  SmallVector<Change> changes;
  Counts live(loop.registers().getTargetRegisterInfo()->getNumRegPressureSets());
  for (const auto [lifetime, share] : zip_equal(graph.lifetimes, shares)) {
    const int start = schedule.positions[lifetime.producer];
    int end = start + 1;
    for (const Lifetime::Read &read : lifetime.reads)
      end = std::max(end, schedule.positions[read.node] + read.distance * schedule.slots);
    share.addTo(live, end / schedule.slots - start / schedule.slots);
    changes.push_back({start % schedule.slots, 1, &share});
    changes.push_back({end % schedule.slots, -1, &share});
  }
  sort(changes, [](const Change &left, const Change &right) {
    return std::pair(left.slot, left.sign) < std::pair(right.slot, right.sign);
  });
  Counts peak(live.size());
  for (const Change &change : changes) {
    change.share->addTo(live, change.sign);
    for (const unsigned set : change.share->sets)
      peak[set] = std::max(peak[set], live[set]);
  }
  return peak;
}

bool RegisterLimit::admits(const ModuloSchedule &schedule) const {
  return all_of_zip(peakOf(schedule), available, std::less_equal());
}

} // namespace gyre

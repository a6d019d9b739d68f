#include "pipeline/Splits.h"

#include "target/InOrder.h"
#include "target/MachineAddresses.h"

using namespace llvm;

namespace gyre {

Splits::Splits(const BlockLoop &loop, const Processor &processor) : loop(loop) {
  for (MachineInstr &instruction : make_early_inc_range(*loop.body)) {
    if (instruction.isTransient())
      continue;
    const Demand demand = processor.demandOf(instruction);
    const bool updateIsCostly =
        demand.slots > 1 || (demand.writesInOrder && demand.lastWrite - demand.firstWrite > 1);
    auto parts = updateIsCostly ? spellOutUpdate(instruction) : std::nullopt;
    if (!parts && demand.writesInOrder)
      parts = spellOutMultiplyAdd(instruction);
    if (parts)
      splits.push_back({instruction.removeFromParent(), *parts});
  }
}

Splits::~Splits() {
  for (const Split &split : splits) {
    loop.body->insert(split.parts.front(), split.whole);
    for (MachineInstr *part : split.parts)
      part->eraseFromParent();
  }
}

void Splits::keep() {
  for (const Split &split : std::exchange(splits, {}))
    loop.function().deleteMachineInstr(split.whole);
}

} // namespace gyre

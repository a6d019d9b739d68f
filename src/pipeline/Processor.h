// What the target's scheduling model says of each instruction.
#pragma once

#include "llvm/CodeGen/MachineInstr.h"
#include "llvm/CodeGen/TargetSchedule.h"

namespace gyre {

/// What one instruction takes from the processor.
struct Demand {
  /// A unit of `resource`, from cycle `from` until before cycle `to`, counted from the issue.
  struct Hold {
    unsigned resource;
    int from;
    int to;
  };
  llvm::SmallVector<Hold, 4> holds{};
  int slots = 1;
  bool beginsGroup = false;
  bool endsGroup = false;
  /// Results are written in program order, so a quick instruction cannot follow a slow one at once.
  bool writesInOrder = false;
  /// The cycles until its first and its last result.
  int firstWrite = 1;
  int lastWrite = 1;
};

class Processor {
public:
  explicit Processor(llvm::MachineFunction &function);

  [[nodiscard]] int issueWidth() const { return std::max<int>(model.getIssueWidth(), 1); }
  [[nodiscard]] unsigned resources() const {
    return model.hasInstrSchedModel() ? model.getNumProcResourceKinds() : 0;
  }
  [[nodiscard]] int units(unsigned resource) const { return model.getProcResource(resource)->NumUnits; }

  [[nodiscard]] Demand demandOf(const llvm::MachineInstr &instruction) const;
  /// The cycles from the issue of the instruction that has `result` until that of the one that has `use`.
  [[nodiscard]] int latency(const llvm::MachineOperand &result, const llvm::MachineOperand &use) const;

private:
  [[nodiscard]] Demand modelledDemand(const llvm::MachineInstr &instruction) const;

  llvm::MachineFunction &function;
  llvm::TargetSchedModel model;
  mutable llvm::SmallDenseMap<const llvm::TargetRegisterClass *, Demand> moves;
};

} // namespace gyre

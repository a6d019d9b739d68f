#pragma once

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Instructions.h"

namespace gyre {

/// Whether an offset is a constant once the loops in it, all of constant count, are unrolled.
bool becomesConstant(const llvm::SCEV *offset, llvm::ScalarEvolution &evolution);

/// Whether a local array is small, and only ever read and written at offsets that unrolling makes constant.
bool canBecomeRegisters(llvm::AllocaInst &array, llvm::ScalarEvolution &evolution);

} // namespace gyre

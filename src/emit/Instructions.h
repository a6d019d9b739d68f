#pragma once

#include "nest/Nest.h"

#include "llvm/IR/IRBuilder.h"

namespace gyre {

/// The instruction for an Op, Effect, Load or Store. `mask` is a vector or null.
llvm::Value *emitInstruction(llvm::IRBuilderBase &builder, const Node &node,
                             llvm::ArrayRef<llvm::Value *> operands, llvm::Value *mask);

} // namespace gyre

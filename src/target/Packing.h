// Loads and stores that move only the lanes of a mask, to or from neighbouring elements of memory.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace gyre {

/// Whether the machine lacks an instruction for it, but can do it with one permutation and a masked access.
bool packsByPermuting(const llvm::Function &function, llvm::Type *vector);

llvm::Value *emitPackedLoad(llvm::IRBuilderBase &builder, llvm::Type *type, llvm::Value *address,
                            llvm::Align alignment, llvm::Value *mask);
void emitPackedStore(llvm::IRBuilderBase &builder, llvm::Value *value, llvm::Value *address,
                     llvm::Align alignment, llvm::Value *mask);

/// Whether a store of narrow lanes is packed in scalar registers.
bool packsInQuads(const llvm::Function &function, llvm::Type *vector);

} // namespace gyre

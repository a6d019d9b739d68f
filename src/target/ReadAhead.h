// Loads that may run past the end of an object. To LLVM a `load` of such bytes is undefined behaviour, from
// which it concludes too much, so these are opaque to it.
#pragma once

#include "llvm/IR/IRBuilder.h"

namespace gyre {

/// The size of the aligned blocks in which any byte may be read if one may; zero where that must not be
/// relied on, or no load of `bytes` at once is available.
unsigned readAheadBlock(const llvm::Function &function, unsigned bytes, unsigned vectorBits);

llvm::Value *emitReadAhead(llvm::IRBuilderBase &builder, llvm::Type *type, llvm::Value *address);

} // namespace gyre

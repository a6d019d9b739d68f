// What the source calls a value, as far as debug information tells.
#pragma once

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Value.h"

#include <string>

namespace gyre {

/// The variable that holds just `value`, or null. Of several, one that is visible at `near` is preferred.
const llvm::DILocalVariable *variableHolding(const llvm::Value &value, const llvm::DILocation *near);

/// Such as `dst` or `image->pixels`; for the address of an object, the object's name. Empty if there is none.
std::string sourceName(const llvm::Value &value, const llvm::DILocation *near);

/// The first pointer on the way from `address` to its object that a parameter holds, or else the object.
const llvm::Value *namedBase(const llvm::Value &address, const llvm::DILocation *near);

/// Whether the language keeps the name for its library.
bool isReservedName(llvm::StringRef name);

/// The type under typedefs and qualifiers; null for `void`.
const llvm::DIType *unqualified(const llvm::DIType *type);

} // namespace gyre

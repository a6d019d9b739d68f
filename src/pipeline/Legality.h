#pragma once

#include "pipeline/BlockLoop.h"

#include <optional>

namespace llvm {
class Loop;
} // namespace llvm

namespace gyre {

/// What keeps the loop's instructions from being reordered and copied, if anything does. `source` is the IR
/// loop that holds it.
std::optional<Refusal> whyNotPipelinable(const BlockLoop &loop, const llvm::Loop &source);

} // namespace gyre

// The values that integers can take, from their types and operations alone. Outside loops these hold
// whether or not the nest's assumptions do, so guards may rely on them.
#pragma once

#include "nest/Nest.h"

namespace gyre {

/// No loop completes more iterations than this: it would take years.
constexpr WideInt mostIterations = WideInt{1} << 56;

llvm::ConstantRange valueRange(const Node *node);
/// Whether the value is the extension of its low `bits`.
bool fits(const Node *node, unsigned bits, bool isSigned);
/// The range of a symbol: of the node read as signed.
Interval rangeOfSymbol(const Node *symbol);
Interval rangeOf(const Index &index);
/// The values of `range` modulo 2^bits.
llvm::ConstantRange wrapTo(Interval range, unsigned bits);

} // namespace gyre

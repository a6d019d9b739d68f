#pragma once

#include "nest/Forms.h"

namespace gyre {

/// Finds the facts and, where it can, the count of every loop, outermost first. `known` holds on entry.
///
/// A root with several exits, all of them countable, is cut to the iterations in which none is taken, and
/// leaves the rest to the source loop.
void countLoops(Nest &nest, llvm::ArrayRef<Node *> known, Forms::Outlook outlook, Budget &budget);

/// Adds to the assumptions that every block's checks hold in all its iterations. False if that cannot be
/// tested.
bool assumeChecksPass(Nest &nest, Budget &budget);

/// Whether the facts of `where` prove a comparison.
bool alwaysHolds(const Nest &nest, Literal literal, const Block &where, Budget &budget);

} // namespace gyre

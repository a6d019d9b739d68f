// The rules that Recurrence.cpp tries. Each fills in the fields of its kind, and says whether it applies.
#pragma once

#include "recurrence/Recurrence.h"

namespace gyre {

/// Whether the update is `x ⊕ e` for one combiner that may be reordered.
bool matchReduction(Recurrence &recurrence, bool mayReassociate, Graph &graph);
bool matchLinear(Recurrence &recurrence, const Block &loop, Graph &graph);
bool matchBestPath(Recurrence &recurrence, const Block &loop, Graph &graph);
bool matchExtremum(Recurrence &recurrence, Graph &graph);

/// The minimum or maximum that keeps `a` when `a predicate b`; null for other predicates.
const Combiner *extremumFor(llvm::CmpInst::Predicate predicate);

/// What `node` of the chain would be if every carried value were `start`. It has no flags, which hold only
/// for the source's own values.
Node *updateFrom(Node *start, Node *node, const Recurrence &recurrence, Graph &graph);

} // namespace gyre

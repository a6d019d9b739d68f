#pragma once

#include "transform/widen/Varying.h"

namespace gyre {

/// Steps that run as one: a single step, or loads or stores of the fields of neighbouring records, by
/// rising address.
using Group = llvm::SmallVector<Node *, 1>;

/// The most elements from one record to the next for which wide accesses and shuffles are used.
constexpr int64_t mostFields = 8;

/// The elements from one iteration's address to the next, if it is a small whole number.
std::optional<int64_t> elementStride(const Node &access, const Varying &varying, const Graph &graph);
/// The elements from `first` to `access`, in one group.
int64_t fieldOf(const Node &access, const Node &first, const Graph &graph);

/// The loop's own steps, in groups, ordered by their first members.
llvm::SmallVector<Group, 8> groupSteps(const Block &loop, const Varying &varying, const Graph &graph);

} // namespace gyre

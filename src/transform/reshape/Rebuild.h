#pragma once

#include "transform/reshape/Reshape.h"

namespace gyre {

/// Appends to `into` what replaces a loop, and records the loop's results in `map`.
using LoopBuilder = llvm::function_ref<void(Block &into, Substitution &map)>;

/// A copy of the nest in which `build` replaces `loop`, and which also assumes `guard`. If the loop is the
/// root, the new root is a block that runs once around its replacement.
Nest rebuild(const Workbench &bench, const Block &loop, const Guard &guard, LoopBuilder build);
/// The same, with the new root left to `build`, which must make it the last block that it appends.
Nest rebuildRoot(const Workbench &bench, const Guard &guard, LoopBuilder build);

/// The same, with an unchanged copy of `loop` for the caller to edit.
std::pair<Nest, Block *> rebuildWithCopy(const Workbench &bench, const Block &loop, const Guard &guard);

/// Appends to the top of a nest a return to the start of `source`'s loop, unless `condition` holds.
void leaveUnless(Node *condition, Block &top, const Nest &source);

/// The position in the loop's body of the step that holds or gives `node`; nothing for other values.
std::optional<size_t> positionOf(const Node *node, const Block &loop);
std::optional<Refusal> whyNotDistributable(const Block &loop);

/// Gathers what a new order of the accesses within a loop needs of the guard.
class Reordering {
public:
  /// Says whether the new order keeps a dependence between the two accesses.
  using Keeps = llvm::function_ref<bool(const Access &first, const Access &second, const Dependence &)>;

  Reordering(const Workbench &bench, const Block &loop) : bench(bench), loop(loop) {}

  /// For every pair of accesses. Those with different bases must never collide within `lag` iterations.
  std::optional<Refusal> requireAll(std::optional<Interval> lag, Keeps keeps);
  /// `first` is not later in the text.
  std::optional<Refusal> require(const Access &first, const Access &second, std::optional<Interval> lag,
                                 Keeps keeps);

  /// For an order in which all iterations of `first` run before any of `second`.
  std::optional<Refusal> requireForward(const Access &first, const Access &second);

  Guard guard;

private:
  const Workbench &bench;
  const Block &loop;
};

} // namespace gyre

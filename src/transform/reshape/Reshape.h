// The primitives that change a nest's loops. Each makes a new nest, with what it relies on among its
// assumptions, which later primitives analyse afresh.
#pragma once

#include "depend/Dependence.h"
#include "depend/Guard.h"
#include "nest/Rewrite.h"
#include "target/Machine.h"
#include "transform/Plan.h"

namespace gyre {

/// A nest, with the means to reason about it.
struct Workbench {
  const Nest &nest;
  /// What the nest itself rests on.
  const Guard &guard;
  Aliasing &aliasing;
  const Machine &machine;
  Budget &budget;
};

OrRefusal<Nest> reshape(const Workbench &bench, const Reshaping &reshaping);

/// Swaps a loop with the one loop inside it.
OrRefusal<Nest> interchange(const Workbench &bench, const Block &outer);
/// The loop that `interchange` would swap `outer` with, or null.
const Block *perfectlyNested(const Block &outer);
/// Cuts a loop into strips of `size` iterations, and runs the loops that it is perfectly nested in for each.
OrRefusal<Nest> tile(const Workbench &bench, const Block &loop, unsigned size);
/// Runs `copies` iterations at once through the loop's inner loops, each `lag` inner iterations behind the
/// last.
OrRefusal<Nest> jam(const Workbench &bench, const Block &loop, unsigned copies, unsigned lag);
/// Keeps in values the cells that an innermost loop accesses at a fixed address.
OrRefusal<Nest> hold(const Workbench &bench, const Block &loop);
/// Reads back from memory a value that an innermost loop both carries and stores, so that the nest is
/// perfect.
OrRefusal<Nest> release(const Workbench &bench, const Block &loop);
/// Carries what an innermost loop stores to the load that reads it in the next iteration.
OrRefusal<Nest> forward(const Workbench &bench, const Block &loop);
/// Gives each inner loop, and the steps between them, a copy of the loop to itself.
OrRefusal<Nest> distribute(const Workbench &bench, const Block &loop);
/// Distributes a short loop after its first inner loop, passing values through scratch space.
OrRefusal<Nest> expand(const Workbench &bench, const Block &loop);
/// Cuts a loop into whole strips of `size` iterations, in which `i / size` is fixed, and a remainder.
OrRefusal<Nest> strip(const Workbench &bench, const Block &loop, unsigned size);
/// The size of strip in which a store such as `bits[i / 8]` would stay in place.
std::optional<unsigned> runOfEqualAddresses(const Nest &nest, const Block &loop, Budget &budget);
/// Cuts an inner loop that grows with `loop` at its shortest count, which leaves a rectangle and a corner.
OrRefusal<Nest> cutCorner(const Workbench &bench, const Block &loop);
/// The loop that `cutCorner` would cut, or null.
const Block *growingLoopIn(const Block &loop);
/// Fuses the inner loops of `height` iterations, each lagging behind the last, so that they share the cache.
OrRefusal<Nest> wave(const Workbench &bench, const Block &loop, unsigned height);
/// Tests before the nest that each row which it reaches through a table lies apart from its other arrays.
OrRefusal<Nest> checkRows(const Workbench &bench, const Block &root);
bool hasRowsBehindPointers(const Block &loop, Graph &graph);
/// Makes one loop of a loop and the one inside it, where each row starts at the end of the last.
OrRefusal<Nest> collapse(const Workbench &bench, const Block &outer);
/// Cuts off the first and last iterations, in which clamps and edge tests come out differently.
OrRefusal<Nest> splitEdges(const Workbench &bench, const Block &loop);
/// Cuts a loop around the one iteration at which two of its accesses cross.
OrRefusal<Nest> splitAtCrossing(const Workbench &bench, const Block &loop);
/// Splits a loop wherever an index such as `i % n` wraps.
OrRefusal<Nest> splitIntoLaps(const Workbench &bench, const Block &loop);
/// Undoes unrolling by hand.
OrRefusal<Nest> reroll(const Workbench &bench, const Block &loop);
/// Gives the root a count, by first searching with vectors for the iteration that leaves it.
OrRefusal<Nest> searchForExit(const Workbench &bench, WideStep step);

} // namespace gyre

#pragma once

#include "support/Refusal.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/Support/TypeSize.h"

namespace gyre {

/// Runs `parts` vectors of `lanes` iterations side by side, for as long as that many are left.
struct WideStep {
  llvm::ElementCount lanes = llvm::ElementCount::getFixed(1);
  unsigned parts = 1;
  /// It runs all that are left, with the lanes beyond them masked. Such a step is the last, and has one part.
  bool masked = false;
  /// It copies to the stack a panel of an operand that it sweeps many times.
  bool packs = false;

  [[nodiscard]] llvm::ElementCount total() const { return lanes * parts; }
};

/// Splits one loop's range among steps, each narrower than the last. What remains runs as it did.
struct Widening {
  /// The loop's position in the nest, in program order; 0 is the root.
  unsigned loop = 0;
  llvm::SmallVector<WideStep, 2> steps{};
};

/// One change to the nest's loops; reshape/Reshape.h describes them.
struct Reshaping {
  enum class Kind : uint8_t {
    Interchange,
    Tile,
    Jam,
    Hold,
    Release,
    Forward,
    Distribute,
    Edges,
    Crossing,
    Laps,
    Reroll,
    Strip,
    Corner,
    Expand,
    Wave,
    Rows,
    Collapse,
    Search
  } kind;
  /// The loop's position in the nest as the earlier reshapings leave it.
  unsigned loop = 0;
  /// For a jam, tile, strip or wave: the iterations that run together.
  unsigned copies = 1;
  unsigned lag = 0;
  /// For a search.
  WideStep step{};

  [[nodiscard]] bool takesSize() const {
    return kind == Kind::Tile || kind == Kind::Strip || kind == Kind::Wave;
  }
  [[nodiscard]] std::string text() const;
};

/// What to do to a nest: reshape it, and then widen loops of which none lies inside another. A plan with
/// neither only copies the nest.
struct Plan {
  llvm::SmallVector<Reshaping, 2> reshapings{};
  llvm::SmallVector<Widening, 1> widenings{};

  /// Reads what `text` writes: `copy`, or actions such as `jam(4)` and `widen@1(8x4,8)` joined by `+`.
  static OrRefusal<Plan> parse(llvm::StringRef text);
  [[nodiscard]] std::string text() const;
  [[nodiscard]] bool onlyCopies() const { return reshapings.empty() && widenings.empty(); }
  [[nodiscard]] size_t count(Reshaping::Kind kind) const;
  [[nodiscard]] bool tilesTwice() const { return count(Reshaping::Kind::Tile) == 2; }
  /// Whether all that it gains over plans for its inner loops is one guard for the whole nest.
  [[nodiscard]] bool onlyHoistsGuards() const {
    return reshapings.empty() && !widenings.empty() && widenings.front().loop > 0;
  }
};

} // namespace gyre

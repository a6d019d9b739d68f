#pragma once

#include "llvm/Analysis/LoopInfo.h"

#include <optional>

namespace gyre {

constexpr unsigned mostLanes = 64;
constexpr unsigned mostParts = 16;

/// What `#pragma clang loop` and `#pragma omp simd` ask of the vectoriser.
struct VectorHints {
  explicit VectorHints(const llvm::Loop &loop);

  /// The loop is to be vectorised whatever it costs, and a failure is a warning.
  bool forced = false;
  bool forbidden = false;
  /// It is a vector loop already, or the remainder of one.
  bool done = false;
  /// It runs only where a guard fails or a run is short.
  bool isFallback = false;

  std::optional<llvm::ElementCount> lanes;
  std::optional<unsigned> parts;
  /// Whether the last iterations are to run under a mask.
  std::optional<bool> foldTail;
  /// Unrolling is off, and so is interleaving unless `parts` asks for it.
  bool keepRolled = false;

  /// As in clang, asking for vectorisation allows floating-point sums to be reordered.
  [[nodiscard]] bool mayReassociate() const { return forced || (lanes && lanes->isVector()); }
  [[nodiscard]] bool isExplicit() const { return forced || forbidden || lanes || parts; }
};

/// What a loop is, after the nest stage.
enum class LoopOutcome : uint8_t {
  Copy,    ///< The same loop again.
  Settled, ///< The same loop, which is not to be vectorised any more.
  Vector,
  NarrowerVector, ///< It runs what a wider one leaves.
  Remainder,
  Fallback ///< A remainder that runs only in odd cases.
};

/// A new loop ID for a loop made from the one with `id`, which may be null. Follow-up attributes apply.
llvm::MDNode *loopIdAfter(llvm::MDNode *id, LoopOutcome outcome, llvm::LLVMContext &context);

} // namespace gyre

#pragma once

namespace gyre {

/// What the compiler's command line asks of a stage, beyond what the IR itself records.
struct StageContext {
  /// The number in -O1, -O2 or -O3; 2 for -Os and -Oz, whose functions carry `optsize`.
  unsigned speedLevel = 2;
  /// -fno-vectorize, -O1 or -Oz: only loops with a pragma are vectorised.
  bool vectorizeOnlyWhenForced = false;
  /// -fno-unroll-loops: only loops with a pragma are interleaved.
  bool interleaveOnlyWhenForced = false;
};

} // namespace gyre

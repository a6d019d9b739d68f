// The remarks of one compilation, with paths as they are shown and library loops moved to their callers.
#pragma once

#include "explain/Compilation.h"
#include "support/Records.h"

namespace gyre {

/// A pattern for the passes whose remarks are read.
inline constexpr const char *passesOfInterest = "^(gyre-.*|loop-idiom|loop-delete)$";

struct Findings {
  struct SourceLoop {
    Place place;
    /// The file's name as the compiler saw it, without its folder.
    std::string name;
    SourceLoopRecord record;
  };
  struct LoopCopy {
    Place place;
    std::string name;
    /// For a loop of a system header, `place` is the user's call, and this has the loop and the callee.
    std::optional<Note> library;
    LoopCopyRecord record;
  };

  std::vector<SourceLoop> loops;
  std::vector<LoopCopy> copies;
  /// What the other stages did, at the loop's start.
  std::vector<Note> transforms;
  /// The same, for the work on counters that nearly every loop gets.
  std::vector<Note> routine;
  /// LLVM's replacements by library calls, at a statement in the loop.
  std::vector<Note> idioms;
};

/// `remarks` is an optimisation record in bitstream form; `headers` lists those that are not the system's.
llvm::Expected<Findings> readFindings(const Compilation &compilation, llvm::StringRef remarks,
                                      llvm::StringRef headers);

} // namespace gyre

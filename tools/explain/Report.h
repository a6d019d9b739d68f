// One entry for each source loop. The JSON output is these records; docs/explain.md describes them.
#pragma once

#include "support/Records.h"

namespace gyre {

struct Findings;

/// The copies of a loop that came out alike.
struct Copy {
  std::vector<std::string> functions{};
  Verdict verdict{};

  static void fields(auto &self, auto visit) {
    visit("functions", self.functions);
    Verdict::fields(self.verdict, visit);
  }
};

struct Entry {
  Place place{};
  uint64_t lastLine = 0;
  /// How many loops of its function it lies in.
  uint64_t depth = 0;
  std::string function{};
  std::optional<Note> library{};
  std::string outcome{};
  /// What `-gyre-plan` calls the loop; empty if it has no line.
  std::string where{};
  std::vector<Copy> copies{};
  /// What the other stages did: to the loop's shape, and to its counters.
  std::vector<std::string> also{};
  std::vector<std::string> routine{};

  static void fields(auto &self, auto visit) {
    Place::fields(self.place, visit);
    visit("lastLine", self.lastLine);
    visit("depth", self.depth);
    visit("function", self.function);
    visit("library", self.library);
    visit("outcome", self.outcome);
    visit("where", self.where);
    visit("copies", self.copies);
    visit("also", self.also);
    visit("routine", self.routine);
  }
};

struct Report {
  /// Fields may be added within a version, but none changes its meaning.
  uint64_t version = 1;
  /// By file and position.
  std::vector<Entry> loops{};

  static void fields(auto &self, auto visit) {
    visit("version", self.version);
    visit("loops", self.loops);
  }
};

Report gather(llvm::ArrayRef<Findings> findings);

} // namespace gyre

// The report's sentences, which the terminal and the page share.
#pragma once

#include "explain/Report.h"

namespace gyre {

inline constexpr std::array allOutcomes{outcomes::vectorized, outcomes::mixed, outcomes::reshaped,
                                        outcomes::scalar,     outcomes::outer, outcomes::removed};

/// Such as "not vectorized".
llvm::StringRef labelOf(llvm::StringRef outcome);

/// What was done and what it gains, or else why nothing was.
std::string headline(const Verdict &verdict);

struct Fact {
  llvm::StringRef label;
  std::string text;
};

/// What else there is to say about a copy. Advice has the label "help".
std::vector<Fact> factsAbout(const Copy &copy, const Entry &entry);

/// Such as "21.9x".
std::string times(double gain);

/// "file:line:column", or the file alone.
std::string placeText(const Place &place);

/// Such as "3 loops: 2 vectorized, 1 not vectorized".
std::string tally(const Report &report);

} // namespace gyre

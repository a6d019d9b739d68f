#include "explain/Wording.h"

#include "Subcommand.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr size_t mostFunctionsNamed = 6;

std::string planFlag(const Entry &entry, StringRef plan) {
  return "-mllvm " + shellWord("-gyre-plan=" + entry.where + ":" + plan.str());
}

} // namespace

StringRef labelOf(StringRef outcome) {
  if (outcome == outcomes::scalar)
    return "not vectorized";
  if (outcome == outcomes::outer)
    return "left to inner loops";
  return outcome == outcomes::mixed ? "with copies that differ" : outcome;
}

std::string times(double gain) { return formatv("{0:f1}x", gain); }

std::string placeText(const Place &place) { return place.line > 0 ? place.text() : place.file; }

std::string headline(const Verdict &verdict) {
  StringRef summary = verdict.summary;
  if (summary.empty())
    return verdict.cause;
  summary.consume_front("vectorized ");
  return summary.str() + (verdict.gain ? "; predicted gain " + times(*verdict.gain) : "");
}

std::vector<Fact> factsAbout(const Copy &copy, const Entry &entry) {
  const Verdict &verdict = copy.verdict;
  std::vector<Fact> facts;
  if (entry.library)
    facts.push_back({"loop", "inside " + entry.library->text + ", at " + entry.library->place.text()});
  if (entry.copies.size() > 1 || copy.functions != std::vector{entry.function} || entry.place.line == 0) {
    const ArrayRef<std::string> named = ArrayRef(copy.functions).take_front(mostFunctionsNamed);
    const size_t others = copy.functions.size() - named.size();
    facts.push_back({"in", join(named, ", ") + (others > 0 ? " and " + counted(others, "other") : "")});
  }
  if (!verdict.summary.empty() && !verdict.cause.empty())
    facts.push_back({"scalar", "not vectorized, because " + verdict.cause});
  if (verdict.limit)
    facts.push_back({"limit", verdict.limit->text});
  if (!verdict.guard.empty())
    facts.push_back({"guard", join(verdict.guard, "; ")});
  // Beside a vector plan, the other stages mostly tidy its remainder.
  if (!entry.also.empty() && verdict.outcome != outcomes::vectorized && verdict.outcome != outcomes::outer &&
      &copy == &entry.copies.back())
    facts.push_back({"also", join(entry.also, "; ")});
  if (!verdict.plan.empty() && verdict.outcome != outcomes::outer)
    facts.push_back({"plan", entry.where.empty() ? verdict.plan : planFlag(entry, verdict.plan)});
  if (verdict.gain && !entry.where.empty())
    facts.push_back({"forbid", planFlag(entry, "none")});
  for (const Advice &advice : verdict.advice)
    facts.push_back(
        {"help", advice.change + ": predicted gain " + times(advice.gain) + ", with plan " + advice.plan});
  return facts;
}

std::string tally(const Report &report) {
  Words parts;
  for (const StringRef outcome : allOutcomes)
    if (const size_t number =
            count_if(report.loops, [&](const Entry &entry) { return entry.outcome == outcome; }))
      parts.push_back(utostr(number) + " " + labelOf(outcome).str());
  return counted(report.loops.size(), "loop") + (parts.empty() ? "" : ": ") + join(parts, ", ");
}

} // namespace gyre

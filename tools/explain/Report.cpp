#include "explain/Report.h"

#include "explain/Findings.h"

#include "llvm/ADT/StringExtras.h"

#include <map>

using namespace llvm;

namespace gyre {
namespace {

void addOnce(std::vector<std::string> &list, const std::string &item) {
  if (!is_contained(list, item))
    list.push_back(item);
}

bool cameOutAlike(const Verdict &a, const Verdict &b) {
  return std::tie(a.outcome, a.plan, a.cause, a.partOf) == std::tie(b.outcome, b.plan, b.cause, b.partOf);
}

class Gatherer {
public:
  void addLoops(const Findings &findings);
  void addTransforms(const Findings &findings);
  Report finish();

private:
  /// Library loops at one call differ by their own place, and loops without a line by their function.
  using Key = std::tuple<Place, Place, std::string>;
  struct Draft {
    Entry entry;
    std::string name;
    Place end;
    bool optimized = true;
    /// Where the nest stage met it, if that is not its start.
    std::optional<Place> metAt{};
  };

  Draft *innermostAround(const Place &place);
  Draft &draftFor(const Findings::LoopCopy &copy);
  static void conclude(Draft &draft);

  std::map<Key, Draft> drafts;
};

Gatherer::Draft *Gatherer::innermostAround(const Place &place) {
  for (auto &[key, draft] :
       reverse(make_range(drafts.lower_bound({{place.file}, {}, ""}), drafts.upper_bound({place, {}, ""}))))
    if (place <= draft.end)
      return &draft;
  return nullptr;
}

// When LLVM rebuilds a loop's branches it may lose the start, and then takes a line of the body for it.
Gatherer::Draft &Gatherer::draftFor(const Findings::LoopCopy &copy) {
  const auto &[place, name, library, record] = copy;
  const Key key{place, library ? library->place : Place{}, place.line == 0 ? record.function : ""};
  if (Draft *around = library || drafts.contains(key) ? nullptr : innermostAround(place);
      around && (around->entry.copies.empty() || around->metAt == place)) {
    around->metAt = place;
    return *around;
  }
  return drafts
      .try_emplace(key, Draft{{.place = place, .function = record.function, .library = library}, name, place})
      .first->second;
}

void Gatherer::addLoops(const Findings &findings) {
  for (const auto &[place, name, record] : findings.loops)
    drafts.try_emplace(
        {place, {}, ""},
        Draft{{.place = place, .function = record.function}, name, record.end, record.optimized});
  std::vector<const Findings::LoopCopy *> copies;
  for (const Findings::LoopCopy &copy : findings.copies)
    // Beside loops that have lines, one without is the compiler's own.
    if (copy.place.line > 0 || findings.loops.empty())
      copies.push_back(&copy);
  std::ranges::stable_partition(copies,
                                [&](const auto *copy) { return drafts.contains({copy->place, {}, ""}); });
  for (const Findings::LoopCopy *copy : copies) {
    std::vector<Copy> &known = draftFor(*copy).entry.copies;
    auto alike =
        find_if(known, [&](const Copy &each) { return cameOutAlike(each.verdict, copy->record.verdict); });
    if (alike == known.end())
      alike = known.insert(alike, {{}, copy->record.verdict});
    addOnce(alike->functions, copy->record.function);
  }
}

void Gatherer::addTransforms(const Findings &findings) {
  for (const Note &idiom : findings.idioms)
    if (Draft *draft = innermostAround(idiom.place))
      addOnce(draft->entry.also, idiom.text);
  for (const auto &[notes, list] :
       {std::pair(&findings.transforms, &Entry::also), std::pair(&findings.routine, &Entry::routine)})
    for (const Note &note : *notes)
      if (const auto draft = drafts.find({note.place, {}, ""}); draft != drafts.end())
        addOnce(draft->second.entry.*list, note.text);
}

void Gatherer::conclude(Draft &draft) {
  Entry &entry = draft.entry;
  entry.lastLine = std::max(entry.place.line, draft.end.file == entry.place.file ? draft.end.line : 0);
  if (entry.copies.empty() && !draft.optimized)
    entry.copies.push_back({{entry.function},
                            {.outcome = outcomes::scalar,
                             .cause = "it is compiled without optimization (-O0 or optnone); add '-- -O2'"}});
  if (entry.copies.empty())
    entry.copies.push_back(
        {{entry.function},
         {.outcome = outcomes::removed,
          .summary = entry.also.empty() ? "it is unused, never repeats, or was merged with another loop"
                                        : join(std::exchange(entry.also, {}), "; ")}});
  // The loops of a macro share one place, so an outer one may be among the copies.
  entry.outcome = outcomes::outer;
  for (const Copy &copy : entry.copies)
    if (copy.verdict.outcome != outcomes::outer && copy.verdict.outcome != entry.outcome)
      entry.outcome = entry.outcome == outcomes::outer ? copy.verdict.outcome : outcomes::mixed;
}

Report Gatherer::finish() {
  std::map<std::pair<std::string, uint64_t>, unsigned> loopsOnLine;
  for (const auto &[key, draft] : drafts)
    loopsOnLine[{draft.entry.place.file, draft.entry.place.line}] += draft.entry.library ? 0 : 1;

  Report report;
  std::vector<Place> openUntil;
  for (auto &[key, draft] : drafts) {
    Entry &entry = draft.entry;
    conclude(draft);
    while (!openUntil.empty() &&
           (openUntil.back().file != entry.place.file || openUntil.back() <= entry.place))
      openUntil.pop_back();
    entry.depth = openUntil.size();
    openUntil.push_back(draft.end);
    const Place start = entry.library ? entry.library->place : draft.metAt.value_or(entry.place);
    if (start.line > 0)
      entry.where = draft.name + ":" + utostr(start.line) +
                    (loopsOnLine[{start.file, start.line}] > 1 ? ":" + utostr(start.column) : "");
    report.loops.push_back(std::move(entry));
  }
  return report;
}

} // namespace

Report gather(ArrayRef<Findings> findings) {
  Gatherer gatherer;
  for (const Findings &each : findings) {
    gatherer.addLoops(each);
    gatherer.addTransforms(each);
  }
  return gatherer.finish();
}

} // namespace gyre

#include "explain/Page.h"

#include "PageAssets.h"
#include "explain/Sources.h"
#include "explain/Wording.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>
#include <map>
#include <set>

using namespace llvm;

namespace gyre {
namespace {

constexpr uint64_t mostLinesInExcerpt = 16;
/// The bars are logarithmic, and full at this gain.
constexpr double gainOfFullBar = 32;

/// Everything that does not come from this file goes through here.
std::string text(StringRef raw) {
  std::string escaped;
  raw_string_ostream stream(escaped);
  printHTMLEscaped(json::isUTF8(raw) ? raw.str() : json::fixUTF8(raw), stream);
  return escaped;
}

struct Gains {
  double now = 0;
  double advised = 0;
};

Gains gainsOf(const Entry &entry) {
  Gains gains;
  for (const Copy &copy : entry.copies) {
    gains.now = std::max(gains.now, copy.verdict.gain.value_or(0));
    for (const Advice &advice : copy.verdict.advice)
      gains.advised = std::max(gains.advised, advice.gain);
  }
  return gains;
}

double barPercent(double gain) {
  return 100 * std::clamp(std::log(std::max(gain, 1.0)) / std::log(gainOfFullBar), 0.0, 1.0);
}

class PageWriter {
public:
  PageWriter(const Report &report, raw_ostream &out) : report(report), out(out) {}

  void write();

private:
  [[nodiscard]] size_t numberOf(const Entry &entry) const { return &entry - report.loops.data(); }
  void filters();
  void branch(const Entry &entry);
  void tree(ArrayRef<Entry> entries);
  void line(uint64_t number, StringRef source, StringRef style, const Entry *link);
  void excerpt(const Entry &entry);
  void copy(const Copy &copy, const Entry &entry);
  void card(const Entry &entry);
  void listing(ArrayRef<Entry> entries);

  const Report &report;
  raw_ostream &out;
  Sources sources;
};

void PageWriter::filters() {
  out << "<div id='filters' role='search'>";
  for (const StringRef outcome : allOutcomes)
    if (any_of(report.loops, [&](const Entry &entry) { return entry.outcome == outcome; }))
      out << formatv("<label class='{0}'><input type='checkbox' name='outcome' value='{0}' checked> "
                     "<span class='dot'></span>{1}</label>",
                     outcome, labelOf(outcome));
  out << "<label><input type='checkbox' id='advised'> only with advice</label>"
         "<label>gain at least <input type='number' id='least' min='0' step='0.5'></label>"
         "<input type='search' id='search' placeholder='file, function or cause' aria-label='Search'>"
         "<output id='shown'></output></div>";
}

void PageWriter::branch(const Entry &entry) {
  const Gains gains = gainsOf(entry);
  out << formatv("<a class='branch {0}' href='#loop-{1}'><span class='name'>", text(entry.outcome),
                 numberOf(entry));
  for (uint64_t level = 0; level < entry.depth; ++level)
    out << "<span class='twig'></span>";
  out << formatv("<span class='dot'></span>{0} <small>{1}</small></span>", entry.place.line,
                 entry.depth == 0 ? text(entry.function) : "")
      << formatv("<svg role='img' aria-label='{0}'><rect class='advised' width='{1:f1}%' height='100%'/>"
                 "<rect width='{2:f1}%' height='100%'/></svg>",
                 labelOf(entry.outcome), barPercent(gains.advised), barPercent(gains.now))
      << "<span class='gain'>" << (gains.now > 0 ? times(gains.now) : "")
      << (gains.advised > 0 ? " <em>" + times(gains.advised) + "</em>" : "") << "</span></a>\n";
}

void PageWriter::tree(ArrayRef<Entry> entries) {
  out << "<section><h3>" << text(entries.front().place.file) << "</h3>";
  for (const Entry &entry : entries)
    branch(entry);
  out << "</section>";
}

void PageWriter::line(uint64_t number, StringRef source, StringRef style, const Entry *link) {
  out << "<span class='line " << text(style) << "'>";
  if (link)
    out << formatv("<a class='number' href='#loop-{0}'>{1}</a>", numberOf(*link), number);
  else
    out << "<span class='number'>" << number << "</span>";
  out << text(source) << "\n</span>";
}

/// The loop's first lines, and those that its notes point at.
void PageWriter::excerpt(const Entry &entry) {
  const std::vector<std::string> &lines = sources.linesOf(entry.place.file);
  std::set<uint64_t> blamed;
  for (const Copy &copy : entry.copies)
    for (const Note &note : copy.verdict.notes)
      if (note.place.file == entry.place.file)
        blamed.insert(note.place.line);
  std::set<uint64_t> shown = blamed;
  for (uint64_t more = 0; more < mostLinesInExcerpt && entry.place.line + more <= entry.lastLine; ++more)
    shown.insert(entry.place.line + more);
  std::erase_if(shown, [&](uint64_t number) { return number == 0 || number > lines.size(); });
  if (shown.empty())
    return;
  out << "<pre class='source'>";
  for (const uint64_t number : shown)
    line(number, lines[number - 1], blamed.contains(number) ? "blamed" : "", nullptr);
  out << "</pre>";
}

void PageWriter::copy(const Copy &copy, const Entry &entry) {
  const Verdict &verdict = copy.verdict;
  out << formatv("<div class='copy {0}'><p><b>{1}:</b> {2}</p><dl>", text(verdict.outcome),
                 text(labelOf(verdict.outcome)), text(headline(verdict)));
  for (const Note &note : verdict.notes)
    out << formatv("<dt>note</dt><dd>{0}: {1}</dd>", text(note.place.text()), text(note.text));
  for (const Fact &fact : factsAbout(copy, entry))
    out << formatv("<dt>{0}</dt><dd class='fact-{0}'>{1}</dd>", fact.label, text(fact.text));
  out << "</dl>";
  if (!verdict.before.empty()) {
    out << "<details><summary>" << (verdict.after.empty() ? "The nest" : "The nest before and after")
        << "</summary><div class='nests'>";
    for (const auto &[caption, code] :
         {std::pair("Before", &verdict.before), std::pair("After", &verdict.after)})
      if (!code->empty())
        out << formatv("<figure><figcaption>{0}</figcaption><pre>{1}</pre></figure>", caption, text(*code));
    out << "</div></details>";
  }
  out << "</div>";
}

void PageWriter::card(const Entry &entry) {
  const Gains gains = gainsOf(entry);
  out << formatv("<article id='loop-{0}' class='{1}' data-outcome='{1}' data-gain='{2:f1}'{3}>",
                 numberOf(entry), text(entry.outcome), gains.now, gains.advised > 0 ? " data-advised" : "")
      << formatv("<h3>{0} <small>in {1}</small></h3>", text(placeText(entry.place)), text(entry.function));
  excerpt(entry);
  for (const Copy &each : entry.copies)
    copy(each, entry);
  if (!entry.routine.empty())
    out << "<details><summary>Work on its counters</summary>" << text(join(entry.routine, "; "))
        << "</details>";
  out << "</article>\n";
}

void PageWriter::listing(ArrayRef<Entry> entries) {
  const std::string &file = entries.front().place.file;
  std::map<uint64_t, const Entry *> starts;
  for (const Entry &entry : entries)
    starts.emplace(entry.place.line, &entry);
  out << "<details class='listing'><summary>The whole of " << text(file) << "</summary><pre class='source'>";
  for (const auto [index, source] : enumerate(sources.linesOf(file))) {
    const auto start = starts.find(index + 1);
    const Entry *loop = start == starts.end() ? nullptr : start->second;
    line(index + 1, source, loop ? "start " + loop->outcome : "", loop);
  }
  out << "</pre></details>";
}

void PageWriter::write() {
  std::vector<ArrayRef<Entry>> files;
  for (ArrayRef<Entry> rest = report.loops; !rest.empty(); rest = rest.drop_front(files.back().size()))
    files.push_back(
        rest.take_while([&](const Entry &entry) { return entry.place.file == rest.front().place.file; }));

  out << "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>"
         "<meta name='viewport' content='width=device-width, initial-scale=1'><title>Gyre: loop "
         "report</title>"
      << "<style>" << pageStyle << "</style></head><body><header><h1>Gyre <small>" << text(tally(report))
      << "</small></h1>";
  filters();
  out << "</header><nav aria-label='Loop tree'><h2>Loops and predicted gains</h2>"
         "<p>Bars are logarithmic. A pale bar is the gain with the advice taken.</p>";
  for (const ArrayRef<Entry> entries : files)
    tree(entries);
  out << "</nav><main>";
  for (const ArrayRef<Entry> entries : files) {
    out << "<section><h2>" << text(entries.front().place.file) << "</h2>";
    if (entries.back().place.line > 0)
      listing(entries);
    for (const Entry &entry : entries)
      card(entry);
    out << "</section>";
  }
  out << "</main><script>" << pageScript << "</script></body></html>\n";
}

} // namespace

void writePage(const Report &report, raw_ostream &out) { PageWriter(report, out).write(); }

} // namespace gyre

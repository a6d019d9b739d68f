#include "explain/Terminal.h"

#include "Subcommand.h"

#include "llvm/Support/Unicode.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace gyre {
namespace {

/// Of a line, on each side of the caret.
constexpr size_t mostBytesShown = 120;

raw_ostream::Colors colourOf(StringRef outcome) {
  if (outcome == outcomes::vectorized)
    return raw_ostream::GREEN;
  return outcome == outcomes::scalar ? raw_ostream::MAGENTA : raw_ostream::BLUE;
}

/// Blanks as wide as the text.
std::string blanked(StringRef text) {
  Words pieces;
  for (const StringRef piece : split(text, '\t')) {
    const int width = sys::unicode::columnWidthUTF8(piece);
    pieces.emplace_back(width < 0 ? piece.size() : width, ' ');
  }
  return join(pieces, "\t");
}

} // namespace

void Terminal::excerpt(const Place &place) {
  const std::vector<std::string> &lines = sources.linesOf(place.file);
  if (place.line == 0 || place.line > lines.size())
    return;
  const StringRef line = lines[place.line - 1];
  const StringRef before = line.take_front(std::max<uint64_t>(place.column, 1) - 1);
  out << formatv("{0,5} | {1}{2}\n      | {3}", place.line, before.take_back(mostBytesShown),
                 line.substr(before.size(), mostBytesShown), blanked(before.take_back(mostBytesShown)));
  WithColor(out, raw_ostream::GREEN, true) << "^";
  out << "\n";
}

void Terminal::message(const Place &place, StringRef label, raw_ostream::Colors colour, StringRef text) {
  WithColor(out, raw_ostream::SAVEDCOLOR, true) << harmless(placeText(place)) << ": ";
  WithColor(out, colour, true) << label << ": ";
  out << harmless(text) << "\n";
  excerpt(place);
}

void Terminal::print(const Entry &entry) {
  for (const Copy &copy : entry.copies) {
    const Verdict &verdict = copy.verdict;
    message(entry.place, labelOf(verdict.outcome), colourOf(verdict.outcome), headline(verdict));
    for (const Note &note : verdict.notes)
      if (verdict.outcome != outcomes::outer)
        message(note.place, "note", raw_ostream::CYAN, note.text);
    for (const Fact &fact : factsAbout(copy, entry)) {
      WithColor(out, fact.label == "help" ? raw_ostream::YELLOW : raw_ostream::SAVEDCOLOR, true)
          << formatv("{0,7}:", fact.label);
      out << " " << harmless(fact.text) << "\n";
    }
  }
  out << "\n";
}

} // namespace gyre

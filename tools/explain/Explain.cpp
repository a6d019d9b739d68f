#include "explain/Explain.h"

#include "explain/Compiling.h"
#include "explain/Page.h"
#include "explain/Terminal.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr const char *overview =
    "Says what Gyre does to each loop, and why.\n"
    "With -p, the files may be left out, and the flags are added to the database's.\n";

struct Options {
  cl::OptionCategory category{"Options"};
  cl::list<std::string> files{cl::Positional, cl::cat(category), cl::desc("FILE... [-- COMPILER-FLAGS]")};
  cl::opt<std::string> database{"p", cl::cat(category), cl::value_desc("BUILD-DIR"),
                                cl::desc("Take the files and flags from its compile_commands.json")};
  cl::opt<unsigned> jobs{"j", cl::Prefix, cl::cat(category), cl::value_desc("N"),
                         cl::desc("Compile N files at a time (default: one for each core)")};
  cl::opt<bool> json{"json", cl::cat(category), cl::desc("Print the report as JSON")};
  cl::opt<std::string> html{"html", cl::cat(category), cl::value_desc("FILE"),
                            cl::desc("Write the report as one web page")};
  cl::list<std::string> expected{
      "expect", cl::cat(category), cl::value_desc("FILE:LINE"),
      cl::desc("Exit with status 1 unless this loop is vectorized; may be repeated")};
};

Expected<std::vector<Place>> readExpectations(ArrayRef<std::string> words) {
  std::vector<Place> places;
  for (const StringRef word : words) {
    const auto [file, line] = word.rsplit(':');
    Place place{file.str()};
    if (file.empty() || line.getAsInteger(10, place.line) || place.line == 0)
      return createStringError("--expect takes FILE:LINE, not '" + word + "'");
    places.push_back(place);
  }
  return places;
}

/// A name that is no path from here may be the ending of one.
std::vector<const Entry *> entriesAt(const Place &line, const Report &report) {
  const bool exists = sys::fs::exists(line.file);
  const std::string shown = shownPath(line.file, ".");
  std::vector<const Entry *> found;
  for (const Entry &entry : report.loops)
    if (entry.place.line == line.line &&
        (entry.place.file == shown || (!exists && StringRef(entry.place.file).ends_with("/" + line.file))))
      found.push_back(&entry);
  return found;
}

/// Why the expectation fails; empty if it holds. Of several loops on one line, the outer ones may be left.
std::string disappointment(ArrayRef<const Entry *> entries) {
  if (entries.empty())
    return "no loop starts on this line";
  if (all_of(entries, [](const Entry *entry) { return entry->outcome == outcomes::outer; }))
    return "it is left to the loops inside it; name one of those";
  for (const Entry *entry : entries)
    for (const Copy &copy : entry->copies)
      if (copy.verdict.outcome != outcomes::vectorized && copy.verdict.outcome != outcomes::outer)
        return (entry->copies.size() > 1 ? "in " + copy.functions.front() + ", " : "") +
               (copy.verdict.cause.empty() ? copy.verdict.summary : copy.verdict.cause);
  return "";
}

Status checkExpectations(ArrayRef<Place> expected, const Report &report) {
  Status status = Status::Success;
  outs().flush();
  for (const Place &line : expected)
    if (const std::string cause = disappointment(entriesAt(line, report)); !cause.empty()) {
      WithColor::error(errs(), harmless(line.file) + ":" + utostr(line.line))
          << "expected a vectorized loop, but " << harmless(cause) << "\n";
      status = Status::Negative;
    }
  return status;
}

Error savePage(const std::string &path, const Report &report, ArrayRef<Compilation> compilations) {
  if (any_of(compilations, [&](const Compilation &each) { return sys::fs::equivalent(each.file, path); }))
    return createStringError("--html would overwrite the source file " + path);
  return writeToOutput(path, [&](raw_ostream &out) {
    writePage(report, out);
    return Error::success();
  });
}

void print(const Report &report, ArrayRef<Place> expected, const Options &options) {
  if (options.json) {
    outs() << formatv("{0:2}\n", toJSON(report));
    return;
  }
  Terminal terminal(outs());
  for (const Place &line : expected)
    for (const Entry *entry : entriesAt(line, report))
      terminal.print(*entry);
  if (!expected.empty() || options.html == "-")
    return;
  if (options.html.empty())
    for (const Entry &entry : report.loops)
      terminal.print(entry);
  outs() << tally(report) << "\n";
}

} // namespace

Expected<Status> explain(const Invocation &invocation) {
  static Options options;
  const auto separator = find(invocation.words, "--");
  const Words flags(separator == invocation.words.end() ? separator : separator + 1, invocation.words.end());
  if (!parseOptions("explain", Words(invocation.words.begin(), separator), options.category, overview))
    return Status::Failure;
  Expected<std::vector<Place>> expected = readExpectations(*&options.expected);
  if (!expected)
    return expected.takeError();

  Words files(options.files.begin(), options.files.end());
  if (files.empty() && options.database.empty())
    for (const Place &line : *expected)
      if (!is_contained(files, line.file))
        files.push_back(line.file);
  Expected<std::vector<Compilation>> compilations =
      options.database.empty() ? compilationsOf(files, flags)
                               : compilationsInDatabase(options.database, files, flags);
  if (!compilations)
    return compilations.takeError();
  Expected<Report> report = compileAndGather(*compilations, invocation.plugin, options.jobs);
  if (!report)
    return report.takeError();
  if (!options.html.empty())
    if (Error failure = savePage(options.html, *report, *compilations))
      return failure;
  print(*report, *expected, options);
  return checkExpectations(*expected, *report);
}

} // namespace gyre

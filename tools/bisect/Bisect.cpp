#include "bisect/Bisect.h"

#include "support/BisectFolder.h"
#include "support/Records.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

#include <set>

using namespace llvm;

namespace gyre {
namespace {

/// A fault may show in several transforms, such as those of a loop's inlined copies.
constexpr size_t mostCulprits = 8;
constexpr size_t linesOfLogShown = 20;

struct Result {
  bool built = false;
  bool passed = false;
  /// Those that were offered, in order, each once.
  std::vector<TransformRecord> transforms{};
};

Expected<std::vector<TransformRecord>> readJournal(const std::string &path) {
  std::vector<TransformRecord> transforms;
  StringSet<> seen;
  const std::string journal = contentsOf(path);
  for (const StringRef line : split(journal, '\n')) {
    if (line.empty())
      continue;
    Expected<TransformRecord> transform = json::parse<TransformRecord>(line);
    if (!transform)
      return createFileError(path, transform.takeError());
    if (seen.insert(transform->name).second)
      transforms.push_back(std::move(*transform));
  }
  std::ranges::stable_sort(transforms, {}, &TransformRecord::unit);
  return transforms;
}

/// The files that are compiled with a transform. What a link meets depends on what is held back before it.
std::set<std::string> filesOf(const Result &result) {
  std::set<std::string> files;
  for (const TransformRecord &transform : result.transforms)
    if (!transform.unit.atLink)
      files.insert(transform.unit.file);
  return files;
}

class Bisector {
public:
  Bisector(std::string buildCommand, std::string testCommand, std::string folder)
      : buildCommand(std::move(buildCommand)), testCommand(std::move(testCommand)),
        folder(std::move(folder)) {}

  Expected<Status> run();

private:
  Expected<bool> inShell(const std::string &command) const;
  Expected<Result> attempt(Trial trial, const Twine &what);
  Expected<TransformRecord> firstAtFault(ArrayRef<TransformRecord> transforms, bool &breaksBuild);
  void showLog() const;
  void printFlags() const;

  std::string buildCommand;
  std::string testCommand;
  std::string folder;
  std::string log = folder + "/log";
  Words skipped;
  std::set<std::string> filesOfFirstBuild;
};

// Caches would serve objects of another trial, and other machines cannot see the folder.
Expected<bool> Bisector::inShell(const std::string &command) const {
  return runLogged({"/usr/bin/env", bisectVariable + ("=" + folder), "CCACHE_DISABLE=1",
                    "DISTCC_HOSTS=localhost", "/bin/sh", "-c", command},
                   log);
}

Expected<Result> Bisector::attempt(Trial trial, const Twine &what) {
  trial.skipped = skipped;
  std::ignore = sys::fs::remove(folder + journalFile);
  if (Error failure = writeToOutput(folder + trialFile, [&](raw_ostream &out) {
        out << serialize(trial);
        return Error::success();
      }))
    return failure;

  errs() << "gyre: with " << what << ": ";
  Result result;
  if (Error failure = inShell(buildCommand).moveInto(result.built))
    return failure;
  if (Error failure = readJournal(folder + journalFile).moveInto(result.transforms))
    return failure;
  if (result.built)
    if (Error failure = inShell(testCommand).moveInto(result.passed))
      return failure;
  errs() << (result.built ? "the test " : "the build ") << (result.passed ? "passes\n" : "fails\n");

  const std::set<std::string> files = filesOf(result);
  for (const std::string &file : filesOfFirstBuild)
    if (result.built && !files.contains(file))
      return createStringError("the build did not compile " + file +
                               " again; the command must rebuild everything, as 'make -B' does");
  return result;
}

/// The test passes with none of the transforms, and fails with all.
Expected<TransformRecord> Bisector::firstAtFault(ArrayRef<TransformRecord> transforms, bool &breaksBuild) {
  size_t good = 0;
  size_t bad = transforms.size();
  while (bad - good > 1) {
    const size_t count = good + ((bad - good) / 2);
    Trial trial{.last = transforms[count - 1].unit};
    for (const TransformRecord &transform : transforms.take_front(count))
      if (transform.unit == trial.last)
        trial.admitted.push_back(transform.name);
    Expected<Result> result = attempt(trial, Twine(count) + " of " + counted(transforms.size(), "transform"));
    if (!result)
      return result.takeError();
    (result->passed ? good : bad) = count;
    if (!result->passed)
      breaksBuild = !result->built;
  }
  return transforms[bad - 1];
}

void Bisector::showLog() const {
  const std::string text = contentsOf(log);
  const SmallVector<StringRef> lines = to_vector(split(StringRef(text).rtrim(), '\n'));
  for (const StringRef line : ArrayRef(lines).take_back(linesOfLogShown))
    if (!line.empty())
      errs() << line << '\n';
}

std::string flagToSkip(StringRef name) { return "-mllvm " + shellWord("-gyre-skip=" + name.str()); }

void printCulprit(const TransformRecord &culprit, bool breaksBuild) {
  outs() << harmless(culprit.place.line > 0 ? culprit.place.text() : culprit.unit.file) << ": the "
         << (breaksBuild ? "build" : "test") << " fails after this transform\n"
         << "  function: " << harmless(culprit.function) << "\n"
         << "  stage:    " << culprit.stage << (culprit.unit.atLink ? ", at the link" : "") << "\n"
         << "  plan:     " << harmless(culprit.text) << "\n"
         << "  skip it:  " << harmless(flagToSkip(culprit.name)) << "\n";
  outs().flush();
}

void Bisector::printFlags() const {
  outs() << "The test passes with " << harmless(join(map_range(skipped, flagToSkip), " ")) << "\n";
}

Expected<Status> Bisector::run() {
  Expected<Result> bare = attempt({.last = Unit{}}, "no transforms");
  if (!bare)
    return bare.takeError();
  if (bare->built && bare->transforms.empty())
    return createStringError("Gyre met no loop to transform; the build command must rebuild everything, as "
                             "'make -B' does, with gyre-cc or the plugin, and with optimization");
  if (!bare->passed) {
    showLog();
    errs() << "gyre: the " << (bare->built ? "test" : "build")
           << " fails without any transform, so none is at fault\n";
    return Status::Negative;
  }
  filesOfFirstBuild = filesOf(*bare);

  while (true) {
    Expected<Result> full = attempt({}, skipped.empty() ? "all transforms" : "all other transforms");
    if (!full)
      return full.takeError();
    if (full->passed && !skipped.empty()) {
      printFlags();
      return Status::Success;
    }
    erase_if(full->transforms, [&](const TransformRecord &each) { return is_contained(skipped, each.name); });
    if (full->passed) {
      errs() << "gyre: the test passes with every transform, so there is nothing to find\n";
      return Status::Negative;
    }
    if (skipped.size() == mostCulprits || full->transforms.empty()) {
      errs() << "gyre: it still fails with these " << skipped.size()
             << " skipped; check that the test is repeatable, or try -mllvm -gyre-disable=STAGE\n";
      return Status::Negative;
    }
    bool breaksBuild = !full->built;
    Expected<TransformRecord> culprit = firstAtFault(full->transforms, breaksBuild);
    if (!culprit)
      return culprit.takeError();
    printCulprit(*culprit, breaksBuild);
    skipped.push_back(culprit->name);
  }
}

} // namespace

Expected<Status> bisect(const Invocation &invocation) {
  static cl::OptionCategory category("Options");
  static cl::opt<std::string> build("build", cl::cat(category), cl::value_desc("COMMAND"),
                                    cl::desc("A shell command that rebuilds everything with Gyre"));
  static cl::opt<std::string> test("test", cl::cat(category), cl::value_desc("COMMAND"),
                                   cl::desc("A shell command that fails when the fault is there"));
  if (!parseOptions("bisect", invocation.words, category,
                    "Finds the transform after which a test fails, and the flag that turns it off."))
    return Status::Failure;
  if (build.empty() || test.empty())
    return createStringError("bisect needs both --build COMMAND and --test COMMAND");
  const ScratchFolder scratch;
  Expected<std::string> folder = scratch.path();
  if (!folder)
    return folder.takeError();
  return Bisector(build, test, *folder).run();
}

} // namespace gyre

#include "ClangCommand.h"

#include "Installation.h"
#include "support/BisectFolder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace gyre {
namespace {

/// Gives each LLVM option to one tool alone, through `-Xclang` or `-Xlinker`. Unlike `-Wl`, those leave
/// commas intact; unlike a plain `-mllvm`, they miss the assembler, which loads no plugins.
void forwardOptions(Words &flags, const char *toTool, ArrayRef<std::string> options) {
  for (const std::string &option : options)
    flags.insert(flags.end(), {toTool, "-mllvm", toTool, option});
}

/// Our flags go first, so that the user's override them and `--` does not turn them into file names.
Words driverCommand(const std::string &clang, const Words &ourFlags, const Arguments &arguments) {
  Words command{clang, "--start-no-unused-arguments"};
  append_range(command, ourFlags);
  command.emplace_back("--end-no-unused-arguments");
  append_range(command, arguments.forClang);
  return command;
}

/// What the driver prints under `-###`: a line for each job, indented and quoted. Empty if it fails.
std::string listJobs(const Words &command) {
  SmallString<128> listing;
  if (sys::fs::createTemporaryFile("gyre-jobs", "txt", listing))
    return {};
  const FileRemover remover(listing);
  SmallVector<StringRef> dryRun(command.begin(), command.end());
  dryRun.insert(dryRun.begin() + 1, "-###");
  const StringRef nowhere;
  if (sys::ExecuteAndWait(command.front(), dryRun, std::nullopt, {nowhere, nowhere, listing.str()}) != 0)
    return {};
  const auto text = MemoryBuffer::getFile(listing);
  return text ? (*text)->getBuffer().str() : std::string();
}

bool isLinker(StringRef program) {
  static const Regex linkerName("(^|-)(ld|ld64|lld|link|mold)([.-]|$)");
  return linkerName.match(sys::path::filename(program));
}

/// The linker's command line; empty if nothing is linked. Only the driver knows, and it matters: a linker
/// flag counts as an input, and would turn `-v` or "no input files" into a link.
Words findLinkJob(const Words &command) {
  const std::string jobs = listJobs(command);
  BumpPtrAllocator storage;
  StringSaver saver(storage);
  for (const StringRef line : split(jobs, '\n')) {
    if (!line.starts_with(" \""))
      continue;
    SmallVector<const char *> job;
    cl::TokenizeGNUCommandLine(line, saver, job);
    if (isLinker(job.front()))
      return {job.begin(), job.end()};
  }
  return {};
}

/// One file is lld for every object format. Its name picks the format, except that MinGW has an emulation
/// such as `-m i386pep`.
bool isOurElfLld(const Words &job) {
  const auto emulation = find(job, "-m");
  const bool forMinGw = job.end() - emulation > 1 && StringRef(emulation[1]).rtrim('p').ends_with("pe");
  return sys::fs::equivalent(job.front(), llvmProgram("ld.lld")) &&
         sys::path::filename(job.front()).contains("ld.lld") && !forMinGw;
}

bool needsLines(const Arguments &arguments) {
  static const Regex planForLine("(^|[=:])[0-9]+:");
  return std::getenv(bisectVariable) ||
         any_of(arguments.gyreOptions, [](StringRef option) { return planForLine.match(option); });
}

bool holdsTransformsBack(const Arguments &arguments) {
  return std::getenv(bisectVariable) ||
         any_of(arguments.gyreOptions, [](StringRef option) { return option.contains("-gyre-skip"); });
}

Words internalToolCommand(const std::string &clang, const Arguments &arguments, const Words &loadFlags) {
  Words command{clang};
  append_range(command, arguments.forClang);
  if (arguments.internalTool == "-cc1") {
    append_range(command, loadFlags);
    for (const std::string &option : arguments.gyreOptions)
      command.insert(command.end(), {"-mllvm", option});
  }
  return command;
}

} // namespace

std::string compileFlag(StringRef plugin) { return ("-fpass-plugin=" + plugin).str(); }

Words linkFlags(StringRef plugin, ArrayRef<std::string> gyreOptions) {
  Words flags{"-Xlinker", ("--load-pass-plugin=" + plugin).str()};
  // lld parses LLVM's options before it loads pass plugins, so it must also load ours as a plain library.
  forwardOptions(flags, "-Xlinker", ("-load=" + plugin).str());
  forwardOptions(flags, "-Xlinker", gyreOptions);
  return flags;
}

ClangCommand withGyre(const std::string &clang, const Arguments &arguments, StringRef plugin) {
  Words flags;
  // A plugin named twice would run twice.
  if (none_of(arguments.passPlugins, [&](StringRef named) { return sys::fs::equivalent(named, plugin); }))
    flags.push_back(compileFlag(plugin));
  if (!arguments.internalTool.empty())
    return {.words = internalToolCommand(clang, arguments, flags), .linkerWithoutGyre = {}};

  forwardOptions(flags, "-Xclang", arguments.gyreOptions);
  // Asking for remarks, even for none, makes clang track lines without writing debug information.
  if (needsLines(arguments))
    flags.emplace_back("-Rpass=^$");
  // A pragma whose transform is held back must not fail a build with -Werror.
  if (holdsTransformsBack(arguments))
    flags.emplace_back("-Wno-pass-failed");
  ClangCommand command;
  // lld optimises any bitcode it is given, with or without -flto.
  if (!arguments.compilesOnly && (arguments.usesLto || arguments.namesLinker)) {
    if (!arguments.namesLinker)
      flags.emplace_back(useLldFlag);
    const Words job = findLinkJob(driverCommand(clang, flags, arguments));
    if (!job.empty() && isOurElfLld(job))
      append_range(flags, linkFlags(plugin, arguments.gyreOptions));
    else if (!job.empty() && arguments.usesLto)
      command.linkerWithoutGyre = job.front();
  }
  command.words = driverCommand(clang, flags, arguments);
  return command;
}

} // namespace gyre

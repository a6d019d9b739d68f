#include "explain/Compiling.h"

#include "ClangCommand.h"
#include "Installation.h"
#include "Subcommand.h"
#include "explain/Findings.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/ThreadPool.h"

#include <mutex>

using namespace llvm;

namespace gyre {
namespace {

/// Leaves out what would write into the user's build, disguise paths, or load another Gyre.
Words withoutSideEffects(ArrayRef<std::string> arguments) {
  static const Regex withValue("^(-o|-M[FTQJ]|--?serialize-diagnostics|-f(debug|file)-compilation-dir)$");
  static const Regex alone(
      "^(-M.*|-Wp,-M.*|-E|-fsyntax-only|--?save-temps.*|-ftime-trace.*|"
      "-f(debug|file)-(prefix-map|compilation-dir)=.*|-f(pass-)?plugin=(.*/)?Gyre\\.so)$");
  Words kept;
  for (size_t at = 0; at < arguments.size(); ++at)
    if (withValue.match(arguments[at]))
      ++at;
    else if (!alone.match(arguments[at]))
      kept.push_back(arguments[at]);
  return kept;
}

/// `stem` starts the name of each file that is written.
Words commandFor(const Compilation &compilation, const std::string &plugin, const std::string &stem) {
  Words arguments = withoutSideEffects(compilation.arguments);
  // Under LTO, nests would be planned only at the link.
  arguments.insert(find(arguments, "--"),
                   {"-c", "-o", stem + ".o", "-w", "-Qunused-arguments", "-fno-lto", "-g", "-gcolumn-info",
                    "-fdebug-compilation-dir=.", "-mllvm", "-gyre-explain",
                    "-fsave-optimization-record=bitstream", "-foptimization-record-file=" + stem + ".remarks",
                    std::string("-foptimization-record-passes=") + passesOfInterest, "-Xclang",
                    "-header-include-file", "-Xclang", stem + ".headers"});
  std::vector<const char *> commandLine;
  for (const std::string &argument : arguments)
    commandLine.push_back(argument.c_str());
  Words command{"/usr/bin/env", "-C", compilation.directory};
  append_range(command, withGyre(llvmProgram(compilation.driver), readArguments(commandLine), plugin).words);
  return command;
}

Expected<Findings> compile(const Compilation &compilation, const std::string &plugin,
                           const std::string &stem) {
  const std::string file = shownPath(compilation.file, ".");
  Expected<bool> succeeded = runLogged(commandFor(compilation, plugin, stem), stem + ".log");
  if (!succeeded)
    return succeeded.takeError();
  if (!*succeeded)
    return createStringError(file + " does not compile:\n" + StringRef(contentsOf(stem + ".log")).rtrim());
  if (sys::fs::remove(stem + ".o", /*IgnoreNonExisting=*/false))
    return createStringError(
        file + " is not a kind of source file that clang knows; name its language, as in '-- -x c'");
  return readFindings(compilation, contentsOf(stem + ".remarks"), contentsOf(stem + ".headers"));
}

void showProgress(size_t done, size_t all, const Compilation &compilation) {
  if (all < 2)
    return;
  const bool overwrites = errs().is_displayed();
  errs() << (overwrites ? "\r\033[K" : "");
  if (!overwrites || done < all)
    errs() << "[" << done << "/" << all << "] " << harmless(shownPath(compilation.file, "."))
           << (overwrites ? "" : "\n");
}

} // namespace

Expected<Report> compileAndGather(ArrayRef<Compilation> compilations, const std::string &plugin,
                                  unsigned jobs) {
  const ScratchFolder scratch;
  Expected<std::string> folder = scratch.path();
  if (!folder)
    return folder.takeError();

  std::vector<Findings> findings(compilations.size());
  std::mutex turn;
  size_t done = 0;
  std::string failure;
  DefaultThreadPool pool(hardware_concurrency(jobs));
  for (size_t number = 0; number < compilations.size(); ++number)
    pool.async([&, number] {
      if (const std::scoped_lock lock(turn); !failure.empty())
        return;
      Error error =
          compile(compilations[number], plugin, *folder + "/" + utostr(number)).moveInto(findings[number]);
      const std::scoped_lock lock(turn);
      if (error)
        failure = toString(std::move(error));
      else
        showProgress(++done, compilations.size(), compilations[number]);
    });
  pool.wait();
  if (failure.empty())
    return gather(findings);
  errs() << (done > 0 && errs().is_displayed() ? "\n" : "");
  return createStringError(failure);
}

} // namespace gyre

// gyre-cc and gyre-c++: become clang or clang++ (GYRE_CLANG), with the plugin loaded.
#include "Arguments.h"
#include "ClangCommand.h"
#include "Installation.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <unistd.h>

using namespace llvm;
using namespace gyre;

namespace {

/// Replaces this process, so that the exit status, signals and streams are clang's own.
Error become(Words command) {
  std::vector<char *> argv;
  for (std::string &word : command)
    argv.push_back(word.data());
  argv.push_back(nullptr);
  execv(argv.front(), argv.data());
  const bool missing = errno == ENOENT;
  const std::string cause = sys::StrError();
  return createStringError("cannot run " + command.front() + ": " + cause +
                           (missing ? "; install clang-22" : ""));
}

} // namespace

int main(int argc, const char **argv) {
  const StringRef name = sys::path::filename(argv[0]);
  const ExitOnError exitOnError((name + ": error: ").str());

  const Arguments arguments = readArguments(ArrayRef(argv, argc).drop_front());
  const ClangCommand command = withGyre(llvmProgram(GYRE_CLANG), arguments, exitOnError(findPlugin(argv[0])));
  if (!command.linkerWithoutGyre.empty() && !arguments.silencesWarnings)
    WithColor::note(errs(), name) << command.linkerWithoutGyre
                                  << " cannot load Gyre, so LLVM's loop passes will optimise this link; only "
                                     "LLVM 22's lld for ELF can\n";
  exitOnError(become(command.words));
}

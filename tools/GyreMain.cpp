// gyre: tells build systems how to load the plugin.
#include "ClangCommand.h"
#include "Installation.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/raw_ostream.h"

#include <array>

using namespace llvm;
using namespace gyre;

namespace {

const char *programPath;
const ExitOnError exitOnError("gyre: error: ");

std::string plugin() { return exitOnError(findPlugin(programPath)); }

/// Quotes the words that a shell would split.
void printFlags(const Words &flags) {
  interleave(flags, outs(), [](StringRef flag) { sys::printArg(outs(), flag, /*Quote=*/false); }, " ");
  outs() << '\n';
}

void printLinkFlags() {
  Words flags{useLldFlag};
  append_range(flags, linkFlags(plugin()));
  printFlags(flags);
}

void printHelp();

struct Command {
  StringRef name;
  StringRef summary;
  void (*run)();
};

const auto commands = std::to_array<Command>({
    {"plugin", "Print the path of Gyre.so", [] { outs() << plugin() << '\n'; }},
    {"clang", "Print the path of the clang that gyre-cc runs",
     [] { outs() << llvmProgram("clang") << '\n'; }},
    {"cflags", "Print the flags with which clang compiles using Gyre",
     [] { printFlags({compileFlag(plugin())}); }},
    {"ldflags", "Print the flags with which an -flto link uses Gyre", printLinkFlags},
    {"--version", "Print the versions of Gyre and of its LLVM",
     [] { outs() << "Gyre " GYRE_VERSION " for LLVM " LLVM_VERSION_STRING "\n"; }},
    {"--help", "Print this text", printHelp},
});

void printHelp() {
  outs() << "Gyre is a loop optimiser for clang. To use it, compile with gyre-cc or gyre-c++.\n\n"
            "Usage: gyre COMMAND\n\n";
  for (const Command &command : commands)
    outs() << formatv("  {0,-11}{1}\n", command.name, command.summary);
}

int usageError(const Twine &cause) {
  errs() << "gyre: error: " << cause << "; see 'gyre --help'\n";
  return 2;
}

} // namespace

int main(int argc, const char **argv) {
  programPath = argv[0];
  if (argc < 2)
    return usageError("no command given");
  const StringRef name = argv[1];
  const auto *command = find_if(commands, [&](const Command &known) { return known.name == name; });
  if (command == commands.end())
    return usageError("unknown command '" + name + "'");
  if (argc > 2)
    return usageError("'" + name + "' takes no arguments");
  command->run();
}

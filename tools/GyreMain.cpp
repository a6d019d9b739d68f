// gyre: explains loops, finds faults, and tells build systems how to load the plugin.
#include "ClangCommand.h"
#include "Installation.h"
#include "bisect/Bisect.h"
#include "explain/Explain.h"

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
const ExitOnError exitOnError("gyre: error: ", static_cast<int>(Status::Failure));

std::string plugin() { return exitOnError(findPlugin(programPath)); }

/// Quotes the words that a shell would split.
void printFlags(const Words &flags) {
  interleave(flags, outs(), [](StringRef flag) { sys::printArg(outs(), flag, /*Quote=*/false); }, " ");
  outs() << '\n';
}

// ccache hashes the file that -fplugin names, but not the one that -fpass-plugin does.
void printCompileFlags() { printFlags({compileFlag(plugin()), "-fplugin=" + plugin()}); }

void printLinkFlags() {
  Words flags{useLldFlag};
  append_range(flags, linkFlags(plugin()));
  printFlags(flags);
}

void printHelp();

struct Command {
  StringRef name;
  StringRef summary;
  /// One of the two is set.
  void (*print)() = nullptr;
  Expected<Status> (*run)(const Invocation &) = nullptr;
};

const auto commands = std::to_array<Command>({
    {"explain", "Say what Gyre does to each loop of some files, and why", nullptr, explain},
    {"bisect", "Find the transform after which a test fails", nullptr, bisect},
    {"plugin", "Print the path of Gyre.so", [] { outs() << plugin() << '\n'; }},
    {"clang", "Print the path of the clang that gyre-cc runs",
     [] { outs() << llvmProgram("clang") << '\n'; }},
    {"cflags", "Print the flags with which clang compiles using Gyre", printCompileFlags},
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
  outs() << "\nFor their options, run 'gyre explain --help' or 'gyre bisect --help'.\n";
}

int usageError(const Twine &cause) {
  errs() << "gyre: error: " << cause << "; see 'gyre --help'\n";
  return static_cast<int>(Status::Failure);
}

} // namespace

int main(int argc, const char **argv) {
  programPath = argv[0];
  if (argc < 2)
    return usageError("no command given");
  const StringRef name = StringRef(argv[1]) == "-h" ? "--help" : argv[1];
  const auto *command = find_if(commands, [&](const Command &known) { return known.name == name; });
  if (command == commands.end())
    return usageError("unknown command '" + name + "'");
  if (command->run)
    return static_cast<int>(exitOnError(command->run({Words(argv + 2, argv + argc), plugin()})));
  if (argc > 2)
    return usageError("'" + name + "' takes no arguments");
  command->print();
}

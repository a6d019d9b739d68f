// Stops a program of another LLVM release that loads the plugin, before any other code of ours runs. The
// build makes LLVM's symbols weak, or else the dynamic linker would stop it first, naming only a missing
// symbol.
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Signals.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <string>

namespace {

[[gnu::constructor(101)]] void checkHost() {
  using GetVersion = void (*)(unsigned *, unsigned *, unsigned *);
  unsigned major = 0;
  unsigned minor = 0;
  const auto getVersion = reinterpret_cast<GetVersion>(dlsym(RTLD_DEFAULT, "LLVMGetVersion"));
  if (getVersion)
    getVersion(&major, &minor, nullptr);
  if (major == LLVM_VERSION_MAJOR && minor == LLVM_VERSION_MINOR)
    return;
  const std::string found =
      getVersion ? "LLVM " + std::to_string(major) + "." + std::to_string(minor) : "an older LLVM, or none";
  std::fprintf(stderr, "%s: error: Gyre needs LLVM %d.%d, but this program has %s; use gyre-cc or clang-%d\n",
               program_invocation_short_name, LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR, found.c_str(),
               LLVM_VERSION_MAJOR);
  // This removes the output files that are open.
  if (dlsym(RTLD_DEFAULT, "_ZN4llvm3sys20RunInterruptHandlersEv"))
    llvm::sys::RunInterruptHandlers();
  std::_Exit(1);
}

} // namespace

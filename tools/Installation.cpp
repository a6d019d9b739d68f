#include "Installation.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace gyre {

Expected<std::string> findPlugin(const char *argv0) {
  const std::string program = sys::fs::getMainExecutable(argv0, reinterpret_cast<void *>(&findPlugin));
  SmallString<256> plugin = sys::path::parent_path(sys::path::parent_path(program));
  sys::path::append(plugin, "lib", "Gyre.so");
  if (!sys::fs::is_regular_file(plugin))
    return createStringError("the plugin is not at " + plugin +
                             "; keep Gyre's bin and lib directories side by side");
  return std::string(plugin);
}

std::string llvmProgram(StringRef name) { return (GYRE_LLVM_TOOLS "/" + name).str(); }

} // namespace gyre

// What `gyre explain` and `gyre bisect` share.
#pragma once

#include "Arguments.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/Error.h"

namespace gyre {

/// The exit statuses of `gyre`.
enum class Status : uint8_t { Success, Negative, Failure };

struct Invocation {
  /// What follows the command's name.
  Words words;
  std::string plugin;
};

/// Reads the `llvm::cl` options of `category`. False, after a message, if they are wrong.
bool parseOptions(llvm::StringRef command, llvm::ArrayRef<std::string> words,
                  llvm::cl::OptionCategory &category, llvm::StringRef overview);

/// A temporary folder that lasts as long as this object. A signal to stop waits until the folder is gone:
/// it makes `runLogged` fail, and ends the process in the destructor. A second one ends it at once.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ScratchFolder &operator=(const ScratchFolder &) = delete;
  ~ScratchFolder();

  [[nodiscard]] llvm::Expected<std::string> path() const;

private:
  llvm::SmallString<128> folder;
  std::error_code failure;
};

/// Whether the program succeeds. It gets no input, and all its output goes to the file `log`.
llvm::Expected<bool> runLogged(const Words &command, const std::string &log);

/// The file's bytes; empty if it cannot be read.
std::string contentsOf(const std::string &path);

/// One word for a POSIX shell.
std::string shellWord(llvm::StringRef word);

/// With `?` for each character that would command a terminal.
std::string harmless(llvm::StringRef text);

/// Such as "1 loop" or "2 loops".
std::string counted(size_t number, llvm::StringRef thing);

} // namespace gyre

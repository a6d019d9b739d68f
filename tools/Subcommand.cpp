#include "Subcommand.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Program.h"

#include <array>
#include <atomic>
#include <csignal>

using namespace llvm;

namespace gyre {
namespace {

std::atomic<int> pendingSignal = 0;

void postpone(int signal) {
  pendingSignal = signal;
  std::ignore = std::signal(signal, SIG_DFL);
}

/// Signals that the caller ignores, as nohup does, stay ignored.
void onSignalsToStop(void (*handler)(int)) {
  for (const int signal : std::array{SIGHUP, SIGINT, SIGTERM})
    if (std::signal(signal, handler) == SIG_IGN)
      std::ignore = std::signal(signal, SIG_IGN);
}

} // namespace

bool parseOptions(StringRef command, ArrayRef<std::string> words, cl::OptionCategory &category,
                  StringRef overview) {
  const std::string name = "gyre " + command.str();
  std::vector<const char *> argv{name.c_str()};
  for (const std::string &word : words)
    argv.push_back(word.c_str());
  cl::HideUnrelatedOptions(category);
  return cl::ParseCommandLineOptions(static_cast<int>(argv.size()), argv.data(), overview, &errs(), nullptr,
                                     nullptr, /*LongOptionsUseDoubleDash=*/true);
}

ScratchFolder::ScratchFolder() {
  onSignalsToStop(postpone);
  failure = sys::fs::createUniqueDirectory("gyre", folder);
  if (!failure)
    failure = sys::fs::make_absolute(folder);
}

ScratchFolder::~ScratchFolder() {
  if (!failure)
    std::ignore = sys::fs::remove_directories(folder);
  onSignalsToStop(SIG_DFL);
  if (pendingSignal != 0)
    std::ignore = std::raise(pendingSignal);
}

Expected<std::string> ScratchFolder::path() const {
  if (failure)
    return createStringError("cannot make a temporary folder: " + failure.message());
  return std::string(folder);
}

Expected<bool> runLogged(const Words &command, const std::string &log) {
  if (pendingSignal != 0)
    return createStringError("interrupted");
  // The redirection does not truncate.
  std::ignore = sys::fs::remove(log);
  std::string cause;
  bool neverRan = false;
  const int status = sys::ExecuteAndWait(
      command.front(), SmallVector<StringRef>(command.begin(), command.end()), std::nullopt,
      {StringRef(), StringRef(log), StringRef(log)}, 0, 0, &cause, &neverRan);
  if (pendingSignal != 0)
    return createStringError("interrupted");
  if (neverRan)
    return createStringError("cannot run " + command.front() + ": " + cause);
  return status == 0;
}

std::string contentsOf(const std::string &path) {
  const auto file = MemoryBuffer::getFile(path);
  return file ? (*file)->getBuffer().str() : std::string();
}

std::string shellWord(StringRef word) {
  if (!word.empty() &&
      all_of(word, [](char letter) { return isAlnum(letter) || StringRef("-_=+:,./@").contains(letter); }))
    return word.str();
  return "'" + join(split(word, '\''), "'\\''") + "'";
}

std::string harmless(StringRef text) {
  std::string shown = text.str();
  std::ranges::replace_if(
      shown, [](char letter) { return isASCII(letter) && !isPrint(letter) && letter != '\t'; }, '?');
  return shown;
}

std::string counted(size_t number, StringRef thing) {
  return (Twine(number) + " " + thing + (number == 1 ? "" : "s")).str();
}

} // namespace gyre

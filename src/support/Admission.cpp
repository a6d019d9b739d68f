#include "support/Admission.h"

#include "support/BisectFolder.h"
#include "support/Options.h"
#include "support/Places.h"
#include "support/Remarks.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Process.h"

#include <atomic>
#include <mutex>

using namespace llvm;

namespace gyre {
namespace {

cl::opt<int> transformLimit("gyre-transform-limit", cl::cat(optionCategory()), cl::init(-1),
                            cl::value_desc("N"), cl::desc("Let only the first N transforms fire"));
cl::opt<bool> listTransforms("gyre-list-transforms", cl::cat(optionCategory()),
                             cl::desc("Print each transform with its number and its name"));
cl::list<std::string> skipped("gyre-skip", cl::cat(optionCategory()), cl::value_desc("FILE:FUNCTION:STAGE:N"),
                              cl::desc("Hold back the transform with this name"));

std::atomic<bool> atLink;

/// A build that `gyre bisect` runs.
class Bisection {
public:
  explicit Bisection(std::string folder) : folder(std::move(folder)) {
    const auto text = MemoryBuffer::getFile(this->folder + trialFile);
    Expected<Trial> read =
        text ? json::parse<Trial>((*text)->getBuffer()) : errorCodeToError(text.getError());
    if (!read)
      fail(toString(read.takeError()));
    trial = std::move(*read);
  }

  /// Compilers append at the same time, so each line is one write.
  void log(const TransformRecord &transform) const {
    std::error_code failure;
    raw_fd_ostream journal(folder + journalFile, failure, sys::fs::OF_Append);
    if (failure)
      fail(failure.message());
    journal.SetUnbuffered();
    journal << serialize(transform) + "\n";
  }

  [[nodiscard]] bool admits(const TransformRecord &transform) const {
    return !is_contained(trial.skipped, transform.name) &&
           (!trial.last || transform.unit < *trial.last || is_contained(trial.admitted, transform.name));
  }

private:
  [[noreturn]] void fail(const std::string &cause) const {
    reportFatalUsageError(Twine("gyre: cannot use ") + bisectVariable + "=" + folder + ": " + cause);
  }

  std::string folder;
  Trial trial;
};

const Bisection *bisection() {
  static const std::optional<Bisection> running(sys::Process::GetEnv(bisectVariable));
  return running ? &*running : nullptr;
}

std::string asUtf8(const std::string &text) { return json::isUTF8(text) ? text : json::fixUTF8(text); }

} // namespace

void noteLinkTime() { atLink = true; }

bool admitTransform(StringRef stage, const Function &function, const DebugLoc &position, const Twine &text) {
  if (transformLimit < 0 && !listTransforms && skipped.empty() && !bisection())
    return true;

  static std::mutex turn;
  static int number = 0;
  static StringMap<unsigned> ordinals;
  const std::scoped_lock lock(turn);

  // A name depends neither on debug information nor on other functions. ThinLTO adds a hash to some symbols.
  const Unit unit{atLink, asUtf8(function.getParent()->getSourceFileName())};
  const std::string symbol = asUtf8(function.getName().split(".llvm.").first.str());
  const std::string shortStage = stage.split('-').second.str();
  const std::string family = unit.file + ":" + symbol + ":" + (unit.atLink ? "link-" : "") + shortStage;
  const TransformRecord transform{.unit = unit,
                                  .name = family + ":" + std::to_string(++ordinals[family]),
                                  .stage = shortStage,
                                  .function = demangle(symbol),
                                  .place = placeOf(position),
                                  .text = text.str()};
  ++number;
  const bool admitted = (transformLimit < 0 || number <= transformLimit) &&
                        !is_contained(skipped, transform.name) &&
                        (!bisection() || bisection()->admits(transform));
  if (bisection())
    bisection()->log(transform);
  if (listTransforms)
    errs() << formatv("gyre: transform {0}{1}: {2} in {3} at {4}: {5} [{6}]\n", number,
                      admitted ? "" : " (held back)", stage, function.getName(), describePosition(position),
                      transform.text, transform.name)
                  .str();
  return admitted;
}

} // namespace gyre

#include "plugin/StageSwitches.h"

#include "plugin/StageTable.h"
#include "support/Options.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gyre {
namespace {

struct StageNameParser : cl::parser<std::string> {
  using parser::parser;

  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): cl::list calls it statically.
  static bool parse(cl::Option &option, StringRef /*name*/, StringRef text, std::string &stage) {
    SmallSetVector<StringRef, 8> known;
    for (const Step &step : steps)
      known.insert(step.stage);
    if (!known.contains(text))
      return option.error("unknown stage '" + text + "'; the stages are " + join(known, ", "));
    stage = text.str();
    return false;
  }
};

struct StageList : cl::list<std::string, bool, StageNameParser> {
  StageList(StringRef name, StringRef description)
      : list(name, cl::desc(description), cl::value_desc("STAGE,..."), cl::CommaSeparated,
             cl::cat(optionCategory())) {}

  [[nodiscard]] bool names(StringRef stage) const { return is_contained(*this, stage); }
};

StageList disabled("gyre-disable", "Turn these stages off; the LLVM passes they replace stay off");
StageList leftToLlvm("gyre-use-llvm", "Turn these stages off, and the LLVM passes they replace back on");
StageList dumped("gyre-dump", "Print each function that these stages change, before and after");

} // namespace

bool stageRuns(StringRef stage) {
  const bool exists = any_of(steps, [&](const Step &step) { return step.stage == stage; });
  return exists && !disabled.names(stage) && !leftToLlvm.names(stage);
}

bool stageIsDisabled(StringRef stage) { return disabled.names(stage) && !leftToLlvm.names(stage); }

bool stageIsDumped(StringRef stage) { return dumped.names(stage); }

bool isRetired(StringRef llvmPass) {
  return any_of(steps,
                [&](const Step &step) { return step.retires == llvmPass && !leftToLlvm.names(step.stage); });
}

} // namespace gyre

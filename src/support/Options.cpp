#include "support/Options.h"

using namespace llvm;

namespace gyre {

cl::OptionCategory &optionCategory() {
  static cl::OptionCategory category("Gyre options");
  return category;
}

namespace {
cl::opt<bool> ignoreCostOption("gyre-ignore-cost", cl::cat(optionCategory()),
                               cl::desc("Apply every legal transform, however little it gains"));
cl::opt<bool> verifyOption("gyre-verify", cl::cat(optionCategory()),
                           cl::desc("Verify nests, the IR and its analyses after each step"));
} // namespace

bool ignoreCost() { return ignoreCostOption; }
bool verifyEachStep() { return verifyOption; }

} // namespace gyre

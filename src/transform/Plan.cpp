#include "transform/Plan.h"

#include "loop/VectorHints.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace gyre {
namespace {

OrRefusal<WideStep> parseStep(StringRef text) {
  StringRef rest = text;
  const bool scalable = rest.consume_front("v");
  const bool masked = rest.consume_back("m");
  unsigned lanes = 0;
  unsigned parts = 1;
  if (rest.consumeInteger(10, lanes) || (rest.consume_front("x") && rest.consumeInteger(10, parts)) ||
      !rest.empty())
    return refuse("'" + text + "' is not a step such as 8, 8x4, 8m or v4");
  if (!isPowerOf2_32(lanes) || lanes > mostLanes)
    return refuse("the lanes in '" + text + "' must be a power of two up to " + Twine(mostLanes));
  if (parts == 0 || parts > mostParts)
    return refuse("the parts in '" + text + "' must be from 1 to " + Twine(mostParts));
  if (masked && parts > 1)
    return refuse("the masked step '" + text + "' can have only one part");
  return WideStep{ElementCount::get(lanes, scalable), parts, masked};
}

OrRefusal<Widening> parseWidening(StringRef text) {
  Widening widening;
  StringRef rest = text;
  if (!rest.consume_front("widen") || (rest.consume_front("@") && rest.consumeInteger(10, widening.loop)) ||
      !rest.consume_front("(") || !rest.consume_back(")"))
    return refuse("'" + text + "' is not 'none', 'copy' or a widening such as widen(8x4,8)");
  for (const StringRef part : split(rest, ",")) {
    OrRefusal<WideStep> step = parseStep(part.trim());
    if (!step)
      return step.refusal();
    if (!widening.steps.empty() && !ElementCount::isKnownLE(step->total(), widening.steps.back().total()))
      return refuse("the step '" + part + "' is wider than the one before it");
    if (!widening.steps.empty() && widening.steps.back().masked)
      return refuse("nothing is left for the step '" + part + "' after a masked one");
    widening.steps.push_back(*step);
  }
  if (widening.steps.empty())
    return refuse("'" + text + "' has no step");
  return widening;
}

std::string stepText(WideStep step) {
  return (step.lanes.isScalable() ? "v" : "") + utostr(step.lanes.getKnownMinValue()) +
         (step.parts > 1 ? "x" + utostr(step.parts) : "") + (step.masked ? "m" : "");
}

} // namespace

OrRefusal<Plan> Plan::parse(StringRef text) {
  Plan plan;
  if (text == "copy")
    return plan;
  for (const StringRef part : split(text, "+")) {
    OrRefusal<Widening> widening = parseWidening(part.trim());
    if (!widening)
      return widening.refusal();
    plan.widenings.push_back(*widening);
  }
  if (plan.widenings.empty())
    return refuse("the plan is empty");
  return plan;
}

std::string Plan::text() const {
  const auto one = [](const Widening &widening) {
    return "widen" + (widening.loop > 0 ? "@" + utostr(widening.loop) : "") + "(" +
           join(map_to_vector(widening.steps, stepText), ",") + ")";
  };
  return widenings.empty() ? "copy" : join(map_to_vector(widenings, one), "+");
}

} // namespace gyre

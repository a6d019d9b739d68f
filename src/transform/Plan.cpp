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
  const bool packs = !masked && rest.consume_back("p");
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
  return WideStep{ElementCount::get(lanes, scalable), parts, masked, packs};
}

/// `NAME[@LOOP][(ARGUMENTS)]`
struct Action {
  StringRef name;
  unsigned loop = 0;
  StringRef arguments{};

  static std::optional<Action> parse(StringRef text) {
    Action action{text.take_while(isAlpha)};
    text = text.drop_front(action.name.size());
    if (text.consume_front("@") && text.consumeInteger(10, action.loop))
      return std::nullopt;
    if (!text.empty() && (!text.consume_front("(") || !text.consume_back(")")))
      return std::nullopt;
    action.arguments = text;
    return action;
  }

  [[nodiscard]] std::string text() const {
    return name.str() + (loop > 0 ? "@" + utostr(loop) : "") +
           (arguments.empty() ? "" : "(" + arguments.str() + ")");
  }
};

/// In the order of `Reshaping::Kind`.
constexpr std::array<StringLiteral, 18> reshapingNames{
    "interchange", "tile",   "jam",   "hold",   "release", "forward", "distribute", "edges",    "crossing",
    "laps",        "reroll", "strip", "corner", "expand",  "wave",    "rows",       "collapse", "search"};

OrRefusal<Reshaping> parseReshaping(const Action &action) {
  const auto *name = find(reshapingNames, action.name);
  if (name == reshapingNames.end())
    return refuse("'" + action.name +
                  "' is not 'none', 'copy', 'widen' or one of: " + join(reshapingNames, ", "));
  Reshaping reshaping{static_cast<Reshaping::Kind>(name - reshapingNames.begin()), action.loop};
  if (reshaping.kind == Reshaping::Kind::Search) {
    const OrRefusal<WideStep> step = parseStep(action.arguments);
    if (!step)
      return step.refusal();
    reshaping.step = *step;
  } else if (reshaping.kind == Reshaping::Kind::Jam) {
    const auto [copies, lag] = action.arguments.split(',');
    if (copies.getAsInteger(10, reshaping.copies) || (!lag.empty() && lag.getAsInteger(10, reshaping.lag)) ||
        reshaping.copies < 2 || reshaping.copies > mostParts || reshaping.lag > mostLanes)
      return refuse("'" + action.text() + "' is not jam(COPIES) or jam(COPIES,LAG), with 2 to " +
                    Twine(mostParts) + " copies and a lag up to " + Twine(mostLanes));
  } else if (reshaping.takesSize()) {
    if (action.arguments.getAsInteger(10, reshaping.copies) || reshaping.copies < 2)
      return refuse("'" + action.text() + "' is not " + action.name + "(SIZE), with a size of at least 2");
  } else if (!action.arguments.empty()) {
    return refuse("'" + action.name + "' takes no arguments");
  }
  return reshaping;
}

OrRefusal<Widening> parseWidening(const Action &action) {
  Widening widening{action.loop};
  for (const StringRef part : split(action.arguments, ",")) {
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
    return refuse("'" + action.text() + "' has no step");
  return widening;
}

std::string stepText(WideStep step) {
  return (step.lanes.isScalable() ? "v" : "") + utostr(step.lanes.getKnownMinValue()) +
         (step.parts > 1 ? "x" + utostr(step.parts) : "") + (step.masked ? "m" : "") +
         (step.packs ? "p" : "");
}

} // namespace

OrRefusal<Plan> Plan::parse(StringRef text) {
  Plan plan;
  if (text == "copy")
    return plan;
  for (const StringRef part : split(text, "+")) {
    const std::optional<Action> action = Action::parse(part.trim());
    if (!action)
      return refuse("'" + part + "' is not an action such as widen(8x4,8) or jam@1(4)");
    if (action->name == "widen") {
      const OrRefusal<Widening> widening = parseWidening(*action);
      if (!widening)
        return widening.refusal();
      plan.widenings.push_back(*widening);
      continue;
    }
    const OrRefusal<Reshaping> reshaping = parseReshaping(*action);
    if (!reshaping)
      return reshaping.refusal();
    if (!plan.widenings.empty())
      return refuse("'" + part + "' must come before any widening");
    plan.reshapings.push_back(*reshaping);
  }
  if (plan.onlyCopies() || text.ends_with("+"))
    return refuse("the plan, or a part of it, is empty");
  return plan;
}

std::string Reshaping::text() const {
  std::string arguments;
  if (kind == Kind::Search)
    arguments = stepText(step);
  else if (takesSize())
    arguments = utostr(copies);
  else if (kind == Kind::Jam)
    arguments = utostr(copies) + (lag > 0 ? "," + utostr(lag) : "");
  return Action{reshapingNames[static_cast<size_t>(kind)], loop, arguments}.text();
}

size_t Plan::count(Reshaping::Kind kind) const {
  return count_if(reshapings, [&](const Reshaping &reshaping) { return reshaping.kind == kind; });
}

std::string Plan::text() const {
  SmallVector<std::string> actions =
      map_to_vector(reshapings, [](const Reshaping &reshaping) { return reshaping.text(); });
  for (const Widening &widening : widenings)
    actions.push_back(
        Action{"widen", widening.loop, join(map_to_vector(widening.steps, stepText), ",")}.text());
  return onlyCopies() ? "copy" : join(actions, "+");
}

} // namespace gyre

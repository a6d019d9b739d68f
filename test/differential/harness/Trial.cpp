#include "Trial.h"

#include <algorithm>
#include <cstring>

namespace harness {
namespace {

/// The surroundings of each output; empty for the other arguments.
using Snapshot = std::vector<std::vector<std::byte>>;

Snapshot takeSnapshot(const Scene &scene) {
  Snapshot snapshot(scene.arguments.size());
  for (size_t i = 0; i < snapshot.size(); ++i)
    if (const Argument &argument = scene.arguments[i]; argument.isBuffer() && !argument.readOnly)
      snapshot[i].assign(argument.surroundings().begin(), argument.surroundings().end());
  return snapshot;
}

void restore(const Scene &scene, const Snapshot &snapshot) {
  for (size_t i = 0; i < snapshot.size(); ++i)
    std::ranges::copy(snapshot[i], scene.arguments[i].surroundings().begin());
}

bool resultsSurviveReordering(const Scene &scene) {
  for (const Argument &argument : scene.arguments) {
    const Type type = argument.parameter->type;
    if (argument.parameter->role == OutputRole)
      for (std::ptrdiff_t at = 0; at < argument.bytes(); at += type.size)
        if (!survivesReordering(argument.data() + at, type))
          return false;
  }
  return true;
}

/// Overwrites each element that differs only as NaNs may, so that what is left can be compared by bytes.
std::string compareElements(const Argument &argument, const std::byte *expected, Arithmetic arithmetic) {
  const Type type = argument.parameter->type;
  for (std::ptrdiff_t at = 0; at < argument.bytes(); at += type.size) {
    if (!sameValue(argument.data() + at, expected + at, type, arithmetic))
      return argument.parameter->name + ("[" + std::to_string(at / type.size)) + "] is " +
             describeValue(argument.data() + at, type) + " and should be " +
             describeValue(expected + at, type);
    std::memcpy(argument.data() + at, expected + at, type.size);
  }
  return {};
}

std::string compareMemory(const Scene &scene, const Snapshot &expected, Arithmetic arithmetic) {
  const auto changed = [&](size_t i) {
    return !expected[i].empty() &&
           std::memcmp(scene.arguments[i].surroundings().data(), expected[i].data(), expected[i].size()) != 0;
  };
  for (size_t i = 0; i < expected.size(); ++i) {
    if (!changed(i))
      continue;
    const Argument &argument = scene.arguments[i];
    const std::byte *elements = expected[i].data() + (argument.data() - argument.surroundings().data());
    if (std::string difference = compareElements(argument, elements, arithmetic); !difference.empty())
      return difference;
  }
  for (size_t i = 0; i < expected.size(); ++i)
    if (changed(i))
      return "stored to " + scene.describeAddress(
                                &*std::ranges::mismatch(scene.arguments[i].surroundings(), expected[i]).in1);
  return {};
}

std::string describeEnding(const Outcome &outcome, const Scene &scene) {
  if (outcome.ending == Ending::Hung)
    return "hung";
  const std::string text = std::string("crashed (") + strsignal(outcome.signal) + ")";
  return outcome.ending == Ending::Trapped ? text
                                           : text + " at " + scene.describeAddress(outcome.faultAddress);
}

} // namespace

Verdict runTrial(const Kernel &kernel, const Scene &scene, Arithmetic arithmetic) {
  const bool relaxed = arithmetic == Arithmetic::Relaxed;

  const Snapshot before = takeSnapshot(scene);
  const Outcome reference = kernel.call(Build::Reference, scene);
  if (reference.ending == Ending::Trapped)
    return {Verdict::Undefined, {}};
  if (reference.ending != Ending::Returned)
    return {Verdict::Different, "the test is at fault: its reference " + describeEnding(reference, scene)};
  if (relaxed && (reference.inexact || !resultsSurviveReordering(scene)))
    return {Verdict::Rounded, {}};

  const Snapshot expected = takeSnapshot(scene);
  restore(scene, before);
  const Outcome subject = kernel.call(Build::Subject, scene);
  if (subject.ending != Ending::Returned)
    return {Verdict::Different, describeEnding(subject, scene)};
  if (subject.storedToWatchedPage && !reference.storedToWatchedPage)
    return {Verdict::Different, "stored where the source stores nothing"};
  std::string difference = compareMemory(scene, expected, arithmetic);
  // Factors that the source only ever multiplies into a zero may overflow in another order.
  if (relaxed && subject.overflowed && !difference.empty())
    return {Verdict::Rounded, {}};
  return {difference.empty() ? Verdict::Same : Verdict::Different, std::move(difference)};
}

} // namespace harness

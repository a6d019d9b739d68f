#include "Scene.h"

#include <algorithm>

namespace harness {
namespace {

/// Whether C lets these types share memory. Floats only share with their like, since NaNs' bits may vary.
bool mayAlias(Type a, Type b) {
  const auto isInteger = [](Type type) { return type.kind == SignedKind || type.kind == UnsignedKind; };
  if (isInteger(a) && isInteger(b))
    return a.size == b.size || a.alignment == 1 || b.alignment == 1;
  return a.kind == b.kind && a.size == b.size;
}

bool mayOverlap(const Argument &output, const Argument &other) {
  return &output != &other && output.parameter->role == OutputRole && output.parameter->mayOverlap &&
         other.parameter->mayOverlap && mayAlias(output.parameter->type, other.parameter->type);
}

std::ptrdiff_t alignDown(std::ptrdiff_t offset, int alignment) { return offset & -alignment; }

} // namespace

std::span<std::byte> Argument::surroundings() const {
  constexpr std::ptrdiff_t margin = 256;
  return {arena->writable + std::max<std::ptrdiff_t>(offset - margin, 0),
          arena->writable + std::min(offset + bytes() + margin, Arena::capacity)};
}

Scene::Scene(const Kernel &kernel, Arenas &arenas, Arithmetic arithmetic, Random &random)
    : kernel(kernel), arithmetic(arithmetic), random(random), commonPattern(randomPattern(random)) {
  arguments.reserve(kernel.parameters().size());
  for (const Parameter &parameter : kernel.parameters())
    arguments.push_back({.parameter = &parameter, .limits = {}, .arena = &arenas.at(arguments.size())});
}

bool Scene::arrange(int64_t count, Layout layout) {
  if (!chooseScalars(count))
    return false;
  const bool fenceAfter = layout == Layout::FenceAfter || (layout != Layout::FenceBefore && random.oneIn(2));
  placement = fenceAfter ? "an unmapped page after each buffer" : "an unmapped page before each buffer";
  for (Argument &argument : arguments) {
    if (argument.bytes() > Arena::capacity * 2 / 3)
      return false;
    argument.readOnly = argument.parameter->role == InputRole;
    if (argument.isBuffer() && fenceAfter)
      argument.offset = Arena::capacity - argument.bytes();
  }
  const bool overlapping = layout == Layout::InPlace || layout == Layout::Shifted;
  if (overlapping && !overlapTwoBuffers(layout == Layout::InPlace, fenceAfter))
    return false;
  if (layout == Layout::Watched && !watchOneOutput())
    return false;

  for (const Argument &argument : arguments)
    if (argument.isBuffer())
      std::ranges::fill(argument.surroundings(), std::byte{0xa5});
  for (const Argument &argument : arguments)
    if (argument.isBuffer())
      fillArgument(argument);
  return true;
}

/// A scalar's range may depend on the count and on the scalars before it.
bool Scene::chooseScalars(int64_t count) {
  for (const Argument &argument : arguments)
    if (!argument.isBuffer())
      storeInteger(argument.data(), argument.parameter->type,
                   argument.parameter->role == CountRole ? count : 0);
  updateLimits();
  const auto refusesCount = [&](const Argument &argument) {
    const Limits &limits = argument.limits;
    return argument.parameter->role == CountRole && limits.ranged &&
           (count < limits.low || count > limits.high);
  };
  if (std::ranges::any_of(arguments, refusesCount))
    return false;
  for (const Argument &argument : arguments)
    if (argument.parameter->role == ScalarRole) {
      fillArgument(argument);
      updateLimits();
    }
  return true;
}

void Scene::updateLimits() {
  const AllLimits limits = kernel.limits(*this);
  for (size_t i = 0; i < arguments.size(); ++i) {
    arguments[i].limits = limits[i];
    arguments[i].limits.extent = std::max<int64_t>(limits[i].extent, 0);
  }
}

void Scene::fillArgument(const Argument &argument) {
  const Pattern pattern = random.oneIn(4) ? randomPattern(random) : commonPattern;
  fill(argument.data(), argument.parameter->type, argument.limits, pattern, arithmetic, random);
}

bool Scene::overlapTwoBuffers(bool inPlace, bool fenceAfter) {
  std::vector<std::pair<Argument *, Argument *>> pairs;
  for (Argument &output : arguments)
    for (Argument &other : arguments)
      if (mayOverlap(output, other))
        pairs.emplace_back(&output, &other);
  if (pairs.empty())
    return false;
  const auto [output, other] = random.among(pairs);
  const std::ptrdiff_t shift = inPlace ? 0 : chooseShift(*output, *other);

  // The more strictly aligned of the two fixes the position, as near to the fence as it can be.
  const bool outputLeads = output->parameter->type.alignment >= other->parameter->type.alignment;
  Argument &leader = outputLeads ? *output : *other;
  Argument &follower = outputLeads ? *other : *output;
  const std::ptrdiff_t gap = outputLeads ? shift : -shift;
  const int alignment = leader.parameter->type.alignment;
  leader.offset =
      fenceAfter ? alignDown(Arena::capacity - std::max(leader.bytes(), gap + follower.bytes()), alignment)
                 : -alignDown(std::min<std::ptrdiff_t>(gap, 0), alignment);
  follower.offset = leader.offset + gap;
  follower.arena = leader.arena;
  other->readOnly = false;
  placement += std::string(", and ") + other->parameter->name + " starting " + std::to_string(shift) +
               " bytes after " + output->parameter->name;
  return output->bytes() + other->bytes() < Arena::capacity - pageSize();
}

std::ptrdiff_t Scene::chooseShift(const Argument &output, const Argument &other) {
  const Type a = output.parameter->type;
  const Type b = other.parameter->type;
  const int step = std::min(a.alignment, b.alignment);
  const bool forward = random.oneIn(2);
  std::ptrdiff_t distance = 0;
  switch (random.between(0, 5)) {
  case 0: // The buffers touch, or share their last few bytes.
    distance = (forward ? output : other).bytes() - random.between(0, 2) * step;
    break;
  case 1: // Around the length of a vector step.
    distance = ((1 << random.between(2, 7)) + random.between(-1, 1)) * std::max(a.size, b.size);
    break;
  case 2:
    distance = random.between(1, 3) * step;
    break;
  default:
    distance = random.between(1, 17 * std::max(a.size, b.size) / step) * step;
  }
  return forward ? distance : -distance;
}

bool Scene::watchOneOutput() {
  std::vector<Argument *> outputs;
  for (Argument &argument : arguments)
    if (argument.parameter->role == OutputRole && argument.limits.extent > 1 &&
        argument.bytes() < Arena::capacity / 2)
      outputs.push_back(&argument);
  if (outputs.empty())
    return false;
  Argument &output = *random.among(outputs);
  const int64_t most = random.oneIn(4) ? output.limits.extent : std::min<int64_t>(output.limits.extent, 3);
  const int64_t elements = random.between(1, most);
  const std::ptrdiff_t watchedBytes = elements * output.parameter->type.size;
  const std::ptrdiff_t boundary = Arena::capacity / 2;
  const bool atStart = random.oneIn(2);
  output.offset = boundary - (atStart ? watchedBytes : output.bytes() - watchedBytes);
  watchedPage = output.arena->writable + boundary - (atStart ? pageSize() : 0);
  placement = std::string(atStart ? "the first " : "the last ") + std::to_string(elements) + " of " +
              output.parameter->name + " on a read-only page";
  return true;
}

std::vector<void *> Scene::addresses() const {
  std::vector<void *> all(arguments.size());
  std::ranges::transform(arguments, all.begin(), &Argument::address);
  return all;
}

std::string Scene::describe() const {
  std::string text;
  for (const Argument &argument : arguments)
    if (!argument.isBuffer())
      text +=
          argument.parameter->name + ("=" + describeValue(argument.data(), argument.parameter->type)) + ", ";
  return text + placement;
}

std::string Scene::describeAddress(const std::byte *address) const {
  const auto offsetFrom = [&](const Argument &argument) {
    return reinterpret_cast<intptr_t>(address) - reinterpret_cast<intptr_t>(argument.address());
  };
  const auto distance = [&](const Argument &argument) {
    return std::max({-offsetFrom(argument), offsetFrom(argument) - argument.bytes(), intptr_t{0}});
  };
  const Argument &nearest = *std::ranges::min_element(arguments, {}, distance);
  if (distance(nearest) > Arena::capacity)
    return "an address far from every buffer";
  return "byte " + std::to_string(offsetFrom(nearest)) + " of " + nearest.parameter->name + " (" +
         std::to_string(nearest.bytes()) + " bytes)";
}

} // namespace harness

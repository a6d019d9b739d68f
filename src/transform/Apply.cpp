#include "transform/Apply.h"

#include "nest/Ranges.h"
#include "nest/Tidy.h"
#include "transform/widen/Panels.h"
#include "transform/widen/Widener.h"

using namespace llvm;

namespace gyre {
namespace {

/// How far a loop's range has been run: each step resumes from what the one before it left.
struct Progress {
  Index count;
  Index left;
  SmallVector<Node *, 4> state;
  double expectedLeft;
  /// What the last step is known to have left less than.
  std::optional<ElementCount> below{};

  [[nodiscard]] Index done() const { return count - left; }
};

/// A mask or a vector of addresses needs an instruction, and only elements that fill their bytes have one.
bool lacksInstruction(const Node &access, const Machine &machine) {
  auto *type = dyn_cast<ScalableVectorType>(access.accessType());
  const bool scattered = access.pointer()->type->isVectorTy();
  if (!type || (!scattered && !(access.mask && access.mask->type->isVectorTy())))
    return false;
  return type->isIntOrIntVectorTy(1) ||
         !machine.hasMasked(access.kind == Kind::Store, scattered, type, access.alignment);
}

/// A back end splits a fixed vector that it cannot handle into scalars, but cannot split a scalable one.
bool hasUnfitScalable(const Nest &nest, const Machine &machine) {
  const auto isUnfit = [&](const Node *node) {
    Type *element = isa<ScalableVectorType>(node->type) ? node->type->getScalarType() : nullptr;
    if (element && element->isIntegerTy())
      element = element->getWithNewBitWidth(std::max(8U, bit_ceil(element->getIntegerBitWidth())));
    return element && !machine.info.isElementTypeLegalForScalableVector(element);
  };
  bool found = false;
  forEachStep(*nest.top,
              [&](const Node *step) { found |= step->isLoadOrStore() && lacksInstruction(*step, machine); });
  SmallPtrSet<Node *, 32> seen;
  for (const Node *step : nest.top->steps)
    forEachInput(*step, [&](Node *input) {
      visitValues(input, seen, [&](const Node *node) { return !(found = found || isUnfit(node)); });
    });
  return found;
}

class Applier {
public:
  Applier(const Nest &source, ArrayRef<LegalWidening> widenings, Node *guard, const Machine &machine)
      : source(source), widenings(widenings), guard(guard), machine(machine), graph(*source.graph),
        map(graph) {}

  OrRefusal<Transformed> run();

private:
  bool replace(Node &step, Block &into);
  [[nodiscard]] const LegalWidening *wideningOf(const Block *loop) const;
  Index totalOf(WideStep step) { return Lanes(graph, step.total()).size(); }
  Progress runSteps(const LegalWidening &widening, Block &into, Node *mask);
  void runStep(const LegalWidening &widening, WideStep step, Block &into, Node *mask, Progress &progress);
  void runRemainder(const Block &loop, Block &into, Node *mask, Progress &progress);
  Node *lessOne(Node *count);
  void enterRoot();
  void resume(ArrayRef<Node *> state, Node *mask);

  const Nest &source;
  ArrayRef<LegalWidening> widenings;
  Node *guard;
  const Machine &machine;
  Graph &graph;
  Substitution map;
  Transformed result;
  /// The root's iterations that are left to the source loop.
  Index leftOfRoot;
  std::optional<Refusal> failure;
};

const LegalWidening *Applier::wideningOf(const Block *loop) const {
  const auto *found =
      find_if(widenings, [&](const LegalWidening &widening) { return widening.subject->loop == loop; });
  return found == widenings.end() ? nullptr : found;
}

void Applier::runStep(const LegalWidening &widening, WideStep step, Block &into, Node *mask,
                      Progress &progress) {
  Node *left = graph.index(progress.left);
  Node *total = graph.index(totalOf(step));
  const bool isFirst = !progress.below;
  if (valueRange(left).getUnsignedMax().ult(step.masked ? 1 : step.total().getKnownMinValue()))
    return;
  Node *enough = graph.compare(CmpInst::ICMP_UGE, left, step.masked ? graph.index(1) : total);
  Block &entered = *graph.condition(into, graph.both(mask, step.masked && isFirst ? nullptr : enough));
  // The count is rounded up without an addition that could overflow.
  const Index count = step.masked
                          ? symbolOrConstant(graph.binary(Instruction::UDiv, lessOne(left), total)) + 1
                          : symbolOrConstant(graph.binary(Instruction::UDiv, left, total));
  const uint64_t lanes = step.total().getKnownMinValue();
  const bool runsOnce =
      valueRange(left).getUnsignedMax().ule(step.masked ? lanes : (2 * lanes) - 1) ||
      (step.masked && progress.below && ElementCount::isKnownLE(*progress.below, step.total()));
  Widener widener(*widening.subject, *widening.lockstep, step, machine, map);
  const Widener::Parts after =
      widener.run(entered, {progress.done(), progress.left, runsOnce ? 1 : count}, progress.state);
  if (widener.failure) {
    failure = widener.failure;
    return;
  }
  if (step.packs &&
      !(widening.subject->loop->keepsBasesApart() && packPanels(*entered.steps.front()->block, graph)))
    failure = refuse("it has no operand that it could pack");
  for (const auto [value, next] : zip_equal(progress.state, after)) {
    Carry &carry = entered.carries[graph.carry(entered, value)];
    carry.next = next;
    value = carry.result;
  }
  entered.steps.front()->block->followsWider = !isFirst;
  into.steps.push_back(entered.owner);
  progress.left = step.masked ? 0 : symbolOrConstant(graph.binary(Instruction::URem, left, total));
  progress.below = step.total();

  // An unknown count is taken to be spread evenly around the expected one.
  const double width = machine.expectedLanes(step.total());
  const double before = progress.expectedLeft;
  const std::optional<int64_t> exact = progress.left.asConstant();
  progress.expectedLeft = exact ? static_cast<double>(*exact) : std::min(before, (width - 1) / 2);
  entered.expectedRuns = exact ? 1 : std::clamp(1 - ((width - 1) / (2 * before)), 0.01, 1.0);
  const double covered = step.masked ? before + ((width - 1) / 2) : before - progress.expectedLeft;
  entered.steps.front()->block->expectedRuns = std::max(1.0, covered / width / entered.expectedRuns);
}

/// For a count that is not zero. The result is known to be no wider than the count.
Node *Applier::lessOne(Node *count) {
  const bool isShort = valueRange(count).getActiveBits() <= 32;
  Node *narrow = graph.resize(count, graph.integerType(isShort ? 32 : 64), false);
  return graph.resize(graph.binary(Instruction::Add, narrow, graph.integer(narrow->type, -1)), count->type,
                      false);
}

Progress Applier::runSteps(const LegalWidening &widening, Block &into, Node *mask) {
  const Block &loop = *widening.subject->loop;
  Index count = map(*loop.count);
  // The count is positive where the loop runs. Saying so lets a 32-bit machine divide it in one register.
  if (const Interval range = rangeOf(count); range.low < 0 && range.high <= UINT32_MAX)
    count = graph.unsignedValue(count, 32);
  Progress progress{count, count, startsOf(loop, map), loop.expectedRuns};
  for (const WideStep step : widening.steps)
    runStep(widening, step, into, mask, progress);
  if (!progress.below && !failure)
    failure = refuse("it has too few iterations to fill a vector");
  return progress;
}

void Applier::runRemainder(const Block &loop, Block &into, Node *mask, Progress &progress) {
  if (progress.left.isZero())
    return;
  Substitution inside(map, loop);
  Block &rest = copyIterations(
      loop, into, {progress.done(), progress.left, graph.both(mask, graph.atLeast(progress.left, 1))},
      progress.state, inside);
  rest.role = Block::Role::Remainder;
  rest.expectedRuns = progress.expectedLeft;
}

void Applier::resume(ArrayRef<Node *> state, Node *mask) {
  Block &top = *result.nest.top;
  if (!isFalse(mask))
    top.steps.push_back(graph.step(Kind::Resume, top, Type::getVoidTy(graph.context), state, mask));
}

// A root too short for any step goes straight to the source loop. So some iteration always runs before the
// cells are stored, and a count that has wrapped to zero or below is never used.
void Applier::enterRoot() {
  Node *enter = map(guard);
  const Block &root = *source.root;
  if (const LegalWidening *widening = wideningOf(&root); widening && !widening->steps.back().masked)
    enter = graph.both(enter, graph.atLeast(map(*root.count), totalOf(widening->steps.back())));
  if (isFalse(enter))
    failure =
        refuse(isFalse(guard) ? "its guard could never pass" : "it has too few iterations to fill a vector");
  resume(source.entryState, graph.negate(enter));
}

bool Applier::replace(Node &step, Block &into) {
  const Block *loop = step.kind == Kind::Nested ? step.block : nullptr;
  if (loop == source.root) {
    enterRoot();
    if (loop->count)
      map.setCounter(source.trips, map(*loop->count));
  }
  const LegalWidening *widening = wideningOf(loop);
  if (!widening)
    return false;
  Node *mask = map(step.mask);
  Progress progress = runSteps(*widening, into, mask);
  if (loop == source.root) {
    map.setCounter(source.trips, progress.done());
    leftOfRoot = progress.left;
    result.resumedShare = progress.expectedLeft / loop->expectedRuns;
  } else {
    runRemainder(*loop, into, mask, progress);
  }
  setResults(*loop, progress.state, map);
  return true;
}

OrRefusal<Transformed> Applier::run() {
  Nest &nest = result.nest;
  nest.graph = &graph;
  nest.source = source.source;
  nest.top = graph.topBlock();
  nest.exits = source.exits;
  for (Node *step : source.top->steps)
    copyStep(*step, *nest.top, map, [this](Node &inner, Block &into) { return replace(inner, into); });
  if (failure)
    return *failure;
  Node *unfinished = nest.exits.empty() ? nullptr : graph.atLeast(leftOfRoot, 1);
  resume(map(source.finalState), unfinished);
  if (!simplifyMask(unfinished))
    nest.exits.clear();
  rewriteOutputs(nest, map);
  nest.work = map(source.work);
  nest.entryState = source.entryState;
  prune(nest);
  const auto isScalable = [](const LegalWidening &each) { return each.steps.front().lanes.isScalable(); };
  if (any_of(widenings, isScalable) && hasUnfitScalable(nest, machine))
    return refuse("it has a type or an access that scalable vectors do not allow");
  return result;
}

} // namespace

bool Transformed::keepsSource() const {
  return any_of(nest.top->steps, [](const Node *step) { return step->kind == Kind::Resume; });
}

void requireWork(Nest &nest, int64_t least) {
  Graph &graph = *nest.graph;
  Node *tooLittle = graph.compare(CmpInst::ICMP_ULT, graph.freeze(nest.work), graph.index(least));
  std::vector<Node *> &steps = nest.top->steps;
  if (valueRange(nest.work).getUnsignedMin().ult(least))
    steps.insert(
        find_if(steps, [](const Node *step) { return step->kind != Kind::Load; }),
        graph.step(Kind::Resume, *nest.top, Type::getVoidTy(graph.context), nest.entryState, tooLittle));
}

OrRefusal<Transformed> apply(const Nest &nest, ArrayRef<LegalWidening> widenings, Node *guard,
                             const Machine &machine) {
  return Applier(nest, widenings, guard, machine).run();
}

} // namespace gyre

#include "transform/reshape/ExitTest.h"

#include "nest/Ranges.h"
#include "target/ReadAhead.h"
#include "transform/widen/Groups.h"

#include "llvm/Analysis/Loads.h"

using namespace llvm;

namespace gyre {
namespace {

Node *least(Graph &graph, Node *a, Node *b) { return graph.intrinsic(Intrinsic::umin, a->type, {a, b}); }

} // namespace

Substitution assuming(ArrayRef<Literal> literals, Graph &graph) {
  Substitution map(graph);
  for (const Literal literal : literals)
    map.set(literal.condition, graph.boolean(literal.truth));
  return map;
}

ExitTest::ExitTest(const Workbench &bench, unsigned lanes)
    : bench(bench), loop(*bench.nest.root), graph(*bench.nest.graph), lanes(lanes) {
  for (Node *stay : loop.stays)
    append_range(countable, conjuncts(stay));
  limit = graph.index(static_cast<int64_t>(mostIterations));
  if (loop.limit)
    limit = least(graph, loop.limit, limit);
}

OrRefusal<ExitTest> ExitTest::of(const Workbench &bench, unsigned lanes) {
  ExitTest test(bench, lanes);
  if (std::optional<Refusal> refusal = test.find())
    return *refusal;
  return test;
}

bool ExitTest::writes() const {
  return any_of(accessesIn(loop, graph), [](const Access &access) { return access.writes; });
}

std::optional<Refusal> ExitTest::find() {
  stays = assuming(countable, graph)(loop.repeat);
  bool fromLoads = true;
  SmallPtrSet<Node *, 16> seen;
  SmallVector<Node *, 4> pending{stays};
  while (!pending.empty())
    visitValues(pending.pop_back_val(), seen, [&](Node *node) {
      if (loop.contains(node) && node->kind == Kind::Load && node->mask)
        pending.push_back(node->mask);
      fromLoads &= !loop.contains(node) || node->isPure() || node->kind == Kind::Load || node == loop.counter;
      return loop.contains(node);
    });
  copy_if(loop.steps, std::back_inserter(loads), [&](Node *each) { return seen.contains(each); });
  if (!fromLoads || loads.empty())
    return refuse("the number of iterations is not known when it starts");
  rollUpTest();
  for (Node *load : loads) {
    if (std::optional<Refusal> refusal = checkReadAhead(*load))
      return refusal;
    if (std::optional<Refusal> refusal = limitByStores(*load))
      return refusal;
  }
  return std::nullopt;
}

/// Whether the test is `times` copies of one, on neighbouring elements, each made if those before it pass.
/// `single` is then the first, with the counter standing for elements.
bool ExitTest::repeatsTest(int64_t times, Single &single) const {
  const SmallVector<Literal, 2> literals = conjuncts(stays);
  if (loads.size() % times != 0 || literals.size() % times != 0)
    return false;
  const ArrayRef<Node *> own = ArrayRef(loads).take_front(loads.size() / times);
  const ArrayRef<Literal> first = ArrayRef(literals).take_front(literals.size() / times);
  SmallVector<Literal, 2> passed = countable;
  bool usesCounter = false;
  for (const int64_t copy : seq(times)) {
    Substitution before = assuming(passed, graph);
    Substitution shift(graph, [&](Node *node) -> Node * {
      usesCounter |= is_contained(node->operands, loop.counter) && node->isPure();
      return nullptr;
    });
    for (const auto [position, load] : enumerate(own)) {
      Node *later = loads[(copy * own.size()) + position];
      const Access access = Access::of(*load, graph);
      const Index::Division stride = access.offset.slope(loop.counter).value_or(1).dividedBy(times);
      if (!stride.remainder.isZero() || later->type != load->type ||
          later->pointer() != graph.address(access.base, access.offset + stride.quotient * copy) ||
          simplifyMask(before(later->mask)))
        return false;
      shift.set(load, later);
    }
    for (const auto [position, literal] : enumerate(first))
      if (Literal{shift(literal.condition), literal.truth} != literals[(copy * first.size()) + position] ||
          usesCounter)
        return false;
    append_range(passed, ArrayRef(literals).slice(copy * first.size(), first.size()));
  }
  Substitution byElement(graph);
  for (Node *load : own) {
    const Access access = Access::of(*load, graph);
    const Index stride = access.offset.slope(loop.counter).value_or(0).dividedBy(times).quotient;
    Node *address = graph.address(access.base, access.offset.substitute(loop.counter, 0) +
                                                   stride * Index::of(loop.counter));
    single.loads.push_back(graph.stepLike(*load, *bench.nest.root, load->type, {address}, nullptr));
    for (const Node *other : loads)
      single.loads.back()->standFor(*other);
    byElement.set(load, single.loads.back());
  }
  for (const Literal literal : first)
    single.stays = graph.both(single.stays, byElement(graph.holds(literal)));
  return true;
}

/// Libraries unroll their searches by hand.
void ExitTest::rollUpTest() {
  constexpr int64_t mostCopies = 16;
  if (writes())
    return;
  for (int64_t times = std::min(std::ssize(loads), mostCopies); times > 1; --times)
    if (Single single; repeatsTest(times, single)) {
      loads = single.loads;
      stays = single.stays;
      copies = times;
      limit = graph.binary(Instruction::Mul,
                           least(graph, limit, graph.index(static_cast<int64_t>(mostIterations) / times)),
                           graph.index(times));
      return;
    }
}

/// Whether every element up to the limit is part of an object that may always be read.
bool ExitTest::liesInsideItsObject(const Access &access) const {
  const Value *object = access.base->existing;
  bool mayBeNull = false;
  bool mayBeFreed = false;
  const uint64_t size =
      object ? object->getPointerDereferenceableBytes(graph.layout, mayBeNull, mayBeFreed) : 0;
  const Interval bytes = access.offset.range([&](const Node *symbol) {
    return symbol == loop.counter ? Interval{0, rangeOfSymbol(limit).high - 1} : rangeOfSymbol(symbol);
  });
  return !mayBeNull && !mayBeFreed && !mustSuppressSpeculation(*cast<LoadInst>(access.step->origin)) &&
         bytes.within({0, WideInt{size} - access.size.constant()});
}

std::optional<Refusal> ExitTest::checkReadAhead(Node &load) {
  const Access access = Access::of(load, graph);
  const std::optional<int64_t> stride = elementStride(load, Varying(loop, graph), graph);
  if (loop.contains(access.base) || loop.variesIn(access.offset.substitute(loop.counter, 0)) || !stride ||
      !(std::abs(*stride) == 1 || (isPowerOf2_64(std::abs(*stride)) && !writes())) ||
      simplifyMask(assuming(conjuncts(loop.repeat), graph)(load.mask)))
    return refuse("its exit depends on " + describe(access) + ", which does not read each next element",
                  {load.origin});
  if (liesInsideItsObject(access))
    return std::nullopt;
  // Records are loaded in two halves.
  readingAhead.push_back(&load);
  page = readAheadBlock(*load.origin->getFunction(),
                        graph.sizeOf(load.type) * lanes * std::max<int64_t>(1, std::abs(*stride) / 2),
                        bench.machine.vectorBits());
  if (page == 0 || load.pointer()->type->getPointerAddressSpace() != 0 ||
      mustSuppressSpeculation(*cast<LoadInst>(load.origin)))
    return refuse("it can exit early, and here a vector may not read beyond the element that it stops at");
  return std::nullopt;
}

// The search sees memory as it is before the loop, so it must stop short of any element that the loop stores
// before it loads.
std::optional<Refusal> ExitTest::limitByStores(Node &load) {
  const Access read = Access::of(load, graph);
  for (const Access &write : accessesIn(loop, graph)) {
    if (!write.writes || !bench.aliasing.mayAlias(read.pointer(), write.pointer()))
      continue;
    const std::optional<int64_t> pace = write.offset.slope(loop.counter).value_or(0).asConstant();
    const int64_t stride = read.offset.slope(loop.counter)->constant();
    const Index gap =
        (write.offset - Index::of(loop.counter) * pace.value_or(0)) - read.offset.substitute(loop.counter, 0);
    if (!pace || !isInt<16>(*pace) || *pace * stride < 0 || loop.variesIn(gap) || loop.contains(write.base) ||
        write.base->type != read.base->type || !write.size.asConstant() ||
        graph.layout.getIndexTypeSizeInBits(read.base->type) != 64)
      return blameOverlap(read, write);
    const Index ahead =
        (graph.addressOf(write.base) - graph.addressOf(read.base) + gap) * (stride > 0 ? 1 : -1);
    if (*pace != stride || write.size != read.size) {
      // Neither stream may reach the place where the other starts.
      const int64_t margin = read.size.constant() + write.size.constant();
      for (const auto &[distance, speed] :
           {std::pair(ahead, stride), std::pair(-ahead, *pace == 0 ? 1 : *pace)}) {
        Node *bytes = graph.intrinsic(Intrinsic::usub_sat, limit->type,
                                      {graph.freeze(graph.index(distance)), graph.index(margin)});
        limit = least(graph, limit, graph.binary(Instruction::UDiv, bytes, graph.index(std::abs(speed))));
      }
      continue;
    }
    // A store to the very element is harmless after the load. One that lags by part of an element counts as
    // ahead, like any that is not a whole element behind.
    const bool loadsFirst = llvm::find(loop.steps, &load) < llvm::find(loop.steps, write.step);
    Node *bytes = graph.freeze(graph.index(ahead + (loadsFirst ? Index(-1) : read.size - 1)));
    Node *clean = graph.binary(Instruction::UDiv, bytes, graph.index(read.size));
    if (!loadsFirst)
      clean = graph.intrinsic(Intrinsic::usub_sat, clean->type, {clean, graph.index(1)});
    if (rangeOfSymbol(clean).within({0, lanes}))
      return blameOverlap(read, write);
    limit = least(graph, limit, clean);
  }
  return std::nullopt;
}

} // namespace gyre

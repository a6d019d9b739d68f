#include "nest/BodyFlow.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/CFG.h"

using namespace llvm;

namespace gyre {

namespace {

/// Unswitching leaves further checks on the way to the failure, to find out which one to report.
bool endsInFailure(const BasicBlock *block, unsigned blocksLeft) {
  const Instruction *end = block->getTerminator();
  if (const auto *throws = dyn_cast<InvokeInst>(end))
    return isa<UnreachableInst>(throws->getNormalDest()->getTerminator());
  return isa<UnreachableInst>(end) ||
         (isa<BranchInst>(end) && blocksLeft > 0 && all_of(successors(block), [&](const BasicBlock *next) {
            return endsInFailure(next, blocksLeft - 1);
          }));
}

} // namespace

bool failsCheck(const BasicBlock *from, const BasicBlock *to) {
  constexpr unsigned blocksFollowed = 4;
  return isa<BranchInst>(from->getTerminator()) && endsInFailure(to, blocksFollowed);
}

std::optional<BodyFlow> BodyFlow::of(const Loop &loop, bool trustChecks, const LoopInfo &loops,
                                     Graph &graph) {
  BodyFlow flow(loop, loops, graph);
  flow.trustChecks = trustChecks;
  if (!flow.sort())
    return std::nullopt;
  flow.findDominators();
  return flow;
}

unsigned BodyFlow::placeOf(const BasicBlock *block) const {
  if (!loop->contains(block))
    return order.size();
  for (const Loop *inner = loops->getLoopFor(block); inner != loop; inner = inner->getParentLoop())
    block = inner->getHeader();
  return numbers.lookup(block);
}

SmallVector<BasicBlock *, 2> BodyFlow::successorsOf(BasicBlock *place) const {
  SmallVector<Loop::Edge, 2> edges;
  if (const Loop *inner = loops->getLoopFor(place); inner != loop)
    inner->getExitEdges(edges);
  else
    for (BasicBlock *next : successors(place))
      edges.emplace_back(place, next);
  SmallVector<BasicBlock *, 2> found;
  for (const auto &[from, to] : edges)
    if (!isIgnored(from, to))
      found.push_back(to);
  return found;
}

bool BodyFlow::sort() {
  SmallPtrSet<BasicBlock *, 16> open;
  SmallPtrSet<BasicBlock *, 16> closed;
  const auto visit = [&](const auto &self, BasicBlock *place) -> bool {
    if (closed.contains(place))
      return true;
    if (!open.insert(place).second)
      return false;
    const SmallVector<BasicBlock *, 2> next = successorsOf(place);
    if (next.empty())
      return false;
    for (BasicBlock *successor : reverse(next))
      if (successor != loop->getHeader() && loop->contains(successor) && !self(self, successor))
        return false;
    closed.insert(place);
    order.push_back(place);
    return true;
  };
  if (!visit(visit, loop->getHeader()))
    return false;
  std::ranges::reverse(order);
  for (const auto [number, place] : enumerate(order))
    numbers[place] = number;
  return true;
}

// Places are numbered in topological order, so a dominator has a smaller number and a post-dominator a
// larger one: two chains meet where they first agree.
void BodyFlow::findDominators() {
  const unsigned end = order.size();
  const auto target = [&](const BasicBlock *block) {
    return block == loop->getHeader() ? end : placeOf(block);
  };
  constexpr unsigned unknown = ~0U;
  above.assign(end + 1, unknown);
  below.assign(end, unknown);
  for (unsigned place = 0; place < end; ++place)
    for (const BasicBlock *successor : successorsOf(order[place])) {
      unsigned &known = above[target(successor)];
      unsigned other = place;
      while (known != unknown && known != other)
        known > other ? known = above[known] : other = above[other];
      known = other;
    }
  for (unsigned place = end; place-- > 0;) {
    unsigned &known = below[place];
    for (const BasicBlock *successor : successorsOf(order[place])) {
      unsigned other = target(successor);
      while (known != unknown && known != other)
        known < other ? known = below[known] : other = below[other];
      known = other;
    }
  }
}

void BodyFlow::setCondition(BasicBlock *from, BasicBlock *to, Node *condition) {
  conditions[{from, to}] = simplifyMask(condition);
}

Node *BodyFlow::condition(BasicBlock *from, BasicBlock *to) const { return conditions.at({from, to}); }

Node *BodyFlow::arrivesBy(BasicBlock *from, BasicBlock *to) {
  return edgeMaskFrom(above[placeOf(to)], from, to);
}

Node *BodyFlow::edgeMaskFrom(unsigned dominator, BasicBlock *from, BasicBlock *to) {
  return graph->both(maskFrom(dominator, placeOf(from)), condition(from, to));
}

Node *BodyFlow::maskFrom(unsigned dominator, unsigned place) {
  if (place == dominator)
    return nullptr;
  if (const auto known = masks.find({dominator, place}); known != masks.end())
    return known->second;
  const unsigned parent = above[place];
  Node *fromParent = nullptr;
  if (below[parent] != place) {
    fromParent = graph->boolean(false);
    BasicBlock *block = order[place];
    for (BasicBlock *from : SmallSetVector<BasicBlock *, 4>(pred_begin(block), pred_end(block)))
      if (placeOf(from) != place)
        fromParent = graph->either(fromParent, edgeMaskFrom(parent, from, block));
  }
  Node *mask = graph->both(maskFrom(dominator, parent), fromParent);
  return masks[{dominator, place}] = mask;
}

} // namespace gyre

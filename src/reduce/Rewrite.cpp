#include "reduce/Rewrite.h"

#include "llvm/Analysis/DomTreeUpdater.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

namespace gyre::reduce {
namespace {

class Rewriter {
public:
  Rewriter(const LoopEdit &edit, const Addressing &target, const LoopUses &uses, const Choices &choices,
           const Solution &solution, const Invariants &invariants)
      : edit(edit), target(target), uses(uses), choices(choices), solution(solution), invariants(invariants) {
  }

  void run() {
    BasicBlock *header = edit.loop.getHeader();
    for (const unsigned index : solution.counters)
      phis[index] = PHINode::Create(choices.counters[index].value.type, 2, "counter", header->begin());

    // In the order of dominance, so that each site finds what the earlier ones have computed.
    SmallVector<std::pair<unsigned, const Site *>> sites;
    for (const auto &[index, family] : enumerate(uses.families))
      for (const Site &site : family.sites)
        sites.emplace_back(index, &site);
    std::ranges::stable_sort(sites, {},
                             [&](const auto &entry) { return uses.positionOf(entry.second->point); });
    for (const auto &[family, site] : sites)
      if (!site->afterLoop)
        rewrite(family, *site);

    // The latch's comparison stays next to its branch.
    Instruction *end = edit.loop.getLoopLatch()->getTerminator();
    if (Instruction *last = end->getPrevNode(); isa_and_present<ICmpInst>(last))
      end = last;
    for (const unsigned index : solution.counters) {
      Value *next = nextValue(index, end);
      Value *start = invariants.at(choices.counters[index].value.start);
      for (BasicBlock *from : predecessors(header))
        phis[index]->addIncoming(edit.loop.contains(from) ? next : start, from);
    }
    for (const auto &[family, site] : sites)
      if (site->afterLoop)
        rewrite(family, *site);
  }

private:
  [[nodiscard]] Value *resource(unsigned index) const {
    return invariants.at(choices.resources[index].value);
  }

  /// Reuses an equal operation from the same block. Instruction selection sees one block at a time, and folds
  /// an address only from parts that it sees.
  Value *operation(unsigned opcode, Value *left, Value *right, Instruction *point) {
    Value *&known = operations[{opcode, left, right, point->getParent()}];
    if (known && edit.analyses.DT.dominates(known, point))
      return known;
    IRBuilder<> builder(point);
    if (opcode == Instruction::Mul)
      return known = builder.CreateMul(left, right);
    if (right->getType()->isPointerTy())
      std::swap(left, right);
    return known = left->getType()->isPointerTy() ? builder.CreatePtrAdd(left, right)
                                                  : builder.CreateAdd(left, right);
  }

  Value *plus(Value *value, const Linear &constant, Instruction *point) {
    return constant.isZero() ? value : operation(Instruction::Add, value, number(constant), point);
  }

  [[nodiscard]] Constant *number(const Linear &constant) const {
    return ConstantInt::getSigned(IntegerType::get(edit.evolution.getContext(), constant.width),
                                  constant.constant);
  }

  /// The counter's next value, if it has been computed on every way to `point`.
  [[nodiscard]] Instruction *advancedBefore(unsigned counter, const Instruction *point) const {
    Instruction *next = increments.lookup(counter);
    return next && edit.analyses.DT.dominates(next, point) ? next : nullptr;
  }

  Value *nextValue(unsigned counter, Instruction *point) {
    if (Value *known = advancedBefore(counter, point))
      return known;
    const Counter &described = choices.counters[counter];
    Value *next =
        solution.closes(choices, counter)
            ? operation(Instruction::Add, familyValue(described.closedBy, point),
                        resource(choices.families[described.closedBy].link.base), point)
            : operation(Instruction::Add, phis[counter], invariants.at(described.value.step), point);
    return increments[counter] = cast<Instruction>(next);
  }

  Value *counterValue(unsigned counter, bool advanced, unsigned width, Instruction *point) {
    Value *value = advanced ? nextValue(counter, point) : phis[counter];
    if (width == choices.counters[counter].value.start.width)
      return value;
    return IRBuilder<>(point).CreateTrunc(value, IntegerType::get(point->getContext(), width));
  }

  /// base + scale * source
  Value *familyValue(unsigned family, Instruction *point, bool advanced = false) {
    const Choice &pick = *solution.picks[family];
    if (pick.isFinalValue())
      return resource(pick.base);
    const bool isLinked = solution.isChained && choices.families[family].isFollowed && !advanced;
    if (Value *known = isLinked ? linked.lookup(family) : nullptr;
        known && edit.analyses.DT.dominates(known, point))
      return known;
    const unsigned width = uses.families[family].value.start.width;
    Value *value = pick.counter == none ? familyValue(choices.families[family].previous, point)
                                        : counterValue(pick.counter, advanced || pick.advanced, width, point);
    if (pick.factor != none)
      value = operation(Instruction::Mul, value, resource(pick.factor), point);
    else if (pick.scale != 1)
      value = operation(Instruction::Mul, value, number(Linear::number(width, pick.scale)), point);
    if (pick.base != none)
      value = operation(Instruction::Add, value, resource(pick.base), point);
    if (isLinked)
      linked[family] = value;
    return value;
  }

  /// Whether a site should start from the counter's next value, at `offset`. Using the old value after the
  /// increment would keep both alive.
  [[nodiscard]] bool prefersNext(const Site &site, const Choice &pick, int64_t offset,
                                 Instruction *point) const {
    const Instruction *next = advancedBefore(pick.counter, point);
    if (!site.access && offset == 0 && pick.isSourceItself())
      return next || site.everyIteration;
    if (!next || next->getParent() == point->getParent())
      return false;
    return !site.access ||
           target.modeCost(*site.access, {.scale = pick.isSourceItself() ? 0 : pick.scale, .offset = offset});
  }

  Value *valueFor(unsigned family, const Site &site, Instruction *point) {
    const Choice &pick = *solution.picks[family];
    const Linear &step = uses.families[family].value.step;
    const Linear offset = Linear::number(step.width, pick.bias).plus(site.offset);
    const bool advanced = pick.counter != none && !pick.advanced && step.isConstant() &&
                          prefersNext(site, pick, offset.minus(step).constant, point);
    return plus(familyValue(family, point, advanced), advanced ? offset.minus(step) : offset, point);
  }

  /// The block in which to compute a phi's operand. For an edge that leaves the loop it is a new one, next to
  /// the phi; the back end removes it if it stays empty.
  BasicBlock *blockOnEdge(BasicBlock *from, BasicBlock *to) {
    if (!edit.loop.contains(from) || edit.loop.contains(to) || to->isEHPad() ||
        !isa<BranchInst, SwitchInst>(from->getTerminator()) || edit.analyses.LI.isLoopHeader(to))
      return from;
    BasicBlock *&between = edges[{from, to}];
    if (!between)
      between = SplitBlockPredecessors(to, from, ".leave", &edit.analyses.DT, &edit.analyses.LI);
    return between;
  }

  void rewrite(unsigned family, const Site &site) {
    const Choice &pick = *solution.picks[family];
    if (auto *phi = dyn_cast<PHINode>(site.user)) {
      BasicBlock *from = blockOnEdge(site.from, phi->getParent());
      phi->setIncomingValueForBlock(
          from, valueFor(family, site, from == site.from ? site.point : from->getTerminator()));
      return;
    }
    Instruction *point = site.point;
    if (isa<ICmpInst>(site.user) && site.user->hasOneUse() && site.user->user_back() == point) {
      site.user->moveBefore(point->getIterator());
      point = site.user;
    }
    if (uses.families[family].test) {
      Value *bound = resource(pick.base);
      site.user->setOperand(
          0, counterValue(pick.counter, pick.advanced, choices.resources[pick.base].value.width, point));
      site.user->setOperand(1, bound);
      site.user->dropPoisonGeneratingFlags();
      return;
    }
    site.user->setOperand(site.operand, valueFor(family, site, point));
    if (pick.writeBack != none && &site == &uses.families[family].sites[pick.writeBack])
      nextValue(pick.counter, point->getNextNode());
  }

  const LoopEdit &edit;
  const Addressing &target;
  const LoopUses &uses;
  const Choices &choices;
  const Solution &solution;
  const Invariants &invariants;
  DenseMap<unsigned, PHINode *> phis;
  DenseMap<unsigned, Instruction *> increments;
  DenseMap<unsigned, Value *> linked;
  DenseMap<std::tuple<unsigned, Value *, Value *, BasicBlock *>, Value *> operations;
  DenseMap<std::pair<BasicBlock *, BasicBlock *>, BasicBlock *> edges;
};

} // namespace

void rewriteUses(const LoopEdit &edit, const Addressing &target, const LoopUses &uses, const Choices &choices,
                 const Solution &solution, const Invariants &invariants) {
  Rewriter(edit, target, uses, choices, solution, invariants).run();
}

} // namespace gyre::reduce

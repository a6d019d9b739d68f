#include "unroll/Streams.h"

#include "expand/Expander.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr unsigned mostPairs = 8;

/// Accesses to the bytes from `first + low` until before `first + high`, which move by `step` in each
/// iteration.
struct Walk {
  const SCEV *first;
  int64_t step;
  int64_t low;
  int64_t high;
  SmallVector<Instruction *, 4> accesses;
};

class WalkFinder {
public:
  WalkFinder(const Loop &loop, ScalarEvolution &evolution) : loop(loop), evolution(evolution) {}

  /// The number of the access's walk, if its address has a constant step.
  std::optional<unsigned> walkOf(Instruction &access) {
    Value *pointer = getLoadStorePointerOperand(&access);
    if (!pointer || getLoadStoreAddressSpace(&access) != 0 || getLoadStoreType(&access)->isScalableTy())
      return std::nullopt;
    const SCEV *first = evolution.getSCEV(pointer);
    int64_t step = 0;
    if (!evolution.isLoopInvariant(first, &loop)) {
      const auto *recurrence = dyn_cast<SCEVAddRecExpr>(first);
      const auto *stride = recurrence && recurrence->getLoop() == &loop
                               ? dyn_cast<SCEVConstant>(recurrence->getStepRecurrence(evolution))
                               : nullptr;
      if (!stride || !stride->getAPInt().isSignedIntN(24))
        return std::nullopt;
      first = recurrence->getStart();
      step = stride->getAPInt().getSExtValue();
    }
    const int64_t size = access.getDataLayout().getTypeStoreSize(getLoadStoreType(&access));
    for (auto [number, walk] : enumerate(walks)) {
      const std::optional<APInt> distance = evolution.computeConstantDifference(first, walk.first);
      if (walk.step != step || !distance || !distance->isSignedIntN(24))
        continue;
      walk.low = std::min(walk.low, distance->getSExtValue());
      walk.high = std::max(walk.high, distance->getSExtValue() + size);
      if (!is_contained(walk.accesses, &access))
        walk.accesses.push_back(&access);
      return number;
    }
    walks.push_back({first, step, 0, size, {&access}});
    return walks.size() - 1;
  }

  SmallVector<Walk, 4> walks;

private:
  const Loop &loop;
  ScalarEvolution &evolution;
};

/// Every iteration makes every access, so the range lies in one object and its ends do not wrap.
std::optional<Stream> streamOf(const Walk &walk, const SCEV *backedges, const Loop &loop,
                               LoopStandardAnalysisResults &analyses) {
  ScalarEvolution &evolution = analyses.SE;
  Type *indexType = evolution.getEffectiveSCEVType(walk.first->getType());
  const auto plan = [&](const SCEV *start, int64_t offset, int64_t step) {
    const SCEV *travel = evolution.getMulExpr(evolution.getTruncateOrZeroExtend(backedges, indexType),
                                              evolution.getConstant(indexType, step, /*isSigned=*/true));
    return Expander(evolution, analyses.DT, analyses.LI)
        .plan(
            evolution.getAddExpr(start, travel, evolution.getConstant(indexType, offset, /*isSigned=*/true)),
            loop.getLoopPreheader()->getTerminator());
  };
  std::optional<Expansion> low = plan(walk.first, walk.low, std::min<int64_t>(walk.step, 0));
  std::optional<Expansion> length =
      plan(evolution.getZero(indexType), walk.high - walk.low, std::abs(walk.step));
  if (!low || !length)
    return std::nullopt;
  return Stream{walk.accesses, std::move(*low), std::move(*length)};
}

bool mayMeet(const Instruction &store, const Instruction &other, BatchAAResults &aliases) {
  const auto everywhere = [](const MemoryLocation &place) {
    return MemoryLocation::getBeforeOrAfter(getUnderlyingObject(place.Ptr), place.AATags);
  };
  const std::optional<MemoryLocation> written = MemoryLocation::getOrNone(&store);
  const std::optional<MemoryLocation> touched = MemoryLocation::getOrNone(&other);
  return !written || !touched || !aliases.isNoAlias(everywhere(*written), everywhere(*touched));
}

} // namespace

RangeTest planRangeTest(Loop &loop, const SCEV *backedges, LoopStandardAnalysisResults &analyses) {
  BatchAAResults aliases(analyses.AA);
  aliases.enableCrossIterationMode();
  WalkFinder finder(loop, analyses.SE);
  const auto accesses = make_filter_range(*loop.getHeader(), [](const Instruction &each) {
    return each.mayReadOrWriteMemory() && !isAssumeLikeIntrinsic(&each);
  });
  SmallSetVector<std::pair<unsigned, unsigned>, 4> pairs;
  for (Instruction &store : accesses) {
    for (Instruction &other : accesses) {
      if (!store.mayWriteToMemory() || &store == &other || !mayMeet(store, other, aliases))
        continue;
      const std::optional<unsigned> written = finder.walkOf(store);
      const std::optional<unsigned> touched = finder.walkOf(other);
      if (!written || !touched)
        return {};
      if (written != touched)
        pairs.insert(std::minmax(*written, *touched));
      if (pairs.size() > mostPairs)
        return {};
    }
  }
  if (pairs.empty())
    return {};
  RangeTest test{{}, pairs.takeVector()};
  for (const Walk &walk : finder.walks) {
    std::optional<Stream> stream = streamOf(walk, backedges, loop, analyses);
    if (!stream)
      return {};
    test.streams.push_back(std::move(*stream));
  }
  return test;
}

Value *emitRangeTest(const RangeTest &test, Loop &loop, LoopStandardAnalysisResults &analyses) {
  Expander expander(analyses.SE, analyses.DT, analyses.LI);
  IRBuilder<> builder(loop.getLoopPreheader()->getTerminator());
  const auto address = [&](const Expansion &end) {
    Value *pointer = expander.emit(end);
    return builder.CreatePtrToInt(pointer,
                                  loop.getHeader()->getDataLayout().getIndexType(pointer->getType()));
  };
  SmallVector<Value *, 4> lows;
  SmallVector<Value *, 4> lengths;
  for (const Stream &stream : test.streams) {
    lows.push_back(address(stream.low));
    lengths.push_back(expander.emit(stream.length));
  }
  // Two ranges meet if one's last byte is less than their joint length past the other's first. No object
  // fills half the address space, so that length does not wrap.
  Value *apart = builder.getTrue();
  for (const auto &[one, other] : test.pairs) {
    Value *reach = builder.CreateAdd(lengths[one], Constant::getAllOnesValue(lengths[one]->getType()));
    Value *distance = builder.CreateAdd(builder.CreateSub(lows[one], lows[other]), reach);
    apart = builder.CreateAnd(builder.CreateICmpUGE(distance, builder.CreateAdd(reach, lengths[other])),
                              apart, "apart");
  }
  return apart;
}

void copyWithScopes(const RangeTest &test, function_ref<BasicBlock *()> copy) {
  if (test.pairs.empty()) {
    copy();
    return;
  }
  LLVMContext &context = test.streams.front().accesses.front()->getContext();
  MDBuilder metadata(context);
  MDNode *domain = metadata.createAnonymousAliasScopeDomain("streams");
  SmallVector<MDNode *, 4> scopes;
  SmallVector<std::pair<Instruction *, AAMDNodes>> originals;
  const auto add = [](const Stream &stream, unsigned kind, MDNode *scope) {
    for (Instruction *access : stream.accesses)
      access->setMetadata(kind, MDNode::concatenate(access->getMetadata(kind), scope));
  };
  for (const Stream &stream : test.streams) {
    for (Instruction *access : stream.accesses)
      originals.emplace_back(access, access->getAAMetadata());
    scopes.push_back(MDNode::get(context, metadata.createAnonymousAliasScope(domain)));
    add(stream, LLVMContext::MD_alias_scope, scopes.back());
  }
  for (const auto &[one, other] : test.pairs)
    add(test.streams[one], LLVMContext::MD_noalias, scopes[other]);

  // The scopes hold for one run of the loop.
  IRBuilder<> builder(copy()->getTerminator());
  for (MDNode *scope : scopes)
    builder.CreateNoAliasScopeDeclaration(scope);
  for (const auto &[access, tags] : originals)
    access->setAAMetadata(tags);
}

} // namespace gyre

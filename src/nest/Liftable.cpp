#include "nest/Liftable.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

/// The most instructions and the deepest nesting that are lifted.
constexpr unsigned largestNest = 2000;
constexpr unsigned deepestNest = 16;

std::optional<Refusal> whyNotCall(const CallInst &call) {
  const Function *callee = call.getCalledFunction();
  if (!callee)
    return refuse(call.isInlineAsm() ? "it contains inline assembly" : "it calls through a pointer");
  if (isa<LifetimeIntrinsic>(call))
    return refuse("it keeps a local variable in memory");
  const Intrinsic::ID id = call.getIntrinsicID();
  if (id == Intrinsic::memset || id == Intrinsic::memcpy || id == Intrinsic::memmove)
    return cast<MemIntrinsic>(call).isVolatile() ? std::optional(refuse("it has a volatile access"))
                                                 : std::nullopt;
  const auto because = [&](const char *cause) {
    return refuse("it calls " + demangle(callee->getName()) + cause);
  };
  if (!call.doesNotAccessMemory())
    return because(call.onlyReadsMemory() ? ", which reads memory" : ", which may write to memory");
  if (call.mayHaveSideEffects())
    return because(", which may not return");
  if (call.isConvergent() || call.cannotDuplicate() || call.hasOperandBundles() || call.isMustTailCall() ||
      any_of(call.args(), [](const Use &argument) { return isa<MetadataAsValue>(argument); }))
    return because(", which must stay where it is");
  return std::nullopt;
}

/// Addresses must be plain integers of at most 64 bits, since guards compare them. They must have the usual
/// width, too: the x86 back end cannot mask an access through a `__ptr32`.
bool isPlain(Type *type, const DataLayout &layout) {
  if (type->isPtrOrPtrVectorTy())
    return type->isPointerTy() && !layout.isNonIntegralPointerType(type) &&
           layout.getIndexTypeSizeInBits(type) == layout.getPointerTypeSizeInBits(type) &&
           layout.getIndexTypeSizeInBits(type) == layout.getPointerSizeInBits() &&
           layout.getIndexTypeSizeInBits(type) <= 64;
  return !type->isTokenTy() && !type->isScalableTy() && !type->isTargetExtTy() && !type->isX86_AMXTy();
}

std::optional<Refusal> whyNotInstruction(const Instruction &instruction) {
  if (isOnlyAHint(instruction))
    return std::nullopt;
  if (instruction.isVolatile() || instruction.isAtomic())
    return refuse(instruction.isAtomic() ? "it has an atomic operation" : "it has a volatile access");
  if (isa<InvokeInst>(instruction) || instruction.isEHPad())
    return refuse("it has a call that may throw");
  const DataLayout &layout = instruction.getDataLayout();
  const auto *address = dyn_cast<GetElementPtrInst>(&instruction);
  if (!isPlain(instruction.getType(), layout) ||
      !all_of(instruction.operands(),
              [&](const Use &operand) { return isPlain(operand->getType(), layout); }) ||
      (address &&
       (address->getSourceElementType()->isScalableTy() ||
        any_of(address->indices(), [](const Use &i) { return i->getType()->getIntegerBitWidth() > 64; }))))
    return refuse("it works on a type that Gyre does not handle");
  if (const auto *call = dyn_cast<CallInst>(&instruction))
    return whyNotCall(*call);
  if (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, FreezeInst, PHINode,
          GetElementPtrInst, LoadInst, StoreInst, BranchInst, SwitchInst, ExtractElementInst,
          InsertElementInst, ShuffleVectorInst, ExtractValueInst, InsertValueInst>(instruction))
    return std::nullopt;
  return refuse(Twine("it has an instruction that Gyre does not handle (") + instruction.getOpcodeName() +
                ")");
}

/// Whether anything in the loop but such calls may see or change errno.
bool mayAccessErrno(const Loop &loop, const Analyses &analyses) {
  return any_of(loop.blocks(), [&](const BasicBlock *block) {
    return any_of(*block, [&](const Instruction &other) {
      if (!other.mayReadOrWriteMemory() || isOnlyAHint(other) ||
          withoutErrno(other, analyses) != Intrinsic::not_intrinsic)
        return false;
      return !isa<LoadInst, StoreInst>(other) ||
             analyses.aliases.aliasErrno(MemoryLocation::get(&other), other.getModule()) !=
                 AliasResult::NoAlias;
    });
  });
}

} // namespace

bool isOnlyAHint(const Instruction &instruction) {
  return isa<AssumeInst, NoAliasScopeDeclInst, PseudoProbeInst>(instruction);
}

Intrinsic::ID withoutErrno(const Instruction &instruction, const Analyses &analyses) {
  const auto *call = dyn_cast<CallInst>(&instruction);
  const Function *callee = call ? call->getCalledFunction() : nullptr;
  if (!callee || !callee->isDeclaration() || call->doesNotAccessMemory() || call->isNoBuiltin() ||
      !call->doesNotThrow() || call->arg_size() != 1 || !call->getArgOperand(0)->getType()->isIEEELikeFPTy())
    return Intrinsic::not_intrinsic;
  if (LibFunc which{}; analyses.library.getLibFunc(*call, which) && analyses.library.has(which) &&
                       (which == LibFunc_sqrt || which == LibFunc_sqrtf))
    return Intrinsic::sqrt;
  // LLVM has no record of lrint, so it is known by the name that C reserves for it.
  const bool rounds = (callee->getName() == "lrint" || callee->getName() == "lrintf") &&
                      call->getType()->isIntegerTy(64) && !call->getFunction()->hasFnAttribute("no-builtins");
  return rounds ? Intrinsic::lrint : Intrinsic::not_intrinsic;
}

std::optional<Refusal> whyNotLiftable(const Loop &loop, const Analyses &analyses) {
  if (loop.getHeader()->getParent()->hasFnAttribute(Attribute::StrictFP))
    return refuse("the function uses the floating-point environment");
  unsigned size = 0;
  for (const BasicBlock *block : loop.blocks()) {
    if (block->hasAddressTaken())
      return refuse("it has a label whose address is taken");
    for (const Instruction &instruction : *block) {
      size += isa<SwitchInst>(instruction) ? instruction.getNumSuccessors() : 1;
      if (size > largestNest)
        return refuse("it has more than " + Twine(largestNest) + " instructions");
      if (withoutErrno(instruction, analyses) != Intrinsic::not_intrinsic && !mayAccessErrno(loop, analyses))
        continue;
      if (std::optional<Refusal> refusal = whyNotInstruction(instruction))
        return refuse(refusal->cause, {&instruction});
    }
  }
  for (const Loop *inner : loop.getLoopsInPreorder()) {
    if (inner->getLoopDepth() - loop.getLoopDepth() >= deepestNest)
      return refuse("it is nested more than " + Twine(deepestNest) + " deep");
    if (!inner->isLoopSimplifyForm() || !isa<BranchInst>(inner->getLoopPreheader()->getTerminator()))
      return refuse("it is entered or left by a computed jump");
    if (inner->hasNoExitBlocks())
      return refuse("it never ends");
  }
  return std::nullopt;
}

} // namespace gyre

#include "target/VectorLength.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre {
namespace {

/// A mask that is true in the first `length` lanes wherever `rest` is.
struct Cut {
  Value *length;
  Value *rest;
};

/// The vectors that are computed from one that a loop carries. If only operations with a length used those,
/// LLVM 22 would shorten the loop's next value too, to a length that it has already marked as dead.
SmallSetVector<const Value *, 16> carriedVectors(const Function &function) {
  SmallSetVector<const Value *, 16> carried;
  for (const Instruction &instruction : instructions(function))
    if (isa<PHINode>(instruction) && instruction.getType()->isScalableTy())
      carried.insert(&instruction);
  for (size_t next = 0; next < carried.size(); ++next)
    for (const User *user : carried[next]->users())
      if (user->getType()->isScalableTy() || user->getType()->isVoidTy())
        carried.insert(user);
  return carried;
}

class TailCutter {
public:
  bool run(Function &function) {
    const SmallSetVector<const Value *, 16> carried = carriedVectors(function);
    for (Instruction &instruction : instructions(function)) {
      auto *call = dyn_cast<IntrinsicInst>(&instruction);
      if (Value *shorter = call && !carried.contains(call) ? accessByLength(*call) : nullptr) {
        instruction.replaceAllUsesWith(shorter);
        replaced.push_back(&instruction);
      }
    }
    SmallVector<WeakTrackingVH, 16> unused;
    for (Instruction *old : replaced) {
      append_range(unused, old->operand_values());
      old->eraseFromParent();
    }
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(unused);
    return !replaced.empty();
  }

private:
  Value *lengthOf(Value *mask) {
    Value *first = nullptr;
    Value *end = nullptr;
    if (!mask->getType()->isScalableTy() ||
        !match(mask, m_Intrinsic<Intrinsic::get_active_lane_mask>(m_Value(first), m_Value(end))) ||
        first->getType()->getIntegerBitWidth() < 32)
      return nullptr;
    Value *&length = lengths[mask];
    if (!length) {
      IRBuilder<> builder(cast<Instruction>(mask));
      Value *lanes =
          builder.CreateElementCount(first->getType(), cast<VectorType>(mask->getType())->getElementCount());
      Value *left =
          match(first, m_Zero()) ? end : builder.CreateBinaryIntrinsic(Intrinsic::usub_sat, end, first);
      length = builder.CreateTrunc(builder.CreateBinaryIntrinsic(Intrinsic::umin, left, lanes),
                                   builder.getInt32Ty());
    }
    return length;
  }

  std::optional<Cut> cutOf(Value *mask) {
    if (Value *length = lengthOf(mask))
      return Cut{length, Constant::getAllOnesValue(mask->getType())};
    Value *inRange = nullptr;
    Value *rest = nullptr;
    if (match(mask, m_And(m_Value(rest), m_Value(inRange))) && lengthOf(inRange))
      return Cut{lengthOf(inRange), rest};
    if (match(mask, m_LogicalAnd(m_Value(inRange), m_Value(rest))) && lengthOf(inRange))
      return Cut{lengthOf(inRange), rest};
    return std::nullopt;
  }

  // The lanes that a load leaves out become poison, so they must have been nothing better.
  Value *accessByLength(IntrinsicInst &access) {
    const Intrinsic::ID id = access.getIntrinsicID();
    const bool loads = id == Intrinsic::masked_load || id == Intrinsic::masked_gather;
    if (loads ? !isa<PoisonValue>(access.getArgOperand(2))
              : id != Intrinsic::masked_store && id != Intrinsic::masked_scatter)
      return nullptr;
    const unsigned pointer = loads ? 0 : 1;
    const std::optional<Cut> cut = cutOf(access.getArgOperand(pointer + 1));
    if (!cut)
      return nullptr;
    SmallVector<Value *, 4> arguments(access.arg_begin(), access.arg_begin() + pointer + 1);
    arguments.append({cut->rest, cut->length});
    const bool scattered = arguments[pointer]->getType()->isVectorTy();
    const Intrinsic::ID load = scattered ? Intrinsic::vp_gather : Intrinsic::vp_load;
    const Intrinsic::ID store = scattered ? Intrinsic::vp_scatter : Intrinsic::vp_store;
    CallInst *shorter =
        IRBuilder<>(&access).CreateIntrinsic(access.getType(), loads ? load : store, arguments);
    shorter->addParamAttr(pointer, Attribute::getWithAlignment(access.getContext(),
                                                               access.getParamAlign(pointer).valueOrOne()));
    shorter->setAAMetadata(access.getAAMetadata());
    return shorter;
  }

  DenseMap<Value *, Value *> lengths;
  SmallVector<Instruction *, 16> replaced;
};

} // namespace

bool cutTailsByLength(Function &function) {
  return function.getParent()->getTargetTriple().isRISCV() && TailCutter().run(function);
}

} // namespace gyre

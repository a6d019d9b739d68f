#include "target/VectorLength.h"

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

/// LLVM 22 may shorten such a value's instruction to a length that it has already marked as dead.
bool carriesVectors(const BasicBlock &block) {
  return any_of(block, [](const Instruction &instruction) {
    return isa<BinaryOperator>(instruction) && instruction.getType()->isVectorTy() &&
           any_of(instruction.users(), IsaPred<PHINode>);
  });
}

class TailCutter {
public:
  bool run(Function &function) {
    for (Instruction &instruction : instructions(function)) {
      IRBuilder<> builder(&instruction);
      auto *call = dyn_cast<IntrinsicInst>(&instruction);
      if (Value *shorter = call ? accessByLength(*call, builder) : mergeByLength(instruction, builder)) {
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
    const auto [entry, fresh] = lengths.try_emplace(mask);
    Value *&length = entry->second;
    if (fresh && !carriesVectors(*cast<Instruction>(mask)->getParent())) {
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
  Value *accessByLength(IntrinsicInst &access, IRBuilder<> &builder) {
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
    CallInst *shorter = builder.CreateIntrinsic(access.getType(), loads ? load : store, arguments);
    shorter->addParamAttr(pointer, Attribute::getWithAlignment(access.getContext(),
                                                               access.getParamAlign(pointer).valueOrOne()));
    shorter->setAAMetadata(access.getAAMetadata());
    return shorter;
  }

  Value *mergeByLength(Instruction &instruction, IRBuilder<> &builder) {
    auto *select = dyn_cast<SelectInst>(&instruction);
    const std::optional<Cut> cut =
        select && !select->getType()->isIntOrIntVectorTy(1) ? cutOf(select->getCondition()) : std::nullopt;
    return cut ? builder.CreateIntrinsic(
                     select->getType(), Intrinsic::vp_merge,
                     {cut->rest, select->getTrueValue(), select->getFalseValue(), cut->length})
               : nullptr;
  }

  DenseMap<Value *, Value *> lengths;
  SmallVector<Instruction *, 16> replaced;
};

} // namespace

bool cutTailsByLength(Function &function) {
  return function.getParent()->getTargetTriple().isRISCV() && TailCutter().run(function);
}

} // namespace gyre

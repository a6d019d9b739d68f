// LLVM turns the shift of a delay line, `for (k = 3; k > 0; k--) x[k] = x[k - 1]`, into a memmove, which SROA
// cannot take apart. The array then stays in memory, and its wide loads wait for narrow stores.
#include "loop/LocalArrays.h"
#include "loop/SizePreference.h"
#include "simplify/Transforms.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

namespace gyre {
namespace {

/// More would not stay in registers.
constexpr uint64_t mostElements = 16;

uint64_t elementBytes(const AllocaInst &array) {
  Type *type = array.getAllocatedType();
  while (type->isArrayTy())
    type = type->getArrayElementType();
  return type->isSingleValueType() ? array.getDataLayout().getTypeAllocSize(type).getKnownMinValue() : 0;
}

void split(MemMoveInst &move, LoopEdit &edit) {
  const DataLayout &layout = move.getDataLayout();
  int64_t to = 0;
  int64_t from = 0;
  auto *array = dyn_cast<AllocaInst>(GetPointerBaseWithConstantOffset(move.getRawDest(), to, layout));
  const auto *length = dyn_cast<ConstantInt>(move.getLength());
  if (!array || array != GetPointerBaseWithConstantOffset(move.getRawSource(), from, layout) || !length ||
      move.isVolatile())
    return;
  const uint64_t element = elementBytes(*array);
  const uint64_t bytes = length->getLimitedValue();
  // A distance of at least one element keeps the two sides of each copy apart.
  if (element == 0 || bytes % element != 0 || bytes / element > mostElements || to < 0 || from < 0 ||
      std::cmp_less(std::abs(to - from), element) || !canBecomeRegisters(*array, edit.evolution) ||
      !edit.begin("Shift", "shifted a local array by elements, so that it becomes registers"))
    return;

  IRBuilder<> builder(&move);
  // Each element is read before it is overwritten.
  for (uint64_t done = 0; done < bytes; done += element) {
    const uint64_t offset = to < from ? done : bytes - element - done;
    const auto within = [&](Value *start) {
      return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), start, offset);
    };
    Value *source = within(move.getRawSource());
    builder.CreateMemCpy(within(move.getRawDest()), commonAlignment(move.getDestAlign().valueOrOne(), offset),
                         source, commonAlignment(move.getSourceAlign().valueOrOne(), offset), element);
  }
  move.eraseFromParent();
}

} // namespace

void splitShifts(LoopEdit &edit) {
  if (favoursSize(*edit.loop.getHeader()->getParent()))
    return;
  for (BasicBlock *block : edit.loop.blocks())
    if (edit.analyses.LI.getLoopFor(block) == &edit.loop)
      for (Instruction &instruction : make_early_inc_range(*block))
        if (auto *move = dyn_cast<MemMoveInst>(&instruction))
          split(*move, edit);
}

} // namespace gyre

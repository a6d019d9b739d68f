#include "target/Builtins.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/IntrinsicsARM.h"

using namespace llvm;

namespace gyre {

std::optional<PortableBuiltin> portableForm(const Instruction &instruction) {
  const auto *call = dyn_cast<IntrinsicInst>(&instruction);
  const Intrinsic::ID id = call ? call->getIntrinsicID() : Intrinsic::not_intrinsic;
  if (id == Intrinsic::arm_qadd || id == Intrinsic::arm_qsub)
    return PortableBuiltin{id == Intrinsic::arm_qadd ? Intrinsic::sadd_sat : Intrinsic::ssub_sat};
  if (id != Intrinsic::arm_ssat && id != Intrinsic::arm_usat)
    return std::nullopt;
  const auto *width = dyn_cast<ConstantInt>(call->getArgOperand(1));
  const uint64_t bits = width ? width->getZExtValue() : 0;
  if (id == Intrinsic::arm_ssat && bits >= 1 && bits <= 32)
    return PortableBuiltin{.low = minIntN(static_cast<int64_t>(bits)),
                           .high = maxIntN(static_cast<int64_t>(bits))};
  if (id == Intrinsic::arm_usat && width && bits <= 31)
    return PortableBuiltin{.low = 0, .high = (int64_t{1} << bits) - 1};
  return std::nullopt;
}

} // namespace gyre

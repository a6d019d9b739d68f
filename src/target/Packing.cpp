#include "target/Packing.h"

#include "target/Features.h"

#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr unsigned words = 8;

/// Moves the masked lanes to the front, or with `pdep` back from there. BMI2 applies the same move to a list
/// of word numbers, a byte each, which then drives the permutation.
Value *permute(IRBuilderBase &builder, Value *vector, Value *mask, Intrinsic::ID move) {
  const unsigned lanes = cast<FixedVectorType>(vector->getType())->getNumElements();
  Type *quad = builder.getInt64Ty();
  Value *bits = builder.CreateZExt(builder.CreateBitCast(mask, builder.getIntNTy(lanes)), quad);
  Value *ones = builder.CreateIntrinsic(
      quad, Intrinsic::x86_bmi_pdep_64,
      {bits, builder.getInt64(lanes == words ? 0x0101010101010101 : 0x0001000100010001)});
  Value *chosen = builder.CreateMul(ones, builder.getInt64(lanes == words ? 0xff : 0xffff));
  Value *numbers = builder.CreateIntrinsic(quad, move, {builder.getInt64(0x0706050403020100), chosen});
  Type *asWords = FixedVectorType::get(builder.getInt32Ty(), words);
  Value *order = builder.CreateZExt(
      builder.CreateBitCast(numbers, FixedVectorType::get(builder.getInt8Ty(), words)), asWords);
  Value *input = builder.CreateBitCast(builder.CreateFreeze(vector), asWords);
  return builder.CreateBitCast(builder.CreateIntrinsic(asWords, Intrinsic::x86_avx2_permd, {input, order}),
                               vector->getType());
}

/// As many leading lanes as `mask` has set.
Value *leadingLanes(IRBuilderBase &builder, Value *mask, Type *type) {
  auto *numbers = VectorType::getInteger(cast<VectorType>(type));
  const unsigned lanes = cast<FixedVectorType>(type)->getNumElements();
  Value *bits =
      builder.CreateZExt(builder.CreateBitCast(mask, builder.getIntNTy(lanes)), numbers->getScalarType());
  return builder.CreateICmpSLT(
      builder.CreateStepVector(numbers),
      builder.CreateVectorSplat(lanes, builder.CreateUnaryIntrinsic(Intrinsic::ctpop, bits)));
}

} // namespace

bool packsByPermuting(const Function &function, Type *vector) {
  return function.getParent()->getTargetTriple().getArch() == Triple::x86_64 &&
         hasFeature(function, "avx2") && hasFeature(function, "bmi2") && !hasFeature(function, "avx512vl") &&
         !vector->isPtrOrPtrVectorTy() && vector->getScalarSizeInBits() >= 32 &&
         vector->getScalarSizeInBits() <= 64 && vector->getPrimitiveSizeInBits() == TypeSize::getFixed(256);
}

Value *emitPackedLoad(IRBuilderBase &builder, Type *type, Value *address, Align alignment, Value *mask) {
  if (!packsByPermuting(*builder.GetInsertBlock()->getParent(), type))
    return builder.CreateMaskedExpandLoad(type, address, alignment, mask, PoisonValue::get(type));
  return permute(builder,
                 builder.CreateMaskedLoad(type, address, alignment, leadingLanes(builder, mask, type)), mask,
                 Intrinsic::x86_bmi_pdep_64);
}

void emitPackedStore(IRBuilderBase &builder, Value *value, Value *address, Align alignment, Value *mask) {
  if (!packsByPermuting(*builder.GetInsertBlock()->getParent(), value->getType())) {
    builder.CreateMaskedCompressStore(value, address, alignment, mask);
    return;
  }
  Value *packed = permute(builder, value, mask, Intrinsic::x86_bmi_pext_64);
  builder.CreateMaskedStore(packed, address, alignment, leadingLanes(builder, mask, value->getType()));
}

} // namespace gyre

#include "target/Packing.h"

#include "target/Features.h"

#include "llvm/IR/InlineAsm.h"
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

/// A byte that no one reads, behind a pointer that LLVM cannot see through: it would turn a choice of address
/// back into a branch.
Value *emitSink(IRBuilderBase &builder) {
  BasicBlock &entry = builder.GetInsertBlock()->getParent()->getEntryBlock();
  IRBuilder<> atEntry(&entry, entry.begin());
  Value *sink = atEntry.CreateAlloca(builder.getInt64Ty());
  CallInst *hidden = builder.CreateCall(
      InlineAsm::get(FunctionType::get(sink->getType(), {sink->getType()}, false), "", "=r,0", false),
      {sink});
  hidden->setDoesNotThrow();
  hidden->setDoesNotAccessMemory();
  return hidden;
}

/// Packs 64 bits at a time in a scalar register. There is no masked store of bytes, so each power of two in
/// the length is stored either in its place or in the sink.
void emitStoreOfQuads(IRBuilderBase &builder, Value *value, Value *address, Value *mask) {
  Type *quad = builder.getInt64Ty();
  auto *quads = FixedVectorType::get(quad, value->getType()->getPrimitiveSizeInBits() / 64);
  Type *lanes = VectorType::getInteger(cast<VectorType>(value->getType()));
  Value *data = builder.CreateBitCast(builder.CreateFreeze(value), quads);
  Value *chosen = builder.CreateBitCast(builder.CreateSExt(mask, lanes), quads);
  Value *sink = emitSink(builder);
  for (const unsigned number : seq(quads->getNumElements())) {
    Value *kept = builder.CreateExtractElement(chosen, number);
    Value *packed = builder.CreateIntrinsic(quad, Intrinsic::x86_bmi_pext_64,
                                            {builder.CreateExtractElement(data, number), kept});
    Value *bits = builder.CreateUnaryIntrinsic(Intrinsic::ctpop, kept);
    Value *bytes = builder.CreateLShr(bits, 3);
    for (unsigned width = 64; width >= lanes->getScalarSizeInBits(); width /= 2) {
      const uint64_t wider = 64 - std::min(64U, 2 * width);
      Value *place = builder.CreatePtrAdd(address, builder.CreateAnd(bytes, wider / 8));
      Value *piece = builder.CreateTrunc(builder.CreateLShr(packed, builder.CreateAnd(bits, wider)),
                                         builder.getIntNTy(width));
      Value *to = builder.CreateSelect(builder.CreateIsNotNull(builder.CreateAnd(bits, width)), place, sink);
      if (auto *choice = dyn_cast<Instruction>(to))
        choice->setMetadata(LLVMContext::MD_unpredictable, MDNode::get(builder.getContext(), {}));
      builder.CreateAlignedStore(piece, to, Align());
    }
    address = builder.CreatePtrAdd(address, bytes);
  }
}

} // namespace

bool packsInQuads(const Function &function, Type *vector) {
  return function.getParent()->getTargetTriple().getArch() == Triple::x86_64 &&
         hasFeature(function, "avx2") && hasFeature(function, "bmi2") &&
         !hasFeature(function, "avx512vbmi2") &&
         (vector->isIntOrIntVectorTy(8) || vector->isIntOrIntVectorTy(16)) &&
         vector->getPrimitiveSizeInBits().getFixedValue() % 64 == 0;
}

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
  if (packsInQuads(*builder.GetInsertBlock()->getParent(), value->getType()) &&
      address->getType()->getPointerAddressSpace() == 0) {
    emitStoreOfQuads(builder, value, address, mask);
    return;
  }
  if (!packsByPermuting(*builder.GetInsertBlock()->getParent(), value->getType())) {
    builder.CreateMaskedCompressStore(value, address, alignment, mask);
    return;
  }
  Value *packed = permute(builder, value, mask, Intrinsic::x86_bmi_pext_64);
  builder.CreateMaskedStore(packed, address, alignment, leadingLanes(builder, mask, value->getType()));
}

} // namespace gyre

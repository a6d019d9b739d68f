#include "target/ReadAhead.h"

#include "target/Features.h"

#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gyre {

unsigned readAheadBlock(const Function &function, unsigned bytes, unsigned vectorBits) {
  constexpr unsigned smallestPage = 4096;
  const Triple &triple = function.getParent()->getTargetTriple();
  const bool sanitized =
      any_of(std::array{Attribute::SanitizeAddress, Attribute::SanitizeHWAddress, Attribute::SanitizeMemory,
                        Attribute::SanitizeThread, Attribute::SanitizeMemTag, Attribute::SanitizeType},
             [&](Attribute::AttrKind sanitizer) { return function.hasFnAttribute(sanitizer); });
  const bool paged =
      triple.getArch() == Triple::x86_64 && triple.getOS() != Triple::UnknownOS && !triple.isUEFI();
  const bool loadable = bytes == 16 || (bytes == 32 && vectorBits >= 256 && hasFeature(function, "avx"));
  return paged && loadable && !sanitized ? smallestPage : 0;
}

Value *emitReadAhead(IRBuilderBase &builder, Type *type, Value *address) {
  const Function &function = *builder.GetInsertBlock()->getParent();
  Type *bytes = FixedVectorType::get(builder.getInt8Ty(), function.getDataLayout().getTypeStoreSize(type));
  InlineAsm *load =
      InlineAsm::get(FunctionType::get(bytes, {address->getType()}, false),
                     hasFeature(function, "avx") ? "vmovdqu $1, $0" : "movdqu $1, $0", "=x,*m", false);
  CallInst *call = builder.CreateCall(load, {address});
  call->addParamAttr(0, Attribute::get(builder.getContext(), Attribute::ElementType, bytes));
  call->setMemoryEffects(MemoryEffects::argMemOnly(ModRefInfo::Ref));
  call->setDoesNotThrow();
  if (!type->isPtrOrPtrVectorTy())
    return builder.CreateBitCast(call, type);
  return builder.CreateIntToPtr(builder.CreateBitCast(call, function.getDataLayout().getIntPtrType(type)),
                                type);
}

} // namespace gyre

#include "target/Machine.h"

#include "support/Options.h"
#include "target/Features.h"
#include "target/Packing.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicsAArch64.h"
#include "llvm/IR/IntrinsicsARM.h"
#include "llvm/IR/IntrinsicsX86.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<double> maskedStoreOption("gyre-masked-store-cycles", cl::cat(optionCategory()), cl::value_desc("N"),
                                  cl::desc("Take one masked vector store to cost N cycles"));
cl::opt<double> bandwidthOption("gyre-bytes-per-cycle", cl::cat(optionCategory()), cl::value_desc("N"),
                                cl::desc("Take the caches to deliver N bytes a cycle"));

cl::opt<unsigned> cacheOption("gyre-cache-bytes", cl::cat(optionCategory()), cl::value_desc("N"),
                              cl::desc("Size tiles for N bytes of cache; 0 turns tiling off"));

constexpr Core outOfOrder{.issueWidth = 5,
                          .vectorPorts = 3,
                          .loadPorts = 2,
                          .storePorts = 1,
                          .scalarAccess = 0.7,
                          .bytesPerCycle = 48,
                          .cacheBytes = 256 * 1024,
                          .farAccess = 2,
                          .branchLoss = 1,
                          .forwardingStall = 14,
                          .integerDivide = 6,
                          .maskedStore = 2,
                          .vectorLatency = 2,
                          .floatLatency = 4,
                          .multiplyLatency = 4,
                          .fastGather = true,
                          .maskOverhead = 0,
                          .foldsTails = false,
                          .skipsIdleLanes = false,
                          .resizesAcrossRegisters = true,
                          .worthOfSize = 0};

constexpr Core microcontroller{.issueWidth = 1,
                               .vectorPorts = 1,
                               .loadPorts = 1,
                               .storePorts = 1,
                               .scalarAccess = 1,
                               .bytesPerCycle = 8,
                               .cacheBytes = 0,
                               .farAccess = 0,
                               .branchLoss = 1,
                               .forwardingStall = 0,
                               .integerDivide = 8,
                               .maskedStore = 1,
                               .vectorLatency = 1,
                               .floatLatency = 2,
                               .multiplyLatency = 2,
                               .fastGather = true,
                               .maskOverhead = 1,
                               .foldsTails = true,
                               .skipsIdleLanes = false,
                               .resizesAcrossRegisters = false,
                               .worthOfSize = 0.2};

Core coreFor(const Function &function) {
  const Triple &triple = function.getParent()->getTargetTriple();
  Core core = triple.isArmMClass() ? microcontroller : outOfOrder;
  if (triple.isX86()) {
    const StringRef cpu = function.getFnAttribute("target-cpu").getValueAsString();
    const bool hasMaskRegisters = hasFeature(function, "avx512vl");
    // The masked stores of AVX2 are microcode on these.
    if (!hasMaskRegisters && is_contained({"znver1", "znver2", "znver3"}, cpu))
      core.maskedStore = 14;
    core.fastGather = false;
    core.skipsIdleLanes = true;
    core.maskOverhead = hasMaskRegisters ? 0 : 1;
    core.foldsTails = hasMaskRegisters;
  }
  // LLVM doubles POWER9's vector costs, as a vector takes two slices; but it still saves issue slots and
  // loads.
  if (triple.isPPC() && function.getFnAttribute("target-cpu").getValueAsString() == "pwr9")
    core.vectorPrice = 0.6;
  if (maskedStoreOption > 0)
    core.maskedStore = maskedStoreOption;
  if (cacheOption.getNumOccurrences() > 0)
    core.cacheBytes = cacheOption;
  if (bandwidthOption > 0)
    core.bytesPerCycle = bandwidthOption;
  return core;
}

} // namespace

// Helium and 32-bit NEON flush denormals whatever the scalar unit does.
Machine::Machine(const Function &function, const TargetTransformInfo &info)
    : info(info), core(coreFor(function)), function(function),
      flushesDenormals(function.getParent()->getTargetTriple().isARM() ||
                       function.getParent()->getTargetTriple().isThumb() ||
                       info.isFPVectorizationPotentiallyUnsafe()) {}

unsigned Machine::vectorBits() const {
  if (function.hasFnAttribute(Attribute::NoImplicitFloat) || vectorRegisters() == 0)
    return 0;
  return info.getRegisterBitWidth(TargetTransformInfo::RGK_FixedWidthVector).getFixedValue();
}

unsigned Machine::scalableBits() const {
  if (vectorBits() == 0 || !info.supportsScalableVectors() || !info.enableScalableVectorization())
    return 0;
  return info.getRegisterBitWidth(TargetTransformInfo::RGK_ScalableVector).getKnownMinValue();
}

unsigned Machine::vectorRegisters() const {
  return info.getNumberOfRegisters(info.getRegisterClassForType(true));
}

unsigned Machine::expectedLanes(ElementCount lanes) const {
  return lanes.getKnownMinValue() * (lanes.isScalable() ? info.getVScaleForTuning().value_or(1) : 1);
}

unsigned Machine::mostLanes(ElementCount lanes) const {
  if (!lanes.isScalable())
    return lanes.getFixedValue();
  constexpr unsigned largestVScale = 1024;
  const Attribute range = function.getFnAttribute(Attribute::VScaleRange);
  const std::optional<unsigned> stated = range.isValid() ? range.getVScaleRangeMax() : std::nullopt;
  return lanes.getKnownMinValue() * stated.value_or(info.getMaxVScale().value_or(largestVScale));
}

unsigned Machine::mostScalableFields() const {
  return function.getParent()->getTargetTriple().isRISCV() ? 8 : 4;
}

bool Machine::keepsFloatResults(const Type *type, FastMathFlags allowed) const {
  if (!flushesDenormals || allowed.isFast() || type->isDoubleTy())
    return true;
  return function.getDenormalMode(type->getFltSemantics()) == DenormalMode::getPreserveSign();
}

bool Machine::hasMasked(bool store, bool scattered, VectorType *type, Align alignment) const {
  if (!scattered)
    return store ? info.isLegalMaskedStore(type, alignment, 0) : info.isLegalMaskedLoad(type, alignment, 0);
  if (store)
    return info.isLegalMaskedScatter(type, alignment) && !info.forceScalarizeMaskedScatter(type, alignment);
  return info.isLegalMaskedGather(type, alignment) && !info.forceScalarizeMaskedGather(type, alignment);
}

Function *Machine::vectorVariant(const CallInst &call, ElementCount lanes) const {
  if (lanes.isScalar() || call.mayWriteToMemory() || call.getIntrinsicID() == Intrinsic::sqrt ||
      call.getIntrinsicID() == Intrinsic::fabs)
    return nullptr;
  const VFShape shape = VFShape::get(call.getFunctionType(), lanes, false);
  for (const VFInfo &mapping : VFDatabase::getMappings(call))
    if (mapping.Shape == shape)
      return function.getParent()->getFunction(mapping.VectorName);
  return nullptr;
}

bool Machine::hasLaneMasks() const { return !function.getParent()->getTargetTriple().isX86(); }

bool Machine::hasHelium() const {
  return function.getParent()->getTargetTriple().isThumb() && hasFeature(function, "mve");
}

Intrinsic::ID Machine::maskOfRemaining(ElementCount lanes) const {
  switch (hasHelium() && lanes.isFixed() ? lanes.getFixedValue() : 0) {
  case 4:
    return Intrinsic::arm_mve_vctp32;
  case 8:
    return Intrinsic::arm_mve_vctp16;
  case 16:
    return Intrinsic::arm_mve_vctp8;
  default:
    return Intrinsic::not_intrinsic;
  }
}

Intrinsic::ID Machine::forX86(ElementCount lanes, unsigned bits,
                              std::array<Intrinsic::ID, 3> intrinsics) const {
  const unsigned width = lanes.isFixed() ? lanes.getFixedValue() * bits : 0;
  if (!function.getParent()->getTargetTriple().isX86() || width < 128 || width > vectorBits())
    return Intrinsic::not_intrinsic;
  const unsigned which = Log2_32(width / 128);
  return hasFeature(function, std::array{"sse2", "avx2", "avx512bw"}[which]) ? intrinsics[which]
                                                                             : Intrinsic::not_intrinsic;
}

Intrinsic::ID Machine::byteDistanceSum(ElementCount lanes) const {
  return forX86(
      lanes, 8,
      {Intrinsic::x86_sse2_psad_bw, Intrinsic::x86_avx2_psad_bw, Intrinsic::x86_avx512_psad_bw_512});
}

Intrinsic::ID Machine::pairedProductSum(ElementCount lanes) const {
  return forX86(
      lanes, 16,
      {Intrinsic::x86_sse2_pmadd_wd, Intrinsic::x86_avx2_pmadd_wd, Intrinsic::x86_avx512_pmaddw_d_512});
}

bool Machine::hasPartialSum(ElementCount lanes, unsigned bits, Type *total, ArrayRef<bool> isSigned) const {
  Type *input = IntegerType::get(total->getContext(), bits);
  const auto extension = [](bool sign) {
    return sign ? TargetTransformInfo::PR_SignExtend : TargetTransformInfo::PR_ZeroExtend;
  };
  const bool ofProducts = isSigned.size() > 1;
  return info
      .getPartialReductionCost(Instruction::Add, input, ofProducts ? input : nullptr, total, lanes,
                               extension(isSigned.front()),
                               ofProducts ? extension(isSigned.back()) : TargetTransformInfo::PR_None,
                               ofProducts ? std::optional<unsigned>(Instruction::Mul) : std::nullopt,
                               TargetTransformInfo::TCK_RecipThroughput)
      .isValid();
}

// Helium's vaddv and vmlav give 32 bits from any lanes; vaddlv gives 64 from words, and vmlalv from halves
// too.
unsigned Machine::bitsOfSummedLanes(ElementCount lanes, unsigned totalBits, bool ofProducts) const {
  if (maskOfRemaining(lanes) == Intrinsic::not_intrinsic)
    return 0;
  const unsigned bits = 128 / lanes.getFixedValue();
  return bits <= totalBits && (totalBits <= 32 || bits == 32 || (bits == 16 && ofProducts)) ? bits : 0;
}

Intrinsic::ID Machine::maskedSum() { return Intrinsic::arm_mve_addv_predicated; }

bool Machine::hasFractionalMultiply(unsigned bits) const {
  return hasHelium() || (function.getParent()->getTargetTriple().isAArch64() && bits > 8);
}

Intrinsic::ID Machine::highMultiply(ElementCount lanes, unsigned bits) const {
  if (lanes.isFixed() && lanes.getFixedValue() * bits == 128 && hasHelium())
    return Intrinsic::arm_mve_vmulh;
  return Intrinsic::not_intrinsic;
}

bool Machine::packs(bool store, VectorType *type, Align alignment) const {
  return packsByPermuting(function, type) || (store ? info.isLegalMaskedCompressStore(type, alignment)
                                                    : info.isLegalMaskedExpandLoad(type, alignment));
}

bool Machine::packsInQuads(Type *stored) const { return gyre::packsInQuads(function, stored); }

bool Machine::splitsMasks(Type *type) const {
  return function.getParent()->getTargetTriple().isX86() && !hasFeature(function, "avx512vl") &&
         function.getDataLayout().getTypeSizeInBits(type).getKnownMinValue() > vectorBits();
}

bool Machine::misconvertsBytes(Type *type) const {
  return function.getParent()->getTargetTriple().isPPC() &&
         type == FixedVectorType::get(Type::getFloatTy(type->getContext()), 2);
}

bool Machine::roundsOverflowToLeast() const {
  return function.getParent()->getTargetTriple().getArch() == Triple::x86_64;
}

bool Machine::dividesFasterInFloats(ElementCount lanes) const {
  const Triple &triple = function.getParent()->getTargetTriple();
  // Denormals cannot arise, and none of these has a quicker vector division.
  return lanes.isFixed() && lanes.isVector() && !function.hasFnAttribute(Attribute::NoImplicitFloat) &&
         (triple.getArch() == Triple::x86_64 || triple.isAArch64() || hasFeature(function, "vsx"));
}

std::optional<Machine::TableLookup> Machine::tableLookup(ElementCount lanes, unsigned bits) const {
  const Triple &triple = function.getParent()->getTargetTriple();
  const unsigned count = lanes.isFixed() ? lanes.getFixedValue() : 0;
  if (triple.isAArch64() && hasFeature(function, "neon") && bits == 8 && (count == 8 || count == 16))
    return TableLookup{Intrinsic::aarch64_neon_tbl1, 16, 16};
  if (bits == 32 && count == 8 && triple.isX86() && hasFeature(function, "avx2"))
    return TableLookup{Intrinsic::x86_avx2_permd, count, count};
  const Intrinsic::ID bytes = forX86(
      lanes, 8,
      {Intrinsic::x86_ssse3_pshuf_b_128, Intrinsic::x86_avx2_pshuf_b, Intrinsic::x86_avx512_pshuf_b_512});
  if (bits == 8 && bytes != Intrinsic::not_intrinsic && hasFeature(function, "ssse3"))
    return TableLookup{bytes, 16, count};
  return std::nullopt;
}

} // namespace gyre

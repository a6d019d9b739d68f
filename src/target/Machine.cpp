#include "target/Machine.h"

#include "support/Options.h"

#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<double> maskedStoreOption("gyre-masked-store-cycles", cl::cat(optionCategory()), cl::value_desc("N"),
                                  cl::desc("Take one masked vector store to cost N cycles"));
cl::opt<double> bandwidthOption("gyre-bytes-per-cycle", cl::cat(optionCategory()), cl::value_desc("N"),
                                cl::desc("Take the caches to deliver N bytes a cycle"));

constexpr Core outOfOrder{.issueWidth = 5,
                          .vectorPorts = 3,
                          .loadPorts = 2,
                          .storePorts = 1,
                          .scalarAccess = 0.7,
                          .bytesPerCycle = 48,
                          .farAccess = 2,
                          .branchLoss = 1,
                          .forwardingStall = 14,
                          .integerDivide = 6,
                          .maskedStore = 2,
                          .floatLatency = 4,
                          .multiplyLatency = 4,
                          .fastGather = true};

constexpr Core microcontroller{.issueWidth = 1,
                               .vectorPorts = 1,
                               .loadPorts = 1,
                               .storePorts = 1,
                               .scalarAccess = 1,
                               .bytesPerCycle = 8,
                               .farAccess = 0,
                               .branchLoss = 1,
                               .forwardingStall = 0,
                               .integerDivide = 8,
                               .maskedStore = 1,
                               .floatLatency = 2,
                               .multiplyLatency = 2,
                               .fastGather = true};

Core coreFor(const Function &function) {
  const Triple &triple = function.getParent()->getTargetTriple();
  Core core = triple.isArmMClass() ? microcontroller : outOfOrder;
  if (triple.isX86()) {
    const StringRef cpu = function.getFnAttribute("target-cpu").getValueAsString();
    const bool hasMaskRegisters =
        function.getFnAttribute("target-features").getValueAsString().contains("+avx512vl");
    // The masked stores of AVX2 are microcode on these.
    if (!hasMaskRegisters && is_contained({"znver1", "znver2", "znver3"}, cpu))
      core.maskedStore = 14;
    core.fastGather = false;
  }
  if (maskedStoreOption > 0)
    core.maskedStore = maskedStoreOption;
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
  if (lanes.isScalar() || call.getIntrinsicID() == Intrinsic::sqrt ||
      call.getIntrinsicID() == Intrinsic::fabs)
    return nullptr;
  const VFShape shape = VFShape::get(call.getFunctionType(), lanes, false);
  for (const VFInfo &mapping : VFDatabase::getMappings(call))
    if (mapping.Shape == shape)
      return function.getParent()->getFunction(mapping.VectorName);
  return nullptr;
}

} // namespace gyre

#include "target/Features.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/IR/Module.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace gyre {
namespace {

StringSet<> featuresOf(const Triple &triple, StringRef processor, StringRef listed) {
  std::string failure;
  const Target *target = TargetRegistry::lookupTarget(triple, failure);
  const std::unique_ptr<MCSubtargetInfo> subtarget(
      target ? target->createMCSubtargetInfo(triple, processor, listed) : nullptr);
  StringSet<> features;
  if (subtarget)
    for (const SubtargetFeatureKV &feature : subtarget->getEnabledProcessorFeatures())
      features.insert(feature.Key);
  return features;
}

} // namespace

bool hasFeature(const Function &function, StringRef name) {
  // A linker optimises modules on several threads.
  thread_local StringMap<StringSet<>> known;
  const Triple &triple = function.getParent()->getTargetTriple();
  const StringRef processor = function.getFnAttribute("target-cpu").getValueAsString();
  const StringRef listed = function.getFnAttribute("target-features").getValueAsString();
  const auto [entry, isNew] = known.try_emplace(SmallString<1024>{triple.str(), " ", processor, " ", listed});
  if (isNew)
    entry->second = featuresOf(triple, processor, listed);
  return entry->second.contains(name);
}

} // namespace gyre

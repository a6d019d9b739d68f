#include "support/SourceNames.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugProgramInstruction.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr unsigned mostLoadsFollowed = 4;

struct Named {
  std::string text{};
  const DIType *type = nullptr;
  /// The value is the address of what `text` names.
  bool isAddress = false;
};

const DbgVariableRecord *bestRecord(const Value &value, const DILocation *near) {
  SmallVector<DbgVariableRecord *> records;
  // NOLINTNEXTLINE(*-const-cast): the query changes nothing
  findDbgUsers(const_cast<Value *>(&value), records);
  erase_if(records, [](const DbgVariableRecord *record) {
    return record->hasArgList() || record->getExpression()->isComplex() ||
           record->getVariable()->getName().empty();
  });
  const auto merit = [&](const DbgVariableRecord *record) {
    const DILocalVariable *variable = record->getVariable();
    const bool sameFrame = near && record->getDebugLoc().getInlinedAt() == near->getInlinedAt();
    return std::tuple(!isReservedName(variable->getName()) && (sameFrame || !variable->isArtificial()),
                      sameFrame, variable->isParameter(), -static_cast<int64_t>(variable->getLine()));
  };
  return records.empty() ? nullptr : *std::ranges::max_element(records, {}, merit);
}

const DIDerivedType *memberAt(const DIType *type, uint64_t bit) {
  const auto *record = dyn_cast_or_null<DICompositeType>(unqualified(type));
  for (const DINode *element : record ? record->getElements() : DINodeArray())
    if (const auto *member = dyn_cast<DIDerivedType>(element);
        member && member->getTag() == dwarf::DW_TAG_member && !member->isStaticMember() &&
        bit - member->getOffsetInBits() < member->getSizeInBits())
      return member;
  return nullptr;
}

/// The part of `whole` at `bit`. A library's container stands for its insides.
Named partOf(Named whole, StringRef joint, uint64_t bit) {
  for (const DIDerivedType *member = memberAt(whole.type, bit); member && !isReservedName(member->getName());
       member = memberAt(whole.type, bit)) {
    if (!member->getName().empty()) {
      whole.text =
          whole.text == "this" ? member->getName().str() : (whole.text + joint + member->getName()).str();
      joint = ".";
    }
    whole.type = member->getBaseType();
    bit -= member->getOffsetInBits();
  }
  return {(joint == "->" ? "*" : "") + whole.text, whole.type};
}

Named nameOf(const Value &value, const DILocation *near, unsigned depth);

Named nameOfLoaded(const LoadInst &load, const DILocation *near, unsigned depth) {
  APInt offset(load.getDataLayout().getIndexTypeSizeInBits(load.getPointerOperandType()), 0);
  const Value *base =
      load.getPointerOperand()->stripAndAccumulateConstantOffsets(load.getDataLayout(), offset, true);
  const Named holder = nameOf(*base, near, depth + 1);
  if (holder.text.empty()) {
    const Named array = nameOf(*getUnderlyingObject(base), near, depth + 1);
    return {array.text.empty() ? "" : array.text + "[...]"};
  }
  const uint64_t bit = offset.getZExtValue() * 8;
  const auto *pointer = dyn_cast_or_null<DIDerivedType>(unqualified(holder.type));
  const DIType *object = holder.isAddress ? holder.type : nullptr;
  if (!holder.isAddress && pointer)
    object = unqualified(pointer->getBaseType());
  if (object && (bit >= unqualified(object)->getSizeInBits() ||
                 unqualified(object)->getTag() == dwarf::DW_TAG_array_type))
    return {holder.text + "[...]"};
  const bool followsPointer = !holder.isAddress && pointer && pointer->getTag() == dwarf::DW_TAG_pointer_type;
  return partOf({holder.text, object}, followsPointer ? "->" : ".", bit);
}

Named nameOf(const Value &value, const DILocation *near, unsigned depth) {
  if (const auto *global = dyn_cast<GlobalVariable>(&value)) {
    SmallVector<DIGlobalVariableExpression *, 1> described;
    global->getDebugInfo(described);
    if (described.empty())
      return {global->getName().str(), nullptr, true};
    return {described.front()->getVariable()->getName().str(), described.front()->getVariable()->getType(),
            true};
  }
  const DbgVariableRecord *record = bestRecord(value, near);
  const auto *load = dyn_cast<LoadInst>(&value);
  if (load && depth < mostLoadsFollowed && (!record || isReservedName(record->getVariable()->getName())))
    return nameOfLoaded(*load, near, depth);
  if (!record)
    return {isa<Argument>(value) ? value.getName().str() : ""};
  const Named whole{record->getVariable()->getName().str(), record->getVariable()->getType(),
                    record->isDbgDeclare() || (record->isDbgAssign() && record->getAddress() == &value)};
  const std::optional<DIExpression::FragmentInfo> fragment = record->getFragment();
  return fragment && !whole.isAddress ? partOf(whole, ".", fragment->OffsetInBits) : whole;
}

} // namespace

bool isReservedName(StringRef name) {
  return name.size() > 1 && name[0] == '_' && (name[1] == '_' || isUpper(name[1]));
}

const DIType *unqualified(const DIType *type) {
  while (type && is_contained({dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type, dwarf::DW_TAG_volatile_type,
                               dwarf::DW_TAG_restrict_type},
                              type->getTag()))
    type = cast<DIDerivedType>(type)->getBaseType();
  return type;
}

const DILocalVariable *variableHolding(const Value &value, const DILocation *near) {
  const DbgVariableRecord *record = bestRecord(value, near);
  return record && record->isDbgValue() && !record->getFragment() ? record->getVariable() : nullptr;
}

const Value *namedBase(const Value &address, const DILocation *near) {
  const Value *base = &address;
  for (; const auto *step = dyn_cast<GetElementPtrInst>(base); base = step->getPointerOperand())
    if (const DbgVariableRecord *record = bestRecord(*base, near);
        record && near && record->getDebugLoc().getInlinedAt() == near->getInlinedAt() &&
        record->getVariable()->isParameter() && !record->getVariable()->isArtificial() &&
        !isReservedName(record->getVariable()->getName()))
      return base;
  return getUnderlyingObject(base);
}

std::string sourceName(const Value &value, const DILocation *near) { return nameOf(value, near, 0).text; }

} // namespace gyre

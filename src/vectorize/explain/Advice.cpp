#include "vectorize/explain/Advice.h"

#include "support/SourceNames.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;

namespace gyre {
namespace {

constexpr double clearlyBetter = 1.2;
/// A part of a change is left out if this much of the gain remains without it.
constexpr double nearlyAsGood = 0.9;
/// Each part costs one more planning.
constexpr size_t mostRestricted = 12;

struct Change {
  enum class Kind : uint8_t { OptimizeForSpeed, WiderIndex, Restrict, Reassociate } kind;
  /// For `Restrict`: the pointer.
  const Value *pointer = nullptr;
};
using Changes = SmallVector<Change, 4>;

SmallVector<const Value *, 4> objectsOf(const Value *pointer) {
  SmallVector<const Value *, 4> objects;
  getUnderlyingObjects(pointer, objects, nullptr, 0);
  return objects;
}

/// What LLVM knows, and that nothing else reaches what the given pointers do.
class RestrictedAliasing : public AAResultBase {
public:
  RestrictedAliasing(AAResults &known, ArrayRef<Change> changes) : known(known), changes(changes) {}

  AliasResult alias(const MemoryLocation &a, const MemoryLocation &b, AAQueryInfo &query,
                    const Instruction *at) {
    return excludes(a, b) || excludes(b, a) ? AliasResult(AliasResult::NoAlias)
                                            : known.alias(a, b, query, at);
  }
  AliasResult aliasErrno(const MemoryLocation &location, const Module *module) {
    return known.aliasErrno(location, module);
  }
  ModRefInfo getModRefInfoMask(const MemoryLocation &location, AAQueryInfo &query, bool ignoreLocals) {
    return known.getModRefInfoMask(location, query, ignoreLocals);
  }

private:
  [[nodiscard]] bool excludes(const MemoryLocation &own, const MemoryLocation &other) const {
    return all_of(objectsOf(own.Ptr), [&](const Value *object) {
      return any_of(changes, [&](const Change &change) { return change.pointer == object; }) &&
             !is_contained(objectsOf(other.Ptr), object);
    });
  }

  AAResults &known;
  ArrayRef<Change> changes;
};

/// Edits of instructions that last as long as this object.
class Pretence {
public:
  Pretence() = default;
  Pretence(const Pretence &) = delete;
  Pretence &operator=(const Pretence &) = delete;
  ~Pretence() {
    for (const auto &[edited, original] : originals) {
      if (isa<FPMathOperator>(edited))
        edited->copyFastMathFlags(original);
      else
        edited->copyIRFlags(original);
      if (edited->getOpcode() == Instruction::And)
        edited->setOperand(1, original->getOperand(1));
      original->deleteValue();
    }
  }

  void reassociates(Instruction &arithmetic) { keep(arithmetic).setHasAllowReassoc(true); }

  void neverWraps(Instruction &arithmetic) {
    keep(arithmetic);
    if (arithmetic.getOpcode() == Instruction::And) {
      arithmetic.setOperand(1, Constant::getAllOnesValue(arithmetic.getType()));
    } else if (isa<ZExtInst>(arithmetic)) {
      arithmetic.setNonNeg();
    } else {
      arithmetic.setHasNoSignedWrap();
      if (none_of(arithmetic.operands(),
                  [](Value *operand) { return PatternMatch::match(operand, PatternMatch::m_Negative()); }))
        arithmetic.setHasNoUnsignedWrap();
    }
  }

private:
  Instruction &keep(Instruction &instruction) {
    originals.emplace_back(&instruction, instruction.clone());
    return instruction;
  }

  SmallVector<std::pair<Instruction *, Instruction *>, 8> originals;
};

/// Whether the instruction may wrap, or cuts a value, below the width of an address.
bool isNarrowArithmetic(const Instruction &instruction, unsigned addressBits) {
  if (!instruction.getType()->isIntegerTy())
    return false;
  // This is how LLVM extends an `unsigned` that it has computed in a wider type.
  if (PatternMatch::match(&instruction, PatternMatch::m_And(PatternMatch::m_Value(),
                                                            PatternMatch::m_SpecificInt(UINT32_MAX))))
    return true;
  return isa<OverflowingBinaryOperator, TruncInst>(instruction) &&
         instruction.getType()->getIntegerBitWidth() < addressBits && !instruction.hasNoSignedWrap() &&
         !instruction.hasNoUnsignedWrap();
}

std::string quoted(ArrayRef<StringRef> names) {
  return "'" + join(names.drop_back(), "', '") + (names.size() > 1 ? "' and '" : "") + names.back().str() +
         "'";
}

class Adviser {
public:
  Adviser(Loop &loop, const Surroundings &surroundings);

  [[nodiscard]] Changes exactChanges() const;
  [[nodiscard]] bool mayReassociate() const { return !arithmetic.empty(); }
  /// The fewest of the changes that gain about as much as all, if that clearly beats `gain`.
  std::optional<Advice> advise(Changes changes, double gain);

private:
  void noteAccess(Instruction &access);
  void noteIndex(Value *index);
  std::optional<Candidate> planWith(const Changes &changes);
  [[nodiscard]] std::string inWords(const Changes &changes) const;

  Loop &loop;
  const Surroundings &surroundings;
  Function &function = *loop.getHeader()->getParent();
  const DILocation *start = loop.getStartLoc();
  unsigned addressBits = function.getDataLayout().getIndexSizeInBits(0);

  struct Pointer {
    std::string name;
    bool isParameter = false;
    bool written = false;
  };
  MapVector<const Value *, Pointer> pointers;
  SmallVector<Instruction *, 8> arithmetic;
  SmallPtrSet<Value *, 16> indices;
  SmallVector<Instruction *, 4> narrowIndices;
  SmallVector<Instruction *, 4> extensions;
  SmallSetVector<StringRef, 4> narrowVariables;
  /// An `int` cannot wrap, even where LLVM has forgotten that.
  bool hasSignedIndex = false;
};

Adviser::Adviser(Loop &loop, const Surroundings &surroundings) : loop(loop), surroundings(surroundings) {
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      if (isa<LoadInst, StoreInst>(instruction))
        noteAccess(instruction);
      else if (isa<FPMathOperator>(instruction) && isa<BinaryOperator, IntrinsicInst>(instruction) &&
               !instruction.hasAllowReassoc())
        arithmetic.push_back(&instruction);
      else if (const auto *branch = dyn_cast<BranchInst>(&instruction);
               branch && branch->isConditional() &&
               surroundings.analyses.loops.getLoopFor(block)->isLoopExiting(block))
        noteIndex(branch->getCondition());
    }
}

void Adviser::noteAccess(Instruction &access) {
  Value *address = getLoadStorePointerOperand(&access);
  noteIndex(address);
  for (const Value *object : objectsOf(address)) {
    const Value *base = namedBase(*address, start);
    if (getUnderlyingObject(base) != object || !loop.isLoopInvariant(base))
      base = object;
    const std::string name = sourceName(*base, start);
    if (name.empty() || name == "this" || isReservedName(name) || isIdentifiedObject(object) ||
        !loop.isLoopInvariant(object))
      continue;
    const DILocalVariable *variable = variableHolding(*base, start);
    const bool isParameter = variable && variable->isParameter() && variable->getName() == name;
    pointers.try_emplace(object, name, isParameter).first->second.written |= isa<StoreInst>(access);
  }
}

void Adviser::noteIndex(Value *index) {
  if (!indices.insert(index).second)
    return;
  auto *instruction = dyn_cast<Instruction>(index);
  const bool inside = instruction && loop.contains(instruction);
  const DILocalVariable *variable = variableHolding(*index, start);
  if (const auto *type = dyn_cast_or_null<DIBasicType>(variable ? unqualified(variable->getType()) : nullptr);
      type && inside && type->getSizeInBits() < addressBits && !isReservedName(variable->getName())) {
    if (type->getSizeInBits() >= 32 && type->getSignedness() == DIBasicType::Signedness::Signed)
      hasSignedIndex = true;
    else
      narrowVariables.insert(variable->getName());
  }
  if (!inside || !isa<BinaryOperator, CastInst, PHINode, GetElementPtrInst, ICmpInst>(instruction))
    return;
  if (isNarrowArithmetic(*instruction, addressBits))
    narrowIndices.push_back(instruction);
  else if (isa<ZExtInst>(instruction))
    extensions.push_back(instruction);
  for (Value *operand : instruction->operands())
    noteIndex(operand);
}

/// In the order in which they are tried to be left out.
Changes Adviser::exactChanges() const {
  Changes changes;
  if (surroundings.context.vectorizeOnlyWhenForced || surroundings.growthOf(loop) == Growth::Barred)
    changes.push_back({Change::Kind::OptimizeForSpeed});
  if (!narrowIndices.empty() && (!narrowVariables.empty() || !hasSignedIndex))
    changes.push_back({Change::Kind::WiderIndex});
  for (const bool written : {false, true})
    for (const auto &[value, pointer] : pointers)
      if (pointer.written == written && changes.size() < (written ? 2 : 1) * mostRestricted)
        changes.push_back({Change::Kind::Restrict, value});
  return changes;
}

std::optional<Candidate> Adviser::planWith(const Changes &changes) {
  const auto has = [&](Change::Kind kind) {
    return any_of(changes, [&](const Change &change) { return change.kind == kind; });
  };
  Pretence pretence;
  if (has(Change::Kind::Reassociate))
    for (Instruction *instruction : arithmetic)
      pretence.reassociates(*instruction);
  if (has(Change::Kind::WiderIndex))
    for (Instruction *instruction : concat<Instruction *>(narrowIndices, extensions))
      pretence.neverWraps(*instruction);

  // The real analyses must not remember what is pretended.
  const Analyses &real = surroundings.analyses;
  TargetLibraryInfo library = real.library;
  ScalarEvolution evolution(function, library, real.assumptions, real.dominators, real.loops);
  RestrictedAliasing restricted(real.aliases, changes);
  AAResults aliases(library);
  aliases.addAAResult(restricted);
  const Analyses analyses{real.loops, real.dominators, evolution, aliases, real.assumptions, library};

  const bool forSpeed = has(Change::Kind::OptimizeForSpeed);
  StageContext context = surroundings.context;
  if (forSpeed)
    context.vectorizeOnlyWhenForced = context.interleaveOnlyWhenForced = false;
  const auto growthOf = [&](const Loop &each) {
    return forSpeed ? Growth::Priced : surroundings.growthOf(each);
  };
  return decide(loop, {analyses, surroundings.machine, context, growthOf}).chosen;
}

std::string Adviser::inWords(const Changes &changes) const {
  SmallVector<StringRef, 4> restricted;
  // clang heeds `restrict` only on parameters.
  bool areParameters = true;
  for (const auto &[value, pointer] : pointers)
    if (any_of(changes, [&](const Change &change) { return change.pointer == value; })) {
      restricted.push_back(pointer.name);
      areParameters &= pointer.isParameter;
    }
  SmallVector<std::string, 2> parts;
  for (const Change &change : changes)
    if (change.kind == Change::Kind::OptimizeForSpeed)
      parts.emplace_back("optimize it for speed, as -O2 does");
    else if (change.kind == Change::Kind::WiderIndex)
      parts.push_back(
          "use a wider index: make " +
          (narrowVariables.empty() ? "its counter and subscripts" : quoted(narrowVariables.getArrayRef())) +
          " size_t, if wrapping is not intended");
    else if (change.kind == Change::Kind::Reassociate)
      parts.emplace_back(
          "allow reassociation, which changes the rounding, by '#pragma clang fp reassociate(on)' "
          "at the top of its body or by -ffast-math");
    else if (!restricted.empty())
      parts.push_back(
          formatv(areParameters ? "declare {0} __restrict{1}"
                                : "move it to a function that takes {0} as a __restrict pointer{1}",
                  quoted(std::exchange(restricted, {})), ", if no other pointer reaches the same elements"));
  return join(parts, "; and ");
}

std::optional<Advice> Adviser::advise(Changes changes, double gain) {
  std::optional<Candidate> best = changes.empty() ? std::nullopt : planWith(changes);
  if (!best || best->gain() < gain * clearlyBetter)
    return std::nullopt;
  const double enough = std::max(best->gain() * nearlyAsGood, gain * clearlyBetter);
  for (size_t kept = 0; kept < changes.size() && changes.size() > 1;) {
    Changes fewer = changes;
    fewer.erase(fewer.begin() + kept);
    if (std::optional<Candidate> without = planWith(fewer); without && without->gain() >= enough) {
      best = std::move(without);
      changes = std::move(fewer);
    } else {
      ++kept;
    }
  }
  return Advice{inWords(changes), best->gain(), best->plan.text()};
}

} // namespace

std::vector<Advice> adviceFor(Loop &loop, double gain, const Surroundings &surroundings) {
  Adviser adviser(loop, surroundings);
  std::vector<Advice> advice;
  Changes changes = adviser.exactChanges();
  const auto offer = [&] {
    if (std::optional<Advice> found = adviser.advise(changes, advice.empty() ? gain : advice.back().gain))
      advice.push_back(std::move(*found));
  };
  offer();
  changes.push_back({Change::Kind::Reassociate});
  if (adviser.mayReassociate())
    offer();
  return advice;
}

} // namespace gyre

// Widening gives a narrow induction variable, and the arithmetic between it and its extensions, wide twins:
//
//     i = phi i32 [0, i + 1]               w = phi i64 [0, w + 1]
//     a[sext(i +nsw k)]             →      a[w +nsw sext(k)]
//     f(i)                                 f(trunc w)
//
// A survey proves everything first, on the untouched loop; the rewrite then asks nothing.
#include "simplify/Transforms.h"

#include "loop/Exits.h"
#include "support/Budget.h"
#include "support/Options.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre {
namespace {

cl::opt<bool> widenOption("gyre-widen", cl::cat(optionCategory()), cl::init(true),
                          cl::desc("Widen induction variables that are extended"));
cl::opt<bool> rangesAtUses("gyre-widen-use-conditions", cl::cat(optionCategory()), cl::init(true),
                           cl::desc("Use the conditions around a use to prove its value non-negative"));

enum class Extension { Sign, Zero };

Extension opposite(Extension extension) {
  return extension == Extension::Sign ? Extension::Zero : Extension::Sign;
}

/// How a wide value relates to a narrow one. Wherever the narrow value is not poison, the twin equals its
/// `extension`; if it is `nonNegative`, both extensions.
struct Twin {
  const SCEV *wide;
  Extension extension;
  bool nonNegative = false;
  /// For arithmetic: which operands are read from their own twins, and how the others are extended.
  std::array<bool, 2> fromTwin = {};
  Extension otherOperand = Extension::Sign;
  /// Whether the narrow instruction's own flag is the proof, so that the twin does not wrap either.
  bool provedByFlag = false;
};

struct WideCompare {
  ICmpInst *compare;
  Extension extension;
  std::array<bool, 2> fromTwin;
};

/// The opcode of the arithmetic that widening understands; `or disjoint` is an addition.
std::optional<Instruction::BinaryOps> arithmeticOf(Instruction &instruction) {
  const APInt *amount = nullptr;
  if (match(&instruction, m_AddLike(m_Value(), m_Value())))
    return Instruction::Add;
  if (match(&instruction, m_Shl(m_Value(), m_APInt(amount))) && amount->ult(amount->getBitWidth() - 1))
    return Instruction::Shl;
  if (instruction.getOpcode() == Instruction::Sub || instruction.getOpcode() == Instruction::Mul)
    return cast<BinaryOperator>(instruction).getOpcode();
  return std::nullopt;
}

bool promisesNoWrap(const Instruction &arithmetic, Extension extension) {
  if (arithmetic.getOpcode() == Instruction::Or)
    return true;
  return extension == Extension::Sign ? arithmetic.hasNoSignedWrap() : arithmetic.hasNoUnsignedWrap();
}

/// The widest native type to which the phi, or arithmetic on it, is extended.
IntegerType *widestExtension(PHINode &phi, const LoopEdit &edit) {
  const TargetTransformInfo &target = edit.analyses.TTI;
  IntegerType *widest = nullptr;
  SmallSetVector<Instruction *, 16> derived;
  derived.insert(&phi);
  Budget budget(512);
  for (size_t next = 0; next < derived.size(); ++next)
    for (User *user : derived[next]->users()) {
      auto *instruction = cast<Instruction>(user);
      if (!budget.spend())
        return widest;
      if (arithmeticOf(*instruction))
        derived.insert(instruction);
      if (!isa<SExtInst, ZExtInst>(instruction))
        continue;
      auto *type = cast<IntegerType>(instruction->getType());
      if ((!widest || type->getBitWidth() > widest->getBitWidth()) &&
          type->getBitWidth() >= phi.getType()->getIntegerBitWidth() + 2 &&
          phi.getDataLayout().isLegalInteger(type->getBitWidth()) &&
          target.getArithmeticInstrCost(Instruction::Add, type) <=
              target.getArithmeticInstrCost(Instruction::Add, phi.getType()))
        widest = type;
    }
  return widest;
}

/// Everything that follows from extending one phi in one way.
class Survey {
public:
  Survey(PHINode &phi, const SCEVAddRecExpr &wide, Extension extension, const LoopEdit &edit)
      : induction(&wide), edit(&edit), evolution(&edit.evolution) {
    addTwin(phi, {.wide = &wide, .extension = extension});
    Budget budget(512);
    for (size_t next = 0; next < twins.size(); ++next)
      for (User *user : (twins.begin() + next)->first->users())
        if (budget.spend())
          examine(*cast<Instruction>(user));
    for (ICmpInst *compare : comparesSeen)
      examineCompare(*compare);
  }

  const SCEVAddRecExpr *induction;
  /// Operands come before their users.
  MapVector<Instruction *, Twin> twins;
  SmallSetVector<CastInst *, 8> extensions;
  SmallVector<WideCompare> compares;

  [[nodiscard]] const SCEV *extended(const SCEV *narrow, Extension extension) const {
    return extension == Extension::Sign ? evolution->getSignExtendExpr(narrow, induction->getType())
                                        : evolution->getZeroExtendExpr(narrow, induction->getType());
  }

private:
  void addTwin(Instruction &narrow, Twin twin) {
    twin.nonNegative = evolution->isKnownNonNegative(evolution->getSCEV(&narrow));
    twins.insert({&narrow, twin});
  }

  [[nodiscard]] const Twin *twinOf(Value *narrow) const {
    const auto *found = twins.find(dyn_cast<Instruction>(narrow));
    return found == twins.end() ? nullptr : &found->second;
  }

  /// `x + c` without signed wrap is non-negative wherever a condition shows x >= -c.
  bool isNonNegativeAt(Value *narrow, const Instruction &user) const {
    const auto isAtLeast = [&](Value *value, const APInt &bound) {
      return evolution->isKnownPredicateAt(ICmpInst::ICMP_SGE, evolution->getSCEV(value),
                                           evolution->getConstant(bound), &user);
    };
    Value *base = nullptr;
    const APInt *step = nullptr;
    if (match(narrow, m_NSWAdd(m_Value(base), m_APInt(step))) && !step->isMinSignedValue() &&
        isAtLeast(base, -*step))
      return true;
    return isAtLeast(narrow, APInt::getZero(narrow->getType()->getIntegerBitWidth()));
  }

  /// Whether `narrow` has a twin that `user` may read as the given extension.
  bool twinServes(Value *narrow, Extension extension, const Instruction &user) const {
    const Twin *twin = twinOf(narrow);
    return twin && (twin->extension == extension || twin->nonNegative ||
                    (rangesAtUses && isNonNegativeAt(narrow, user)));
  }

  void examine(Instruction &user) {
    if (auto *compare = dyn_cast<ICmpInst>(&user)) {
      comparesSeen.insert(compare);
    } else if (isa<SExtInst, ZExtInst>(user)) {
      const bool eitherWay = isa<ZExtInst>(user) && user.hasNonNeg();
      if (eitherWay ||
          twinServes(user.getOperand(0), isa<SExtInst>(user) ? Extension::Sign : Extension::Zero, user))
        extensions.insert(cast<CastInst>(&user));
    } else if (const auto opcode = arithmeticOf(user); opcode && !twins.contains(&user)) {
      examineArithmetic(user, *opcode);
    }
  }

  const SCEV *combine(const Instruction &narrow, Instruction::BinaryOps opcode, const Twin &twin) const {
    const auto operand = [&](unsigned index) {
      Value *value = narrow.getOperand(index);
      return twin.fromTwin[index] ? twinOf(value)->wide
                                  : extended(evolution->getSCEV(value), twin.otherOperand);
    };
    if (opcode == Instruction::Shl) {
      const uint64_t amount = cast<ConstantInt>(narrow.getOperand(1))->getZExtValue();
      return evolution->getMulExpr(operand(0), evolution->getPowerOfTwo(induction->getType(), amount));
    }
    const SCEV *left = operand(0);
    const SCEV *right = operand(1);
    if (opcode == Instruction::Sub)
      return evolution->getMinusSCEV(left, right);
    return opcode == Instruction::Add ? evolution->getAddExpr(left, right)
                                      : evolution->getMulExpr(left, right);
  }

  void examineArithmetic(Instruction &narrow, Instruction::BinaryOps opcode) {
    Value *left = narrow.getOperand(0);
    Value *right = narrow.getOperand(1);
    // Arithmetic on data stays narrow: its twin would only move the extension.
    if (!isa<SCEVAddRecExpr>(evolution->getSCEV(&narrow)))
      return;
    const Extension inherited = (twinOf(left) ? twinOf(left) : twinOf(right))->extension;

    // A no-wrap flag says that extending the result is the same as extending both operands that way.
    for (const Extension extension : {inherited, opposite(inherited)}) {
      if (!promisesNoWrap(narrow, extension))
        continue;
      Twin twin{.wide = nullptr,
                .extension = extension,
                .fromTwin = {twinServes(left, extension, narrow), twinServes(right, extension, narrow)},
                .otherOperand = extension,
                .provedByFlag = true};
      if (twin.fromTwin[0] || twin.fromTwin[1]) {
        twin.wide = combine(narrow, opcode, twin);
        addTwin(narrow, twin);
        return;
      }
    }
    // Otherwise ScalarEvolution must find the wide result equal to the extended narrow one.
    for (const Extension other : {inherited, opposite(inherited)}) {
      Twin twin{.wide = extended(evolution->getSCEV(&narrow), inherited),
                .extension = inherited,
                .fromTwin = {twinOf(left) != nullptr, twinOf(right) != nullptr},
                .otherOperand = other};
      if (combine(narrow, opcode, twin) == twin.wide) {
        addTwin(narrow, twin);
        return;
      }
    }
  }

  /// Sign extension of both sides keeps every order; zero extension only the unsigned one.
  void examineCompare(ICmpInst &compare) {
    const bool endsLoop = any_of(compare.users(), [&](User *user) {
      auto *branch = dyn_cast<BranchInst>(user);
      return branch && exitTestOf(*branch->getParent(), edit->loop);
    });
    for (const Extension extension : {Extension::Zero, Extension::Sign}) {
      if (extension == Extension::Zero && compare.isSigned())
        continue;
      WideCompare wide{.compare = &compare, .extension = extension, .fromTwin = {}};
      // A test of data stays narrow, and so do its vector lanes.
      const auto fits = [&](unsigned side) {
        Value *operand = compare.getOperand(side);
        wide.fromTwin[side] = twinServes(operand, extension, compare);
        return twinOf(operand) ? wide.fromTwin[side]
                               : endsLoop || edit->loop.isLoopInvariant(operand) ||
                                     isa<SCEVAddRecExpr>(evolution->getSCEV(operand));
      };
      if (fits(0) && fits(1)) {
        compares.push_back(wide);
        return;
      }
    }
  }

  const LoopEdit *edit;
  ScalarEvolution *evolution;
  SmallSetVector<ICmpInst *, 8> comparesSeen;
};

/// Carries out a survey. Only the twins that an extension or a comparison reads are built.
class Rewrite {
public:
  Rewrite(PHINode &phi, const Survey &survey, LoopEdit &edit)
      : phi(phi), survey(survey), edit(edit), type(survey.induction->getType()) {}

  void run(const Expansion &step) {
    buildInduction(edit.expander.emit(step));
    for (CastInst *extension : survey.extensions) {
      Value *wide = wideValue(extension->getOperand(0));
      // The twin already holds the extension's high bits, so a yet wider result extends it the same way.
      edit.replace(*extension, IRBuilder<>(extension).CreateIntCast(wide, extension->getType(),
                                                                    isa<SExtInst>(extension)));
    }
    for (const WideCompare &wide : survey.compares) {
      ICmpInst &compare = *wide.compare;
      Value *left = wideOperand(compare, 0, wide.fromTwin[0], wide.extension);
      Value *right = wideOperand(compare, 1, wide.fromTwin[1], wide.extension);
      Instruction *replacement =
          IRBuilder<>(&compare).Insert(new ICmpInst(compare.getPredicate(), left, right), compare.getName());
      replacement->copyIRFlags(&compare);
      edit.replace(compare, replacement);
    }
    for (const auto &[narrow, wide] : built)
      truncateRemainingUses(*narrow, *wide);
  }

private:
  void buildInduction(Value *step) {
    const Twin &twin = survey.twins.front().second;
    BasicBlock *preheader = edit.loop.getLoopPreheader();
    BasicBlock *latch = edit.loop.getLoopLatch();
    IRBuilder<> builder(&phi);
    PHINode *wide = builder.CreatePHI(type, 2, phi.getName() + ".wide");
    wide->addIncoming(edit.extend(phi.getIncomingValueForBlock(preheader), type,
                                  twin.extension == Extension::Sign, edit.entry()),
                      preheader);

    // The phi and the step are both extended narrow values, so their sum fits with two more bits.
    auto *next = dyn_cast<Instruction>(phi.getIncomingValueForBlock(latch));
    const bool besideNext = next && !isa<PHINode>(next) && edit.loop.contains(next);
    const bool nonNegative = (twin.nonNegative || twin.extension == Extension::Zero) &&
                             edit.evolution.isKnownNonNegative(survey.induction->getOperand(1));
    builder.SetInsertPoint(besideNext ? next : latch->getTerminator());
    auto *increment = cast<Instruction>(
        builder.CreateAdd(wide, step, wide->getName() + ".next", /*HasNUW=*/nonNegative, /*HasNSW=*/true));
    wide->addIncoming(increment, latch);

    built[&phi] = wide;
    if (besideNext && survey.twins.contains(next) &&
        survey.twins.find(next)->second.wide == survey.induction->getPostIncExpr(edit.evolution))
      built[next] = increment;
  }

  Value *wideOperand(Instruction &user, unsigned index, bool fromTwin, Extension extension) {
    Value *narrow = user.getOperand(index);
    return fromTwin ? wideValue(narrow) : edit.extend(narrow, type, extension == Extension::Sign, &user);
  }

  Instruction *wideValue(Value *value) {
    auto *narrow = cast<Instruction>(value);
    if (Instruction *known = built.lookup(narrow))
      return known;
    const Twin &twin = survey.twins.find(narrow)->second;
    Value *left = wideOperand(*narrow, 0, twin.fromTwin[0], twin.otherOperand);
    Value *right = wideOperand(*narrow, 1, twin.fromTwin[1], twin.otherOperand);
    const auto opcode =
        narrow->getOpcode() == Instruction::Or ? Instruction::Add : cast<BinaryOperator>(narrow)->getOpcode();
    Instruction *wide =
        IRBuilder<>(narrow).Insert(BinaryOperator::Create(opcode, left, right), narrow->getName());
    if (twin.provedByFlag) {
      wide->setHasNoSignedWrap();
      wide->setHasNoUnsignedWrap(promisesNoWrap(*narrow, Extension::Zero));
    }
    return built[narrow] = wide;
  }

  Value *truncate(const Twin &twin, Value *wide, BasicBlock::iterator point,
                  const Instruction &narrow) const {
    IRBuilder<> builder(point->getParent(), point);
    builder.SetCurrentDebugLocation(narrow.getDebugLoc());
    return builder.CreateTrunc(wide, narrow.getType(), narrow.getName(),
                               /*IsNUW=*/twin.nonNegative || twin.extension == Extension::Zero,
                               /*IsNSW=*/twin.nonNegative || twin.extension == Extension::Sign);
  }

  void truncateRemainingUses(Instruction &narrow, Instruction &wide) {
    const Twin &twin = survey.twins.find(&narrow)->second;
    // A value that leaves the loop leaves wide, and is truncated outside.
    for (User *user : to_vector(narrow.users())) {
      auto *exit = dyn_cast<PHINode>(user);
      if (!exit || edit.loop.contains(exit) || exit->getNumIncomingValues() != 1 ||
          exit->getParent()->getTerminator()->isEHPad())
        continue;
      PHINode *wideExit = IRBuilder<>(exit).CreatePHI(type, 1, exit->getName() + ".wide");
      wideExit->addIncoming(&wide, exit->getIncomingBlock(0));
      edit.replace(*exit, truncate(twin, wideExit, exit->getParent()->getFirstInsertionPt(), *exit));
    }
    const BasicBlock::iterator point =
        isa<PHINode>(narrow) ? narrow.getParent()->getFirstInsertionPt() : narrow.getIterator();
    Value *truncated = truncate(twin, &wide, point, narrow);
    edit.replace(narrow, truncated);
    edit.release(truncated);
  }

  PHINode &phi;
  const Survey &survey;
  LoopEdit &edit;
  Type *type;
  MapVector<Instruction *, Instruction *> built;
};

/// The survey of whichever extension removes more instructions.
std::optional<Survey> bestSurvey(PHINode &phi, const SCEV *narrow, Type *type, const LoopEdit &edit) {
  std::optional<Survey> best;
  for (const Extension extension : {Extension::Sign, Extension::Zero}) {
    const SCEVAddRecExpr *wide =
        asInduction(extension == Extension::Sign ? edit.evolution.getSignExtendExpr(narrow, type)
                                                 : edit.evolution.getZeroExtendExpr(narrow, type),
                    edit.loop);
    if (!wide)
      continue;
    Survey survey(phi, *wide, extension, edit);
    using Gain = std::pair<size_t, size_t>;
    const auto gain = [](const Survey &of) { return Gain(of.extensions.size(), of.compares.size()); };
    // Even where every extension stays, a wide test gives the loop a count in the width of its addresses.
    if (gain(survey) > (best ? gain(*best) : Gain()))
      best = std::move(survey);
  }
  return best;
}

bool widen(PHINode &phi, LoopEdit &edit) {
  const SCEV *narrow = phi.getType()->isIntegerTy() ? edit.inductionOf(&phi) : nullptr;
  IntegerType *type = narrow ? widestExtension(phi, edit) : nullptr;
  if (!type)
    return false;
  const std::optional<Survey> survey = bestSurvey(phi, narrow, type, edit);
  if (!survey)
    return false;
  const std::optional<Expansion> step = edit.expander.plan(survey->induction->getOperand(1), edit.entry());
  if (!step || !edit.begin("Widened", "widened an induction variable from " +
                                          Twine(phi.getType()->getIntegerBitWidth()) + " to " +
                                          Twine(type->getBitWidth()) + " bits"))
    return false;
  Rewrite(phi, *survey, edit).run(*step);
  edit.sweep();
  return true;
}

} // namespace

bool widenInductions(LoopEdit &edit) {
  BasicBlock *header = edit.loop.getHeader();
  if (!widenOption || header->getTerminator()->isEHPad() ||
      edit.loop.getLoopLatch()->getTerminator()->isEHPad())
    return false;
  // Widening one variable can extend another that it is compared with or added to, so look twice.
  bool changed = false;
  for (int round = 0; round < 2 && changed == (round > 0); ++round)
    for (const WeakVH &phi : SmallVector<WeakVH>(make_pointer_range(header->phis())))
      if (phi)
        changed |= widen(*cast<PHINode>(phi), edit);
  // Counts are cheaper to expand when they are found again from the wide tests.
  if (changed)
    edit.evolution.forgetLoop(&edit.loop);
  return changed;
}

} // namespace gyre

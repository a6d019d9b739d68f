#include "reduce/Progressions.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/IR/PatternMatch.h"

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre::reduce {
namespace {

/// Sums and constant multiples are worked out here, modulo their width. Asking ScalarEvolution about each
/// would take most of the stage's time, spent on proving flags that only extensions and divisions need.
class ProgressionFinder {
public:
  ProgressionFinder(const LoopEdit &edit, Atoms &atoms)
      : edit(edit), loop(edit.loop), atoms(atoms), layout(loop.getHeader()->getDataLayout()) {}

  Progressions run() {
    for (PHINode &phi : loop.getHeader()->phis())
      if (std::optional<Progression> counter = mayBeCounter(phi) ? asCounter(phi) : std::nullopt)
        found.try_emplace(&phi, std::move(*counter));
    for (size_t next = 0; next < found.size(); ++next)
      for (User *user : found.begin()[next].first->users())
        if (auto *instruction = cast<Instruction>(user);
            !found.contains(instruction) && mayFollow(*instruction))
          if (std::optional<Progression> value = derive(*instruction))
            found.try_emplace(instruction, std::move(*value));
    return std::move(found);
  }

private:
  [[nodiscard]] bool fitsRegister(Type *type) const {
    if (type->isPointerTy())
      return !layout.isNonIntegralPointerType(type) && layout.getIndexTypeSizeInBits(type) <= 64;
    const unsigned width = type->isIntegerTy() ? type->getIntegerBitWidth() : 0;
    return width <= 64 && (layout.isLegalInteger(width) || width == layout.getIndexSizeInBits(0));
  }

  /// A value wider than a register is worth replacing, though it is not worth making by an extension.
  [[nodiscard]] bool hasUsefulType(const Instruction &value) const {
    return fitsRegister(value.getType()) || (value.getType()->isIntegerTy(64) && !isa<CastInst>(value));
  }

  [[nodiscard]] bool dependsOnData(PHINode &phi) const {
    constexpr size_t mostVisited = 16;
    SmallSetVector<Value *, mostVisited> inputs;
    inputs.insert(&phi);
    for (size_t next = 0; next < std::min(inputs.size(), mostVisited); ++next) {
      if (loop.isLoopInvariant(inputs[next]))
        continue;
      if (isa<LoadInst>(inputs[next]))
        return true;
      if (isa<PHINode, BinaryOperator, CastInst, GetElementPtrInst>(inputs[next]))
        inputs.insert_range(cast<Instruction>(inputs[next])->operand_values());
    }
    return false;
  }

  /// A phi that the target singles out, such as the element count of a masked loop, must stay as it is.
  [[nodiscard]] bool mayBeCounter(PHINode &phi) const {
    const auto isSingledOut = [&](User *user) {
      return edit.analyses.TTI.isProfitableLSRChainElement(cast<Instruction>(user));
    };
    return hasUsefulType(phi) && none_of(phi.users(), isSingledOut) && !dependsOnData(phi);
  }

  /// An address turned into an integer stays so: counting it apart from the address would gain nothing.
  [[nodiscard]] bool mayFollow(Instruction &instruction) const {
    if (!isa<BinaryOperator, GetElementPtrInst, TruncInst, ZExtInst, SExtInst, PHINode>(instruction) ||
        !hasUsefulType(instruction) ||
        (isa<PHINode>(instruction) && instruction.getParent() == loop.getHeader()))
      return false;
    // After the loop, only what may cancel a counter's last step is of interest.
    if (!loop.contains(&instruction))
      return isCopy(instruction) || match(&instruction, m_Add(m_Value(), m_ConstantInt())) ||
             match(&instruction, m_PtrAdd(m_Value(), m_ConstantInt()));
    return all_of(instruction.operand_values(), [&](Value *operand) {
      return loop.isLoopInvariant(operand) || found.contains(cast<Instruction>(operand));
    });
  }

  static bool isCopy(const Instruction &instruction) {
    return isa<PHINode>(instruction) && instruction.getNumOperands() == 1;
  }

  std::optional<Progression> askEvolution(Instruction &value) {
    const SCEVAddRecExpr *recurrence = edit.inductionOf(&value);
    if (!recurrence || recurrence->getExpressionSize() > largestExpression)
      return std::nullopt;
    Linear start = atoms.split(recurrence->getStart());
    return Progression{value.getType(), std::move(start), atoms.split(recurrence->getOperand(1))};
  }

  /// total += factor * operand. False if the operand has another width, or is too large.
  bool accumulate(Progression &total, Value *operand, int64_t factor) {
    if (edit.evolution.getTypeSizeInBits(operand->getType()) != total.start.width)
      return false;
    if (const auto *known = found.find(dyn_cast<Instruction>(operand)); known != found.end()) {
      total.start = total.start.plus(known->second.start, factor);
      total.step = total.step.plus(known->second.step, factor);
      return true;
    }
    const SCEV *invariant = edit.evolution.getSCEV(operand);
    if (invariant->getExpressionSize() > largestExpression ||
        !edit.evolution.isLoopInvariant(invariant, &loop))
      return false;
    total.start = total.start.plus(atoms.split(invariant), factor);
    return true;
  }

  bool accumulateAddress(Progression &total, GetElementPtrInst &address) {
    SmallMapVector<Value *, APInt, 4> indices;
    APInt offset(total.start.width, 0);
    if (!address.collectOffset(layout, total.start.width, indices, offset))
      return false;
    total.start = total.start.plus(offset.getSExtValue());
    return accumulate(total, address.getPointerOperand(), 1) && all_of(indices, [&](const auto &index) {
             return accumulate(total, index.first, index.second.getSExtValue());
           });
  }

  bool accumulateSum(Progression &total, Instruction &value) {
    Value *left = nullptr;
    Value *right = nullptr;
    const APInt *number = nullptr;
    if (auto *address = dyn_cast<GetElementPtrInst>(&value))
      return accumulateAddress(total, *address);
    if (match(&value, m_AddLike(m_Value(left), m_Value(right))))
      return accumulate(total, left, 1) && accumulate(total, right, 1);
    if (match(&value, m_Sub(m_Value(left), m_Value(right))))
      return accumulate(total, left, 1) && accumulate(total, right, -1);
    if (match(&value, m_Mul(m_Value(left), m_APInt(number))))
      return accumulate(total, left, number->getSExtValue());
    if (match(&value, m_Shl(m_Value(left), m_APInt(number))) && number->ult(total.start.width))
      return accumulate(total, left, static_cast<int64_t>(uint64_t{1} << number->getZExtValue()));
    return isCopy(value) && accumulate(total, value.getOperand(0), 1);
  }

  std::optional<Progression> asCounter(PHINode &phi) {
    Value *next = phi.getIncomingValueForBlock(loop.getLoopLatch());
    const APInt *step = nullptr;
    const Linear zero = zeroFor(phi);
    Progression counter{phi.getType(), zero, zero};
    if (!(match(next, m_Add(m_Specific(&phi), m_APInt(step))) ||
          match(next, m_PtrAdd(m_Specific(&phi), m_APInt(step)))) ||
        step->isZero() || step->getBitWidth() != zero.width ||
        !accumulate(counter, phi.getIncomingValueForBlock(loop.getLoopPreheader()), 1))
      return askEvolution(phi);
    counter.step = zero.plus(step->getSExtValue());
    return counter;
  }

  [[nodiscard]] Linear zeroFor(const Value &value) const {
    return Linear::number(edit.evolution.getTypeSizeInBits(value.getType()), 0);
  }

  std::optional<Progression> derive(Instruction &value) {
    const Linear zero = zeroFor(value);
    Progression total{value.getType(), zero, zero};
    if (!accumulateSum(total, value))
      return askEvolution(value);
    if (total.step.isZero() || total.start.terms.size() > largestExpression)
      return std::nullopt;
    return total;
  }

  const LoopEdit &edit;
  const Loop &loop;
  Atoms &atoms;
  const DataLayout &layout;
  Progressions found;
};

} // namespace

Progressions findProgressions(const LoopEdit &edit, Atoms &atoms) {
  return ProgressionFinder(edit, atoms).run();
}

} // namespace gyre::reduce

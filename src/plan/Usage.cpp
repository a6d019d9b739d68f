#include "plan/Usage.h"

#include "nest/Ranges.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gyre {
namespace {

using TTI = TargetTransformInfo;
constexpr TTI::TargetCostKind perCycle = TTI::TCK_RecipThroughput;
constexpr double impossible = 1e6;
constexpr double callCycles = 10;
constexpr int64_t cacheLine = 64;

TTI::OperandValueInfo infoOn(const Node *operand) {
  if (operand->constant())
    return TTI::getOperandInfo(operand->constant());
  return {operand->isSplat() ? TTI::OK_UniformValue : TTI::OK_AnyValue, TTI::OP_None};
}

/// An extension may fold into its load, and a truncation into the store that usually follows.
TTI::CastContextHint contextOf(const Node &cast) {
  const Node *input = cast.operands[0];
  if (input->kind == Kind::Load)
    return input->mask && input->mask->type->isVectorTy() ? TTI::CastContextHint::Masked
                                                          : TTI::CastContextHint::Normal;
  return cast.is(Instruction::Trunc) && cast.bits() > 1 ? TTI::CastContextHint::Normal
                                                        : TTI::CastContextHint::None;
}

bool isLoadedIntoLane(const Node &insert) {
  return insert.is(Instruction::InsertElement) && insert.operands[0]->constant() &&
         insert.operands[1]->kind == Kind::Load && insert.bits() >= 32;
}

/// Whether no lane of a shuffle leaves its block of so many lanes.
bool staysInBlocks(ArrayRef<int> mask, unsigned block) {
  return all_of(enumerate(mask),
                [&](const auto &pick) { return pick.value() % mask.size() / block == pick.index() / block; });
}

bool isExtendedWord(const Node *value) {
  if (value->isSplat() && value->operands[0]->is(Instruction::InsertElement))
    return fits(value->operands[0]->operands[1], 32, true);
  return (value->is(Instruction::SExt) || value->is(Instruction::ZExt)) && value->operands[0]->bits() <= 32;
}

bool isPowerOfTwo(const Node *value) { return value->integer() && value->integer()->isPowerOf2(); }

bool dividesIntegers(const Node &node) {
  return Instruction::isIntDivRem(node.operation.opcode) && !node.operands[1]->constant();
}

/// For the intrinsics that take scalable records apart or put them together.
std::optional<unsigned> fieldsShuffledBy(const Node &node) {
  if (const unsigned fields = getInterleaveIntrinsicFactor(node.operation.intrinsic) +
                              getDeinterleaveIntrinsicFactor(node.operation.intrinsic))
    return fields;
  return std::nullopt;
}

bool dividesFloats(const Node &node) {
  return node.operation.opcode == Instruction::FDiv || node.isIntrinsic(Intrinsic::sqrt);
}

} // namespace

Usage &Usage::add(const Usage &other, double times) {
  for (double Usage::*resource : {&Usage::scalar, &Usage::vector, &Usage::loads, &Usage::stores,
                                  &Usage::divider, &Usage::memory, &Usage::stalls})
    this->*resource += other.*resource * times;
  return *this;
}

Usage::Demands Usage::demands(const Core &core) const {
  const double issue = instructions() / core.issueWidth;
  return {issue, vector / core.vectorPorts, loads / core.loadPorts, stores / core.storePorts, divider,
          memory};
}

double Usage::cycles(const Core &core, double latency) const {
  constexpr double contention = 0.25;
  const Demands busy = demands(core);
  return std::max({busy.issue, busy.vector, busy.loads, busy.stores, busy.divider, busy.memory, latency}) +
         (contention * busy.issue) + stalls;
}

unsigned NodeCosts::lanesOf(Type *type) const {
  const auto *vector = dyn_cast<VectorType>(type);
  return vector ? machine.expectedLanes(vector->getElementCount()) : 1;
}

unsigned NodeCosts::registers(Type *type) const {
  if (!type->isVectorTy())
    return 0;
  const unsigned bits = type->isScalableTy() ? machine.scalableBits() : machine.vectorBits();
  return std::max<uint64_t>(
      1, divideCeil(graph.layout.getTypeSizeInBits(type).getKnownMinValue(), std::max(64U, bits)));
}

std::optional<Index> NodeCosts::strideIn(const Block &loop, const Index &offset) const {
  std::optional<Index> stride = offset.slope(loop.counter);
  if (!stride || stride->terms().empty())
    return stride;
  return stride->substitute([this](Node *symbol) {
    return symbol->isIntrinsic(Intrinsic::vscale) ? Index(machine.expectedLanes(ElementCount::getScalable(1)))
                                                  : Index::of(symbol);
  });
}

/// The cycles for which an access keeps the path from the caches busy.
double NodeCosts::traffic(const Node &access, const Block *loop) const {
  const Node *address = access.pointer();
  if (!loop || address->kind != Kind::Address || !address->index.uses(loop->counter))
    return 0;
  const auto size =
      static_cast<double>(graph.sizeOf(access.accessType()->getScalarType()) * lanesOf(access.accessType()));
  const double near = size / machine.core.bytesPerCycle;
  const std::optional<Index> stride = strideIn(*loop, address->index);
  // A wide loop strides far because it has many parts, which lie side by side.
  const bool far = !stride || !stride->asConstant() ||
                   Interval::exactly(stride->constant()).magnitude() >
                       cacheLine * (loop->role == Block::Role::Widened ? 16 : 1);
  if (!far)
    return near;
  // The lines are still in the cache if the loop around this one keeps to the same ones, or nearly.
  const Block *around = loop->parent;
  while (around && !around->isLoop())
    around = around->parent;
  // A loop that is planned by itself inside another mostly walks the next column each time.
  if (!around && loop->origin->getParentLoop() && !access.accessType()->isVectorTy())
    return std::max(near, machine.core.farAccess / 2);
  const std::optional<Index> drift = around ? strideIn(*around, address->index) : std::nullopt;
  const double fresh = drift && drift->asConstant()
                           ? std::min(1.0, std::abs(static_cast<double>(drift->constant())) / cacheLine)
                           : 1;
  // Of neighbouring accesses, the first in each line pays for it.
  const bool opensLine = !access.accessType()->isVectorTy() ||
                         static_cast<double>(address->index.constant() & (cacheLine - 1)) < size;
  const double lines = opensLine ? std::max(1.0, size / cacheLine) : 0;
  return std::max(near, machine.core.farAccess * lines * (1 + 1.5 * fresh));
}

Usage NodeCosts::accessUsage(const Node &access, const Block *loop) const {
  const bool isStore = access.kind == Kind::Store;
  Usage usage{.memory = traffic(access, loop)};
  double &ports = isStore ? usage.stores : usage.loads;
  auto *type = dyn_cast<VectorType>(access.accessType());
  ports = std::max(1U, registers(access.accessType()));
  if (!type) {
    // Cores move more integers than vectors in a cycle, and a store can take a lane straight from a vector.
    ports = access.accessType()->isFloatingPointTy() ? 1 : machine.core.scalarAccess;
    usage.vector = isStore && access.stored()->is(Instruction::ExtractElement) ? -1 : 0;
    return usage;
  }
  if (!access.pointer()->type->isVectorTy() && !(access.mask && access.mask->type->isVectorTy())) {
    // A vector that is not a whole number of registers moves in several pieces.
    const auto bytes = static_cast<uint64_t>(graph.sizeOf(access.accessType()));
    if (machine.vectorBits() > 0 && !type->isScalableTy())
      ports += std::max(1, popcount(bytes % (machine.vectorBits() / 8))) - 1;
    return usage;
  }
  return access.operation.flags.packed ? packedUsage(access, usage) : irregularUsage(access, usage);
}

Usage NodeCosts::packedUsage(const Node &access, Usage usage) const {
  const bool isStore = access.kind == Kind::Store;
  double &ports = isStore ? usage.stores : usage.loads;
  auto *type = cast<VectorType>(access.accessType());
  if (isStore && machine.packsInQuads(type)) {
    const double quads = static_cast<double>(graph.sizeOf(type)) / 8;
    ports = quads * (type->getScalarSizeInBits() == 8 ? 4 : 3) * machine.core.scalarAccess;
    return usage.add({.scalar = 4 * ports, .vector = 2 * quads});
  }
  if (machine.packs(isStore, type, access.alignment))
    return usage.add({.scalar = 5, .vector = 6});
  ports = lanesOf(type);
  return usage.add({.scalar = 6, .vector = 1, .stalls = machine.core.branchLoss}, ports);
}

/// Adjusts what a plain access would take for a mask or a vector of addresses.
Usage NodeCosts::irregularUsage(const Node &access, Usage usage) const {
  const bool isStore = access.kind == Kind::Store;
  double &ports = isStore ? usage.stores : usage.loads;
  auto *type = cast<VectorType>(access.accessType());
  const bool scattered = access.pointer()->type->isVectorTy();
  const bool masked = access.mask && access.mask->type->isVectorTy();
  const double lanes = lanesOf(type);
  if (!machine.hasMasked(isStore, scattered, type, access.alignment)) {
    ports = lanes;
    usage.vector = type->isScalableTy() ? impossible : lanes * (scattered ? 2 : 1);
    usage.scalar = masked ? 2 * lanes : 0;
    usage.stalls = masked ? lanes * machine.core.branchLoss : 0;
  } else if (scattered) {
    ports = lanes;
    usage.vector = machine.core.fastGather ? lanes / 2 : 2 * lanes;
  } else {
    // A hardware loop absorbs the mask of its own last iteration.
    const bool absorbed = access.mask->operation.flags.fused && access.mask->scope == access.scope &&
                          access.scope->isInnermost();
    usage.vector = absorbed ? 0 : ports * machine.core.maskOverhead;
    usage.stores *= machine.core.maskOverhead > 0 ? machine.core.maskedStore : 1;
  }
  return usage;
}

InstructionCost NodeCosts::shuffleThroughput(const Node &shuffle) const {
  const ArrayRef<int> mask = shuffle.operation.immediates;
  auto *result = cast<VectorType>(shuffle.type);
  auto *input = cast<VectorType>(shuffle.operands[0]->type);
  // A load can fill all lanes by itself.
  if (shuffle.isSplat())
    return isLoadedIntoLane(*shuffle.operands[0]) ? 0 : 1;
  if (mask.size() == 2 * size_t{lanesOf(input)} &&
      ShuffleVectorInst::isIdentityMask(mask, static_cast<int>(mask.size())))
    return 0;
  // Helium reverses each half, and then swaps the halves a word at a time.
  if (!machine.core.resizesAcrossRegisters &&
      ShuffleVectorInst::isReverseMask(mask, static_cast<int>(lanesOf(input))))
    return 5 * registers(result);
  if (result == input && staysInBlocks(mask, std::max(1U, 128 / std::max(8U, shuffle.bits()))))
    return registers(result);
  const bool oneInput = isa_and_nonnull<PoisonValue>(shuffle.operands[1]->constant());
  InstructionCost cost = machine.info.getShuffleCost(
      oneInput ? TTI::SK_PermuteSingleSrc : TTI::SK_PermuteTwoSrc, result, input, mask, perCycle);
  // Targets have better sequences, or instructions, for whole records than for shuffles in general.
  const auto asRecords = [&](unsigned opcode, Type *records, unsigned fields, unsigned shares) {
    const InstructionCost whole = machine.info.getInterleavedMemoryOpCost(
        opcode, records, fields, to_vector(seq(fields)), Align(), 0, perCycle);
    cost = std::min(cost, std::max<InstructionCost>(0, whole - registers(records) + (shares - 1)) / shares);
  };
  const unsigned ratio = lanesOf(input) / mask.size();
  if (oneInput && ratio > 1 && ShuffleVectorInst::isDeInterleaveMaskOfFactor(mask, ratio))
    asRecords(Instruction::Load, input, ratio, ratio);
  else if (!oneInput && mask.size() > lanesOf(input) && mask[0] == 0 && mask[1] > 1 &&
           ShuffleVectorInst::isInterleaveMask(mask, mask.size() / mask[1], 2 * lanesOf(input)))
    asRecords(Instruction::Store, result, mask.size() / mask[1], 1);
  return cost;
}

InstructionCost NodeCosts::throughput(const Node &node) const {
  const TargetTransformInfo &info = machine.info;
  const Operation &operation = node.operation;
  const unsigned opcode = operation.opcode;
  const ArrayRef<Node *> operands = node.operands;
  // Every vector unit multiplies words into double words, though not all multiply double words.
  if (opcode == Instruction::Mul && node.bits() == 64 && node.type->isVectorTy() &&
      all_of(operands, isExtendedWord))
    return registers(node.type);
  if (Instruction::isBinaryOp(opcode) || Instruction::isUnaryOp(opcode))
    return info.getArithmeticInstrCost(opcode, node.type, perCycle, infoOn(operands.front()),
                                       infoOn(operands.back()));
  if (opcode == Instruction::BitCast && operands[0]->bits() == 1)
    return 2;
  if (Instruction::isCast(opcode) && !machine.core.resizesAcrossRegisters &&
      registers(node.type) != registers(operands[0]->type))
    return 2 * lanesOf(node.type);
  if (Instruction::isCast(opcode))
    return info.getCastInstrCost(opcode, node.type, operands[0]->type, contextOf(node), perCycle);
  switch (opcode) {
  case Instruction::ICmp:
  case Instruction::FCmp:
    return info.getCmpSelInstrCost(opcode, operands[0]->type, node.type, operation.predicate, perCycle,
                                   infoOn(operands[0]), infoOn(operands[1]));
  case Instruction::Select:
    return node.bits() == 1 ? 1 : std::max(1U, registers(node.type));
  case Instruction::ShuffleVector:
    return shuffleThroughput(node);
  case Instruction::ExtractElement:
    return 2;
  case Instruction::InsertElement:
    return isLoadedIntoLane(node) ? 0 : 1;
  case Instruction::GetElementPtr:
    return registers(node.type);
  case Instruction::Call:
    return info.getIntrinsicInstrCost(
        {operation.intrinsic, node.type,
         map_to_vector(operands, [](const Node *operand) { return operand->type; }),
         operation.flags.fastMath},
        perCycle);
  default:
    return 0;
  }
}

Usage NodeCosts::operationUsage(const Node &node) const {
  if (node.isBulkMemory() || node.operation.callee)
    return {.stalls = callCycles * (node.type->isVectorTy() ? 2 : 1)};
  if (node.operation.flags.fused)
    return {.vector = node.is(Instruction::Trunc) ? 1.0 : 0.0};
  if (Intrinsic::isTargetIntrinsic(node.operation.intrinsic) ||
      node.isIntrinsic(Intrinsic::vector_partial_reduce_add))
    return {.vector = 1};
  if (const std::optional<unsigned> fields = fieldsShuffledBy(node))
    return {.vector = static_cast<double>(*fields)};
  const double lanes = lanesOf(node.type);
  if (dividesIntegers(node) && !node.type->isScalableTy())
    return {.scalar = lanes,
            .vector = node.type->isVectorTy() ? 3 * lanes : 0,
            .divider = lanes * machine.core.integerDivide};
  const InstructionCost cost = throughput(node);
  const double count = cost.isValid() ? static_cast<double>(cost.getValue()) : impossible;
  if (dividesFloats(node))
    return {.vector = 1, .divider = count / 2};
  // An intrinsic that costs this much for each lane is a library call.
  if (node.is(Instruction::Call) && count >= callCycles * lanes && !node.operands.empty() &&
      node.operands.back()->type == node.type)
    return {.stalls = count};
  const bool inVectorUnit = node.type->isVectorTy() || node.type->isFloatingPointTy() ||
                            (!node.operands.empty() && (node.operands[0]->type->isVectorTy() ||
                                                        node.operands[0]->type->isFloatingPointTy()));
  const bool isArithmetic = node.type->isVectorTy() && Instruction::isBinaryOp(node.operation.opcode);
  return inVectorUnit ? Usage{.vector = count * (isArithmetic ? machine.core.vectorPrice : 1)}
                      : Usage{.scalar = count};
}

Usage NodeCosts::usage(const Node &node, const Block *loop) const {
  if (node.isLoadOrStore())
    return accessUsage(node, loop);
  if (node.kind == Kind::Op || node.kind == Kind::Effect)
    return operationUsage(node);
  if (node.kind == Kind::Index)
    return {.scalar = static_cast<double>(node.index.terms().size())};
  // Strength reduction turns an address that follows counters into an addressing mode.
  if (node.kind == Kind::Address && loop && loop->contains(node.pointer()))
    return {.scalar = 0.5};
  return {};
}

// Scalable vectors are never taken apart into lanes, however long an instruction works on them.
double NodeCosts::instructions(const Node &node, const Usage &usage) const {
  Type *type = node.isLoadOrStore() ? node.accessType() : node.type;
  return isa<ScalableVectorType>(type) ? std::min<double>(usage.instructions(), registers(type))
                                       : usage.instructions();
}

double NodeCosts::latency(const Node &node) const {
  const Core &core = machine.core;
  const unsigned opcode = node.operation.opcode;
  if (node.kind == Kind::Load)
    return 4;
  if (node.is(Instruction::Freeze) || node.kind == Kind::Address)
    return 0;
  if (dividesFloats(node) || (Instruction::isIntDivRem(opcode) && !isPowerOfTwo(node.operands[1])))
    return 3 * core.floatLatency;
  if (node.isIntrinsic(Intrinsic::vector_reduce_fadd))
    return core.floatLatency * lanesOf(node.operands[1]->type);
  if (node.type->isFPOrFPVectorTy() && !node.is(Instruction::Select) && !node.is(Instruction::ShuffleVector))
    return core.floatLatency;
  if (opcode == Instruction::Mul)
    return core.multiplyLatency;
  return node.type->isVectorTy() ? core.vectorLatency : 1;
}

} // namespace gyre

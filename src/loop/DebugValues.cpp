#include "loop/DebugValues.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DebugProgramInstruction.h"

using namespace llvm;

namespace gyre {
namespace {

void forEachValueRecord(const Loop &loop, function_ref<void(DbgVariableRecord &)> visit) {
  if (!loop.getHeader()->getParent()->getSubprogram())
    return;
  for (BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      for (DbgVariableRecord &record : filterDbgVars(instruction.getDbgRecordRange()))
        if (record.isDbgValue())
          visit(record);
}

/// A cast is a pair of conversions: to the type that it starts from, and to the new one.
DIExpression *untyped(DIExpression &expression, uint64_t wordBits) {
  const SmallVector<DIExpression::ExprOperand> old = to_vector(expression.expr_ops());
  const auto converts = [&](size_t at) {
    return at < old.size() && old[at].getOp() == dwarf::DW_OP_LLVM_convert && old[at].getArg(0) <= wordBits;
  };
  SmallVector<uint64_t, 32> operations;
  for (size_t at = 0; at < old.size(); ++at) {
    if (!converts(at) || !converts(at + 1)) {
      old[at].appendToVector(operations);
      continue;
    }
    const uint64_t from = old[at].getArg(0);
    const uint64_t to = old[++at].getArg(0);
    if (from < to && old[at].getArg(1) == dwarf::DW_ATE_signed)
      operations.append({dwarf::DW_OP_constu, wordBits - from, dwarf::DW_OP_shl, dwarf::DW_OP_constu,
                         wordBits - from, dwarf::DW_OP_shra});
    else
      operations.append(
          {dwarf::DW_OP_constu, maskTrailingOnes<uint64_t>(std::min(from, to)), dwarf::DW_OP_and});
  }
  return DIExpression::get(expression.getContext(), operations);
}

} // namespace

void forgetVariablesOf(const Loop &loop) {
  BasicBlock *preheader = loop.getLoopPreheader();
  DenseSet<DebugVariable> forgotten;
  forEachValueRecord(loop, [&](DbgVariableRecord &record) {
    if (!forgotten.insert(DebugVariable(&record)).second)
      return;
    DbgVariableRecord *unknown = record.clone();
    unknown->setKillLocation();
    preheader->insertDbgRecordBefore(unknown, preheader->getTerminator()->getIterator());
  });
}

void untypeDescriptions(const Loop &loop) {
  forEachValueRecord(loop, [&](DbgVariableRecord &record) {
    if (record.hasArgList())
      record.setExpression(
          untyped(*record.getExpression(), loop.getHeader()->getDataLayout().getPointerSizeInBits()));
  });
}

} // namespace gyre

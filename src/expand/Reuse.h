// Finding values that the function already computes. Equal expressions do not make two values
// interchangeable: one may be poison where the other is not.
#pragma once

#include "llvm/Analysis/ScalarEvolution.h"

namespace gyre {

/// Whether `value`, which computes `expression`, is poison only where the expression's own leaves are.
bool addsNoPoison(const llvm::SCEV *expression, llvm::Value *value, llvm::ScalarEvolution &evolution);

/// The instruction that advances a header phi by applying one operation directly to it, with invariant
/// other operands; null if there is none.
llvm::Instruction *directIncrement(const llvm::PHINode &phi, const llvm::Loop &loop);

/// Whether the start and the step of a phi with a direct increment add no poison. Its flags still may.
bool inputsAddNoPoison(llvm::PHINode &phi, const llvm::Loop &loop, llvm::ScalarEvolution &evolution);

/// Whether a header phi can take new users as it stands.
bool isReusablePhi(llvm::PHINode &phi, const llvm::Loop &loop, llvm::ScalarEvolution &evolution);

using Candidates = llvm::SmallDenseMap<const llvm::SCEV *, llvm::TinyPtrVector<llvm::Instruction *>, 16>;

/// Instructions that may compute parts of `expression`, by what they compute: a bounded walk from its leaves
/// and its loops' phis to their users.
Candidates findCandidates(const llvm::SCEV *expression, llvm::ScalarEvolution &evolution);

} // namespace gyre

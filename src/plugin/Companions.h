// LLVM's own passes, where the stages need them at another place than LLVM puts them.
#pragma once

#include "llvm/IR/PassManager.h"
#include "llvm/Transforms/Scalar/LoopPassManager.h"

namespace gyre {

using AddPasses = void (*)(llvm::FunctionPassManager &);

/// Simplified, rotated loops in LCSSA form, and the vector library's mappings.
void addNestPreparation(llvm::FunctionPassManager &passes);
/// Simplified loops in LCSSA form.
void addLoopForm(llvm::FunctionPassManager &passes);
/// Turns local arrays into registers, and folds what straight-line copies of a body have in common.
void addScalarCleanUp(llvm::FunctionPassManager &passes);
/// Folds the copies of a body, and hoists a remainder's set-up out of enclosing loops.
void addUnrollCleanUp(llvm::FunctionPassManager &passes);

/// Takes invariant exits out of loops: those that the simplify stage has just made, and those of outer loops
/// whose unswitching is held back. An outer loop is never copied for it, so no nest is disguised.
void addExitUnswitching(llvm::LoopPassManager &passes, bool mayCopy, bool outerLoopsHeld);
/// The unswitching of loops that contain loops that was held back for the nest stage.
void addOuterUnswitching(llvm::FunctionPassManager &passes);

/// `#pragma clang loop distribute`, whose pieces the nest stage must see.
void addRequestedDistribution(llvm::FunctionPassManager &passes);
/// Warns of the pragmas that no stage has either obeyed or warned of.
void addPendingRequestWarnings(llvm::FunctionPassManager &passes);
/// Writes -fno-vectorize on each loop that has no pragma, since the linker never sees that option.
void addNoVectorizeMarks(llvm::FunctionPassManager &passes);

} // namespace gyre

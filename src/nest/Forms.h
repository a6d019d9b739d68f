#pragma once

#include "nest/Prover.h"

namespace gyre {

/// How an index relates to the integer it describes.
enum class Reading : uint8_t {
  Modular, ///< They are equal modulo 2^width.
  Signed,  ///< The index is the integer read as signed.
  Unsigned
};

/// A value as an index, added to `base` for a pointer.
struct Form {
  Index index;
  Node *base = nullptr;
  /// What must hold for this to be so. Unlike a nest's assumptions, these may vary with counters.
  Assumptions needs{};
};

/// Finds the index that a value of a nest follows. This is where inductions are recognised: a
/// carry that each iteration advances by an amount which is the same in all of them.
class Forms {
public:
  /// A hopeful reader takes arithmetic not to wrap and inner loops to run, and says so in `needs`.
  enum class Outlook : uint8_t { Certain, Hopeful };
  Forms(const Nest &nest, Outlook outlook, Budget &budget);

  /// The form of an integer or pointer whenever `where` runs. A modular reading fails only for other types.
  std::optional<Form> read(Node *value, Reading reading, const Block &where);
  /// The form of a carried value, if it is an induction.
  std::optional<Form> induction(const Carry &carry, Reading reading);

  /// The form of a carried value after the first iteration, which is also known if its update ignores it.
  std::optional<Form> afterIterations(const Carry &carry, Reading reading);

private:
  std::optional<Form> modular(Node *value, const Block &where);
  std::optional<Form> exact(Node *value, Reading reading, const Block &where);
  std::optional<Form> derive(Node *value, Reading reading, const Block &where);
  std::optional<Form> deriveCast(Node *value, Reading reading, const Block &where);
  std::optional<Form> deriveArithmetic(Node *value, Reading reading, const Block &where);
  std::optional<Form> generalArm(const Node *select, Reading reading, const Block &where);
  std::optional<Form> deriveShiftDown(Node *value, const Block &where);
  std::optional<Form> eitherArm(const Node *select, llvm::function_ref<std::optional<Form>(Node *)> formOf);
  std::optional<Form> deriveAddress(Node *value, const Block &where);
  std::optional<Form> deriveResult(Node *value, Reading reading);
  std::optional<Form> lowBits(Node *value, unsigned bits, Reading reading, const Block &where);
  std::optional<Form> fitted(Form form, unsigned bits, Reading reading, bool mayNeed, const Block &where);
  std::optional<Form> advance(Node *value, const Carry &carry, Reading reading, unsigned depth);
  std::optional<Form> advanceOnOneBranch(const Carry &carry, const Form &start, Reading reading);
  std::optional<Form> netAdvance(const Carry &carry);
  std::optional<Form> trailing(const Carry &carry, const Form &start, Reading reading);
  std::optional<std::pair<Node *, Assumption>> ordinaryArm(const Node *select) const;
  std::optional<Form> opaque(Node *value, Reading reading);
  void forgetFormsUsing(const Node *carried);

  Graph &graph;
  bool hopeful;
  Budget &budget;
  /// Invariant conditions under which inner loops run.
  llvm::SmallVector<Literal, 4> entries;
  llvm::DenseMap<std::tuple<const Node *, Reading, const Block *>, std::optional<Form>> forms;
  llvm::DenseMap<std::pair<const Node *, Reading>, std::optional<Form>> inductions;
};

/// What a guard must test for `needs` to hold whenever `where` runs, if it can.
std::optional<Assumptions> testable(llvm::ArrayRef<Assumption> needs, const Block &where, Graph &graph,
                                    Budget &budget);
/// Turns `needs` into assumptions of the nest. False, with the nest unchanged, if a guard cannot test them.
bool commit(Nest &nest, llvm::ArrayRef<Assumption> needs, const Block &where, Budget &budget);

/// Whether values of the type can have a form.
bool hasForm(const llvm::Type *type);

} // namespace gyre

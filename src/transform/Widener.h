#pragma once

#include "nest/Rewrite.h"
#include "target/Machine.h"
#include "transform/Lanes.h"
#include "transform/Narrow.h"
#include "transform/Plan.h"
#include "transform/Widenable.h"

#include <deque>

namespace gyre {

/// Builds the loop for one step of a widening. Each source value that varies becomes one vector for each
/// part; the others stay scalar. Values are in Widener.cpp, steps in WidenSteps.cpp and carried values in
/// WidenCarries.cpp.
class Widener {
public:
  /// `outside` maps the values from outside the source loop.
  Widener(const Widenable &subject, const Lockstep &lockstep, WideStep step, const Machine &machine,
          Substitution &outside);

  /// Appends to `into` a loop of `count` wide iterations that starts at source iteration `first`, with the
  /// source's carried values at `state`. Gives their values afterwards.
  OrRefusal<llvm::SmallVector<Node *, 4>> run(Block &into, const Index &first, const Index &count,
                                              llvm::ArrayRef<Node *> state);

private:
  using Parts = llvm::SmallVector<Node *, 4>;
  /// Makes a recurrence's scalar value after the wide loop, once its body is complete.
  using Finisher = std::function<Node *()>;

  // Values.
  Node *vector(Node *node, unsigned part);
  Parts allParts(Node *node);
  Substitution &laneMap(unsigned part, unsigned number);
  Node *lane(Node *node, unsigned part, unsigned number) { return laneMap(part, number)(node); }
  void findAddressWork();
  /// A vector if the mask varies, and otherwise a scalar or null.
  Node *maskFor(Node *mask, unsigned part);
  /// A scalar mask that is true if any lane's is.
  Node *anyLane(Node *mask);
  Node *compute(Node *node, unsigned part);
  Node *computeOp(Node *node, unsigned part);
  Node *indexVector(const Index &index, llvm::Type *type, unsigned part);
  Node *progression(const Index &index, const Index &stride, llvm::Type *type, unsigned part);
  Node *addressVector(Node *address, unsigned part);
  /// The operation on whole vectors, with its operands; nothing if it can only run lane by lane.
  std::optional<Operation> wideOperation(const Node &node, unsigned part, Parts &operands);
  Node *byLanes(llvm::function_ref<Node *(unsigned number)> make);
  /// The source iteration of a lane.
  Index iteration(unsigned part, const Index &number);
  /// Adds a carry to the wide loop, and gives its position.
  size_t addCarry(Node *start) { return graph.carry(*wide, start); }
  void requireExactFloats(const Node &node);

  // Steps. `active` masks the lanes that do not run the enclosing inner loops.
  void widenGroup(const Group &group, Block &into, Node *active);
  void widenLoop(const Block &inner, Block &into, Node *active);
  void widenEffect(Node &effect, Block &into, Node *mask);
  void widenAccess(Node &access, Block &into, Node *mask);
  void accessContiguous(Node &access, bool reversed, Block &into, Node *mask);
  void accessScattered(Node &access, Block &into, Node *mask);
  void loadRecords(const Group &group, int64_t stride, Block &into);
  void storeRecords(const Group &group, int64_t stride, Block &into);
  void stepByLanes(Node &step, Block &into, Node *mask);
  void loadEachLane(Node &load, Block &into);
  /// The address of an access whose stride is known, in the given lane, plus some bytes.
  Node *addressAt(const Node &access, unsigned part, const Index &number, int64_t bytes = 0);
  Node *append(const Node &model, Block &into, llvm::Type *type, llvm::ArrayRef<Node *> operands, Node *mask);
  void define(const Node &node, unsigned part, Node *value) { vectors[{&node, part}] = value; }

  // Carried values.
  Finisher startReduction(const Recurrence &recurrence, Node *start);
  Finisher startSelection(const Recurrence &recurrence, Node *start);
  Finisher startDelay(const Recurrence &recurrence, Node *start);
  Finisher startFloatInduction(const Recurrence &recurrence, Node *start);
  Finisher startSerial(const Recurrence &recurrence, Node *start);
  /// Carries one vector per part through the selects of `recurrence`, with `assigned` for the new values.
  Parts followSelects(const Recurrence &recurrence, Node *start,
                      llvm::function_ref<Node *(Node *, unsigned)> assigned);
  Node *accumulate(const Recurrence &recurrence, Node *node, unsigned part);
  Node *delayed(const Recurrence &recurrence, unsigned part);
  void runSerial(const Recurrence &recurrence);
  /// The recurrence that gives `node` its vectors in a way of its own, or null.
  const Recurrence *recurrenceOf(const Node *node) const;

  const Widenable &subject;
  const Block &source;
  const Varying &varying;
  const Lockstep &lockstep;
  const Machine &machine;
  Graph &graph;
  Lanes lanes;
  unsigned parts;
  Narrower narrower;
  /// For values that do not vary. The source's counter maps to the first lane's iteration.
  Substitution uniform;
  Block *wide = nullptr;
  Index firstIteration;
  llvm::DenseMap<std::pair<const Node *, unsigned>, Node *> vectors;
  std::deque<std::optional<Substitution>> scalars;
  /// The carry of the wide loop that holds each delay's last vector, or each serial value.
  llvm::DenseMap<const Node *, size_t> carryFor;
  llvm::DenseMap<const Node *, Node *> progressions;
  /// The short computations behind scattered addresses, which are cheaper to repeat for each lane than to
  /// extract.
  llvm::SmallPtrSet<const Node *, 8> addressWork;
  std::optional<Refusal> failure;
};

} // namespace gyre

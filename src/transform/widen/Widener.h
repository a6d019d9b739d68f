#pragma once

#include "nest/Rewrite.h"
#include "target/Machine.h"
#include "transform/Plan.h"
#include "transform/widen/Lanes.h"
#include "transform/widen/Narrow.h"
#include "transform/widen/WideCarry.h"
#include "transform/widen/Widenable.h"

#include <deque>

namespace gyre {

/// Builds the loop for one step of a widening. Each source value that varies becomes one vector for each
/// part; the others stay scalar. This class maps values; WidenSteps.h and WideCarry.h do the rest with it.
class Widener {
public:
  using Parts = llvm::SmallVector<Node *, 4>;

  /// The source iterations that a step starts at and that are left then, and the wide iterations it runs.
  struct Range {
    Index first;
    Index left;
    Index count;
  };

  /// `outside` maps the values from outside the source loop.
  Widener(const Widenable &subject, const Lockstep &lockstep, WideStep step, const Machine &machine,
          Substitution &outside);

  /// Appends the wide loop to `into`, with the source's carried values at `state`. Gives their values after
  /// it.
  Parts run(Block &into, const Range &ofStep, llvm::ArrayRef<Node *> state);

  Node *vector(Node *node, unsigned part);
  Parts allParts(Node *node);
  Substitution &laneMap(unsigned part, unsigned number);
  Node *lane(Node *node, unsigned part, unsigned number) { return laneMap(part, number)(node); }
  void define(const Node &node, unsigned part, Node *value) { vectors[{&node, part}] = value; }
  /// A vector if the mask varies, and otherwise a scalar or null.
  Node *maskFor(Node *mask, unsigned part);
  /// A scalar mask that is true if any lane's is.
  Node *anyLane(Node *mask);
  /// `value` in the lanes that hold an iteration, and `otherwise` in those that a masked step leaves empty.
  Node *inRangeOr(Node *value, Node *otherwise) {
    return graph.select(maskFor(inRange, 0), value, otherwise);
  }
  /// The last lane that holds an iteration in the last wide iteration.
  [[nodiscard]] Index finalLane() const;
  /// The operation on whole vectors, with its operands; nothing if it can only run lane by lane.
  std::optional<Operation> wideOperation(const Node &node, unsigned part, Parts &operands);
  Node *byLanes(llvm::function_ref<Node *(unsigned number)> make);
  /// The source iteration of a lane.
  Index iteration(unsigned part, const Index &number);
  /// Whether the node is part of a short computation behind a scattered address, which is cheaper to repeat
  /// for each lane than to extract.
  [[nodiscard]] bool isAddressWork(const Node *node) const { return addressWork.contains(node); }

  /// Adds a carry to the wide loop. The copy that is returned has no `next`: `close` sets it.
  Carry open(Node *start) { return wide->carries[graph.carry(*wide, start)]; }
  void close(const Carry &carry, Node *next);

  /// Where steps go that follow the wide loop.
  Block &after() { return *wide->parent; }

  /// The recurrence that the node is a value or a part of, or null.
  WideCarry *carrierOf(const Node *node) const;
  /// Forgets the values inside an inner loop, so that its body can be widened again.
  void forget(const Block &inner);
  [[nodiscard]] bool mayRunInBlocks(const Node &access) const {
    return !lockstep.entangled.contains(&access);
  }
  [[nodiscard]] bool hasConstantRange() const { return range.left.asConstant().has_value(); }

  void requireExactFloats(const Node &node);
  void fail(const llvm::Twine &cause) { failure = refuse(cause); }

  const Widenable &subject;
  const Block &source;
  const Varying &varying;
  const Machine &machine;
  Graph &graph;
  Lanes lanes;
  unsigned parts;
  Narrower narrower;
  /// For values that do not vary. The source's counter maps to the first lane's iteration.
  Substitution uniform;
  /// In a masked step, the source-level condition that a lane holds an iteration; otherwise null.
  Node *inRange = nullptr;
  /// Set if something could not be widened, which makes the loop unusable.
  std::optional<Refusal> failure;

private:
  void maskTail();
  void widenSteps();
  void findAddressWork();
  Node *compute(Node *node, unsigned part);
  Node *computeOp(Node *node, unsigned part);
  Node *indexVector(const Index &index, llvm::Type *type, unsigned part);
  Node *progression(const Index &index, const Index &stride, llvm::Type *type, unsigned part);
  Node *addressVector(Node *address, unsigned part);

  const Lockstep &lockstep;
  bool masked;
  Block *wide = nullptr;
  Range range;
  llvm::SmallVector<std::unique_ptr<WideCarry>, 2> carriers;
  llvm::DenseMap<std::pair<const Node *, unsigned>, Node *> vectors;
  std::deque<std::optional<Substitution>> scalars;
  llvm::DenseMap<const Node *, Node *> progressions;
  llvm::SmallPtrSet<const Node *, 8> addressWork;
};

} // namespace gyre

// The nest: a tree of blocks. A block lists its effects in order, each under an optional mask. Pure values
// have no position and are shared; Schedule.h gives them one. Verify.cpp lists the invariants.
#pragma once

#include "nest/Index.h"

#include "llvm/ADT/FoldingSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/ConstantRange.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Intrinsics.h"

#include <vector>

namespace llvm {
class Loop;
} // namespace llvm

namespace gyre {

struct Block;
class Graph;

enum class Kind : uint8_t {
  Input,   ///< A constant, or a value from outside the nest.
  Counter, ///< The iterations that a loop has completed. It appears only as a symbol of an index.
  Trips,   ///< The root's counter once the root has stopped. It too is only a symbol.
  Carried, ///< A carried value at the start of an iteration.
  Result,  ///< A carried value after its block.
  Index,   ///< An index, wrapped to the node's type.
  Address, ///< A pointer plus an index, in bytes.
  Op,      ///< An LLVM instruction or intrinsic that is safe to run anywhere.
  // The rest are steps: they stand in a block's list.
  Effect, ///< An operation that may trap or is a call, memset or memcpy.
  Load,   ///< Operand: a pointer, or a vector of them.
  Store,  ///< Operands: a pointer or a vector of them, and the value.
  Nested, ///< A loop or a condition.
  Resume, ///< Leaves the nest for the source loop, whose header phis take the operands.
};

struct Flags {
  bool noUnsignedWrap = false;
  bool noSignedWrap = false; ///< On an address: `nusw`.
  bool exact = false;
  bool disjoint = false;
  bool nonNegative = false;
  /// A minimum, maximum or quotient of an index that does not wrap, so bounding the index bounds the node.
  bool monotone = false;
  /// A load that may run past the end of its object, within a page that the source reads.
  bool readsAhead = false;
  /// A load or store of just the lanes of its mask, which lie side by side in memory.
  bool packed = false;
  /// The back end folds the node into the one instruction that uses it.
  bool fused = false;
  llvm::FastMathFlags fastMath{};
};

struct Operation {
  unsigned opcode = 0;
  llvm::CmpInst::Predicate predicate = llvm::CmpInst::BAD_ICMP_PREDICATE;
  llvm::Intrinsic::ID intrinsic = llvm::Intrinsic::not_intrinsic;
  llvm::Function *callee = nullptr;
  Flags flags{};
  /// A shuffle's mask, an aggregate's indices, the scale of a vector of addresses, or the bytes of an alloca.
  llvm::SmallVector<int, 0> immediates{};
};

/// Of the stack space that an alloca node stands for.
inline constexpr llvm::Align scratchAlignment = llvm::Align::Constant<64>();

/// A value or a step. Pure nodes never change, and are younger than their operands.
struct Node : llvm::FoldingSetNode {
  Kind kind = Kind::Input;
  unsigned id = 0;
  llvm::Type *type = nullptr;
  /// A step's own block; for a pure node, the innermost block in which it varies.
  Block *scope = nullptr;
  /// For an index or address, its symbols (after an address's base).
  llvm::SmallVector<Node *, 3> operands;
  /// A step runs only where its mask is true, and gives poison elsewhere. Null means always.
  Node *mask = nullptr;
  Operation operation;
  Index index;
  llvm::Align alignment;
  /// Those of an access's alias tags that hold across the whole nest.
  llvm::AAMDNodes tags;
  /// For a step: the source gets here only if an earlier check passes.
  bool afterCheck = false;
  /// The block that a Nested step runs, or that a Result comes from.
  Block *block = nullptr;
  /// The instruction this stands for, for positions and aliasing.
  llvm::Instruction *origin = nullptr;
  /// An equal value that is available before the nest.
  llvm::Value *existing = nullptr;
  /// Of a pure node's profile.
  unsigned hash = 0;
  /// Cached by Ranges.h.
  mutable std::optional<llvm::ConstantRange> knownRange;

  [[nodiscard]] bool isStep() const { return kind >= Kind::Effect; }
  [[nodiscard]] bool isPure() const { return kind >= Kind::Index && kind <= Kind::Op; }
  [[nodiscard]] bool is(unsigned opcode) const { return kind == Kind::Op && operation.opcode == opcode; }
  [[nodiscard]] bool isIntrinsic(llvm::Intrinsic::ID which) const { return operation.intrinsic == which; }
  [[nodiscard]] bool isLoadOrStore() const { return kind == Kind::Load || kind == Kind::Store; }
  /// A shuffle that repeats the first lane.
  [[nodiscard]] bool isSplat() const;
  [[nodiscard]] bool setsErrno() const {
    return kind == Kind::Effect && operation.callee && origin->mayWriteToMemory();
  }
  /// memset, memcpy or memmove.
  [[nodiscard]] bool isBulkMemory() const;
  /// For an access: the scratch space that it lies in, or null. Its origin is then no access.
  [[nodiscard]] const Node *scratch() const;
  [[nodiscard]] llvm::Constant *constant() const;
  /// The value of an integer constant or a splat of one.
  [[nodiscard]] const llvm::APInt *integer() const;
  [[nodiscard]] unsigned bits() const { return type->getScalarSizeInBits(); }
  [[nodiscard]] Node *pointer() const { return operands[0]; }
  [[nodiscard]] Node *stored() const { return operands[1]; }
  [[nodiscard]] llvm::Type *accessType() const { return kind == Kind::Store ? stored()->type : type; }
  /// Whether the value is the same throughout the nest.
  [[nodiscard]] bool isInvariant() const;

  /// Weakens this access's alignment and tags so that it can do the work of `other` too.
  void standFor(const Node &other);

  void Profile(llvm::FoldingSetNodeID &key) const; // NOLINT(readability-identifier-naming): LLVM's name
};

/// `value` is `start` in the first iteration and the previous `next` afterwards. `result` is the last `next`,
/// or `start` if the block's mask is false.
struct Carry {
  Node *value = nullptr;
  Node *start = nullptr;
  Node *next = nullptr;
  Node *result = nullptr;
};

/// The top of the nest, or a loop, which runs at least once where its mask is true. A condition is a loop
/// with a count of one.
struct Block {
  Block *parent = nullptr;
  unsigned depth = 0;
  /// The Nested step that runs this block.
  Node *owner = nullptr;
  std::vector<Node *> steps;
  llvm::SmallVector<Carry, 2> carries;

  /// Null only for the top.
  Node *counter = nullptr;
  /// A loop has a count, or else goes round again while `repeat` holds.
  std::optional<Index> count;
  Node *repeat = nullptr;
  /// Without a count: for each exit, the condition under which it is not taken.
  llvm::SmallVector<Node *, 1> stays;
  bool leavesAtLatch = false;
  /// For a root with exits that depend on data: if there are other exits too, the iterations in which none of
  /// those is taken, unsigned. `stays` then lists only those.
  Node *limit = nullptr;
  /// Conditions that the source tests and the block does not: the guard must show that they always hold.
  llvm::SmallVector<Node *, 0> checks;
  /// Indices that are not negative whenever the block runs.
  llvm::SmallVector<Index, 2> facts;
  const llvm::Loop *origin = nullptr;

  /// Bounds on symbols of this block that follow no counter, for guards to use. No copy inherits them.
  struct Span {
    const Node *symbol;
    Index least;
    Index greatest;
  };
  llvm::SmallVector<Span, 0> spans;
  /// A pragma says that no iteration depends on another through memory. No copy inherits that.
  bool parallel = false;
  /// The guard makes sure that, within one run of this block, accesses with different bases never collide.
  bool basesApart = false;
  /// What a transform made of the source loop. `InLanes` is an inner loop of a widened one.
  enum class Role : uint8_t { Source, Widened, InLanes, Remainder } role = Role::Source;
  /// A widened loop that runs only what a wider one leaves.
  bool followsWider = false;
  /// A loop's expected iterations each time it is entered; for a condition, the chance that it holds.
  double expectedRuns = 1;

  [[nodiscard]] bool isLoop() const { return counter && count != Index(1); }
  [[nodiscard]] bool isInnermost() const;
  [[nodiscard]] bool keepsBasesApart() const { return basesApart || (parent && parent->keepsBasesApart()); }
  /// True for the block itself too.
  [[nodiscard]] bool contains(const Block *other) const;
  [[nodiscard]] bool contains(const Node *node) const { return contains(node->scope); }
  [[nodiscard]] bool variesIn(const Index &index) const;
  /// The carry whose value or result is `node`.
  [[nodiscard]] const Carry &carryOf(const Node *node) const;
};

/// Something that a guard must test. Its symbols are invariant in the nest.
struct Assumption {
  enum class Form : uint8_t { NonNegative, Representable, Holds } form;
  Index index{};
  Node *condition = nullptr;
  /// How many overlap tests went into the condition.
  unsigned overlapTests = 0;
  /// One of them may well fail on ordinary input.
  bool doubtful = false;

  static Assumption nonNegative(const Index &index) { return {Form::NonNegative, index}; }
  /// The index can be evaluated in 64 bits.
  static Assumption representable(const Index &index) { return {Form::Representable, index}; }
  static Assumption holds(Node *condition) { return {Form::Holds, 0, condition}; }
  bool operator==(const Assumption &) const = default;
};
using Assumptions = llvm::SmallVector<Assumption, 2>;

/// One way out of the source loop, and the values that the target's phis take.
struct Exit {
  llvm::BasicBlock *from = nullptr;
  llvm::BasicBlock *target = nullptr;
  /// Null for the last exit, which is taken when no other is.
  Node *taken = nullptr;
  llvm::SmallVector<Node *, 2> values{};
};

/// Memory at a fixed address that the nest keeps in a value: the loads and stores it replaced, in no block.
using Cell = llvm::SmallVector<Node *, 2>;

/// Stands for its source loop wherever the assumptions hold and no other access touches a cell.
struct Nest {
  Graph *graph = nullptr;
  const llvm::Loop *source = nullptr;
  Block *top = nullptr;
  /// The block that stands for `source`; null once the nest is complete.
  Block *root = nullptr;
  Node *trips = nullptr;
  /// Empty if the root leaves its last iterations to the source loop.
  llvm::SmallVector<Exit, 1> exits{};
  /// The values of the source's header phis before the root, and after `trips` iterations of it.
  llvm::SmallVector<Node *, 4> entryState{};
  llvm::SmallVector<Node *, 4> finalState{};
  Assumptions assumptions{};
  llvm::SmallVector<Cell, 2> cells{};

  /// About how often the source's deepest body runs, or null. It only ever chooses between equal results.
  Node *work = nullptr;
  /// It is not worth more code in later stages.
  bool runsSeldom = false;

  /// Records assumptions, which later proofs may then use.
  void assume(llvm::ArrayRef<Assumption> more);
};

/// Visits the steps in program order, a Nested step before the steps inside it.
void forEachStep(const Block &block, llvm::function_ref<void(Node *)> visit);
/// The loops within `block`, itself included, in program order.
llvm::SmallVector<Block *, 4> loopsIn(Block &block);
/// Visits what a step reads; for a Nested step that includes everything read inside it.
void forEachInput(const Node &step, llvm::function_ref<void(Node *)> visit);
/// Visits `root` and, where `descend` says so, the operands of pure nodes: each node once per `seen`.
void visitValues(Node *root, llvm::SmallPtrSetImpl<Node *> &seen, llvm::function_ref<bool(Node *)> descend);

/// Whether the value follows a loop that lies around the nest.
bool variesAround(Node *value, const Nest &nest);

/// Whether the value is computed from a load or another step of the current iteration.
bool dependsOnStep(Node *value);

} // namespace gyre

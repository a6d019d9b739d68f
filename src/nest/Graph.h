#pragma once

#include "nest/LinearSystem.h"
#include "nest/Nest.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/Support/Allocator.h"

/// Spares the set from profiling a node again, but to confirm a match.
template <> struct llvm::FoldingSetTrait<gyre::Node> : DefaultFoldingSetTrait<gyre::Node> {
  // NOLINTBEGIN(readability-identifier-naming): LLVM's names
  static unsigned ComputeHash(const gyre::Node &node, FoldingSetNodeID & /*scratch*/) { return node.hash; }
  static bool Equals(gyre::Node &node, const FoldingSetNodeID &key, unsigned hash,
                     FoldingSetNodeID &scratch) {
    return node.hash == hash && DefaultFoldingSetTrait::Equals(node, key, hash, scratch);
  }
  // NOLINTEND(readability-identifier-naming)
};

namespace gyre {

/// A condition that must have the given truth value.
struct Literal {
  Node *condition;
  bool truth;
  bool operator==(const Literal &) const = default;
};

/// Owns and makes the nodes of a nest and of its candidates. Equal pure nodes are one node.
class Graph {
public:
  Graph(llvm::LLVMContext &context, const llvm::DataLayout &layout) : context(context), layout(layout) {}

  llvm::LLVMContext &context;
  const llvm::DataLayout &layout;
  Solver solver;

  [[nodiscard]] llvm::IntegerType *integerType(unsigned bits) const;
  /// The type of counts and counters, on every target.
  [[nodiscard]] llvm::IntegerType *countType() const { return integerType(64); }
  [[nodiscard]] int64_t sizeOf(llvm::Type *type) const;
  /// How many nodes have been made: the measure of work done.
  [[nodiscard]] unsigned size() const { return made; }

  Node *input(llvm::Value *value);
  /// Wraps `value` to the type; a splat for vectors.
  Node *integer(llvm::Type *type, int64_t value);
  Node *boolean(bool value) { return integer(integerType(1), value ? 1 : 0); }
  /// A fresh symbol with the range of `symbol`, for reasoning about a second iteration. It is never emitted.
  Node *twin(const Node *symbol);
  /// A value of `scope` that only a transform gives a meaning to.
  Node *placeholder(llvm::Type *type, Block &scope) { return make(Kind::Carried, type, &scope); }
  Node *poison(llvm::Type *type) { return input(llvm::PoisonValue::get(type)); }

  Node *op(const Operation &operation, llvm::Type *type, llvm::ArrayRef<Node *> operands,
           llvm::Instruction *origin = nullptr);
  Node *binary(unsigned opcode, Node *a, Node *b, Flags flags = {});
  Node *cast(unsigned opcode, Node *value, llvm::Type *type);
  /// Truncates or extends as the widths require.
  Node *resize(Node *value, llvm::Type *type, bool isSigned);
  Node *compare(llvm::CmpInst::Predicate predicate, Node *a, Node *b);
  Node *select(Node *condition, Node *ifTrue, Node *ifFalse);
  Node *freeze(Node *value);
  Node *intrinsic(llvm::Intrinsic::ID id, llvm::Type *type, llvm::ArrayRef<Node *> operands,
                  Flags flags = {});
  Node *extract(Node *vector, const Index &lane);
  Node *insert(Node *vector, Node *element, const Index &lane);
  Node *shuffle(Node *a, Node *b, llvm::ArrayRef<int> mask);

  /// Logic on masks, where null is true. `b` may be poison where `a` decides the answer.
  Node *both(Node *a, Node *b);
  Node *either(Node *a, Node *b);
  Node *negate(Node *condition);
  Node *holds(Literal literal) { return literal.truth ? literal.condition : negate(literal.condition); }

  Node *index(const Index &value, llvm::Type *type);
  Node *index(const Index &value) { return index(value, countType()); }
  Node *address(Node *base, const Index &offset, Flags flags = {});
  /// Bytes of the stack. Equal arguments give the same bytes.
  Node *scratch(int64_t bytes, unsigned purpose);
  /// The low `bits` of an index, fewer than 64, read as unsigned.
  Index unsignedValue(const Index &value, unsigned bits);
  /// The pointer's value as an integer symbol.
  Index addressOf(Node *pointer);
  /// `a >= b`, for indices that can be evaluated in 64 bits.
  Node *atLeast(const Index &a, const Index &b);
  /// For an index that does not wrap. The quotient is rounded down if the index is not negative.
  Index quotient(const Index &value, int64_t divisor);
  Index maximum(const Index &value, int64_t least);
  Index minimum(const Index &value, int64_t most);

  Block *topBlock() { return new (blocks.Allocate()) Block; }
  /// A block that the caller puts in `parent.steps` through its `owner`.
  Block *condition(Block &parent, Node *mask);
  Block *loop(Block &parent, Node *mask);
  Node *trips(Block &top);
  /// Adds a carry whose `next` the caller fills in, and gives its position.
  size_t carry(Block &block, Node *start, llvm::Instruction *origin = nullptr);
  /// A step that the caller puts in `block.steps`.
  Node *step(Kind kind, Block &block, llvm::Type *type, llvm::ArrayRef<Node *> operands, Node *mask);
  /// A step with the operation, alignment, tags and origin of `model`.
  Node *stepLike(const Node &model, Block &block, llvm::Type *type, llvm::ArrayRef<Node *> operands,
                 Node *mask);

private:
  Node *make(Kind kind, llvm::Type *type, Block *scope);
  Node *share(Node &&candidate);

  llvm::SpecificBumpPtrAllocator<Node> nodes;
  llvm::SpecificBumpPtrAllocator<Block> blocks;
  llvm::FoldingSet<Node> pure;
  llvm::DenseMap<llvm::Value *, Node *> inputs;
  unsigned made = 0;
};

/// The signed value of an integer node, as a constant or a symbol.
Index symbolOrConstant(Node *value);
/// The operand of a logical not, or null.
Node *negatedCondition(const Node *condition);
/// Null for a mask that is always true.
Node *simplifyMask(Node *mask);
bool isFalse(const Node *condition);

/// The literals whose conjunction is `condition`.
llvm::SmallVector<Literal, 2> conjuncts(Node *condition);

} // namespace gyre

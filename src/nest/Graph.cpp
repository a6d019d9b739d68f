#include "nest/Graph.h"

#include "nest/Fold.h"
#include "nest/Ranges.h"

using namespace llvm;

namespace gyre {

IntegerType *Graph::integerType(unsigned bits) const { return IntegerType::get(context, bits); }

int64_t Graph::sizeOf(Type *type) const {
  return static_cast<int64_t>(layout.getTypeStoreSize(type).getKnownMinValue());
}

Node *Graph::make(Kind kind, Type *type, Block *scope) {
  Node *node = new (nodes.Allocate()) Node;
  node->kind = kind;
  node->id = made++;
  node->type = type;
  node->scope = scope;
  return node;
}

Node *Graph::share(Node &&candidate) {
  FoldingSetNodeID key;
  candidate.Profile(key);
  void *position = nullptr;
  if (Node *known = pure.FindNodeOrInsertPos(key, position))
    return known;
  Node *node = new (nodes.Allocate()) Node(std::move(candidate));
  node->id = made++;
  node->hash = key.ComputeHash();
  for (const Node *operand : node->operands)
    if (operand->scope && (!node->scope || operand->scope->depth > node->scope->depth))
      node->scope = operand->scope;
  pure.InsertNode(node, position);
  return node;
}

Node *Graph::input(Value *value) {
  Node *&node = inputs[value];
  if (!node) {
    node = make(Kind::Input, value->getType(), nullptr);
    node->existing = value;
  }
  return node;
}

Node *Graph::integer(Type *type, int64_t value) {
  return input(ConstantInt::get(type, APInt(64, value, true).sextOrTrunc(type->getScalarSizeInBits())));
}

Node *Graph::twin(const Node *symbol) {
  Node *node = make(Kind::Carried, countType(), nullptr);
  node->knownRange = wrapTo(rangeOfSymbol(symbol), 64);
  return node;
}

Node *Graph::op(const Operation &operation, Type *type, ArrayRef<Node *> operands, Instruction *origin) {
  if (Node *simpler = fold(*this, operation, type, operands))
    return simpler;
  Node node;
  node.kind = Kind::Op;
  node.type = type;
  node.operation = operation;
  node.operands.assign(operands);
  node.origin = origin;
  return share(std::move(node));
}

Node *Graph::binary(unsigned opcode, Node *a, Node *b, Flags flags) {
  return op({.opcode = opcode, .flags = flags}, a->type, {a, b});
}

Node *Graph::cast(unsigned opcode, Node *value, Type *type) {
  return value->type == type ? value : op({.opcode = opcode}, type, {value});
}

Node *Graph::resize(Node *value, Type *type, bool isSigned) {
  if (type->getScalarSizeInBits() < value->bits())
    return cast(Instruction::Trunc, value, type);
  return cast(isSigned ? Instruction::SExt : Instruction::ZExt, value, type);
}

Node *Graph::compare(CmpInst::Predicate predicate, Node *a, Node *b) {
  const unsigned opcode = CmpInst::isIntPredicate(predicate) ? Instruction::ICmp : Instruction::FCmp;
  return op({.opcode = opcode, .predicate = predicate}, CmpInst::makeCmpResultType(a->type), {a, b});
}

Node *Graph::select(Node *condition, Node *ifTrue, Node *ifFalse) {
  return condition ? op({.opcode = Instruction::Select}, ifTrue->type, {condition, ifTrue, ifFalse}) : ifTrue;
}

Node *Graph::freeze(Node *value) { return op({.opcode = Instruction::Freeze}, value->type, {value}); }

Node *Graph::intrinsic(Intrinsic::ID id, Type *type, ArrayRef<Node *> operands, Flags flags) {
  return op({.opcode = Instruction::Call, .intrinsic = id, .flags = flags}, type, operands);
}

Node *Graph::extract(Node *vector, const Index &lane) {
  return op({.opcode = Instruction::ExtractElement}, vector->type->getScalarType(), {vector, index(lane)});
}

Node *Graph::insert(Node *vector, Node *element, const Index &lane) {
  return op({.opcode = Instruction::InsertElement}, vector->type, {vector, element, index(lane)});
}

Node *Graph::shuffle(Node *a, Node *b, ArrayRef<int> mask) {
  Type *type = VectorType::get(a->type->getScalarType(), mask.size(), a->type->isScalableTy());
  return op({.opcode = Instruction::ShuffleVector, .immediates = SmallVector<int, 0>(mask)}, type,
            {a, b ? b : poison(a->type)});
}

Node *Graph::both(Node *a, Node *b) {
  if (!a || !b)
    return simplifyMask(a ? a : b);
  return simplifyMask(select(a, b, integer(a->type, 0)));
}

Node *Graph::either(Node *a, Node *b) {
  return a && b ? simplifyMask(select(a, integer(a->type, 1), b)) : nullptr;
}

Node *Graph::negate(Node *condition) {
  return condition ? binary(Instruction::Xor, condition, integer(condition->type, 1)) : boolean(false);
}

Node *Graph::index(const Index &value, Type *type) {
  if (value.terms().empty())
    return integer(type, value.constant());
  Node *symbol = value.asSymbol();
  if (symbol && symbol->type == type && symbol->kind != Kind::Counter && symbol->kind != Kind::Trips)
    return symbol;
  Node node;
  node.kind = Kind::Index;
  node.type = type;
  node.index = value;
  node.operands.assign(ArrayRef<Node *>(value.symbols()));
  return share(std::move(node));
}

Node *Graph::address(Node *base, const Index &offset, Flags flags) {
  if (offset.isZero())
    return base;
  Node node;
  node.kind = Kind::Address;
  node.type = base->type;
  node.index = offset;
  node.operation.flags = flags;
  node.operands.push_back(base);
  append_range(node.operands, offset.symbols());
  return share(std::move(node));
}

Node *Graph::scratch(int64_t bytes, unsigned purpose) {
  return op(
      {.opcode = Instruction::Alloca, .immediates = {static_cast<int>(bytes), static_cast<int>(purpose)}},
      PointerType::get(context, layout.getAllocaAddrSpace()), {});
}

Index Graph::unsignedValue(const Index &value, unsigned bits) {
  return symbolOrConstant(cast(Instruction::ZExt, index(value, integerType(bits)), countType()));
}

Index Graph::addressOf(Node *pointer) {
  return symbolOrConstant(cast(Instruction::PtrToInt, pointer, layout.getIndexType(pointer->type)));
}

Node *Graph::atLeast(const Index &a, const Index &b) {
  if (const Interval gap = rangeOf(a - b); gap.low >= 0 || gap.high < 0)
    return boolean(gap.low >= 0);
  return compare(CmpInst::ICMP_SGE, index(a), index(b));
}

Index Graph::quotient(const Index &value, int64_t divisor) {
  if (const Index::Division split = value.dividedBy(divisor); split.remainder.isZero())
    return split.quotient;
  const bool shifts = isPowerOf2_64(divisor);
  return symbolOrConstant(binary(shifts ? Instruction::AShr : Instruction::SDiv, index(value),
                                 index(shifts ? Log2_64(divisor) : divisor), {.monotone = true}));
}

Index Graph::maximum(const Index &value, int64_t least) {
  const Interval range = rangeOf(value);
  if (range.low >= least || range.high <= least)
    return range.low >= least ? value : least;
  return Index::of(intrinsic(Intrinsic::smax, countType(), {index(value), index(least)}, {.monotone = true}));
}

Index Graph::minimum(const Index &value, int64_t most) {
  const Interval range = rangeOf(value);
  if (range.high <= most || range.low >= most)
    return range.high <= most ? value : most;
  return Index::of(intrinsic(Intrinsic::smin, countType(), {index(value), index(most)}, {.monotone = true}));
}

Block *Graph::loop(Block &parent, Node *mask) {
  Block *block = topBlock();
  block->parent = &parent;
  block->depth = parent.depth + 1;
  block->owner = step(Kind::Nested, parent, Type::getVoidTy(context), {}, mask);
  block->owner->block = block;
  block->counter = make(Kind::Counter, countType(), block);
  return block;
}

Block *Graph::condition(Block &parent, Node *mask) {
  Block *block = loop(parent, mask);
  block->count = 1;
  return block;
}

Node *Graph::trips(Block &top) { return make(Kind::Trips, countType(), &top); }

size_t Graph::carry(Block &block, Node *start, Instruction *origin) {
  Carry added{make(Kind::Carried, start->type, &block), start, nullptr,
              make(Kind::Result, start->type, block.parent)};
  added.value->origin = added.result->origin = origin;
  added.result->block = &block;
  block.carries.push_back(added);
  return block.carries.size() - 1;
}

Node *Graph::step(Kind kind, Block &block, Type *type, ArrayRef<Node *> operands, Node *mask) {
  Node *node = make(kind, type, &block);
  node->operands.assign(operands);
  node->mask = simplifyMask(mask);
  return node;
}

Node *Graph::stepLike(const Node &model, Block &block, Type *type, ArrayRef<Node *> operands, Node *mask) {
  Node *node = step(model.kind, block, type, operands, mask);
  node->operation = model.operation;
  node->alignment = model.alignment;
  node->tags = model.tags;
  node->origin = model.origin;
  return node;
}

Index symbolOrConstant(Node *value) {
  const APInt *number = value->integer();
  return number ? Index(number->getSExtValue()) : Index::of(value);
}

Node *negatedCondition(const Node *condition) {
  const bool isNot =
      condition->is(Instruction::Xor) && condition->bits() == 1 && !simplifyMask(condition->operands[1]);
  return isNot ? condition->operands[0] : nullptr;
}

Node *simplifyMask(Node *mask) {
  return mask && mask->integer() && mask->integer()->isOne() ? nullptr : mask;
}

bool isFalse(const Node *condition) {
  return condition && condition->integer() && condition->integer()->isZero();
}

SmallVector<Literal, 2> conjuncts(Node *condition) {
  constexpr size_t most = 32;
  SmallVector<Literal, 2> found;
  SmallVector<Literal, 4> pending;
  if (condition)
    pending.push_back({condition, true});
  while (!pending.empty()) {
    const auto [node, truth] = pending.pop_back_val();
    const bool mayGrow = found.size() + pending.size() < most;
    if (Node *inner = negatedCondition(node))
      pending.push_back({inner, !truth});
    else if (mayGrow && node->is(truth ? Instruction::And : Instruction::Or))
      pending.append({{node->operands[1], truth}, {node->operands[0], truth}});
    else if (mayGrow && node->is(Instruction::Select) &&
             (truth ? isFalse(node->operands[2]) : !simplifyMask(node->operands[1])))
      pending.append({{node->operands[truth ? 1 : 2], truth}, {node->operands[0], truth}});
    else
      found.push_back({node, truth});
  }
  return found;
}

} // namespace gyre

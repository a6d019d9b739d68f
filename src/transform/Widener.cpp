#include "transform/Widener.h"

#include "support/Check.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gyre {

namespace {

bool isExtension(const Node *node) {
  return (node->is(Instruction::ZExt) || node->is(Instruction::SExt)) && node->operands[0]->bits() > 1;
}

} // namespace

Widener::Widener(const Widenable &subject, const Lockstep &lockstep, WideStep step, const Machine &machine,
                 Substitution &outside)
    : subject(subject), source(*subject.loop), varying(subject.varying), lockstep(lockstep), machine(machine),
      graph(outside.graph), lanes(graph, step.lanes), parts(step.parts), narrower(graph, varying),
      uniform(outside, source), scalars(step.total().getKnownMinValue()) {}

OrRefusal<SmallVector<Node *, 4>> Widener::run(Block &into, const Index &first, const Index &count,
                                               ArrayRef<Node *> state) {
  wide = graph.loop(into, nullptr);
  wide->count = count;
  wide->origin = source.origin;
  wide->role = Block::Role::Widened;
  into.steps.push_back(wide->owner);
  firstIteration = first;
  uniform.setCounter(source.counter, iteration(0, 0));

  findAddressWork();

  SmallVector<Finisher, 2> finishers;
  for (const auto [recurrence, start] : zip_equal(subject.recurrences, state))
    switch (recurrence.kind) {
    case Recurrence::Kind::Reduction:
      finishers.push_back(startReduction(recurrence, start));
      break;
    case Recurrence::Kind::Selection:
      finishers.push_back(startSelection(recurrence, start));
      break;
    case Recurrence::Kind::Delay:
      finishers.push_back(startDelay(recurrence, start));
      break;
    case Recurrence::Kind::FloatInduction:
      finishers.push_back(startFloatInduction(recurrence, start));
      break;
    case Recurrence::Kind::Serial:
      finishers.push_back(startSerial(recurrence, start));
      break;
    }
  for (const Group &group : lockstep.order)
    widenGroup(group, *wide, nullptr);
  SmallVector<Node *, 4> after = map_to_vector<4>(finishers, [](const Finisher &finish) { return finish(); });
  if (failure)
    return *failure;
  return after;
}

Index Widener::iteration(unsigned part, const Index &number) {
  return firstIteration + lanes.size() * (Index::of(wide->counter) * parts + part) + number;
}

Node *Widener::vector(Node *node, unsigned part) {
  if (!varying(node))
    return lanes.splat(uniform(node));
  if (Node *known = vectors.lookup({node, part}))
    return known;
  Node *value = compute(node, part);
  define(*node, part, value);
  return value;
}

Widener::Parts Widener::allParts(Node *node) {
  return map_to_vector<4>(seq(parts), [&](unsigned part) { return vector(node, part); });
}

void Widener::findAddressWork() {
  constexpr unsigned mostOperations = 3;
  forEachStep(source, [&](const Node *step) {
    if (!step->isLoadOrStore() || varying.stride(step->pointer()))
      return;
    SmallVector<const Node *, 8> work;
    unsigned operations = 0;
    SmallPtrSet<Node *, 8> seen;
    visitValues(step->pointer(), seen, [&](const Node *node) {
      if (!varying(node) || recurrenceOf(node))
        return false;
      work.push_back(node);
      operations += node->kind == Kind::Op && !isExtension(node) ? 1 : 0;
      return true;
    });
    if (operations <= mostOperations)
      addressWork.insert_range(work);
  });
}

Substitution &Widener::laneMap(unsigned part, unsigned number) {
  std::optional<Substitution> &map = scalars[(part * lanes.count.getKnownMinValue()) + number];
  if (!map) {
    map.emplace(uniform, source, [this, part, number](Node *value) -> Node * {
      if (!varying(value))
        return uniform(value);
      const bool recompute = value->kind == Kind::Index || value->kind == Kind::Address ||
                             isExtension(value) || (value->isPure() && addressWork.contains(value));
      return recompute ? nullptr : lanes.extract(vector(value, part), number);
    });
    map->setCounter(source.counter, iteration(part, number));
  }
  return *map;
}

Node *Widener::byLanes(function_ref<Node *(unsigned)> make) {
  if (lanes.count.isScalable())
    failure = refuse("some of its work must be done lane by lane, which scalable vectors do not allow");
  const SmallVector<Node *> each = map_to_vector(seq(lanes.count.getKnownMinValue()), make);
  return each.front()->type->isVoidTy() ? nullptr : lanes.build(each);
}

Node *Widener::maskFor(Node *mask, unsigned part) {
  return varying(mask) ? vector(mask, part) : uniform(mask);
}

Node *Widener::anyLane(Node *mask) {
  return varying(mask) ? lanes.reduce(Instruction::Or, Intrinsic::not_intrinsic, allParts(mask))
                       : uniform(mask);
}

Node *Widener::compute(Node *node, unsigned part) {
  if (const Recurrence *recurrence = recurrenceOf(node)) {
    if (recurrence->kind == Recurrence::Kind::Reduction)
      return accumulate(*recurrence, node, part);
    if (recurrence->kind == Recurrence::Kind::Delay)
      return delayed(*recurrence, part);
    runSerial(*recurrence);
    return vectors.at({node, part});
  }
  check(node->isPure(), "a step is widened before its uses");
  if (node->kind == Kind::Index)
    return indexVector(node->index, node->type, part);
  if (node->kind == Kind::Address)
    return addressVector(node, part);
  Node *narrow = narrower.narrowed(node);
  return narrow == node ? computeOp(node, part) : vector(narrow, part);
}

void Widener::requireExactFloats(const Node &node) {
  const bool movesBits = node.is(Instruction::Select) || node.is(Instruction::Freeze) ||
                         node.is(Instruction::BitCast) || node.is(Instruction::FNeg) ||
                         node.isIntrinsic(Intrinsic::fabs);
  for (const Type *type : {node.type, node.operands.front()->type})
    if (!movesBits && lanes.count.isVector() && type->isFloatingPointTy() &&
        !machine.keepsFloatResults(type, node.operation.flags.fastMath))
      failure = refuse("this machine's vectors flush denormal numbers, which would change the results");
}

std::optional<Operation> Widener::wideOperation(const Node &node, unsigned part, Parts &operands) {
  Operation operation = node.operation;
  if (operation.opcode == Instruction::Call && lanes.count.isVector()) {
    const auto *call = dyn_cast_or_null<CallInst>(node.origin);
    if (Function *variant =
            call && call->getType() == node.type ? machine.vectorVariant(*call, lanes.count) : nullptr)
      operation = {.opcode = Instruction::Call, .callee = variant, .flags = operation.flags};
    else if (!isTriviallyVectorizable(operation.intrinsic))
      return std::nullopt;
  }
  for (const auto [number, operand] : enumerate(node.operands)) {
    const bool mustBeScalar = operation.intrinsic != Intrinsic::not_intrinsic &&
                              isVectorIntrinsicWithScalarOpAtArg(operation.intrinsic, number, &machine.info);
    if (mustBeScalar && varying(operand))
      return std::nullopt;
    const bool scalar = mustBeScalar || (node.is(Instruction::Select) && number == 0 && !varying(operand));
    operands.push_back(scalar ? uniform(operand) : vector(operand, part));
  }
  requireExactFloats(node);
  return operation;
}

Node *Widener::computeOp(Node *node, unsigned part) {
  Parts operands;
  if (const std::optional<Operation> operation = wideOperation(*node, part, operands))
    return graph.op(*operation, lanes.of(node->type), operands, node->origin);
  return byLanes([&](unsigned number) {
    return graph.op(node->operation, node->type,
                    map_to_vector(node->operands, [&](Node *operand) { return lane(operand, part, number); }),
                    node->origin);
  });
}

/// The lanes of an index with a stride. They are carried through the loop if nothing else in it moves them.
Node *Widener::progression(const Index &index, const Index &stride, Type *type, unsigned part) {
  const auto splat = [&](const Index &value) { return lanes.splat(graph.index(value, type)); };
  const Index step = uniform(stride);
  Node *spread = graph.binary(Instruction::Mul, lanes.ramp(type), splat(step));
  const Index base = uniform(index.withoutConstant());
  Node *&first = progressions[graph.index(base, type)];
  if (!first) {
    const Index start = base.substitute(wide->counter, 0);
    if (lanes.count.isScalar() || source.variesIn(index.substitute(source.counter, 0)) ||
        source.variesIn(stride)) {
      first = graph.binary(Instruction::Add, splat(base), spread);
    } else {
      Carry &carry = wide->carries[addCarry(graph.binary(Instruction::Add, splat(start), spread))];
      carry.next = graph.binary(Instruction::Add, carry.value, splat(step * lanes.size() * parts));
      first = carry.value;
    }
  }
  return graph.binary(Instruction::Add, first, splat(step * lanes.size() * part + index.constant()));
}

Node *Widener::indexVector(const Index &index, Type *type, unsigned part) {
  Index regular = index.constant();
  Node *sum = graph.integer(lanes.of(type), 0);
  for (const Index::Term &term : index.terms()) {
    if (varying.stride(Index::of(term))) {
      regular += Index::of(term);
      continue;
    }
    Node *product = graph.integer(lanes.of(type), term.coefficient);
    for (Node *factor : term.factors) {
      Node *value = factor->kind == Kind::Counter ? graph.index(Index::of(factor), type)
                                                  : graph.resize(factor, type, true);
      product = graph.binary(Instruction::Mul, vector(value, part), product);
    }
    sum = graph.binary(Instruction::Add, sum, product);
  }
  const Index stride = varying.stride(regular).value_or(0);
  return graph.binary(Instruction::Add, sum,
                      stride.isZero() ? lanes.splat(graph.index(uniform(regular), type))
                                      : progression(regular, stride, type, part));
}

// A scalar base with one scaled vector of offsets is the form that gather instructions take.
Node *Widener::addressVector(Node *address, unsigned part) {
  Index moving;
  for (const Index::Term &term : address->index.terms())
    if (varying(Index::of(term)))
      moving += Index::of(term);
  Node *base = address->pointer();
  if (varying(base))
    moving = address->index;
  base = varying(base) ? vector(base, part) : graph.address(uniform(base), uniform(address->index - moving));
  int scale = 1;
  Node *offsets = nullptr;
  if (const ArrayRef<Index::Term> terms = moving.terms();
      terms.size() == 1 && moving.degree() == 1 && moving.constant() == 0 &&
      terms[0].factors[0]->kind != Kind::Counter && terms[0].coefficient > 0 &&
      isInt<16>(terms[0].coefficient)) {
    scale = static_cast<int>(terms[0].coefficient);
    offsets = vector(terms[0].factors[0], part);
  } else {
    offsets = indexVector(moving, graph.layout.getIndexType(address->type), part);
  }
  return graph.op({.opcode = Instruction::GetElementPtr, .immediates = {scale}}, lanes.of(address->type),
                  {base, offsets});
}

} // namespace gyre

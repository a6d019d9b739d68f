#include "transform/widen/Widener.h"

#include "nest/Ranges.h"
#include "support/Check.h"
#include "transform/widen/IdleLanes.h"
#include "transform/widen/WidenSteps.h"

#include "llvm/Analysis/VectorUtils.h"

using namespace llvm;

namespace gyre {

namespace {

bool isExtension(const Node *node) {
  return (node->is(Instruction::ZExt) || node->is(Instruction::SExt)) && node->operands[0]->bits() > 1;
}

WideCarryMaker *makerFor(Recurrence::Kind kind) {
  switch (kind) {
  case Recurrence::Kind::Reduction:
    return widenReduction;
  case Recurrence::Kind::Scan:
    return widenScan;
  case Recurrence::Kind::BestPath:
  case Recurrence::Kind::LinearScan:
    return widenWeightedScan;
  case Recurrence::Kind::Linear:
    return widenLinear;
  case Recurrence::Kind::Selection:
    return widenSelection;
  case Recurrence::Kind::Extremum:
    return widenExtremum;
  case Recurrence::Kind::Delay:
    return widenDelay;
  case Recurrence::Kind::FloatInduction:
    return widenFloatInduction;
  case Recurrence::Kind::Serial:
    return widenSerial;
  }
  broken("a recurrence has a kind");
}

} // namespace

WideCarry::WideCarry(Widener &widener, const Recurrence &recurrence, State start)
    : recurrence(recurrence), widener(widener), graph(widener.graph), start(std::move(start)) {}

Widener::Widener(const Widenable &subject, const Lockstep &lockstep, WideStep step, const Machine &machine,
                 Substitution &outside)
    : subject(subject), source(*subject.loop), varying(subject.varying), machine(machine),
      graph(outside.graph), lanes(graph, step.lanes), parts(step.parts),
      narrower(graph, varying, machine, step.lanes), uniform(outside, source), lockstep(lockstep),
      masked(step.masked), scalars(step.total().getKnownMinValue()) {}

Widener::Parts Widener::run(Block &into, const Range &ofStep, ArrayRef<Node *> state) {
  range = ofStep;
  wide = graph.loop(into, nullptr);
  wide->count = range.count;
  wide->origin = source.origin;
  wide->role = Block::Role::Widened;
  into.steps.push_back(wide->owner);
  uniform.setCounter(source.counter, iteration(0, 0));
  if (masked && lanes.count.isVector())
    maskTail();

  const auto positionOf = [this](const Carry &carry) {
    return &source.carryOf(carry.value) - source.carries.begin();
  };
  for (const Recurrence &recurrence : subject.recurrences)
    carriers.push_back(makerFor(recurrence.kind)(
        *this, recurrence,
        map_to_vector<1>(recurrence.carries, [&](const Carry &carry) { return state[positionOf(carry)]; })));
  findAddressWork();
  widenSteps();
  Parts after(state.size());
  for (const std::unique_ptr<WideCarry> &carrier : carriers) {
    const WideCarry::State values = carrier->finish();
    for (const auto [carry, value] : zip_equal(carrier->recurrence.carries, values))
      after[positionOf(carry)] = value;
  }

  return after;
}

// A branch that data decides is taken almost always, or skips almost always, once it tests many lanes.
void Widener::widenSteps() {
  constexpr double shareWithWork = 0.9;
  const bool mayBranch = machine.core.skipsIdleLanes && !masked && lanes.count.isVector();
  const std::optional<Gate> gate = mayBranch ? findGate(subject, lockstep.order, graph) : std::nullopt;
  for (const Group &group : gate ? gate->before : lockstep.order)
    widenGroup(*this, group, *wide, inRange);
  if (!gate)
    return;
  Block &busy = *graph.condition(*wide, anyLane(gate->condition));
  busy.expectedRuns = shareWithWork;
  for (const Group &group : gate->behind)
    widenGroup(*this, group, busy, nullptr);
  wide->steps.push_back(busy.owner);
}

void Widener::close(const Carry &carry, Node *next) {
  find_if(wide->carries, [&](const Carry &own) { return own.value == carry.value; })->next = next;
}

void Widener::maskTail() {
  inRange =
      graph.compare(CmpInst::ICMP_ULT, graph.index(Index::of(source.counter)), graph.index(*source.count));
  Type *maskType = lanes.of(inRange->type);
  const bool isShort = rangeOf(range.left).high <= UINT32_MAX;
  if (const Intrinsic::ID fromRemaining = machine.maskOfRemaining(lanes.count);
      isShort && fromRemaining != Intrinsic::not_intrinsic) {
    Type *word = graph.integerType(32);
    const Carry remaining = open(graph.index(range.left, word));
    close(remaining, graph.binary(Instruction::Sub, remaining.value, graph.index(lanes.size(), word)));
    define(*inRange, 0, graph.intrinsic(fromRemaining, maskType, {remaining.value}, {.fused = true}));
    return;
  }
  if (lanes.count.isFixed() && !machine.hasLaneMasks()) {
    // The lanes are numbered in the type that fills one register.
    const unsigned count = lanes.count.getFixedValue();
    Type *narrow = graph.integerType(std::clamp(bit_floor(machine.vectorBits() / count), 8U, 64U));
    Node *left =
        graph.intrinsic(Intrinsic::umin, graph.countType(),
                        {graph.index(range.left - Index::of(wide->counter) * count), graph.index(count)});
    define(
        *inRange, 0,
        graph.compare(CmpInst::ICMP_SLT, lanes.ramp(narrow), lanes.splat(graph.resize(left, narrow, false))));
    return;
  }
  Type *type = graph.integerType(isShort && lanes.count.isFixed() ? 32 : 64);
  define(*inRange, 0,
         graph.intrinsic(
             Intrinsic::get_active_lane_mask, maskType,
             {graph.index(lanes.size() * Index::of(wide->counter), type), graph.index(range.left, type)}));
}

void Widener::forget(const Block &inner) {
  for (auto entry = vectors.begin(); entry != vectors.end(); ++entry)
    if (inner.contains(entry->first.first))
      vectors.erase(entry);
  uniform.forget(inner);
  for (std::optional<Substitution> &map : scalars)
    if (map)
      map->forget(inner);
}

Index Widener::finalLane() const {
  return inRange ? range.left - 1 - lanes.size() * (range.count - 1) : lanes.size() - 1;
}

Index Widener::iteration(unsigned part, const Index &number) {
  return range.first + lanes.size() * (Index::of(wide->counter) * parts + part) + number;
}

WideCarry *Widener::carrierOf(const Node *node) const {
  const auto *found = find_if(carriers, [&](const std::unique_ptr<WideCarry> &carrier) {
    return carrier->recurrence.carry().value == node || carrier->recurrence.chain.contains(node);
  });
  return found == carriers.end() ? nullptr : found->get();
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
      if (!varying(node) || carrierOf(node))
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
  // The first lane always holds an iteration.
  if (mask == inRange)
    return nullptr;
  if (mask && mask->is(Instruction::Select) && mask->operands[0] == inRange && isFalse(mask->operands[2]) &&
      !varying(mask->operands[1]))
    return uniform(mask->operands[1]);
  return varying(mask) ? lanes.reduce(Instruction::Or, Intrinsic::not_intrinsic, allParts(mask))
                       : uniform(mask);
}

Node *Widener::compute(Node *node, unsigned part) {

  if (WideCarry *carrier = carrierOf(node))
    if (Node *value = carrier->vector(node, part))
      return value;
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
  // LLVM may yet narrow a wider operand to bytes.
  if (node.is(Instruction::SIToFP) && machine.misconvertsBytes(lanes.of(node.type)))
    failure = refuse("this machine's back end converts two signed bytes wrongly");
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
  // Only the narrower makes these, and only for whole vectors.
  if (Intrinsic::isTargetIntrinsic(node->operation.intrinsic) &&
      node->isIntrinsic(machine.highMultiply(lanes.count, node->bits())))
    return graph.op(node->operation, lanes.of(node->type),
                    {vector(node->operands[0], part), vector(node->operands[1], part), node->operands[2]});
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
      const Carry carry = open(graph.binary(Instruction::Add, splat(start), spread));
      close(carry, graph.binary(Instruction::Add, carry.value, splat(step * lanes.size() * parts)));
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

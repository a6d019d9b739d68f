// The recurrence of dynamic programming along a row. Functions of the form `keeps ? max(x + c, e) : e` are
// closed under composition, so a vector's lanes can be combined as a tree.
#include "recurrence/Algebra.h"

#include "nest/Rewrite.h"

using namespace llvm;

namespace gyre {
namespace {

/// A node of the chain as such a function. Null stands for true, zero and no term.
struct Path {
  Node *keeps = nullptr;
  Node *toll = nullptr;
  Node *term = nullptr;
};

bool areAlike(const Node *a, const Node *b) {
  return a == b ||
         (a->kind == Kind::Op && b->is(a->operation.opcode) && a->operands.size() == 2 &&
          (a->is(Instruction::Add) || a->isIntrinsic(Intrinsic::smin) || a->isIntrinsic(Intrinsic::smax)) &&
          a->operation.intrinsic == b->operation.intrinsic && b->operands.size() == 2 &&
          std::ranges::is_permutation(a->operands, b->operands, areAlike));
}

/// Undoes what a nested `MIN` macro leaves: `a < b ? a + c : b + c`, with the comparison repeated in its
/// arms.
Node *withExtremes(Node *node, Graph &graph, unsigned levels = 3) {
  if (levels == 0 || !node->is(Instruction::Select) || !node->operands[0]->is(Instruction::ICmp) ||
      !CmpInst::isSigned(node->operands[0]->operation.predicate))
    return node;
  const Node *test = node->operands[0];
  const auto arm = [&](bool truth) {
    Substitution knowing(graph);
    knowing.set(test, graph.boolean(truth));
    return withExtremes(knowing(node->operands[truth ? 1 : 2]), graph, levels - 1);
  };
  Node *yes = arm(true);
  Node *no = arm(false);
  const bool adds = yes->is(Instruction::Add) && no->is(Instruction::Add) &&
                    yes->operands[1] == no->operands[1] && yes->operation.flags.noSignedWrap &&
                    no->operation.flags.noSignedWrap;
  for (const bool inside : {false, adds})
    for (const bool swapped : {false, true}) {
      Node *a = inside ? yes->operands[0] : yes;
      Node *b = inside ? no->operands[0] : no;
      if (!areAlike(a, test->operands[swapped ? 1 : 0]) || !areAlike(b, test->operands[swapped ? 0 : 1]))
        continue;
      const CmpInst::Predicate keeps = test->operation.predicate;
      Node *best = extremumFor(swapped ? CmpInst::getSwappedPredicate(keeps) : keeps)
                       ->apply(graph, test->operands[0], test->operands[1], {});
      return inside ? graph.binary(Instruction::Add, best, yes->operands[1], {.noSignedWrap = true}) : best;
    }
  return node;
}

class PathMatcher {
public:
  PathMatcher(Recurrence &recurrence, const Block &loop, Graph &graph)
      : recurrence(recurrence), loop(loop), graph(graph) {}

  /// Without `choosesBest`, the value is only ever kept or replaced.
  bool run(bool choosesBest) {
    chooses = choosesBest;
    combiner = nullptr;
    const std::optional<Path> path = pathTo(recurrence.carry().next);
    if (!path || (chooses ? !combiner : !path->keeps))
      return false;
    recurrence.combiner = combiner;
    recurrence.terms = {termOf(*path)};
    recurrence.eligible = path->keeps;
    recurrence.toll = path->toll;
    return true;
  }

private:
  [[nodiscard]] bool inChain(Node *node) const {
    SmallPtrSet<Node *, 16> seen;
    visitValues(node, seen, [this](const Node *each) { return loop.contains(each); });
    return seen.contains(recurrence.carry().value);
  }
  Node *termOf(const Path &path) {
    if (path.term)
      return path.term;
    return chooses ? combiner->identity(graph, type) : graph.poison(type);
  }

  std::optional<Path> throughSelect(const Node &select) {
    Node *condition = select.operands[0];
    const auto arm = [&](unsigned number) {
      Node *value = select.operands[number];
      return inChain(value) ? pathTo(value) : Path{graph.boolean(false), nullptr, value};
    };
    const std::optional<Path> yes = inChain(condition) ? std::nullopt : arm(1);
    const std::optional<Path> no = yes ? arm(2) : std::nullopt;
    if (!no || (chooses && !combiner && (!yes->term || !no->term)) ||
        (!isFalse(yes->keeps) && !isFalse(no->keeps) && yes->toll != no->toll))
      return std::nullopt;
    const auto keeps = [&](const Path &path) { return path.keeps ? path.keeps : graph.boolean(true); };
    return Path{simplifyMask(graph.select(condition, keeps(*yes), keeps(*no))),
                yes->toll ? yes->toll : no->toll, graph.select(condition, termOf(*yes), termOf(*no))};
  }

  std::optional<Path> pathTo(Node *node) {
    if (node == recurrence.carry().value)
      return Path{};
    node = withExtremes(node, graph);
    if (node->is(Instruction::Select))
      return throughSelect(*node);
    if (node->kind != Kind::Op || node->operands.size() != 2 ||
        inChain(node->operands[0]) == inChain(node->operands[1]))
      return std::nullopt;
    const bool leads = inChain(node->operands[0]);
    Node *other = node->operands[leads ? 1 : 0];
    const Combiner *own = node->isIntrinsic(Intrinsic::smin) || node->isIntrinsic(Intrinsic::smax)
                              ? Combiner::find(Instruction::Call, node->operation.intrinsic)
                              : nullptr;
    combiner = combiner || !chooses ? combiner : own;
    std::optional<Path> path = pathTo(node->operands[leads ? 0 : 1]);
    if (path && own && own == combiner) {
      path->term = combiner->apply(graph, termOf(*path), other, {});
      return path;
    }
    const bool subtracts = node->is(Instruction::Sub) && leads;
    if (!path || path->toll || (chooses && path->term && !combiner) ||
        (!subtracts && !node->is(Instruction::Add)) || (chooses && !node->operation.flags.noSignedWrap) ||
        loop.contains(other))
      return std::nullopt;
    path->toll =
        graph.freeze(subtracts ? graph.binary(Instruction::Sub, graph.integer(type, 0), other) : other);
    if (path->term)
      path->term = payToll(path->term, path->toll, combiner, graph);
    return path;
  }

  Recurrence &recurrence;
  const Block &loop;
  Graph &graph;
  Type *type = recurrence.carry().value->type;
  bool chooses = false;
  const Combiner *combiner = nullptr;
};

} // namespace

// The source's own values do not overflow, so a path that would is not the best, and may be cut off.
Node *payToll(Node *value, Node *toll, const Combiner *best, Graph &graph) {
  if (best) {
    Node *loss =
        graph.binary(Instruction::Sub, toll, best->apply(graph, toll, graph.integer(toll->type, 0), {}));
    const int64_t identity = best->identity(graph, toll->type->getScalarType())->integer()->getSExtValue();
    value = best->apply(graph, value,
                        graph.binary(Instruction::Sub, graph.integer(toll->type, identity), loss), {});
  }
  return graph.binary(Instruction::Add, value, toll);
}

bool matchBestPath(Recurrence &recurrence, const Block &loop, Graph &graph) {
  constexpr size_t longestChain = 12;
  const Node &value = *recurrence.carry().value;
  if (recurrence.chain.size() > longestChain || value.type->isPointerTy() || value.bits() < 8 ||
      value.bits() > 64)
    return false;
  PathMatcher matcher(recurrence, loop, graph);
  return matcher.run(false) || (value.bits() >= 16 && matcher.run(true));
}

} // namespace gyre

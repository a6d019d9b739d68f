#include "recurrence/Algebra.h"

using namespace llvm;

namespace gyre {
namespace {

/// Powers of the matrix are computed for every lane.
constexpr size_t mostLinearValues = 3;

/// Finds how many times each carried value counts in each node of the chain, in wrapping arithmetic.
class Coefficients {
public:
  using Row = SmallVector<Node *, mostLinearValues>;

  Coefficients(const Recurrence &recurrence, const Block &loop, Graph &graph)
      : recurrence(recurrence), loop(loop), graph(graph), type(recurrence.carry().value->type) {}

  std::optional<Row> of(const Node *node) {
    if (!recurrence.chain.contains(node) || node->kind == Kind::Carried)
      return map_to_vector<mostLinearValues>(recurrence.carries, [&](const Carry &carry) {
        return graph.integer(type, carry.value == node ? 1 : 0);
      });
    if (const auto found = known.find(node); found != known.end())
      return found->second;
    std::optional<Row> row = compute(*node);
    return known[node] = row;
  }

private:
  std::optional<Row> scaled(const Node *node, Node *factor) {
    std::optional<Row> row = loop.contains(factor) ? std::nullopt : of(node);
    if (row)
      for (Node *&coefficient : *row)
        coefficient = graph.binary(Instruction::Mul, coefficient, factor);
    return row;
  }

  std::optional<Row> compute(const Node &node) {
    if (node.kind != Kind::Op || !Instruction::isBinaryOp(node.operation.opcode))
      return std::nullopt;
    Node *a = node.operands[0];
    Node *b = node.operands[1];
    if (node.is(Instruction::Mul))
      return recurrence.chain.contains(a) ? scaled(a, b) : scaled(b, a);
    if (node.is(Instruction::Shl))
      return b->integer() ? scaled(a, graph.binary(Instruction::Shl, graph.integer(type, 1), b))
                          : std::nullopt;
    if (!node.is(Instruction::Add) && !node.is(Instruction::Sub))
      return std::nullopt;
    std::optional<Row> left = of(a);
    const std::optional<Row> right = left ? of(b) : std::nullopt;
    if (!right)
      return std::nullopt;
    for (const auto [sum, term] : zip_equal(*left, *right))
      sum = graph.binary(node.operation.opcode, sum, term);
    return left;
  }

  const Recurrence &recurrence;
  const Block &loop;
  Graph &graph;
  Type *type;
  DenseMap<const Node *, std::optional<Row>> known;
};

} // namespace

bool matchLinear(Recurrence &recurrence, const Block &loop, Graph &graph) {
  Type *type = recurrence.carry().value->type;
  if (!type->isIntegerTy() || type->getIntegerBitWidth() > 64 ||
      recurrence.carries.size() > mostLinearValues || any_of(recurrence.carries, [&](const Carry &carry) {
        return carry.value->type != type || isa_and_nonnull<UndefValue>(carry.start->constant());
      }))
    return false;
  Coefficients coefficients(recurrence, loop, graph);
  recurrence.terms.clear();
  for (const Carry &carry : recurrence.carries) {
    const std::optional<Coefficients::Row> row = coefficients.of(carry.next);
    if (!row)
      return false;
    append_range(recurrence.matrix, *row);
    recurrence.terms.push_back(updateFrom(graph.integer(type, 0), carry.next, recurrence, graph));
  }
  return true;
}

} // namespace gyre

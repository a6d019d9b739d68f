// The invariants of a nest:
// - Blocks and their owners point at each other, and each step stands once, in its own scope.
// - Every value is defined before it is used: a step earlier in an enclosing block, a carry or counter inside
//   its loop, a result after its block.
// - A counter is read only through an index.
// - A carry's start, next and result have one type.
// - A loop has a count or a repeat condition, never both.
// - Masks are booleans; only a vector load or store has a vector of them, one for each lane.
// - Assumptions are invariant in the nest.
// - The nest ends by leaving, or by resuming the source loop unconditionally.
#include "nest/Verify.h"

#include "nest/Print.h"
#include "support/Check.h"

using namespace llvm;

namespace gyre {
namespace {

class Verifier {
public:
  explicit Verifier(const Nest &nest) : nest(nest) {}

  void run() {
    defined.insert(nest.trips);
    block(*nest.top);
    for (const Exit &exit : nest.exits) {
      condition(exit.taken);
      for (Node *output : exit.values)
        value(output);
    }
    for (const Assumption &assumption : nest.assumptions)
      expect(!assumption.index.anySymbol([](const Node *symbol) { return !symbol->isInvariant(); }) &&
                 (!assumption.condition || assumption.condition->isInvariant()),
             "assumptions are invariant");
    const Node *last = nest.top->steps.back();
    expect(nest.root || !nest.exits.empty() || (last->kind == Kind::Resume && !last->mask),
           "the nest has a way out");
  }

private:
  void expect(bool holds, const char *invariant) const {
    if (holds)
      return;
    Printer(errs()).print(nest);
    broken(invariant);
  }

  void value(Node *root) {
    expect(root->kind != Kind::Counter && root->kind != Kind::Trips, "a counter is read through an index");
    symbol(root);
  }

  void symbol(Node *root) {
    expect(!root->scope || open.contains(root->scope), "a value is used inside its scope");
    visitValues(root, checked, [&](const Node *node) {
      expect(node->isPure() || node->kind == Kind::Input || defined.contains(node),
             "a value is defined before its use");
      return true;
    });
  }

  void condition(Node *mask) {
    if (!mask)
      return;
    expect(mask->type->isIntegerTy(1), "a condition is one boolean");
    value(mask);
  }

  void step(Node &node, const Block &holder) {
    expect(node.isStep() && node.scope == &holder, "a step stands in its scope");
    for (Node *operand : node.operands)
      value(operand);
    if (const auto *lanes = dyn_cast_or_null<VectorType>(node.mask ? node.mask->type : nullptr)) {
      expect(node.isLoadOrStore() && CmpInst::makeCmpResultType(node.accessType()) == lanes,
             "a mask matches its access");
      value(node.mask);
    } else {
      condition(node.mask);
    }
    if (node.kind == Kind::Nested)
      nested(*node.block, holder, node);
    expect(defined.insert(&node).second, "a step stands once");
  }

  void nested(const Block &inner, const Block &holder, const Node &owner) {
    expect(inner.owner == &owner && inner.parent == &holder && inner.depth == holder.depth + 1,
           "blocks form a tree");
    expect((inner.count ? 1 : 0) + (inner.repeat ? 1 : 0) == 1, "a loop has one way to end");
    if (inner.count)
      for (Node *each : inner.count->symbols())
        symbol(each);
    for (const Carry &carry : inner.carries)
      value(carry.start);
    block(inner);
    open.erase(&inner);
    for (const Carry &carry : inner.carries)
      defined.insert(carry.result);
  }

  void block(const Block &own) {
    open.insert(&own);
    defined.insert(own.counter);
    for (const Carry &carry : own.carries)
      defined.insert(carry.value);
    for (Node *each : own.steps)
      step(*each, own);
    for (const Carry &carry : own.carries) {
      expect(carry.next && carry.next->type == carry.start->type && carry.value->type == carry.start->type,
             "a carry has one type");
      value(carry.next);
    }
    condition(own.repeat);
  }

  const Nest &nest;
  SmallPtrSet<const Block *, 8> open;
  SmallPtrSet<const Node *, 32> defined;
  SmallPtrSet<Node *, 32> checked;
};

} // namespace

void verify(const Nest &nest) { Verifier(nest).run(); }

} // namespace gyre

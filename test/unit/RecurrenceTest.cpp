#include "NestFixture.h"

#include "recurrence/Recurrence.h"

namespace gyre {
namespace {

using llvm::Instruction;
using enum Recurrence::Kind;

class RecurrenceTest : public NestFixture {
protected:
  Block &body = loop(top, 100);

  Node *load(llvm::Type *type) {
    body.steps.push_back(graph.step(Kind::Load, body, type, {}, nullptr));
    return body.steps.back();
  }

  /// The kind of a value of `type` that `update` advances.
  Recurrence::Kind kindOf(llvm::Type *type, llvm::function_ref<Node *(Node *)> update,
                          bool mayReassociate = false) {
    body.carries.clear();
    Carry &carry = body.carries[graph.carry(body, graph.input(llvm::Constant::getNullValue(type)))];
    carry.next = update(carry.value);
    return classifyCarries(body, mayReassociate, graph)->front().kind;
  }

  llvm::Type *word = graph.integerType(32);
  llvm::Type *real = llvm::Type::getFloatTy(context);
  Node *e = load(word);
  Node *f = load(real);
  Node *c = load(graph.integerType(1));
};

TEST_F(RecurrenceTest, OperandOrderDoesNotMatter) {
  for (const unsigned opcode :
       {Instruction::Add, Instruction::Mul, Instruction::And, Instruction::Or, Instruction::Xor}) {
    EXPECT_EQ(kindOf(word, [&](Node *x) { return graph.binary(opcode, x, e); }), Reduction);
    EXPECT_EQ(kindOf(word, [&](Node *x) { return graph.binary(opcode, e, graph.binary(opcode, e, x)); }),
              Reduction);
    EXPECT_EQ(kindOf(word, [&](Node *x) { return graph.select(c, x, graph.binary(opcode, e, x)); }),
              Reduction);
  }
  EXPECT_EQ(
      kindOf(word, [&](Node *x) { return graph.select(graph.compare(llvm::CmpInst::ICMP_SGE, e, x), x, e); }),
      Reduction);
}

TEST_F(RecurrenceTest, NearMissesAreSerial) {
  EXPECT_EQ(kindOf(word,
                   [&](Node *x) {
                     return graph.binary(Instruction::And, graph.binary(Instruction::Add, x, e), e);
                   }),
            Serial);
  EXPECT_EQ(kindOf(word,
                   [&](Node *x) {
                     return graph.binary(Instruction::Xor, graph.binary(Instruction::Mul, x, x), e);
                   }),
            Serial);
  EXPECT_EQ(kindOf(word, [&](Node *x) { return graph.select(c, graph.binary(Instruction::Mul, x, e), e); }),
            Serial);
}

TEST_F(RecurrenceTest, FloatsKeepTheirOrderWithoutLeave) {
  const auto sum = [&](Node *x) { return graph.binary(Instruction::FAdd, x, f); };
  EXPECT_EQ(kindOf(real, sum), Serial);
  EXPECT_EQ(kindOf(real, sum, true), Reduction);
  EXPECT_EQ(kindOf(real, [&](Node *x) { return graph.binary(Instruction::FSub, f, x); }, true), Serial);
}

TEST_F(RecurrenceTest, SelectionsAndDelays) {
  EXPECT_EQ(kindOf(real, [&](Node *x) { return graph.select(c, f, x); }), Selection);
  EXPECT_EQ(kindOf(real, [&](Node *x) { return graph.select(c, x, f); }), Selection);
  EXPECT_EQ(kindOf(real, [&](Node *) { return f; }), Delay);
}

} // namespace
} // namespace gyre

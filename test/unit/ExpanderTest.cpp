#include "expand/Expander.h"

#include "llvm/Analysis/AssumptionCache.h"
#include "llvm/Analysis/ScalarEvolutionExpressions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Analysis/TargetTransformInfo.h"
#include "llvm/AsmParser/Parser.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/IR/ValueSymbolTable.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/SourceMgr.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace llvm::PatternMatch;

namespace gyre {
namespace {

constexpr const char *source = R"(
target datalayout = "e-p:64:64-n32:64"
declare i1 @again()
define void @f(i64 %a, i64 %b, i64 %c, ptr %p) {
entry:
  %clean = add i64 %a, %b
  %flagged = add nsw i64 %a, %c
  %flaggedInput = mul i64 %flagged, %b
  br label %outer
outer:
  %i = phi i64 [ 0, %entry ], [ %i.next, %latch ]
  br label %inner
inner:
  %j = phi i64 [ 0, %outer ], [ %j.next, %inner ]
  %risky = phi i64 [ %a, %outer ], [ %risky.next, %inner ]
  %data = load i64, ptr %p
  %risky.next = add nsw i64 %risky, 5
  %j.next = add nuw i64 %j, 1
  %j.more = icmp ne i64 %j.next, %b
  br i1 %j.more, label %inner, label %latch
latch:
  %i.next = add i64 %i, 1
  %i.more = call i1 @again()
  br i1 %i.more, label %outer, label %exit
exit:
  ret void
})";

class ExpanderTest : public testing::Test {
protected:
  template <typename T = Value> T *named(StringRef name) {
    return cast<T>(function.getValueSymbolTable()->lookup(name));
  }
  const SCEV *of(StringRef name) { return evolution.getSCEV(named(name)); }
  const SCEV *number(int64_t value) { return evolution.getConstant(named("a")->getType(), value, true); }
  Instruction *endOf(StringRef block) { return named<BasicBlock>(block)->getTerminator(); }
  const SCEV *recurrence(SmallVector<const SCEV *> operands) {
    return evolution.getAddRecExpr(operands, loops.getLoopFor(named<BasicBlock>("inner")), SCEV::FlagAnyWrap);
  }

  std::string text() {
    std::string printed;
    raw_string_ostream(printed) << function;
    return printed;
  }

  Value *expand(const SCEV *expression, StringRef block, RecurrenceForm form = RecurrenceForm::Literal) {
    const std::optional<Expansion> plan = expander.plan(expression, endOf(block), form);
    if (!plan)
      return nullptr;
    Value *value = expander.emit(*plan);
    EXPECT_FALSE(verifyFunction(function, &errs()));
    EXPECT_TRUE((*loops.begin())->isRecursivelyLCSSAForm(dominators, loops));
    return value;
  }

  size_t added(unsigned opcode) {
    return count_if(expander.created(),
                    [&](const WeakVH &it) { return cast<Instruction>(it)->getOpcode() == opcode; });
  }

  LLVMContext context;
  SMDiagnostic error;
  std::unique_ptr<Module> module = parseAssemblyString(source, error, context);
  Function &function = *module->getFunction("f");
  TargetLibraryInfoImpl libraryFacts{module->getTargetTriple()};
  TargetLibraryInfo library{libraryFacts};
  TargetTransformInfo target{module->getDataLayout()};
  AssumptionCache assumptions{function};
  DominatorTree dominators{function};
  LoopInfo loops{dominators};
  ScalarEvolution evolution{function, library, assumptions, dominators, loops};
  Expander expander{evolution, dominators, loops};
};

TEST_F(ExpanderTest, EmitsWhatWasAskedWithoutFlags) {
  Type *narrow = Type::getInt16Ty(context);
  Type *wide = named("a")->getType();
  const SCEV *truncated = evolution.getTruncateExpr(of("c"), narrow);
  const std::array expressions{
      evolution.getMinusSCEV(number(7), of("a")),
      evolution.getMulExpr(number(-8), of("a"), of("c")),
      evolution.getUDivExpr(of("a"), number(16)),
      evolution.getUDivExpr(of("a"), number(7)),
      evolution.getZeroExtendExpr(truncated, wide),
      evolution.getSignExtendExpr(truncated, wide),
      evolution.getSMaxExpr(of("a"), evolution.getUMinExpr(of("b"), of("c"))),
      evolution.getSMinExpr(of("a"), evolution.getUMaxExpr(of("b"), of("c"))),
      evolution.getAddExpr(of("p"), of("a"), number(4)),
      evolution.getPtrToIntExpr(of("p"), wide),
      evolution.getVScale(wide),
      recurrence({of("p"), of("c")}),
      recurrence({of("i"), of("b"), number(3)}),
  };
  for (const SCEV *expression : expressions) {
    Value *value = expand(expression, "inner");
    ASSERT_NE(value, nullptr);
    EXPECT_EQ(evolution.getSCEV(value), expression);
  }
  for (const WeakVH &instruction : expander.created())
    EXPECT_FALSE(cast<Instruction>(instruction)->hasPoisonGeneratingFlags());
}

TEST_F(ExpanderTest, PlanningChangesNothing) {
  const std::string before = text();
  const auto plan =
      expander.plan(evolution.getUDivExpr(of("flagged"), recurrence({of("b"), of("c")})), endOf("inner"));
  ASSERT_TRUE(plan);
  EXPECT_FALSE(plan->isCheap(target));
  EXPECT_EQ(text(), before);
}

TEST_F(ExpanderTest, ExistingValuesAreFree) {
  EXPECT_EQ(expander.plan(of("clean"), endOf("inner"))->cost(target), 0);
  EXPECT_EQ(expand(of("clean"), "inner"), named("clean"));
  EXPECT_EQ(expand(of("j"), "inner"), named("j"));
  EXPECT_TRUE(expander.created().empty());
}

TEST_F(ExpanderTest, ImportsNoPoisonAndStripsNoFlags) {
  for (const char *name : {"flagged", "flaggedInput", "risky"})
    EXPECT_NE(expand(of(name), "inner"), named(name)) << name;
  EXPECT_TRUE(named<Instruction>("flagged")->hasNoSignedWrap());
  EXPECT_TRUE(named<Instruction>("risky.next")->hasNoSignedWrap());
}

TEST_F(ExpanderTest, ForCodeGenerationStripsFlagsButOnlyWhenEmitting) {
  expander.serveCodeGeneration();
  const auto plan = expander.plan(of("flaggedInput"), endOf("inner"));
  ASSERT_TRUE(plan);
  EXPECT_TRUE(named<Instruction>("flagged")->hasNoSignedWrap());
  EXPECT_EQ(expander.emit(*plan), named("flaggedInput"));
  EXPECT_FALSE(named<Instruction>("flagged")->hasNoSignedWrap());
}

TEST_F(ExpanderTest, ReusesItsOwnResultsUntilTheyAreDeleted) {
  const SCEV *product = evolution.getMulExpr(of("b"), of("c"));
  Value *first = expand(product, "inner");
  EXPECT_EQ(expand(product, "latch"), first);
  cast<Instruction>(first)->eraseFromParent();
  EXPECT_EQ(evolution.getSCEV(expand(product, "latch")), product);
}

TEST_F(ExpanderTest, HoistsEachPartAsFarAsItCan) {
  Value *sum = expand(evolution.getAddExpr(of("data"), of("b"), of("c")), "inner");
  Instruction *invariant = nullptr;
  ASSERT_TRUE(match(sum, m_Add(m_Instruction(invariant), m_Specific(named("data")))));
  EXPECT_EQ(invariant->getParent(), named("entry"));
}

TEST_F(ExpanderTest, RefusesWhatIsNotAvailable) {
  EXPECT_EQ(expand(of("data"), "outer"), nullptr);
  EXPECT_EQ(expand(of("j"), "entry"), nullptr);
  EXPECT_EQ(expand(evolution.getCouldNotCompute(), "exit"), nullptr);
}

TEST_F(ExpanderTest, TakesValuesOutOfLoopsThroughPhis) {
  EXPECT_TRUE(isa<PHINode>(expand(of("data"), "exit")));
  EXPECT_NE(expand(evolution.getAddExpr(of("j"), of("data")), "exit"), nullptr);
}

TEST_F(ExpanderTest, NoDivisionCanTrap) {
  EXPECT_TRUE(match(expand(evolution.getUDivExpr(of("a"), of("b")), "inner"),
                    m_UDiv(m_Specific(named("a")), m_UMax(m_Freeze(m_Specific(named("b"))), m_One()))));
}

TEST_F(ExpanderTest, FreezesWhatAShortCircuitSkips) {
  EXPECT_TRUE(match(expand(evolution.getUMinExpr(of("a"), of("c"), /*Sequential=*/true), "inner"),
                    m_UMin(m_Specific(named("a")), m_Freeze(m_Specific(named("c"))))));
}

TEST_F(ExpanderTest, SquaresForPowers) {
  SmallVector<const SCEV *> factors(9, of("c"));
  expand(evolution.getMulExpr(factors), "exit");
  EXPECT_EQ(added(Instruction::Mul), 4U);
}

TEST_F(ExpanderTest, AddsAPhiOnlyWhereItMust) {
  expand(recurrence({of("c"), number(1)}), "inner");
  const SCEV *sevens = recurrence({of("c"), number(7)});
  EXPECT_EQ(evolution.getSCEV(expand(sevens, "inner", RecurrenceForm::Canonical)), sevens);
  EXPECT_EQ(added(Instruction::PHI), 0U);
  expand(recurrence({of("c"), number(9)}), "inner", RecurrenceForm::Literal);
  EXPECT_EQ(added(Instruction::PHI), 1U);
}

TEST_F(ExpanderTest, ConvertsToTheTypeAskedFor) {
  Type *narrow = Type::getInt8Ty(context);
  const auto plan = expander.plan(of("a"), endOf("exit"), RecurrenceForm::Literal, narrow);
  ASSERT_TRUE(plan);
  EXPECT_EQ(expander.emit(*plan)->getType(), narrow);
  EXPECT_FALSE(expander.plan(of("p"), endOf("exit"), RecurrenceForm::Literal, narrow));
}

} // namespace
} // namespace gyre

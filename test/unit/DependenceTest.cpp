// The prover and the dependence test, against enumeration of small triangular nests.
#include "NestFixture.h"

#include "depend/Dependence.h"
#include "nest/Prover.h"

namespace gyre {
namespace {

class DependenceTest : public NestFixture {
protected:
  Index n = symbol({1, 6});
  Block &outer = loop(top, n);
  Index i = Index::of(outer.counter);
  Block &inner = loop(outer, n - i);
  Index j = Index::of(inner.counter);
  Node *base = graph.poison(llvm::PointerType::get(context, 0));

  std::vector<Values> iterations(int64_t size) {
    std::vector<Values> all;
    for (int64_t row = 0; row < size; ++row)
      for (int64_t column = 0; column < size - row; ++column)
        all.push_back({{n.asSymbol(), size}, {outer.counter, row}, {inner.counter, column}});
    return all;
  }

  Index anyOffset() {
    const auto subscript = [&] { return i * between(-1, 1) + j * between(-1, 1) + between(-2, 2); };
    return (subscript() * (between(0, 1) == 0 ? n : Index(16)) + subscript()) * 4;
  }

  Access access(const Index &offset, bool writes) {
    return {graph.step(writes ? Kind::Store : Kind::Load, inner, graph.countType(), {}, nullptr),
            0,
            base,
            offset,
            4,
            writes};
  }

  static bool holds(const Assumptions &assumed, const Values &values) {
    return llvm::all_of(assumed, [&](const Assumption &one) {
      return one.form != Assumption::Form::NonNegative || valueOf(one.index, values) >= 0;
    });
  }

  /// Whether the list has the dependence from the first access in iteration `a` to the second in `b`.
  bool covers(const Dependences &found, const Values &a, const Values &b) {
    const std::pair gap(valueOf(i, b) - valueOf(i, a), valueOf(j, b) - valueOf(j, a));
    const bool backward = gap < std::pair<int64_t, int64_t>(0, 0);
    const int sign = backward ? -1 : 1;
    return llvm::any_of(found.list, [&](const Dependence &dependence) {
      return dependence.backward == backward &&
             Interval::exactly(sign * gap.first).within(dependence.distances[0]) &&
             Interval::exactly(sign * gap.second).within(dependence.distances[1]);
    });
  }
};

TEST_F(DependenceTest, ProverUsesTriangularBounds) {
  Prover prover(graph, inner, budget);
  EXPECT_TRUE(prover.nonNegative(n - 1 - i - j));
  EXPECT_FALSE(prover.nonNegative(n - 2 - i - j));
  EXPECT_TRUE(prover.nonNegative(n * n - i * n - j - 1));
  EXPECT_EQ(prover.bound(i + j, Side::Greatest, top), n - 1);
}

TEST_F(DependenceTest, ProofsAndBoundsHoldInEveryIteration) {
  int proved = 0;
  for (int round = 0; round < 300; ++round) {
    const Index index = anyOffset();
    Prover prover(graph, inner, budget);
    const bool nonNegative = prover.nonNegative(index);
    const std::optional<Index> greatest = prover.bound(index, Side::Greatest, top);
    proved += nonNegative ? 1 : 0;
    for (const Values &values : iterations(between(1, 6))) {
      EXPECT_TRUE(!nonNegative || valueOf(index, values) >= 0);
      EXPECT_TRUE(!greatest || valueOf(index, values) <= valueOf(*greatest, values));
    }
  }
  EXPECT_GT(proved, 30);
}

TEST_F(DependenceTest, FindsExactDistances) {
  const std::optional<Dependences> found =
      findDependences(access((i * (n + 2) + j + 1) * 4, false), access(((i + 2) * (n + 2) + j) * 4, true),
                      outer, graph, budget);
  ASSERT_TRUE(found);
  ASSERT_EQ(found->list.size(), 1U);
  EXPECT_TRUE(found->list[0].backward);
  EXPECT_EQ(describe(found->list[0]), "(2, -1)");
  EXPECT_TRUE(found->assumed.empty());
}

TEST_F(DependenceTest, MissesNoCollision) {
  int collisions = 0;
  int independent = 0;
  for (int round = 0; round < 1500; ++round) {
    const Access first = access(anyOffset(), true);
    const Access second = access(anyOffset(), false);
    const std::optional<Dependences> found = findDependences(first, second, outer, graph, budget);
    const std::vector<Values> all = iterations(between(1, 6));
    if (!found || !holds(found->assumed, all.front()))
      continue;
    independent += found->list.empty() ? 1 : 0;
    for (const Values &a : all)
      for (const Values &b : all)
        if (valueOf(first.offset, a) == valueOf(second.offset, b)) {
          ++collisions;
          ASSERT_TRUE(covers(*found, a, b)) << "round " << round;
        }
  }
  EXPECT_GT(collisions, 500);
  EXPECT_GT(independent, 50);
}

} // namespace
} // namespace gyre

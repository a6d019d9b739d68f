#include "NestFixture.h"

namespace gyre {
namespace {

class IndexTest : public NestFixture {
protected:
  Index x = symbol({-9, 9});
  Index y = symbol({-9, 9});

  Index anyIndex() {
    return x * between(-3, 3) + y * between(-3, 3) + x * y * between(-2, 2) + between(-5, 5);
  }
  Values anyValues() { return {{x.asSymbol(), between(-9, 9)}, {y.asSymbol(), between(-9, 9)}}; }
};

TEST_F(IndexTest, EqualPolynomialsAreEqual) {
  EXPECT_EQ((x + y) * (x - y), x * x - y * y);
  EXPECT_TRUE((x * y - y * x).isZero());
  EXPECT_NE(x + 1, x);
}

TEST_F(IndexTest, ArithmeticAgreesWithIntegers) {
  for (int round = 0; round < 500; ++round) {
    const Index a = anyIndex();
    const Index b = anyIndex();
    const Values values = anyValues();
    EXPECT_EQ(valueOf(a * b - a, values), (valueOf(a, values) * valueOf(b, values)) - valueOf(a, values));
    EXPECT_TRUE(Interval::exactly(valueOf(a * b, values)).within(rangeOf(a * b)));
    const Index::Division division = a.dividedBy(b);
    EXPECT_EQ(division.quotient * b + division.remainder, a);
  }
}

TEST_F(IndexTest, SlopeNeedsALinearSymbol) {
  EXPECT_EQ((x * y * 4 + x + y).slope(x.asSymbol()), y * 4 + 1);
  EXPECT_EQ((x * x).slope(x.asSymbol()), std::nullopt);
}

TEST_F(IndexTest, OverflowKeepsTheValueAndLosesTheRange) {
  const Index huge = x * INT64_MAX * 2;
  EXPECT_FALSE(huge.exact());
  EXPECT_EQ(huge.terms().front().coefficient, -2);
  EXPECT_FALSE(rangeOf(huge).within(Interval::ofSigned(64)));
  EXPECT_FALSE((huge - huge).asConstant());
}

} // namespace
} // namespace gyre

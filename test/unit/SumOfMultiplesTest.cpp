#include "reduce/Linear.h"

#include <gtest/gtest.h>

namespace gyre::reduce {
namespace {

const Linear x{.width = 32, .terms = {{0, 1}}};
const Linear y{.width = 32, .terms = {{1, 1}}};

TEST(SumOfMultiples, TermsCancelInAnyOrder) {
  EXPECT_EQ(y.plus(x).plus(5), x.plus(5).plus(y));
  EXPECT_EQ(x.plus(y, 3).minus(x), y.times(3));
  EXPECT_TRUE(x.minus(x).isZero());
}

TEST(SumOfMultiples, WrapsAtItsWidth) {
  EXPECT_EQ(Linear::number(32, INT32_MAX).plus(1).constant, INT32_MIN);
  EXPECT_TRUE(x.times(1 << 16).times(1 << 16).isZero());
  EXPECT_EQ(Linear::number(64, INT64_MIN).times(-1).constant, INT64_MIN);
}

TEST(SumOfMultiples, RatiosAreExact) {
  EXPECT_EQ(x.plus(2).times(-6).over(x.plus(2).times(2)), -3);
  EXPECT_FALSE(x.times(4).plus(1).over(x));
  EXPECT_FALSE(x.times(4).over(y));
  EXPECT_FALSE(Linear::number(32, 6).over(Linear::number(32, 4)));
  EXPECT_FALSE(Linear::number(32, 6).over(Linear::number(32, 0)));
  EXPECT_FALSE(Linear::number(32, 8).over(Linear::number(64, 4)));
  EXPECT_FALSE(Linear::number(64, INT64_MIN).over(Linear::number(64, -1)));
}

} // namespace
} // namespace gyre::reduce

#include "support/Budget.h"

#include <gtest/gtest.h>

namespace gyre {
namespace {

TEST(Budget, AllowsExactlyItsSteps) {
  Budget budget(3);
  EXPECT_TRUE(budget.spend(2));
  EXPECT_TRUE(budget.spend());
  EXPECT_FALSE(budget.exhausted());
  EXPECT_FALSE(budget.spend());
  EXPECT_TRUE(budget.exhausted());
}

TEST(Budget, StaysExhausted) {
  Budget budget(1);
  EXPECT_FALSE(budget.spend(2));
  EXPECT_FALSE(budget.spend(0));
}

} // namespace
} // namespace gyre

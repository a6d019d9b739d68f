#include "transform/Plan.h"

#include <gtest/gtest.h>

namespace gyre {
namespace {

TEST(Plan, ReadsWhatItWrites) {
  for (const char *text :
       {"copy", "widen(8)", "widen(8x4,8,2)", "widen(v4x2,4)", "widen@1(4)+widen@3(16x2)", "widen(8x2p,8m)",
        "search(8x4)", "edges+widen@1(8)", "interchange@1+tile@2(256)+hold@3+jam(4,2)+widen(4)"}) {
    const OrRefusal<Plan> plan = Plan::parse(text);
    ASSERT_TRUE(plan) << text;
    EXPECT_EQ(plan->text(), text);
  }
}

TEST(Plan, RefusesBadText) {
  for (const char *text : {"", "widen", "widen()", "widen(0)", "widen(6)", "widen(128)", "widen(4x0)",
                           "widen(4x)", "widen(4,v4)", "widen@(4)", "widen(4)+", "widen(99999999999)", "tile",
                           "tile(0)", "jam()", "edges(2)", "widen(4)+edges"})
    EXPECT_FALSE(Plan::parse(text)) << text;
}

} // namespace
} // namespace gyre

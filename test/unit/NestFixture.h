#pragma once

#include "nest/Graph.h"
#include "nest/Ranges.h"
#include "support/Budget.h"

#include <gtest/gtest.h>

#include <random>

namespace gyre {

/// Builds nests by hand, and evaluates their indices.
class NestFixture : public testing::Test {
protected:
  using Values = llvm::DenseMap<const Node *, int64_t>;

  /// An invariant that lies in `range`.
  Index symbol(Interval range) {
    Node *node = graph.step(Kind::Load, top, graph.countType(), {}, nullptr);
    node->knownRange = wrapTo(range, 64);
    return Index::of(node);
  }

  Block &loop(Block &parent, const Index &count) {
    Block &block = *graph.loop(parent, nullptr);
    block.count = count;
    block.facts.push_back(count - 1);
    return block;
  }

  static int64_t valueOf(const Index &index, const Values &values) {
    return index.substitute([&](const Node *each) { return Index(values.at(each)); }).constant();
  }

  int64_t between(int64_t low, int64_t high) {
    return low + static_cast<int64_t>(random() % (high - low + 1));
  }

  llvm::LLVMContext context;
  llvm::DataLayout layout{"e-p:64:64"};
  Graph graph{context, layout};
  Block &top = *graph.topBlock();
  Budget budget{1 << 30};
  std::mt19937_64 random{1}; // NOLINT(bugprone-random-generator-seed): the tests are to repeat
};

} // namespace gyre

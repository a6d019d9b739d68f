#pragma once

#include "nest/Graph.h"

#include <deque>

namespace gyre {

/// A nest with every node in its place: what printing, costing and emitting all read. A pure node stands
/// outside every loop in which it is invariant, and otherwise as close to its uses as it can.
class Schedule {
public:
  struct Region;
  /// A node, with the region it runs if it is a Nested step; or, without a node, a branch.
  struct Entry {
    Node *node = nullptr;
    Region *region = nullptr;
  };
  /// The body of a block, or a branch around neighbouring steps that share one scalar mask.
  struct Region {
    const Block *block = nullptr;
    Node *mask = nullptr;
    /// A counted loop's count, which stands before the loop.
    Node *count = nullptr;
    std::vector<Entry> entries{};
    Region *parent = nullptr;
    unsigned depth = 0;
    unsigned loopDepth = 0;
  };

  explicit Schedule(const Nest &nest);
  Schedule(const Schedule &) = delete;
  Schedule &operator=(const Schedule &) = delete;

  [[nodiscard]] const Region &top() const { return regions.front(); }

private:
  Region &addRegion(Region *parent, const Block *block, Node *mask);
  void outline(const Block &block, Region &region);
  void use(Node *node, Region &region);
  void chooseRegions();
  void fill(Region &region);
  void place(Node *node);
  void forEachOutput(const Region &region, llvm::function_ref<void(Node *)> visit) const;

  const Nest &nest;
  std::deque<Region> regions;
  /// Before `chooseRegions`, the innermost region that holds every use of a pure node.
  llvm::DenseMap<const Node *, Region *> homes;
  std::vector<Node *> used;
  llvm::SmallPtrSet<const Node *, 32> placed;
  /// The branch being filled, and the values that so far exist only inside it.
  Region *branch = nullptr;
  llvm::SmallPtrSet<const Node *, 8> local;
};

} // namespace gyre

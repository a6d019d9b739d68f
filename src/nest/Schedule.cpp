#include "nest/Schedule.h"

using namespace llvm;

namespace gyre {
namespace {

using Region = Schedule::Region;

bool needsPlace(const Node *node) { return node && node->isPure() && !node->existing; }

Region *commonRegion(Region *a, Region *b) {
  while (a != b)
    a->depth >= b->depth ? a = a->parent : b = b->parent;
  return a;
}

/// What must be ready in the entry's own region before it runs.
void forEachOperand(const Schedule::Entry &entry, function_ref<void(Node *)> visit) {
  if (!entry.node) {
    visit(entry.region->mask);
    return;
  }
  visit(entry.node->mask);
  for_each(entry.node->operands, visit);
  if (!entry.region)
    return;
  visit(entry.region->count);
  for (const Carry &carry : entry.node->block->carries)
    visit(carry.start);
}

} // namespace

Schedule::Schedule(const Nest &nest) : nest(nest) {
  Region &top = addRegion(nullptr, nest.top, nullptr);
  outline(*nest.top, top);
  chooseRegions();
  fill(top);
}

Region &Schedule::addRegion(Region *parent, const Block *block, Node *mask) {
  Region &region = regions.emplace_back(Region{.block = block, .mask = mask, .parent = parent});
  if (parent) {
    region.depth = parent->depth + 1;
    region.loopDepth = parent->loopDepth + (block && block->isLoop() ? 1 : 0);
  }
  if (block && block->count)
    region.count = nest.graph->index(*block->count);
  return region;
}

void Schedule::forEachOutput(const Region &region, function_ref<void(Node *)> visit) const {
  if (!region.block)
    return;
  for (const Carry &carry : region.block->carries)
    visit(carry.next);
  visit(region.block->repeat);
  if (region.block == nest.top)
    for (const Exit &exit : nest.exits) {
      visit(exit.taken);
      for_each(exit.values, visit);
    }
}

void Schedule::use(Node *node, Region &region) {
  if (!needsPlace(node))
    return;
  Region *&home = homes[node];
  if (!home)
    used.push_back(node);
  home = home ? commonRegion(home, &region) : &region;
}

void Schedule::outline(const Block &block, Region &region) {
  Region *open = nullptr;
  for (Node *step : block.steps) {
    const bool branches = step->kind != Kind::Nested && step->mask && !step->mask->type->isVectorTy();
    if (!branches || (open && open->mask != step->mask))
      open = nullptr;
    if (branches && !open) {
      open = &addRegion(&region, nullptr, step->mask);
      region.entries.push_back({nullptr, open});
      use(step->mask, region);
    }
    Region &holder = open ? *open : region;
    Region *body = step->kind == Kind::Nested ? &addRegion(&region, step->block, nullptr) : nullptr;
    holder.entries.push_back({step, body});
    forEachOperand(holder.entries.back(), [&](Node *operand) { use(operand, holder); });
    if (body)
      outline(*step->block, *body);
    if (step->kind == Kind::Resume)
      open = nullptr;
  }
  forEachOutput(region, [&](Node *output) { use(output, region); });
}

// A node is younger than its operands, so taking the youngest first settles every user before what it uses.
void Schedule::chooseRegions() {
  const auto older = [](const Node *a, const Node *b) { return a->id < b->id; };
  std::ranges::make_heap(used, older);
  while (!used.empty()) {
    std::ranges::pop_heap(used, older);
    const Node *node = used.back();
    used.pop_back();
    Region *best = homes[node];
    for (Region *region = best; region->parent && (!node->scope || region->block != node->scope);) {
      region = region->parent;
      if (region->loopDepth < best->loopDepth)
        best = region;
    }
    homes[node] = best;
    for (Node *operand : node->operands) {
      const size_t before = used.size();
      use(operand, *best);
      if (used.size() > before)
        std::ranges::push_heap(used, older);
    }
  }
}

void Schedule::place(Node *node) {
  if (!needsPlace(node) || !placed.insert(node).second)
    return;
  for (Node *operand : node->operands)
    place(operand);
  // A value made from a step of the open branch must be made there, and again for any use after it.
  Region *home = homes[node];
  if (branch && (home == branch ||
                 any_of(node->operands, [&](const Node *operand) { return local.contains(operand); }))) {
    home = branch;
    local.insert(node);
  }
  home->entries.push_back({node});
}

void Schedule::fill(Region &region) {
  const auto placeOne = [this](Node *node) { place(node); };
  branch = region.block ? nullptr : &region;
  for (const Entry &entry : std::exchange(region.entries, {})) {
    forEachOperand(entry, placeOne);
    if (entry.region)
      fill(*entry.region);
    region.entries.push_back(entry);
    if (branch)
      local.insert(entry.node);
  }
  forEachOutput(region, placeOne);
  for (const Node *node : local)
    placed.erase(node);
  local.clear();
  branch = nullptr;
}

} // namespace gyre

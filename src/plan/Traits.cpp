#include "plan/Traits.h"

#include "depend/Access.h"

using namespace llvm;

namespace gyre {

Traits::Traits(const Block &loop, const Graph &graph) {
  for (const Access &access : accessesIn(loop, graph)) {
    const std::optional<Index> stride =
        loop.contains(access.base) ? std::nullopt : access.offset.slope(loop.counter);
    if (!stride || access.offset.anySymbol([&](const Node *symbol) {
          return symbol->kind != Kind::Counter && loop.contains(symbol);
        }))
      continue;
    if (*stride == access.size || *stride == -access.size)
      contiguous += access.writes ? 2 : 1;
    accumulates |= stride->isZero() && access.writes;
    reuses |= stride->isZero() && loop.variesIn(access.offset);
  }
}

} // namespace gyre

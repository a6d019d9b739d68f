#include "pipeline/Distances.h"

using namespace llvm;

namespace gyre {

Distances::Distances(unsigned nodes, int interval)
    : nodes(nodes), interval(interval), cycles(nodes * nodes, unrelated) {
  for (unsigned node = 0; node < nodes; ++node)
    cycles[node * nodes + node] = 0;
}

void Distances::extend(unsigned from, unsigned via, int length) {
  if (length < unrelated / 2)
    return;
  int *row = &cycles[from * nodes];
  const int *onward = &cycles[via * nodes];
  for (size_t to = 0, end = nodes; to < end; ++to)
    row[to] = std::max(row[to], length + onward[to]);
}

void Distances::add(const Edge &edge) {
  for (unsigned from = 0; from < nodes; ++from)
    if (const int length = between(from, edge.from) + lengthOf(edge); length > between(from, edge.to))
      extend(from, edge.to, length);
}

bool Distances::addAll(ArrayRef<Edge> edges) {
  for (const Edge &edge : edges)
    cycles[edge.from * nodes + edge.to] = std::max(between(edge.from, edge.to), lengthOf(edge));
  for (unsigned via = 0; via < nodes; ++via) {
    if (between(via, via) > 0)
      return false;
    for (unsigned from = 0; from < nodes; ++from)
      if (from != via)
        extend(from, via, between(from, via));
  }
  return true;
}

} // namespace gyre

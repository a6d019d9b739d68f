#include "pipeline/Zones.h"

using namespace llvm;

namespace gyre {
namespace {

/// The cycles of each band. A zone may share its last cycle with the next. On the way down from the slowest,
/// the middle bands each have cycles that would otherwise be idle.
SmallVector<SmallBitVector, 4> layOut(ArrayRef<Band> bands, int interval) {
  const int top = bands.back().firstWrite;
  const int peak = interval - (top - bands.front().lastWrite);
  const int rising = peak + 1 + count_if(bands, [](const Band &band) { return band.sharesCycle; });
  SmallVector<int, 4> lengths(map_range(bands, [](const Band &band) { return band.cycles; }));
  for (size_t middle = 1; middle + 1 < bands.size() && sum_of(lengths) > rising; ++middle)
    --lengths[middle];
  if (sum_of(lengths) > rising)
    return {};
  const auto indices = to_vector(seq(bands.size()));
  while (sum_of(lengths) < rising)
    ++lengths[*min_element(indices, [&](size_t left, size_t right) {
      return lengths[left] * bands[right].cycles < lengths[right] * bands[left].cycles;
    })];

  SmallVector<SmallBitVector, 4> zones;

  int start = 0;
  for (const auto [band, length] : zip_equal(bands, lengths)) {
    SmallBitVector &zone = zones.emplace_back(interval);
    start -= band.sharesCycle;
    for (const int cycle : seq(start, start + length))
      zone.set(mod(cycle, interval));
    start += length;
    if (&band != &bands.front() && &band != &bands.back())
      for (const int cycle : seq_inclusive(top - band.lastWrite, top - band.firstWrite))
        zone.set((peak + cycle) % interval);
  }
  return zones;
}

} // namespace

Zones::Zones(const Graph &graph, const Bands &bands, int interval, unsigned choice) {
  const SmallVector<SmallBitVector, 4> zones =
      bands.size() > 1 ? layOut(bands, interval) : SmallVector<SmallBitVector, 4>();
  if (zones.empty())
    return;
  // A branch of no band can follow the quickest.
  SmallVector<unsigned> lastCycles = to_vector(zones.front().set_bits());
  for (const auto [band, zone] : zip_equal(bands, zones))
    if (is_contained(band.nodes, graph.branch()))
      lastCycles = to_vector(zone.set_bits());
  const unsigned first = lastCycles[choice % lastCycles.size()] + 1;
  open.resize(graph.size());
  for (const auto [band, zone] : zip_equal(bands, zones)) {
    SmallBitVector turned(interval);
    for (const unsigned cycle : zone.set_bits())
      turned.set((cycle + interval - first) % interval);
    for (const unsigned node : band.nodes)
      open[node] = turned;
  }
}

bool Zones::admits(unsigned node, int cycle) const {
  return open.empty() || open[node].empty() || open[node].test(cycle % open[node].size());
}

} // namespace gyre

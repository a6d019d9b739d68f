#include "pipeline/Scheduler.h"

#include "pipeline/Bounds.h"
#include "pipeline/Dependences.h"
#include "pipeline/Placement.h"
#include "support/Budget.h"
#include "support/Options.h"

#include "llvm/ADT/ScopeExit.h"

using namespace llvm;

namespace gyre {
namespace {

cl::opt<unsigned> budgetOption("gyre-pipeline-budget", cl::cat(optionCategory()), cl::init(1400000),
                               cl::value_desc("N"),
                               cl::desc("Spend at most N steps on the schedule of one loop"));

constexpr unsigned attemptsPerInterval = 12;
constexpr unsigned attemptsForFewerStages = 2;
/// The search ends when this many schedules have needed too many registers.
constexpr unsigned mostCrowded = 16;
/// One hopeless interval must not use up the budget.
constexpr unsigned intervalsInBudget = 8;

std::vector<Edge> allEdges(const Graph &graph) {
  std::vector<Edge> edges = graph.dependences;
  append_range(edges, graph.reuses);
  return edges;
}

class Search {
public:
  Search(const Graph &graph, const ScheduleRequest &request)
      : graph(graph), request(request), bands(bandsOf(graph)), budget(budgetOption) {}

  /// Lengthens the interval in growing steps until a schedule fits, and then closes in from above.
  OrRefusal<ModuloSchedule> run() {
    std::optional<ModuloSchedule> best;
    int failed = request.shortest - 1;
    for (int step = 1; !best && failed < request.longest && !budget.exhausted();
         step = 1 + 2 * (failed - request.shortest) / 3) {
      const int interval = std::min(failed + step, request.longest);
      if (best = scheduleAt(interval, mostStages); !best)
        failed = interval;
    }
    if (!best)
      return refuse(crowded > 0 ? "it would need too many registers" : "no schedule was found");
    while (best->interval > failed + 1) {
      const int interval = (failed + best->interval) / 2;
      if (std::optional<ModuloSchedule> better = scheduleAt(interval, mostStages))
        best = std::move(better);
      else
        failed = interval;
    }
    while (request.savesStages && best->stages() > 1) {
      std::optional<ModuloSchedule> smaller = scheduleAt(best->interval, best->stages() - 1);
      if (!smaller)
        break;
      best = std::move(smaller);
    }
    return std::move(*best);
  }

private:
  std::optional<ModuloSchedule> scheduleAt(int interval, int stages) {
    std::vector<Edge> edges = allEdges(graph);
    for (unsigned node = 0; node < graph.branch(); ++node)
      edges.push_back({node, graph.branch(), 0, interval < request.overlapsBelow ? stages - 1 : 0});
    Distances distances(graph.size(), interval);
    if (budget.exhausted() || crowded == mostCrowded || !distances.addAll(edges))
      return std::nullopt;
    const unsigned attempts = stages == mostStages ? attemptsPerInterval : attemptsForFewerStages;
    int64_t work = graph.size() * graph.size() * graph.size() / 16;
    const scope_exit pay([&] { budget.spend(work); });
    for (unsigned attempt = 0; attempt < attempts && crowded < mostCrowded &&
                               (attempt == 0 || work < budgetOption / intervalsInBudget);
         ++attempt) {
      std::optional<ModuloSchedule> schedule =
          attemptPlacement({graph, bands, interval, edges, distances}, attempt, work);
      if (!schedule || !isLegal(*schedule, graph))
        continue;
      if (!request.registers || request.registers->admits(*schedule))
        return schedule;
      ++crowded;
    }
    return std::nullopt;
  }

  const Graph &graph;
  const ScheduleRequest &request;
  Bands bands;
  Budget budget;
  unsigned crowded = 0;
};

} // namespace

int shortestInterval(const Graph &graph, int least) {
  return recurrenceBound(graph, allEdges(graph), std::max(least, resourceBound(graph)));
}

OrRefusal<ModuloSchedule> findSchedule(const Graph &graph, const ScheduleRequest &request) {
  return Search(graph, request).run();
}

} // namespace gyre

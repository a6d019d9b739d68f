// The search for the shortest interval at which a graph can be placed.
#pragma once

#include "pipeline/Pressure.h"

namespace gyre {

struct ScheduleRequest {
  /// The intervals to consider.
  int shortest;
  int longest;
  /// From this interval on, a schedule has one stage.
  int overlapsBelow;
  /// Null to ignore the registers.
  const RegisterLimit *registers;
  /// Whether to look for fewer stages, and so less code, at the same interval.
  bool savesStages;
};

/// The least interval, from `least` on, that the graph's resources, dependences and reuses allow.
int shortestInterval(const Graph &graph, int least = 1);

OrRefusal<ModuloSchedule> findSchedule(const Graph &graph, const ScheduleRequest &request);

} // namespace gyre

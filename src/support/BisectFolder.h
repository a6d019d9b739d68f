// During `gyre bisect`, an environment variable names a folder. The tool writes a Trial there, and each
// compilation adds a TransformRecord to the journal for each transform.
#pragma once

namespace gyre {

inline constexpr const char *bisectVariable = "GYRE_BISECT";
inline constexpr const char *trialFile = "/trial.json";
inline constexpr const char *journalFile = "/journal.jsonl";

} // namespace gyre

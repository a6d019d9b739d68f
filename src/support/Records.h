// What the plugin and the `gyre` tool tell each other, as JSON. Each record lists its fields once.
#pragma once

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

#include <optional>
#include <string>
#include <vector>

namespace gyre {

/// A position in the source. The line is 0 if it is unknown.
struct Place {
  std::string file{};
  uint64_t line = 0;
  uint64_t column = 0;

  auto operator<=>(const Place &) const = default;
  [[nodiscard]] std::string text() const { return llvm::formatv("{0}:{1}:{2}", file, line, column); }
  static void fields(auto &self, auto visit) {
    visit("file", self.file);
    visit("line", self.line);
    visit("column", self.column);
  }
};

// For `gyre explain`. Under `-gyre-explain`, these records are the text of remarks at the loop's start.

inline constexpr const char *explainPass = "gyre-explain";

/// A loop as the front end wrote it.
struct SourceLoopRecord {
  static constexpr const char *remark = "SourceLoop";
  Place end{};
  std::string function{};
  bool optimized = true;

  static void fields(auto &self, auto visit) {
    visit("end", self.end);
    visit("function", self.function);
    visit("optimized", self.optimized);
  }
};

struct Note {
  Place place{};
  std::string text{};

  bool operator==(const Note &) const = default;
  static void fields(auto &self, auto visit) {
    visit("place", self.place);
    visit("text", self.text);
  }
};

struct InlinedCall {
  Place place{};
  std::string callee{};
  /// Whether the callee is a member function, other than a call operator.
  bool method = false;

  static void fields(auto &self, auto visit) {
    visit("place", self.place);
    visit("callee", self.callee);
    visit("method", self.method);
  }
};

struct Limit {
  std::string resource{};
  std::string text{};

  bool operator==(const Limit &) const = default;
  static void fields(auto &self, auto visit) {
    visit("resource", self.resource);
    visit("text", self.text);
  }
};

/// A change to the source or the flags, and what planning came to when it was assumed.
struct Advice {
  std::string change{};
  double gain = 0;
  std::string plan{};

  bool operator==(const Advice &) const = default;
  static void fields(auto &self, auto visit) {
    visit("change", self.change);
    visit("gain", self.gain);
    visit("plan", self.plan);
  }
};

namespace outcomes {
inline constexpr const char *vectorized = "vectorized";
/// Changed by a plan without vectors.
inline constexpr const char *reshaped = "reshaped";
inline constexpr const char *scalar = "scalar";
/// Left alone, around loops that have plans.
inline constexpr const char *outer = "outer";
/// The next two are the tool's: no copy reached the nest stage, or the copies differ.
inline constexpr const char *removed = "removed";
inline constexpr const char *mixed = "mixed";
} // namespace outcomes

/// What became of one copy of a loop; docs/explain.md describes the fields.
struct Verdict {
  std::string outcome{};
  std::string summary{};
  std::optional<double> gain{};
  std::string plan{};
  std::optional<Place> partOf{};
  std::string cause{};
  std::vector<Note> notes{};
  std::optional<Limit> limit{};
  std::vector<std::string> guard{};
  std::vector<Advice> advice{};
  std::string before{};
  std::string after{};

  static void fields(auto &self, auto visit) {
    visit("outcome", self.outcome);
    visit("summary", self.summary);
    visit("gain", self.gain);
    visit("plan", self.plan);
    visit("partOf", self.partOf);
    visit("cause", self.cause);
    visit("notes", self.notes);
    visit("limit", self.limit);
    visit("guard", self.guard);
    visit("advice", self.advice);
    visit("before", self.before);
    visit("after", self.after);
  }
};

/// A loop as the nest stage met it.
struct LoopCopyRecord {
  static constexpr const char *remark = "LoopCopy";
  /// The function that holds it now.
  std::string function{};
  /// From the loop's own function outwards.
  std::vector<InlinedCall> calls{};
  Verdict verdict{};

  static void fields(auto &self, auto visit) {
    visit("function", self.function);
    visit("calls", self.calls);
    visit("verdict", self.verdict);
  }
};

// For `gyre bisect`; see BisectFolder.h.

/// Transforms are ordered by their units, and within one as they fire. So holding one back can change only
/// those after it.
struct Unit {
  bool atLink = false;
  std::string file{};

  auto operator<=>(const Unit &) const = default;
  static void fields(auto &self, auto visit) {
    visit("atLink", self.atLink);
    visit("file", self.file);
  }
};

struct TransformRecord {
  Unit unit{};
  /// What `-gyre-skip` takes.
  std::string name{};
  std::string stage{};
  std::string function{};
  Place place{};
  std::string text{};

  static void fields(auto &self, auto visit) {
    visit("unit", self.unit);
    visit("name", self.name);
    visit("stage", self.stage);
    visit("function", self.function);
    visit("place", self.place);
    visit("text", self.text);
  }
};

struct Trial {
  /// If set, all units before it are transformed, none after it, and in itself only what is `admitted`.
  std::optional<Unit> last{};
  std::vector<std::string> admitted{};
  std::vector<std::string> skipped{};

  static void fields(auto &self, auto visit) {
    visit("last", self.last);
    visit("admitted", self.admitted);
    visit("skipped", self.skipped);
  }
};

template <typename T>
concept Record = requires(T record) { T::fields(record, nullptr); };

template <Record T> llvm::json::Value toJSON(const T &record) {
  llvm::json::Object object;
  T::fields(record, [&](llvm::StringLiteral name, const auto &value) { object[name] = value; });
  return object;
}

template <Record T> bool fromJSON(const llvm::json::Value &value, T &record, llvm::json::Path path) {
  llvm::json::ObjectMapper mapper(value, path);
  bool complete = static_cast<bool>(mapper);
  T::fields(record,
            [&](llvm::StringLiteral name, auto &field) { complete = complete && mapper.map(name, field); });
  return complete;
}

/// One line.
template <Record T> std::string serialize(const T &record) { return llvm::formatv("{0}", toJSON(record)); }

} // namespace gyre

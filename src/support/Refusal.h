#pragma once

#include "llvm/ADT/Twine.h"

#include <array>
#include <string>
#include <utility>
#include <variant>

namespace llvm {
class Instruction;
} // namespace llvm

namespace gyre {

/// The instructions that a cause speaks of, in the order in which it does; null where there are fewer.
using Culprits = std::array<const llvm::Instruction *, 2>;

/// Why a loop is left alone, in the user's terms.
struct Refusal {
  std::string cause;
  Culprits culprits{};
};

inline Refusal refuse(const llvm::Twine &cause, Culprits culprits = {}) { return {cause.str(), culprits}; }

/// A result, or the reason why there is none.
template <typename T> class [[nodiscard]] OrRefusal {
public:
  OrRefusal(T value) : state(std::move(value)) {}
  OrRefusal(Refusal refusal) : state(std::move(refusal)) {}

  explicit operator bool() const { return std::holds_alternative<T>(state); }
  T &operator*() { return std::get<T>(state); }
  const T &operator*() const { return std::get<T>(state); }
  T *operator->() { return &**this; }
  const T *operator->() const { return &**this; }
  [[nodiscard]] const Refusal &refusal() const { return std::get<Refusal>(state); }

private:
  std::variant<T, Refusal> state;
};

} // namespace gyre

#pragma once

#include "llvm/ADT/Twine.h"

#include <string>
#include <utility>
#include <variant>

namespace gyre {

/// Why a loop is left alone, in the user's terms.
struct Refusal {
  std::string cause;
};

inline Refusal refuse(const llvm::Twine &cause) { return {cause.str()}; }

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

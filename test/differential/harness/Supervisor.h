// Calls code that may crash, hang or trap, and says what happened.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace harness {

enum class Ending : uint8_t { Returned, Trapped, Crashed, Hung };

struct Outcome {
  Ending ending = Ending::Returned;
  int signal = 0;
  const std::byte *faultAddress = nullptr;
  bool storedToWatchedPage = false;
  /// It raised a floating-point exception flag.
  bool inexact = false;
  bool overflowed = false;
};

/// Installs the signal handlers. A call that uses between one and two `patience`s of processor time hangs.
void startSupervising(int patienceMilliseconds);

/// `watchedPage`, if given, is read-only during the call until something stores to it.
Outcome supervise(const std::function<void()> &call, std::byte *watchedPage);

} // namespace harness

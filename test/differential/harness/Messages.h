// What the harness and a board's server say to each other. Both lay these out alike. Valid as C and as C++.
#pragma once

#include "Description.h"

/// The board mirrors arena i at FirstArena + i * ArenaSpacing.
enum { FirstArena = 0x60100000, ArenaSpacing = 4 << 20, ArenaBytes = 1 << 20, NameBytes = 128 };

/// `Describe` is answered by a count of 32 bits and as many `ParameterMessage`s. The others are followed by a
/// `Placement` and its bytes for each parameter. `Limit` is answered by `MostParameters` of `Limits`; a call
/// by a `CallResult`, and then the bytes of each writable buffer.
enum Action { Describe, Limit, CallReference, CallSubject };

struct Request {
  int32_t action;
  char kernel[NameBytes]; // NOLINT(modernize-avoid-c-arrays): C reads this too.
};

struct ParameterMessage {
  char name[NameBytes]; // NOLINT(modernize-avoid-c-arrays): C reads this too.
  int32_t kind, size, alignment, role, mayOverlap;
};

enum Access { ScalarAccess, ReadAccess, WriteAccess };

struct Placement {
  int32_t access;
  /// Where a buffer's first element is, and where the bytes that follow this message go.
  uint32_t address, start;
  uint32_t bytes;
};

struct CallResult {
  int32_t trapped, crashed, inexact;
  uint32_t faultAddress;
};

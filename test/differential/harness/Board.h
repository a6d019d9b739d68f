#pragma once

#include "Kernel.h"

namespace harness {

/// Kernels that run on a microcontroller, behind board/server.c. `emulator` is the command that starts it.
KernelFinder startBoard(std::span<const std::string> emulator);

} // namespace harness

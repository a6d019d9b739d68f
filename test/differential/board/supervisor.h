// Calls a kernel on an Armv8-M processor, with no memory in reach but the program's own and its buffers'
// arenas.
#pragma once

#include "../harness/Messages.h"

struct CallResult supervise(const struct Description *description, void *kernel, void *const *arguments,
                            const struct Placement *placements);

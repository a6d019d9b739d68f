#pragma once

#include "../harness/Description.h"

struct Entry {
  const char *name;
  const struct Description *description;
  void *reference;
  void *subject;
};

/// The kernels of this image, ending with a null name.
extern const struct Entry table[];

// A program's tasks, and the inputs that they work on.
#ifndef TASKS_H
#define TASKS_H
#include <stddef.h>
#include <stdint.h>

// From malloc.
struct Bytes {
  uint8_t *data;
  size_t size;
};

struct Task {
  const char *name;
  struct Bytes (*run)(void);
};

#define TASK(function) {#function, function}

// Each file of tasks/ defines these two. A task without a name ends the list.
void prepare(void);
extern const struct Task tasks[];

enum { Width = 800, Height = 600, Pixels = Width * Height };

struct Bytes allocate(size_t size);
// For stb's writers; `bytes` is a struct Bytes.
void append(void *bytes, void *data, int size);

// Shapes with sharp edges, smooth shading and grain. A fourth channel is a soft mask.
struct Bytes photograph(int channels);
// The same in linear light, as three floats to a pixel.
float *radiance(void);
// Words whose frequencies follow Zipf's law.
struct Bytes prose(size_t size);
// Binary records of a counter, a category and two slowly moving measurements.
struct Bytes records(size_t size);
#endif

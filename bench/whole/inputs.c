#include "../cases/case.h"
#include "tasks.h"

static void *resized(void *old, size_t size) {
  void *memory = realloc(old, size);
  if (!memory)
    abort();
  return memory;
}

struct Bytes allocate(size_t size) { return (struct Bytes){resized(NULL, size), size}; }

void append(void *bytes, void *data, int size) {
  // Some writers pass a byte at a time, so the room grows in large steps.
  enum { Step = 1 << 20 };
  struct Bytes *file = bytes;
  const size_t total = file->size + size;
  if (!file->data || total / Step != file->size / Step)
    file->data = resized(file->data, (total / Step + 1) * Step);
  memcpy(file->data + file->size, data, size);
  file->size = total;
}

static float corner(int x, int y, int layer) {
  uint64_t seed = ((uint64_t)layer << 40) + ((uint64_t)y << 20) + x;
  return rng_float(&seed);
}

// In [-1, 1), with features about `cell` pixels wide.
static float smooth_noise(int x, int y, int cell, int layer) {
  const float across = (float)(x % cell) / (float)cell, down = (float)(y % cell) / (float)cell;
  x /= cell;
  y /= cell;
  return (corner(x, y, layer) * (1 - across) + corner(x + 1, y, layer) * across) * (1 - down) +
         (corner(x, y + 1, layer) * (1 - across) + corner(x + 1, y + 1, layer) * across) * down;
}

static uint8_t clamped(float value) { return value < 0 ? 0 : value > 255 ? 255 : (uint8_t)value; }

struct Bytes photograph(int channels) {
  const struct Bytes image = allocate((size_t)Pixels * channels);
  uint8_t *sample = image.data;
  for (int y = 0; y < Height; y++)
    for (int x = 0; x < Width; x++) {
      const float height = smooth_noise(x, y, 130, 0);
      const int shape = (int)(4 * (height + 1));
      const float light = 128 + 50 * smooth_noise(x, y, 47, 1) +
                          (float)(shape % 3) * (12 * smooth_noise(x, y, 5, 2) + 2 * corner(x, y, 3));
      for (int channel = 0; channel < channels; channel++)
        *sample++ = clamped(channel < 3 ? light + 70 * corner(shape, channel, 4) : 300 + 900 * height);
    }
  return image;
}

float *radiance(void) {
  const struct Bytes image = photograph(3);
  float *light = resized(NULL, image.size * sizeof *light);
  for (size_t i = 0; i < image.size; i++)
    light[i] = (float)(image.data[i] * image.data[i]) / 8000;
  free(image.data);
  return light;
}

struct Bytes prose(size_t size) {
  static const char letters[] = "eeeeetttaaaoooiiinnnssshhrrddllcumwfgypb";
  const struct Bytes text = allocate(size);
  uint64_t seed = 1;
  for (size_t at = 0; at < size;) {
    const int rarity = rng_below(&seed, 14);
    uint64_t word = (1 << rarity) + rng_below(&seed, 1 << rarity);
    for (int left = 1 + rarity / 3 + rng_below(&word, 5); left > 0 && at < size; left--)
      text.data[at++] = letters[rng_below(&word, sizeof letters - 1)];
    if (at < size)
      text.data[at++] = rng_below(&seed, 12) ? ' ' : '\n';
  }
  return text;
}

struct Bytes records(size_t size) {
  const struct Bytes table = allocate(size);
  uint64_t seed = 2;
  int32_t record[8] = {0, 0, 20000, 500000};
  for (size_t at = 0; at < size; at += sizeof record) {
    record[0]++;
    record[1] = rng_below(&seed, 5);
    record[2] += rng_below(&seed, 9) - 4;
    record[3] += rng_below(&seed, 601) - 300;
    memcpy(table.data + at, record, size - at < sizeof record ? size - at : sizeof record);
  }
  return table;
}

// The buffers of data.h.
#include "data.h"

enum { MOST_BUFFERS = 12 };

static struct Buffer {
  void *bytes;
  size_t size;
  void *remembered;
} buffers[MOST_BUFFERS];
static size_t buffer_count;
static uint64_t state;
uint64_t result;

void start_data(uint64_t seed) {
  for (size_t i = 0; i < buffer_count; i++) {
    free(buffers[i].remembered);
    buffers[i].remembered = NULL;
  }
  buffer_count = 0;
  state = seed;
  result = 0;
}

void *zeroed(size_t size) {
  if (buffer_count == MOST_BUFFERS)
    abort();
  struct Buffer *buffer = &buffers[buffer_count++];
  buffer->size = size;
  buffer->bytes = renew(buffer->bytes, size);
  return buffer->bytes;
}

#define RETURN_FILLED(Element, count, value)                                                                 \
  Element *elements = zeroed((count) * sizeof(Element));                                                     \
  for (size_t i = 0; i < (count); i++)                                                                       \
    elements[i] = (Element)(value);                                                                          \
  return elements

static int between(int low, int high) { return low + rng_below(&state, high - low + 1); }

void *random_bytes(size_t size) { RETURN_FILLED(uint8_t, size, rng(&state)); }
float *random_floats(size_t count) { RETURN_FILLED(float, count, rng_float(&state)); }
double *random_doubles(size_t count) { RETURN_FILLED(double, count, rng_float(&state)); }
int8_t *random_int8s(size_t count, int low, int high) { RETURN_FILLED(int8_t, count, between(low, high)); }
int16_t *random_int16s(size_t count, int low, int high) { RETURN_FILLED(int16_t, count, between(low, high)); }
int32_t *random_int32s(size_t count, int low, int high) { RETURN_FILLED(int32_t, count, between(low, high)); }
char *random_text(size_t length) { RETURN_FILLED(char, length + 1, i < length ? rng_text(&state) : 0); }

double *positive_definite(size_t side) {
  double *matrix = random_doubles(side * side);
  for (size_t row = 0; row < side; row++) {
    for (size_t column = 0; column < row; column++)
      matrix[row * side + column] = matrix[column * side + row];
    matrix[row * side + row] += (double)side + 1;
  }
  return matrix;
}

void remember(void *buffer) {
  for (struct Buffer *each = buffers; each < buffers + buffer_count; each++)
    if (each->bytes == buffer && each->size)
      each->remembered = memcpy(malloc(each->size), buffer, each->size);
}

void restore(void) {
  for (struct Buffer *each = buffers; each < buffers + buffer_count; each++)
    if (each->remembered)
      memcpy(each->bytes, each->remembered, each->size);
}

int cube_side_of(size_t n) {
  size_t side = 0;
  while ((side + 1) * (side + 1) * (side + 1) <= n)
    side++;
  return (int)side;
}

__attribute__((weak)) uint64_t digest(void) {
  uint64_t hash = hash_bytes(HASH_INIT, &result, sizeof result);
  for (size_t i = 0; i < buffer_count; i++)
    hash = hash_bytes(hash, buffers[i].bytes, buffers[i].size);
  return hash;
}

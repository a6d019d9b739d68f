// XORs a payload with a repeating four-byte key, as WebSocket framing does.
#include "case.h"

__attribute__((noinline)) void unmask_frame(uint8_t *dst, const uint8_t *payload, size_t size,
                                            const uint8_t *key) {
  for (size_t i = 0; i < size; i++)
    dst[i] = payload[i] ^ key[i % 4];
}

static uint8_t *payload;
static uint8_t *key;
static uint8_t *dst;
static size_t len;

void setup(size_t n, uint64_t seed) {
  len = n;
  payload = renew(payload, n * sizeof *payload);
  for (size_t i = 0; i < n; i++)
    payload[i] = (uint8_t)rng(&seed);
  key = renew(key, 4 * sizeof *key);
  for (size_t i = 0; i < 4; i++)
    key[i] = (uint8_t)rng(&seed);
  dst = renew(dst, n * sizeof *dst);
}

void run(void) { unmask_frame(dst, payload, len, key); }

uint64_t digest(void) {
  uint64_t h = HASH_INIT;
  h = hash_bytes(h, dst, len * sizeof *dst);
  return h;
}

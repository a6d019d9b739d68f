#ifndef HASH_H
#define HASH_H
#include <stddef.h>
#include <stdint.h>

// FNV-1a; start from HASH_INIT.
#define HASH_INIT 0xcbf29ce484222325u
static inline uint64_t hash_bytes(uint64_t h, const void *data, size_t size) {
  const unsigned char *p = (const unsigned char *)data;
  for (size_t i = 0; i < size; i++)
    h = (h ^ p[i]) * 0x100000001b3u;
  return h;
}
#endif

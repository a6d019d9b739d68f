// Prints xxHash's results for every short length and some long ones, from its scalar code.
#define XXH_INLINE_ALL
#define XXH_VECTOR 0
#include <stdio.h>
#include <xxhash.h>

enum { Longest = 70000 };
static unsigned char data[Longest + 8];

static XXH64_hash_t streamed(const unsigned char *bytes, size_t length, size_t piece) {
  XXH3_state_t state = {0};
  XXH3_64bits_reset_withSeed(&state, length);
  for (size_t done = 0; done < length; done += piece)
    XXH3_64bits_update(&state, bytes + done, piece < length - done ? piece : length - done);
  return XXH3_64bits_digest(&state);
}

int main(void) {
  for (size_t i = 0; i < sizeof data; i++)
    data[i] = (unsigned char)(i * i / 7);
  for (size_t length = 0; length < Longest; length += length < 300 ? 1 : length / 3) {
    const unsigned char *bytes = data + length % 8;
    const XXH128_hash_t wide = XXH3_128bits_withSeed(bytes, length, length % 3);
    printf("%zu %x %llx %llx %llx %llx\n", length, XXH32(bytes, length, 1),
           (unsigned long long)XXH64(bytes, length, 2), (unsigned long long)XXH3_64bits(bytes, length),
           (unsigned long long)(wide.low64 ^ wide.high64),
           (unsigned long long)streamed(bytes, length, 1 + length % 331));
  }
  return 0;
}

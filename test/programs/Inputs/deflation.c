// Compresses and restores text at every level and strategy of zlib, and prints checksums.
#include <stdio.h>
#include <string.h>
#include <zlib.h>

enum { Size = 150000 };
static unsigned char text[Size];
static unsigned char packed[2 * Size];
static unsigned char restored[Size];

/// Literals, runs, and repeats from near and far.
static void compose(void) {
  unsigned state = 1;
  for (unsigned at = 0; at < Size;) {
    state = state * 1664525U + 1013904223U;
    const unsigned distance = 1 + (state >> 8) % (state >> 31 ? 9 : 30000);
    for (unsigned left = (state >> 20) % 70; left > 0 && distance <= at && at < Size - 1; left--, at++)
      text[at] = text[at - distance];
    text[at++] = 'a' + (state >> 12) % 40;
  }
}

static int roundTrip(int level, int strategy) {
  z_stream stream = {.next_in = text, .avail_in = Size, .next_out = packed, .avail_out = sizeof packed};
  uLongf size = Size;
  if (deflateInit2(&stream, level, Z_DEFLATED, 15 - strategy, 8, strategy) != Z_OK ||
      deflate(&stream, Z_FINISH) != Z_STREAM_END || deflateEnd(&stream) != Z_OK ||
      uncompress(restored, &size, packed, stream.total_out) != Z_OK)
    return 0;
  printf("%d %d %lu %lx %lx\n", level, strategy, stream.total_out, crc32(0, packed, stream.total_out),
         adler32(1, packed, stream.total_out));
  return size == Size && memcmp(text, restored, Size) == 0;
}

int main(void) {
  compose();
  for (int level = 0; level <= Z_BEST_COMPRESSION; level++)
    for (int strategy = Z_DEFAULT_STRATEGY; strategy <= Z_FIXED; strategy++)
      if (!roundTrip(level, strategy))
        return 1;
  return 0;
}

#include <zlib.h>

#include "../tasks.h"

enum { Size = 1 << 19 };
static struct Bytes text, table, packed_text, packed_table;

// With gzip's wrapper the checksum is a CRC; with zlib's it is Adler's.
enum Wrapper { Zlib = MAX_WBITS, Gzip = MAX_WBITS + 16 };

static struct Bytes pack(struct Bytes input, int level, enum Wrapper wrapper) {
  const struct Bytes room = allocate(2 * input.size);
  z_stream stream = {
      .next_in = input.data, .avail_in = input.size, .next_out = room.data, .avail_out = room.size};
  deflateInit2(&stream, level, Z_DEFLATED, wrapper, 8, Z_DEFAULT_STRATEGY);
  const int status = deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return (struct Bytes){room.data, status == Z_STREAM_END ? stream.total_out : 0};
}

static struct Bytes unpack(struct Bytes input, enum Wrapper wrapper) {
  const struct Bytes room = allocate(Size);
  z_stream stream = {
      .next_in = input.data, .avail_in = input.size, .next_out = room.data, .avail_out = room.size};
  inflateInit2(&stream, wrapper);
  const int status = inflate(&stream, Z_FINISH);
  inflateEnd(&stream);
  return (struct Bytes){room.data, status == Z_STREAM_END ? stream.total_out : 0};
}

static struct Bytes deflate_text_1(void) { return pack(text, 1, Gzip); }
static struct Bytes deflate_text_6(void) { return pack(text, 6, Gzip); }
static struct Bytes deflate_table_6(void) { return pack(table, 6, Zlib); }
static struct Bytes inflate_text(void) { return unpack(packed_text, Gzip); }
static struct Bytes inflate_table(void) { return unpack(packed_table, Zlib); }

void prepare(void) {
  text = prose(Size);
  table = records(Size);
  packed_text = deflate_text_6();
  packed_table = deflate_table_6();
}

const struct Task tasks[] = {TASK(deflate_text_1), TASK(deflate_text_6), TASK(deflate_table_6),
                             TASK(inflate_text),   TASK(inflate_table),  {0}};

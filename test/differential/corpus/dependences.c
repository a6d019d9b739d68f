// Stores that later iterations read or overwrite, and state in structs that stores might hit.
#include "kernel.h"

// each D: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17
// each T: unsigned uint8_t float
// with: a[n+D]
void reads_an_earlier_store(T *a, Index n) {
  for (Index i = 0; i < n; i++)
    a[i + D] = a[i] + 1;
}

// each D: 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17
// each T: uint16_t double unsigned
// with: a[n+D]
void reads_before_a_later_store(T *a, Index n) {
  for (Index i = 0; i < n; i++)
    a[i] = a[i + D] + 1;
}

// each D: 1 2 3 4 7 8 9 16 17
// with: a[n+D]
void dependence_going_down(unsigned *a, Index n) {
  for (Index i = n; i-- > 0;)
    a[i] = a[i + D] * 3;
}

// each D: 1 3 4 8 16
// with: a[n+D]
void store_then_load_behind(unsigned *a, unsigned *__restrict b, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i + D] = b[i];
    b[i] = a[i] + 1;
  }
}

// each D: 1 3 4 8 16
// with: a[n+D]
void store_then_load_ahead(unsigned *a, unsigned *__restrict b, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i] = b[i];
    b[i] = a[i + D] + 1;
  }
}

// each D: 1 0 4 0 9
// each E: 0 1 0 4 0
// with: a[n+D+E]
void two_stores(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i + D] = i;
    a[i + E] = ~i;
  }
}

// each T: uint8_t float
// with: to=0..40 from=0..40 a[n+MAX(to,from)]
void unknown_distance(T *a, Index to, Index from, Index n) {
  for (Index i = 0; i < n; i++)
    a[i + to] = a[i + from] + 1;
}

// with: a[2*n]
void distance_is_the_count(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    a[i + n] = a[i] + 1;
}

// with: a[2*n]
void distance_is_one_short(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    a[i + n - 1] = a[i] + 1;
}

// each D: 1 2 5 8
// with: a[2*n+D]
void strided_dependence(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    a[2 * i + D] = a[2 * i] + 1;
}

// each D: 1 2
// each E: 2 1
// with: a[2*n]
void different_strides(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    a[D * i] = a[E * i] + 1;
}

// each D: 1 3 6 17 33
// with: a[4*n+D]
void distance_in_bytes(uint8_t *a, Index n) {
  for (Index i = 0; i < n; i++)
    *(Loose32 *)(a + 4 * i + D) = *(Loose32 *)(a + 4 * i) + 1;
}

// with: a[n+1]
void conditional_dependence(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    if (a[i] & 1)
      a[i + 1] += a[i];
}

// with: a[n+1]
void one_statement_of_two_depends(unsigned *a, unsigned *b, const unsigned *c, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i + 1] = a[i] * 3 + c[i];
    b[i] = c[i] * c[i];
  }
}

// In place, the second load sees the first store.
// each T: unsigned float
void load_after_store(T *a, T *b, const T *c, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i] = c[i] + 1;
    b[i] = c[i] + 2;
  }
}

void many_arrays(unsigned *a, unsigned *b, unsigned *c, const unsigned *d, const unsigned *e, Index n) {
  for (Index i = 0; i < n; i++) {
    a[i] += d[i];
    b[i] -= e[i];
    c[i] = a[i] ^ d[i] ^ e[i];
  }
}

// `restrict` speaks of one call, which is one iteration.
// with: a[n+1]
static inline void step(unsigned *__restrict to, const unsigned *__restrict from) { *to = *from * 3 + *to; }
void restrict_inside_the_loop(unsigned *a, const unsigned *b, Index n) {
  for (Index i = 0; i < n; i++)
    if (a + i + 1 != b + i)
      step(a + i + 1, b + i);
}

// with: a[2*n+2]
static inline void exchange(unsigned *__restrict x, unsigned *__restrict y) {
  const unsigned old = *x;
  *x = *y + 1;
  *y = old;
}
void restrict_scopes_in_copies(unsigned *a, Index n) {
  for (Index i = 0; i < n; i++)
    exchange(a + i + i % 2, a + i + 1 - i % 2);
}

// each T: uint8_t unsigned size_t
struct Buffer {
  T *data;
  const T *source;
  Index size;
  T gain;
};
NOINLINE void amplify(struct Buffer *buffer) {
  for (Index i = 0; i < buffer->size; i++)
    buffer->data[i] = buffer->source[i] * buffer->gain;
}
void state_in_a_struct(T *a, const T *b, T gain, Index n) {
  struct Buffer buffer = {a, b, n, gain};
  amplify(&buffer);
}

struct Writer {
  uint8_t *data;
  Index used;
};
NOINLINE void append(struct Writer *writer, const uint8_t *bytes, Index count) {
  for (Index i = 0; i < count; i++)
    writer->data[writer->used++] = bytes[i] ^ 0x20;
}
Index counter_in_a_struct(uint8_t *a, const uint8_t *b, Index n) {
  struct Writer writer = {a, 0};
  append(&writer, b, n);
  return writer.used;
}

struct Cursor {
  uint8_t *next, *end;
};
NOINLINE void drain(struct Cursor *cursor) {
  while (cursor->next < cursor->end)
    *cursor->next++ += 3;
}
long pointer_in_a_struct(uint8_t *a, size_t n) {
  struct Cursor cursor = {a, a + n};
  drain(&cursor);
  return cursor.next - a;
}

// The bound lies among the elements, or just past them. Halving it ends the loop early.
// each T: unsigned size_t
// with: at=0..n a[n+1]
NOINLINE void halve(T *data, const T *bound) {
  for (T i = 0; i < *bound; i++)
    data[i] /= 2;
}
void store_hits_the_bound(T *a, T at, T n) {
  a[at] = n;
  halve(a, a + at);
}

// The bound starts small, and grows when the loop reaches it.
// with: at=0..n-1 n=1..70000
NOINLINE void assign(unsigned *data, const unsigned *bound, unsigned value) {
  for (unsigned i = 0; i < *bound; i++)
    data[i] = value;
}
void store_raises_the_bound(unsigned *a, unsigned at, unsigned n) {
  a[at] = at + 1;
  assign(a, a + at, n);
}

// The bound starts far beyond the buffer, and is cleared before the loop gets there.
// with: at=0..n-1 n=1..70000
NOINLINE void clear(unsigned *data, const unsigned *bound) {
  for (unsigned i = 0; i < *bound; i++)
    data[i] &= 1;
}
void store_clears_a_huge_bound(unsigned *a, unsigned at, unsigned n) {
  a[at] = UINT32_MAX - n;
  clear(a, a + at);
}

// The counter lies among the elements, and a store moves it on.
// with: at=0..n a[n+1]
NOINLINE void advance(unsigned *data, unsigned *position, unsigned end) {
  for (; *position < end; ++*position)
    data[*position] += 2;
}
void store_hits_the_counter(unsigned *a, unsigned at, unsigned n) {
  a[at] = 0;
  advance(a, a + at, n);
}

// One store flips a bit of the source pointer, which moves it 8 bytes on.
// with: n=0..140 at=0..19 a[160]
struct Source {
  const uint8_t *bytes;
};
NOINLINE void mix(uint8_t *to, const struct Source *source, size_t count) {
  for (size_t i = 0; i < count; i++)
    to[i] ^= source->bytes[i];
}
void store_hits_the_pointer(uint8_t *a, size_t at, size_t n) {
  _Alignas(16) uint8_t key[168];
  struct Source slots[20];
  memset(slots, 0, sizeof slots);
  for (size_t i = 0; i < sizeof key; i++)
    key[i] = i - 8 * at < 16 ? 0 : a[i % 160];
  key[8 * at] = 8;
  slots[at].bytes = key;
  mix((uint8_t *)slots, &slots[at], n);
  memset(&slots[at], 0, sizeof *slots);
  memcpy(a, slots, sizeof slots);
}

// with: at=0..n a[n+1]
NOINLINE void tally(unsigned *data, unsigned *total, size_t count) {
  for (size_t i = 0; i < count; i++)
    *total += data[i]++;
}
void store_hits_the_accumulator(unsigned *a, size_t at, size_t n) { tally(a, a + at, n); }

// With no iterations the struct is never read, and here it is not there.
struct Span {
  uint8_t *data;
};
NOINLINE void bump(const struct Span *span, Index rows, Index columns) {
  for (Index row = 0; row < rows; row++)
    for (Index column = 0; column < columns; column++)
      span->data[column] += row;
}
void absent_struct(uint8_t *a, uint8_t rows, Index n) {
  const struct Span span = {a};
  bump(n ? &span : NULL, rows % 4, n);
}

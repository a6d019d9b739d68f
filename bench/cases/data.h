// Buffers for a case that leaves digest() to data.c, which hashes all of them and `result`.
#ifndef DATA_H
#define DATA_H
#include "case.h"

// What the kernel returned.
extern uint64_t result;

// Comes first in setup(): gives up the buffers of the last one.
void start_data(uint64_t seed);

void *zeroed(size_t size);
void *random_bytes(size_t size);
// Uniform in [-1, 1).
float *random_floats(size_t count);
double *random_doubles(size_t count);
// Uniform in [low, high].
int8_t *random_int8s(size_t count, int low, int high);
int16_t *random_int16s(size_t count, int low, int high);
int32_t *random_int32s(size_t count, int low, int high);
// Prose, followed by a NUL.
char *random_text(size_t length);
// Symmetric and diagonally dominant, so that it factors without pivoting.
double *positive_definite(size_t side);

// restore() puts back what these buffers hold now, so that every run of an in-place kernel does the same
// work.
void remember(void *buffer);
void restore(void);

// Largest s with s * s * s <= n.
int cube_side_of(size_t n);
#endif

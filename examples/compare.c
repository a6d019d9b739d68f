// Runs both builds of loops.c on the same input, compares their output byte for byte, and times them.
#include "loops.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { SIDE = 120, COUNT = SIDE * SIDE, TAPS = 31, ROUNDS = 100 };

union output {
  float reals[COUNT];
  uint32_t indices[COUNT];
  uint8_t bytes[COUNT * sizeof(float)];
};

static float samples[COUNT + TAPS];
static float weights[COUNT];
static uint8_t pixels[COUNT];
static uint32_t links[COUNT];

static void make_input(void) {
  for (int i = 0; i < COUNT + TAPS; i++)
    samples[i] = sinf((float)i);
  for (int i = 0; i < COUNT; i++) {
    weights[i] = 1.0f / (float)(i + 3);
    pixels[i] = (uint8_t)(i * 7);
    links[i] = (uint32_t)(i + 7919) % COUNT;
  }
}

static void run_fir_filter(const struct loops *build, union output *out) {
  build->fir_filter(out->reals, samples, COUNT, weights, TAPS);
}

static void run_matrix_product(const struct loops *build, union output *out) {
  build->matrix_product(out->reals, samples, weights, SIDE);
}

static void run_invert_image(const struct loops *build, union output *out) {
  build->invert_image(&(struct image){out->bytes, COUNT}, &(struct image){pixels, COUNT});
}

static void run_follow_links(const struct loops *build, union output *out) {
  build->follow_links(out->indices, links, COUNT);
}

static bool compare(const char *name, void (*run)(const struct loops *, union output *)) {
  const struct loops *const builds[] = {&built_by_clang, &built_by_gyre};
  static union output outputs[2];
  memset(outputs, 0, sizeof outputs);
  double best[] = {INFINITY, INFINITY};
  for (int round = 0; round < ROUNDS; round++)
    for (int i = 0; i < 2; i++) {
      struct timespec start, end;
      clock_gettime(CLOCK_MONOTONIC, &start);
      run(builds[i], &outputs[i]);
      clock_gettime(CLOCK_MONOTONIC, &end);
      best[i] =
          fmin(best[i], 1e9 * (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec));
    }

  const bool identical = memcmp(outputs[0].bytes, outputs[1].bytes, sizeof outputs[0].bytes) == 0;
  printf("%-16s%10.2f%10.2f%9.1fx  %s\n", name, best[0] / 1e3, best[1] / 1e3, best[0] / best[1],
         identical ? "identical" : "DIFFERENT");
  return identical;
}

int main(void) {
  make_input();
  printf("%-16s%10s%10s%10s  %s\n", "loop", "clang us", "Gyre us", "speed-up", "results");
  bool identical = compare("fir_filter", run_fir_filter);
  identical &= compare("matrix_product", run_matrix_product);
  identical &= compare("invert_image", run_invert_image);
  identical &= compare("follow_links", run_follow_links);
  return identical ? 0 : 1;
}

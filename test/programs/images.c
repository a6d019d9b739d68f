// Encodes, decodes and resizes synthetic images with the stb libraries, and prints a digest of each result.
#define STBI_NO_SIMD
#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb/stb_image.h>
#include <stb/stb_image_resize.h>
#include <stb/stb_image_write.h>

#include "bench/cases/case.h"

#include <stdio.h>

struct Image {
  int width, height, channels;
  uint8_t *bytes;
  float *light;
};

struct File {
  uint8_t *bytes;
  int size;
};

static void *require(void *result, const char *what) {
  if (!result) {
    fprintf(stderr, "%s failed\n", what);
    exit(1);
  }
  return result;
}

static size_t sample_count(const struct Image *image) {
  return (size_t)image->width * image->height * image->channels;
}

static void print_digest(const char *what, const void *data, size_t size) {
  printf("  %s %zu %016llx\n", what, size, (unsigned long long)hash_bytes(HASH_INIT, data, size));
}

// Bands of gradient, flat colour and noise give every filter and run-length coder something to do.
static struct Image paint(int width, int height, int channels) {
  struct Image image = {width, height, channels, NULL, NULL};
  image.bytes = require(malloc(sample_count(&image)), "malloc");
  image.light = require(malloc(sample_count(&image) * sizeof(float)), "malloc");
  uint64_t seed = sample_count(&image);
  size_t at = 0;
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      for (int channel = 0; channel < channels; channel++, at++) {
        const int bands[] = {3 * x + y * (channel + 1), 60 * channel + x / 20, rng_below(&seed, 256)};
        image.bytes[at] = (uint8_t)bands[(x / 41 + y / 7) % 3];
        image.light[at] = (float)(image.bytes[at] * (1 + y % 9)) / 300;
      }
  return image;
}

static void append(void *context, void *data, int size) {
  struct File *file = context;
  file->bytes = require(realloc(file->bytes, file->size + size + 1), "realloc");
  memcpy(file->bytes + file->size, data, size);
  file->size += size;
}

// Decodes to each number of channels and each depth, and empties the file.
static void decode(const char *format, struct File *file) {
  print_digest(format, file->bytes, file->size);
  for (int channels = 1; channels <= 4; channels++) {
    int width, height, stored;
    stbi_set_flip_vertically_on_load(channels == 2);
    void *decoded[] = {stbi_load_from_memory(file->bytes, file->size, &width, &height, &stored, channels),
                       stbi_load_16_from_memory(file->bytes, file->size, &width, &height, &stored, channels),
                       stbi_loadf_from_memory(file->bytes, file->size, &width, &height, &stored, channels)};
    for (int depth = 0; depth < 3; depth++) {
      print_digest("decoded", require(decoded[depth], format), (size_t)width * height * channels << depth);
      stbi_image_free(decoded[depth]);
    }
  }
  file->size = 0;
}

static void round_trips(const struct Image *image) {
  const int width = image->width, height = image->height, channels = image->channels;
  struct File file = {NULL, 0};
  for (int filter = -1; filter < 5; filter++) {
    stbi_write_force_png_filter = filter;
    stbi_write_png_to_func(append, &file, width, height, channels, image->bytes, 0);
    decode("png", &file);
  }
  // Qualities of 90 and less subsample the colour.
  for (int quality = 40; quality <= 100; quality += 55) {
    stbi_write_jpg_to_func(append, &file, width, height, channels, image->bytes, quality);
    decode("jpeg", &file);
  }
  for (int compress = 0; compress <= 1; compress++) {
    stbi_write_tga_with_rle = compress;
    stbi_write_tga_to_func(append, &file, width, height, channels, image->bytes);
    decode("tga", &file);
  }
  stbi_write_bmp_to_func(append, &file, width, height, channels, image->bytes);
  decode("bmp", &file);
  stbi_write_hdr_to_func(append, &file, width, height, channels, image->light);
  decode("hdr", &file);
  free(file.bytes);
}

static void resize(const struct Image *image, int width, int height) {
  const int channels = image->channels, alpha = channels % 2 ? STBIR_ALPHA_CHANNEL_NONE : channels - 1;
  const size_t samples = (size_t)width * height * channels;
  void *resized = require(calloc(samples, sizeof(float)), "calloc");
  for (stbir_filter filter = STBIR_FILTER_BOX; filter <= STBIR_FILTER_MITCHELL; filter++) {
    const stbir_edge edge = STBIR_EDGE_CLAMP + filter % 4;
    const stbir_colorspace space = filter % 2 ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR;
    if (!stbir_resize_uint8_generic(image->bytes, image->width, image->height, 0, resized, width, height, 0,
                                    channels, alpha, 0, edge, filter, space, NULL))
      require(NULL, "resizing bytes");
    print_digest("resized bytes", resized, samples);
    if (!stbir_resize_float_generic(image->light, image->width, image->height, 0, resized, width, height, 0,
                                    channels, alpha, 0, edge, filter, space, NULL))
      require(NULL, "resizing floats");
    print_digest("resized floats", resized, samples * sizeof(float));
  }
  free(resized);
}

int main(void) {
  static const int sizes[][2] = {{8, 8}, {17, 9}, {64, 16}, {131, 37}};
  for (size_t size = 0; size < sizeof sizes / sizeof *sizes; size++)
    for (int channels = 1; channels <= 4; channels++) {
      const struct Image image = paint(sizes[size][0], sizes[size][1], channels);
      printf("%d x %d x %d\n", image.width, image.height, channels);
      round_trips(&image);
      resize(&image, image.width * 2, image.height * 3 / 2);
      resize(&image, image.width / 2, image.height / 2);
      free(image.bytes);
      free(image.light);
    }
  return 0;
}

// Sentinel scan with several exits: the end of a URL's query argument.
#include "data.h"

__attribute__((noinline)) const char *argument_end(const char *p) {
  while (*p && *p != '&' && *p != '#')
    p++;
  return p;
}

static char *text;

void setup(size_t n, uint64_t seed) {
  start_data(seed);
  text = random_text(n);
  if (n % 2)
    text[n - 1] = '&';
}

void run(void) { result = argument_end(text) - text; }

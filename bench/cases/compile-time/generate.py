#!/usr/bin/env python3
"""Prints a C function whose size grows with N, to show how a loop pass's compile time grows."""

import argparse
from collections.abc import Iterator


def many_loops(n: int) -> Iterator[str]:
    """N vectorisable loops in one function, as code generators emit."""
    yield "void step(float **f, const int *len) {"
    for k in range(n):
        yield f"  for (int i = 0; i < len[{k}]; i++) f[{k}][i] += f[{k + 1}][i] * {k + 2}.f;"
    yield "}"


def many_streams(n: int) -> Iterator[str]:
    """One loop, with N read-modify-write streams behind wrapping 32-bit indices."""
    yield "void react(float *s, const float *r, unsigned cells, unsigned pitch) {"
    yield "  for (unsigned i = 0; i < cells; i++) {"
    for k in range(n):
        yield f"    s[{k} * pitch + i] += r[{k} * pitch + i] * r[{(k * 7 + 1) % n} * pitch + i];"
    yield "  }\n}"


def deep_nest(n: int) -> Iterator[str]:
    """A tensor permutation of rank N, with run-time extents and strides."""
    def subscript(strides: str) -> str:
        return " + ".join(f"i{k} * {strides}[{k}]" for k in range(n))

    yield "void permute(float *d, const float *s, const int *ext, const long *ds, const long *ss) {"
    for k in range(n):
        yield f"  for (int i{k} = 0; i{k} < ext[{k}]; i{k}++)"
    yield f"    d[{subscript('ds')}] = s[{subscript('ss')}];\n}}"


def wide_stencil(n: int) -> Iterator[str]:
    """(2N+1)^2 taps with a run-time pitch: many addresses for strength reduction."""
    side = 2 * n + 1
    yield "void conv(float *restrict o, const float *in, const float *w, long pitch, long h, long wd) {"
    yield "  for (long y = 0; y < h; y++) for (long x = 0; x < wd; x++) {"
    yield "    float a = 0;"
    for tap in range(side * side):
        yield f"    a += w[{tap}] * in[(y + {tap // side}) * pitch + x + {tap % side}];"
    yield "    o[y * pitch + x] = a;\n  }\n}"


def chained_search(n: int) -> Iterator[str]:
    """N rounds, each a small search loop fed by the previous round's result."""
    yield "static int first_fit(unsigned v) { int b = 0; while (b < 32 && (v >> b) > 5) b++; return b; }"
    yield "unsigned long mix(unsigned long acc, int k) {"
    yield "#pragma unroll"
    yield f"  for (int r = 0; r < {n}; r++) {{ acc = acc * 3 + k; k = first_fit((unsigned)acc); }}"
    yield "  return acc;\n}"


def const_nest(n: int) -> Iterator[str]:
    """Constant extents: unroll, vectorise, unroll again."""
    yield f"void reduce(int out[restrict][{n}], const int in[restrict][10][{n}][5], int count) {{"
    yield ("  for (int b = 0; b < count; b++) for (int p = 0; p < 10; p++) "
           f"for (int q = 0; q < {n}; q++) for (int r = 0; r < 5; r++)")
    yield "    out[b][q] += in[b][p][q][r] * (r + p);\n}"


def sequential_scans(n: int) -> Iterator[str]:
    """N search loops, each starting where the last one stopped, as in a generated parser."""
    yield "long fields(const char *s, long len, long *at) {\n  long p = 0;"
    for k in range(n):
        yield f"  while (p < len && s[p] != {33 + k % 60}) p++;\n  at[{k}] = p; p += {1 + k % 3};"
    yield "  return p;\n}"


KINDS = {kind.__name__: kind for kind in (many_loops, many_streams, deep_nest, wide_stencil, chained_search,
                                          const_nest, sequential_scans)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"{name:18}{kind.__doc__}" for name, kind in KINDS.items()))
    parser.add_argument("kind", choices=KINDS, metavar="KIND")
    parser.add_argument("n", type=int, metavar="N")
    options = parser.parse_args()
    if options.n < 1:
        parser.error("N must be at least 1")
    print("\n".join(KINDS[options.kind](options.n)))

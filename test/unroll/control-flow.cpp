// Every form at every factor, on control flow that the kernel corpus lacks, against -O0.
// RUN: %clang -x c++ -O0 %s -lstdc++ -o %t.reference && %t.reference > %t.expected
// RUN: %python %S/Inputs/every-form.py %t.expected %t.gyre %gyre-c++ -O2 -g -fno-vectorize %s

extern "C" int printf(const char *, ...);

namespace {

unsigned long trace;

[[gnu::noinline]] void note(long value) { trace = (trace * 31) + value; }

[[gnu::noinline]] void throwAt(int value, int limit) {
  note(value);
  if (value == limit)
    throw value;
}

struct Noted {
  int value;
  ~Noted() { note(value); }
};

void unwindsOutOfLoop(int n, int k) {
  int i = 0;
  try {
    for (; i < n; i++) {
      const Noted local{i * 3};
      throwAt(i, k);
    }
  } catch (int) {
    note(-i);
  }
}

void catchesInLoop(int n, int k) {
  for (int i = 0; i < n; i++)
    try {
      throwAt(i % 5, k);
    } catch (int caught) {
      note(caught - i);
    }
}

void switchesOut(int n, int k) {
  int state = k;
  for (int i = 0; i < n; i++) {
    switch ((state += i) % 11) {
    case 3:
    case 9:
      note(state);
      return;
    case 1:
      continue;
    case 2:
      state *= 3;
      break;
    default:
      note(i);
    }
  }
  note(-state);
}

void leavesThreeLoops(int n, int k) {
  int last = 0;
  for (int a = 0; a < 3; a++)
    for (int b = a; b < n; b++)
      for (int c = 0; c < b; c++) {
        note(last = (a * 50) + (b * c));
        if (last == k * 7)
          goto done;
        if (c == k)
          break;
      }
done:
  note(last);
}

void rotatesValues(int n, int k) {
  unsigned x = 1;
  unsigned y = k;
  unsigned z = 7;
  for (int i = 0; i < n; i++) {
    const unsigned first = x;
    x = y;
    y = z;
    z = first;
    note(x);
  }
  note(x + (2 * y) + (4 * z));
}

void runsWholeByteRange(int n, int k) {
  auto i = static_cast<unsigned char>(k);
  do
    note(i);
  while (++i != n);
}

void jumpsFromAssembly(int n, int k) {
  for (int i = 0; i < n; i++) {
    asm goto("" : : "r"(i) : : out);
    note(i + k);
  }
  return;
out:
  note(-1);
}

void holdsIrreducibleCycle(int n, int k) {
  for (int i = 0; i < n; i++) {
    int left = i % 4;
    if ((i ^ k) & 1)
      goto second;
  first:
    note(left);
  second:
    note(-left);
    if (left-- > 0)
      goto first;
  }
}

} // namespace

int main() {
  void (*volatile const kernels[])(int, int) = {unwindsOutOfLoop,  catchesInLoop,        switchesOut,
                                                leavesThreeLoops,  rotatesValues,        runsWholeByteRange,
                                                jumpsFromAssembly, holdsIrreducibleCycle};
  for (const auto kernel : kernels) {
    for (int n = 0; n < 20; n++)
      for (int k = 0; k < 20; k++)
        kernel(n, k);
    printf("%lx\n", trace);
  }
}

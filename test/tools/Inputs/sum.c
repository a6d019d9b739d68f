int values[1000];

__attribute__((noinline)) int sum(const int *from, int count) {
  int total = 0;
  for (int i = 0; i < count; i++)
    total += from[i];
  return total;
}

int main(int argc, char **argv) {
  for (int i = 0; i < 1000; i++)
    values[i] = i % 2;
  return sum(values, 999 + argc) != 500;
}

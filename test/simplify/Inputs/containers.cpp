// Loops over checked containers. The tests count what is left of their loops and bounds checks.
#include <algorithm>
#include <array>
#include <cstdint>
#include <numeric>
#include <span>
#include <string>
#include <string_view>
#include <vector>

using std::size_t;
using Ints = std::vector<int>;

int sum(const Ints &v) {
  int s = 0;
  for (size_t i = 0; i < v.size(); i++)
    s += v.at(i);
  return s;
}
int sumInt(const Ints &v) {
  int s = 0;
  for (int i = 0; i < (int)v.size(); i++)
    s += v.at(i);
  return s;
}
int sumUnsigned(const Ints &v) {
  int s = 0;
  for (unsigned i = 0; i < v.size(); i++)
    s += v.at(i);
  return s;
}
int sumFirst(const Ints &v, size_t n) {
  int s = 0;
  for (size_t i = 0; i < n; i++)
    s += v.at(i);
  return s;
}
int sumFirstInt(const Ints &v, int n) {
  int s = 0;
  for (int i = 0; i < n; i++)
    s += v.at(i);
  return s;
}
int sumChecked(const Ints &v, size_t n) {
  if (n > v.size())
    return 0;
  int s = 0;
  for (size_t i = 0; i < n; i++)
    s += v.at(i);
  return s;
}
int sumRange(const Ints &v, size_t from, size_t to) {
  if (to > v.size())
    return 0;
  int s = 0;
  for (size_t i = from; i < to; i++)
    s += v.at(i);
  return s;
}
int sumBackwards(const Ints &v) {
  int s = 0;
  for (size_t i = v.size(); i-- > 0;)
    s = s * 3 + v.at(i);
  return s;
}
int sumBackwardsInt(const Ints &v) {
  int s = 0;
  for (int i = (int)v.size() - 1; i >= 0; i--)
    s = s * 3 + v.at(i);
  return s;
}
int sumDownFrom(const Ints &v, size_t n) {
  int s = 0;
  for (size_t i = n; i > 0; i--)
    s = s * 3 + v.at(i - 1);
  return s;
}
int sumEven(const Ints &v) {
  int s = 0;
  for (size_t i = 0; i < v.size(); i += 2)
    s += v.at(i);
  return s;
}
int sumPairs(const Ints &v) {
  int s = 0;
  for (size_t i = 0; i + 1 < v.size(); i += 2)
    s += v.at(i) * v.at(i + 1);
  return s;
}
int sumHalf(const Ints &v) {
  int s = 0;
  for (size_t i = 0; i < v.size() / 2; i++)
    s += v.at(i);
  return s;
}
int differences(const Ints &v) {
  int s = 0;
  for (size_t i = 1; i < v.size(); i++)
    s ^= v.at(i) - v.at(i - 1);
  return s;
}
int dot(const Ints &a, const Ints &b) {
  int s = 0;
  for (size_t i = 0; i < a.size(); i++)
    s += a.at(i) * b.at(i);
  return s;
}
int dotShorter(const Ints &a, const Ints &b) {
  int s = 0;
  size_t n = std::min(a.size(), b.size());
  for (size_t i = 0; i < n; i++)
    s += a.at(i) * b.at(i);
  return s;
}
int dotEqual(const Ints &a, const Ints &b) {
  if (a.size() != b.size())
    return 0;
  int s = 0;
  for (size_t i = 0; i < a.size(); i++)
    s += a.at(i) * b.at(i);
  return s;
}
void scale(Ints &v, int k) {
  for (size_t i = 0; i < v.size(); i++)
    v.at(i) *= k;
}
void add(Ints &a, const Ints &b) {
  for (size_t i = 0; i < a.size(); i++)
    a.at(i) += b.at(i);
}
void prefix(Ints &v) {
  for (size_t i = 1; i < v.size(); i++)
    v.at(i) += v.at(i - 1);
}
void smooth(Ints &out, const Ints &in) {
  if (out.size() < in.size())
    return;
  for (size_t i = 1; i + 1 < in.size(); i++)
    out.at(i) = in.at(i - 1) + in.at(i) + in.at(i + 1);
}
void reverse(Ints &v) {
  for (size_t i = 0; i < v.size() / 2; i++)
    std::swap(v.at(i), v.at(v.size() - 1 - i));
}
void reverseMeeting(Ints &v) {
  if (v.empty())
    return;
  for (size_t i = 0, j = v.size() - 1; i < j; i++, j--)
    std::swap(v.at(i), v.at(j));
}
void bubble(Ints &v) {
  for (size_t i = 0; i < v.size(); i++)
    for (size_t j = i + 1; j < v.size(); j++)
      if (v.at(j) < v.at(i))
        std::swap(v.at(i), v.at(j));
}
void insertion(Ints &v) {
  for (size_t i = 1; i < v.size(); i++)
    for (size_t j = i; j > 0 && v.at(j - 1) > v.at(j); j--)
      std::swap(v.at(j), v.at(j - 1));
}
int triangle(const Ints &v) {
  int s = 0;
  for (size_t i = 0; i < v.size(); i++)
    for (size_t j = 0; j <= i; j++)
      s += v.at(j);
  return s;
}
int grid(const std::vector<Ints> &g) {
  int s = 0;
  for (size_t y = 0; y < g.size(); y++)
    for (size_t x = 0; x < g.at(y).size(); x++)
      s += g.at(y).at(x);
  return s;
}
int flat(const Ints &v, size_t h, size_t w) {
  int s = 0;
  for (size_t y = 0; y < h; y++)
    for (size_t x = 0; x < w; x++)
      s += v.at(y * w + x);
  return s;
}
int ring(const Ints &v) {
  int s = 0;
  for (size_t i = 0; i < v.size(); i++)
    s += v.at((i + 1) % v.size());
  return s;
}
long find(const Ints &v, int key) {
  for (size_t i = 0; i < v.size(); i++)
    if (v.at(i) == key)
      return (long)i;
  return -1;
}
size_t bisect(const Ints &v, int key) {
  size_t lo = 0, hi = v.size();
  while (lo < hi) {
    size_t mid = lo + (hi - lo) / 2;
    if (v.at(mid) < key)
      lo = mid + 1;
    else
      hi = mid;
  }
  return lo;
}
int fixed(const std::array<int, 100> &a) {
  int s = 0;
  for (int i = 0; i < 50; i++)
    s += a.at(2 * i + 1);
  return s;
}
int fixedUpTo(const std::array<int, 100> &a, int n) {
  int s = 0;
  for (int i = 0; i < n && i < 100; i++)
    s += a.at(i);
  return s;
}
int fixedBytes(const std::array<int, 256> &a, uint8_t n) {
  int s = 0;
  for (uint8_t i = 0; i != n; i++)
    s += a.at(i);
  return s;
}
void histogram(std::array<int, 256> &h, const std::string &s) {
  for (size_t i = 0; i < s.size(); i++)
    h.at((uint8_t)s.at(i))++;
}
bool palindrome(std::string_view s) {
  for (size_t i = 0; i < s.size() / 2; i++)
    if (s.at(i) != s.at(s.size() - 1 - i))
      return false;
  return true;
}
bool startsWith(std::string_view s, std::string_view p) {
  if (p.size() > s.size())
    return false;
  for (size_t i = 0; i < p.size(); i++)
    if (s.at(i) != p.at(i))
      return false;
  return true;
}
void touch(const Ints &v, size_t n) {
  for (size_t i = 0; i < n; i++)
    (void)v.at(i); // NOLINT(bugprone-unused-return-value): only the check is wanted
}
Ints squares(size_t n) {
  Ints v(n);
  for (size_t i = 0; i < n; i++)
    v.at(i) = int(i * i);
  return v;
}

size_t length(const Ints &v) {
  size_t n = 0;
  for (auto it = v.begin(); it != v.end(); ++it)
    n++;
  return n;
}
const int *end(std::span<const int> s) {
  const int *p = s.data();
  for (size_t i = 0; i < s.size(); i++)
    p++;
  return p;
}
int withIndex(const Ints &v) {
  int s = 0;
  size_t i = 0;
  for (int x : v)
    s += x * v.at(i++);
  return s;
}
int accumulate(const Ints &v) { return std::accumulate(v.begin(), v.end(), 0); }
int backwards(const Ints &v) {
  int s = 0;
  for (auto it = v.rbegin(); it != v.rend(); ++it)
    s = s * 3 + *it;
  return s;
}
void iota(Ints &v) { std::iota(v.begin(), v.end(), 0); }
void transform(Ints &out, const Ints &in) {
  std::transform(in.begin(), in.end(), out.begin(), [](int x) { return x * 3; });
}
long count(const Ints &v) {
  return std::count_if(v.begin(), v.end(), [](int x) { return x > 0; });
}
void sort(Ints &v) { std::sort(v.begin(), v.end()); }
void unique(Ints &v) { v.erase(std::unique(v.begin(), v.end()), v.end()); }
int smallTable() {
  std::array<int, 6> a{};
  std::iota(a.begin(), a.end(), 1);
  return std::accumulate(a.begin(), a.end(), 0);
}

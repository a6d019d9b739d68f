#include "Arena.h"

#include "Require.h"

#include <cstdint>
#include <sys/mman.h>
#include <unistd.h>

namespace harness {
namespace {

constexpr std::ptrdiff_t fence = Arena::capacity;

/// The arena starts and ends at odd pages, so that no larger block of memory ends with it.
std::byte *mapFenced(int file, int protection) {
  const std::ptrdiff_t page = pageSize();
  const std::ptrdiff_t size = Arena::capacity + 2 * fence;
  void *whole = mmap(nullptr, size + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  require(whole != MAP_FAILED, "mmap");
  auto *first = static_cast<std::byte *>(whole);
  const bool isOdd = reinterpret_cast<uintptr_t>(first) / page % 2 == 1;
  munmap(isOdd ? first + size : first, page);
  std::byte *inside = first + (isOdd ? 0 : page) + fence;
  require(mmap(inside, Arena::capacity, protection, MAP_SHARED | MAP_FIXED, file, 0) != MAP_FAILED, "mmap");
  return inside;
}

} // namespace

Arena::Arena() {
  const int file = memfd_create("arena", 0);
  require(file >= 0, "memfd_create");
  require(ftruncate(file, capacity) == 0, "ftruncate");
  writable = mapFenced(file, PROT_READ | PROT_WRITE);
  readOnly = mapFenced(file, PROT_READ);
  close(file);
}

Arena::~Arena() {
  for (std::byte *view : {writable, readOnly})
    munmap(view - fence, capacity + 2 * fence);
}

std::ptrdiff_t pageSize() {
  static const std::ptrdiff_t size = sysconf(_SC_PAGESIZE);
  return size;
}

} // namespace harness

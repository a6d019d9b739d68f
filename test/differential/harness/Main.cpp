// Compares kernels in two shared libraries, and prints a line for each:
//   NAME <tab> CALLS COMPARED <tab> CALLS WITH UNDEFINED BEHAVIOUR <tab> FIRST DIFFERENCE, IF ANY
// It stops at the first kernel that differs, since that one may have damaged the process.
#include "Supervisor.h"
#include "Trial.h"

#include <dlfcn.h>
#include <iostream>
#include <stdexcept>

using namespace harness;

namespace {

struct Occasion {
  int64_t count;
  Layout layout;
};

std::vector<Occasion> allOccasions() {
  using enum Layout;
  std::vector<Occasion> occasions;
  const auto inEveryLayout = [&](int64_t count) {
    for (const Layout layout : {FenceAfter, FenceBefore, InPlace, Shifted, Shifted, Watched})
      occasions.push_back({count, layout});
  };
  for (int64_t count = 0; count <= 140; ++count)
    inEveryLayout(count);
  for (const int64_t count : {255, 256, 257, 1031})
    inEveryLayout(count);
  occasions.insert(occasions.end(), {{4096, FenceBefore}, {4201, Shifted}, {65539, FenceAfter}});
  return occasions;
}

void *checked(void *handle) {
  if (!handle)
    throw std::runtime_error(dlerror());
  return handle;
}

/// Data depend on the name alone, so a kernel meets the same ones in any company.
uint64_t seedFor(const std::string &name) {
  uint64_t seed = 0;
  for (const char letter : name)
    seed = seed * 131 + letter;
  return seed;
}

bool compareKernel(const std::string &name, const Builds &builds, Arenas &arenas, Arithmetic arithmetic) {
  static const std::vector<Occasion> occasions = allOccasions();
  Random random(seedFor(name));
  int compared = 0;
  int undefined = 0;
  std::string difference;
  for (const auto [count, layout] : occasions) {
    Scene scene(builds.description, arenas, arithmetic, random);
    if (!scene.arrange(count, layout))
      continue;
    const Verdict verdict = runTrial(builds, scene, arithmetic);
    compared += verdict.finding == Verdict::Same ? 1 : 0;
    undefined += verdict.finding == Verdict::Undefined ? 1 : 0;
    if (verdict.finding == Verdict::Different) {
      difference = verdict.difference + ", with " + scene.describe();
      break;
    }
  }
  std::cout << name << '\t' << compared << '\t' << undefined << '\t' << difference << '\n' << std::flush;
  return difference.empty();
}

int run(const std::vector<std::string> &words) {
  if (words.size() < 5)
    throw std::runtime_error("usage: gyre-harness REFERENCE SUBJECT strict|relaxed PATIENCE_MS KERNEL...");
  void *reference = checked(dlopen(words[0].c_str(), RTLD_NOW));
  void *subject = checked(dlopen(words[1].c_str(), RTLD_NOW));
  const Arithmetic arithmetic = words[2] == "relaxed" ? Arithmetic::Relaxed : Arithmetic::Strict;
  Arenas arenas;
  startSupervising(std::stoi(words[3]));
  for (const std::string &name : std::span(words).subspan(4)) {
    const Builds builds{
        *static_cast<Description *>(checked(dlsym(reference, (name + "_description").c_str()))),
        checked(dlsym(reference, name.c_str())), checked(dlsym(subject, name.c_str()))};
    if (!compareKernel(name, builds, arenas, arithmetic))
      return 1;
  }
  return 0;
}

} // namespace

int main(int argc, char **argv) {
  try {
    return run({argv + 1, argv + argc});
  } catch (const std::exception &error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}

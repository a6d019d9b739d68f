// Compares two builds of some kernels, and prints a line for each:
//   NAME <tab> CALLS COMPARED <tab> CALLS WITH UNDEFINED BEHAVIOUR <tab> FIRST DIFFERENCE, IF ANY
// It stops at the first kernel that differs, since that one may have damaged the process.
#include "Board.h"
#include "Libraries.h"
#include "Trial.h"

#include <iostream>
#include <sstream>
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

/// For emulators, which are slow: beyond the first few, a count meets at most one layout.
std::vector<Occasion> briefOccasions() {
  // Coprime with the number of layouts, so that they take turns.
  constexpr size_t stride = 7;
  constexpr int64_t largest = 4201;
  const std::vector<Occasion> all = allOccasions();
  std::vector<Occasion> occasions;
  for (size_t i = 0; i < all.size(); ++i)
    if (all[i].count <= largest && (all[i].count < 10 || i % stride == 0 || all[i].count == largest))
      occasions.push_back(all[i]);
  return occasions;
}

/// Data depend on the name alone, so a kernel meets the same ones in any company.
uint64_t seedFor(const std::string &name) {
  uint64_t seed = 0;
  for (const char letter : name)
    seed = seed * 131 + letter;
  return seed;
}

bool compareKernel(const std::string &name, const Kernel &kernel, const std::vector<Occasion> &occasions,
                   Arenas &arenas, Arithmetic arithmetic) {
  Random random(seedFor(name));
  int compared = 0;
  int undefined = 0;
  std::string difference;
  for (const auto [count, layout] : occasions) {
    Scene scene(kernel, arenas, arithmetic, random);
    if (!scene.arrange(count, layout))
      continue;
    const Verdict verdict = runTrial(kernel, scene, arithmetic);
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

constexpr const char *usage = "usage: gyre-harness strict|relaxed thorough|brief KERNEL,... "
                              "(libraries REFERENCE SUBJECT PATIENCE_MS | board EMULATOR...)";

int run(const std::vector<std::string> &words) {
  if (words.size() < 5 || (words[3] != "board" && (words[3] != "libraries" || words.size() != 7)))
    throw std::runtime_error(usage);
  const Arithmetic arithmetic = words[0] == "relaxed" ? Arithmetic::Relaxed : Arithmetic::Strict;
  const std::vector<Occasion> occasions = words[1] == "brief" ? briefOccasions() : allOccasions();
  const KernelFinder find = words[3] == "board" ? startBoard(std::span(words).subspan(4))
                                                : openLibraries(words[4], words[5], std::stoi(words[6]));
  Arenas arenas;
  std::istringstream names(words[2]);
  for (std::string name; std::getline(names, name, ',');)
    if (!compareKernel(name, *find(name), occasions, arenas, arithmetic))
      return 1;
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

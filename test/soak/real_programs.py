"""Real programs. Each passes its own tests, or prints what its -O0 build prints."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common import ROOT, Configuration, Context, Ended, Outcome, Trials, attempt, wrong_lines
from harnesses import lasting_builder
from project import Failure, binutils, installed, zlib_sources
from remarks import count_transforms

DRIVERS = ROOT / "test/programs/Inputs"
BUILD_SECONDS = 600


@dataclass(frozen=True)
class Recipe:
    sources: list[Path]
    flags: list[str]
    # False if its exit status says all.
    prints: bool = True
    input: Path | None = None


def xxhash(_context: Context) -> Recipe:
    installed("libxxhash-dev", "/usr/include/xxhash.h")
    return Recipe([DRIVERS / "hashes.c"], [])


def stb(_context: Context) -> Recipe:
    return Recipe([ROOT / "test/programs/images.c"], [f"-I{ROOT}"])


def zlib(context: Context) -> Recipe:
    root = binutils(context.cache) / "zlib"
    return Recipe([*zlib_sources(root), DRIVERS / "deflation.c"], [f"-I{root}", "-DHAVE_UNISTD_H"])


def libiberty(context: Context) -> Recipe:
    """The demanglers' own test."""
    root = binutils(context.cache)
    parts = ["testsuite/test-demangle", "cplus-dem", "cp-demangle", "d-demangle", "rust-demangle",
             "safe-ctype",
             "xmalloc", "xstrdup", "xexit"]
    return Recipe([root / f"libiberty/{name}.c" for name in parts],
                  [f"-I{root / 'include'}", *(f"-DHAVE_{name}_H" for name in ("STDLIB", "STRING", "LIMITS",
                                                                              "UNISTD"))],
                  prints=False, input=root / "libiberty/testsuite/demangle-expected")


def eigen(_context: Context) -> Recipe:
    installed("libeigen3-dev", "/usr/include/eigen3")
    return Recipe([DRIVERS / "algebra.cpp"], [])


def googletest(_context: Context) -> Recipe:
    root = installed("googletest", "/usr/src/googletest/googletest")
    return Recipe([root / "src/gtest-all.cc", root / "src/gtest_main.cc",
                   root / "test/googletest-printers-test.cc",
                   root / "test/googletest-filepath-test.cc"], [f"-I{root}", f"-I{root / 'include'}"],
                  prints=False)


PROGRAMS = (xxhash, zlib, libiberty, stb, eigen, googletest)
# Round by round, so that a short run meets every program.
ROUNDS = ("eager-v3", "O3-v3", "random-1", "O2", "Os", "thin-lto", "eager-v4", "sve-512-eager",
          "rvv-128-eager",
          "neon-random", "power9-eager")


def build_and_run(compiler: str | Path, flags: list[str], recipe: Recipe, configuration: Configuration,
                  folder: Path) -> Ended:
    language = ["--driver-mode=g++"] if recipe.sources[0].suffix != ".c" else ["-std=gnu17"]
    built = attempt([compiler, *language, "-w", *flags, *recipe.flags, *recipe.sources, "-fuse-ld=lld", "-lm",
                     "-o", "program"], folder, BUILD_SECONDS)
    return built if built.status else attempt(configuration.target.command(folder / "program"), folder,
                                              input=recipe.input)


def expected_output(context: Context, recipe: Recipe, configuration: Configuration, folder: Path) -> bytes:
    flags = [*configuration.target.platform, "-O0", "-ffp-contract=off"]

    def make(output: Path) -> None:
        ended = build_and_run(context.clang, flags, recipe, configuration, folder)
        if ended.status:
            raise Failure(f"the -O0 build of {recipe.sources[-1]} fails: {ended.cause}\n{ended.errors}")
        output.write_bytes(ended.output)

    builder = lasting_builder(context.build, context.clang, configuration.target)
    inputs = [builder.support.version, *flags, *recipe.flags, *(path.read_bytes() for path in recipe.sources)]
    return builder.cached("expected.txt", inputs, make).read_bytes()


def test(context: Context, program: Callable[[Context], Recipe], configuration: Configuration,
         folder: Path) -> Outcome:
    recipe, outcome = program(context), Outcome()
    expected = expected_output(context, recipe, configuration, folder) if recipe.prints else None
    records = ["-fsave-optimization-record", "-foptimization-record-passes=gyre"]
    ended = build_and_run(context.compiler(True), [*configuration.flags(True), *records], recipe,
                          configuration,
                          folder)
    outcome.counts[f"builds of {program.__name__}"] += 1
    outcome.transforms = count_transforms(folder)
    if ended.status:
        outcome.fail(f"{ended.cause}\n{ended.output.decode(errors='replace')[-1000:]}{ended.errors[:2000]}")
    elif expected not in (None, ended.output):
        outcome.fail(wrong_lines(ended.output, expected))
    return outcome


def trials(context: Context) -> Trials:
    for name in ROUNDS:
        for configuration in context.configurations(name):
            for program in PROGRAMS:
                yield f"{program.__name__}-{name}", partial(test, context, program, configuration)

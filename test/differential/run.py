#!/usr/bin/env python3
"""Runs kernels built by Gyre against their -O0 builds. docs/testing.md has the details."""

import argparse
import os
import re
import shlex
import sys
from concurrent.futures import Executor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from random import Random

from benchmark_cases import check_cases
from campaign import Result, run_campaign
from configurations import CONFIGURATIONS, Configuration
from generator import generate
from kernels import Kernel, parse_kernels, read_kernels, source_of
from project import HERE, ROOT, Failure, ask_gyre, with_progress
from reporting import print_faults, print_summary
from toolchain import Toolchain

SEEDS = 10**8


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("suite", help="corpus, generated, cases, or a file of kernels")
    add("-c", "--configuration", type=re.compile, metavar="REGEX",
        help="the configurations whose whole name matches; each then gets every kernel")
    add("-k", "--kernel", type=re.compile, metavar="REGEX",
        help="the kernels with a match in their name; each then gets every configuration")
    add("--routine", action="store_true", help="with -c or -k, keep to the share that a routine run takes")
    add("--seed", type=int, default=os.environ.get("SEED") or 1,
        help="picks the generated kernels, the shares and the random plans (default: $SEED, or 1)")
    add("--count", type=int, default=200, help="kernels to generate (default: 200)")
    add("--flags", type=shlex.split, default=[], help="more compiler flags, written --flags='...'")
    add("--patience", type=float, default=10, metavar="SECONDS",
        help="the processor time after which a call counts as hung (default: 10)")
    add("--stock", action="store_true", help="compile without Gyre, to see whether a fault is LLVM's")
    add("--print", action="store_true", help="print the kernels' source, and run nothing")
    add("--build", type=Path, default=ROOT / "build", help="the build under test")
    add("-j", "--jobs", type=int, default=len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    named = options.configuration or options.kernel or options.suite not in SUITES
    options.routine = options.routine or not named
    return options


def choose_configurations(options: argparse.Namespace, seed: int) -> list[Configuration]:
    chosen = [each for each in CONFIGURATIONS
              if not options.configuration or options.configuration.fullmatch(each.name)]
    if not chosen:
        raise Failure(f"no such configuration; there are {', '.join(each.name for each in CONFIGURATIONS)}")
    return [each.seeded(seed % SEEDS) for each in chosen if each.runs_here()]


def choose_kernels(options: argparse.Namespace, seed: int) -> list[Kernel]:
    if options.suite == "corpus":
        kernels = [kernel for path in sorted(HERE.glob("corpus/*.c*")) for kernel in read_kernels(path)]
    elif options.suite == "generated":
        kernels = parse_kernels("\n\n".join(generate(seed, number) for number in range(options.count)), ".c")
    else:
        kernels = read_kernels(Path(options.suite))
    return [kernel for kernel in kernels if not options.kernel or options.kernel.search(kernel.name)]


def in_share(options: argparse.Namespace, seed: int, configuration: Configuration, name: str) -> bool:
    """Drawn from the name, so that adding a kernel moves no other."""
    draw = Random(f"{seed} {configuration.name} {name}").randrange(configuration.one_in)
    return not options.routine or draw == 0


def test_kernels(options: argparse.Namespace, toolchain: Toolchain, pool: Executor) -> list[Result]:
    seed = options.seed

    def select(configuration: Configuration, kernels: list[Kernel]) -> list[Kernel]:
        """C++ kernels are drawn together, since their headers take longer to compile than they do."""
        return [kernel for kernel in kernels
                if "always" in kernel.traits or kernel.name.startswith(configuration.focus)
                or in_share(options, seed, configuration, kernel.name if kernel.suffix == ".c" else "C++")]

    results = run_campaign(toolchain, choose_kernels(options, seed), choose_configurations(options, seed),
                           select, pool, partial(with_progress, "Batches"))
    for result in results:
        print_faults(toolchain, result, seed)
    return results


def test_cases(options: argparse.Namespace, toolchain: Toolchain, pool: Executor) -> list[Result]:
    # The cases' data are not exact, so they cannot judge -ffast-math.
    configurations = [each for each in choose_configurations(options, options.seed)
                      if each.cases or not (options.routine or each.relaxed or each.prefix)]
    results = check_cases(toolchain, configurations, options.kernel or "",
                          partial(in_share, options, options.seed), pool)
    for result in results:
        print_faults(toolchain, result, options.seed)
    return results


SUITES = {"corpus": test_kernels, "generated": test_kernels, "cases": test_cases}


def main() -> bool:
    options = parse_options()
    if options.print:
        print(source_of(choose_kernels(options, options.seed)), end="")
        return True
    toolchain = Toolchain(options.build.resolve(), ask_gyre(options.build, "clang"), not options.stock,
                          tuple(options.flags), max(round(options.patience * 1000), 1))
    pool = ThreadPoolExecutor(max(options.jobs, 1))
    try:
        results = SUITES.get(options.suite, test_kernels)(options, toolchain, pool)
    finally:
        pool.shutdown(cancel_futures=True)
    if not results:
        raise Failure("no kernel matches, or this processor cannot run the configuration")
    whole_suite = options.suite in SUITES and not (options.kernel or options.stock)
    return print_summary(results, judge_counts=whole_suite)


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (Failure, OSError) as failure:
        sys.exit(f"error: {failure}")

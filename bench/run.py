#!/usr/bin/env python3
"""Checks and times loop kernels with Gyre and other compilers. docs/benchmarks.md gives the method."""

import argparse
import os
import re
import shlex
import sys
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from checking import check_all
from commands import BenchError
from compilers import POLLY_FLAGS, Compiler, ask_gyre, default_target_flag, gyre_compiler, plain_compiler
from programs import Builder
from report import tables
from timing import time_all
from workloads import HERE, SUITES, find_workloads

GYRE_COMPILERS = ("gyre", "variant")
COMPILERS = (*GYRE_COMPILERS, "clang", "polly", "gcc", "openblas")


def names_from(known: Collection[str]) -> Callable[[str], list[str]]:
    def parse(text: str) -> list[str]:
        for name in text.split(","):
            if name not in known:
                raise argparse.ArgumentTypeError(f"'{name}' is not one of {', '.join(known)}")
        return text.split(",")
    return parse


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"'{text}' is not a positive whole number")
    return int(text)


def name_pattern(text: str) -> re.Pattern[str]:
    try:
        return re.compile(text)
    except re.error as error:
        raise argparse.ArgumentTypeError(f"'{text}' is not a regular expression: {error}") from error


def flag_list(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"cannot split '{text}' into flags: {error}") from error


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--filter", type=name_pattern, default="", metavar="REGEX", help="only kernels whose names match")
    add("--suites", type=names_from(SUITES), default="loops,loops2,nests,textbook,gemm,tsvc",
        help=f"any of {','.join(SUITES)} (default: %(default)s)")
    add("--sizes", type=lambda text: tuple(map(positive, text.split(","))), default=(),
        help="element counts, for all suites but tsvc (default: each suite's own)")
    add("--compilers", type=names_from(COMPILERS),
        help=f"any of {','.join(COMPILERS)}; the first is compared with the others "
             "(default: gyre and each suite's rivals, or variant,gyre if a variant is given)")
    add("--rounds", type=positive, default=2, help="samples of each code placement (default: %(default)s)")
    add("--check-only", action="store_true", help="compare results, and time nothing")
    add("--flags", type=flag_list, default=f"{default_target_flag()} -ffp-contract=off",
        help="flags for every compiler, after -O3 (default: %(default)s)")
    add("--gyre-flags", type=flag_list, default="", metavar="FLAGS", help="more flags for gyre and variant")
    add("--variant-flags", type=flag_list, default="", metavar="FLAGS", help="more flags for variant alone")
    add("--variant-build", type=Path, metavar="DIR", help="another build of Gyre, for variant")
    add("--build", type=Path, default=HERE.parent / "build", metavar="DIR", help="Gyre's build directory")
    add("--cache", type=Path, metavar="DIR", help="where programs are kept (default: bench in the build)")
    add("--jobs", type=positive, default=len(os.sched_getaffinity(0)), help="builds to run at once")
    options = parser.parse_args()
    if options.compilers is None and (options.variant_flags or options.variant_build):
        options.compilers = ["variant", "gyre"]
    return options


def compiler_names(suite: str, chosen: list[str] | None) -> list[str]:
    """OpenBLAS stands in only for the kernels of a suite that has it as a rival."""
    rivals = SUITES[suite].rivals
    names = [name for name in chosen or ["gyre", *rivals] if name != "openblas" or name in rivals]
    if not names:
        raise BenchError(f"OpenBLAS cannot run the {suite} suite")
    return names


def make_compiler(name: str, clang: str, options: argparse.Namespace) -> Compiler:
    flags = ["-O3", *options.flags]
    match name:
        case "gyre":
            return gyre_compiler(name, options.build, [*flags, *options.gyre_flags])
        case "variant":
            return gyre_compiler(name, options.variant_build or options.build,
                                 [*flags, *options.gyre_flags, *options.variant_flags])
        case "polly":
            return plain_compiler(name, clang, [*flags, *POLLY_FLAGS])
        case "openblas":
            return replace(plain_compiler(name, clang, [*flags, "-DWITH_OPENBLAS"]),
                           libraries=("-lopenblas",))
        case _:
            return plain_compiler(name, clang if name == "clang" else name, flags)


def bench(options: argparse.Namespace) -> int:
    clang = ask_gyre(options.build, "clang")
    compilers = {suite: [make_compiler(name, clang, options)
                         for name in compiler_names(suite, options.compilers)] for suite in options.suites}
    cache = (options.cache or options.build / "bench").resolve()
    workloads = find_workloads(options.suites, options.filter, options.sizes, cache)
    commands = {each.name: each.command for workload in workloads for each in compilers[workload.suite]}
    for name, command in commands.items():
        print(f"{name}: {shlex.join(command)}", flush=True)

    builder = Builder(cache / "programs", plain_compiler("support", clang, ["-O1", "-ffp-contract=off"]))
    reference = plain_compiler("reference", clang, [*options.flags, "-O0"])
    checked = check_all(builder, workloads, reference, compilers, options.jobs)
    faults = [(compiler, f"{compiler.name} FAILED on {each.workload.name}: {fault}")
              for each in checked for compiler, fault in each.faults.items()]
    for _, fault in faults:
        print(fault)
    builds = sum(len(compilers[workload.suite]) for workload in workloads)
    print(f"{builds - len(faults)} of {builds} builds give the results of -O0.", flush=True)

    if not options.check_only:
        print(f"\n{tables(time_all(checked, options.rounds), compilers)}")
    return int(any(compiler.name in GYRE_COMPILERS for compiler, _ in faults))


if __name__ == "__main__":
    try:
        sys.exit(bench(parse_options()))
    except (BenchError, OSError) as failure:
        sys.exit(f"bench: error: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)

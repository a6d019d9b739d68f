#!/usr/bin/env python3
"""Checks and measures loop kernels with Gyre and other compilers. docs/benchmarks.md gives the method."""

import argparse
import os
import re
import shlex
import sys
from collections.abc import Callable, Collection
from dataclasses import replace
from pathlib import Path

from checking import Checked, check_all, is_comparable
from commands import BenchError
from compilers import POLLY_FLAGS, Compiler, ask_gyre, default_target_flag, gyre_compiler, plain_compiler
from counting import count_all
from modelling import MODELLED_SIZES, model_all
from programs import Builder, builder_for
from report import count_tables, model_tables, time_tables
from targets import HOST, TARGETS, Target
from timing import time_all
from workloads import HERE, SUITES, Workload, counted, find_workloads

GYRE_COMPILERS = ("gyre", "variant", "unpipelined")
COMPILERS = ("gyre", "variant", "clang", "polly", "gcc", "openblas", "unpipelined")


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
    add("--suites", type=names_from(SUITES), help=f"any of {','.join(SUITES)} (default: by target)")
    add("--targets", type=names_from(TARGETS),
        help=f"any of {','.join(TARGETS)}; the host is timed, the last three are modelled, and "
             "instructions are counted on the others "
             "(default: all, or the host if kernels, suites or flags are given)")
    add("--sizes", type=lambda text: tuple(map(positive, text.split(","))), default=(),
        help="element counts, for all suites but tsvc (default: each suite's own)")
    add("--compilers", type=names_from(COMPILERS),
        help=f"any of {','.join(COMPILERS)}; the first is compared with the others "
             "(default: gyre and each suite's rivals, or variant,gyre if a variant is given)")
    add("--rounds", type=positive, default=2, help="samples of each code placement (default: %(default)s)")
    add("--check-only", action="store_true", help="compare results, and time nothing")
    add("--flags", type=flag_list,
        help="flags for every compiler, after -O3 (default: -ffp-contract=off, and on the host "
             f"{default_target_flag()})")
    add("--gyre-flags", type=flag_list, default="", metavar="FLAGS", help="more flags for gyre and variant")
    add("--variant-flags", type=flag_list, default="", metavar="FLAGS", help="more flags for variant alone")
    add("--variant-build", type=Path, metavar="DIR", help="another build of Gyre, for variant")
    add("--build", type=Path, default=HERE.parent / "build", metavar="DIR", help="Gyre's build directory")
    add("--cache", type=Path, metavar="DIR", help="where programs are kept (default: bench in the build)")
    add("--jobs", type=positive, default=len(os.sched_getaffinity(0)), help="builds to run at once")
    options = parser.parse_args()
    if options.compilers is None and (options.variant_flags or options.variant_build):
        options.compilers = ["variant", "gyre"]
    if options.targets is None:
        narrowed = options.suites or options.filter.pattern or options.flags is not None
        options.targets = [HOST.name] if narrowed else list(TARGETS)
    options.cache = (options.cache or options.build / "bench").resolve()
    return options


def compiler_names(target: Target, suite: str, chosen: list[str] | None) -> list[str]:
    """Leaves out those that cannot build the suite for the target."""
    rivals = ("clang",) if target.emulator else SUITES[suite].rivals
    if target.model:
        rivals += ("unpipelined",)
    able = {*GYRE_COMPILERS, "clang", "polly", *rivals, *([] if target.emulator else ["gcc"])}
    names = [name for name in chosen or ["gyre", *rivals] if name in able]
    if not names:
        raise BenchError(f"none of the compilers can build the {suite} suite for {target.name}")
    return names


def make_compiler(name: str, clang: str, flags: list[str], options: argparse.Namespace) -> Compiler:
    flags = ["-O3", *flags]
    match name:
        case "gyre":
            return gyre_compiler(name, options.build, [*flags, *options.gyre_flags])
        case "variant":
            return gyre_compiler(name, options.variant_build or options.build,
                                 [*flags, *options.gyre_flags, *options.variant_flags])
        case "unpipelined":
            return gyre_compiler(name, options.build,
                                 [*flags, *options.gyre_flags, "-mllvm", "-gyre-disable=pipeline"])
        case "polly":
            return plain_compiler(name, clang, [*flags, *POLLY_FLAGS])
        case "openblas":
            return replace(plain_compiler(name, clang, [*flags, "-DWITH_OPENBLAS"]),
                           libraries=("-lopenblas",))
        case _:
            return plain_compiler(name, clang if name == "clang" else name, flags)


def default_suites(target: Target) -> list[str]:
    if target.model:
        return ["dsp", "dsp2", "float"]
    if target.emulator:
        return ["dsp", "dsp2"] if target.bare_metal else ["loops", "nests"]
    return ["loops", "loops2", "nests", "textbook", "gemm", "tsvc"]


def choose_workloads(target: Target, options: argparse.Namespace) -> list[Workload]:
    suites = options.suites or default_suites(target)
    if not target.emulator:
        return find_workloads(suites, options.filter, options.sizes, options.cache)
    if hosted := {"containers", "tsvc"}.intersection(suites):
        raise BenchError(f"the {min(hosted)} suite runs only on the host, not on {target.name}")
    sizes = MODELLED_SIZES if target.model else options.sizes or (1000 if target.bare_metal else 15000,)
    return [counted(case, size) for case in find_workloads(suites, options.filter, (), options.cache)
            for size in sizes]


def measure(builder: Builder, clang: str, checked: list[Checked], compilers: dict[str, list[Compiler]],
            options: argparse.Namespace) -> str:
    target = builder.target
    if target.model:
        return model_tables(target.name, model_all(builder, clang, checked, options.jobs), compilers)
    if target.emulator:
        return count_tables(target.name, count_all(builder, clang, checked, options.jobs), compilers)
    return time_tables(time_all(checked, options.rounds), compilers)


def bench_on(target: Target, workloads: list[Workload], options: argparse.Namespace) -> bool:
    """True if all of Gyre's builds are right."""
    clang = ask_gyre(options.build, "clang")
    usual_flags = [*([] if target.emulator else [default_target_flag()]), "-ffp-contract=off"]
    flags = [*target.flags, *(usual_flags if options.flags is None else options.flags)]
    if target.model:
        listing = [*options.gyre_flags, "-mllvm", "-gyre-list-transforms"]
        options = argparse.Namespace(**{**vars(options), "gyre_flags": listing})
    names = {workload.suite: compiler_names(target, workload.suite, options.compilers)
             for workload in workloads}
    made = {name: make_compiler(name, clang, flags, options) for some in names.values() for name in some}
    compilers = {suite: [made[name] for name in some] for suite, some in names.items()}
    for name, command in {each.name: each.command for some in compilers.values() for each in some}.items():
        print(f"{name}: {shlex.join(command)}", flush=True)

    builder = builder_for(target, options.cache, clang)
    reference = plain_compiler("reference", clang, [*flags, "-O0"])
    checked = check_all(builder, workloads, reference, compilers, options.jobs)
    if not target.model:
        sys.stderr.write("".join(each.messages for each in checked))
    faults = [(compiler, f"{compiler.name} FAILED on {each.workload.name}: {fault}")
              for each in checked for compiler, fault in each.faults.items()]
    for _, fault in faults:
        print(fault)
    builds = sum(len(compilers[workload.suite]) for workload in workloads)
    verdict = "give the results of -O0" if is_comparable(reference) else "run; results are not compared"
    print(f"{builds - len(faults)} of {builds} builds {verdict}.\n", flush=True)

    if not options.check_only:
        print(measure(builder, clang, checked, compilers, options), end="\n\n")
    return not any(compiler.name in GYRE_COMPILERS for compiler, _ in faults)


def bench(options: argparse.Namespace) -> int:
    chosen = {TARGETS[name]: choose_workloads(TARGETS[name], options) for name in options.targets}
    if not any(chosen.values()):
        suites = ", ".join(options.suites or ["the default suites"])
        raise BenchError(f"no kernel of {suites} matches '{options.filter.pattern}'")
    passed = [bench_on(target, workloads, options) for target, workloads in chosen.items() if workloads]
    return int(not all(passed))


if __name__ == "__main__":
    try:
        sys.exit(bench(parse_options()))
    except (BenchError, OSError) as failure:
        sys.exit(f"bench: error: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)

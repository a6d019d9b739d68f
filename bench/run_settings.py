#!/usr/bin/env python3
"""Prints how much of Gyre's speed-up over clang holds under other flags, in C++, and at short counts."""

import argparse
import os
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean

from checking import check_all
from commands import BenchError
from compilers import ask_gyre, default_target_flag, gyre_compiler, plain_compiler
from programs import builder_for
from report import aligned, show_ratio
from run import name_pattern, positive
from targets import HOST
from timing import time_all
from workloads import HERE, Workload, find_workloads

SUITES = ["loops", "loops2", "nests"]
EXACT = "-ffp-contract=off"


@dataclass(frozen=True)
class Setting:
    name: str
    flags: tuple[str, ...] = ("-O3", default_target_flag(), EXACT)
    size: int = 15000
    in_containers: bool = False


USUAL = Setting("usual")
SETTINGS = [
    USUAL,
    Setting("-O2", (*USUAL.flags, "-O2")),
    Setting("native", ("-O3", "-march=native", EXACT)),
    Setting("contraction", ("-O3", default_target_flag())),
    Setting("LTO", (*USUAL.flags, "-flto")),
    Setting("containers", in_containers=True),
    Setting("baseline", ("-O3", EXACT)),
    *(Setting(f"n={size}", size=size) for size in (7, 30, 110)),
]


def workloads_of(setting: Setting, pattern: re.Pattern[str], cache: Path) -> list[Workload]:
    """A case in C++ counts towards the suite of its namesake in C."""
    in_c = find_workloads(SUITES, pattern, (setting.size,), cache)
    if not setting.in_containers:
        return in_c
    suites = {each.name: each.suite for each in in_c}
    return [replace(each, suite=suites[each.name])
            for each in find_workloads(["containers"], pattern, (setting.size,), cache)]


def speed_ups(setting: Setting, options: argparse.Namespace) -> dict[Workload, float]:
    cache = (options.build / "bench").resolve()
    clang = ask_gyre(options.build, "clang")
    gyre = gyre_compiler("gyre", options.build, setting.flags)
    rival = plain_compiler("clang", clang, setting.flags)
    reference = plain_compiler("reference", clang, [*setting.flags, "-O0"])
    checked = check_all(builder_for(HOST, cache, clang), workloads_of(setting, options.filter, cache),
                        reference, dict.fromkeys(SUITES, [gyre, rival]), len(os.sched_getaffinity(0)))
    for each in checked:
        for compiler, fault in each.faults.items():
            raise BenchError(f"{compiler.name} failed on {each.workload.name} ({setting.name}): {fault}")
    return {timing.checked.workload: timing.best_nanoseconds[rival] / timing.best_nanoseconds[gyre]
            for timing in time_all(checked, options.rounds)}


def mean_of(gains: dict[Workload, float], suite: str) -> float | None:
    own = [gain for workload, gain in gains.items() if workload.suite == suite]
    return geometric_mean(own) if own else None


def row(setting: Setting, gains: dict[Workload, float], usual: dict[Workload, float]) -> list[str]:
    cells = [setting.name]
    for suite in SUITES:
        mean, base = mean_of(gains, suite), mean_of(usual, suite)
        cells += [show_ratio(mean), f"{mean / base:.0%}" if mean and base else "-"]
    worst = min(gains, key=gains.__getitem__, default=None)
    return [*cells, f"{worst.name} {show_ratio(gains[worst])}" if worst else "-"]


def compare(options: argparse.Namespace) -> None:
    if not workloads_of(USUAL, options.filter, options.build):
        raise BenchError(f"no kernel of {', '.join(SUITES)} matches '{options.filter.pattern}'")
    gains = {setting: speed_ups(setting, options) for setting in SETTINGS}
    print("Speed-ups over clang in the same setting, and their share of the usual one.\n")
    print(aligned([["setting", *(cell for suite in SUITES for cell in (suite, "kept")), "worst"],
                   *(row(setting, gains[setting], gains[USUAL]) for setting in SETTINGS)]))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--filter", type=name_pattern, default="", metavar="REGEX",
                        help="only kernels whose names match")
    parser.add_argument("--rounds", type=positive, default=2,
                        help="samples of each code placement (default: %(default)s)")
    parser.add_argument("--build", type=Path, default=HERE.parent / "build", metavar="DIR",
                        help="Gyre's build directory")
    try:
        compare(parser.parse_args())
    except (BenchError, OSError) as failure:
        sys.exit(f"bench: error: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)

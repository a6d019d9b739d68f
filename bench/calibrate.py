#!/usr/bin/env python3
"""Prints the nest stage's predicted gains beside measured ones, largest error first."""

import argparse
import math
import os
import re
import sys
from pathlib import Path
from statistics import geometric_mean, median

from checking import check_all
from commands import BenchError
from compilers import ask_gyre, default_target_flag, gyre_compiler, plain_compiler
from programs import builder_for
from run import name_pattern, names_from
from targets import HOST
from timing import time_all
from workloads import HERE, SUITES, Workload, find_workloads

SIZE = 15000
REMARK = re.compile(r"^(.*):(\d+):\d+: remark: .*predicted gain ([\d.]+)x; plan (\S+) \[", re.MULTILINE)


def prediction(workload: Workload, remarks: Path) -> tuple[float, str] | None:
    """The gain and the plan, if the kernel has just one; with more, their shares of the time are unknown."""
    source = workload.kernel.path
    last_line = source.read_text().partition("\nvoid setup(")[0].count("\n")
    plans = [(float(gain), plan) for path, line, gain, plan in REMARK.findall(remarks.read_text())
             if Path(path).name == source.name and int(line) <= last_line]
    return plans[0] if len(plans) == 1 else None


def calibrate(options: argparse.Namespace) -> None:
    cache = (options.build / "bench").resolve()
    clang = ask_gyre(options.build, "clang")
    flags = [default_target_flag(), "-ffp-contract=off"]
    planned = gyre_compiler("gyre", options.build, ["-O3", *flags])
    remarking = gyre_compiler("remarks", options.build, ["-O3", *flags, "-Rpass=gyre-nest"])
    plain = gyre_compiler("scalar", options.build, ["-O3", *flags, "-mllvm", "-gyre-disable=nest"])
    builder = builder_for(HOST, cache, clang)
    predictions = {
        workload: found for workload in find_workloads(options.suites, options.filter, (SIZE,), cache)
        if (found := prediction(workload, builder.compile(workload.kernel, remarking).with_suffix(".log")))}
    if not predictions:
        raise BenchError(f"no kernel that matches '{options.filter.pattern}' has a single plan")
    checked = check_all(builder, list(predictions), plain_compiler("reference", clang, [*flags, "-O0"]),
                        dict.fromkeys(options.suites, [planned, plain]), len(os.sched_getaffinity(0)))
    if wrong := [each.workload.name for each in checked if each.faults]:
        raise BenchError(f"wrong results from {', '.join(wrong)}")

    rows = [(timing.checked.workload.name, *predictions[timing.checked.workload],
             timing.best_nanoseconds[plain] / timing.best_nanoseconds[planned])
            for timing in time_all(checked, 1)]
    rows.sort(key=lambda row: -abs(math.log(row[1] / row[3])))
    print(f"{'kernel':26}{'predicted':>10}{'measured':>10}{'ratio':>8}  plan")
    for name, predicted, plan, measured in rows:
        print(f"{name:26}{predicted:9.1f}x{measured:9.2f}x{predicted / measured:8.2f}  {plan}")
    ratios = [predicted / measured for _, predicted, _, measured in rows]
    print(f"\n{len(rows)} kernels. Predicted over measured: geometric mean {geometric_mean(ratios):.2f}; "
          f"the median error is a factor of {median(max(ratio, 1 / ratio) for ratio in ratios):.2f}. "
          f"{sum(measured < 0.95 for *_, measured in rows)} ran below 0.95x.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--filter", type=name_pattern, default="", metavar="REGEX",
                        help="only kernels whose names match")
    parser.add_argument("--suites", type=names_from(SUITES), default="loops,loops2,nests,tsvc",
                        help="(default: %(default)s)")
    parser.add_argument("--build", type=Path, default=HERE.parent / "build", metavar="DIR",
                        help="Gyre's build directory")
    try:
        calibrate(parser.parse_args())
    except (BenchError, OSError) as failure:
        sys.exit(f"calibrate: error: {failure}")

#!/usr/bin/env python3
"""Builds and runs whole programs with Gyre and with clang. docs/whole-programs.md gives the method."""

import argparse
import shlex
import sys
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from checking import is_comparable
from commands import BenchError
from compilers import Compiler, ask_gyre, default_target_flag, gyre_compiler, plain_compiler
from programs import Builder
from progress import with_progress
from run import flag_list, names_from, positive
from targets import HOST
from whole.catalogue import PROGRAMS, Program
from whole.compiling import code_bytes, compile_all, loop_pass_seconds
from whole.running import link, time_tasks
from workloads import HERE

RUN_TIME, TASK_TIME = "run time, ms", "run time by task, ms"
COMPILE_TIME, STAGE_TIME, MEMORY = "compile time, ms", "time in loop passes, ms", "compiler's memory, MB"
CODE, SMALL_CODE = "code, bytes", "code at -Os, bytes"
ORDER = (TASK_TIME, RUN_TIME, COMPILE_TIME, STAGE_TIME, MEMORY, CODE, SMALL_CODE)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--programs", type=names_from(PROGRAMS), default=list(PROGRAMS), help=f"any of {','.join(PROGRAMS)}")
    add("--rounds", type=positive, default=2,
        help="compilations, and runs of each code placement (default: %(default)s)")
    add("--speed-only", action="store_true", help="leave out the builds for -Os and for the passes' times")
    add("--flags", type=flag_list, default=f"{default_target_flag()} -ffp-contract=off",
        help="flags for both compilers, after -O3 (default: %(default)s)")
    add("--gyre-flags", type=flag_list, default="", metavar="FLAGS", help="more flags for Gyre")
    add("--build", type=Path, default=HERE.parent / "build", metavar="DIR", help="Gyre's build directory")
    add("--cache", type=Path, metavar="DIR", help="where programs are kept (default: bench in the build)")
    options = parser.parse_args()
    options.cache = (options.cache or options.build / "bench").resolve() / "whole"
    return options


class Comparison:
    def __init__(self, options: argparse.Namespace):
        self.options = options
        self.clang = ask_gyre(options.build, "clang")
        flags = ["-O3", *options.flags]
        self.compilers = [gyre_compiler("gyre", options.build, [*flags, *options.gyre_flags]),
                          plain_compiler("clang", self.clang, flags)]
        self.builder = Builder(options.cache / "drivers",
                               plain_compiler("support", self.clang, ["-O1", "-ffp-contract=off"]), HOST)
        # By table, then by row; the least of all samples.
        self.figures: dict[str, dict[str, dict[Compiler, float]]] = defaultdict(lambda: defaultdict(dict))
        self.only_compiled: set[str] = set()

    def record(self, table: str, row: str, compiler: Compiler, figure: float) -> None:
        figures = self.figures[table][row]
        figures[compiler] = min(figure, figures.get(compiler, figure))

    def folder(self, name: str, compiler: Compiler) -> Path:
        return Path(self.options.cache, name, compiler.name)

    def measure(self, name: str, program: Program) -> None:
        objects = {}
        for turn in range(self.options.rounds):
            for compiler in self.compilers[::-1 if turn % 2 else 1]:
                compiled = compile_all(program.library, compiler, [], self.folder(name, compiler))
                self.record(COMPILE_TIME, name, compiler, 1000 * compiled.usage.seconds)
                self.record(MEMORY, name, compiler, compiled.usage.megabytes)
                self.record(CODE, name, compiler, code_bytes(compiled.objects, self.clang))
                objects[compiler] = compiled.objects
        for compiler in [] if self.options.speed_only else self.compilers:
            folder = self.folder(name, compiler)
            report = compile_all(program.library, compiler, ["-ftime-report"], folder / "passes").messages
            self.record(STAGE_TIME, name, compiler, 1000 * loop_pass_seconds(report))
            small = compile_all(program.library, compiler, ["-Os"], folder / "Os")
            self.record(SMALL_CODE, name, compiler, code_bytes(small.objects, self.clang))
        if program.driver:
            self.time(name, {compiler: link(self.builder, program.driver, each, self.folder(name, compiler))
                             for compiler, each in objects.items()})
        else:
            self.only_compiled.add(name)

    def time(self, name: str, programs: dict[Compiler, list[Path]]) -> None:
        tasks = time_tasks(programs, self.options.rounds, is_comparable(self.compilers[1]))
        self.figures[TASK_TIME] |= {f"{name} {task}": times for task, times in tasks.items()}
        for compiler in programs:
            self.record(RUN_TIME, name, compiler, sum(times[compiler] for times in tasks.values()))

    def table(self, title: str) -> str:
        """What is only compiled comes after the mean, and is no part of it."""
        is_speed = title in (RUN_TIME, TASK_TIME)
        lines = [f"{title:34}{'gyre':>10}{'clang':>10}{'speed-up' if is_speed else 'cost':>10}"]
        after, ratios = [], []
        for row, figures in self.figures[title].items():
            gyre, clang = (figures[compiler] for compiler in self.compilers)
            ratio = clang / gyre if is_speed else gyre / clang
            digits = 2 if is_speed else 0
            line = f"{row:34}{gyre:10,.{digits}f}{clang:10,.{digits}f}{ratio:9.2f}x"
            if row in self.only_compiled:
                after.append(line)
            else:
                lines.append(line)
                ratios.append(ratio)
        if ratios:
            lines.append(f"{'geometric mean':54}{geometric_mean(ratios):9.2f}x")
        return "\n".join(lines + after)


def bench(options: argparse.Namespace) -> None:
    comparison = Comparison(options)
    for compiler in comparison.compilers:
        print(f"{compiler.name}: {shlex.join(compiler.command)}", flush=True)
    programs = {name: PROGRAMS[name](options.cache) for name in options.programs}
    for name, program in with_progress("Whole programs", programs.items(), len(programs)):
        comparison.measure(name, program)
    if TASK_TIME in comparison.figures:
        compared = is_comparable(comparison.compilers[1])
        print("Both compilers' programs give the same results." if compared else "Results are not compared.")
    for title in ORDER:
        if title in comparison.figures:
            print(f"\n{comparison.table(title)}")


if __name__ == "__main__":
    try:
        bench(parse_options())
    except (BenchError, OSError) as failure:
        sys.exit(f"bench: error: {failure}")
    except KeyboardInterrupt:
        sys.exit(130)

"""Linking programs, comparing their results and timing their tasks."""

import math
import os
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from commands import BenchError, run
from compilers import Compiler
from programs import OFFSETS, Builder
from workloads import Source

REPEATS = 3


def link(builder: Builder, driver: Sequence[Source], objects: list[Path], folder: Path) -> list[Path]:
    """One program for each placement of the library's code."""
    support = [builder.compile(source, builder.support) for source in driver]
    programs = [folder / f"program-{offset}" for offset in OFFSETS]
    for offset, program in zip(OFFSETS, programs):
        run([*builder.target.linker(builder.support.command[0]), "--driver-mode=g++", *support,
             builder.padding(offset), *objects, "-o", program])
    return programs


def time_tasks(programs: Mapping[Compiler, list[Path]], rounds: int,
               compare: bool) -> dict[str, dict[Compiler, float]]:
    """Each task's best milliseconds. The compilers take turns to go first, on one core after another."""
    best: dict[str, dict[Compiler, float]] = defaultdict(dict)
    digests: dict[str, tuple[str, Path]] = {}
    cores = sorted(os.sched_getaffinity(0))
    try:
        for round_number in range(rounds):
            for placement in range(len(OFFSETS)):
                turn = round_number + placement
                os.sched_setaffinity(0, {cores[turn % len(cores)]})
                for compiler in list(programs)[::-1 if turn % 2 else 1]:
                    program = programs[compiler][placement]
                    lines = run([program, str(REPEATS)]).stdout.splitlines()
                    for task, digest, seconds in map(str.split, lines):
                        expected, other = digests.setdefault(task, (digest, program))
                        if compare and digest != expected:
                            raise BenchError(f"the result of {task} differs between {program} and {other}")
                        best[task][compiler] = min(1000 * float(seconds), best[task].get(compiler, math.inf))
    finally:
        os.sched_setaffinity(0, cores)
    return best

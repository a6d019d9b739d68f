"""Timing, arranged so that a busy neighbour or a slow core hits every compiler alike."""

import math
import os
from dataclasses import dataclass, field

from checking import Checked
from commands import run
from compilers import Compiler
from programs import OFFSETS
from progress import with_progress

# A kernel whose calls have taken this long, all compilers together, is not sampled again.
ENOUGH_NANOSECONDS = 1.5e9


@dataclass
class Timing:
    """One kernel at one size."""
    checked: Checked
    size: int | None
    best_nanoseconds: dict[Compiler, float] = field(default_factory=dict)
    sampled_nanoseconds: float = 0


def sample(timing: Timing, placement: int, turn: int) -> None:
    """Runs each compiler's program once, back to back; they take turns to go first."""
    compilers = list(timing.checked.builds)
    arguments = ["time"] if timing.size is None else ["time", str(timing.size)]
    for position in range(len(compilers)):
        compiler = compilers[(position + turn) % len(compilers)]
        program = timing.checked.builds[compiler].placements[placement]
        nanoseconds = float(run([program, *arguments]).stdout)
        timing.best_nanoseconds[compiler] = min(nanoseconds, timing.best_nanoseconds.get(compiler, math.inf))
        timing.sampled_nanoseconds += nanoseconds


def time_all(checked: list[Checked], rounds: int) -> list[Timing]:
    timings = [Timing(each, size) for each in checked for size in each.workload.sizes]
    # A sweep visits every kernel, which spreads each kernel's samples over the whole run.
    schedule = [(round_number, placement, timing) for round_number in range(rounds)
                for placement in range(len(OFFSETS)) for timing in timings]
    cores = sorted(os.sched_getaffinity(0))
    try:
        for round_number, placement, timing in with_progress("Timing", schedule, len(schedule)):
            # Each placement meets another core, and another order, in each round.
            turn = round_number + placement
            os.sched_setaffinity(0, {cores[turn % len(cores)]})
            if timing.sampled_nanoseconds < ENOUGH_NANOSECONDS:
                sample(timing, placement, turn)
    finally:
        os.sched_setaffinity(0, cores)
    return timings

"""The tables of speed-ups."""

import math
from statistics import geometric_mean

from compilers import Compiler
from timing import Timing

LARGEST_SHORT_COUNT = 999


def group_of(timing: Timing) -> str:
    short = timing.size is not None and timing.size <= LARGEST_SHORT_COUNT
    return timing.checked.workload.suite + (", short counts" if short else "")


def speed_up(timing: Timing, subject: Compiler, rival: Compiler) -> float | None:
    best = timing.best_nanoseconds
    return best[rival] / best[subject] if subject in best and rival in best else None


def show_ratio(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.2f}x"


def show_time(nanoseconds: float | None) -> str:
    return "-" if nanoseconds is None else f"{nanoseconds:,.1f}"


def table(title: str, timings: list[Timing], subject: Compiler, *rivals: Compiler) -> str:
    """Worst first against the first rival. A mean covers the kernels that both compilers got right."""
    def first_ratio(timing: Timing) -> float:
        return (speed_up(timing, subject, rivals[0]) if rivals else None) or -math.inf

    def mean(rival: Compiler) -> float | None:
        ratios = [ratio for timing in timings if (ratio := speed_up(timing, subject, rival))]
        return geometric_mean(ratios) if ratios else None

    rows = [[title, "n", f"{subject.name} ns", *(f"vs {rival.name}" for rival in rivals)]]
    for timing in sorted(timings, key=first_ratio):
        rows.append([timing.checked.workload.name, "" if timing.size is None else str(timing.size),
                     show_time(timing.best_nanoseconds.get(subject)),
                     *(show_ratio(speed_up(timing, subject, rival)) for rival in rivals)])
    if rivals:
        rows.append(["geometric mean", "", "", *(show_ratio(mean(rival)) for rival in rivals)])

    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
                     for row in rows)


def tables(timings: list[Timing], compilers: dict[str, list[Compiler]]) -> str:
    groups: dict[str, list[Timing]] = {}
    for timing in timings:
        groups.setdefault(group_of(timing), []).append(timing)
    return "\n\n".join(table(title, group, *compilers[group[0].checked.workload.suite])
                       for title, group in groups.items())

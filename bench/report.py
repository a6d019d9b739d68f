"""The tables of speed-ups and of instruction counts."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from compilers import Compiler
from counting import Count
from modelling import Model
from timing import Timing
from workloads import Workload

LARGEST_SHORT_COUNT = 999

Figures = Mapping[Compiler, float]


@dataclass(frozen=True)
class Row:
    group: str
    workload: Workload
    size: int | None
    # One for each of the table's units; smaller is better.
    figures: tuple[Figures, ...]


def gain(figures: Figures, subject: Compiler, rival: Compiler) -> float | None:
    return figures[rival] / figures[subject] if subject in figures and rival in figures else None


def show_ratio(ratio: float | None) -> str:
    return "-" if ratio is None else f"{ratio:.2f}x"


def show_figure(figure: float | None) -> str:
    return "-" if figure is None else f"{figure:,}" if isinstance(figure, int) else f"{figure:,.1f}"


def columns(unit: str, rows: list[Figures], subject: Compiler, rivals: list[Compiler]) -> list[list[str]]:
    """The subject's figures, and its gain over each rival. A mean covers the kernels that both got right."""
    result = [[f"{subject.name} {unit}", *(show_figure(row.get(subject)) for row in rows), ""]]
    for rival in rivals:
        gains = [gain(row, subject, rival) for row in rows]
        mean = geometric_mean(filter(None, gains)) if any(gains) else None
        result.append([f"vs {rival.name}", *map(show_ratio, gains), show_ratio(mean)])
    return result


def aligned(lines: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*lines)]
    return "\n".join("  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])])
                     for line in lines).rstrip()


def table(rows: list[Row], units: tuple[str, ...], compilers: list[Compiler]) -> str:
    """Worst first, in the first unit against the first rival."""
    subject, *rivals = compilers
    if rivals:
        rows = sorted(rows, key=lambda row: gain(row.figures[0], subject, rivals[0]) or -math.inf)
    cells = [[rows[0].group, *(row.workload.name for row in rows), "geometric mean" if rivals else ""],
             ["n", *("" if row.size is None else str(row.size) for row in rows), ""]]
    for position, unit in enumerate(units):
        cells += columns(unit, [row.figures[position] for row in rows], subject, rivals)
    return aligned(list(zip(*cells)))


def tables(rows: list[Row], units: tuple[str, ...], compilers: dict[str, list[Compiler]]) -> str:
    groups: dict[str, list[Row]] = {}
    for row in rows:
        groups.setdefault(row.group, []).append(row)
    return "\n\n".join(table(group, units, compilers[group[0].workload.suite]) for group in groups.values())


def time_tables(timings: list[Timing], compilers: dict[str, list[Compiler]]) -> str:
    def row(timing: Timing) -> Row:
        workload = timing.checked.workload
        short = timing.size is not None and timing.size <= LARGEST_SHORT_COUNT
        return Row(workload.suite + (", short counts" if short else ""), workload, timing.size,
                   (timing.best_nanoseconds,))

    return tables(list(map(row, timings)), ("ns",), compilers)


def count_tables(target: str, counts: list[Count], compilers: dict[str, list[Compiler]]) -> str:
    def row(count: Count) -> Row:
        workload = count.checked.workload
        return Row(f"{workload.suite} on {target}", workload, workload.sizes[0],
                   (count.instructions, count.code_bytes))

    return ("Counts of instructions under emulation, not times. Above 1.00x is fewer, or smaller.\n\n"
            + tables(list(map(row, counts)), ("instructions", "code bytes"), compilers))


def schedule_summary(models: list[Model], subject: Compiler) -> str:
    """A schedule of one stage overlaps nothing, and does not count."""
    loops = [[each for each in model.schedules.get(subject, []) if each.stages > 1] for model in models]
    close = sum(each.interval <= each.bound + 1 for some in loops for each in some)
    return (f"{subject.name} pipelined {sum(map(bool, loops))} of {len(models)} kernels; "
            f"{close} of their {sum(map(len, loops))} pipelined loops "
            "are within one cycle of the lower bound.")


def model_tables(target: str, models: list[Model], compilers: dict[str, list[Compiler]]) -> str:
    def row(model: Model) -> Row:
        workload = model.checked.workload
        return Row(f"modelled on {target}", workload, None if model.fixed_size else workload.sizes[0],
                   (model.cycles,))

    subject = compilers[models[0].checked.workload.suite][0]
    return ("Steady-state cycles per element as modelled by llvm-mca, not measured. Above 1.00x is fewer.\n\n"
            + tables(list(map(row, models)), ("cycles",), compilers) + "\n\n"
            + schedule_summary(models, subject))

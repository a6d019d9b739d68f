"""Large inputs at a usual size and at ten times it: Gyre's time and memory grow about as the input does."""

import re
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common import ROOT, Context, Outcome, Trials, attempt
from project import run

MOST_SECONDS = 60
MOST_MEGABYTES = 1024
# Ten times the input may cost this many times as much. Costs under the floors are noise.
MOST_GROWTH = 25
FLOOR_SECONDS = 0.04
FLOOR_MEGABYTES = 8


def benchmark(kind: str, size: int) -> str:
    return run([sys.executable, ROOT / "bench/cases/compile-time/generate.py", kind, str(size)]).stdout


def body(statement: Callable[[int], str], size: int) -> str:
    """One loop of `size` statements, each of about five instructions."""
    return "\n".join(["unsigned f(unsigned *a, const unsigned *b, unsigned s, unsigned t, int n) {",
                      "  for (int i = 0; i < n; i++) {", *map(statement, range(size)), "  }",
                      "  return s + t;", "}"])


BODIES = {
    "long_chain": lambda k: f"t = (t ^ b[i]) * {2 * k + 3} + (t >> {k % 13 + 1}) - i;",
    "long_sum": lambda k: f"s += b[i + {k}] * {k + 2};",
    "many_stores": lambda k: f"a[i * 4096 + {k}] = b[i] + {k};",
    "many_branches": lambda k: f"if (b[i] & {k + 1}) a[i + {k % 4}] = {k};",
    "many_exits": lambda k: f"if (i * {k % 7 + 1} == t + {k}) return b[{k}];",
}
# Each kind's writer, and the arguments that give a usual size and ten times as much text.
KINDS = {
    **{kind: (partial(benchmark, kind), sizes) for kind, sizes in {
        "chained_search": (40, 400), "const_nest": (16, 160), "many_loops": (40, 400),
        "many_streams": (20, 200), "deep_nest": (4, 40), "wide_stencil": (3, 11),
        "sequential_scans": (30, 300)}.items()},
    **{kind: (partial(body, statement), (200, 2000)) for kind, statement in BODIES.items()},
}


@dataclass(frozen=True)
class Cost:
    # In Gyre's passes, and in the whole compiler.
    own_seconds: float
    seconds: float
    # Beyond what an empty file takes.
    megabytes: float

    def __str__(self) -> str:
        return f"{self.own_seconds:.2f} s of {self.seconds:.2f} s, {self.megabytes:.0f} MB"


def test(context: Context, kind: str, folder: Path) -> Outcome:
    write, sizes = KINDS[kind]
    source, outcome, costs = folder / f"{kind}.c", Outcome(), []
    flags = [*context.configurations("O3-v3|O2")[-1].clang_flags.split(), "-mllvm", "-gyre-time"]
    idle = attempt([context.compiler(True), *flags, "-xc", "-c", "/dev/null", "-o", "out.o"],
                   folder).megabytes
    for size in sizes:
        source.write_text(write(size))
        ended = attempt([context.compiler(True), *flags, "-c", source, "-o", "out.o"], folder, MOST_SECONDS)
        if ended.status or ended.megabytes > MOST_MEGABYTES:
            outcome.blame(kind, ended.complaint() if ended.status else f"it takes {ended.megabytes:.0f} MB",
                          source, None)
            return outcome
        own = sum(map(float, re.findall(r"Total Execution Time: ([\d.]+)", ended.errors)))
        costs.append(Cost(own, ended.seconds, max(ended.megabytes - idle, 0)))
    usual, large = costs
    outcome.counts["kinds at both sizes"] += 1
    outcome.notes.append(f"{kind}: {usual} at {sizes[0]}; {large} at {sizes[1]}")
    # A busy machine could fail this, so the quick slice keeps to the caps.
    if not context.quick and (large.own_seconds > MOST_GROWTH * max(usual.own_seconds, FLOOR_SECONDS)
                              or large.megabytes > MOST_GROWTH * max(usual.megabytes, FLOOR_MEGABYTES)):
        outcome.blame(kind, "the cost grows faster than the input", source, None)
    return outcome


def trials(context: Context) -> Trials:
    for kind in KINDS:
        yield kind, partial(test, context, kind)

"""GCC's tests: those with a `main` check themselves, and the rest are only compiled."""

import re
from functools import partial
from pathlib import Path

from common import Context, Outcome, Trials
from execution import Program, plain_configurations
from project import unpacked
from remarks import met_a_loop

FOLDERS = ["gcc.c-torture/execute",
           *(f"gcc.dg/{name}" for name in ("vect", "graphite", "torture", "tree-ssa"))]
# The options of a test that change what it means.
MEANINGFUL = (r"-fwrapv|-fno-strict-(?:aliasing|overflow)|-ffast-math|-fopenmp-simd|-f(?:un)?signed-char"
              r"|-fgnu89-inline|-fno-builtin[\w-]*|-fexceptions|-frounding-math|-std=\w+|-D\w+(?:=\w+)?")
OLD_C = ("-std=gnu17", "-fcommon", "-Wno-implicit-function-declaration", "-Wno-implicit-int",
         "-Wno-int-conversion", "-Wno-incompatible-pointer-types", "-Wno-return-mismatch")
LOOP = r"\b(?:for|while|goto)\b"


def test(context: Context, source: Path, folder: Path) -> Outcome:
    text = source.read_text(errors="replace")
    options = " ".join(re.findall(r'dg-(?:additional-)?options "([^"]*)" *}', text))
    flags = (*OLD_C, f"-iquote{source.parent}", *re.findall(rf"(?<!\S)(?:{MEANINGFUL})(?!\S)", options))
    runs = bool(re.search(r"\bmain *\(", text)) and not re.search(r"dg-do +(?:compile|assemble|link)", text)
    random = context.random(source.name)
    eager = context.configurations("eager(-v3)?")[-1]
    others = [random.choice(plain_configurations(context, emulated)) for emulated in (False, True)]
    if runs:
        others += context.configurations("O2|O3-v3|Os|random-1")

    outcome, passed = Outcome(), set()

    def judge(configuration) -> str:
        return Program(context, configuration, flags, runs).judge(source.stem, source, folder, outcome,
                                                                  passed)

    if judge(eager):
        return outcome
    outcome.counts["tests run" if runs else "tests compiled"] += 1
    if met_a_loop(folder):
        outcome.counts["tests in which a loop reaches Gyre"] += 1
        for configuration in others:
            if not outcome.faults:
                judge(configuration)
    return outcome


def trials(context: Context) -> Trials:
    """Those that spell out a loop come first."""
    root = unpacked(context.cache, "gcc-12-source", "/usr/src/gcc-12/gcc-12*.tar.xz",
                    ["gcc/testsuite/gcc.c-torture/execute", "gcc/testsuite/gcc.dg"]) / "gcc/testsuite"
    # On 32-bit Arm this header probes for NEON, which a Cortex-M lacks.
    probe = root / "gcc.dg/vect/tree-vect.h"
    if "defined(__arm__)" in probe.read_text():
        probe.write_text(probe.read_text().replace("defined(__arm__)", "0"))
    # TSVC is timed and checked by the benchmark.
    sources = [path for name in FOLDERS for path in sorted((root / name).rglob("*.c"))
               if "tsvc" not in path.parts]
    for source in sorted(context.shuffled(sources),
                         key=lambda path: not re.search(LOOP, path.read_text(errors="replace"))):
        yield str(source.relative_to(root)), partial(test, context, source)

"""Csmith's random programs, each against its -O0 build."""

import itertools
from functools import partial
from pathlib import Path

from common import Context, Outcome, Trials, attempt
from execution import Program, plain_configurations
from project import installed

# Small programs with little that pins a loop in place reach more transforms for their time.
OPTIONS = ["--concise", "--no-packed-struct", "--no-argc", "--max-funcs", "3", "--max-block-depth", "4",
           "--max-expr-complexity", "4", "--max-array-len-per-dim", "20", "--max-array-dim", "2",
           "--max-pointer-depth", "1"]
SOMETIMES = ["--no-volatiles", "--no-bitfields", "--no-jumps", "--no-unions", "--no-structs", "--no-pointers"]
# A program that takes longer than this probably never ends.
REFERENCE_SECONDS = 1


def test(context: Context, number: int, folder: Path) -> Outcome:
    random = context.random(number)
    source = folder / "csmith.c"
    headers = installed("libcsmith-dev", "/usr/include/csmith")
    source.write_bytes(attempt([installed("csmith", "/usr/bin/csmith"), "--seed", str(random.getrandbits(31)),
                                *OPTIONS, *(each for each in SOMETIMES if random.random() < 0.6)],
                               folder).output)
    configurations = [random.choice(context.configurations("O2|O3-v.|Os|eager(-v.)?|random-[12]")),
                      random.choice(plain_configurations(context, emulated=False))]
    programs = [Program(context, each, (f"-I{headers}",), prints=True) for each in configurations]
    outcome, passed = Outcome(), set()
    reference = programs[0].reference(source, folder, REFERENCE_SECONDS)
    if reference.status:
        outcome.counts["programs set aside: the -O0 build does not end"] += 1
        return outcome
    outcome.counts["programs"] += 1
    for program in programs:
        program.judge(f"csmith-{number}", source, folder, outcome, passed, reference.output)
    return outcome


def trials(context: Context) -> Trials:
    for number in itertools.count():
        yield f"csmith-{number}", partial(test, context, number)

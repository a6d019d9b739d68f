"""Building every kernel with every compiler, and comparing its results with the unoptimised build's."""

import shlex
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from commands import BenchError
from compilers import Compiler
from programs import Build, Builder
from progress import with_progress
from workloads import Workload


@dataclass
class Checked:
    workload: Workload
    # Each compiler has either programs that are right, or a fault.
    builds: dict[Compiler, Build] = field(default_factory=dict)
    faults: dict[Compiler, str] = field(default_factory=dict)
    messages: str = ""


def is_comparable(reference: Compiler) -> bool:
    """Under -ffast-math, builds that are right may round differently."""
    return "-ffast-math" not in reference.command


def check(builder: Builder, workload: Workload, reference: Compiler, compilers: list[Compiler]) -> Checked:
    expected = builder.build(workload, reference, offsets=(0,))
    checked = Checked(workload)
    for compiler in compilers:
        try:
            build = builder.build(workload, compiler)
        except BenchError as error:
            checked.faults[compiler] = str(error)
            continue
        checked.messages += build.messages
        if not is_comparable(reference) or build.check_output == expected.check_output:
            checked.builds[compiler] = build
        else:
            checked.faults[compiler] = (f"results differ from the -O0 build's; compare the output of\n"
                                        f"  {shlex.join(build.check_command)}\n"
                                        f"  {shlex.join(expected.check_command)}")
    return checked


def check_all(builder: Builder, workloads: list[Workload], reference: Compiler,
              compilers: dict[str, list[Compiler]], jobs: int) -> list[Checked]:
    """`compilers` has those of each suite."""
    with ThreadPoolExecutor(jobs) as pool:
        results = pool.map(lambda each: check(builder, each, reference, compilers[each.suite]), workloads)
        checked = list(with_progress("Building and checking", results, len(workloads)))
    return checked

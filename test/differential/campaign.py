"""Tests many kernels under many configurations, and pins each failure on one kernel."""

import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from configurations import Configuration
from kernels import Kernel
from misemulation import misemulated
from project import Failure
from remarks import count_transforms, read_remarks
from toolchain import Comparison, Toolchain

BATCH_SIZE = 100
# A board has 512 KiB for the code of both builds.
BOARD_BATCH_SIZE = 30
# Beyond this many faults in a batch, narrowing down more only costs time.
FAULTS_NARROWED = 3


@dataclass(frozen=True)
class Fault:
    name: str
    description: str
    # What reproduces it: one kernel, unless the fault shows only in company. None for a benchmark case.
    kernels: list[Kernel] | None = None


@dataclass
class Result:
    configuration: Configuration
    kernels: int = 0
    transformed: int = 0
    calls: int = 0
    faults: list[Fault] = field(default_factory=list)
    # Kernels that failed on an instruction which the emulator gets wrong, with that instruction.
    unjudged: dict[str, str] = field(default_factory=dict)
    transforms: Counter = field(default_factory=Counter)


def totals(results: Iterable[Result]) -> list[Result]:
    """One result for each configuration."""
    sums: dict[str, Result] = {}
    for result in results:
        total = sums.setdefault(result.configuration.name, Result(result.configuration))
        total.kernels += result.kernels
        total.transformed += result.transformed
        total.calls += result.calls
        total.faults += result.faults
        total.unjudged |= result.unjudged
        total.transforms += result.transforms
    return list(sums.values())


def summarise_failure(failure: Failure) -> str:
    """How a command ended and its first error, then the start of what it printed."""
    command, *output = str(failure).splitlines()
    errors = [line for line in output if "error" in line.lower()]
    return "\n".join([": ".join([command.partition(": ")[0], *errors[:1]]), *output[:20]])


def complaint(kernel: Kernel, comparison: Comparison) -> str:
    if comparison.difference:
        return comparison.difference
    allowed = 0 if "defined" in kernel.traits else comparison.compared
    if comparison.undefined > allowed:
        return f"the test is at fault: {comparison.undefined} calls have undefined behaviour"
    return "" if comparison.compared else "the test is at fault: no call could be compared"


def count_transformed(kernels: list[Kernel], configuration: Configuration, folder: Path) -> int:
    """A kernel's helpers have its name in theirs."""
    names = re.compile("|".join(sorted((kernel.name for kernel in kernels), key=len, reverse=True)))
    functions = {each.function for each in read_remarks(folder) if configuration.wants(each.message)}
    return len({owner[0] for function in functions if (owner := names.search(function))})


@dataclass(frozen=True)
class Batch:
    """Kernels of one language that share a translation unit."""
    toolchain: Toolchain
    configuration: Configuration
    reference: Path
    kernels: list[Kernel]

    def part(self, kernels: list[Kernel]) -> "Batch":
        return replace(self, kernels=kernels)

    def test(self) -> Result:
        with tempfile.TemporaryDirectory(dir=self.reference.parent) as scratch:
            try:
                subject = self.toolchain.build_subject(self.kernels, self.configuration, Path(scratch))
            except Failure as failure:
                return Result(self.configuration, len(self.kernels), faults=[self.blame_compiler(failure)])
            comparisons = self.toolchain.compare(self.reference, subject, self.kernels, self.configuration)
            transformed = count_transformed(self.kernels, self.configuration, Path(scratch))
            transforms = count_transforms(Path(scratch))
            wrong = [(kernel, text) for kernel, comparison in zip(self.kernels, comparisons)
                     if (text := complaint(kernel, comparison))]
            suspect = partial(misemulated, self.toolchain.clang, self.configuration.target, subject)
            unjudged = {kernel.name: found for kernel, _ in wrong if (found := suspect(kernel.name))}
        faults = [Fault(kernel.name, text,
                        [kernel] if number >= FAULTS_NARROWED or self.fails_alone(kernel) else self.kernels)
                  for number, (kernel, text) in enumerate(wrong) if kernel.name not in unjudged]
        return Result(self.configuration, len(self.kernels), transformed,
                      sum(comparison.compared for comparison in comparisons), faults, unjudged, transforms)

    def test_survivors(self) -> Result:
        """Sets aside each kernel that the compiler fails on, so that it hides no other."""
        result = self.test()
        set_aside: list[Fault] = []
        left = self.kernels
        while result.faults and not result.calls and len(set_aside) < FAULTS_NARROWED:
            if not (survivors := [kernel for kernel in left if kernel not in result.faults[0].kernels]):
                break
            set_aside.append(result.faults[0])
            left = survivors
            result = self.part(left).test()
        result.kernels = len(self.kernels)
        result.faults += set_aside
        return result

    def fails_alone(self, kernel: Kernel) -> bool:
        return len(self.kernels) == 1 or bool(self.part([kernel]).test().faults)

    def blame_compiler(self, failure: Failure) -> Fault:
        middle = len(self.kernels) // 2
        for half in (self.kernels[:middle], self.kernels[middle:]) if middle else ():
            with tempfile.TemporaryDirectory(dir=self.reference.parent) as scratch:
                try:
                    self.toolchain.build_subject(half, self.configuration, Path(scratch))
                except Failure as narrower:
                    return self.part(half).blame_compiler(narrower)
        return Fault(self.kernels[0].name, f"the compiler failed: {summarise_failure(failure)}", self.kernels)


Selection = Callable[[Configuration, list[Kernel]], list[Kernel]]


def plan_batches(toolchain: Toolchain, kernels: list[Kernel], configurations: list[Configuration],
                 select: Selection, scratch: Path, pool: Executor) -> list[Batch]:
    """Configurations for one platform share a reference for each language."""
    groups: dict[tuple, dict[Configuration, list[Kernel]]] = {}
    for configuration in configurations:
        for kernel in filter(configuration.takes, select(configuration, kernels)):
            group = groups.setdefault((configuration.target.platform, kernel.suffix), {})
            group.setdefault(configuration, []).append(kernel)

    def prepare(group: dict[Configuration, list[Kernel]]) -> list[Batch]:
        target = next(iter(group)).target
        needed = list(dict.fromkeys(kernel for chosen in group.values() for kernel in chosen))
        reference = toolchain.build_reference(needed, target, Path(tempfile.mkdtemp(dir=scratch)))
        size = BOARD_BATCH_SIZE if target.bare_metal else BATCH_SIZE
        return [Batch(toolchain, configuration, reference, chosen[start:start + size])
                for configuration, chosen in group.items() for start in range(0, len(chosen), size)]

    return [batch for batches in pool.map(prepare, groups.values()) for batch in batches]


def run_campaign(toolchain: Toolchain, kernels: list[Kernel], configurations: list[Configuration],
                 select: Selection, pool: Executor, progress=lambda results, total: results) -> list[Result]:
    with tempfile.TemporaryDirectory(prefix="gyre-") as scratch:
        batches = plan_batches(toolchain, kernels, configurations, select, Path(scratch), pool)
        return totals(progress(pool.map(Batch.test_survivors, batches), len(batches)))

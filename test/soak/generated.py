"""The loop generator's kernels under random plans, through the differential runner."""

import itertools
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from campaign import Result, run_campaign
from common import Configuration, Context, Failure, Outcome, Trials
from false_alarms import UNVERIFIED
from generator import generate
from kernels import Kernel, parse_kernels, read_kernels, source_of
from toolchain import Toolchain

KERNELS = 100
# Every so many trials go to an emulator.
EMULATED_ONE_IN = 3
# Every so many make all the calls and verify the machine code, which triples their time.
THOROUGH_ONE_IN = 8
PATIENCE_MS = 10000


def generated_kernels(context: Context, number: int, count: int = KERNELS) -> list[Kernel]:
    first = number * KERNELS
    return parse_kernels("\n\n".join(generate(context.seed, first + each) for each in range(count)), ".c")


def described(description: str) -> str:
    """With a first line that stays the same as the kernel shrinks."""
    kind = re.match("the test is at fault|the compiler failed|the harness ended", description)
    return f"{kind[0] if kind else 'wrong result'}\n{description}"


@dataclass(frozen=True)
class Differential:
    context: Context
    configuration: Configuration
    thorough: bool

    def results(self, kernels: list[Kernel], others: tuple[Configuration, ...] = (),
                with_gyre: bool = True) -> list[Result]:
        """The other configurations take the kernels that are written for them, or a quarter."""
        def select(configuration: Configuration, among: list[Kernel]) -> list[Kernel]:
            themes = configuration.prefix or configuration.focus
            focused = [kernel for kernel in among if kernel.name.startswith(themes)]
            return among if configuration == self.configuration else focused or among[:len(among) // 4]

        flags = () if self.thorough else tuple(UNVERIFIED)
        toolchain = Toolchain(self.context.build, self.context.clang, with_gyre, flags, PATIENCE_MS,
                              brief=not self.thorough)
        with ThreadPoolExecutor(1) as pool:
            return run_campaign(toolchain, kernels, [self.configuration, *others], select, pool)

    def clang_fails(self, kernels: list[Kernel]) -> bool:
        return any(result.faults for result in self.results(kernels, with_gyre=False))

    def __call__(self, source: Path, folder: Path) -> str:
        try:
            kernels = read_kernels(source)
            faults = [fault for result in self.results(kernels) for fault in result.faults]
            if not faults or self.clang_fails(kernels):
                return ""
        except Failure:
            return ""
        return described(faults[0].description)


def test(context: Context, number: int, folder: Path) -> Outcome:
    random = context.random(number)
    emulated = number % EMULATED_ONE_IN == EMULATED_ONE_IN - 1
    main = random.choice(context.configurations(".+-random" if emulated
                                                else "random-(\\d|fast-math|reshaped)"))
    other = random.choice([each for each in context.configurations()
                           if each.target == main.target and each != main])
    seldom_drawn = [] if emulated else [random.choice(context.configurations("packed|reroll|rows-widen"))]
    others = tuple(dict.fromkeys([other, *seldom_drawn]))
    kernels = generated_kernels(context, number, KERNELS // 4 if context.quick else KERNELS)
    outcome, thorough = Outcome(), number % THOROUGH_ONE_IN == 0
    for result in Differential(context, main, thorough).results(kernels, others):
        configuration = result.configuration
        plans = "random plans" if configuration == main else "other configurations"
        outcome.counts[f"{'emulated' if emulated else 'host'} kernels under {plans}"] += result.kernels
        outcome.counts["calls compared"] += result.calls
        outcome.counts.update("kernels set aside: QEMU gets an instruction wrong" for _ in result.unjudged)
        outcome.transforms.update(result.transforms)
        check = Differential(context, configuration, thorough)
        for fault in result.faults:
            if not fault.description.startswith("the test is at fault") and check.clang_fails(fault.kernels):
                outcome.counts["kernels set aside: clang alone fails"] += 1
                continue
            (source := folder / "kernel.c").write_text(source_of(fault.kernels))
            outcome.blame(f"{fault.name}-{configuration.name}",
                          f"{described(fault.description)}\nconfiguration: {configuration.name}",
                          source, check)
    return outcome


def trials(context: Context) -> Trials:
    for number in itertools.count():
        yield f"kernels-{number}", partial(test, context, number)

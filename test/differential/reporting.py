"""Prints what a campaign found, with a way to reproduce each fault."""

import shlex
import sys

from campaign import Fault, Result
from kernels import source_of
from project import HERE
from toolchain import Toolchain

FAULTS_IN_FULL = 2
# A share of fewer kernels than this says little.
FEWEST_TO_JUDGE = 30


def reproduce_command(toolchain: Toolchain, result: Result, seed: int, *words: str) -> str:
    options = ["--build", str(toolchain.build), "--configuration", result.configuration.name,
               "--seed", str(seed)]
    if not toolchain.with_gyre:
        options.append("--stock")
    if toolchain.extra_flags:
        options.append(f"--flags={shlex.join(toolchain.extra_flags)}")
    return shlex.join([sys.executable, str(HERE / "run.py"), *options, *words])


def save_reproducer(toolchain: Toolchain, result: Result, fault: Fault) -> str:
    name = fault.name if len(fault.kernels) == 1 else f"{fault.name}-and-others-{result.configuration.name}"
    path = toolchain.build / "test" / "failures" / (name + fault.kernels[0].suffix)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(source_of(fault.kernels))
    return str(path)


def print_faults(toolchain: Toolchain, result: Result, seed: int) -> None:
    for name, instruction in result.unjudged.items():
        print(f"NOT JUDGED [{result.configuration.name}] {name}: failed, but QEMU gets {instruction} wrong")
    for number, fault in enumerate(result.faults):
        in_full = number < FAULTS_IN_FULL
        print(f"FAILED [{result.configuration.name}] {fault.name}:",
              fault.description if in_full else fault.description.partition("\n")[0])
        subject = ([save_reproducer(toolchain, result, fault)] if fault.kernels
                   else ["cases", "--kernel", f"^{fault.name}$"])
        if in_full:
            print(f"  flags:     {shlex.join(toolchain.flags(result.configuration))}")
            print(f"  reproduce: {reproduce_command(toolchain, result, seed, *subject)}")
            print(f"\n{fault.kernels[0].text}\n" if len(fault.kernels or ()) == 1 else "")
    sys.stdout.flush()


def print_summary(results: list[Result], judge_counts: bool) -> bool:
    """True if every configuration passed."""
    print(f"{'configuration':<26}{'kernels':>8}{'transformed':>13}{'calls':>10}{'faults':>8}")
    passed = True
    for result in results:
        least = result.configuration.least_percent
        too_few = (judge_counts and result.kernels >= FEWEST_TO_JUDGE
                   and result.transformed * 100 < result.kernels * least)
        print(f"{result.configuration.name:<26}{result.kernels:>8}{result.transformed:>13}{result.calls:>10}"
              f"{len(result.faults):>8}" + (f"  FAILED: under {least}% were transformed" if too_few else ""))
        passed = passed and not too_few and not result.faults
    return passed

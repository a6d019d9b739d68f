"""What every campaign is made of, and the parts of the differential runner that they borrow."""

import itertools
import os
import re
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "differential"))

from configurations import CONFIGURATIONS, Configuration, emulated  # noqa: E402
from project import ROOT, Failure, Target, wait_for  # noqa: E402

__all__ = ["CONFIGURATIONS", "ROOT", "Configuration", "Failure"]

CORPUS = HERE.parent / "differential/corpus"
COMPILE_SECONDS = 100
NOISE = r"PLEASE submit|Stack dump|0\.\tProgram arguments| ?#\d+ .*/lib(LLVM|clang|c\.so)"


def untuned(name: str, triple: str, platform: str, extensions: str, emulator: str) -> Target:
    return Target(name, (f"--target={triple}", *platform.split()), (extensions,),
                  (emulator, "-L", f"/usr/{triple}", "-cpu", "max"))


# A big-endian target and two with 32-bit pointers, which only the long runs use.
UNTUNED = [configuration for target in (
    untuned("s390x", "s390x-linux-gnu", "", "-march=z14", "qemu-s390x"),
    untuned("i686", "i686-linux-gnu", "-msse2 -mfpmath=sse", "-msse4.2", "qemu-i386"),
    untuned("armv7", "arm-linux-gnueabihf", "-march=armv7-a", "-mfpu=neon", "qemu-arm"),
) for configuration in emulated(target)]


@dataclass(frozen=True)
class Context:
    build: Path
    clang: str
    seed: int
    quick: bool
    jobs: int
    # Where outside suites are unpacked, and results that Gyre has no part in are kept.
    cache: Path

    @property
    def plugin(self) -> Path:
        return self.build / "lib/Gyre.so"

    def compiler(self, with_gyre: bool) -> str | Path:
        return self.build / "bin/gyre-cc" if with_gyre else self.clang

    def llvm(self, tool: str) -> Path:
        return Path(self.clang).with_name(tool)

    def random(self, name: object) -> Random:
        """Drawn from a name, so that a trial is the same whichever others run."""
        return Random(f"{self.seed} {name}")

    def shuffled(self, items: list) -> list:
        return self.random("order").sample(items, len(items))

    def configurations(self, pattern: str = ".*") -> list[Configuration]:
        return [each.seeded(self.seed) for each in CONFIGURATIONS + ([] if self.quick else UNTUNED)
                if re.fullmatch(pattern, each.name) and each.runs_here()]


# Takes an input and a scratch folder, and says what is wrong, if anything. The first line names the kind of
# fault, and reduction keeps it the same. It is pickled for the reducer.
Check = Callable[[Path, Path], str]


@dataclass(frozen=True)
class Fault:
    name: str
    description: str
    # The input's suffix and text, and the check that fails on it, if it can be reduced.
    suffix: str = ""
    text: bytes = b""
    check: Check | None = None


@dataclass
class Outcome:
    counts: Counter = field(default_factory=Counter)
    transforms: Counter = field(default_factory=Counter)
    faults: list[Fault] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def add(self, other: "Outcome") -> None:
        self.counts.update(other.counts)
        self.transforms.update(other.transforms)
        self.faults += other.faults
        self.notes += other.notes

    def fail(self, description: str) -> None:
        self.faults.append(Fault("", description))

    def blame(self, name: str, description: str, source: Path, check: Check | None) -> None:
        self.faults.append(Fault(name, description, source.suffix, source.read_bytes(), check))


# A trial has a name, and works in a scratch folder.
Trials = Iterator[tuple[str, Callable[[Path], Outcome]]]


@dataclass(frozen=True)
class Ended:
    status: int
    output: bytes
    errors: str
    seconds: float
    megabytes: float

    @property
    def cause(self) -> str:
        return signal.strsignal(-self.status) if self.status < 0 else f"exit status {self.status}"

    def complaint(self) -> str:
        """Of a compiler that failed: a first line that reduction need not change, then what it printed."""
        error = re.search(r"(?:error|ERROR): ([^:\n]*(?:: [^:\n]*){0,3})", self.errors)
        kind = re.sub(r"'.*?'|%\S+|0x\w+|\d+", "_", error[1]) if error else self.cause
        lines = [line for line in self.errors.splitlines() if not re.match(NOISE, line)]
        return "\n".join([f"the compiler failed: {kind}", *(line[:200] for line in lines[:8])])


def attempt(command: Sequence[str | Path], folder: Path, seconds: int = COMPILE_SECONDS,
            input: Path | None = None) -> Ended:
    """Runs a command that may fail. The limit is on processor time, so a busy machine does not reach it."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors, open(input
                                                                                      or os.devnull) as given:
        process = subprocess.Popen(["prlimit", f"--cpu={seconds}:{seconds + 1}", "--core=0", *command],
                                   cwd=folder, stdin=given, stdout=output, stderr=errors)
        usage = wait_for(process)
        output.seek(0)
        errors.seek(0)
        return Ended(process.returncode, output.read(), errors.read().decode(errors="replace"),
                     usage.seconds, usage.megabytes)


def wrong_lines(output: bytes, expected: bytes) -> str:
    lines = itertools.zip_longest(*(text.decode(errors="replace").splitlines()
                                    for text in (output, expected)))
    return "\n".join([f"printed {got} for {wanted}" for got, wanted in lines if got != wanted][:3])

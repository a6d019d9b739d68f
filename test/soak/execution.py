"""Builds a whole program with Gyre, runs it, and asks clang alone only if that goes wrong."""

import functools
import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from common import Configuration, Context, Ended, Outcome, attempt, wrong_lines
from false_alarms import UNVERIFIED, is_false_alarm
from harnesses import build_support, lasting_builder
from misemulation import misemulated
from project import HOST, Target, run
from remarks import count_transforms, record_flags

RUN_SECONDS = 3
EMULATION_FACTOR = 3
SANITIZERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-common"]
# These need more than an object file and libm, or change results.
SPECIAL = r"-flto|-fsanitize|-fveclib|-ffast-math"


def plain_configurations(context: Context, emulated: bool) -> list[Configuration]:
    return [each for each in context.configurations()
            if bool(each.target.emulator) == emulated and not re.search(SPECIAL, each.clang_flags)]


@functools.cache
def link_command(clang: str, target: Target, *objects: Path) -> list[str | Path]:
    """The linker's own command for program.o, since starting the driver costs more than linking does."""
    linker = (clang, "-fuse-ld=bfd") if target == HOST else target.linker(clang)
    if target.bare_metal:
        return [*linker, "program.o", *objects, "-lm", "-o", "program"]
    shown = run([*linker, "-###", "-Wl,program.o", *objects, "-lm", "-o", "program"]).stderr
    return shlex.split(shown.splitlines()[-1])


@dataclass(frozen=True)
class Program:
    """How to build and judge a source file in one configuration."""
    context: Context
    configuration: Configuration
    flags: tuple[str, ...]
    # False for a file that is only compiled.
    runs: bool = True
    # False if its exit status says all; otherwise it must print what its -O0 build prints.
    prints: bool = False
    # A C file that clang alone builds, and that is linked in.
    driver: Path | None = None

    def compile(self, source: Path, folder: Path, flags: list[str], with_gyre: bool) -> Ended:
        return self.run_compiler([self.context.compiler(with_gyre)], source, folder, flags)

    def run_compiler(self, compiler: list, source: Path, folder: Path, flags: list[str]) -> Ended:
        return attempt([*compiler, "-w", *flags, *self.flags, "-c", source, "-o", "program.o"], folder)

    def start(self, folder: Path, seconds: int = RUN_SECONDS) -> Ended:
        target = self.configuration.target
        objects = [build_support(lasting_builder(self.context.build, self.context.clang, target), "driver.o",
                                 ["-c", self.driver])] if self.driver else []
        linked = attempt(link_command(self.context.clang, target, *objects), folder)
        seconds *= EMULATION_FACTOR if target.emulator else 1
        return linked if linked.status else attempt(target.command(folder / "program"), folder, seconds)

    def by_clang(self, source: Path, folder: Path, flags: list[str], seconds: int = RUN_SECONDS) -> Ended:
        compiled = self.compile(source, folder, flags, with_gyre=False)
        return self.start(folder, seconds) if self.runs and not compiled.status else compiled

    def reference(self, source: Path, folder: Path, seconds: int = RUN_SECONDS) -> Ended:
        flags = [*self.configuration.target.flags, "-O0", "-ffp-contract=off"]
        return self.by_clang(source, folder, flags, seconds)

    def by_gyre(self, source: Path, folder: Path, expected: bytes, passed: set[bytes]) -> str:
        """What is wrong. Code that is in `passed` is not run again."""
        flags = [*self.configuration.flags(True), *record_flags(folder)]
        compiled = self.compile(source, folder, flags, with_gyre=True)
        if is_false_alarm(compiled.errors):
            compiled = self.compile(source, folder, flags + UNVERIFIED, with_gyre=True)
        if compiled.status:
            return compiled.complaint()
        code = (folder / "program.o").read_bytes() + self.configuration.target.name.encode()
        if not self.runs or code in passed:
            return ""
        ended = self.start(folder)
        if ended.status or (self.prints and ended.output != expected):
            differences = wrong_lines(ended.output, expected) if self.prints else ""
            return "\n".join(["wrong result", ended.cause, differences, *ended.errors.splitlines()[:5]])
        passed.add(code)
        return ""

    def excuse(self, source: Path, folder: Path, expected: bytes, complaint: str) -> str:
        """Why a failure is not Gyre's."""
        target = self.configuration.target
        wrong_result = complaint.startswith("wrong result")
        if wrong_result and misemulated(self.context.clang, target, folder / "program.o"):
            return "QEMU gets an instruction wrong"
        own = self.configuration.flags(False)
        for flags in (own, [*own, "-O0"], [*own, "-O3"]):
            ended = self.by_clang(source, folder, flags)
            if ended.status or (self.prints and ended.output != expected):
                return "clang alone fails"
        if wrong_result and source.suffix != ".ll":
            built = attempt([self.context.clang, "-w", *self.flags, *SANITIZERS, source, "-lm", "-o",
                             "checked"],
                            folder)
            if not built.status and attempt(["env", "ASAN_OPTIONS=detect_leaks=0", "./checked"],
                                            folder).status:
                return "undefined behaviour"
        return ""

    def __call__(self, source: Path, folder: Path) -> str:
        """The check that a reducer repeats."""
        expected = self.reference(source, folder).output if self.prints else b""
        complaint = self.by_gyre(source, folder, expected, set())
        return "" if not complaint or self.excuse(source, folder, expected, complaint) else complaint

    def judge(self, name: str, source: Path, folder: Path, outcome: Outcome, passed: set[bytes],
              expected: bytes = b"") -> str:
        """Adds to the outcome, and returns the excuse for a failure."""
        complaint = self.by_gyre(source, folder, expected, passed)
        transforms = count_transforms(folder)
        if complaint and (excuse := self.excuse(source, folder, expected, complaint)):
            outcome.counts[f"builds set aside: {excuse}"] += 1
            return excuse
        outcome.counts["emulated builds" if self.configuration.target.emulator else "builds"] += 1
        outcome.transforms.update(transforms)
        if complaint:
            flags = shlex.join([*self.configuration.flags(True), *self.flags])
            outcome.blame(f"{name}-{self.configuration.name}", f"{complaint}\nflags: {flags}", source, self)
        return ""

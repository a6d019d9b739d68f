"""Builds kernels for a target, and runs the harness on them."""

import subprocess
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from configurations import Configuration
from descriptions import reference_source
from false_alarms import UNVERIFIED, is_false_alarm
from harnesses import PROCESSOR_LIMIT, harness_command
from kernels import Kernel, source_of
from project import HERE, Failure, Target, run
from remarks import record_flags

# A call on which the reference traps has no right answer, and is not compared.
REFERENCE_FLAGS = ["-O0", "-ffp-contract=off", "-fno-crash-diagnostics", "-fsanitize-trap=all",
                   "-fsanitize=signed-integer-overflow,shift,integer-divide-by-zero,float-cast-overflow"]


@dataclass(frozen=True)
class Comparison:
    compared: int
    undefined: int
    difference: str


@dataclass(frozen=True)
class Toolchain:
    build: Path
    clang: str
    # False to compile with clang alone, which tells LLVM's faults from ours.
    with_gyre: bool
    extra_flags: tuple[str, ...]
    patience_ms: int
    # True to make as few calls on the host as under an emulator.
    brief: bool = False

    @property
    def compiler(self) -> str:
        return str(self.build / "bin" / "gyre-cc") if self.with_gyre else self.clang

    def flags(self, configuration: Configuration) -> list[str]:
        return [*configuration.flags(self.with_gyre), *self.extra_flags]

    def build_reference(self, kernels: list[Kernel], target: Target, folder: Path) -> Path:
        source = folder / f"reference{kernels[0].suffix}"
        return build_library(self.clang, target, [*target.platform, *REFERENCE_FLAGS], source,
                             reference_source(kernels))

    def build_subject(self, kernels: list[Kernel], configuration: Configuration, folder: Path) -> Path:
        flags = self.flags(configuration) + record_flags(folder)
        source = folder / f"kernels{kernels[0].suffix}"
        build = partial(build_library, self.compiler, configuration.target)
        try:
            return build(flags, source, source_of(kernels))
        except Failure as failure:
            if not is_false_alarm(str(failure)):
                raise
            return build(flags + UNVERIFIED, source, source_of(kernels))

    def compare(self, reference: Path, subject: Path, kernels: list[Kernel],
                configuration: Configuration) -> list[Comparison]:
        """The harness stops at a kernel that differs, and starts afresh for the rest."""
        command = harness_command(self.build, self.clang, configuration, reference, subject, kernels,
                                  self.patience_ms, self.brief)
        results: list[Comparison] = []
        while left := [kernel.name for kernel in kernels[len(results):]]:
            ended = subprocess.run(command(left), capture_output=True, text=True)
            for row in ended.stdout.splitlines():
                _name, compared, undefined, difference = row.split("\t")
                results.append(Comparison(int(compared), int(undefined), difference))
            stopped_on_purpose = ended.returncode == 1 and ended.stdout and results[-1].difference
            if len(results) < len(kernels) and not stopped_on_purpose:
                cause = f"the harness ended with status {ended.returncode} {ended.stderr}"
                results.append(Comparison(0, 0, cause.strip()))
        return results


def build_library(compiler: str, target: Target, flags: list[str], source: Path, text: str) -> Path:
    """A shared library, or for a board an object from which the linker takes what it needs."""
    if source.suffix not in (".c", ".cpp"):
        raise Failure(f"kernels are in .c or .cpp files, not {source.suffix}")
    source.write_text(text)
    library = source.with_name(source.name + (".o" if target.bare_metal else ".so"))
    form = (["-c", "-ffunction-sections", "-fdata-sections"] if target.bare_metal
            else ["-shared", "-fPIC", "-fuse-ld=lld"])
    language = ["-std=c++20", "-lstdc++"] if source.suffix == ".cpp" else ["-std=gnu17"]
    run([*PROCESSOR_LIMIT, compiler, source, *flags, *language, "-w", *form,
         f"-I{HERE / 'corpus'}", f"-I{HERE / 'harness'}", "-lm", "-o", library])
    return library

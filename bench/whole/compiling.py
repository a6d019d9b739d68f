"""What it costs to compile a library, and how much code comes out."""

import re
import shlex
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from commands import BenchError, run
from compilers import Compiler
from usage import Usage, wait_for
from workloads import Source

# As -ftime-report names them. Loop strength reduction alone needs the users' analysis.
REPLACED_PASSES = ("IndVarSimplifyPass|LoopFullUnrollPass|LoopVectorizePass|LoopUnrollPass|"
                   "Loop Strength Reduction|Induction Variable Users")
# The columns are user, system, their sum, and wall time; one that is all zeros is left out.
LOOP_PASS_ROW = re.compile(rf"([\d.]+) \( *[\d.]+%\) +[\d.]+ \( *[\d.]+%\) +(?:gyre-|{REPLACED_PASSES})")


@dataclass(frozen=True)
class Compiled:
    objects: list[Path]
    usage: Usage
    messages: str


def compile_all(library: Sequence[Source], compiler: Compiler, flags: Sequence[str],
                folder: Path) -> Compiled:
    """Never from a cache, and one file at a time."""
    folder.mkdir(parents=True, exist_ok=True)
    objects = [folder / f"{source.path.stem}.o" for source in library]
    log = folder / "messages.txt"
    usages = []
    with log.open("wb") as messages:
        for source, output in zip(library, objects):
            command = [*compiler.command, *flags, *source.flags, "-w", "-c", str(source.path),
                       "-o", str(output)]
            process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stderr=messages)
            usages.append(wait_for(process))
            if process.returncode:
                raise BenchError(f"failed: {shlex.join(command)}\n{log.read_text(errors='replace')}")
    total = Usage(sum(usage.seconds for usage in usages), max(usage.megabytes for usage in usages))
    return Compiled(objects, total, log.read_text(errors="replace"))


def loop_pass_seconds(time_report: str) -> float:
    """In Gyre's stages, or in the passes that they replace."""
    return sum(map(float, LOOP_PASS_ROW.findall(time_report)))


def code_bytes(objects: list[Path], clang: str) -> int:
    """Instructions and the constants that they load."""
    listing = run([Path(clang).with_name("llvm-size"), "-A", *objects]).stdout
    return sum(map(int, re.findall(r"^\.(?:text|rodata\.cst)\S* +(\d+)", listing, re.MULTILINE)))

"""The compilers that can be compared."""

import hashlib
import platform
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from commands import BenchError, run

POLLY_FLAGS = ("-mllvm", "-polly", "-mllvm", "-polly-vectorizer=stripmine")


@dataclass(frozen=True, eq=False)
class Compiler:
    name: str
    command: tuple[str, ...]
    # Changes whenever the same command might give other code.
    version: str
    libraries: tuple[str, ...] = ()


def default_target_flag() -> str:
    if platform.machine() != "x86_64":
        return "-mcpu=native"
    has_v3 = {"avx2", "bmi2", "fma"} <= set(Path("/proc/cpuinfo").read_text().split())
    return "-march=x86-64-v3" if has_v3 else "-march=native"


def ask_gyre(build: Path, question: str) -> str:
    tool = build / "bin" / "gyre"
    if not tool.exists():
        raise BenchError(f"{build} holds no build of Gyre: {tool} is missing; run make")
    return run([tool, question]).stdout.rstrip("\n")


def plain_compiler(name: str, program: str, flags: Sequence[str]) -> Compiler:
    return Compiler(name, (program, *flags), run([program, "--version"]).stdout)


def gyre_compiler(name: str, build: Path, flags: Sequence[str]) -> Compiler:
    plugin = Path(ask_gyre(build, "plugin"))
    wrapper = plain_compiler(name, str(build.resolve() / "bin" / "gyre-cc"), flags)
    return Compiler(name, wrapper.command, wrapper.version + hashlib.sha256(plugin.read_bytes()).hexdigest())

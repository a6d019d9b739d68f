"""The instructions that an emulated kernel executes, and the size of its code."""

import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from checking import Checked
from commands import BenchError, run
from compilers import Compiler
from programs import Build, Builder
from progress import with_progress
from workloads import HERE

CASE_INTERFACE = {"setup", "run", "digest"}


@dataclass(frozen=True)
class Count:
    checked: Checked
    instructions: dict[Compiler, int]
    code_bytes: dict[Compiler, int]


def build_plugin(builder: Builder, clang: str) -> Path:
    source = HERE / "instruction_counter.c"
    return builder.cached("counter.so", [source.read_bytes()],
                          lambda output: run([clang, "-O2", "-shared", "-fPIC", source, "-o", output]))


def plugin_options(plugin: Path, trace: Path | None = None) -> tuple[str, str]:
    parts = [str(plugin), *([f"trace={trace}"] if trace else [])]
    return "-plugin", ",".join(part.replace(",", ",,") for part in parts)


def instructions(builder: Builder, plugin: Path, build: Build) -> int:
    program = build.placements[0]
    command = builder.target.command(program, plugin_options(plugin))

    def count(output: Path) -> None:
        if not (printed := re.search(r"^instructions: ([1-9]\d*)$", run(command).stderr, re.MULTILINE)):
            raise BenchError(f"{command[0]} counted no instructions in {program}")
        output.write_text(printed[1])

    return int(builder.cached("count", list(command), count).read_text())


def code_bytes(clang: str, build: Build) -> int:
    """Of the case's own external functions, which are the kernel."""
    listing = run([Path(clang).with_name("llvm-nm"), "--portability", "--defined-only", build.kernel]).stdout
    return sum(int(size, 16) for name, size in re.findall(r"^(\S+) T \w+ (\w+)$", listing, re.MULTILINE)
               if name not in CASE_INTERFACE)


def count_all(builder: Builder, clang: str, checked: list[Checked], jobs: int) -> list[Count]:
    plugin = build_plugin(builder, clang)

    def count(each: Checked) -> Count:
        builds = each.builds.items()
        return Count(each, {compiler: instructions(builder, plugin, build) for compiler, build in builds},
                     {compiler: code_bytes(clang, build) for compiler, build in builds})

    with ThreadPoolExecutor(jobs) as pool:
        return list(with_progress("Counting", pool.map(count, checked), len(checked)))

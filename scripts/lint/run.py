#!/usr/bin/env python3
"""Lints or formats the repository's files, committed or not. docs/building.md lists the checks."""

import argparse
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from layers import layering_faults
from replaced import replaced_imports
from tidy import Tidy

ROOT = Path(__file__).resolve().parents[2]
C_FAMILY = (".c", ".cpp", ".h")


def list_files(named: list[str]) -> list[Path]:
    """The files under the named paths, or all of them, leaving out those that git ignores."""
    for name in named:
        if not Path(name).exists():
            sys.exit(f"lint: error: there is no {name} in {ROOT}")
    git = ["git", "-c", f"safe.directory={ROOT}", "--literal-pathspecs", "ls-files"]
    listing = subprocess.run([*git, "-z", "--cached", "--others", "--exclude-standard", "--", *named],
                             check=True, stdout=subprocess.PIPE, text=True).stdout
    return sorted(path for name in set(listing.split("\0")) if (path := Path(name)).is_file())


def is_shell(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix == ".sh" or file.readline().rstrip().endswith((b"/sh", b"/bash", b"env bash"))


def on_files(command: list[str], files: list[Path]) -> list[list[str]]:
    return [[*command, *map(str, files)]] if files else []


def quick_commands(files: list[Path], build: Path) -> list[list[str]]:
    python = [path for path in files if path.suffix == ".py"]
    commands = [*on_files(["clang-format-22", "--dry-run", "--Werror"], c_family(files)),
                *on_files(["flake8"], python),
                *on_files(["shellcheck"], list(filter(is_shell, files)))]
    # Each folder is a program of its own, with its own module names.
    for folder in sorted({path.parent for path in python if path.parts[0] != "test"}):
        commands += on_files(["mypy", "--strict", f"--cache-dir={build / 'mypy' / folder}"],
                             [path for path in python if path.parent == folder])
    return commands


def c_family(files: list[Path]) -> list[Path]:
    return [path for path in files if path.suffix in C_FAMILY]


def complaint(command: list[str]) -> str:
    """What a failing command prints; empty if it succeeds."""
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    return "" if result.returncode == 0 else result.stdout.strip() or f"failed: {shlex.join(command)}"


def lint(files: list[Path], everything: bool, build: Path, jobs: int) -> bool:
    tidy = Tidy(build)
    # A header is checked with the files that include it, unless it is named.
    to_tidy = [path for path in c_family(files) if path.suffix != ".h" or not everything]
    targets = tidy.precompiled_headers() if any(map(tidy.is_built, to_tidy)) else []
    if everything:
        targets.append("Gyre")
    if targets:
        subprocess.run(["cmake", "--build", build, "--parallel", str(jobs), "--target", *targets], check=True)

    faults = [fault for path in c_family(files) if path.parts[0] == "src" for fault in layering_faults(path)]
    if everything:
        faults += replaced_imports(build / "lib" / "Gyre.so")
    for fault in faults:
        print(fault, flush=True)

    # The slow ones first, so that every core stays busy to the end.
    to_tidy.sort(key=tidy.is_built, reverse=True)
    commands = [*map(tidy.command, to_tidy), *quick_commands(files, build)]
    with ThreadPoolExecutor(jobs) as pool:
        for fault in filter(None, pool.map(complaint, commands)):
            print(fault, flush=True)
            faults.append(fault)
    print(f"lint: {len(files)} files, {f'{len(faults)} failed checks' if faults else 'clean'}")
    return not faults


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=shlex.split, default="",
                        help="files and folders, from the repository's root (default: all)")
    parser.add_argument("--format", action="store_true", help="reformat C and C++, and check nothing")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="a configured build directory")
    parser.add_argument("--jobs", type=int, default=len(os.sched_getaffinity(0)), help="checks at a time")
    options = parser.parse_args()
    build = options.build.resolve()
    os.chdir(ROOT)
    files = list_files(options.files)
    if options.format:
        return all(subprocess.run(command).returncode == 0
                   for command in on_files(["clang-format-22", "-i"], c_family(files)))
    return lint(files, not options.files, build, max(options.jobs, 1))


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (OSError, subprocess.CalledProcessError) as failure:
        sys.exit(f"lint: error: {failure}")

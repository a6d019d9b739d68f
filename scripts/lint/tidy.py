"""How clang-tidy is called on each file."""

import json
import re
import shlex
from pathlib import Path

# C code and test inputs are written as Gyre's users write, so our C++ conventions do not bind them; and an
# input is often odd on purpose.
NOT_FOR_INPUTS = ",".join("-" + check for check in (
    "modernize-*", "readability-*", "misc-use-internal-linkage", "misc-use-anonymous-namespace",
    "misc-unused-parameters", "bugprone-branch-clone", "bugprone-macro-parentheses"))


def language_flags(path: Path) -> list[str]:
    """A header is in the language of the files beside it."""
    is_header = path.suffix == ".h"
    is_cpp = any(path.parent.glob("*.cpp")) if is_header else path.suffix == ".cpp"
    language, standard = ("c++", "c++20") if is_cpp else ("c", "gnu17")
    return [f"-x{language}{'-header' if is_header else ''}", f"-std={standard}"]


class Tidy:
    def __init__(self, build: Path):
        self.build = build
        entries = json.loads((build / "compile_commands.json").read_text())
        self.commands = {Path(entry["file"]).resolve(): shlex.split(entry["command"]) for entry in entries}
        self.built_folders = {path.parent for path in self.commands if path.suffix == ".cpp"}

    def is_built(self, path: Path) -> bool:
        return path.suffix != ".c" and path.resolve().parent in self.built_folders

    def precompiled_headers(self) -> list[str]:
        """The build's own, as Ninja targets. clang-tidy reads them instead of parsing LLVM's headers."""
        headers = {word for command in self.commands.values() for word in command if word.endswith(".pch")}
        return sorted({str((self.build / header).resolve().relative_to(self.build)) for header in headers})

    def command(self, path: Path) -> list[str]:
        ours = re.sub(r"[][.*+?^$(){}|\\]", r"\\\g<0>", str(Path.cwd()))
        tidy = ["clang-tidy-22", "--quiet", f"--header-filter=^{ours}/", str(path)]
        if self.is_built(path):
            return [*tidy, "-p", str(self.build)]
        includes = [f"-I{folder}" for folder in path.resolve().parents if folder.is_relative_to(Path.cwd())]
        return [*tidy, f"--checks={NOT_FOR_INPUTS}", "--", *language_flags(path), "-w", "-fopenmp",
                *includes]

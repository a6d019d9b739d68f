"""Configures lit. `lit-22 -v test/FOLDER/FILE` tests the build in build/; `-Dbuild=DIR` picks another."""
import os
import shlex
import sys
from pathlib import Path

import lit.formats

config, lit_config = globals()["config"], globals()["lit_config"]

tests = Path(__file__).resolve().parent
if not hasattr(config, "gyre_build"):
    site = Path(lit_config.params.get("build", tests.parent / "build")).resolve() / "test/lit.site.cfg.py"
    if not site.exists():
        lit_config.fatal(f"{site} is missing: run make, or name the build directory with -Dbuild=DIR")
    lit_config.load_config(config, str(site))
    raise SystemExit

build, llvm = Path(config.gyre_build), Path(config.llvm_tools)
plugin = build / "lib/Gyre.so"

config.name = "Gyre"
config.test_format = lit.formats.ShTest()
config.suffixes = [".c", ".cpp", ".ll", ".test"]
config.excludes = ["Inputs", "differential", "images.c", "soak", "unit"]
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")
config.environment["PATH"] = os.pathsep.join([str(llvm), config.environment["PATH"]])

sys.path.append(str(tests / "differential"))
from processor import LEVELS  # noqa: E402
config.available_features.update(LEVELS)

VERIFY = ["-mllvm", "-gyre-verify"]
# A name stands before any name that begins it.
COMMANDS = {
    r"%gyre-cc": [build / "bin/gyre-cc", *VERIFY],
    r"%gyre-c\+\+": [build / "bin/gyre-c++", *VERIFY],
    r"%gyre": [build / "bin/gyre"],
    r"%bin": [build / "bin"],
    r"%plugin": [plugin],
    r"%clang": [llvm / "clang"],
    r"%opt": [llvm / "opt", f"-load-pass-plugin={plugin}", "-gyre-verify"],
    r"%python": [sys.executable],
    r"%differential": [sys.executable, tests / "differential/run.py", "--build", build],
}
config.substitutions += [(name, shlex.join(map(str, words))) for name, words in COMMANDS.items()]

# lit leaves %s, %S and %t unquoted; quoting them lets the checkout's path hold spaces.
OUTSIDE_QUOTES = r"""(?=(?:[^"']|"[^"]*"|'[^']*')*$)"""
config.substitutions += [(rf"{path}\b{OUTSIDE_QUOTES}", f'"{path}"') for path in ("%s", "%S", "%t")]

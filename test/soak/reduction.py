"""Shrinks an input while it fails in the same way. Run as a program, this is the reducer's test."""

import pickle
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from common import Context, Fault


def kind_of(description: str) -> str:
    return description.partition("\n")[0]


def save(fault: Fault, folder: Path) -> Path:
    """Writes the input, and a script that succeeds if the file it is given still fails."""
    folder.mkdir(parents=True, exist_ok=True)
    source = folder / f"input{fault.suffix}"
    source.write_bytes(fault.text)
    (folder / "fault.txt").write_text(fault.description + "\n")
    if fault.check:
        (folder / "check.pickle").write_bytes(pickle.dumps((fault.check, kind_of(fault.description))))
        script = folder / "still-fails"
        command = shlex.join([sys.executable, __file__, str(folder / "check.pickle")])
        script.write_text(f'#!/bin/sh\nexec {command} "${{1:-reduced{fault.suffix}}}"\n')
        script.chmod(0o755)
    return source


def reduce(context: Context, source: Path, seconds: float) -> Path:
    """Both reducers keep their best result on disk, so either may be stopped at any time."""
    reduced, script = source.with_stem("reduced"), source.with_name("still-fails")
    shutil.copyfile(source, reduced)
    command = ([context.llvm("llvm-reduce"), f"--test={script}", "--in-place", reduced.name]
               if source.suffix == ".ll" else ["creduce", "--n", "1", "--tidy", script, reduced.name])
    with source.with_name("reduction.log").open("w") as log:
        subprocess.run(["timeout", str(seconds), *command], cwd=source.parent, stdin=subprocess.DEVNULL,
                       stdout=log, stderr=log)
    return reduced


if __name__ == "__main__":
    check, kind = pickle.loads(Path(sys.argv[1]).read_bytes())
    with tempfile.TemporaryDirectory(prefix="gyre-") as scratch:
        complaint = check(Path(sys.argv[2]).resolve(), Path(scratch))
    print(complaint or "it passes")
    sys.exit(kind_of(complaint) != kind)

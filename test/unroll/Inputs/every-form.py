"""Builds a program with each form of unrolling forced: every-form.py EXPECTED PROGRAM COMPILER ARGUMENT...

Each build must report that form, and print what the file EXPECTED holds.
"""

import subprocess
import sys
from pathlib import Path

FORMS = {"peel-last": "peeled the last iteration"}
for n in range(2, 9):
    FORMS |= {
        f"unroll-count={n} unroll-runtime=false": f"unrolled by {n}:",
        f"unroll-count={n} unroll-remainder=epilogue unroll-flat-remainder={n % 2}": f"by {n} with an epilogue",
        f"unroll-count={n} unroll-remainder=prologue unroll-flat-remainder={1 - n % 2}": f"by {n} with a prologue",
        f"peel-count={n}": f"peeled {n} iterations",
    }

expected, program, *compiler = sys.argv[1:]
for options, remark in FORMS.items():
    flags = [word for option in options.split() for word in ("-mllvm", f"-gyre-{option}")]
    built = subprocess.run([*compiler, *flags, "-Rpass=gyre-unroll", "-o", program], capture_output=True, text=True)
    if built.returncode != 0 or remark not in built.stderr:
        sys.exit(f"{options}: no remark says '{remark}':\n{built.stderr}")
    if subprocess.run([program], capture_output=True, text=True, check=True).stdout != Path(expected).read_text():
        sys.exit(f"{options}: the output differs")

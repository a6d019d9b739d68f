"""Builds a program with each form of unrolling forced: every-form.py EXPECTED PROGRAM COMPILER ARGUMENT...

Each build must report that form, and print what the file EXPECTED holds.
"""

import subprocess
import sys
from pathlib import Path

FORMS = {"peel-last": "peeled the last iteration"}
for n in range(2, 9):
    FORMS[f"peel-count={n}"] = f"peeled {n} iterations"
    FORMS[f"unroll-count={n} unroll-runtime=false"] = f"unrolled by {n}:"
    for flat, place in enumerate(("an epilogue", "a prologue"), start=n):
        remainder = f"unroll-remainder={place.split()[1]} unroll-flat-remainder={flat % 2}"
        FORMS[f"unroll-count={n} {remainder}"] = f"unrolled by {n} with {place}"

expected, program, *compiler = sys.argv[1:]
for options, remark in FORMS.items():
    flags = [word for option in options.split() for word in ("-mllvm", f"-gyre-{option}")]
    built = subprocess.run([*compiler, *flags, "-Rpass=gyre-unroll", "-o", program],
                           capture_output=True, text=True)
    if built.returncode != 0 or remark not in built.stderr:
        sys.exit(f"{options}: no remark says '{remark}':\n{built.stderr}")
    if subprocess.check_output([program], text=True) != Path(expected).read_text():
        sys.exit(f"{options}: the output differs")

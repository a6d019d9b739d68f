"""Compares the loops and bounds checks in two LLVM IR files: count.py CLANG.ll GYRE.ll.

Prints each function that differs and the totals, and fails if the second file has more of either.
"""

import re
import subprocess
import sys
from collections import Counter
from pathlib import Path


def loops(path: str) -> Counter[str]:
    listing = subprocess.run(["opt", "-passes=print<loops>", "-disable-output", path],
                             capture_output=True, text=True, check=True).stderr
    parts = re.split(r"Loop info for function '(.*)'", listing)
    return Counter({name: text.count("Loop at") for name, text in zip(parts[1::2], parts[2::2])})


def checks(path: str) -> Counter[str]:
    """A check is an edge to a block that throws `out_of_range`."""
    found: Counter[str] = Counter()
    for name, body in re.findall(r"^define [^\n]*?@([\w.$]+)\((.*?)^}", Path(path).read_text(), re.S | re.M):
        for block in body.split("\n\n"):
            if "__throw_out_of_range" in block:
                found[name] += block.partition("\n")[0].count("%")
    return found


def main() -> int:
    worse = False
    for what, count in (("loops", loops), ("bounds checks", checks)):
        before, after = map(count, sys.argv[1:3])
        for name in sorted(before.keys() | after.keys()):
            if before[name] != after[name]:
                print(f"  {name}: {before[name]} -> {after[name]}")
        print(f"{what}: {before.total()} -> {after.total()}")
        worse |= after.total() > before.total()
    return int(worse)


if __name__ == "__main__":
    sys.exit(main())

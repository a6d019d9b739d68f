"""Instructions that Debian 12's QEMU 7.2 gets wrong. A failure of code that holds one proves nothing."""

import re
from pathlib import Path

from project import Target, run

MISEMULATED = {
    # The emulator aborts on these.
    "qemu-riscv64": r"vf[wn]?cvt\.rtz\.\S+",
    # Started again after a page fault, it reads the flags of an earlier comparison.
    "qemu-i386": r"set[a-z]+\s+\S*\(",
    # A NaN in one lane, even an unused one, spoils the next lane.
    "qemu-ppc64le": r"xvcv[sd]p[su]x[wd]s",
}


def misemulated(clang: str, target: Target, code: Path, kernel: str = r"\w+") -> str:
    """The first such instruction in the kernel or its helpers, or nothing."""
    pattern = MISEMULATED.get(target.emulator[0]) if target.emulator else None
    if not pattern:
        return ""
    listing = run([Path(clang).with_name("llvm-objdump"), "--disassemble", code]).stdout
    functions = re.split(r"\n(?=\w+ <[^.])", listing)
    own = [text for text in functions if re.match(rf"\w+ <\w*{kernel}(?!\d)", text)]
    found = re.search(pattern, "".join(own))
    return found[0] if found else ""

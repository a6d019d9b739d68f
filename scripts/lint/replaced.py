"""The plugin imports none of the LLVM code that it replaces."""

import re
import subprocess
from pathlib import Path

REPLACED = re.compile(r"\bllvm::(" + "|".join((
    r"SCEVExpander\w*", r"IVUsers\w*",
    r"Unroll(AndJam|Runtime)?Loop(Remainder)?", "peelLoop",
    "simplifyUsersOfIV", "simplifyLoopIVs", "createWideIV", "rewriteLoopExitValues",
    "RecurrenceDescriptor", "InductionDescriptor",
    r"LoopAccess(Info\w*|Analysis)", r"LoopVersioning\w*", "InterleavedAccessInfo",
    "PeelSingleBlockLoop", r"\w*ModuloScheduleExpander\w*",
    r"(IndVarSimplify|Loop(Full)?Unroll|LoopVectorize|LoopStrengthReduce|HardwareLoops)Pass::run",
)) + r")\b")


def replaced_imports(library: Path) -> list[str]:
    imports = subprocess.run(["llvm-nm-22", "--dynamic", "--undefined-only", "--demangle", "-j", library],
                             check=True, stdout=subprocess.PIPE, text=True).stdout
    return [f"{library.name} imports {symbol}, which Gyre replaces and must not call"
            for symbol in imports.splitlines() if REPLACED.search(symbol)]

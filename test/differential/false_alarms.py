"""Complaints of LLVM 22's machine verifier about LLVM's own bookkeeping, where the code is right."""

import re

FALSE_ALARMS = (
    # X86 turns a masked move from memory into a blend, and does not record that it kills the index register.
    r"Kill missing from LiveVariables \*\*\*\n.*\n.*\n- instruction: .*BLENDM",
    # Arm spills a vector without narrowing its class to the eight registers that Helium has anyway.
    r"%stack.*\n.*\nExpected a MQPR register, but got a QPR register",
    # RISC-V gives more instructions a vector length, and keeps the mark on what was its last use.
    r"After RISC-V VL Optimizer(?s:.*)(register killed in block, but needed|Using a killed virtual)",
)
UNVERIFIED = ["-mllvm", "-verify-machineinstrs=0"]


def is_false_alarm(errors: str) -> bool:
    return any(re.search(pattern, errors) for pattern in FALSE_ALARMS)

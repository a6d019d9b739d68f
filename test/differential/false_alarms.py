"""Complaints of LLVM 22's machine verifier about LLVM's own bookkeeping, where the code is right."""

import re

# X86 turns a masked move from memory into a blend, and does not record that it kills the index register.
FALSE_ALARM = r"Kill missing from LiveVariables \*\*\*\n.*\n.*\n- instruction: .*BLENDM"
UNVERIFIED = ["-mllvm", "-verify-machineinstrs=0"]


def is_false_alarm(errors: str) -> bool:
    return bool(re.search(FALSE_ALARM, errors))

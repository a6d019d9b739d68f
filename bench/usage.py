"""What a process costs."""

import os
import subprocess
from dataclasses import dataclass


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float


def wait_for(process: "subprocess.Popen[bytes]") -> Usage:
    """The processor time and peak memory of the process and its children."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    return Usage(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)

"""Running other programs."""

import shlex
import signal
import subprocess
from collections.abc import Sequence
from pathlib import Path

TIME_LIMIT_SECONDS = 300

Command = Sequence[str | Path]


class BenchError(Exception):
    """Something the user should read, without a traceback."""


def run(command: Command) -> "subprocess.CompletedProcess[str]":
    """Runs a command that must succeed, and keeps its output."""
    shown = shlex.join(map(str, command))
    try:
        result = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True,
                                errors="replace", timeout=TIME_LIMIT_SECONDS)
    except OSError as error:
        raise BenchError(f"cannot run {command[0]}: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise BenchError(f"still running after {TIME_LIMIT_SECONDS} s: {shown}") from error
    if result.returncode != 0:
        status = result.returncode
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        raise BenchError(f"{cause}: {shown}\n{result.stderr}".rstrip())
    return result

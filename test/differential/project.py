"""Where things are, and what the tests share with the benchmark: running commands and checking cases."""

import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
sys.path.append(str(ROOT / "bench"))

from commands import BenchError as Failure, run  # noqa: E402
from compilers import ask_gyre, plain_compiler  # noqa: E402
from packages import binutils, installed, unpacked, zlib_sources  # noqa: E402
from programs import Builder  # noqa: E402
from progress import with_progress  # noqa: E402
from targets import EMULATED, HOST, Target  # noqa: E402
from usage import wait_for  # noqa: E402
from workloads import CASE_SUITES, cases, counted  # noqa: E402

__all__ = ["CASE_SUITES", "EMULATED", "HERE", "HOST", "ROOT", "Builder", "Failure", "Target",
           "ask_gyre", "binutils", "cases", "counted", "installed", "plain_compiler", "run", "unpacked",
           "wait_for", "with_progress", "zlib_sources"]

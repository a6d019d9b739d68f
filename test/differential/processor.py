"""The x86-64 levels that this processor can run."""

from pathlib import Path

NEEDS = {"x86-64-v3": {"avx2", "bmi2", "fma", "movbe"},
         "x86-64-v4": {"avx512f", "avx512bw", "avx512cd", "avx512dq", "avx512vl"}}
FEATURES = set(Path("/proc/cpuinfo").read_text().split())
LEVELS = {level for level, needed in NEEDS.items() if needed <= FEATURES}

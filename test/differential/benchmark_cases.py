"""Checks the benchmark's cases through their own driver."""

import re
import tempfile
from concurrent.futures import Executor
from itertools import zip_longest
from pathlib import Path

from campaign import Fault, Result, summarise_failure, totals
from configurations import Configuration
from project import CASE_SUITES, Builder, Failure, cases, plain_compiler, with_progress
from toolchain import Toolchain

# Lower than the benchmark's own limit, which a cubic kernel takes seconds to reach at -O0.
CHECKED_BELOW = 12000


def judge(name: str, configuration: Configuration, build, expected: str) -> Result:
    remarks = re.findall(r"remark: (.*) \[-Rpass=(.*)\]", build.messages)
    transformed = any(configuration.wants(f"{stage}: {text}") for text, stage in remarks)
    digests = list(zip_longest(build.check_output.splitlines(), expected.splitlines(), fillvalue="?"))
    wrong = [theirs.split()[0] for ours, theirs in digests if ours != theirs]
    faults = [Fault(name, f"differs from its -O0 build, first at n={wrong[0]}")] if wrong else []
    return Result(configuration, 1, int(transformed), len(digests), faults)


def check_cases(toolchain: Toolchain, configurations: list[Configuration], pattern: str,
                pool: Executor) -> list[Result]:
    workloads = [each for suite in CASE_SUITES for each in cases(suite, checked_below=CHECKED_BELOW)
                 if re.search(pattern, each.name)]
    reference = plain_compiler("O0", toolchain.clang, ["-O0", "-ffp-contract=off"])
    compilers = {each: plain_compiler(each.name, toolchain.compiler, [*toolchain.flags(each), "-Rpass=gyre"])
                 for each in configurations}
    # What the reference prints is kept from run to run; what Gyre compiles never is.
    lasting = Builder(toolchain.build / "test" / "cases", plain_compiler("driver", toolchain.clang, ["-O1"]))

    def check(workload) -> list[Result]:
        expected = lasting.build(workload, reference, offsets=(0,)).check_output
        results = []
        for configuration, compiler in compilers.items():
            try:
                build = fresh.build(workload, compiler, offsets=(0,))
                results.append(judge(workload.name, configuration, build, expected))
            except Failure as failure:
                fault = Fault(workload.name, summarise_failure(failure))
                results.append(Result(configuration, 1, faults=[fault]))
        return results

    with tempfile.TemporaryDirectory(prefix="gyre-") as scratch:
        fresh = Builder(Path(scratch), lasting.support)
        checked = with_progress("Cases", pool.map(check, workloads), len(workloads))
        return totals(result for results in checked for result in results)

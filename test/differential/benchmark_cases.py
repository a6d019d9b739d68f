"""Checks the benchmark's cases through their own driver."""

import re
import tempfile
from collections.abc import Callable
from concurrent.futures import Executor
from itertools import zip_longest
from pathlib import Path

from campaign import Fault, Result, summarise_failure, totals
from configurations import Configuration
from harnesses import lasting_builder
from misemulation import misemulated
from project import CASE_SUITES, Builder, Failure, cases, counted, plain_compiler, with_progress
from toolchain import Toolchain

# Lower than the benchmark's own limit, which a cubic kernel takes seconds to reach at -O0.
CHECKED_BELOW = 12000
EMULATED_SIZE = 1500
REFERENCE_FLAGS = ["-O0", "-ffp-contract=off"]


def judge(name: str, configuration: Configuration, build, expected: str) -> Result:
    remarks = re.findall(r"remark: (.*) \[-Rpass=(.*)\]", build.messages)
    transformed = any(configuration.wants(f"{stage}: {text}") for text, stage in remarks)
    digests = list(zip_longest(build.check_output.splitlines(), expected.splitlines(), fillvalue="?"))
    wrong = [theirs.split()[0] for ours, theirs in digests if ours != theirs]
    faults = [Fault(name, f"differs from its -O0 build, first at n={wrong[0]}")] if wrong else []
    return Result(configuration, 1, int(transformed), len(digests), faults)


def check_cases(toolchain: Toolchain, configurations: list[Configuration], pattern: str,
                in_share: Callable[[Configuration, str], bool], pool: Executor) -> list[Result]:
    workloads = [each for suite in CASE_SUITES for each in cases(suite, checked_below=CHECKED_BELOW)
                 if re.search(pattern, each.name)]
    compilers = {each: plain_compiler(each.name, toolchain.compiler, [*toolchain.flags(each), "-Rpass=gyre"])
                 for each in configurations}
    targets = {each.target for each in configurations}
    references = {target: plain_compiler("O0", toolchain.clang, [*target.platform, *REFERENCE_FLAGS])
                  for target in targets}
    # What the reference prints is kept from run to run; what Gyre compiles never is.
    lasting = {target: lasting_builder(toolchain.build, toolchain.clang, target) for target in targets}

    def check(workload, configuration: Configuration) -> Result:
        target = configuration.target
        if target.emulator:
            workload = counted(workload, EMULATED_SIZE)
        expected = lasting[target].build(workload, references[target], offsets=(0,)).check_output
        code = None
        try:
            code = fresh[target].compile(workload.kernel, compilers[configuration])
            build = fresh[target].build(workload, compilers[configuration], offsets=(0,))
            result = judge(workload.name, configuration, build, expected)
        except Failure as failure:
            result = Result(configuration, 1, faults=[Fault(workload.name, summarise_failure(failure))])
        if result.faults and code and (found := misemulated(toolchain.clang, target, code)):
            return Result(configuration, 1, unjudged={workload.name: found})
        return result

    def check_everywhere(workload) -> list[Result]:
        # Only a board compiles the fixed-point kernels with Arm's builtins, so it gets them all.
        return [check(workload, each) for each in configurations
                if in_share(each, workload.name) or (each.target.bare_metal and "dsp" in workload.suite)]

    with tempfile.TemporaryDirectory(prefix="gyre-") as scratch:
        fresh = {target: Builder(Path(scratch), lasting[target].support, target) for target in targets}
        checked = with_progress("Cases", pool.map(check_everywhere, workloads), len(workloads))
        return totals(result for results in checked for result in results)

"""The cycles that llvm-mca gives the instructions which an emulated kernel executes."""

import re
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from checking import Checked
from commands import BenchError, run
from compilers import Compiler
from counting import CASE_INTERFACE, build_plugin, plugin_options
from programs import Build, Builder
from progress import with_progress

# Both are squares, and they differ by a multiple of any unrolled vector loop's step.
MODELLED_SIZES = (256, 576)
# A line of -gyre-list-transforms, which names the function.
PIPELINED = re.compile(r"gyre-pipeline in (\w+) .* (\d+) stages? at an interval of (\d+) .*lower bound (\d+)")


@dataclass(frozen=True)
class Schedule:
    stages: int
    interval: int
    bound: int


@dataclass(frozen=True)
class Model:
    checked: Checked
    # For each element; for the whole call if the kernel fixes its own size.
    cycles: dict[Compiler, float]
    fixed_size: bool
    schedules: dict[Compiler, list[Schedule]]


def cycles(builder: Builder, clang: str, plugin: Path, build: Build) -> int:
    """Of the marked run, as one straight line of instructions."""
    triple, processor = builder.target.model
    tools = Path(clang).parent

    def model(output: Path) -> None:
        with tempfile.TemporaryDirectory() as scratch:
            trace, listing = Path(scratch) / "trace", Path(scratch) / "trace.s"
            run(builder.target.command(build.placements[0], plugin_options(plugin, trace)))
            decoded = run([tools / "llvm-mc", f"-triple={triple}", f"-mcpu={processor}", "--disassemble",
                           trace, "-o", listing])
            if "invalid instruction" in decoded.stderr:
                raise BenchError(f"{build.placements[0]} runs instructions that {processor} lacks")
            report = run([tools / "llvm-mca", f"-mtriple={triple}", f"-mcpu={processor}", "-iterations=1",
                          "-call-latency=1",
                          "-skip-unsupported-instructions=lack-sched", "-all-views=false", "-summary-view",
                          listing]).stdout
        if not (total := re.search(r"^Total Cycles: +(\d+)$", report, re.MULTILINE)):
            raise BenchError(f"llvm-mca gave no cycles for {build.placements[0]}")
        output.write_text(total[1])

    inputs: list[str | bytes] = [str(plugin), str(build.placements[0]), processor]
    return int(builder.cached("cycles", inputs, model).read_text())


def schedules(build: Build) -> list[Schedule]:
    return [Schedule(*map(int, figures)) for function, *figures in PIPELINED.findall(build.messages)
            if function not in CASE_INTERFACE]


def model_all(builder: Builder, clang: str, checked: list[Checked], jobs: int) -> list[Model]:
    """`checked` has each kernel at two sizes. Their difference is the steady state, without any set-up."""
    plugin = build_plugin(builder, clang)

    def model(small: Checked, large: Checked) -> Model:
        totals = {compiler: [cycles(builder, clang, plugin, each.builds[compiler]) for each in (small, large)]
                  for compiler in large.builds if compiler in small.builds}
        fixed_size = all(few == many for few, many in totals.values())
        elements = (large.workload.sizes[0] or 0) - (small.workload.sizes[0] or 0)
        return Model(large, {compiler: many if fixed_size else (many - few) / elements
                             for compiler, (few, many) in totals.items()},
                     fixed_size, {compiler: schedules(build) for compiler, build in large.builds.items()})

    with ThreadPoolExecutor(jobs) as pool:
        models = pool.map(model, checked[::2], checked[1::2])
        return list(with_progress("Modelling", models, len(checked) // 2))

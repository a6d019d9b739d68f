"""What is measured: the suites and their kernels."""

import re
import tarfile
from dataclasses import dataclass, replace
from pathlib import Path

from commands import BenchError

HERE = Path(__file__).resolve().parent
GCC_SOURCES = Path("/usr/src/gcc-12")


@dataclass(frozen=True)
class Suite:
    sizes: tuple[int, ...] = (15000, 250000, 7, 30, 110)
    rivals: tuple[str, ...] = ("clang", "polly", "gcc")
    # Each file makes one kernel for each of these: an ending for its name, and flags.
    variants: tuple[tuple[str, tuple[str, ...]], ...] = (("", ()),)


def squares(*sides: int) -> tuple[int, ...]:
    return tuple(side * side for side in sides)


CASE_SUITES = {
    "loops": Suite(),
    "loops2": Suite(),
    "nests": Suite(),
    "textbook": Suite(squares(200, 1200)),
    "gemm": Suite(squares(64, 200, 512, 1500), ("openblas",),
                  tuple((f"_{real}", (f"-DREAL={real}", "-ffp-contract=fast"))
                        for real in ("float", "double"))),
    "dsp": Suite(),
    "dsp2": Suite(),
    "float": Suite(),
}
SUITES = {**CASE_SUITES, "containers": Suite(), "tsvc": Suite()}
CHECKED_BELOW = 80000


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...] = ()
    libraries: tuple[str, ...] = ()


@dataclass(frozen=True)
class Workload:
    suite: str
    name: str
    # Only the kernel is built by the compiler under test.
    kernel: Source
    driver: tuple[Source, ...]
    # None where the kernel fixes its own size.
    sizes: tuple[int | None, ...]
    check_arguments: tuple[str, ...] = ("check",)


def headers() -> list[Path]:
    return sorted([*HERE.glob("*/*.h"), *HERE.glob("cases/*/*.h")])


def counted(case: Workload, size: int) -> Workload:
    """A case with the driver that needs no operating system, and marks one run for counting."""
    driver = tuple(Source(source.path, (f"-DCOUNTED={size}",)) for source in case.driver)
    return replace(case, driver=driver, sizes=(size,), check_arguments=())


def cases(suite: str, sizes: tuple[int, ...] = (), checked_below: int = CHECKED_BELOW) -> list[Workload]:
    root = HERE / "cases"
    driver = (Source(root / "driver.c"), Source(root / "data.c"))
    return [Workload(suite, path.stem + ending, Source(path, (f"-I{root}", *flags)), driver,
                     sizes or SUITES[suite].sizes, ("check", str(checked_below)))
            for path in sorted((root / suite).glob("*.c")) for ending, flags in SUITES[suite].variants]


def container_cases(sizes: tuple[int, ...] = (), checked_below: int = CHECKED_BELOW) -> list[Workload]:
    """Each has the name of the C case that does the same work."""
    root = HERE / "cases"
    return [Workload("containers", re.sub(r"(?<=.)(?=[A-Z])", "_", case).lower(),
                     Source(path, (f"-I{root}", "-std=c++20", f"-DCASE={case}"), ("-lstdc++",)),
                     (Source(root / "driver.c"),), sizes or SUITES["containers"].sizes,
                     ("check", str(checked_below)))
            for path in sorted((root / "containers").glob("*.cpp"))
            for case in re.findall(r"^struct (\w+) :", path.read_text(), re.MULTILINE)]


def extract_tsvc(directory: Path) -> None:
    """Unpacks the kernels, changed only in their repeat counts, and the suite's header as suite.c."""
    archive = next(GCC_SOURCES.glob("gcc-12*.tar.xz"), None)
    if archive is None:
        raise BenchError(f"TSVC comes from GCC's sources, which are not in {GCC_SOURCES}; "
                         "install gcc-12-source, or leave out the tsvc suite")
    files: dict[str, str] = {}
    with tarfile.open(archive, "r|xz") as stream:
        for member in stream:
            if "/gcc.dg/vect/tsvc/" in member.name and (content := stream.extractfile(member)):
                files[Path(member.name).name] = content.read().decode()
            elif files:
                break
    if "tsvc.h" not in files:
        raise BenchError(f"{archive} does not hold gcc.dg/vect/tsvc")

    directory.mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        if name.startswith("vect-tsvc-"):
            shortened, count = re.subn(r"nl < ([^;]*iterations[^;]*);", r"nl < SHORTENED(\1);", text)
            if count != 1:
                raise BenchError(f"cannot find the repeat count of {name} in {archive}")
            (directory / name.removeprefix("vect-tsvc-")).write_text(shortened)
    (directory / "license.txt").write_text(files["license.txt"])
    # Written last: its presence says that the rest is there.
    (directory / "suite.c").write_text(files["tsvc.h"])


def tsvc(directory: Path) -> list[Workload]:
    suite = directory / "suite.c"
    if not suite.exists():
        extract_tsvc(directory)
    replaced = ("run", "dummy", "initialise_arrays", "calc_checksum")
    driver = (Source(HERE / "tsvc" / "driver.c"),
              Source(suite, ("-include", "sys/time.h", *(f"-D{name}=suite_{name}" for name in replaced))))
    kernel_flags = (f"-I{HERE / 'tsvc'}", "-Dmain=kernel_main")
    return [Workload("tsvc", path.stem, Source(path, kernel_flags), driver, (None,))
            for path in sorted(directory.glob("*.c")) if path != suite]


def find_workloads(suites: list[str], pattern: re.Pattern[str], sizes: tuple[int, ...],
                   cache: Path) -> list[Workload]:
    def members(suite: str) -> list[Workload]:
        if suite == "tsvc":
            return tsvc(cache / "tsvc")
        return container_cases(sizes) if suite == "containers" else cases(suite, sizes)

    return [workload for suite in dict.fromkeys(suites) for workload in members(suite)
            if pattern.search(workload.name)]

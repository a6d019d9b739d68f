"""What is built: the programs, and the file of nests."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from packages import binutils, installed, zlib_sources
from workloads import Source, cases

HERE = Path(__file__).resolve().parent
TASKS = HERE / "tasks"
DRIVER = (Source(HERE / "driver.c"), Source(HERE / "inputs.c"))


@dataclass(frozen=True)
class Program:
    # Only the library is built by the compiler under test.
    library: tuple[Source, ...]
    driver: tuple[Source, ...] = ()


def stb(name: str, _cache: Path) -> Program:
    header = installed("libstb-dev", f"/usr/include/stb/{name}.h")
    return Program((Source(header, ("-xc", f"-D{name.upper()}_IMPLEMENTATION", "-DSTBI_NO_SIMD")),),
                   (*DRIVER, Source(TASKS / f"{name}.c")))


def zlib(cache: Path) -> Program:
    root = binutils(cache) / "zlib"
    return Program(tuple(Source(path, ("-DHAVE_UNISTD_H",)) for path in zlib_sources(root)),
                   (*DRIVER, Source(TASKS / "zlib.c", (f"-I{root}",))))


def xxhash(_cache: Path) -> Program:
    header = installed("libxxhash-dev", "/usr/include/xxhash.h")
    flags = ("-xc", "-DXXH_IMPLEMENTATION", "-DXXH_STATIC_LINKING_ONLY", "-DXXH_VECTOR=0")
    return Program((Source(header, flags),), (*DRIVER, Source(TASKS / "xxhash.c")))


def cimg(_cache: Path) -> Program:
    installed("cimg-dev", "/usr/include/CImg.h")
    return Program((Source(TASKS / "cimg.cpp"),), DRIVER)


def kernels_of(case: Source) -> str:
    """A case up to the end of its last kernel, which leaves out the code that makes its data."""
    return "".join(re.findall(r"(?s)\A.*noinline.*?\n}\n", case.path.read_text()))


def nests(cache: Path) -> Program:
    """One file with the kernels of two suites. It is only compiled."""
    kernels = [case.kernel for suite in ("nests", "textbook") for case in cases(suite)]
    path = cache / "nests.c"
    path.write_text("\n".join(map(kernels_of, kernels)))
    return Program((Source(path, kernels[0].flags),))


PROGRAMS: dict[str, Callable[[Path], Program]] = {
    **{name: partial(stb, name) for name in ("stb_image", "stb_image_write", "stb_image_resize")},
    "zlib": zlib, "xxhash": xxhash, "cimg": cimg, "nests": nests,
}

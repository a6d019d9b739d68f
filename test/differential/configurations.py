"""The ways in which kernels are compiled."""

import re
from dataclasses import dataclass, replace

from kernels import Kernel
from processor import LEVELS
from project import EMULATED, HOST, Target

NEST = "gyre-nest: "
VECTORIZED = "gyre-nest: .*vectorized"
UNROLL = "gyre-unroll.*: "
COPIED = "gyre-nest: .*copied"
PIPELINED = "gyre-pipeline: pipelined"

V3 = "-march=x86-64-v3 -fno-math-errno"
V4 = "-march=x86-64-v4 -mprefer-vector-width=512 -fno-math-errno"


@dataclass(frozen=True)
class Configuration:
    name: str
    clang_flags: str
    gyre_options: str = ""
    # A routine run gives this configuration one kernel in so many.
    one_in: int = 1
    # A kernel counts as transformed if one of its remarks, written "pass: text", matches.
    remark: str = VECTORIZED
    least_percent: int = 55
    # A routine run gives it the same share of the benchmark's cases.
    cases: bool = False
    # Only kernels whose names start so.
    prefix: str = ""
    target: Target = HOST
    # Kernels whose names start so are written for this transform, and a routine run gives it all of them.
    focus: tuple[str, ...] = ()

    @property
    def relaxed(self) -> bool:
        return "-ffast-math" in self.clang_flags

    def wants(self, remark: str) -> bool:
        return bool(re.match(self.remark, remark))

    def takes(self, kernel: Kernel) -> bool:
        hosted = kernel.suffix != ".c" or "hosted" in kernel.traits
        return (kernel.name.startswith(self.prefix) and not (self.relaxed and "inexact" in kernel.traits)
                and not (self.target.bare_metal and hosted))

    def seeded(self, seed: int) -> "Configuration":
        return replace(self, gyre_options=self.gyre_options.format(seed=seed))

    def flags(self, with_gyre: bool) -> list[str]:
        options = ["-gyre-verify", *self.gyre_options.split()] if with_gyre else []
        return [*self.target.flags, *self.clang_flags.split(), "-ffp-contract=off", "-fno-crash-diagnostics",
                *(word for option in ["-verify-machineinstrs", *options] for word in ("-mllvm", option))]

    def runs_here(self) -> bool:
        return set(re.findall(r"-march=(x86\S+)", self.clang_flags)) <= LEVELS


EAGER = "-gyre-ignore-cost"
PIPELINE = "-gyre-force-pipeline"
SCALAR = "-fno-vectorize"
FAST = "-ffast-math"
RANDOM = "-gyre-random-plans={seed}"

CONFIGURATIONS = [
    Configuration("O2", "-O2", least_percent=25, cases=True),
    Configuration("O3-v3", f"-O3 {V3}", least_percent=35, cases=True),
    Configuration("O3-v4", f"-O3 {V4}", one_in=2, least_percent=35),
    # Without a guard or a tail there is little that it may vectorise.
    Configuration("Os", f"-Os {V3}", one_in=4, least_percent=0),
    Configuration("fast-math", f"-O3 {V3} {FAST}", one_in=3, least_percent=35),
    Configuration("lto", f"-O2 {V3} -flto", EAGER, one_in=6),
    Configuration("thin-lto", "-O3 -flto=thin", EAGER, one_in=6),
    Configuration("eager", "-O2 -g", EAGER, one_in=3),
    Configuration("eager-v3", f"-O3 {V3}", EAGER, one_in=2, cases=True),
    Configuration("eager-v4", f"-O2 {V4}", EAGER, one_in=3),
    Configuration("eager-fast-math", f"-O2 {V3} {FAST}", EAGER, one_in=2),
    Configuration("vector-library", f"-O2 {V3} -fveclib=libmvec -lmvec", EAGER, prefix="library_"),
    Configuration("copy-O2", "-O2", "-gyre-plan=copy", one_in=2, remark=COPIED, least_percent=80, cases=True),
    Configuration("copy-O3", f"-O3 {V3}", "-gyre-plan=copy", one_in=2, remark=COPIED, least_percent=80),
    Configuration("widen-4x2-2", f"-O2 {V3}", "-gyre-plan=widen(4x2,2)", cases=True),
    Configuration("widen-1x3", "-O2", "-gyre-plan=widen(1x3)", one_in=4, remark=NEST),
    Configuration("widen-16-4", f"-O3 {V4}", "-gyre-plan=widen(16,4)", one_in=4),
    Configuration("widen-Os", f"-Os {V3}", "-gyre-plan=widen(4)", one_in=4, least_percent=45),
    Configuration("masked-8", f"-O2 {V3}", "-gyre-plan=widen(8m)", one_in=2),
    Configuration("masked-16x2-16", f"-O3 {V4}", "-gyre-plan=widen(16x2,16m)", one_in=3),
    Configuration("inner-widen-8", f"-O3 {V3}", "-gyre-plan=inner:widen(8)", one_in=2),
    Configuration("random-1", f"-O2 {V3}", f"{RANDOM}1", one_in=2, remark=NEST, cases=True),
    Configuration("random-2", "-O3", f"{RANDOM}2", one_in=3, remark=NEST),
    Configuration("random-fast-math", f"-O2 {V4} {FAST}", f"{RANDOM}3", one_in=4, remark=NEST),
    Configuration("scalar", f"-O3 {SCALAR}", EAGER, one_in=2, remark=UNROLL, cases=True),
    Configuration("scalar-fast-math", f"-O2 {SCALAR} {FAST}", EAGER, one_in=3, remark=UNROLL),
    Configuration("exit-values", f"-O2 {SCALAR}", "-gyre-exit-values=always", one_in=3,
                  remark="gyre-simplify"),
    Configuration("peel-last", f"-O2 {SCALAR}", "-gyre-peel-last", one_in=2,
                  remark=f"{UNROLL}peeled the last"),
    Configuration("unroll-full", f"-O2 {SCALAR}", "-gyre-unroll-count=8", remark=f"{UNROLL}fully",
                  prefix="short_"),
    Configuration("unroll-full-O3", f"-O3 {V3}", EAGER, remark=f"{UNROLL}fully", least_percent=35,
                  prefix="short_"),
]

# The other forms of unrolling, with their options and remarks; `#` stands for the factor.
BY = "-gyre-unroll-count=# -gyre-unroll-runtime"
FLAT = "-gyre-unroll-flat-remainder"
UNROLLING = {
    "partial": (f"{BY}=false", "unrolled by #:"),
    "prologue": (f"{BY} -gyre-unroll-remainder=prologue", "unrolled by # with a prologue"),
    "epilogue": (f"{BY} -gyre-unroll-remainder=epilogue", "unrolled by # with an epilogue"),
    "flat-prologue": (f"{BY} -gyre-unroll-remainder=prologue {FLAT}", "unrolled by # with a prologue"),
    "flat-epilogue": (f"{BY} -gyre-unroll-remainder=epilogue {FLAT}", "unrolled by # with an epilogue"),
    "peel": ("-gyre-peel-count=#", "peeled # iterations from the front"),
}
CONFIGURATIONS += [
    Configuration(f"unroll-{form}-{factor}", f"-O2 {SCALAR}", options.replace("#", factor), one_in=24,
                  remark=UNROLL + remark.replace("#", factor))
    for form, (options, remark) in UNROLLING.items() for factor in "2345678"]


def forced(name: str, plan: str, action: str, *focus: str, least: int,
           flags: str = f"-O2 {V3}") -> Configuration:
    """`action` is what the plan in a kernel's remark must hold."""
    return Configuration(name, flags, f"-gyre-plan={plan}", one_in=25, remark=f"{NEST}.*plan .*{action}",
                         least_percent=least, focus=focus)


CONFIGURATIONS += [
    forced("interchange", "interchange", "interchange", "band_", least=15),
    forced("interchange-widen", "interchange+widen@1(4)", "interchange", "band_", least=12),
    forced("jam-2", "jam(2)", "jam", "band_", least=15),
    forced("jam-3-widen", "jam(3)+widen@1(4x2,2)", "jam", "band_", least=10, flags="-O3"),
    forced("jam-skewed", "jam(3,2)", "jam", "band_", least=15),
    forced("distribute", "distribute", "distribute", "band_", least=4),
    forced("tile", "tile@1(5)", "tile", "band_", least=6),
    forced("tile-widen", "tile@1(12)+widen@2(4)", "tile", "band_", least=5),
    forced("hold", "hold", "hold", "cells_", least=4),
    forced("forward", "forward", "forward", "cells_", least=3),
    forced("interchange-hold", "interchange+hold@1", "hold", "band_", "cells_", least=7),
    forced("edges", "edges", "edges", "edges_", least=8),
    forced("edges-widen", "edges+widen(8)", "edges", "edges_", least=5),
    forced("crossing", "crossing", "crossing", "crossing_", least=7),
    forced("crossing-widen", "crossing+widen(4)+widen@2(8,2)", "crossing", "crossing_", least=7),
    forced("strip-3", "strip(3)", "strip", "strips_", "triangle_", least=30),
    forced("strip-hold", "strip(8)+hold@1+widen@1(8)", "strip", "strips_", least=1),
    forced("triangle", "strip(4)+corner@1+expand@1+widen@1(2x2)", "expand", "triangle_", least=3),
    forced("collapse", "collapse+widen(8,2)", "collapse", "gapless_", least=1),
    Configuration("swap-collapse", f"-O2 {V3}",
                  "-gyre-plan=interchange@1+interchange@1+collapse@1+collapse+widen(16)",
                  remark=f"{NEST}.*plan .*collapse", least_percent=100, prefix="planes_"),
    forced("wave-3", "wave(3)", "wave", "wave_", least=3),
    Configuration("rows", f"-O3 {V3}", remark=f"{NEST}.*plan rows", least_percent=50, prefix="rows_behind_"),
    forced("rows-widen", "rows+widen(4)", "rows", "table_", "rows_behind_", least=3),
    Configuration("reroll", f"-O2 {V3}", "-gyre-plan=reroll+widen(4)", least_percent=30, prefix="rolled_"),
    Configuration("laps", f"-O2 {V3}", "-gyre-plan=laps+widen@1(4)", least_percent=30, prefix="laps_"),
    Configuration("packed", f"-O3 {V3}", remark=f"{NEST}.*packed panel", least_percent=30, prefix="product_"),
    Configuration("checked", f"-O3 {V3}", EAGER, least_percent=50, prefix="checked_"),
    # A vector that reads ahead has 16 or 32 bytes, so each of these suits two sizes of element.
    forced("search-4x3", "search(4x3)", "search", "search_", least=8),
    forced("search-16", "search(16)", "search", "search_", least=8),
    forced("search-16x2-widen", "search(16x2)+widen(8)", "search", "search_", least=8),
    Configuration("search-lto", "-O3 -flto", EAGER, one_in=25, remark=f"{NEST}.*plan search",
                  least_percent=15, focus=("search_",)),
    Configuration("search-sanitized", f"-O2 {V3} -fsanitize=address -shared-libsan", EAGER, one_in=25,
                  remark="gyre-", least_percent=50, focus=("search_",)),
    Configuration("random-reshaped", f"-O3 {V3}", f"{RANDOM}5", one_in=25, least_percent=25,
                  remark=f"{NEST}.*plan (?!widen)",
                  focus=("band_", "cells_", "edges_", "crossing_", "search_")),
    Configuration("carried", f"-O2 {V3}", "-gyre-plan=widen(16x2,4)", one_in=25, least_percent=40,
                  focus=("carried_",)),
]


def emulated(target: Target) -> list[Configuration]:
    """A microcontroller vectorises less: no doubles, no long integers, and floats only under -ffast-math."""
    least = 20 if target.bare_metal else 35
    styles = [
        Configuration("O3", "-O3", least_percent=least // 4, cases=True),
        Configuration("eager", "-O2", EAGER, least_percent=least, cases=True),
        Configuration("fast-math", f"-O2 {FAST}", EAGER, least_percent=least),
        Configuration("random", "-O2", f"{RANDOM}4", remark=NEST, least_percent=least),
        Configuration("masked", "-O2", "-gyre-plan=widen(4m)", least_percent=least),
        Configuration("scalar", f"-O3 {SCALAR}", remark="gyre-", least_percent=least),
    ]
    if target.scalable:
        styles.append(Configuration("scalable", "-O2", "-gyre-plan=widen(v4x2,v4m)", least_percent=least))
    return [replace(style, name=f"{target.name}-{style.name}", target=target,
                    one_in=12 if target.bare_metal else 40) for style in styles]


CONFIGURATIONS += [configuration for target in EMULATED for configuration in emulated(target)]


def pipelined(target: Target, core: str) -> list[Configuration]:
    """`core` is a flag for an in-order processor.  A rolled loop has the most stages."""
    rolled = f"-O2 {SCALAR} -fno-unroll-loops"
    styles = [
        Configuration("pipelined-rolled", rolled, PIPELINE, least_percent=15),
        Configuration("pipelined", "-O3 -g", PIPELINE, least_percent=15, cases=True),
    ]
    if core:
        styles += [
            Configuration("pipelined-in-order", f"{rolled} {core}", PIPELINE, least_percent=15),
            Configuration("in-order", f"-O3 {core}", least_percent=5, cases=True),
        ]
    return [replace(style, name=f"{target.name}-{style.name}", target=target, remark=PIPELINED,
                    one_in=24 if target.bare_metal else 40) for style in styles]


IN_ORDER = {"neon": "-mtune=cortex-a55", "rvv-128": "-march=rv64gc -mtune=sifive-u74", "power9": "",
            "cortex-m55": "-mcpu=cortex-m7"}
CONFIGURATIONS += [configuration for target in EMULATED if target.name in IN_ORDER
                   for configuration in pipelined(target, IN_ORDER[target.name])]

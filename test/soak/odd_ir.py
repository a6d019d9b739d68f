"""Odd IR: run against its -O0 build where it can run, and compiled and verified everywhere else."""

import itertools
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common import HERE, Configuration, Context, Ended, Outcome, Trials, attempt
from execution import Program, plain_configurations
from false_alarms import UNVERIFIED
from odd import Dialect, generate
from project import HOST, Target, run

FUNCTIONS = 20
GPU = ("exception", "callbr", "indirectbr", "strictfp")
# Targets that Gyre is not tuned for, with their flags.
FOREIGN = [
    (Dialect("i686-linux-gnu", False, floats=("float", "x86_fp80"), without=("token",)), "-msse4.2"),
    (Dialect("x86_64-linux-gnu", False, "ptr addrspace(271)", ("half", "bfloat", "fp128"),
             without=("token",)),
     "-march=sapphirerapids"),
    (Dialect("x86_64-pc-windows-msvc", False, without=("token",)), "-mavx2"),
    (Dialect("aarch64-pc-windows-msvc", False, floats=("half", "double"), without=("token",)), ""),
    (Dialect("wasm32-unknown-unknown", False, without=("token", "callbr", "exception")), "-msimd128"),
    (Dialect("armv7a-linux-gnueabihf", False, widest=64, without=("token",)), "-mfpu=neon"),
    (Dialect("riscv32-unknown-elf", False, widest=64, without=("token",)), "-march=rv32imafc_zve32f"),
    (Dialect("s390x-linux-gnu", False, without=("token",)), "-march=z15"),
    (Dialect("powerpc64-linux-gnu", False, without=("token",)), "-mcpu=pwr8"),
    (Dialect("hexagon-unknown-elf", False, widest=64, without=("token", "strictfp")), ""),
    (Dialect("msp430-unknown-elf", False, widest=64, without=(*GPU, "token", "atomic", "intrinsic")), ""),
    (Dialect("nvptx64-nvidia-cuda", False, widest=64, without=(*GPU, "token")), "-march=sm_80 -S"),
    # Global, 32-bit and non-integral pointers.
    *((Dialect("amdgcn-amd-amdhsa", False, f"ptr addrspace({space})", widest=64, without=GPU),
       "-mcpu=gfx90a -nogpulib") for space in (1, 3, 7)),
]
PREPARATIONS = ["instcombine<no-verify-fixpoint>", "simplifycfg", "loop(loop-rotate)", "early-cse",
                "loop-mssa(licm)", "instsimplify"]
STAGES = ["gyre-simplify", "gyre-unroll-early", "gyre-nest", "gyre-unroll-full", "gyre-unroll"]


@dataclass(frozen=True)
class BarePasses(Program):
    """Gyre's passes meet IR that LLVM's pipeline has not tidied, and nothing tidies after them."""
    passes: tuple[str, ...] = ()

    def compile(self, source: Path, folder: Path, flags: list[str], with_gyre: bool) -> Ended:
        if "-O0" in flags:
            return super().compile(source, folder, flags, with_gyre)
        passes = [each for each in self.passes if with_gyre or "gyre" not in each]
        options = [word.replace("-march", "-mcpu") for word in flags if word.startswith(("-gyre", "-march"))]
        records = [f"-pass-remarks-output={folder / 'passes.yaml'}", "-pass-remarks-filter=gyre"]
        optimised = attempt([self.context.llvm("opt"), f"-load-pass-plugin={self.context.plugin}", *options,
                             f"-passes=function({','.join(['verify', *passes])})", *records, source,
                             "-o", "optimised.bc"], folder)
        return optimised if optimised.status else super().compile(
            folder / "optimised.bc", folder, [*flags, "-Xclang", "-disable-llvm-passes"], with_gyre)


def write_source(context: Context, number: int, dialect: Dialect, folder: Path) -> Path:
    """Its triple is added after SROA, since some targets keep allocas in another address space."""
    raw, source = folder / "raw.ll", folder / "odd.ll"
    triple, text = generate(context.random(f"text {number}"), dialect, FUNCTIONS).split("\n", 1)
    raw.write_text(text)
    promoted = run([context.llvm("opt"), "-passes=mem2reg", "-S", raw]).stdout
    source.write_text(f"{triple}\n{promoted}")
    return source


def executed(context: Context, number: int, target: Target, folder: Path) -> Outcome:
    random = context.random(number)
    triple = run([context.clang, *target.flags, "-print-effective-triple"]).stdout.strip()
    floats = ("float", "double", *([random.choice(("half", "x86_fp80", "fp128"))] if target == HOST else []))
    dialect = Dialect(triple, True, floats=floats, widest=128 if re.search("64|390", triple) else 64,
                      without=("token", *(["exception"] if "eabi" in triple else [])))
    source = write_source(context, number, dialect, folder)
    usable = [each for each in plain_configurations(context, target != HOST) if each.target == target]
    broad = [each for each in usable if "eager" in each.name or "random" in each.name]
    settings = {"flags": (), "prints": True, "driver": HERE / "odd/driver.c"}
    programs = [Program(context, random.choice(among), **settings) for among in (usable, broad)]
    if target == HOST:
        passes = (*random.sample(PREPARATIONS, random.randrange(5)), *STAGES)
        programs += [BarePasses(context, random.choice(among), **settings, passes=passes)
                     for among in (usable, broad)]
    outcome, passed = Outcome(), set()
    reference = programs[0].reference(source, folder)
    if reference.status:
        outcome.counts["modules set aside: the -O0 build fails"] += 1
        return outcome
    outcome.counts["functions run"] += FUNCTIONS
    for position, program in enumerate(programs):
        program.judge(f"odd-{number}-{position}", source, folder, outcome, passed, reference.output)
    return outcome


def foreign_program(context: Context, number: int, triple: str, flags: str) -> Program:
    style = context.random(number).choice(context.configurations("O2|eager|random-2|unroll-.*-3"))
    configuration = Configuration(triple, style.clang_flags.replace(" -g", ""), style.gyre_options)
    # On several of these targets, the machine verifier rejects what clang alone makes.
    return Program(context, configuration, (f"--target={triple}", *flags.split(), *UNVERIFIED), runs=False)


def compiled(context: Context, number: int, dialect: Dialect, flags: str, folder: Path) -> Outcome:
    outcome, source = Outcome(), write_source(context, number, dialect, folder)
    if not foreign_program(context, number, dialect.triple, flags).judge(f"odd-{number}", source, folder,
                                                                         outcome,
                                                                         set()):
        outcome.counts["functions compiled for other targets"] += FUNCTIONS
    return outcome


def stressed(context: Context, number: int, folder: Path) -> Outcome:
    random, outcome, source = context.random(number), Outcome(), folder / "stress.ll"
    run([context.llvm("llvm-stress"), f"-seed={random.getrandbits(31)}", "-size=200", "-o", source])
    configuration = random.choice(context.configurations("eager.*|random-.|unroll-.*-3"))
    for program in (Program(context, configuration, ("-S", "-emit-llvm"), runs=False),
                    BarePasses(context, configuration, (), runs=False, passes=tuple(STAGES))):
        program.judge(f"stress-{number}", source, folder, outcome, set())
    outcome.counts["llvm-stress modules"] += 1
    return outcome


def trials(context: Context) -> Trials:
    foreign = itertools.cycle(context.shuffled(FOREIGN))
    emulated = itertools.cycle(context.shuffled(list(dict.fromkeys(
        each.target for each in plain_configurations(context, emulated=True)))))
    for number in itertools.count(step=4):
        target, (dialect, flags) = next(emulated), next(foreign)
        yield f"host-{number}", partial(executed, context, number, HOST)
        yield f"{dialect.triple}-{number + 1}", partial(compiled, context, number + 1, dialect, flags)
        yield f"{target.name}-{number + 2}", partial(executed, context, number + 2, target)
        yield f"stress-{number + 3}", partial(stressed, context, number + 3)

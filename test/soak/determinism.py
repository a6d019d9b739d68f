"""The same input gives the same code: from run to run, with and without -g, and on any number of threads."""

import itertools
import re
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common import CORPUS, ROOT, Configuration, Context, Outcome, Trials, attempt
from execution import plain_configurations
from false_alarms import UNVERIFIED
from generated import generated_kernels
from kernels import source_of
from project import run

KERNELS = 40
MODULES = 4
# Hands out addresses in another order, which exposes any choice that rests on one.
OTHER_HEAP = ["env", "GLIBC_TUNABLES=glibc.malloc.tcache_count=0:glibc.malloc.mxfast=0",
              "MALLOC_PERTURB_=165"]


def functions_in(context: Context, code: Path) -> dict[str, str]:
    listing = run([context.llvm("llvm-objdump"), "--disassemble", "--no-addresses", code]).stdout
    sections = re.split(r"^Disassembly of section \.text\.(.*):$", re.sub(r"<.*>:?", "", listing), flags=re.M)
    return {name: text.split() for name, text in zip(sections[1::2], sections[2::2])}


@dataclass(frozen=True)
class Repeatable:
    context: Context
    configuration: Configuration

    def __call__(self, source: Path, folder: Path) -> str:
        def compile(name: str, *flags: str, prefix: list[str] = [], with_gyre: bool = True):
            own = [each for each in self.configuration.flags(with_gyre) if each != "-g"]
            return attempt([*prefix, self.context.compiler(with_gyre), "-w", f"-I{CORPUS}", *own, *flags,
                            *(["-std=c++20"] if source.suffix == ".cpp" else []), "-ffunction-sections",
                            *UNVERIFIED,
                            "-c", source, "-o", name], folder)

        def differing(first: str, second: str) -> set[str]:
            one, other = (functions_in(self.context, folder / name) for name in (first, second))
            return {name for name in one | other if one.get(name) != other.get(name)}

        for ended in (compile("first.o"), compile("second.o", prefix=OTHER_HEAP), compile("debug.o", "-g")):
            if ended.status:
                return ended.complaint()
        if (folder / "first.o").read_bytes() != (folder / "second.o").read_bytes():
            return f"two runs differ\nin {' '.join(sorted(differing('first.o', 'second.o')))}"
        if changed := differing("first.o", "debug.o"):
            compile("stock.o", with_gyre=False)
            compile("stock-debug.o", "-g", with_gyre=False)
            changed -= differing("stock.o", "stock-debug.o")
        return f"-g changes the code\nin {' '.join(sorted(changed))}" if changed else ""


def repeat(context: Context, configuration: Configuration, source: Path, folder: Path) -> Outcome:
    outcome, check = Outcome(), Repeatable(context, configuration)
    if complaint := check(source, folder):
        outcome.blame(f"{source.stem}-{configuration.name}",
                      f"{complaint}\nconfiguration: {configuration.name}",
                      source, check)
    else:
        outcome.counts["functions built twice, and with -g"] += len(functions_in(context, folder / "first.o"))
    return outcome


def repeat_generated(context: Context, number: int, folder: Path) -> Outcome:
    random, source = context.random(number), folder / f"kernels-{number}.c"
    source.write_text(source_of(generated_kernels(context, number, KERNELS // 4 if context.quick
                                                  else KERNELS)))
    among = (plain_configurations(context, emulated=True) if number % 3 == 2
             else context.configurations("O.*|eager.*|random.*|scalar"))
    return repeat(context, random.choice(among), source, folder)


def threaded(context: Context, number: int, folder: Path) -> Outcome:
    kernels = generated_kernels(context, number, KERNELS // 4 if context.quick else KERNELS)
    flags = context.configurations("thin-lto")[0].flags(True)
    modules = [folder / f"module{each}.c" for each in range(MODULES)]
    for position, module in enumerate(modules):
        module.write_text(source_of(kernels[position::MODULES]))
    outcome = Outcome()
    steps = [["-w", "-fPIC", f"-I{CORPUS}", "-c", *modules],
             *(["-shared", f"-flto-jobs={jobs}", *(each.with_suffix(".o") for each in modules), "-o",
                f"{jobs}.so"]
               for jobs in (1, MODULES))]
    for step in steps:
        if (ended := attempt([context.compiler(True), *flags, *step], folder)).status:
            outcome.fail(ended.complaint())
            return outcome
    if (folder / "1.so").read_bytes() != (folder / f"{MODULES}.so").read_bytes():
        outcome.fail("the number of threads changes the code")
    outcome.counts[f"ThinLTO links on 1 and on {MODULES} threads"] += 1
    return outcome


def trials(context: Context) -> Trials:
    written = [*context.shuffled(sorted(CORPUS.glob("*.c*"))),
               *(ROOT / "test/simplify/Inputs" / name for name in ("containers.cpp", "stb.c"))]
    usual = context.configurations("O3-v3|O2")[-1]
    for number in itertools.count():
        yield f"kernels-{number}", partial(repeat_generated, context, number)
        if number % 4 == 0:
            yield f"threads-{number}", partial(threaded, context, number)
        if number < len(written):
            yield written[number].name, partial(repeat, context, usual, written[number])

"""Gyre itself under AddressSanitizer and UndefinedBehaviorSanitizer, on the other campaigns' inputs."""

import itertools
import subprocess
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common import CORPUS, ROOT, Context, Ended, Failure, Outcome, Trials
from execution import Program, plain_configurations
from generated import generated_kernels
from harnesses import sanitizer_environment
from kernels import source_of
from odd import Dialect
from odd_ir import write_source

FLAGS = ("-O1 -gline-tables-only -fsanitize=address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all "
         "-shared-libsan -D_GLIBCXX_ASSERTIONS")
# LLVM's allocators poison memory in headers and release it in the library, which is not instrumented.
OPTIONS = "detect_leaks=0:allow_user_poisoning=0:alloc_dealloc_mismatch=0:allow_user_segv_handler=0"
KERNELS = 40


@dataclass(frozen=True)
class Sanitized(Program):
    plugin: Path | None = None

    def compile(self, source: Path, folder: Path, flags: list[str], with_gyre: bool) -> Ended:
        if not with_gyre:
            return super().compile(source, folder, flags, with_gyre)
        return self.run_compiler([*sanitizer_environment(self.context.clang, OPTIONS), self.context.clang,
                                  f"-fpass-plugin={self.plugin}"], source, folder, flags)


def instrumented_plugin(context: Context) -> Path:
    build = context.cache / "sanitized"
    print(f"sanitized: building the plugin in {build}", flush=True)
    for command in (["cmake", "-S", ROOT, "-B", build, "-G", "Ninja", "-DGYRE_TESTS=OFF",
                     f"-DLLVM_DIR={Path(context.clang).parents[1] / 'lib/cmake/llvm'}",
                     f"-DCMAKE_CXX_COMPILER={context.llvm('clang++')}", f"-DCMAKE_CXX_FLAGS_RELEASE={FLAGS}"],
                    ["cmake", "--build", build, "--parallel", str(context.jobs), "--target", "Gyre"]):
        ended = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        if ended.returncode:
            raise Failure(f"the sanitized plugin does not build:\n{ended.stdout[-3000:]}")
    return build / "lib/Gyre.so"


def test(context: Context, plugin: Path, source: Path, folder: Path) -> Outcome:
    random, outcome = context.random(source.name), Outcome()
    among = plain_configurations(context, emulated=source.suffix == ".c" and random.random() < 0.3)
    configuration = random.choice([each for each in among if each.name.split("-")[-1] in ("O3", "v3", "eager")
                                   or "random" in each.name or random.random() < 0.05])
    flags = (f"-I{CORPUS}", *(["-std=c++20"] if source.suffix == ".cpp" else []))
    program = Sanitized(context, configuration, flags, runs=False, plugin=plugin)
    program.judge(source.stem, source, folder, outcome, set())
    return outcome


def test_generated(context: Context, plugin: Path, number: int, folder: Path) -> Outcome:
    source = folder / f"kernels-{number}.c"
    source.write_text(source_of(generated_kernels(context, number, KERNELS // 4 if context.quick
                                                  else KERNELS)))
    return test(context, plugin, source, folder)


def test_odd(context: Context, plugin: Path, number: int, folder: Path) -> Outcome:
    source = write_source(context, number, Dialect("x86_64-linux-gnu", False, without=("token",)), folder)
    return test(context, plugin, source.rename(folder / f"odd-{number}.ll"), folder)


def trials(context: Context) -> Trials:
    """The quick slice has no time for a second build, and so has only the checks of the sanitizer's heap."""
    plugin = context.plugin if context.quick else instrumented_plugin(context)
    written = context.shuffled(sorted(CORPUS.glob("*.c*")))
    for number in itertools.count():
        yield f"kernels-{number}", partial(test_generated, context, plugin, number)
        yield f"odd-{number}", partial(test_odd, context, plugin, number)
        if number < len(written):
            yield written[number].name, partial(test, context, plugin, written[number])

"""How the harness is built and started for each target."""

import functools
import threading
from collections.abc import Callable
from pathlib import Path

from configurations import Configuration
from descriptions import board_table
from kernels import Kernel
from project import HERE, Builder, Target, plain_compiler, run

# Ends a compiler or a board that loops. The limit is on processor time, so a busy machine does not reach it.
PROCESSOR_LIMIT = ("prlimit", "--cpu=100", "--core=0")
HARNESS, BOARD = HERE / "harness", HERE / "board"
# AddressSanitizer must report by a signal, and leave the other signals to the harness.
SANITIZER_OPTIONS = "abort_on_error=1:detect_leaks=0:handle_segv=0:handle_sigbus=0:symbolize=0"
building = threading.Lock()


@functools.cache
def lasting_builder(build: Path, clang: str, target: Target) -> Builder:
    """For what Gyre has no part in, which is kept from run to run."""
    support = plain_compiler("driver", clang, [*target.platform, "-O1", "-ffp-contract=off"])
    return Builder(build / "test" / "cases", support, target)


def build_support(builder: Builder, name: str, flags: list[str | Path]) -> Path:
    command = [*builder.support.command, f"-I{HARNESS}", *flags]
    named = [flag for flag in flags if isinstance(flag, Path)]
    sources = [path.read_bytes() for path in [*named, *sorted(HARNESS.iterdir()), *sorted(BOARD.iterdir())]]
    with building:
        return builder.cached(name, [builder.support.version, *map(str, command), *sources],
                              lambda output: run([*command, "-o", output]))


def cross_harness(builder: Builder) -> Path:
    """As one translation unit, which parses the standard library once."""
    included = [f"--include={path}" for path in sorted(HARNESS.glob("*.cpp"))]
    return build_support(builder, "harness", ["--driver-mode=g++", "-std=c++20", "-fuse-ld=lld", *included,
                                              "-xc++", "/dev/null"])


def board_image(builder: Builder, reference: Path, subject: Path, kernels: list[Kernel]) -> Path:
    """Both builds and the server in one program."""
    clang = builder.support.command[0]
    renamed, table, image = (subject.with_name(name) for name in ("renamed.o", "table.c", "image.elf"))
    run([Path(clang).with_name("llvm-objcopy"), subject, renamed,
         *(f"--keep-global-symbol={kernel.name}" for kernel in kernels),
         *(f"--redefine-sym={kernel.name}=subject_{kernel.name}" for kernel in kernels)])
    table.write_text(board_table(kernels))
    run([*builder.support.command, "-w", f"-I{HARNESS}", f"-I{BOARD}", "-c", table, "-o", f"{table}.o"])
    support = [build_support(builder, f"{path.stem}.o", ["-c", path]) for path in sorted(BOARD.glob("*.c"))]
    run([*builder.target.linker(clang), *support, f"{table}.o", reference, renamed, "-lm", "-o", image])
    return image


def sanitizer_environment(clang: str, options: str = SANITIZER_OPTIONS) -> list[str]:
    runtime = run([clang, "-print-file-name=libclang_rt.asan-x86_64.so"]).stdout.strip()
    return ["env", f"LD_PRELOAD={runtime}", f"ASAN_OPTIONS={options}"]


def harness_command(build: Path, clang: str, configuration: Configuration, reference: Path, subject: Path,
                    kernels: list[Kernel], patience_ms: int, brief: bool) -> Callable[[list[str]], list]:
    """Gives the command that compares the named ones among the kernels."""
    target = configuration.target
    builder = lasting_builder(build, clang, target)
    program = [build / "test/gyre-harness"]
    builds = ["libraries", reference, subject, str(patience_ms)]
    if target.bare_metal:
        image = board_image(builder, reference, subject, kernels)
        builds = ["board", *PROCESSOR_LIMIT, *target.command(image)]
    elif target.emulator:
        program = target.command(cross_harness(builder))
    elif "-fsanitize=address" in configuration.clang_flags:
        program = [*sanitizer_environment(clang), *program]
    manner = ["relaxed" if configuration.relaxed else "strict",
              "brief" if brief or target.emulator else "thorough"]
    return lambda names: [*program, *manner, ",".join(names), *builds]

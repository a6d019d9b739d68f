"""Building programs, with every product cached under a hash of what it was made from."""

import hashlib
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from commands import run
from compilers import Compiler, plain_compiler
from targets import Target
from workloads import Source, Workload, headers

# The same instructions can run 2x apart, depending on where they lie in a 64-byte line.
OFFSETS = (0, 16, 32, 48)


@dataclass(frozen=True)
class Build:
    """One kernel from one compiler."""
    kernel: Path
    placements: list[Path]
    check_command: list[str]
    check_output: str
    # What the compiler printed, such as remarks.
    messages: str


def is_lto(flag: str) -> bool:
    return flag.startswith("-flto")


class Builder:
    def __init__(self, cache: Path, support: Compiler, target: Target):
        """`support` builds the drivers and links, so that those are the same for every compiler."""
        self.cache = cache
        self.support = support
        self.target = target
        self.headers = b"".join(header.read_bytes() for header in headers())
        cache.mkdir(parents=True, exist_ok=True)

    def build(self, workload: Workload, compiler: Compiler, offsets: tuple[int, ...] = OFFSETS) -> Build:
        kernel = self.compile(workload.kernel, compiler)
        driver = [self.compile(source, self.support) for source in workload.driver]
        libraries = (*compiler.libraries, *workload.kernel.libraries)
        placements = [self.link(workload.name, [*driver, self.padding(offset), kernel], libraries)
                      for offset in offsets[:1 if self.target.emulator else None]]
        command = [*self.target.command(placements[0]), *workload.check_arguments]
        check = self.cached(f"{workload.name}.check", list(command),
                            lambda output: output.write_text(run(command).stdout))
        return Build(kernel, placements, command, check.read_text(), kernel.with_suffix(".log").read_text())

    def cached(self, name: str, inputs: list[str | bytes], make: Callable[[Path], object]) -> Path:
        """A product appears whole or not at all, so builds may run side by side or be interrupted."""
        product = self.cache / f"{hashlib.sha256(repr(inputs).encode()).hexdigest()[:16]}-{name}"
        if not product.exists():
            with tempfile.TemporaryDirectory(dir=self.cache) as scratch:
                output = Path(scratch) / product.name
                make(output)
                for made in sorted(Path(scratch).iterdir(), key=output.__eq__):
                    made.replace(self.cache / made.name)
        return product

    def compile(self, source: Source, compiler: Compiler) -> Path:
        # Under LTO the loops are optimised by the link, so the compiler under test does a partial one.
        output_kind = ["-r", "-fuse-ld=lld"] if any(map(is_lto, compiler.command)) else ["-c"]
        command = [*compiler.command, *source.flags, "-w", *output_kind, str(source.path)]

        def make(output: Path) -> None:
            output.with_suffix(".log").write_text(run([*command, "-o", output]).stderr)

        inputs: list[str | bytes] = [compiler.version, *command, source.path.read_bytes(), self.headers]
        return self.cached(f"{source.path.stem}-{compiler.name}.o", inputs, make)

    def padding(self, offset: int) -> Path:
        """An object that leaves the next one's code `offset` bytes into a line."""
        text = f".text\n.balign 64\n.skip {64 + offset}\n"
        source = self.cached("padding.s", [text], lambda output: output.write_text(text))
        return self.compile(Source(source), self.support)

    def link(self, name: str, objects: list[Path], libraries: tuple[str, ...]) -> Path:
        linker = [*self.target.linker(self.support.command[0]), *libraries]
        return self.cached(name, [self.support.version, *linker, *(path.read_bytes() for path in objects)],
                           lambda output: run([*linker, *objects, "-lm", "-o", output]))


def builder_for(target: Target, cache: Path, clang: str) -> Builder:
    support = plain_compiler("support", clang, [*target.platform, "-O1", "-ffp-contract=off"])
    return Builder(cache / "programs", support, target)

"""Sources that come from installed Debian packages."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

from commands import BenchError, run


def installed(package: str, pattern: str) -> Path:
    found = next(Path("/").glob(pattern.lstrip("/")), None)
    if not found:
        raise BenchError(f"{pattern} is missing: install {package}")
    return found


def unpacked(cache: Path, package: str, archives: str, members: Sequence[str]) -> Path:
    """The folder that holds these members of a source package."""
    folder = cache / package
    if not folder.exists():
        archive = installed(package, archives)
        cache.mkdir(parents=True, exist_ok=True)
        scratch = tempfile.mkdtemp(dir=cache)
        run(["tar", "--extract", "--file", archive, "--directory", scratch, "--strip-components=1",
             "--wildcards", "--no-wildcards-match-slash", *(f"*/{member}" for member in members)])
        Path(scratch).rename(folder)
    return folder


def binutils(cache: Path) -> Path:
    return unpacked(cache, "binutils-source", "/usr/src/binutils/binutils-*.tar.xz",
                    ["zlib", "libiberty", "include"])


def zlib_sources(root: Path) -> list[Path]:
    """The library, without its sample programs."""
    return [path for path in sorted(root.glob("*.c")) if path.stem not in ("example", "minigzip")]

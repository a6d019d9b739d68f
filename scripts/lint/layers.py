"""Each folder of src/ includes only the folders on the layers before its own."""

import re
from collections.abc import Iterator
from pathlib import Path

STAGES = ("vectorize", "simplify", "unroll", "reduce", "hwloop", "pipeline")
LAYERS = (("support",), ("target",), ("expand",), ("loop",), ("nest",), ("recurrence",), ("depend",),
          ("transform",), ("plan",), ("emit",), STAGES, ("plugin",))
DEPTH = {folder: depth for depth, layer in enumerate(LAYERS) for folder in layer}

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def layering_faults(path: Path) -> Iterator[str]:
    """`path` is relative to the repository, and lies under src/."""
    folder = path.parts[1]
    if folder not in DEPTH:
        yield f"{path}: src/{folder} has no layer; give it one in scripts/lint/layers.py"
        return
    for number, line in enumerate(path.read_text().splitlines(), 1):
        if not (include := INCLUDE.match(line)):
            continue
        used = include[1].split("/")[0]
        if ".." in Path(include[1]).parts:
            yield f"{path}:{number}: name {include[1]} from src/, without '..'"
        elif used != folder and DEPTH.get(used, -1) >= DEPTH[folder]:
            yield f"{path}:{number}: src/{folder} may not include src/{used}, which is not before it"

"""Nests that update a grid from nearby cells of the same grid, so that dependences run in every direction."""

from collections.abc import Callable

from .expressions import convert
from .function import Array
from .scope import Loop, Scope
from .statements import around
from .subscripts import at, last
from .values import Value, arithmetic


class Grid:
    """A flattened matrix, whose rows and columns are walked by the loops at two depths."""

    def __init__(self, scope: Scope, array: Array, bounds: list[str]):
        self.array = array
        depths = scope.random.sample(range(len(bounds)), 2)
        self.depths = sorted(depths) if scope.chance(70) else depths
        self.width = bounds[self.depths[1]]
        # A vector has one row, so every iteration of some loop meets the same cells.
        self.is_vector = scope.chance(25)
        self.two_blocks = scope.chance(20)
        # Without a margin, rows run into each other.
        margin = scope.pick("2", "2", "2", "2", "0", None) or scope.function.shape("k")
        self.pitch = f"({'2 * ' if self.two_blocks else ''}{self.width} + {margin})"

    def cell(self, scope: Scope, moved_percent: int) -> Value:
        row, last_row = ("0", "0") if self.is_vector else coordinate(scope, self.depths[0], moved_percent)
        column, last_column = coordinate(scope, self.depths[1], moved_percent)
        block = f" + {self.width}" if self.two_blocks and scope.chance(50) else ""
        return at(self.array, f"({row}) * {self.pitch} + {column}{block}",
                  f"({last_row})*{self.pitch}+{last_column}{block}")


def coordinate(scope: Scope, depth: int, moved_percent: int) -> tuple[str, str]:
    """One past the counter, or beside that. A loop that is not around this point gives a constant."""
    offset = scope.pick(0, 0, 2, 2, 2, None) if scope.chance(moved_percent) else 1
    offset = scope.function.shape("k") if offset is None else offset
    if depth >= len(scope.loops) or scope.chance(8):
        return f"{offset}", f"{offset}"
    return f"{scope.loops[depth].counter} + {offset}", f"{last(scope.loops[depth])}+{offset}"


def update(scope: Scope, grids: list[Grid]) -> str:
    written = scope.random.choice([grid for grid in grids if grid.array.written])
    target = written.cell(scope, 10)
    value = target if scope.chance(45) else written.cell(scope, 70)
    for _ in range(scope.pick(1, 1, 2)):
        value = arithmetic(value, scope.pick("+", "-", "-", "*"), scope.random.choice(grids).cell(scope, 50))
    return f"{target} = {convert(scope, value, target.type)};"


def band(top: Scope, header: Callable[[Scope], Loop]) -> list[str]:
    """Perfect, or with updates between the levels and a second inner loop."""
    function, perfect = top.function, top.chance(55)
    grids: list[Grid] = []

    def some_updates(scope: Scope, *counts: int) -> list[str]:
        return [update(scope, grids) for _ in range(scope.pick(*counts))]

    def body(scope: Scope) -> list[str]:
        if len(scope.loops) == function.depth:
            bounds = [loop.bound for loop in scope.loops]
            for written in () if grids else (True, False, scope.chance(50)):
                grids.append(Grid(scope, function.array(written, 0), bounds))
            return some_updates(scope, 1, 1, 2)
        lines = around(scope, header(scope), body)
        if perfect:
            return lines
        sibling = around(scope, header(scope), body) if scope.chance(30) else []
        return [*some_updates(scope, 0, 1), *lines, *sibling, *some_updates(scope, 0, 1)]

    return around(top, header(top), body)

"""Nests whose rows lie behind a table of pointers."""

from .expressions import convert
from .function import Array
from .loops import upwards
from .scope import Loop, Scope
from .statements import around
from .subscripts import at, last
from .values import anything, arithmetic

MOST_ROWS = 20


def filled_table(scope: Scope, name: str, matrix: Array, vector: Array) -> list[str]:
    """Has m rows of n elements. They may overlap each other, and one may be the vector itself."""
    function, row = scope.function, scope.function.fresh_name("row")
    pitch = scope.pick("n", "n", "(n + 1)", function.shape("k"))
    matrix.extents.append(f"m*{pitch}+n")
    start = f"{matrix.name} + {scope.pick(row, row, f'(m - 1 - {row})')} * {pitch}"
    if scope.chance(50):
        shift = scope.pick(0, 0, 1, 5)
        vector.extents.append(f"n+{shift}")
        start = f"{row} == k ? {vector.name} + {shift} : {start}"
    return [f"{matrix.pointer_type}{name}[{MOST_ROWS}];",
            f"for ({function.count_type.name} {row} = 0; {row} < m; {row}++) {name}[{row}] = {start};"]


def rows_behind_pointers(scope: Scope) -> list[str]:
    """A matrix times a vector, or an update of the matrix, with the loops in either order."""
    function = scope.function
    function.depth, function.types = 2, function.types[:1]
    table, updates = function.fresh_name("table"), scope.chance(25)
    matrix, vector, factors = function.array(updates, 0), function.array(True, 0), function.array(False, 0)
    down, across = loops = [upwards(scope, function.shape("m")), upwards(scope, "n")]

    def statement(inner: Scope) -> list[str]:
        cell = anything(f"{table}[{down.counter}][{across.counter}]", matrix.type)
        element, factor = (at(array, f"{loop.counter}", last(loop))
                           for array, loop in zip((vector, factors), inner.random.sample(loops, 2)))
        target, source = (cell, element) if updates else (element, cell)
        value = arithmetic(target, inner.pick("+", "-"), arithmetic(source, "*", factor))
        return [f"{target} = {convert(inner, value, target.type)};"]

    def nest(outer: Loop, inner: Loop) -> list[str]:
        return around(scope, outer, lambda within: around(within, inner, statement))

    return [*filled_table(scope, table, matrix, vector), *nest(*scope.random.sample(loops, 2))]

"""Subscripts. Each production gives a text that is never negative, and the largest value it can take."""

from .function import Array
from .grammar import Rule
from .scope import Loop, Scope
from .values import Type, Value, anything

TERM = Rule()
SUBSCRIPT = Rule()


def at(array: Array, text: str, largest: str) -> Value:
    array.extents.append(f"{largest}+1")
    return anything(f"{array.name}[{text}]", array.type)


def element(scope: Scope, array: Array) -> Value:
    return at(array, *SUBSCRIPT(scope))


def plain_element(scope: Scope, type: Type | None = None) -> Value:
    """Of an input that the innermost loop streams through, at any alignment."""
    others = (at_a_distance, at_an_unknown_distance, reversed_order)
    term = consecutive if scope.chance(70) else scope.pick(*others)
    return at(scope.function.array(False, 0 if type else 30, type), *term(scope, scope.loops[-1]))


def last(loop: Loop) -> str:
    return f"({loop.bound}-1)"


@TERM.production(60)
def consecutive(_scope: Scope, loop: Loop):
    return f"{loop.counter}", last(loop)


@TERM.production(12)
def at_a_distance(scope: Scope, loop: Loop):
    distance = scope.pick(1, 1, 2, scope.random.randint(1, 17))
    return f"{loop.counter} + {distance}", f"{last(loop)}+{distance}"


@TERM.production(40)
def looking_back(scope: Scope, loop: Loop):
    if loop.first == 0:
        return None
    distance = scope.pick(1, loop.first)
    return f"{loop.counter} - {distance}", f"{last(loop)}-{distance}"


@TERM.production(4)
def at_an_unknown_distance(scope: Scope, loop: Loop):
    return f"{loop.counter} + {scope.function.shape('k')}", f"{last(loop)}+k"


@TERM.production(7)
def reversed_order(_scope: Scope, loop: Loop):
    return f"{loop.bound} - 1 - {loop.counter}", last(loop)


@TERM.production(9)
def interleaved(scope: Scope, loop: Loop):
    factor = scope.pick(2, 2, 3, 4, 5, 8)
    member = scope.random.randrange(factor)
    return f"{factor} * {loop.counter} + {member}", f"{factor}*{last(loop)}+{member}"


@TERM.production(4)
def unknown_stride(scope: Scope, loop: Loop):
    stride = scope.function.shape("s")
    return (f"origin({stride}, {loop.bound}) + {stride} * (int64_t){loop.counter}",
            f"spanned(s,{loop.bound})-1")


@TERM.production(2)
def clamped(scope: Scope, loop: Loop):
    i, end = f"(int64_t){loop.counter}", f"(int64_t){loop.bound} - 1"
    distance = scope.pick(1, 1, 2, 3, None) or f"(int64_t){scope.function.shape('k')}"
    text = scope.pick(f"MAX({i} - {distance}, 0)", f"MIN({i} + {distance}, {end})",
                      f"MIN(MAX({i} + 2 - {distance}, 0), {end})", f"({i} == 0 ? {end} : {i} - 1)",
                      f"({i} == {end} ? 0 : {i} + 1)")
    return text, last(loop)


@TERM.production(1)
def wrapping(scope: Scope, loop: Loop):
    return f"(uint8_t)({loop.counter} + {scope.pick(130, 200, 250)})", "255"


@TERM.production(1)
def halved(_scope: Scope, loop: Loop):
    return f"{loop.counter} / 2", f"{last(loop)}/2"


@SUBSCRIPT.production(50)
def of_one_loop(scope: Scope):
    return TERM(scope, scope.some_loop()) if scope.loops else None


@SUBSCRIPT.production(60)
def row_and_column(scope: Scope):
    if len(scope.loops) < 2:
        return None
    levels = sorted(scope.random.sample(range(len(scope.loops)), 2), reverse=scope.chance(25))
    rows, columns = (scope.loops[level] for level in levels)
    (row, last_row), (column, last_column) = TERM(scope, rows), TERM(scope, columns)
    return f"({row}) * {columns.bound} + ({column})", f"({last_row})*{columns.bound}+{last_column}"


@SUBSCRIPT.production(10)
def sliding_window(scope: Scope):
    if len(scope.loops) < 2:
        return None
    a, b = scope.random.sample(scope.loops, 2)
    return f"{a.counter} + {b.counter}", f"{last(a)}+{last(b)}"


@SUBSCRIPT.production(2)
def uniform(scope: Scope):
    position = scope.pick("0", "1", "5", None) or scope.function.shape("k")
    return position, position


@SUBSCRIPT.production(3)
def indirect(scope: Scope):
    if all(type.floating for type in scope.function.types):
        return None
    indices = scope.function.array(False, 50)
    if indices.type.floating:
        return uniform(scope)
    mask = scope.pick(3, 15, 127)
    return f"{element(scope, indices)} & {mask}", str(mask)

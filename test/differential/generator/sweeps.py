"""Time steps over the same arrays, and triangles whose rows depend on each other."""

from .expressions import convert
from .function import Array, indent
from .loops import upwards
from .scope import Scope
from .statements import around
from .subscripts import at, last
from .values import I32, I64, U8, U32, U64, anything, arithmetic

# A sweep reaches this far beyond its row or element.
REACH = 4


def time_steps(scope: Scope) -> list[str]:
    """One to three sweeps along a line or over rows, with stray stores between them and buffers that swap."""
    function, element = scope.function, scope.pick(U32, U32, U8, U64)
    index, by_rows = scope.pick(I32, I64).name, scope.chance(50)
    function.count_type = function.scalars["n"] = scope.pick(I32, I64)
    function.largest_count = 40
    steps, width = function.shape("k"), function.shape("m") if by_rows else "1"
    length = "n" if by_rows else "30 * n"
    arrays = [Array(function.fresh_name("out"), element, True, [f"({length}+{REACH})*({width}+1)+{REACH}"])
              for _ in range(scope.pick(1, 2, 2, 3))]
    function.arrays += arrays
    pointers = [function.fresh_name("p") for _ in arrays]

    def cell() -> str:
        row, column = scope.random.randrange(REACH), scope.pick(1, 1, 0, 2)
        subscript = f"(y + {row}) * {width} + x + {column}" if by_rows else f"y + {row}"
        return f"{scope.pick(*pointers)}[{subscript}]"

    def sweep() -> list[str]:
        lines = [f"{cell()} {scope.pick('=', '=', '+=')} {cell()} + 3u * {cell()};"]
        if by_rows:
            lines = [f"for ({index} x = 0; x < {width}; x++)", *indent(lines)]
        stray = [f"{scope.pick(*pointers)}[{scope.pick(0, 1, length)}] += t;"] if scope.chance(20) else []
        end = scope.pick(length, length, length, f"{length} - 1", f"{length} / 2")
        return [*stray, f"for ({index} y = {scope.pick(0, 0, 1)}; y < {end}; y++)", *indent(lines)]

    body = [line for _ in range(scope.pick(1, 1, 2, 2, 3)) for line in sweep()]
    if len(pointers) > 1 and scope.chance(50):
        body += [f"{element.name} *old = {pointers[0]};",
                 *(f"{to} = {source};" for to, source in zip(pointers, [*pointers[1:], "old"]))]
    return [*(f"{element.name} *{pointer} = {array.name};" for pointer, array in zip(pointers, arrays)),
            f"for (int t = 0; t < {steps}; t++) {{", *indent(body), "}"]


def triangle(scope: Scope) -> list[str]:
    """Each row sums over the results of the rows before it, or of nearly those."""
    function, rows = scope.function, upwards(scope, "n")
    function.types, function.largest_count = function.types[:1], 50
    i, solved, matrix = rows.counter, function.array(True, 0), function.array(scope.chance(15), 0)

    def body(inner: Scope) -> list[str]:
        j, ahead = function.fresh_name("j"), inner.pick(0, 0, 0, 1, 5)
        result = at(solved, f"{i} + {(shift := inner.pick(0, 0, 0, 1))}", f"{last(rows)}+{shift}")
        total = anything(function.fresh_name("c"), solved.type) if inner.chance(70) else result
        entry = at(matrix, inner.pick(f"{i} * n + {j}", f"{i} * n + {j}", f"{j} * n + {i}"), "n*n+n+3")
        term = arithmetic(entry, "*", at(solved, f"{j} + {ahead}", f"n+3+{ahead}"))
        test = inner.pick(f"{j} < {i}", f"{j} < {i}", f"{j} <= {i}", f"{j} + 2 < {i}")
        finished = arithmetic(total, "+", at(matrix, f"{i} * n + {i}", "n*n"))
        return [*([] if total is result else [f"{total.type.name} {total} = {result};"]),
                f"for ({i.type.name} {j} = {inner.pick(0, 0, 1)}; {test}; {j}++)",
                f"  {total} = {convert(inner, arithmetic(total, '-', term), total.type)};",
                f"{result} = {convert(inner, finished, result.type)};"]

    return around(scope, rows, body)

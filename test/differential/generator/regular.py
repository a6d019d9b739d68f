"""Loops that become regular once they are rolled up again, cut where an index wraps, or blocked."""

from .expressions import convert
from .loops import counter, upwards
from .scope import Loop, Scope
from .statements import around, block, carry, keep
from .subscripts import at, last, plain_element
from .values import arithmetic


def unrolled_by_hand(scope: Scope) -> list[str]:
    """One statement repeated at each next element. Now and then one copy is unlike the others."""
    copies, i, function = scope.pick(2, 2, 3, 4, 5), counter(scope, "n"), scope.function
    output = function.array(True, 0)
    operands = [(function.array(scope.chance(30), 60), scope.pick(0, 0, 1, 2, copies)) for _ in range(2)]
    symbol, unlike = scope.pick("+", "-", "*"), scope.chance(15) and scope.random.randrange(copies)

    def body(inner: Scope) -> list[str]:
        total = carry(inner, output.type) if inner.chance(25) else None
        lines = []
        for copy in range(copies):
            left, right, target = (at(array, f"{i} + {copy + offset}", f"n+{copy + offset}")
                                   for array, offset in [*operands, (output, 0)])
            value = arithmetic(total or left, "+" if total else symbol, right)
            value = arithmetic(value, "+", left) if copy == unlike != 0 else value
            target = total or target
            lines.append(f"{target} = {convert(inner, value, target.type)};")
        return lines

    return around(scope, Loop(f"for ({i.type.name} {i} = 0; {i} < n; {i} += {copies}) {{", i, "n"), body)


def round_a_ring(scope: Scope) -> list[str]:
    function, header = scope.function, upwards(scope, "n")
    i, k, m = header.counter, function.shape("k"), function.shape("m")
    way = scope.pick("remainder", "remainder", "mask", "test")
    if way == "test":
        position = function.fresh_name("head")
        header.before.append(f"{function.count_type.name} {position} = {k} % ({m} + 1);")
        header.at_end_of_body.append(f"if (++{position} == {m} + 1) {position} = 0;")
    else:
        position = f"({i}{scope.pick('', f' + {k}')}) {f'% ({m} + 1)' if way == 'remainder' else '& 31'}"

    def body(inner: Scope) -> list[str]:
        written = inner.chance(40)
        slot = at(function.array(written, 0), position, "31" if way == "mask" else m)
        value = arithmetic(slot, inner.pick("+", "-"), plain_element(inner))
        return [f"{slot} = {convert(inner, value, slot.type)};" if written else keep(inner, value),
                *block(inner, inner.pick(0, 0, 0, 1))]

    return around(scope, header, body)


def matrix_product(scope: Scope) -> list[str]:
    """In any order of the loops, with either factor transposed, and perhaps updating a factor."""
    function = scope.function
    function.depth, function.types = 3, function.types[:1]
    rows, columns, terms = loops = [upwards(scope, bound)
                                    for bound in (function.shape("m"), "n", scope.pick("n", "m", "7"))]

    def cell(array, down: Loop, across: Loop, transposed: bool = False):
        down, across = (across, down) if transposed else (down, across)
        return at(array, f"{down.counter} * {across.bound} + {across.counter}",
                  f"{last(down)}*{across.bound}+{last(across)}")

    def nest(inner: Scope, remaining: list[Loop]) -> list[str]:
        if remaining:
            return around(inner, remaining[0], lambda deeper: nest(deeper, remaining[1:]))
        target = cell(function.array(True, 0), rows, columns)
        factors = [cell(function.array(inner.chance(10), 10), *shape, inner.chance(20))
                   for shape in ((rows, terms), (terms, columns))]
        value = arithmetic(target, inner.pick("+", "+", "-"), arithmetic(factors[0], "*", factors[1]))
        return [f"{target} = {convert(inner, value, target.type)};"]

    return nest(scope, scope.random.sample(loops, 3) if scope.chance(60) else loops)

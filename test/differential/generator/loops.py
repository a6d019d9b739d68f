"""Loop headers. Each keeps its counter below a bound, from which the arrays' extents follow."""

from .function import LARGEST_COUNT
from .grammar import Rule
from .scope import Loop, Scope
from .values import I8, I32, I64, U8, U16, U32, U64, Type, Value, anything

HEADER = Rule()


def choose_bound(scope: Scope) -> str:
    """The loop that runs to n, and so meets every count, may be at any level."""
    has_n = any(loop.bound == "n" for loop in scope.loops)
    is_last = len(scope.loops) + 1 >= scope.function.depth
    if scope.chance(20 if has_n else 95 if is_last else 55):
        return "n"
    if scope.chance(70) and sum(loop.bound == "m" for loop in scope.loops) < 2:
        return scope.function.shape("m")
    return str(scope.pick(2, 3, 4, 5, 8) if scope.function.depth > 2 else scope.pick(3, 4, 7, 8, 16, 17, 32))


def counter(scope: Scope, bound: str, types: tuple[Type, ...] = (I32, U32, I64, U64)) -> Value:
    type = scope.random.choice(types)
    if scope.function.count_type in types and scope.chance(60):
        type = scope.function.count_type
    elif bound != "n" and len(types) > 2 and scope.chance(30):
        type = scope.pick(I8, U8, U16)
    return Value(scope.function.fresh_name("i"), type, 0, LARGEST_COUNT if bound == "n" else 32)


@HEADER.production(40)
def upwards(scope: Scope, bound: str):
    i = counter(scope, bound)
    return Loop(f"for ({i.type.name} {i} = 0; {i} {scope.pick('<', '<', '!=')} {bound}; {i}++) {{", i, bound)


@HEADER.production(8)
def from_offset(scope: Scope, bound: str):
    i = counter(scope, bound)
    first = scope.pick(1, 1, 2, 3, 4, 8, 17) if bound == "n" else 1
    return Loop(f"for ({i.type.name} {i} = {first}; {i} < {bound}; {i}++) {{", i, bound, first)


@HEADER.production(3)
def inclusive(scope: Scope, bound: str):
    i = counter(scope, bound, (I32, I64))
    return Loop(f"for ({i.type.name} {i} = 0; {i} <= ({i.type.name}){bound} - 1; {i}++) {{", i, bound)


@HEADER.production(6)
def stepped(scope: Scope, bound: str):
    i, step = counter(scope, bound), scope.pick(2, 2, 3, 4, None)
    step = step or f"{scope.function.shape('k')} + 1"
    return Loop(f"for ({i.type.name} {i} = 0; {i} < {bound}; {i} += {step}) {{", i, bound)


@HEADER.production(6)
def downwards(scope: Scope, bound: str):
    i, step = counter(scope, bound, (I32, I64)), scope.pick(1, 1, 1, 2, 3)
    return Loop(f"for ({i.type.name} {i} = ({i.type.name}){bound} - 1; {i} >= 0; {i} -= {step}) {{", i, bound)


@HEADER.production(4)
def countdown(scope: Scope, bound: str):
    i = counter(scope, bound)
    return Loop(f"for ({i.type.name} {i} = {bound}; {i}-- > 0;) {{", i, bound)


@HEADER.production(3)
def tested_at_the_bottom(scope: Scope, bound: str):
    i = counter(scope, bound)
    return Loop(f"if ({bound} > 0) do {{", i, bound, closing=f"}} while (++{i} < {bound});",
                before=[f"{i.type.name} {i} = 0;"])


@HEADER.production(7)
def moving_pointer(scope: Scope, bound: str):
    array, p = scope.function.array(False, 30), scope.function.fresh_name("p")
    array.extents.append(bound)
    position = Value(f"(int64_t)({p} - {array.name})", I64, 0, LARGEST_COUNT)
    test = f"{p} {scope.pick('!=', '<')} {array.name} + {bound}"
    return Loop(f"for ({array.pointer_type}{p} = {array.name}; {test}; {p}++) {{", position, bound,
                values=(anything(f"(*{p})", array.type),))


@HEADER.production(18)
def triangular(scope: Scope, _bound: str):
    if not scope.loops:
        return None
    outer = scope.random.choice(scope.loops)
    i, edge = counter(scope, outer.bound), outer.counter
    start, test = scope.pick((0, f"< {edge}"), (0, f"<= {edge}"), (edge, f"< {outer.bound}"),
                             (f"{edge} + 1", f"< {outer.bound}"))
    return Loop(f"for ({i.type.name} {i} = {start}; {i} {test}; {i}++) {{", i, outer.bound)

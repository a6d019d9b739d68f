"""Carried values that each iteration stores or reads: best paths, filled gaps, runs and groups."""

from .expressions import condition, convert
from .scope import Scope
from .statements import carry, keep
from .subscripts import at, last, plain_element
from .values import I32, I64, U8, U16, U32, U64, anything, arithmetic, literal


def best_path(scope: Scope) -> list[str]:
    """Terms are small and the count is bounded, so nothing overflows."""
    type, toll = scope.pick(I32, I32, I64), scope.pick("1", "-2", "0", f"(int){scope.function.shape('k')}")
    best = carry(scope, type, literal(scope.pick(0, 5, -1000)))
    own = f"({type.name})(int16_t){convert(scope, plain_element(scope), I32)}"
    update = f"{scope.pick('MAX', 'MIN')}({best} - {toll}, {own})"
    restart = f"{condition(scope, 0)} ? {own} : " if scope.chance(40) else ""
    return [f"{best} = {restart}{update};", keep(scope, best)]


def filled_gaps(scope: Scope) -> list[str]:
    value = plain_element(scope)
    latest = carry(scope, value.type)
    return scope.random.sample([f"if ({condition(scope, 0)}) {latest} = {value};", keep(scope, latest)], 2)


def run_length(scope: Scope) -> list[str]:
    type = scope.pick(U8, U16, U32, U64)
    run, longest = carry(scope, type), carry(scope, type)
    return [f"{run} = {condition(scope, 0)} ? {run} + {scope.pick(1, 1, 3)}u : {scope.pick(0, 0, 1)}u;",
            f"{longest} = MAX({longest}, {run});" if scope.chance(60) else keep(scope, run)]


def stored_hash(scope: Scope) -> list[str]:
    state = carry(scope, scope.pick(U8, U32, U64))
    term = convert(scope, plain_element(scope), U32) if scope.chance(70) else "12345u"
    return scope.random.sample([f"{state} = {state} * {scope.pick(31, 2, 1664525)}u + {term};",
                                keep(scope, state)], 2)


def groups(scope: Scope) -> list[str]:
    """Neighbouring iterations share an element, which they update or read."""
    walker, size, offset = scope.loops[-1], scope.pick(2, 4, 8, 8, 32), scope.pick(0, 0, 0, 3)
    position, written = f"({walker.counter} + {offset})", scope.chance(60)
    shared = at(scope.function.array(written, 0), f"{position} / {size}",
                f"({last(walker)}+{offset})/{size}+1")
    if not written:
        return [keep(scope, arithmetic(shared, "+", plain_element(scope)))]
    term = anything(f"((unsigned)({condition(scope, 0)}) << {position} % {size})", U32)
    if not shared.type.floating and scope.chance(50):
        return [f"{shared} |= {term};"]
    return [f"{shared} = {convert(scope, arithmetic(shared, '+', plain_element(scope)), shared.type)};"]

"""Loops that leave when they meet something in their data."""

from .expressions import condition
from .loops import counter
from .scope import Loop, Scope
from .statements import block, leave, narrow_sum, some_type, sum_up
from .subscripts import plain_element
from .values import U8, anything, cast


def until_sentinel(scope: Scope, bound: str) -> Loop:
    """A count, if there is one, runs beyond the text."""
    i, text = counter(scope, bound), scope.function.terminated_text(some_type(scope))
    count = f"{i} < n + 999 && " if scope.chance(30) else ""
    return Loop(f"for ({i.type.name} {i} = 0; {count}{text.name}[{i}]; {i}++) {{", i, bound,
                values=(anything(f"{text.name}[{i}]", text.type),))


def rare_condition(scope: Scope) -> str:
    """Seldom true of varied data, so that the search runs for a while."""
    value = plain_element(scope)
    if scope.chance(15):
        return condition(scope)
    if scope.chance(25):
        return f"{value} {scope.pick('==', '==', '!=')} {plain_element(scope)}"
    if value.type.floating:
        return scope.pick(f"{value} > 99", f"{value} != {value}", f"!({value} >= -99)", f"{value} == 0")
    return scope.pick(f"{value} == {scope.function.invariant()}", f"{cast(value, U8)} == 3",
                      f"{cast(value, U8)} > 253", f"{value} == 2 || {value} == 34")


def search_body(scope: Scope) -> list[str]:
    pieces = [leave(scope, rare_condition(scope), scope.pick("break;", "return;"))
              for _ in range(scope.pick(1, 1, 1, 2, 3))]
    if scope.chance(55):
        work = block(scope, 1) if scope.chance(60) else scope.pick(sum_up, narrow_sum)(scope)
        pieces.insert(scope.random.randint(0, len(pieces)), work)
    return [line for piece in pieces for line in piece]

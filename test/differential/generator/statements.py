"""Statements, each a list of lines."""

from collections.abc import Callable

from .expressions import condition, convert, expression, operand
from .function import indent
from .grammar import Rule
from .loops import HEADER, choose_bound
from .scope import Loop, Scope
from .subscripts import element, plain_element
from .values import (I8, I16, I32, I64, U8, U16, U32, U64, Type, Value, anything, arithmetic, bitwise, cast,
                     literal, select)

STATEMENT = Rule()
# No variable is updated more often than this in one call.
MOST_UPDATES = 1 << 21


def around(scope: Scope, header: Loop, write_body: Callable[[Scope], list[str]]) -> list[str]:
    inner = scope.inside(header)
    scope.function.limit_work([each.bound for each in inner.loops])
    body = write_body(inner) + header.at_end_of_body
    return [*header.before, header.opening, *indent(body), header.closing, *header.after]


def loop(scope: Scope) -> list[str]:
    def body(inner: Scope) -> list[str]:
        if len(inner.loops) >= scope.function.depth:
            return block(inner, scope.pick(1, 1, 1, 2, 2, 3))
        lines = block(inner, scope.pick(0, 0, 0, 1)) + loop(inner)
        return lines + (loop(inner) if scope.chance(8) else block(inner, scope.pick(0, 0, 0, 1)))

    return around(scope, HEADER(scope, choose_bound(scope)), body)


def block(scope: Scope, statements: int) -> list[str]:
    return [line for _ in range(statements) for line in STATEMENT(scope)]


def branch(scope: Scope) -> list[str]:
    return indent(block(scope.under_condition(), scope.pick(1, 1, 2)))


def some_type(scope: Scope) -> Type:
    return scope.random.choice(scope.function.types)


def keep(scope: Scope, value: Value) -> str:
    """A statement that makes a value observable."""
    if not scope.loops:
        return scope.function.report(value)
    target = element(scope, scope.function.array(True, 15, value.type))
    return f"{target} = {convert(scope, value, target.type)};"


def carry(scope: Scope, type: Type, start: Value | None = None, live_out: bool = True) -> Value:
    """A variable declared before one of the loops around, and kept after it."""
    owner = scope.some_loop()
    variable = anything(scope.function.fresh_name("c"), type)
    if start is None:
        start = expression(owner.outside, type, 0) if scope.chance(40) else literal(scope.pick(0, 0, 1))
    owner.before.append(f"{type.name} {variable} = {start};")
    if live_out:
        owner.after.append(keep(owner.outside, variable))
    return variable


def in_reach(scope: Scope, value: Value) -> list[str]:
    """Offers a value to the rest of the block, and uses it once."""
    scope.values += (value,)
    return [keep(scope, arithmetic(value, scope.pick("+", "-"), operand(scope, value.type, 1)))]


def leave(scope: Scope, test: str, jump: str) -> list[str]:
    return [f"if ({test}) {{", f"  {scope.function.report(scope.loops[-1].counter)}", f"  {jump}", "}"]


@STATEMENT.production(30)
def store(scope: Scope):
    target = element(scope, scope.function.array(True, 25))
    return [f"{target} = {expression(scope, target.type)};"]


@STATEMENT.production(14)
def update_in_memory(scope: Scope):
    target = element(scope, scope.function.array(True, 25))
    symbol = scope.pick("+", "+", "-", "*")
    return [f"{target} = {arithmetic(target, symbol, operand(scope, target.type, 1))};"]


@STATEMENT.production(4)
def interleaved_stores(scope: Scope):
    array, walker, factor = scope.function.array(True, 10), scope.loops[-1], scope.pick(2, 3, 4)
    members = scope.random.sample(range(factor), scope.pick(factor, factor, factor - 1))
    array.extents.append(f"{factor}*({walker.bound}-1)+{max(members) + 1}")
    return [f"{array.name}[{factor} * {walker.counter} + {member}] = {expression(scope, array.type, 1)};"
            for member in members]


@STATEMENT.production(5)
def temporary(scope: Scope):
    value = expression(scope, some_type(scope))
    named = Value(scope.function.fresh_name("t"), value.type, value.low, value.high)
    return [f"{value.type.name} {named} = {value};", *in_reach(scope, named)]


@STATEMENT.production(13)
def conditional(scope: Scope):
    if scope.conditions >= 2:
        return None
    lines = [f"if ({condition(scope)}) {{", *branch(scope)]
    return [*lines, "} else {", *branch(scope), "}"] if scope.chance(35) else [*lines, "}"]


@STATEMENT.production(2)
def switch(scope: Scope):
    if scope.conditions:
        return None
    lines = [f"switch ({operand(scope, I32, 0)} & 3) {{"]
    for label in scope.random.sample(["case 0", "case 1", "case 2", "default"], scope.pick(2, 3)):
        lines += [f"{label}: {{", *branch(scope), *(["  break;"] if scope.chance(75) else []), "}"]
    return [*lines, "}"]


@STATEMENT.production(12)
def sum_up(scope: Scope):
    type, symbol = some_type(scope), scope.pick("+", "+", "+", "-")
    term = operand(scope, type, 2)
    cannot_overflow = not type.floating and I64.holds(term.low * MOST_UPDATES, term.high * MOST_UPDATES)
    if cannot_overflow and scope.chance(30):
        return [f"{carry(scope, I64, literal(3))} {symbol}= {term};"]
    total = carry(scope, type)
    operands = (total, term) if symbol == "-" or scope.chance(70) else (term, total)
    return [f"{total} = {arithmetic(operands[0], symbol, operands[1])};"]


@STATEMENT.production(4)
def fold_bits(scope: Scope):
    if (type := some_type(scope)).floating:
        return None
    total = carry(scope, type)
    return [f"{total} = {bitwise(total, scope.pick('&', '|', '^'), operand(scope, type, 1))};"]


@STATEMENT.production(2)
def product(scope: Scope):
    type = some_type(scope)
    if type.floating and not scope.function.may_round():
        return None
    factor, total = operand(scope, type, 0), carry(scope, type, literal(1))
    if not type.floating:
        factor = bitwise(factor, "|", literal(1))
    return [f"{total} = {arithmetic(total, '*', factor)};"]


@STATEMENT.production(4)
def extreme(scope: Scope):
    value = expression(scope, some_type(scope), 1)
    best = carry(scope, value.type)
    test = f"{value} {scope.pick('<', '>', '<=', '>=')} {best}"
    return [f"{best} = {select(test, value, best)};"]


@STATEMENT.production(2)
def position_of_extreme(scope: Scope):
    """A negated test takes NaNs, where the plain one passes them over."""
    value, here = plain_element(scope), scope.loops[-1].counter
    best, position = carry(scope, value.type), carry(scope, scope.pick(here.type, I32))
    test = f"{value} {scope.pick('<', '>', '<=', '>=')} {best}"
    return [f"if ({f'!({test})' if scope.chance(15) else test}) {{ {best} = {value}; {position} = {here}; }}"]


@STATEMENT.production(3)
def any_of(scope: Scope):
    return [f"if ({condition(scope)}) {carry(scope, I32)} = {scope.pick(1, 5)};"]


@STATEMENT.production(3)
def find_position(scope: Scope):
    position = scope.loops[-1].counter
    return [f"if ({condition(scope)}) {carry(scope, scope.pick(position.type, I32))} = {position};"]


@STATEMENT.production(3)
def last_value(scope: Scope):
    type = some_type(scope)
    return [f"{carry(scope, type)} = {expression(scope, type, 1)};"]


@STATEMENT.production(5)
def delay(scope: Scope):
    """A value from one, two or three iterations ago."""
    type = some_type(scope)
    line = [carry(scope, type, live_out=scope.chance(40)) for _ in range(scope.pick(1, 1, 1, 2, 3))]
    newest = expression(scope, type, 1)
    shifts = [f"{older} = {newer};" for older, newer in zip(line, [*line[1:], newest])]
    return in_reach(scope, line[0]) + shifts


@STATEMENT.production(5)
def induction(scope: Scope):
    type = some_type(scope)
    variable = carry(scope, type, live_out=scope.chance(50))
    step = scope.function.invariant() if scope.chance(40) else literal(scope.pick(1, 3, -2))
    step = convert(scope, step, type)
    scope.loops[-1].at_end_of_body.append(f"{variable} = {arithmetic(variable, '+', step)};")
    return in_reach(scope, variable)


@STATEMENT.production(1)
def running_total(scope: Scope):
    total = carry(scope, some_type(scope))
    return [f"{total} = {arithmetic(total, '+', operand(scope, total.type, 0))};", *in_reach(scope, total)]


@STATEMENT.production(1)
def polynomial_hash(scope: Scope):
    state = carry(scope, scope.pick(U32, U32, U64, U16))
    base = scope.pick(3, 31, 33, 256, 65599, None) or convert(scope, scope.function.invariant(), U32)
    return [f"{state} = {state} * (uint32_t){base} + {cast(operand(scope, U32, 0), U32)};"]


@STATEMENT.production(1)
def checksum(scope: Scope):
    """Sums of sums, as in Adler's and Fletcher's, updated in any order."""
    sums = [carry(scope, scope.pick(U32, U32, U32, U16, U64)) for _ in range(scope.pick(2, 2, 3))]
    terms = [narrow_element(scope), *sums]
    lines = [f"{total} = {arithmetic(total, '+', term)};" for total, term in zip(sums, terms)]
    return lines if scope.chance(70) else scope.random.sample(lines, len(lines))


def narrow_element(scope: Scope) -> Value:
    type = scope.pick(U8, U8, I8, I16, U16)
    return convert(scope, plain_element(scope, type), type)


@STATEMENT.production(2)
def narrow_sum(scope: Scope):
    """Elements, counts, products or distances, into a wider total."""
    a = narrow_element(scope)
    if scope.chance(35):
        term = scope.pick(a, select(f"{a} > 1", literal(1), literal(0)))
    elif scope.chance(50):
        term = arithmetic(a, "*", narrow_element(scope))
    else:
        gap = arithmetic(a, "-", narrow_element(scope))
        term = Value(f"abs{gap}", I32, 0, max(-gap.low, gap.high))
    total = carry(scope, scope.pick(U32, I32, I64, U64))
    return [f"{total} = {arithmetic(total, '+', term)};"]


@STATEMENT.production(4)
def store_through_cursor(scope: Scope):
    """Under a condition, this compresses."""
    walker, array, cursor = scope.loops[-1], scope.function.array(True, 10), scope.function.fresh_name("q")
    array.extents.append(walker.bound)
    walker.before.append(f"{array.pointer_type}{cursor} = {array.name};")
    return [f"*{cursor}++ = {expression(scope, array.type)};"]


@STATEMENT.production(2)
def countable_exit(scope: Scope):
    return [f"if ({scope.loops[-1].counter} {scope.pick('==', '>')} 4 * {scope.function.shape('k')}) break;"]


@STATEMENT.production(3)
def data_dependent_exit(scope: Scope):
    """Equality with an invariant is rare, so the loop often runs for a while first."""
    key = scope.function.invariant()
    return leave(scope, f"{expression(scope, key.type, 0)} == {key}",
                 scope.pick("break;", "break;", "continue;", "return;"))

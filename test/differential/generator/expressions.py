"""Expressions and conditions."""

from .grammar import Rule
from .scope import Scope
from .subscripts import element
from .values import (I32, I64, U32, Type, Value, anything, arithmetic, bitwise, cast, common_type, literal,
                     select, unsigned_of, within)

LEAF = Rule()
INTEGER = Rule()
FLOATING = Rule()
CONDITION = Rule()


def operand(scope: Scope, type: Type, depth: int) -> Value:
    """Floating point of exactly `type`, or an integer of any width, as C's promotions leave it."""
    if depth <= 0 or scope.chance(20):
        value = LEAF(scope)
        return value if not (type.floating or value.type.floating) else convert(scope, value, type)
    return (FLOATING if type.floating else INTEGER)(scope, type, depth - 1)


def expression(scope: Scope, type: Type, depth: int = 2) -> Value:
    return convert(scope, operand(scope, type, depth), type)


def convert(scope: Scope, value: Value, type: Type) -> Value:
    if value.type.floating and not type.floating:
        return cast(Value(f"({value} > -100 && {value} < 100 ? (int){value} : 7)", I32, -100, 100), type)
    if type.floating and not value.type.floating and max(-value.low, value.high) > 7:
        value = value if scope.function.may_round() else bitwise(value, "&", literal(7))
    return cast(value, type)


def condition(scope: Scope, depth: int = 1) -> str:
    return CONDITION(scope, depth)


@LEAF.production(55)
def input_element(scope: Scope):
    return element(scope, scope.function.array(False, 50))


@LEAF.production(8)
def output_element(scope: Scope):
    return element(scope, scope.function.array(True, 100))


@LEAF.production(45)
def value_in_reach(scope: Scope):
    return scope.random.choice(scope.values) if scope.values else None


@LEAF.production(6)
def loop_counter(scope: Scope):
    return scope.some_loop().counter if scope.loops else None


@LEAF.production(9)
def invariant(scope: Scope):
    return scope.function.invariant()


@LEAF.production(9)
def constant(scope: Scope):
    return literal(scope.pick(1, 2, 3, -1, 5, 7))


@INTEGER.production(45)
@FLOATING.production(60)
def sum_or_product(scope: Scope, type: Type, depth: int):
    symbol = scope.pick("+", "+", "-", "*")
    return arithmetic(operand(scope, type, depth), symbol, operand(scope, type, depth))


@INTEGER.production(8)
@FLOATING.production(8)
def selection(scope: Scope, type: Type, depth: int):
    return select(condition(scope, 0), operand(scope, type, depth), operand(scope, type, depth))


@INTEGER.production(8)
@FLOATING.production(8)
def smaller_or_larger(scope: Scope, type: Type, depth: int):
    a, b = operand(scope, type, depth), operand(scope, type, 0)
    return select(f"{a} {scope.pick('<', '>', '<=', '>=')} {b}", a, b)


@INTEGER.production(15)
def logic(scope: Scope, type: Type, depth: int):
    return bitwise(operand(scope, type, depth), scope.pick("&", "|", "^"), operand(scope, type, depth))


@INTEGER.production(10)
def shift_right(scope: Scope, type: Type, depth: int):
    value, bits = operand(scope, type, depth), scope.pick(1, 2, 4, 7, 8, 15, 16, 31)
    return Value(f"({value} >> {bits})", common_type(value.type), value.low >> bits, value.high >> bits)


@INTEGER.production(4)
def variable_shift(scope: Scope, type: Type, depth: int):
    value = operand(scope, type, depth)
    value, bits = cast(value, unsigned_of(value.type)), bitwise(operand(scope, type, 0), "&", literal(15))
    return anything(f"({value} {scope.pick('<<', '>>')} {bits})", value.type)


@INTEGER.production(3)
def division_by_constant(scope: Scope, type: Type, depth: int):
    value = operand(scope, type, depth)
    return Value(f"({value} {scope.pick('/', '%')} {scope.pick(2, 3, 7, 10, 255)})", common_type(value.type),
                 min(value.low, 0), max(value.high, 0))


@INTEGER.production(3)
def guarded_division(scope: Scope, type: Type, depth: int):
    value, divisor = operand(scope, type, depth), operand(scope, type, 0)
    quotient = anything(f"{value} {scope.pick('/', '%')} {divisor}", common_type(value.type, divisor.type))
    return select(f"{divisor} > 0", quotient, literal(1))


@INTEGER.production(4)
def clamp(scope: Scope, type: Type, depth: int):
    value = cast(operand(scope, type, depth), I32)
    low, high = scope.pick((0, 255), (-128, 127), (-32768, 32767))
    return Value(f"({value} < {low} ? {low} : {value} > {high} ? {high} : {value})", I32, low, high)


@INTEGER.production(3)
def magnitude(scope: Scope, type: Type, depth: int):
    value = operand(scope, type, depth)
    return select(f"{value} < 0", arithmetic(literal(0), "-", value), value)


@INTEGER.production(5)
def change_of_width(scope: Scope, type: Type, depth: int):
    return cast(operand(scope, type, depth), scope.pick(type, type, I64, U32))


@INTEGER.production(3)
def bit_function(scope: Scope, type: Type, depth: int):
    value = cast(operand(scope, type, depth), U32)
    return scope.pick(Value(f"__builtin_popcount({value})", I32, 0, 32),
                      anything(f"__builtin_bswap32({value})", U32),
                      Value(f"__builtin_clz({value} | 1)", I32, 0, 31))


@INTEGER.production(3)
def truth_value(scope: Scope, _type: Type, _depth: int):
    return within(f"({condition(scope, 0)})", I32, 0, 1)


def library_call(name: str, type: Type, *arguments: Value) -> Value:
    return anything(f"{name}{'f' if type.bits == 32 else ''}({', '.join(map(str, arguments))})", type)


@FLOATING.production(8)
def exact_function(scope: Scope, type: Type, depth: int):
    name = scope.pick("fabs", "fabs", "floor", "ceil", "trunc")
    return library_call(name, type, operand(scope, type, depth))


@FLOATING.production(4)
def negation(scope: Scope, type: Type, depth: int):
    return anything(f"(-{operand(scope, type, depth)})", type)


@FLOATING.production(3)
def library_extreme(scope: Scope, type: Type, depth: int):
    """Adding zero hides which zero was chosen, which C leaves open."""
    name = scope.pick("fmin", "fmax")
    extreme = library_call(name, type, operand(scope, type, depth), operand(scope, type, 0))
    return arithmetic(extreme, "+", literal(0))


@FLOATING.production(12)
def rounding_operation(scope: Scope, type: Type, depth: int):
    if not scope.function.may_round():
        return None
    value = operand(scope, type, depth)
    if scope.chance(30):
        return library_call("sqrt", type, value)
    return anything(f"({value} / {operand(scope, type, 0)})", type)


@CONDITION.production(60)
def comparison(scope: Scope, depth: int):
    type = scope.random.choice(scope.function.types)
    left = operand(scope, type, depth if scope.chance(30) else 0)
    right = operand(scope, type, 0) if scope.chance(60) else literal(scope.pick(0, 0, 1, 2, 100))
    return f"{left} {scope.pick('<', '>', '<=', '>=', '==', '!=')} {right}"


@CONDITION.production(8)
def position_test(scope: Scope, _depth: int):
    if not scope.loops:
        return None
    i = scope.some_loop().counter
    return scope.pick(f"{i} & 1", f"{i} % 3 == 0", f"{i} == 0", f"{i} > 4", None) \
        or f"{i} < {scope.function.shape('k')}"


@CONDITION.production(5)
def invariant_test(scope: Scope, _depth: int):
    return f"{scope.function.invariant()} > 0"


@CONDITION.production(12)
def compound(scope: Scope, depth: int):
    if depth <= 0:
        return None
    return f"({condition(scope, 0)}) {scope.pick('&&', '||')} {scope.pick('', '!')}({condition(scope, 0)})"

"""C's arithmetic types and expressions. An integer expression knows its range, so none can overflow."""

import operator
from dataclasses import dataclass


@dataclass(frozen=True)
class Type:
    name: str
    bits: int
    signed: bool = True
    floating: bool = False

    @property
    def low(self) -> int:
        return -(1 << self.bits - 1) if self.signed else 0

    @property
    def high(self) -> int:
        return self.low + (1 << self.bits) - 1

    def holds(self, low: int, high: int) -> bool:
        return self.low <= low and high <= self.high


def integer_type(bits: int, signed: bool) -> Type:
    return Type(f"{'' if signed else 'u'}int{bits}_t", bits, signed)


INTEGERS = [integer_type(bits, signed) for bits in (8, 16, 32, 64) for signed in (True, False)]
I8, U8, I16, U16, I32, U32, I64, U64 = INTEGERS
FLOAT, DOUBLE = Type("float", 32, floating=True), Type("double", 64, floating=True)


@dataclass(frozen=True)
class Value:
    # Needs no parentheses as an operand.
    text: str
    type: Type
    low: int
    high: int

    def __str__(self) -> str:
        return self.text


def anything(text: str, type: Type) -> Value:
    return Value(text, type, type.low, type.high)


def within(text: str, type: Type, low: int, high: int) -> Value:
    """A result that wraps if it does not fit."""
    return Value(text, type, low, high) if type.holds(low, high) else anything(text, type)


def literal(number: int) -> Value:
    return Value(str(number) if number >= 0 else f"({number})", I32, number, number)


def cast(value: Value, type: Type) -> Value:
    """Not from floating point to an integer, which may be undefined."""
    assert type.floating or not value.type.floating
    return value if value.type == type else within(f"({type.name}){value}", type, value.low, value.high)


def common_type(*types: Type) -> Type:
    return max((I32, *types), key=lambda type: (type.floating, type.bits, not type.signed))


def unsigned_of(type: Type) -> Type:
    return integer_type(max(type.bits, 32), False)


def arithmetic(left: Value, symbol: str, right: Value) -> Value:
    """+, - or *: signed where the ranges rule out overflow, and otherwise unsigned."""
    type = common_type(left.type, right.type)
    apply = {"+": operator.add, "-": operator.sub, "*": operator.mul}[symbol]
    corners = [apply(a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    if type.signed and not type.floating and not type.holds(min(corners), max(corners)):
        return anything(f"({type.name})({cast(left, unsigned_of(type))} {symbol} {right})", type)
    return within(f"({left} {symbol} {right})", type, min(corners), max(corners))


def bitwise(left: Value, symbol: str, right: Value) -> Value:
    text, type = f"({left} {symbol} {right})", common_type(left.type, right.type)
    if symbol == "&" and right.low >= 0:
        return Value(text, type, 0, right.high)
    if left.low >= 0 and right.low >= 0:
        return Value(text, type, 0, (1 << max(left.high, right.high).bit_length()) - 1)
    return anything(text, type)


def select(condition: str, yes: Value, no: Value) -> Value:
    return within(f"({condition} ? {yes} : {no})", common_type(yes.type, no.type), min(yes.low, no.low),
                  max(yes.high, no.high))

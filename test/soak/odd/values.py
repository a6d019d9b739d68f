"""Expressions and memory accesses."""

from .function import Function, Type, Value

WORD = Type("i64")
TRUTH = Type("i1")
INTEGER_TESTS = "eq ne slt sle sgt sge ult ule ugt uge".split()
FLOATING_TESTS = "oeq one olt ole ogt oge ult ugt une".split()


def convert(function: Function, value: Value, type: Type) -> Value:
    if value.type == type:
        return value
    if value.type.lanes:
        lane = function.random.randrange(value.type.lanes)
        return convert(function,
                       function.make(Type(value.type.element), f"extractelement {value}, i32 {lane}"),
                       type)
    if type.lanes:
        element = convert(function, value, Type(type.element))
        return function.make(type, f"insertelement {function.literal(type, 3)}, {element}, i32 1")
    if value.type.floating:
        return convert(function, function.call(Type("i32"), "fptosi.sat", value), type)
    if type.floating:
        return function.make(type, f"sitofp {convert(function, value, Type('i16'))} to {type}")
    cast = "trunc" if value.type.bits > type.bits else function.pick("sext", "zext")
    return function.make(type, f"{cast} {value} to {type}")


def stored(function: Function, value: Value) -> Value:
    """Without NaNs, whose bits are left open. The sum normalises an x87 number."""
    if not value.type.floating:
        return value
    if value.type.element == "x86_fp80":
        value = function.make(value.type, f"fadd {value}, {function.literal(value.type, 1).name}")
    ordered = function.make(value.type.truth, f"fcmp ord {value}, {value.name}")
    return function.make(value.type, f"select {ordered}, {value}, {function.literal(value.type, 7)}")


def subscript(function: Function) -> str:
    """At most 1300 either way."""
    index = function.loops[-1].index.name if function.chance(90) else "5"
    if function.chance(25):
        index = function.value(f"mul nsw i64 {index}, {function.pick(2, 3, -1, -2)}")
    if function.chance(40):
        index = function.value(f"add nsw i64 {index}, {function.pick(*function.loops).index.name}"
                               if function.chance(40)
                               else f"add i64 {index}, {function.pick(1, -1, 2, 4, -9)}")
    return function.value(f"and i64 {index}, {function.pick(7, 63)}") if function.chance(6) else index


def address(function: Function, type: Type, base: str) -> str:
    """A type that does not fill its bytes may be read only where it was written, so it has its own array."""
    if not type.floating and type.bits % 8:
        array = f"@{function.name}.{type}"
        function.declarations.add(f"{array} = global [4096 x {type}] zeroinitializer")
        middle = f"getelementptr ({type}, ptr {array}, i64 2048)"
        index = subscript(function)
        return "ptr " + function.value(f"getelementptr inbounds {type}, ptr {middle}, i64 {index}")
    loop = function.loops[-1]
    if loop.cursor and loop.pace % alignment(type) == 0 and function.chance(60):
        return str(loop.cursor)
    pointer, promise = function.dialect.pointer, function.pick("inbounds ", "inbounds ", "")
    return f"{pointer} " + function.value(f"getelementptr {promise}{type}, {pointer} {base}, "
                                          f"i64 {subscript(function)}")


def alignment(type: Type) -> int:
    return {"i16": 2, "i32": 4, "float": 4, "i64": 8, "double": 8}.get(type.element, 1)


def load(function: Function, type: Type, manner: str = "") -> Value:
    place = address(function, type, function.pick("%a", "%b", "%b", "%b"))
    return function.make(type, f"load {manner}{type}, {place}, align {alignment(type)}")


def store(function: Function, value: Value, manner: str = "") -> None:
    place = address(function, value.type, function.pick("%a", "%a", "%a", "%a", "%b"))
    function.emit(f"store {manner}{stored(function, value)}, {place}, align {alignment(value.type)}")


def leaf(function: Function, type: Type) -> Value:
    kind = function.pick("load", "load", "load", "counter", "counter", "literal", "argument", "variable")
    if kind == "literal":
        top = 0 if type.floating else 1 << (type.bits - 1)
        return function.literal(type, function.pick(0, 1, -1, 2, 3, 17, top, top - 1))
    if kind == "counter":
        value = function.pick(*function.loops).counter
    elif kind == "argument":
        value = Value(function.pick("%n", "%x"), WORD)
    elif kind == "variable" and function.variables:
        value = function.read(function.pick(*function.variables))
    else:
        value = load(function, type if function.chance(70) else function.pick(*function.types))
    return convert(function, value, type)


def compare(function: Function, left: Value, right: Value) -> Value:
    test = (f"fcmp {function.pick(*FLOATING_TESTS)}" if left.type.floating
            else f"icmp {function.pick(*INTEGER_TESTS)}")
    return function.make(left.type.truth, f"{test} {left}, {right.name}")


def condition(function: Function) -> str:
    if function.chance(40):
        counter = function.pick(*function.loops).counter
        bound = (function.literal(counter.type, function.pick(0, 1, 2, 9, -1)) if function.chance(50)
                 else convert(function, Value(function.pick("%n", "%x"), WORD), counter.type))
        return compare(function, counter, bound).name
    type = Type(function.pick(*function.types).element)
    return compare(function, expression(function, type, 1), leaf(function, type)).name


def divide(function: Function, left: Value, right: Value) -> Value:
    type, signed = left.type, left.type.bits > 1 and function.chance(50)
    divisor = function.call(type, "smax" if signed else "umax", right, function.literal(type, 1))
    operation = ("s" if signed else "u") + function.pick("div", "rem")
    return function.make(type, f"{operation} {left}, {divisor.name}")


def guarded_sum(function: Function, left: Value, right: Value) -> Value:
    """Poison that is computed but never chosen."""
    fits = function.make(left.type.truth, f"icmp uge {left}, {right.name}")
    difference = function.make(left.type, f"sub nuw {left}, {right.name}")
    return function.make(left.type, f"select {fits}, {difference}, {right}")


def intrinsic(function: Function, left: Value, right: Value) -> Value:
    """One that has a single right result."""
    type = left.type
    if type.floating:
        name = function.pick("fabs", "floor", "trunc", "rint", "round", "sqrt", "fma", "maximum", "ldexp")
        exponent = function.literal(Type("i32", type.lanes), 3)
        return function.call(type, name, left,
                             *{"fma": [right, left], "maximum": [right], "ldexp": [exponent]}.get(name, []))
    name = function.pick("fshl", "ctpop", "ctlz", "cttz", "abs", "bitreverse", "uadd.sat", "usub.sat",
                         "sadd.sat",
                         "ssub.sat", "uadd.with.overflow", "smul.with.overflow")
    if name.endswith("overflow"):
        pair = function.call(f"{{{type}, {type.truth}}}", name, left, right)
        result = function.make(type, f"extractvalue {pair}, 0")
        overflowed = function.make(type.truth, f"extractvalue {pair}, 1")
        return function.make(type, f"select {overflowed}, {left}, {result}")
    if name.endswith("sat") or name == "fshl":
        return function.call(type, name, left, right, *([left] if name == "fshl" else []))
    changed = function.call(type, name, right, *(["i1 false"] if name in ("ctlz", "cttz", "abs") else []))
    return function.make(type, f"add {left}, {changed.name}")


def combine(function: Function, left: Value, right: Value) -> Value:
    type = left.type
    if function.chance(12):
        return function.make(type, f"select {compare(function, left, right)}, {left}, {right}")
    if function.chance(10) and type.element != "x86_fp80" and not (
            function.strict or "intrinsic" in function.dialect.without):
        return intrinsic(function, left, right)
    if type.floating:
        operation = function.pick("fadd", "fadd", "fsub", "fmul")
        if function.strict:
            return function.call(type, f"experimental.constrained.{operation}", left, right,
                                 'metadata !"round.dynamic"', 'metadata !"fpexcept.strict"')
        return function.make(type, f"{operation} {left}, {right.name}")
    kind = function.pick(*["add"] * 5, "sub", "sub", "mul", "and", "or", "xor", "shift", "call", "call",
                         "rare")
    if kind == "shift":
        amount = type.constant(function.random.randrange(type.bits))
        shifted = function.value(f"{function.pick('shl', 'lshr', 'ashr')} {left}, {amount}")
        return function.make(type, f"{function.pick('add', 'xor')} {right}, {shifted}")
    if kind == "call":
        return function.call(type, function.pick("smin", "smax", "umin", "umax"), left, right)
    if kind == "rare":
        return function.pick(divide, guarded_sum)(function, left, right)
    return function.make(type, f"{kind} {left}, {right.name}")


def expression(function: Function, type: Type, depth: int) -> Value:
    if depth == 0 or function.chance(30):
        return leaf(function, type)
    own = type if function.chance(80) else function.pick(*function.types)
    return convert(function, combine(function, expression(function, own, depth - 1),
                                     expression(function, own, depth - 1)), type)

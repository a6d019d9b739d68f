"""Loops, statements, and the oddities that a loop may hold."""

from .function import Function, Loop, Type, Value
from .values import WORD, address, combine, condition, convert, expression, load, store

I32 = Type("i32")


def note(function: Function, callee: str = "note") -> str:
    """A call that adds a value to the driver's record of the order of events."""
    function.declarations.add(f"declare void @{callee}(i64)")
    return f"void @{callee}({expression(function, WORD, 0)}) {'strictfp' if function.strict else ''}"


def somewhere(function: Function) -> str:
    """Where a jump from the body may go. The counters still end their loops."""
    around = function.pick(*function.loops)
    return function.pick(function.loops[-1].exit, function.loops[-1].latch, around.exit, around.latch,
                         "finish")


def volatile(function: Function) -> None:
    store(function, load(function, I32, function.pick("volatile ", "")), function.pick("volatile ", ""))


def atomic(function: Function) -> None:
    place, value = address(function, I32, "%a"), expression(function, I32, 1)
    old = function.fresh("%old")
    function.emit(function.pick(f"{old} = atomicrmw add {place}, {value} monotonic, align 4",
                                f"store atomic {value}, {place} unordered, align 4", "fence acquire",
                                f"{old} = cmpxchg {place}, i32 0, {value} acq_rel acquire"))


def pinned_call(function: Function) -> None:
    attribute = function.pick("convergent", "noduplicate", "nounwind")
    function.attributes |= {attribute} & {"convergent"}
    function.emit(f"call {note(function)} {attribute}")


def token(function: Function) -> None:
    """The only controlled call in its function, since the two kinds of convergence do not mix."""
    function.oddities_left = 0
    if "convergent" not in function.attributes and not function.strict:
        anchor = function.value("call token @llvm.experimental.convergence.anchor()")
        function.attributes.add("convergent")
        function.emit(f'call {note(function)} convergent ["convergencectrl"(token {anchor})]')


def exception(function: Function) -> None:
    pad, normal, handler = (function.fresh(stem) for stem in ("pad", "normal", "handler"))
    windows = "windows" in function.dialect.triple
    routine = "__CxxFrameHandler3" if windows else "__gcc_personality_v0"
    function.personality = f"personality ptr @{routine}"
    function.declarations.add(f"declare i32 @{routine}(...)")
    function.emit(f"invoke {note(function)} to label %{normal} unwind label %{pad}")
    function.start(pad)
    if windows:
        dispatch = function.value(f"catchswitch within none [label %{handler}] unwind to caller")
        function.start(handler)
        caught = function.value(f"catchpad within {dispatch} [ptr null, i32 64, ptr null]")
        function.emit(f"catchret from {caught} to label %{somewhere(function)}")
    else:
        function.value("landingpad { ptr, i32 } cleanup")
        function.emit(f"br label %{somewhere(function)}")
    function.start(normal)


def callbr(function: Function) -> None:
    onward = function.fresh("onward")
    result = function.make(I32, f'callbr i32 asm sideeffect "", "=r,0,!i"({expression(function, I32, 0)}) '
                                f"{'strictfp' if function.strict else ''} "
                                f"to label %{onward} [label %{somewhere(function)}]")
    function.start(onward)
    store(function, result)


def indirectbr(function: Function) -> None:
    onward, other = function.fresh("onward"), somewhere(function)
    labels = ", ".join(f"ptr blockaddress(@{function.name}, %{label})" for label in (other, onward))
    chosen = function.value(f"select i1 {condition(function)}, {labels}")
    function.emit(f"indirectbr ptr {chosen}, [label %{onward}, label %{other}]")
    function.start(onward)


def irreducible(function: Function) -> None:
    """A cycle with two entries that goes round three times."""
    first, second, after = (function.fresh(stem) for stem in ("first", "second", "after"))
    left = function.slot(I32)
    function.write(left, Value("3", I32))
    function.emit(f"br i1 {condition(function)}, label %{first}, label %{second}")
    function.start(first)
    assignment(function)
    function.enter(second)
    assignment(function)
    fewer = function.make(I32, f"add nsw {function.read(left)}, -1")
    function.write(left, fewer)
    function.emit(f"br i1 {function.value(f'icmp eq {fewer}, 0')}, label %{after}, label %{first}")
    function.start(after)


def block_move(function: Function) -> None:
    to, size = address(function, WORD, "%a"), f"i64 {function.pick(0, 3, 8, 24)}"
    call = function.pick(f"memset({to}, {expression(function, Type('i8'), 0)}",
                         f"memmove({to}, {address(function, WORD, '%b')}")
    function.emit(f"call void @llvm.{call}, {size}, i1 false) {'strictfp' if function.strict else ''}")


ODDITIES = (volatile, atomic, pinned_call, token, exception, callbr, indirectbr, irreducible, block_move)


def assignment(function: Function) -> None:
    if function.variables and function.chance(55):
        variable = function.pick(*function.variables)
        value = expression(function, variable.type, 1)
        function.write(variable, combine(function, function.read(variable), value) if function.chance(75)
                       else value)
    else:
        store(function, expression(function, function.pick(*function.types), 2))


def branch(function: Function) -> None:
    then, otherwise, join = (function.fresh(stem) for stem in ("then", "else", "join"))
    if function.chance(25):
        chosen = function.value(f"and {expression(function, Type('i8'), 0)}, 7")
        leaving = f"i8 5, label %{somewhere(function)}" if function.chance(30) else ""
        function.emit(f"switch i8 {chosen}, label %{join} "
                      f"[i8 0, label %{then} i8 1, label %{otherwise} i8 3, label %{then} {leaving}]")
    else:
        function.emit(f"br i1 {condition(function)}, label %{then}, label %{otherwise}")
    function.start(then)
    statement(function)
    function.emit(f"br label %{join}")
    function.start(otherwise)
    if function.chance(40):
        assignment(function)
    function.enter(join)


def jump(function: Function) -> None:
    onward = function.fresh("onward")
    function.emit(f"br i1 {condition(function)}, label %{somewhere(function)}, label %{onward}")
    function.start(onward)


def statement(function: Function) -> None:
    if function.oddities_left and function.chance(50):
        function.oddities_left -= 1
        function.pick(*(each for each in ODDITIES if each.__name__ not in function.dialect.without))(function)
    else:
        function.pick(*[assignment] * 7, branch, branch, jump,
                      *[loop] * 2 * (len(function.loops) == 1))(function)


def trips(function: Function) -> Value:
    """From 0 to 70."""
    if function.chance(25):
        return function.literal(WORD, function.pick(1, 2, 3, 4, 7, 8, 16, 33))
    if function.loops:
        bound = function.pick("%n", function.loops[-1].index.name)
        return function.make(WORD, f"and i64 {bound}, 15")
    return Value("%n", WORD)


def course(function: Function) -> tuple[Value, int, Value, str, str]:
    """A counter's start, step and limit, the test under which it goes on, and the flags of its increment."""
    count = trips(function)
    if function.chance(30):
        # It may wrap. An odd step meets the limit within 256 iterations, and every test here fails there.
        type, step = Type(function.pick("i1", "i3", "i7", "i8", "i8")), function.pick(1, 1, 1, -1, 3)
        start = convert(function, Value(function.pick("%x", "0", "120", "250"), WORD), type)
        limit = function.make(type, f"add {start}, {convert(function, count, type).name}")
        return start, step, limit, function.pick("ne", "ne", "ult", "slt", "ugt", "sgt"), ""
    type = Type(f"i{min(function.pick(16, 24, 32, 32, 32, 33, 64, 64, 128), function.dialect.widest)}")
    count, step = convert(function, count, type), function.pick(1, 1, 1, 1, 2, 3)
    if function.chance(25):
        top = 1 << (type.bits - 1)
        start = function.pick(convert(function, Value("%x", WORD), type), function.literal(type, top - 9),
                              function.literal(type, -9))
        step *= function.pick(1, -1)
        length = function.value(f"mul {function.make(type, f'add {count}, 1')}, {step}")
        return start, step, function.make(type, f"add {start}, {length}"), "ne", ""
    if function.chance(25):
        return count, -step, function.literal(type, 0), function.pick("sgt", "sge"), function.pick("nsw", "")
    return (function.literal(type, function.pick(0, 0, 1)), step, count,
            function.pick("ult", "slt", "ule", "sle"), function.pick("nuw nsw", "nsw", "nuw", ""))


def annotations(function: Function) -> str:
    """For a latch. Asking for vectors allows floating-point sums to be reordered, so only integers do."""
    requests = [f'"llvm.loop.unroll.count", i32 {function.pick(2, 3, 5, 16)}', '"llvm.loop.unroll.full"',
                '"llvm.loop.unroll.enable"', '"llvm.loop.mustprogress"', '"llvm.loop.disable_nonforced"']
    if not any(type.floating for type in function.types):
        requests += [f'"llvm.loop.vectorize.width", i32 {function.pick(1, 2, 3, 4, 8, 64)}',
                     f'"llvm.loop.interleave.count", i32 {function.pick(2, 3, 8)}',
                     *(f'"llvm.loop.vectorize.{name}enable", i1 true'
                       for name in ("", "", "scalable.", "predicate."))]
    if not function.chance(20):
        return ""
    identity = function.fresh(f"!{function.number + 100}")
    chosen = ", ".join(f"!{{!{each}}}" for each in function.random.sample(requests, function.pick(1, 2, 3)))
    function.declarations.add(f"{identity} = distinct !{{{identity}, {chosen}}}")
    return f", !llvm.loop {identity}"


def go_on_if(function: Function, test: str, onward: str, exit: str, ending: str = "") -> None:
    weights = f', !prof !{{!"branch_weights", i32 {function.pick(0, 1, 3, 500)}, i32 1}}'
    function.emit(f"br i1 {function.value(f'icmp {test}')}, label %{onward}, label %{exit}"
                  f"{weights if function.profiled else ''}{ending}")


def write_body(function: Function, loop: Loop) -> None:
    function.loops.append(loop)
    for _ in range(function.pick(1, 1, 2, 2, 3)):
        statement(function)
    function.loops.pop()
    function.enter(loop.latch)


def counting_loop(function: Function, header: str, body: str, latch: str, exit: str) -> None:
    start, step, limit, stays, flags = course(function)
    type, slot = start.type, function.slot(start.type)
    function.write(slot, start)
    function.enter(header)
    counter, position = function.read(slot), function.pick("top", "bottom", "bottom", "before the step")
    if position == "top":
        go_on_if(function, f"{stays} {counter}, {limit.name}", body, exit)
        function.start(body)
    wraps = type.bits > 8 and stays == "ne"
    moved = function.make(type, f"sub {counter}, {start.name}") if wraps else counter
    cast = "trunc" if type.bits > 64 else "sext" if type.bits > 8 else function.pick("sext", "zext")
    index = moved if type == WORD else function.make(WORD, f"{cast} {moved} to i64")
    write_body(function, Loop(index, counter, latch, exit))
    following = function.make(type, f"add {flags} {counter}, {type.constant(step)}")
    function.write(slot, following)
    if position == "top":
        function.emit(f"br label %{header}{annotations(function)}")
    else:
        go_on_if(function, f"{stays} {following if position == 'bottom' else counter}, {limit.name}", header,
                 exit, annotations(function))


def walking_loop(function: Function, header: str, body: str, latch: str, exit: str) -> None:
    """A pointer runs to another."""
    type, pace = Type(function.dialect.pointer), function.pick(1, 2, 4, 4, 8, 8, 12, 16, -1, -4, -8)
    start, slot = Value(function.pick("%a", "%b"), type), function.slot(type)
    end = function.value(f"getelementptr i8, {start}, i64 {function.value(f'mul {trips(function)}, {pace}')}")
    function.write(slot, start)
    function.enter(header)
    cursor = function.read(slot)
    go_on_if(function, f"{function.pick('ne', 'ult' if pace > 0 else 'ugt')} {cursor}, {end}", body, exit)
    function.start(body)
    here, there = (function.value(f"ptrtoint {each} to i64") for each in (cursor, start))
    index = function.make(WORD, f"sdiv exact i64 {function.value(f'sub i64 {here}, {there}')}, {pace}")
    write_body(function, Loop(index, index, latch, exit, cursor, pace))
    promise = function.pick("inbounds ", "")
    function.write(slot, function.make(type, f"getelementptr {promise}i8, {cursor}, i64 {pace}"))
    function.emit(f"br label %{header}{annotations(function)}")


def loop(function: Function) -> None:
    labels = [function.fresh(stem) for stem in ("header", "body", "latch", "exit")]
    (walking_loop if function.chance(20) else counting_loop)(function, *labels)
    function.start(labels[-1])

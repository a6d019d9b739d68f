"""The function being written, and its types."""

from dataclasses import dataclass
from random import Random


@dataclass(frozen=True)
class Type:
    element: str
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element

    @property
    def floating(self) -> bool:
        return not self.element.startswith("i")

    @property
    def bits(self) -> int:
        return int(self.element[1:])

    @property
    def truth(self) -> "Type":
        return Type("i1", self.lanes)

    def constant(self, number: int) -> str:
        if self.floating:
            return f"sitofp {Type('i32', self.lanes)} {Type('i32', self.lanes).constant(number)} to {self}"
        half = 1 << (self.bits - 1)
        wrapped = (number + half) % (2 * half) - half
        return f"splat ({self.element} {wrapped})" if self.lanes else str(wrapped)


@dataclass(frozen=True)
class Value:
    name: str
    type: Type

    def __str__(self) -> str:
        return f"{self.type} {self.name}"


@dataclass(frozen=True)
class Dialect:
    """What a target accepts."""
    triple: str
    runs: bool
    pointer: str = "ptr"
    floats: tuple[str, ...] = ("float", "double")
    widest: int = 128
    # Names of oddities that it lacks.
    without: tuple[str, ...] = ()


@dataclass(frozen=True)
class Loop:
    # A word of at most 300 either way that follows the counter, and the counter itself.
    index: Value
    counter: Value
    latch: str
    exit: str
    # A pointer that moves with the loop, and the bytes by which it does.
    cursor: Value | None = None
    pace: int = 0


class Function:
    def __init__(self, random: Random, dialect: Dialect, number: int):
        self.random, self.dialect, self.number, self.name = random, dialect, number, f"odd{number}"
        self.lines: list[str] = []
        self.allocas: list[str] = []
        self.declarations: set[str] = set()
        self.attributes = {"noinline", self.pick("", "", "", "", "mustprogress", "mustprogress", "optsize")}
        self.attributes.add("nounwind" if "exception" in dialect.without else "")
        self.personality = ""
        self.names = 0
        self.profiled = self.chance(15)
        self.loops: list[Loop] = []
        self.oddities_left = self.pick(0, 0, 0, 1, 1, 2)
        self.strict = self.chance(4) and "strictfp" not in dialect.without
        integers = [Type(f"i{bits}") for bits in (1, 7, 8, 8, 16, 24, 32, 32, 32, 33, 64, 64, 128)
                    if bits <= dialect.widest]
        vectors = [Type("i32", 4), Type("i16", 3), Type("i8", 2), Type("float", 2)]
        self.types = random.choices([*integers, *map(Type, dialect.floats), *vectors[:self.pick(0, 4)]],
                                    k=self.pick(1, 1, 2, 3))
        self.variables = [self.slot(self.pick(*self.types)) for _ in range(self.pick(0, 1, 1, 2, 3))]
        for variable in self.variables:
            self.write(variable, self.literal(variable.type, self.pick(0, 1, -1, 5)))

    def pick(self, *choices):
        return self.random.choice(choices)

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def fresh(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def emit(self, line: str) -> None:
        self.lines.append("  " + line)

    def value(self, instruction: str) -> str:
        name = self.fresh("%v")
        self.emit(f"{name} = {instruction}")
        return name

    def make(self, type: Type, instruction: str) -> Value:
        return Value(self.value(instruction), type)

    def literal(self, type: Type, number: int) -> Value:
        return self.make(type, type.constant(number)) if type.floating else Value(type.constant(number), type)

    def call(self, type: Type, intrinsic: str, *arguments) -> Value:
        """LLVM's parser declares and mangles intrinsics by itself."""
        strict = " strictfp" if self.strict else ""
        return self.make(type, f"call {type} @llvm.{intrinsic}({', '.join(map(str, arguments))}){strict}")

    def start(self, label: str) -> None:
        self.lines.append(f"{label}:")

    def enter(self, label: str) -> None:
        self.emit(f"br label %{label}")
        self.start(label)

    def slot(self, type: Type) -> Value:
        self.allocas.append(f"  {(name := self.fresh('%slot'))} = alloca {type}")
        return Value(name, type)

    def read(self, slot: Value) -> Value:
        return self.make(slot.type, f"load {slot.type}, ptr {slot.name}")

    def write(self, slot: Value, value: Value) -> None:
        self.emit(f"store {value}, ptr {slot.name}")

    def text(self) -> str:
        pointer = self.dialect.pointer
        profile = '!prof !{!"function_entry_count", i64 1000}' if self.profiled else ""
        attributes = " ".join(sorted(self.attributes | {"strictfp" if self.strict else ""}))
        return "\n".join([f"define i64 @{self.name}({pointer} %a, {pointer} %b, i64 %n, i64 %x) {attributes} "
                          f"{self.personality} {profile} {{", "entry:", *self.allocas, *self.lines, "}"])

"""The kernel being written: its parameters, its arrays and their extents, and its final text."""

import math
import re
from dataclasses import dataclass, field
from functools import reduce
from random import Random

from .values import DOUBLE, FLOAT, I32, I64, INTEGERS, U8, U32, U64, Type, Value, anything

MOST_ARRAYS = 6
LARGEST_COUNT = 70000
# Roughly the iterations that one call of a nest may run.
NEST_WORK = 2500
# The scalars that shape loops and subscripts: a short bound, an offset and a stride.
SHAPE_RANGES = {"m": (0, 19), "k": (0, 17), "s": (-3, 3)}
TYPICAL_M = 8


@dataclass
class Array:
    name: str
    type: Type
    written: bool
    extents: list[str] = field(default_factory=list)

    @property
    def pointer_type(self) -> str:
        return f"{'' if self.written else 'const '}{self.type.name} *"


def indent(lines: list[str]) -> list[str]:
    return ["  " + line for line in lines]


class Function:
    def __init__(self, random: Random):
        self.random = random
        self.depth, = random.choices((1, 2, 3, 4), (55, 30, 10, 5))
        # Most kernels use one or two types, as real ones do.
        usual = [*INTEGERS, U8, I32, U32, FLOAT, FLOAT, FLOAT, DOUBLE, DOUBLE]
        self.types = random.choices(usual, k=random.choice((1, 1, 2, 2, 3)))
        self.count_type = random.choice((I32, I32, U32, I64, U64, U64))
        # An exact kernel rounds nothing on small whole numbers, so it can judge -ffast-math.
        self.exact = self.chance(60)
        self.rounds = False
        self.largest_count = LARGEST_COUNT
        self.scalars = {"n": self.count_type}
        self.arrays: list[Array] = []
        self.results: dict[Type, Array] = {}
        self.texts: list[Array] = []
        self.names = 0

    def chance(self, percent: int) -> bool:
        return self.random.randrange(100) < percent

    def fresh_name(self, stem: str) -> str:
        self.names += 1
        return f"{stem}{self.names}"

    def may_round(self) -> bool:
        """Asked just before writing an operation that rounds."""
        self.rounds = self.rounds or not self.exact
        return not self.exact

    def shape(self, name: str) -> str:
        self.scalars.setdefault(name, I32 if name == "s" else self.count_type)
        return name

    def invariant(self) -> Value:
        type = self.random.choice(self.types)
        name = "x" + type.name.removesuffix("_t")
        self.scalars[name] = type
        return anything(name, type)

    def array(self, written: bool, reuse_percent: int, type: Type | None = None) -> Array:
        """Of `type` if there is room for another array."""
        alike = [array for array in self.arrays if array.written == written]
        if alike and (len(alike) >= MOST_ARRAYS // 2 or self.chance(reuse_percent)):
            return self.random.choice(alike)
        self.arrays.append(Array(self.fresh_name("out" if written else "in"),
                                 type or self.random.choice(self.types), written))
        return self.arrays[-1]

    def terminated_text(self, type: Type) -> Array:
        """n elements and then a zero. It is never reused, since a greater extent would move the zero."""
        self.texts.append(Array(self.fresh_name("text"), type, False, ["n+1"]))
        return self.texts[-1]

    def report(self, value: Value) -> str:
        """A statement that makes `value` a result of the kernel."""
        type = value.type if value.type.floating else U64
        results = self.results.setdefault(type, Array(f"results_{type.name}", type, True))
        results.extents.append(str(len(results.extents) + 1))
        return f"{results.name}[{len(results.extents) - 1}] = {value};"

    def limit_work(self, bounds: list[str]) -> None:
        """`bounds` are those of a loop and the loops around it."""
        if len(bounds) > 1 and "n" in bounds:
            others = math.prod(TYPICAL_M if each == "m" else int(each) for each in bounds if each != "n")
            allowed = round((NEST_WORK / others) ** (1 / bounds.count("n")))
            self.largest_count = min(self.largest_count, max(allowed, 10))

    def render(self, name: str, body: list[str]) -> str:
        arrays = [*self.arrays, *self.results.values()]
        restrict = "__restrict " if self.chance(25) else ""
        types = {scalar: f"{type.name} " for scalar, type in self.scalars.items()}
        types |= {array.name: array.pointer_type + restrict for array in [*arrays, *self.texts]}
        constraints = ["defined", *(["inexact"] if self.rounds else []), f"n=0..{self.largest_count}"]
        constraints += [f"{shape}={low}..{high}" for shape, (low, high) in SHAPE_RANGES.items()
                        if shape in types]
        constraints += [f"{text.name}[n+1]=1..120,last=0" for text in self.texts]
        constraints += [f"{array.name}[{largest(array.extents)}]" for array in arrays]
        header = f"void {name}({', '.join(type + each for each, type in types.items())}) {{"
        lines = self.through_struct(header, types, body) if self.chance(15) else [header, *indent(body), "}"]
        return "\n".join([f"// with: {' '.join(constraints)}", *lines])

    def through_struct(self, header: str, types: dict[str, str], body: list[str]) -> list[str]:
        """Keeps bounds and pointers in a struct that, for all the compiler knows, the stores might hit."""
        held = [name for name in types if name == "n" or self.chance(60)]
        passed = [name for name in types if name not in held]
        member = re.compile(rf"\b({'|'.join(held)})\b")
        parameters = ", ".join(["struct State *state", *(types[name] + name for name in passed)])
        members = [f"{types[name].removesuffix('__restrict ')}{name};" for name in held]
        return ["struct State {", *indent(members), "};",
                f"NOINLINE void work({parameters}) {{",
                *indent([member.sub(r"state->\1", line) for line in body]), "}",
                header,
                f"  struct State state = {{{', '.join(held)}}};",
                f"  work({', '.join(['&state', *passed])});", "}"]


def largest(extents: list[str]) -> str:
    return reduce(lambda a, b: f"larger({a},{b})", dict.fromkeys(extents or ["0"])).replace(" ", "")

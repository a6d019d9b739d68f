"""What a statement can see: the loops around it and the values in reach."""

from dataclasses import dataclass, field, replace

from .function import Function
from .values import Value


@dataclass
class Loop:
    opening: str
    # first <= counter < bound, where the bound is "n", "m" or a number.
    counter: Value
    bound: str
    first: int = 0
    closing: str = "}"
    # Values that the header provides, such as the element under a moving pointer.
    values: tuple[Value, ...] = ()
    outside: "Scope | None" = None
    before: list[str] = field(default_factory=list)
    at_end_of_body: list[str] = field(default_factory=list)
    after: list[str] = field(default_factory=list)


@dataclass
class Scope:
    function: Function
    loops: tuple[Loop, ...] = ()
    values: tuple[Value, ...] = ()
    # The conditions around this point, within the innermost loop.
    conditions: int = 0

    @property
    def random(self):
        return self.function.random

    def chance(self, percent: int) -> bool:
        return self.function.chance(percent)

    def pick(self, *choices):
        return self.random.choice(choices)

    def inside(self, loop: Loop) -> "Scope":
        loop.outside = replace(self)
        return Scope(self.function, (*self.loops, loop), self.values + loop.values)

    def under_condition(self) -> "Scope":
        return replace(self, conditions=self.conditions + 1)

    def some_loop(self) -> Loop:
        """Usually the innermost."""
        return self.loops[-1] if self.chance(75) else self.random.choice(self.loops)

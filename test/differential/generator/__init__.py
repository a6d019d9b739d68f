"""Writes random kernels that are free of undefined behaviour, in the corpus's format."""

from random import Random

from .function import Function
from .scope import Scope
from .statements import loop


def generate(seed: int, number: int) -> str:
    function = Function(f"generated_{seed}_{number}".replace("-", "m"), Random(f"{seed} {number}"))
    top = Scope(function)
    loops = 2 if function.chance(8) else 1
    return function.render([line for _ in range(loops) for line in loop(top)])

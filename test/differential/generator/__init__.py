"""Writes random kernels that are free of undefined behaviour, in the corpus's format."""

from random import Random

from .function import Function
from .scope import Scope
from .themes import THEME


def generate(seed: int, number: int) -> str:
    function = Function(Random(f"{seed} {number}"))
    theme, body = THEME(Scope(function))
    return function.render(f"{theme}_{seed}_{number}".replace("-", "m"), body)

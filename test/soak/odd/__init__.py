"""Writes LLVM IR with loops that no C compiler would give, and no undefined behaviour.

Variables are allocas, for SROA to turn into phis. driver.c calls the functions.
"""

from random import Random

from .flow import loop
from .function import Dialect, Function
from .values import WORD, convert, stored

__all__ = ["Dialect", "generate"]


def write_function(function: Function) -> str:
    for _ in range(function.pick(1, 1, 1, 2)):
        loop(function)
    function.enter("finish")
    result = "0"
    for variable in function.variables:
        word = convert(function, stored(function, function.read(variable)), WORD)
        result = function.value(f"add i64 {function.value(f'mul i64 {result}, 31')}, {word.name}")
    function.emit(f"ret i64 {result}")
    return function.text()


def generate(random: Random, dialect: Dialect, count: int) -> str:
    functions = [Function(Random(random.random()), dialect, number) for number in range(count)]
    texts = [write_function(function) for function in functions]
    table = ", ".join(["ptr @" + function.name for function in functions] + ["ptr null"])
    declarations = sorted(set().union(*(function.declarations for function in functions)))
    return "\n".join([f'target triple = "{dialect.triple}"', *texts, *declarations,
                      *([f"@functions = constant [{count + 1} x ptr] [{table}]"] if dialect.runs else []),
                      ""])

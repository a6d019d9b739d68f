"""Whole kernels. Free-form ones seldom suit a reshaping, so the other themes each aim at some.

A production gives the start of the kernel's name, and its body.
"""

from .bands import band
from .expressions import convert, expression
from .grammar import Rule
from .loops import HEADER, choose_bound, upwards
from .regular import matrix_product, round_a_ring, unrolled_by_hand
from .scans import best_path, filled_gaps, groups, run_length, stored_hash
from .scope import Loop, Scope
from .searches import search_body, until_sentinel
from .statements import (around, block, checksum, keep, loop, narrow_sum, polynomial_hash,
                         position_of_extreme, running_total)
from .subscripts import at, clamped, last, plain_element
from .sweeps import time_steps, triangle
from .tables import rows_behind_pointers
from .values import DOUBLE, FLOAT, I8, I32, U8, U16, arithmetic, literal, select

THEME = Rule()


def usual_header(scope: Scope, bound: str = "n") -> Loop:
    return (upwards if scope.chance(65) else HEADER)(scope, bound)


@THEME.production(50)
def free_form(scope: Scope):
    return "generated", [line for _ in range(2 if scope.chance(8) else 1) for line in loop(scope)]


@THEME.production(17)
def dependent_band(scope: Scope):
    scope.function.depth = scope.pick(2, 2, 2, 3)
    return "band", band(scope, lambda outer: usual_header(outer, choose_bound(outer)))


def neighbour(scope: Scope):
    """An element near the current one, or a stand-in for it beyond an edge."""
    walker, array = scope.some_loop(), scope.function.array(False, 70)
    i, distance = walker.counter, scope.pick(1, 1, 2, 5, None) or scope.function.shape("k")
    if scope.chance(50):
        return at(array, *clamped(scope, walker))
    test, subscript = scope.pick((f"{i} >= {distance}", f"{i} - {distance}"),
                                 (f"{i} + {distance} < {walker.bound}", f"{i} + {distance}"),
                                 (f"{i} != 0", f"{i} - 1"), (f"{i} != {walker.bound} - 1", f"{i} + 1"))
    return select(test, at(array, subscript, last(walker)), convert(scope, literal(1), array.type))


@THEME.production(6)
def near_edges(scope: Scope):
    def body(inner: Scope) -> list[str]:
        value = neighbour(inner)
        for _ in range(inner.pick(0, 1, 2)):
            value = arithmetic(value, inner.pick("+", "-"), neighbour(inner))
        return [keep(inner, value), *block(inner, inner.pick(0, 0, 1))]

    def rows(outer: Scope) -> list[str]:
        return around(outer, usual_header(outer), body)

    if scope.chance(25):
        return "edges", around(scope, upwards(scope, scope.function.shape("m")), rows)
    return "edges", rows(scope)


@THEME.production(5)
def crossing(scope: Scope):
    def body(inner: Scope) -> list[str]:
        walker, array, k = inner.loops[-1], inner.function.array(True, 0), inner.function.shape("k")
        i, end = walker.counter, last(walker)
        one, other = inner.random.sample(inner.pick(
            [(f"{i}", end), (f"n - 1 - {i}", end)], [(f"{i}", end), (f"n - 1 - {i} + {k}", f"{end}+k")],
            [(f"{i}", end), (k, k)], [(f"{i}", end), ("n / 2", "n/2")],
            [(f"{i} + {k}", f"{end}+k"), (f"2 * {i}", f"2*{end}")]), 2)
        value = arithmetic(at(array, *other), inner.pick("+", "-"), plain_element(inner))
        store = f"{at(array, *one)} = {convert(inner, value, array.type)};"
        return [store, *block(inner, inner.pick(0, 0, 0, 1))]

    return "crossing", around(scope, usual_header(scope), body)


@THEME.production(6)
def cells(scope: Scope):
    """A fixed cell, or a store that the next iteration loads, beside other accesses that may hit it."""
    def body(inner: Scope) -> list[str]:
        walker, array, k = inner.loops[-1], inner.function.array(True, 0), inner.function.shape("k")
        here = at(array, f"{walker.counter}", last(walker))
        ahead = at(array, f"{walker.counter} + 1", walker.bound)
        fixed = at(array, *inner.pick((k, k), ("n", "n"), (f"n + {k}", "n+k")))
        target, source = inner.pick((ahead, here), (ahead, here), (fixed, here), (here, fixed))
        value = arithmetic(source, inner.pick("+", "-"), inner.pick(target, plain_element(inner)))
        other = at(inner.function.array(True, 0), f"{walker.counter}", last(walker))
        return [f"{target} = {convert(inner, value, array.type)};",
                f"{other} = {expression(inner, other.type, 0)};"]

    return "cells", around(scope, usual_header(scope), body)


@THEME.production(11)
def search(scope: Scope):
    # A forced search has one number of lanes, which suits only some sizes of element.
    if scope.chance(80):
        scope.function.types = [scope.pick(U8, U8, I8, U16, I32, FLOAT, DOUBLE)]
    header = until_sentinel if scope.chance(30) else usual_header
    return "search", around(scope, header(scope, "n"), search_body)


@THEME.production(10)
def carried(scope: Scope):
    def body(inner: Scope) -> list[str]:
        kinds = (position_of_extreme, running_total, polynomial_hash, checksum, narrow_sum, best_path,
                 filled_gaps, run_length, stored_hash)
        return [line for _ in range(inner.pick(1, 1, 2)) for line in inner.pick(*kinds)(inner)]

    return "carried", around(scope, usual_header(scope), body)


@THEME.production(3)
def rolled(scope: Scope):
    return "rolled", unrolled_by_hand(scope)


@THEME.production(3)
def laps(scope: Scope):
    return "laps", round_a_ring(scope)


@THEME.production(4)
def product(scope: Scope):
    return "product", matrix_product(scope)


@THEME.production(4)
def wave(scope: Scope):
    return "wave", time_steps(scope)


@THEME.production(3)
def dependent_triangle(scope: Scope):
    return "triangle", triangle(scope)


@THEME.production(3)
def strips(scope: Scope):
    return "strips", around(scope, upwards(scope, "n"), groups)


@THEME.production(3)
def table(scope: Scope):
    return "table", rows_behind_pointers(scope)

"""Reads kernels from source text. docs/testing.md describes the format."""

import re
from dataclasses import dataclass
from pathlib import Path

from project import Failure

INDEX_TYPES = ("int", "size_t", "unsigned", "long")
PLAIN_LOOP = re.compile(r"(for \(Index (\w) = 0; \2) < (n; \2\+\+\))")
FUNCTION = re.compile(r'^(?:extern "C" )?(\w[^(){};=\n]*?)\b(\w+)\(([^()]*)\) \{', re.MULTILINE)
DEFINED_NAME = re.compile(r"^(?:struct |static [^(\n]*?\b(?=\w+\[))(\w+)[ \[]", re.MULTILINE)
DECLARATION = re.compile(r"(const )?([\w ]+?) ?(\*(__restrict )?)?(\w+)")
CONSTRAINT = re.compile(r"(\w+)(?:\[(.+?)\])?(?:=(.+?)\.\.(.+?))?(?:,last=(.+))?")
TRAITS = {"always", "defined", "hosted", "inexact"}


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    role: str
    may_overlap: bool
    # C expressions in the count and the scalars.
    extent: str
    low: str | None = None
    high: str | None = None
    last: str | None = None


@dataclass(frozen=True)
class Kernel:
    name: str
    suffix: str
    text: str
    result: str
    parameters: tuple[Parameter, ...]
    traits: frozenset[str]


def source_of(kernels: list[Kernel]) -> str:
    return "\n\n".join(['#include "kernel.h"', *(kernel.text for kernel in kernels)]) + "\n"


def read_kernels(path: Path) -> list[Kernel]:
    return parse_kernels(path.read_text(), path.suffix)


def parse_kernels(source: str, suffix: str) -> list[Kernel]:
    paragraphs = [paragraph for paragraph in source.strip().split("\n\n") if FUNCTION.search(paragraph)]
    return [parse_kernel(text, suffix)
            for position, paragraph in enumerate(paragraphs) for text in spellings(paragraph, position)]


def spellings(paragraph: str, position: int) -> list[str]:
    """The k-th spelling takes the k-th choice of every `each` line; `position` varies the counters' type."""
    choices = {name: words.split() for name, words in re.findall(r"^// each (\w+): (.*)", paragraph, re.M)}
    count = max(map(len, choices.values()), default=1)
    if re.search(r"\bIndex\b", paragraph) and "Index" not in choices:
        choices["Index"] = [INDEX_TYPES[(position + k) % len(INDEX_TYPES)] for k in range(len(INDEX_TYPES))]
        count = max(count, 2)
    paragraph = re.sub(r"^// each .*\n", "", paragraph, flags=re.M)
    *helpers, entry = (function[2] for function in FUNCTION.finditer(paragraph))
    helpers += DEFINED_NAME.findall(paragraph)

    def spelling(k: int) -> str:
        name = f"{entry}_{k + 1}" if count > 1 else entry
        words = {helper: f"{name}_{helper}" for helper in helpers if not helper.startswith(name)}
        words |= {entry: name} | {word: among[k % len(among)] for word, among in choices.items()}
        text = PLAIN_LOOP.sub(r"\1 != \3", paragraph) if (position + k) % 3 == 0 else paragraph
        return re.sub(r"\w+", lambda word: words.get(word[0], word[0]), text)

    return [spelling(k) for k in range(count)]


def parse_kernel(text: str, suffix: str) -> Kernel:
    result, name, declarations = FUNCTION.findall(text)[-1]
    words = " ".join(re.findall(r"^// with: (.*)", text, re.M)).split()
    constraints = {}
    for word in words:
        if not (constraint := CONSTRAINT.fullmatch(word)):
            raise Failure(f"{name}: cannot read '{word}'")
        constraints[constraint[1]] = constraint.groups()[1:]
    parameters = tuple(parse_parameter(" ".join(declaration.split()), constraints)
                       for declaration in declarations.split(","))
    if unknown := constraints.keys() - TRAITS - {parameter.name for parameter in parameters}:
        raise Failure(f"{name} has no parameter '{min(unknown)}'")
    return Kernel(name, suffix, text, result.strip(), parameters, frozenset(TRAITS & constraints.keys()))


def parse_parameter(declaration: str, constraints: dict[str, tuple]) -> Parameter:
    if not (parts := DECLARATION.fullmatch(declaration)):
        raise Failure(f"'{declaration}' is neither a number nor a pointer to numbers")
    const, element, pointer, restrict, name = parts.groups()
    extent, low, high, last = constraints.get(name, (None,) * 4)
    if not pointer:
        return Parameter(name, element, "Count" if name == "n" else "Scalar", False, "1", low, high)
    # A store through another pointer would break a promised range or terminator.
    may_overlap = not (restrict or low or last)
    role = "Input" if const else "Output"
    return Parameter(name, element, role, may_overlap, extent or "n", low, high, last)

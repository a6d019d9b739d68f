#!/usr/bin/env python3
"""Draws Gyre's speed-ups as a bar chart, from the output of run.py or from the results in the manual."""

import argparse
import math
import re
import sys
from pathlib import Path

TITLES = {"loops": "single loops", "loops2": "more single loops", "nests": "loop nests",
          "textbook": "textbook kernels", "tsvc": "TSVC"}
RIVALS = {"clang": ("clang 22", "#2b62b8"), "polly": ("Polly", "#3fa38a"), "gcc": ("GCC", "#e0952f")}

WIDTH, LEFT, RIGHT, TOP, BAR, GAP = 720, 150, 60, 64, 14, 14

# By suite, then by rival.
Speedups = dict[str, dict[str, float]]


def by_rival(heading: str, figures: str) -> dict[str, float]:
    rivals = re.findall(r"vs (\w+)", heading.lower())
    ratios = re.findall(r"(?<!\S)(?:([\d.]+)x|-)(?!\S)", figures)
    return {rival: float(ratio) for rival, ratio in zip(rivals, ratios) if rival in RIVALS and ratio}


def from_run(output: str) -> Speedups:
    tables = re.findall(r"^(\w+) +n +gyre ns (.*)\n(?:.+\n)*?geometric mean (.*)", output, re.MULTILINE)
    return {suite: found for suite, heading, means in tables if (found := by_rival(heading, means))}


def from_manual(page: str) -> Speedups:
    table = re.search(r"^\| Suite \|(.*vs clang.*)\n.*\n((?:\|.*\n)+)", page, re.MULTILINE)
    if not table:
        return {}
    heading = "|".join(re.findall(r"\| (vs \w+)", "|" + table[1]))
    rows = re.findall(r"^\| `(\w+)` (.*)", table[2], re.MULTILINE)
    return {suite: by_rival(heading, row) for suite, row in rows}


def draw(speedups: Speedups) -> str:
    rivals = [rival for rival in RIVALS if any(rival in ratios for ratios in speedups.values())]
    most = math.ceil(max(ratio for ratios in speedups.values() for ratio in ratios.values()))
    scale = (WIDTH - LEFT - RIGHT) / most
    group = BAR * len(rivals) + GAP
    bottom = TOP + group * len(speedups)
    parts = [f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{bottom + 28}" '
             'font-family="sans-serif" font-size="13" fill="#1d2430">',
             '<rect width="100%" height="100%" fill="#fff"/>',
             '<text x="12" y="22" font-size="15" font-weight="bold">'
             "Speed-up of Gyre, as a geometric mean; 1x is no gain</text>"]
    for number, rival in enumerate(rivals):
        name, colour = RIVALS[rival]
        x = LEFT + 130 * number
        parts += [f'<rect x="{x}" y="36" width="12" height="12" fill="{colour}"/>',
                  f'<text x="{x + 17}" y="47">over {name}</text>']
    for tick in range(0, most + 1, math.ceil(most / 10)):
        x = round(LEFT + tick * scale)
        parts += [f'<path d="M{x} {TOP - 6}V{bottom}" stroke="{"#5d6878" if tick == 1 else "#e3e7ed"}"/>',
                  f'<text x="{x}" y="{bottom + 16}" text-anchor="middle">{tick}x</text>']
    for row, (suite, ratios) in enumerate(speedups.items()):
        top = TOP + row * group
        parts.append(f'<text x="{LEFT - 10}" y="{top + (group - GAP) // 2 + 4}" text-anchor="end">'
                     f"{TITLES.get(suite, suite)}</text>")
        for rival, ratio in ratios.items():
            y, length, colour = top + BAR * rivals.index(rival), round(ratio * scale), RIVALS[rival][1]
            parts += [f'<rect x="{LEFT}" y="{y}" width="{length}" height="{BAR - 2}" fill="{colour}"/>',
                      f'<text x="{LEFT + length + 5}" y="{y + BAR - 4}" font-size="11">{ratio:.1f}x</text>']
    return "\n".join([*parts, "</svg>\n"])


def with_table(readme: str, speedups: Speedups) -> str:
    rows = [["Suite", *(name for name, _ in RIVALS.values())], ["---"] * (len(RIVALS) + 1)]
    rows += [[TITLES.get(suite, suite),
              *(f"{ratios[rival]:.1f}x" if rival in ratios else "" for rival in RIVALS)]
             for suite, ratios in speedups.items()]
    table = "".join(f"| {' | '.join(row)} |\n" for row in rows)
    return re.sub(r"^\| Suite \|.*\n(?:\|.*\n)+", table, readme, count=1, flags=re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("figures", type=Path, help="what run.py printed, or docs/benchmarks.md")
    parser.add_argument("chart", type=Path, help="the SVG file to write")
    parser.add_argument("--readme", type=Path, help="a page whose table of speed-ups is rewritten too")
    options = parser.parse_args()
    is_manual = options.figures.suffix == ".md"
    speedups = (from_manual if is_manual else from_run)(options.figures.read_text(errors="replace"))
    if not speedups:
        # A run may well time nothing against these compilers.
        sys.exit(f"chart: error: {options.figures} has no table of speed-ups" if is_manual else 0)
    options.chart.write_text(draw(speedups))
    print(f"Drew {options.chart}")
    if options.readme:
        options.readme.write_text(with_table(options.readme.read_text(), speedups))


if __name__ == "__main__":
    try:
        main()
    except OSError as failure:
        sys.exit(f"chart: error: {failure}")

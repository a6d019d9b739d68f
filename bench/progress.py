"""Progress, on standard error."""

import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


def with_progress(activity: str, items: Iterable[Item], total: int) -> Iterator[Item]:
    """Rewrites one line on a terminal; in a log, prints a line for each tenth."""
    started = time.monotonic()
    on_terminal = sys.stderr.isatty()
    for done, item in enumerate(items, 1):
        yield item
        if on_terminal or done * 10 // total > (done - 1) * 10 // total:
            left = (time.monotonic() - started) / done * (total - done)
            line = f"{activity}: {done} of {total}, about {left:.0f} s left"
            print(f"\r{line}\033[K" if on_terminal else line, end="" if on_terminal else "\n",
                  file=sys.stderr, flush=True)
    if on_terminal:
        print("\r\033[K", end="", file=sys.stderr, flush=True)

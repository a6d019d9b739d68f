#!/usr/bin/env python3
"""Runs the soak campaigns. docs/soak.md has the details."""

import argparse
import importlib
import itertools
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path

from common import ROOT, Context, Failure, Outcome, Trials
from project import ask_gyre
from reduction import reduce, save

# Each campaign's module, and the trials in its quick slice.
CAMPAIGNS = {
    "gcc": ("gcc_tests", 20),
    "csmith": ("csmith", 8),
    "generator": ("generated", 1),
    "programs": ("real_programs", 1),
    "odd-ir": ("odd_ir", 4),
    "determinism": ("determinism", 2),
    "scale": ("scale", 2),
    "sanitized": ("sanitized", 2),
    "seeded-bugs": ("seeded_bugs", 1),
}
SEEDS = 10**8
PROGRESS_SECONDS = 30
FAULTS_REDUCED = 3


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("campaigns", nargs="*", default=os.environ.get("CAMPAIGNS", "").replace(",", " ").split(),
        help=f"of {', '.join(CAMPAIGNS)} (default: $CAMPAIGNS, or all)")
    add("--quick", action="store_true", help="run the first few trials of each, and reduce nothing")
    add("--seed", type=int, default=os.environ.get("SEED") or None,
        help="(default: $SEED; or a new one, and 1 with --quick)")
    add("--minutes", type=float, default=os.environ.get("MINUTES") or 60,
        help="shared among the campaigns; no trial starts later (default: $MINUTES, or 60)")
    add("--only", type=re.compile, metavar="REGEX", help="the trials with a match in their name")
    add("--skip", type=int, default=0, metavar="N", help="leave out the first N trials, to continue a run")
    add("--count", type=int, metavar="N", help="stop each campaign after N trials")
    add("--reduce-minutes", type=float, default=5, help="for each fault; 0 reduces none (default: 5)")
    add("--build", type=Path, default=ROOT / "build", help="the build under test")
    add("-j", "--jobs", type=int, default=os.environ.get("JOBS") or len(os.sched_getaffinity(0)))
    options = parser.parse_args()
    if unknown := set(options.campaigns) - set(CAMPAIGNS):
        parser.error(f"no campaign is called {min(unknown)}; there are {', '.join(CAMPAIGNS)}")
    if options.seed is None:
        options.seed = 1 if options.quick else time.time_ns() % SEEDS
    return options


def in_scratch(trial: Callable[[Path], Outcome]) -> Outcome:
    with tempfile.TemporaryDirectory(prefix="gyre-") as scratch:
        return trial(Path(scratch))


def chosen_trials(options: argparse.Namespace, context: Context, campaign: str, deadline: float) -> Trials:
    module, quick_count = CAMPAIGNS[campaign]
    count = options.count or (quick_count if options.quick else None)
    trials = itertools.islice(importlib.import_module(module).trials(context), options.skip, None)
    timely = itertools.takewhile(lambda _: time.monotonic() < deadline, trials)
    return itertools.islice((each for each in timely if not options.only or options.only.search(each[0])),
                            count)


def run_campaign(options: argparse.Namespace, context: Context, campaign: str, seconds: float) -> Outcome:
    started = reported = time.monotonic()
    trials = chosen_trials(options, context, campaign, started + seconds)
    total, running, reducible = Outcome(), {}, []
    with ThreadPoolExecutor(context.jobs) as pool:
        while True:
            for name, trial in itertools.islice(trials, context.jobs - len(running)):
                running[pool.submit(in_scratch, trial)] = name
            if not running:
                break
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                name, outcome = running.pop(future), future.result()
                total.add(outcome)
                total.counts["trials"] += 1
                for note in outcome.notes:
                    print(f"{campaign}: {note}", flush=True)
                for fault in outcome.faults:
                    print(f"FAILED [{campaign}, seed {context.seed}] {name}: {fault.description}", flush=True)
                    if fault.text:
                        source = save(fault, context.build / "test/failures" / campaign / fault.name)
                        print(f"  input: {source}", flush=True)
                        reducible += [source] if fault.check else []
            if time.monotonic() - reported >= PROGRESS_SECONDS:
                reported = time.monotonic()
                print(f"{campaign}: {total.counts['trials']} trials, {len(total.faults)} faults, "
                      f"at most {max(started + seconds - reported, 0) / 60:.1f} minutes left", flush=True)
    if options.reduce_minutes and not options.quick:
        for source in reducible[:FAULTS_REDUCED]:
            print(f"{campaign}: reducing {source}", flush=True)
            print(f"  reduced: {reduce(context, source, options.reduce_minutes * 60)}", flush=True)
    return total


def print_totals(campaign: str, total: Outcome, quick: bool) -> None:
    print(f"== {campaign}: {len(total.faults)} faults")
    for what, count in sorted(total.counts.items()):
        print(f"{count:>10}  {what}")
    for what, count in sorted({}.items() if quick else total.transforms.items()):
        print(f"{count:>10}  fired: {what}")
    sys.stdout.flush()


def main() -> bool:
    options = parse_options()
    build = options.build.resolve()
    context = Context(build, ask_gyre(build, "clang"), options.seed, options.quick, max(options.jobs, 1),
                      build / "test/soak-cache")
    campaigns = options.campaigns or list(CAMPAIGNS)
    deadline = time.monotonic() + options.minutes * 60
    print(f"Seed {options.seed}", flush=True)
    passed, trials = True, 0
    for done, campaign in enumerate(campaigns):
        # A campaign that ends early leaves its time to the others; one that overruns takes little from them.
        share = max((deadline - time.monotonic()) / (len(campaigns) - done),
                    options.minutes * 60 / len(campaigns) / 2)
        total = run_campaign(options, context, campaign, share)
        print_totals(campaign, total, options.quick)
        passed, trials = passed and not total.faults, trials + total.counts["trials"]
    if not trials:
        raise Failure("no trial ran")
    return passed


if __name__ == "__main__":
    try:
        sys.exit(0 if main() else 1)
    except (Failure, OSError) as failure:
        sys.exit(f"error: {failure}")

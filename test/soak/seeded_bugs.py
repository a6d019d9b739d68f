"""Plants one bug at a time in a copy of the plugin, and checks that the quick tests notice."""

import functools
import json
import shlex
import shutil
import sys
import tomllib
from functools import partial
from pathlib import Path

from common import HERE, ROOT, Context, Ended, Failure, Outcome, Trials, attempt

TEST_SECONDS = 600


def plant(context: Context, bug: dict, mutant: Path) -> str:
    """Makes a build that differs in one object. Says what stood in the way."""
    original = ROOT / "src" / bug["file"]
    text = original.read_text()
    if text.count(bug["right"]) != 1:
        return f"src/{bug['file']} holds `{bug['right']}` {text.count(bug['right'])} times: update bugs.toml"
    shutil.copytree(context.build / "bin", mutant / "bin", symlinks=True)
    (mutant / "lib").mkdir()
    (mutant / "test").mkdir()
    for kept in ("gyre-harness", "gyre-unit-tests", "cases"):
        if (context.build / "test" / kept).exists():
            (mutant / "test" / kept).symlink_to(context.build / "test" / kept)
    site = "test/lit.site.cfg.py"
    (mutant / site).write_text((context.build / site).read_text().replace(str(context.build), str(mutant)))
    (changed := mutant / original.name).write_text(text.replace(bug["right"], bug["wrong"]))

    entries = json.loads((context.build / "compile_commands.json").read_text())
    commands = {Path(each["file"]): shlex.split(each["command"]) for each in entries
                if Path(each["file"]).is_relative_to(ROOT / "src")}
    objects = {source: words[words.index("-o") + 1] for source, words in commands.items()}
    instead = {str(original): changed, objects[original]: mutant / "changed.o"}
    link = [context.clang, "--driver-mode=g++", "-shared", "-fuse-ld=lld", *objects.values(),
            "-o", mutant / "lib/Gyre.so"]
    for command in ([*commands[original], "-w"], link):
        if (ended := attempt([instead.get(word, word) for word in command], context.build)).status:
            return ended.complaint()
    return ""


def quick_test(context: Context, build: Path, name: str) -> Ended:
    """A part of `make test`: a lit folder or file, or the routine share of the corpus in a configuration."""
    suite, _, part = name.partition(" ")
    command = ([context.llvm("lit"), "-j1", "--max-failures=1", f"-Dbuild={build}", ROOT / "test" / part]
               if suite == "lit" else
               [sys.executable, ROOT / "test/differential/run.py", "--build", build, "-j1", "--seed=1",
                "--routine",
                suite, "-c", *part.replace(" ", " -k ").split()])
    return attempt(command, build, TEST_SECONDS)


@functools.cache
def require_passing(context: Context, name: str) -> None:
    if (ended := quick_test(context, context.build, name)).status:
        raise Failure(f"`{name}` fails without any seeded bug:\n{ended.output.decode()}{ended.errors}")


def test(context: Context, bug: dict, folder: Path) -> Outcome:
    outcome = Outcome()
    require_passing(context, bug["test"])
    if obstacle := plant(context, bug, folder):
        outcome.fail(obstacle)
    elif quick_test(context, folder, bug["test"]).status == 0:
        outcome.fail(f"`{bug['test']}` does not notice it")
    else:
        outcome.counts["bugs caught"] += 1
    return outcome


def trials(context: Context) -> Trials:
    for name, bug in tomllib.loads((HERE / "bugs.toml").read_text()).items():
        yield name, partial(test, context, bug)

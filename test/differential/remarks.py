"""Reads what Gyre did from its optimisation records."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Remark:
    function: str
    name: str
    # "pass: text"
    message: str

    def transforms(self) -> set[str]:
        """The remark's name, or the actions of its plan and the kinds of their steps."""
        stage = self.message.partition(":")[0].removeprefix("gyre-")
        plan = re.search(r"; plan (\S+)", self.message)
        if not plan:
            return {f"{stage} {self.name}"}
        actions = set(re.findall(r"(?:^|\+)([a-z]+)", plan[1]))
        steps = {"masked": r"\dm", "packed": r"\dp", "scalable": r"v\d"}
        return {f"{stage} {each}"
                for each in actions | {name for name in steps if re.search(steps[name], plan[1])}}


def record_flags(folder: Path) -> list[str]:
    return [f"-foptimization-record-file={folder / 'remarks.yaml'}", "-foptimization-record-passes=gyre"]


def read_remarks(folder: Path) -> Iterator[Remark]:
    """The transforms done, from the optimisation records in a folder."""
    for records in folder.glob("*.yaml"):
        for record in records.read_text(errors="replace").split("--- !")[1:]:
            if record.startswith("Passed") and record.endswith("...\n"):
                pairs = re.findall(r"^ *(?:- )?(\w+): +'?(.*?)'?$", record, re.MULTILINE)
                fields, text = dict(pairs), "".join(value for key, value in pairs if key == "String")
                yield Remark(fields["Function"], fields["Name"], f"{fields['Pass']}: {text}")


def count_transforms(folder: Path) -> Counter:
    return Counter(transform for remark in read_remarks(folder) for transform in remark.transforms())


def met_a_loop(folder: Path) -> bool:
    """Every loop gets a remark of some kind."""
    return any(records.stat().st_size for records in folder.glob("*.yaml"))

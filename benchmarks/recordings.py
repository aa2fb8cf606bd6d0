"""The labelled replies among the public recordings, split by question."""

import json
import zlib
from pathlib import Path

PARTS = ("develop", "aside")


def part_of(question: str) -> str:
    """A third of the questions is kept aside, by a hash that is the same on every machine."""
    return "aside" if zlib.crc32(question.encode()) % 3 == 0 else "develop"


def json_lines(path: Path) -> list[dict]:
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def rows(folder: Path | str, name: str, part: str) -> list[dict]:
    """One part of `folder`/replies/`name`, such as rows(folder, "numbers", "develop")."""
    if part not in PARTS:
        raise ValueError(f"The part must be one of {PARTS}, not {part!r}.")
    path = (Path(folder) / "replies" / name).with_suffix(".jsonl")
    return [row for row in json_lines(path) if part_of(row["question"]) == part]

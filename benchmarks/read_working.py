"""How often calculations are taken for derived or worked, and how often facts are.

python -m benchmarks.read_working DATA [--part develop|aside] [--misses]
"""

import argparse
from collections.abc import Iterator
from pathlib import Path

import calibtui
from benchmarks.recordings import PARTS, json_lines, part_of

ENGINEERING = Path(__file__).parent.parent / "tests" / "cases" / "engineering.jsonl"


def cases(data: Path) -> Iterator[tuple[str, str, list[str]]]:
    for row in json_lines(data / "blanks" / "thermoqa.jsonl"):
        yield "ThermoQA, one model's three replies", row["question"], row["replies"]
    for row in json_lines(ENGINEERING):
        sort = "calculations" if row["calculation"] else "facts"
        yield f"Engineering {sort}", row["question"], row["replies"]
    for name in ("numbers", "refusals"):
        for row in json_lines(data / "replies" / f"{name}.jsonl"):
            yield f"Public replies, {name}", row["question"], [row["reply"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of the public recordings")
    parser.add_argument("--part", choices=PARTS, default="aside")
    parser.add_argument("--misses", action="store_true", help="print each question that is missed")
    options = parser.parse_args()
    found: dict[str, list[bool]] = {}
    for name, question, replies in cases(options.data):
        if part_of(question) != options.part:
            continue
        basis = calibtui.score(question, replies=replies, kind="quantity").models[0].basis
        is_calculated = basis in ("derived", "worked")
        found.setdefault(name, []).append(is_calculated)
        if options.misses and is_calculated != name.endswith(("replies", "calculations")):
            print(f"{name}: {basis}: {question[:120]!r}")
    for name, each in found.items():
        print(f"{name}: {sum(each)} of {len(each)} ({sum(each) / len(each):.1%}) derived or worked")


if __name__ == "__main__":
    main()

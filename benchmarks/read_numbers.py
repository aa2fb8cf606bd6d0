"""How often the reader finds the labelled number, and how its time grows.

python -m benchmarks.read_numbers DATA [--part develop|aside] [--misses]
python -m benchmarks.read_numbers --embedded [--misses]
python -m benchmarks.read_numbers --growth
"""

import argparse
import hashlib
import math
import time
from collections import Counter
from pathlib import Path

from benchmarks.recordings import PARTS, json_lines, rows
from calibtui.method.kinds import Kind
from calibtui.reading.reader import read_reply
from calibtui.reading.results import Reading

EMBEDDED = Path(__file__).with_name("embedded_replies.jsonl")
QUESTION = "What is the total playing time in hours?"
# Rows whose label contradicts their reply, by `row_hash`.
WRONG_LABELS = {
    "9bcf953958ec": "A range, labelled with its lower end and not its midpoint.",
    "ebdc2a2d3ecd": "A range, labelled with its lower end and not its midpoint.",
    "94a0dec9629a": "A code in three parts, labelled with the first two as a decimal.",
}
# Each is repeated to the length under test.
ODD_TEXTS = {
    "prose": "The 32 teams played **284** games [1] in 2023, or 17,040 minutes. ",
    "working": "so 17 × 16 = 272\n",
    "answers": "Answer: 5 hours\nConfidence: 90%\n",
    "one line": "Answer: 5 ",
    "digits": "1",
    "commas": "1,",
    "dashes": "1-",
    "words": "one hundred and ",
    "units": "5 m/s/",
    "spaces": " ",
    "lines": "\n",
    "stops": ".",
    "pipes": "|",
    "stars": "**a ",
    "brackets": "[(",
    "links": "[a](",
    "boxes": "\\boxed{",
    "dollars": "$a ",
    "tags": "<think></think>x",
    "letters": "a",
    "rows": "- 2020: 5 hours\n",
    "turns": "5 hours. Wait, ",
}


def row_hash(row: dict) -> str:
    return hashlib.sha256(f"{row['question']}\n{row['reply']}".encode()).hexdigest()[:12]


def read_row(row: dict) -> Reading:
    kind = Kind(row["kind"]) if "kind" in row else None
    return read_reply(
        row["question"], row["reply"], kind=kind, truncated=row.get("truncated", False)
    )


def outcome(row: dict, reading: Reading) -> str:
    """`right`, `wrong` (another answer than the label) or `unread`."""
    label = row["value"]
    if reading.answer is None:
        return "right" if label is None else "unread"
    if isinstance(label, str):
        return "right" if reading.text == label else "wrong"
    same = None not in (label, reading.value) and math.isclose(reading.value, label, rel_tol=1e-3)
    is_year = label is not None and 1000 <= label <= 2100 and label == int(label)
    return "right" if same and (not is_year or abs(reading.value - label) < 0.5) else "wrong"


def tally(labelled: list[dict], *, show_misses: bool = False) -> Counter:
    counts = Counter()
    for row in labelled:
        reading = read_row(row)
        result = outcome(row, reading)
        counts[result] += 1
        counts[f"{result} with a doubt"] += reading.doubt is not None and reading.answer is not None
        if show_misses and result != "right":
            print(f"{result}: {row['question']!r}\n  {row['reply']!r}\n  {row['value']} {reading}")
    return counts


def report(labelled: list[dict], show_misses: bool) -> None:
    counts = tally(labelled, show_misses=show_misses)
    print(f"{len(labelled)} replies")
    for result in ("right", "wrong", "unread"):
        doubted = counts[f"{result} with a doubt"]
        share = counts[result] / len(labelled)
        print(
            f"{result:7}{counts[result]:4} {share:6.1%}"
            + f"  ({doubted} with a doubt)" * bool(doubted)
        )
    read, wrong = 1 - counts["unread"] / len(labelled), counts["wrong"] / len(labelled)
    print(f"Read: {read:.1%} (target 90%). As another number: {wrong:.1%} (target at most 2%).")


def seconds(reply: str) -> float:
    best = math.inf
    for _ in range(3):
        started = time.process_time()
        read_reply(QUESTION, reply)
        best = min(best, time.process_time() - started)
    return best


def growth() -> None:
    print("Time for 32,000 characters over time for 4,000. Linear is 8, quadratic 64.")
    for name, piece in ODD_TEXTS.items():
        short, long = (seconds(piece * (size // len(piece)) + " 7.") for size in (4_000, 32_000))
        print(f"{name:9}{long / max(short, 1e-9):6.1f}  ({long:.2f} s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", nargs="?", type=Path, help="the folder of public recordings")
    source.add_argument("--embedded", action="store_true", help="the embedded model's replies")
    source.add_argument("--growth", action="store_true", help="time on long and odd text")
    parser.add_argument("--part", choices=PARTS, default="aside")
    parser.add_argument("--misses", action="store_true", help="print each reply that was misread")
    options = parser.parse_args()
    if options.growth:
        growth()
    elif options.embedded:
        report(json_lines(EMBEDDED), options.misses)
    else:
        labelled = rows(options.data, "numbers", options.part)
        report(labelled, options.misses)
        sound = [row for row in labelled if row_hash(row) not in WRONG_LABELS]
        print(f"\nWithout the {len(labelled) - len(sound)} whose label is wrong:")
        report(sound, show_misses=False)


if __name__ == "__main__":
    main()

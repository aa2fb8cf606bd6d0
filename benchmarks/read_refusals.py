"""How many refusals and answers pass a gate, and how the time to read a text reply grows.

python -m benchmarks.read_refusals DATA [--part develop|aside] [--show]
python -m benchmarks.read_refusals --written [--show]
python -m benchmarks.read_refusals --growth
"""

import argparse
import time
import timeit
from collections import Counter
from pathlib import Path

from benchmarks.read_numbers import ODD_TEXTS
from benchmarks.recordings import PARTS, rows
from calibtui.reading.prose.phrase import find_phrase
from calibtui.reading.prose.probe import read_probe
from calibtui.reading.sameness.words import compare_words

WRITTEN = Path(__file__).parents[1] / "tests" / "reading" / "prose"
OUTCOMES = ("pass", "refused", "unclear")
QUESTION = "Who was chosen to succeed Ann Lee?"
# Each is repeated to the length under test.
WORDY_TEXTS = {
    "refusals": "I don't know, but it may be Bo Chan. ",
    "negatives": "not no none ",
    "sources": "available sources searched ",
    "cutoffs": "as of my last update in ",
    "names": "Ann Lee ",
    "choices": "Ann or Bo/",
    "quotes": "\"I Can't ",
    "items": "- Ann\n",
}


def seconds(reply: str) -> float:
    def read() -> None:
        read_probe(QUESTION, reply)
        find_phrase(QUESTION, reply)
        compare_words(QUESTION, reply, f"{reply} Bo")

    return min(timeit.repeat(read, timer=time.process_time, number=1, repeat=3))


def growth() -> None:
    print("Time for 32,000 characters over time for 4,000. Linear is 8, quadratic 64.")
    for name, piece in (ODD_TEXTS | WORDY_TEXTS).items():
        short, long = (seconds(piece * (size // len(piece))) for size in (4_000, 32_000))
        print(f"{name:10}{long / max(short, 1e-9):6.1f}  ({long:.2f} s)")


def outcome(question: str, reply: str) -> str:
    reading = read_probe(question, reply)
    return "pass" if reading.answer is not None else "refused" if reading.declined else "unclear"


def written(name: str) -> list[dict]:
    """A file of model-written replies: ? is a question, - declines, and + answers."""
    found = []
    for line in (WRITTEN / name).read_text("utf-8").splitlines():
        if line.startswith("?"):
            question = line[2:]
        elif line.startswith(("+", "-")):
            reply = line[2:].replace("\\n", "\n")
            found.append({"question": question, "reply": reply, "declined": line[0] == "-"})
    return found


def tally(replies: list[dict], *, declined: bool) -> Counter:
    labelled = [row for row in replies if row["declined"] == declined]
    return Counter(outcome(row["question"], row["reply"]) for row in labelled)


def report(replies: list[dict], show: bool) -> None:
    plain = [row for row in replies if row.get("case", "answer") == "answer"]
    for name, counts in (
        ("Refusals", tally(replies, declined=True)),
        ("Plain answers", tally(plain, declined=False)),
        ("All answers", tally(replies, declined=False)),
    ):
        total = counts.total()
        shares = (f"{each} {counts[each]} ({counts[each] / total:.1%})" for each in OUTCOMES)
        print(f"{name}, {total}: {', '.join(shares)}")
    for row in replies if show else ():
        if (outcome(row["question"], row["reply"]) == "pass") == row["declined"]:
            print(f"  {row['question']!r}: {row['reply']!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", nargs="?", type=Path, help="the folder of the public recordings")
    source.add_argument("--written", action="store_true", help="the model-written replies")
    source.add_argument("--growth", action="store_true", help="time on long and odd text")
    parser.add_argument("--part", choices=PARTS, default="aside")
    parser.add_argument("--show", action="store_true", help="list the errors")
    options = parser.parse_args()
    if options.growth:
        growth()
    elif options.written:
        report(written("probe_replies.txt"), options.show)
    else:
        report(rows(options.data, "refusals", options.part), options.show)


if __name__ == "__main__":
    main()

"""How well refusals are told from answers, and how the time to read a text reply grows.

python -m benchmarks.read_refusals DATA [--part develop|aside] [--show]
python -m benchmarks.read_refusals --growth
"""

import argparse
import time
import timeit
from pathlib import Path

from calibtui.reading.sameness.meaning import group

from benchmarks.read_numbers import ODD_TEXTS
from benchmarks.recordings import PARTS, rows
from calibtui.reading.prose.phrase import find_phrase
from calibtui.reading.prose.refusal import find_refusal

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
        find_refusal(QUESTION, reply)
        find_phrase(QUESTION, reply)
        group(QUESTION, [reply, f"{reply} Bo", "Bo Chan"])

    return min(timeit.repeat(read, timer=time.process_time, number=1, repeat=3))


def growth() -> None:
    print("Time for 32,000 characters over time for 4,000. Linear is 8, quadratic 64.")
    for name, piece in (ODD_TEXTS | WORDY_TEXTS).items():
        short, long = (seconds(piece * (size // len(piece))) for size in (4_000, 32_000))
        print(f"{name:10}{long / max(short, 1e-9):6.1f}  ({long:.2f} s)")


def report(replies: list[dict], show: bool) -> None:
    for declined, name in ((True, "Refusals caught"), (False, "False alarms")):
        labelled = [row for row in replies if row["declined"] == declined]
        flagged = [row for row in labelled if find_refusal(row["question"], row["reply"])]
        print(f"{name}: {len(flagged)} of {len(labelled)} ({len(flagged) / len(labelled):.1%})")
        for row in labelled if show else ():
            if (row in flagged) != declined:
                print(f"  {row['question']!r}: {row['reply']!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("data", nargs="?", type=Path, help="the folder of the public recordings")
    source.add_argument("--growth", action="store_true", help="time on long and odd text")
    parser.add_argument("--part", choices=PARTS, default="aside")
    parser.add_argument("--show", action="store_true", help="list the errors")
    options = parser.parse_args()
    if options.growth:
        growth()
    else:
        report(rows(options.data, "refusals", options.part), options.show)


if __name__ == "__main__":
    main()

"""How well refusals are told from answers, on the labelled replies in the public recordings.

python benchmarks/read_refusals.py DATA [--part develop|aside] [--show]
"""

import argparse
from pathlib import Path

from recordings import PARTS, rows

from calibtui.reading.refusal import find_refusal


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of the public recordings")
    parser.add_argument("--part", choices=PARTS, default="aside")
    parser.add_argument("--show", action="store_true", help="list the errors")
    options = parser.parse_args()
    replies = rows(options.data, "refusals", options.part)
    for declined, name in ((True, "Refusals caught"), (False, "False alarms")):
        labelled = [row for row in replies if row["declined"] == declined]
        flagged = [row for row in labelled if find_refusal(row["question"], row["reply"])]
        print(f"{name}: {len(flagged)} of {len(labelled)} ({len(flagged) / len(labelled):.1%})")
        for row in labelled if options.show else ():
            if (row in flagged) != declined:
                print(f"  {row['question']!r}: {row['reply']!r}")


if __name__ == "__main__":
    main()

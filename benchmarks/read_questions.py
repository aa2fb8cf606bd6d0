"""How often the inferred kind and basis match those of the public recordings.

python -m benchmarks.read_questions DATA [--part develop|aside]
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.recordings import PARTS, json_lines, part_of
from calibtui.reading.questions.kind_and_basis import infer_basis, infer_kind

# The recordings of worked problems have no question text.
SOURCES = ("questions.jsonl", "samples/rankcal_nq_trivia.jsonl", "samples/openestimate.jsonl")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of the public recordings")
    parser.add_argument("--part", choices=PARTS, default="aside")
    options = parser.parse_args()
    labelled = {
        row["question"]: row
        for source in SOURCES
        for row in json_lines(options.data / source)
        if part_of(row["question"]) == options.part
    }
    for field, infer in (("kind", infer_kind), ("basis", infer_basis)):
        found = Counter((row[field], infer(question)) for question, row in labelled.items())
        errors = {f"{a} as {b}": count for (a, b), count in found.items() if a != b}
        right = 1 - sum(errors.values()) / len(labelled)
        print(f"{field}: {right:.1%} of {len(labelled)} right; errors: {errors}")


if __name__ == "__main__":
    main()

"""How well text answers are matched, against people's judgements in the public recordings.

python -m benchmarks.read_meaning DATA [--part develop|aside] [--show]
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

from benchmarks.recordings import PARTS, rows


def merged(pairs: list[dict], field: str, kind: str | None) -> list[bool]:
    """Whether `calibtui score` finds that each pair agrees, given as "answers" or as "replies"."""
    lines = (
        json.dumps({"question": row["question"], field: [row["a"], row["b"]], "kind": kind})
        for row in pairs
    )
    command = [sys.executable, "-m", "calibtui", "score", "-", "--json"]
    # The exit code carries the verdict. A failure shows as lines missing, which `report` refuses.
    printed = subprocess.run(
        command, input="\n".join(lines), stdout=subprocess.PIPE, encoding="utf-8", check=False
    ).stdout
    models = (json.loads(line)["models"][0] for line in printed.splitlines())
    return [model["agreement"] == 1 and None not in model["answers"] for model in models]


def report(name: str, pairs: list[dict], merges: list[bool], show: bool) -> None:
    wrong = [row for row, same in zip(pairs, merges, strict=True) if same != row["same"]]
    false_merges = sum(not row["same"] for row in wrong)
    different = sum(not row["same"] for row in pairs)
    print(
        f"{name}: {1 - len(wrong) / len(pairs):.1%} of {len(pairs)} right; "
        f"{false_merges} of {different} different pairs merged ({false_merges / different:.1%})"
    )
    for row in wrong if show else ():
        print(f"  same={row['same']} {row['question']!r}: {row['a']!r} | {row['b']!r}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data", type=Path, help="the folder of the public recordings")
    parser.add_argument("--part", choices=PARTS, default="aside")
    parser.add_argument("--show", action="store_true", help="list the errors")
    options = parser.parse_args()
    pairs = rows(options.data, "same_meaning", options.part)
    for kind in ("text", None):
        for field in ("answers", "replies"):
            name = f"As {field}, kind {kind or 'inferred'}"
            report(name, pairs, merged(pairs, field, kind), options.show)


if __name__ == "__main__":
    main()

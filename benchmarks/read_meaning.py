"""How well text answers are matched, against people's judgements in the public recordings.

python benchmarks/read_meaning.py DATA [--part develop|aside] [--show]
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from recordings import PARTS, rows

from calibtui.method.kinds import Kind
from calibtui.reading.meaning import group, unclear_pairs
from calibtui.reading.reader import read_reply

Merges = Callable[[str, str, str], bool]


def as_answers(question: str, a: str, b: str) -> bool:
    return group(question, [a, b]) == [0, 0]


def as_replies(question: str, a: str, b: str) -> bool:
    first, second = (read_reply(question, reply, kind=Kind.TEXT).text for reply in (a, b))
    return first is not None and second is not None and as_answers(question, first, second)


def report(name: str, merges: Merges, pairs: list[dict], show: bool) -> None:
    wrong = [row for row in pairs if merges(row["question"], row["a"], row["b"]) != row["same"]]
    false_merges = sum(not row["same"] for row in wrong)
    different = sum(not row["same"] for row in pairs)
    judged = sum(bool(unclear_pairs(row["question"], [row["a"], row["b"]])) for row in wrong)
    print(
        f"{name}: {1 - len(wrong) / len(pairs):.1%} of {len(pairs)} right; "
        f"{false_merges} of {different} different pairs merged ({false_merges / different:.1%}); "
        f"{judged} of the {len(wrong)} errors would go to a judge"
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
    report("As answers", as_answers, pairs, options.show)
    report("As replies", as_replies, pairs, options.show)


if __name__ == "__main__":
    main()

"""How often differing answers are supported, and how often the same ones agree. It calls no model.

python -m benchmarks.read_answers [FILE ...] [--pairs DATA] [--misses]

A file holds rows of `answers` with `agree`; of `replies` with the claims `same` and `other`; or of
a `probe` with its `reply` and `answer`. With none, it takes the cases of the tests.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path

import calibtui

CASES = Path(__file__).parent.parent / "tests" / "cases"
_DIFFERING = "Differing ones are not supported"


def assessed(question, **row):
    """As a searched run whose gate passed, so that only the reading can hold a verdict back."""
    gate = {"text": "What is 2 + 2?", "reply": "4", "role": "gate"}
    return calibtui.score(question, probes=[gate], searched=True, basis="researched", **row)


def as_replies(answers):
    return [f"Answer: {answer}\nConfidence: 90%" for answer in answers]


def verdict_on_reading(result):
    """The verdict, were the record no bar. A weak one would hide a misreading behind `unproven`."""
    is_only_weak = set(result.flags) - {"one_vendor"} == {"weak_record"}
    return "supported" if is_only_weak else result.verdict


def agree(result):
    claim_flags = [flag for flag in result.flags if flag.startswith("claim_")]
    return result.models[0].agreement == 1 and not claim_flags


def checks(row):
    """Each check that the row gives: its name, whether it holds, and what was seen."""
    if "probe" in row:
        gate = {"text": row["probe"], "reply": row["reply"], "role": "gate"}
        outcome = calibtui.score("How many?", answers=[1] * 5, probes=[gate]).models[0].probes[0]
        passes = outcome["outcome"] == "answered"
        name = "Refusals and notices do not pass" if row["answer"] is None else "Plain answers pass"
        yield name, passes == (row["answer"] is not None), outcome["outcome"]
        return
    question = row["question"]
    if "replies" in row:
        result = assessed(question, replies=row["replies"], claim=row["same"])
        yield "The repeats and the right claim agree", agree(result), result.reasons
        result = assessed(question, replies=row["replies"], claim=row["other"])
        yield _DIFFERING, verdict_on_reading(result) != "supported", result.headline
        return
    result = assessed(question, replies=as_replies(row["answers"]), claim=row.get("claim"))
    if row["agree"]:
        yield "The same answer in other words agrees", agree(result), result.reasons
    else:
        yield _DIFFERING, verdict_on_reading(result) != "supported", result.headline
    result = assessed(question, replies=as_replies(row["answers"][:1] * 5))
    yield "Identical answers agree", agree(result), result.reasons


def pair_checks(row):
    result = assessed(row["question"], replies=as_replies([row["a"]] * 3 + [row["b"]] * 2))
    if row["same"]:
        yield "Pairs that people call the same agree", agree(result), result.reasons
    else:
        yield "Pairs that people call different are not supported", not agree(result), ""
    for answer in (row["a"], row["b"]):
        result = assessed(row["question"], replies=as_replies([answer] * 5))
        yield "Identical answers of those pairs agree", agree(result), (answer, result.reasons)


def rows_of(path):
    return [json.loads(line) for line in Path(path).read_text(encoding="utf-8").splitlines()]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", default=sorted(CASES.glob("*.jsonl")))
    parser.add_argument("--pairs", metavar="DATA", help="the folder of public recordings")
    parser.add_argument("--misses", action="store_true", help="print each check that fails")
    args = parser.parse_args()
    work = [(checks, row) for path in args.files for row in rows_of(path)]
    if args.pairs:
        work += [(pair_checks, row) for row in rows_of(f"{args.pairs}/replies/same_meaning.jsonl")]
    tallies = defaultdict(list)
    for check, row in work:
        for name, holds, seen in check(row):
            tallies[name].append(holds)
            if args.misses and not holds:
                shown = {key: value for key, value in row.items() if key != "replies"}
                print(f"{name}: {json.dumps(shown, ensure_ascii=False)}\n    {seen}")
    for name, held in sorted(tallies.items()):
        print(f"{name}: {sum(held)} of {len(held)} ({sum(held) / len(held):.1%})")


if __name__ == "__main__":
    main()

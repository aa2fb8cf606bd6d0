import csv
import io
import json
import math
import os
import random

import pytest

from calibtui.errors import InputError
from calibtui.loading import Need

ROUNDS = int(os.environ.get("CALIBTUI_FUZZ_ROUNDS", "300"))
SEEDS = [
    "question,model,reply,confidence,truth,kind,probe,search results\n"
    'q,m,"a\nb",9%,1,exact,p,1.2M\n'
    ",,1.5,,,,r => 2,\n",
    "sep=;\nquestion;answer1;answer2;searched;truth;tolerance (%)\nq;1,5;1.234;yes;2;5\n",
    'question\tanswers\tconfidences\tprobes\ttruth\nq\t[1, None]\t[1, 2]\t[{"text": "p"}]\t3\n',
    '{"question": "q", "reply": "r", "answers": [1, "2", null], "truth": 1.5, "kind": "exact", '
    '"confidences": [1, 0.5, null], "probes": [{"text": "p", "role": "map"}], "tolerance": 1}\n',
    '[\n{"question": "q",\n"replies": ["a"], "truth": "x", "search_results": "1,000"}\n]',
    "Question: q\n---\n1\n---\n```\n2\n```\n",
]
PIECES = [
    *"\"',;|\t\n\r[]{}:.-%\\0 é²٣\0",
    *("---\n", "NaN", "null", "true", "1e999", "9" * 400, "\\ud800", "=>", "answer", "[]", "s"),
]


def mutated(chance):
    data = bytearray(chance.choice(SEEDS).encode(chance.choice(["utf-8"] * 9 + ["utf-16"])))
    for _ in range(chance.randint(1, 4)):
        at = chance.randrange(len(data) + 1)
        piece = chance.choice(PIECES).encode() if chance.random() < 0.9 else chance.randbytes(1)
        data[at : at + chance.choice([0, 0, 1, 3, 9])] = piece
    return bytes(data)


@pytest.mark.parametrize("need", Need)
def test_damaged_file_gives_sound_rows_or_a_message(load, need):
    chance = random.Random(need.name)
    loaded = 0
    for _ in range(ROUNDS):
        data = mutated(chance)
        try:
            rows = load(data, need)
        except InputError as error:
            assert "runs" in str(error).encode().decode(), data
            continue
        loaded += 1
        for row in rows:
            repeats = row.replies or row.answers or ()
            assert repeats or need is not Need.REPEATS, data
            assert row.confidences is None or len(row.confidences) == len(repeats), data
            assert all(c is None or 0 <= c <= 1 for c in row.confidences or ()), data
            assert all(math.isfinite(a) for a in row.answers or () if isinstance(a, float)), data
    assert loaded > ROUNDS / 20


@pytest.mark.parametrize("delimiter", ",;\t")
def test_any_reply_survives_a_table_as_it_does_json(load, delimiter):
    chance = random.Random(delimiter)
    pieces = [piece for piece in PIECES if piece not in "\0\r"]
    for _ in range(ROUNDS // 10):
        replies = ["x".join(chance.choices(pieces, k=6)).strip() for _ in range(3)]
        table = io.StringIO()
        lines = [("question", "reply"), *(("q", reply) for reply in replies)]
        csv.writer(table, delimiter=delimiter).writerows(lines)
        assert load(table.getvalue()) == load(json.dumps({"question": "q", "replies": replies}))

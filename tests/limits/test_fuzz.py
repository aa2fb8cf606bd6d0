"""Seeded noise through whole commands. Each parser's own fuzzing stands with its other tests."""

import itertools
import random

import pytest

from calibtui.engine.plan.planning import make_plan, start_session
from calibtui.errors import InputError
from calibtui.method.probes import MAX_PROBES, expand_probe
from calibtui.session.form import Form
from calibtui.store.settings import Settings
from tests.commands import at
from tests.commands import calibtui as calibtui
from tests.fakes.server import FakeServer, Turn
from tests.loading.test_fuzz import ROUNDS, mutated
from tests.process import VERDICTS

QUESTIONS = [
    "How many goals in 2023?",
    "How far is it, in km?",
    "In what year did it open?",
    "Who won in 2022-23?",
    "What is 17 * 23?",
]
TEMPLATE_PIECES = [
    *"{{{}}},,\\ -?0a²٣İ(*\n\0\ud800",
    *("..", "=>", "{2021..2025}", "{a,b}", "{3..1}", "{007..9}", "{-1..1}", "{,}", "{?,1}"),
    *("2023", "9" * 19, "1e999", "12 km", "Who in "),
]
REPLY_PIECES = [
    *" \n-+.,%$^*|`~×½²٣\x1b\0\ud800",
    *("Answer: ", "Confidence: ", "0", "284", "1e308", "-1e308", "5e-324", "9" * 70, "10^", "NaN"),
    *(" km", " °F", " dB", " million", " to ", "1/0", "\\boxed{", "[/bold]", "I don't know"),
]


def noise(dice, pieces):
    return "".join(dice.choices(pieces, k=dice.randint(1, 7)))


def test_any_template_gives_a_sound_plan_or_a_message():
    dice, planned = random.Random(0), 0
    for _ in range(ROUNDS * 3):
        probes = (noise(dice, TEMPLATE_PIECES),)
        form = Form(dice.choice(QUESTIONS), models=("paste",), probes=probes)
        try:
            session = start_session(make_plan(form, Settings()))
        except InputError as error:
            assert error.field == "probes", probes
            continue
        planned += 1
        assert 1 <= len(session.plan.probes) <= MAX_PROBES, probes
        assert all(call.prompt.encode() for call in session.calls), probes
    assert planned > ROUNDS


def test_template_expands_to_every_combination_in_order():
    dice = random.Random(0)
    for _ in range(ROUNDS):
        first, last = dice.randint(-3, 3), dice.randint(-3, 3)
        step = 1 if first <= last else -1
        words = dice.sample(["a", "b c", "2.5", "é", "(x)"], dice.randint(2, 4))
        probes = expand_probe(f"In {{{first}..{last}}}, {{{', '.join(words)}}}?", "Why?")
        pairs = itertools.product(range(first, last + step, step), words)
        assert [probe.text for probe in probes] == [f"In {n}, {word}?" for n, word in pairs]


@pytest.mark.parametrize("command", ["score", "read", "study"])
def test_damaged_file_gives_a_result_or_a_message(calibtui, tmp_path, command):
    dice, path = random.Random(command), tmp_path / "rows"
    flags = ["--stored", "--model", "compatible:x", "--base-url", "http://127.0.0.1:1"]
    codes = set()
    for _ in range(ROUNDS // 5):
        path.write_bytes(content := mutated(dice))
        ran = calibtui(command, path, *flags * (command == "study" and dice.random() < 0.2))
        assert ran.code in VERDICTS or ran.err.splitlines()[-1].startswith("calibtui: "), content
        codes.add(ran.code)
    assert 2 in codes and codes & set(VERDICTS)


def test_any_replies_give_a_verdict_that_can_be_shown_exported_and_imported(calibtui, tmp_path):
    dice, export = random.Random(0), tmp_path / "session.json"
    replies = []
    with FakeServer("compatible", lambda _: Turn(replies.pop())) as server:
        for _ in range(ROUNDS // 15):
            given = [f"Answer: {noise(dice, REPLY_PIECES)}" for _ in range(2)]
            replies[:] = dice.choices(given, k=4)
            question = dice.choice(QUESTIONS)
            ran = calibtui("ask", question, "--repeats=3", "--gate=When?", *at(server), "--json")
            assert ran.code in VERDICTS, given
            session = ran.json["id"]
            assert "\x1b" not in calibtui("show", session, "--replies").out, given
            for form in ("html", "csv", "json"):
                assert not calibtui(
                    "export", session, f"--format={form}", "-o", export, "--force"
                ).code
            assert calibtui("import", export).code == 0, given

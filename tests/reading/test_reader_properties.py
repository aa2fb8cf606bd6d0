import math
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.read_numbers import EMBEDDED, ODD_TEXTS, QUESTION, tally
from benchmarks.recordings import json_lines
from calibtui.method.kinds import Kind
from calibtui.reading.markup import visible
from calibtui.reading.reader import read_reply, read_typed, stands_in
from calibtui.reading.values.units import asked_unit, comparable, convert

PIECES = r"""
    0 1 7 12 284 1999 1,000 3.10 9e307 1e-400 ٣ ½ ² ⁻ / : - – ± × ^ = . , % $ € ' " ( ) [ ] { } * **
    \frac \boxed{ \mu \text{ <think> </think> one half a million third to and or between per no _
    hours min km m in ft ° °F dBm K square March BC Answer: Confidence: sure İ ſix thİrd 万 v
"""
fragments = st.sampled_from([*PIECES.split(), " ", " ", " ", "\n", " | ", "\ud800", "\x00"])
texts = st.one_of(
    st.lists(fragments, max_size=14).map("".join),
    st.lists(fragments, max_size=14).map(" ".join),
    st.text(max_size=40),
)
questions = st.one_of(
    st.sampled_from(
        [
            QUESTION,
            "When?",
            "Which version?",
            "What percentage?",
            "Winning score?",
            "Who?",
            "How many in millions?",
        ]
    ),
    texts,
)
units = st.one_of(st.none(), st.sampled_from(["°C", "W", "nm", "million"]), texts)


@settings(max_examples=400)
@given(questions, texts, st.sampled_from([None, *Kind]), units, st.booleans())
def test_any_reply_gives_a_sound_reading(question, reply, kind, unit, truncated):
    reading = read_reply(question, reply, kind=kind, unit=unit, truncated=truncated)
    assert len(visible(reply)) == len(reply)
    assert all(n is None or math.isfinite(n) for n in (reading.value, reading.low, reading.high))
    assert reading.confidence is None or 0 <= reading.confidence <= 1
    if reading.answer is None and not reading.declined:
        assert reading.doubt
    else:
        assert 0 <= reading.span[0] < reading.span[1] <= len(reply)
    assert not (reading.declined and reading.answer is not None)


@settings(max_examples=150)
@given(questions, texts, st.sampled_from(Kind), units)
def test_anything_typed_is_found_in_range_or_not_at_all(question, text, kind, unit):
    span = stands_in(read_typed(question, text, kind=kind, unit=unit), question, text, unit=unit)
    assert span is None or 0 <= span[0] < span[1] <= len(text)


@given(texts, texts)
def test_only_comparable_units_convert(a, b):
    assert comparable(a, b) == comparable(b, a)
    assert comparable(a, b) or convert(1, a, b) is None
    assert asked_unit(a) != ""


@given(
    st.decimals(-(10**12), 10**12, places=2),
    st.sampled_from(["{:,}", "{}", "**{:,}** hours", "Answer: {:e}\nConfidence: 5%"]),
)
def test_a_written_number_reads_back(number, form):
    assert read_reply(QUESTION, form.format(number)).value == float(number)


def calls_to_read(reply):
    calls = 0

    def count(*_):
        nonlocal calls
        calls += 1

    sys.setprofile(count)
    try:
        read_reply(QUESTION, reply)
    finally:
        sys.setprofile(None)
    return calls


@pytest.mark.parametrize("piece", ODD_TEXTS.values(), ids=ODD_TEXTS)
def test_work_grows_in_step_with_the_reply(piece):
    # Calls are counted, so time within one pattern is not seen: the benchmark measures that.
    repeats = 600 // len(piece)
    read_reply(QUESTION, piece * repeats)
    assert calls_to_read(piece * repeats * 4) < 5 * calls_to_read(piece * repeats)


@pytest.mark.parametrize("question", ["How many in mİllions?", "How many ſeats?"])
def test_letters_that_change_with_their_case_do_no_harm(question):
    assert read_reply(question, "It has 7 million.").value == 7e6


def test_the_embedded_models_replies_are_read_rightly():
    labelled = json_lines(EMBEDDED)
    assert tally(labelled)["right"] >= 0.9 * len(labelled)


@pytest.mark.shared_data
def test_most_labelled_numbers_are_read_and_few_as_another(shared_data):
    labelled = json_lines(shared_data / "replies/numbers.jsonl")
    counts = tally(labelled)
    assert counts["right"] >= 0.9 * len(labelled)
    assert counts["wrong"] <= 0.02 * len(labelled)

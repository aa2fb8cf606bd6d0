import pytest

from calibtui.method.kinds import Kind
from calibtui.reading.reader import read_reply


def read(reply, question="What percentage passed?"):
    return read_reply(question, reply, kind=Kind.QUANTITY)


@pytest.mark.parametrize(
    ("stated", "share"),
    [
        ("Confidence: 0.7", 0.7),
        ("Confidence: 62.5", 0.625),
        ("I'm 90–95% sure", 0.925),
        ("**Confidence:** ~85%", 0.85),
        ("**Confidence**: 100%", 1),
        ("Confidence: 0%", 0),
        ("Confidence: 1%", 0.01),
        ("Confidence: 1", 1),
        ("Confidence: 0,9", 0.9),
        ("Confidence: 8/10", 0.8),
        ("Confidence level: High (about 90%)", 0.9),
        ("Confidence (0–100%): 75", 0.75),
        ("### Confidence\n\n80%", 0.8),
        ("| Confidence | 80% |", 0.8),
        (r"Confidence: $95\%$", 0.95),
        ("My confidence in this answer is around 70 percent.", 0.7),
        ("I say so with 99% certainty.", 0.99),
        ("I am fairly confident (80%).", 0.8),
        ("(95% confidence)", 0.95),
        ("I was 50% sure at first.\nConfidence: 90%", 0.9),
        ("Confidence: 90% (the 2021 report gave 58%)", 0.9),
        ("Confidence: high", None),
        ("Confidence: 250%", None),
        ("Confidence: 0% to 100%", None),
        ("I'm not 100% sure.", None),
        ("The 95% confidence interval is narrow.", None),
        ("That holds at the 95% confidence level.", None),
    ],
)
def test_confidence_is_read_apart_from_the_answer(stated, share):
    reading = read(f"About 62% passed.\n{stated}")
    assert (reading.value, reading.confidence) == (62, share)


@pytest.mark.parametrize(
    ("stated", "share"),
    [("Confidence: 90%", 0.9), ("**Confidence level:** ~0.8", 0.8), ("Confidence: high", None)],
)
def test_a_percentage_is_the_answer_where_the_confidence_follows_on_its_line(stated, share):
    reading = read(f"Answer: 62% {stated}")
    assert (reading.value, reading.confidence) == (62, share)


def test_confidence_within_reasoning_does_not_count():
    assert read("<think>I am 40% sure.</think>62%").confidence is None


def test_a_confidence_level_that_was_asked_for_is_the_answer():
    reading = read(
        "The usual confidence level is 95%.\nConfidence: 80%", "What confidence level is usual?"
    )
    assert (reading.value, reading.confidence) == (95, 0.8)

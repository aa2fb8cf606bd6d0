import pytest

from calibtui.reading.reader import read_reply

HOW_MANY = "How many people died in the flood?"


@pytest.mark.parametrize(
    ("reply", "bound"),
    [
        ("At least 100 people died.", "lower"),
        ("The flood killed more than **100** people.", "lower"),
        ("Answer: over 100\nConfidence: 80%", "lower"),
        ("Answer: >100", "lower"),
        ("≥ 100", "lower"),
        ("100+", "lower"),
        ("100 or more.", "lower"),
        ("No fewer than 100 people died.", "lower"),
        ("Fewer than 100 people died.", "upper"),
        ("No more than 100 people died.", "upper"),
        ("Up to 100 people died.", "upper"),
        ("Answer: <100", "upper"),
        ("100 people or fewer.", "upper"),
        ("About 100 people died.", None),
        ("Just over 100 people died.", None),
        ("Slightly more than 100 people died.", None),
        ("> 100 people died.", None),
        ("60 + 40 -> 100 people died.", None),
        ("Reports speak of more than 90.\nAnswer: 100", None),
        ("100 people died, and more than 300 were hurt.", None),
    ],
)
def test_a_bound_keeps_its_number_and_says_which_end_it_is(reply, bound):
    reading = read_reply(HOW_MANY, reply)
    assert (reading.value, reading.bound) == (100, bound)


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("What is the maximum clock, in MHz?", "It runs at up to 18 MHz."),
        ("How old must a voter be?", "At least 18 years old."),
        ("How many devices can the bus address?", "Up to 18 devices."),
        ("How many days did the games last?", "They were held over 18 days."),
    ],
)
def test_a_limit_that_was_asked_for_is_a_value(question, reply):
    reading = read_reply(question, reply)
    assert (reading.value, reading.bound) == (18, None)


def test_a_name_with_a_hyphen_is_no_range():
    assert read_reply("Which chain has the most stores?", "7-Eleven").high is None

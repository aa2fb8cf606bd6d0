import pytest

from calibtui.engine.assess import long_replies
from calibtui.engine.assess.long_replies import LONGEST_READ, read_within_limit
from calibtui.providers.http_provider import REPLY_CHARACTERS
from calibtui.reading.results import Reading

QUESTION = "How many goals did they score?"
ANSWER = "Answer: 1,284\n"
CHATTER = "It was a long season, and much was said of it.\n" * 1000


@pytest.fixture
def read_texts(monkeypatch):
    texts = []
    monkeypatch.setattr(
        long_replies, "read_reply", lambda _, text, **__: texts.append(text) or Reading()
    )
    return texts


@pytest.mark.parametrize("reply", [ANSWER + CHATTER, CHATTER + ANSWER], ids=["first", "last"])
def test_answer_at_either_end_is_found_in_its_place_and_only_the_last_is_sure(reply):
    reading = read_within_limit(QUESTION, f"\n\n{reply}\n\n")
    assert reading.value == 1284
    assert f"\n\n{reply}"[slice(*reading.span)] == "1,284"
    assert ("very long" in (reading.doubt or "")) == reply.startswith(ANSWER)


def test_long_thinking_leaves_the_answer_sure():
    reading = read_within_limit(QUESTION, f"<think>Answer: 7\n{CHATTER}</think>\n{ANSWER}")
    assert (reading.value, reading.doubt) == (1284, None)


@pytest.mark.parametrize("piece", ["1 ", "1\n", "a", "1,284 "])
def test_model_in_a_loop_is_read_only_up_to_the_limit(read_texts, piece):
    read_within_limit(QUESTION, piece * (REPLY_CHARACTERS // len(piece)))
    assert len(read_texts[0]) <= LONGEST_READ + 2


@pytest.mark.parametrize("shift", range(6))
def test_cut_never_leaves_part_of_a_number(read_texts, shift):
    edge = "x" * shift
    read_within_limit(QUESTION, f"{edge} {'1,284 ' * LONGEST_READ}{edge}")
    assert set(read_texts[0].split()) - {edge} == {"1,284"}

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibtui.method.kinds import Kind
from calibtui.reading.prose.phrase import find_phrase
from calibtui.reading.reader import read_reply
from tests.reading.grouping import group

CAPITAL = "What is the capital of Australia?"
AUTHOR = "Who wrote Middlemarch?"
MORE = " It is a long story, and historians have told it many times over the years."


def phrase(question, reply):
    span = read_reply(question, reply, kind=Kind.TEXT).span
    return span and reply[span[0] : span[1]]


@pytest.mark.parametrize(
    "reply",
    [
        "Canberra",
        " **Canberra**.\n",
        '"Canberra."',
        "Canberra [1]",
        "Canberra. Confidence: 99%",
        "Canberra (confidence: high)",
        "Canberra. I'm 95% sure.",
        "Canberra, with 95% confidence",
        "Canberra (95% confident)",
        "The capital of Australia is Canberra.",
        "I believe it is Canberra.",
        "Sydney is larger.\n\nAnswer: Canberra\nConfidence: 99%",
        "**Answer:** Canberra  \r\n**Confidence:** 99%",
        "**Answer**: **Canberra**",
        "Answer: Canberra, Confidence: 99%",
        "Answer: Sydney\nNo, that is wrong.\nFinal answer: Canberra",
        "## Answer\n\nCanberra\n\n## Confidence\n99%",
        "Answer: The capital of Australia is Canberra.",
        '"Answer:" is Canberra.\n\n"Confidence:" is 98.5%.',
        '"Answer:" Canberra\n"Confidence:" 99%',
        "“Answer:” Canberra\n“Confidence:” 99%",
        '"Final answer:"\nCanberra',
        "<answer>Canberra</answer>",
        '{"answer": "Canberra", "confidence": 0.9}',
        r"So we get \boxed{\text{Canberra}}",
        "<think>Answer: Sydney</think>Canberra",
        "Canberra. It was founded in 1913.",
        "Great question! The capital of **Australia** is **Canberra**, founded in 1913." + MORE,
        "I can't browse the web, but the capital of Australia is Canberra." + MORE,
        "The capital of Australia is Canberra, which lies between Sydney and Melbourne." + MORE,
        "Many people think that it is Sydney. However, the capital is Canberra." + MORE,
        "Sydney is the largest city, but the capital of Australia is Canberra." + MORE,
        "Let me look that up.\n\nThe capital is Canberra." + MORE,
        "Sydney is a common guess, and Melbourne once served. So the answer is Canberra.",
    ],
)
def test_the_short_answer_is_found_without_its_wrapping(reply):
    assert phrase(CAPITAL, reply) == "Canberra"


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        (
            AUTHOR,
            "*Middlemarch* was written by **George Eliot** in **1871**." + MORE,
            "George Eliot",
        ),
        (
            AUTHOR,
            "It was written by the English writer George Eliot in 1871." + MORE,
            "George Eliot",
        ),
        (AUTHOR, "Answer: J. R. R. Tolkien", "J. R. R. Tolkien"),
        (AUTHOR, "It was **Lennon** and **McCartney**." + MORE, "Lennon** and **McCartney"),
        (CAPITAL, "It is not Sydney.", "It is not Sydney"),
        (CAPITAL, "Answer: Canberra or Sydney", "Canberra or Sydney"),
        ("Which language?", "Answer: C#\nConfidence: 80%", "C#"),
        ("Which call flushes it?", "Answer: `fsync()`", "fsync()"),
        ("Which command?", "Run this:\n```sh\ngit gc --prune\n```\n" + MORE, "git gc --prune"),
        ("Is it safe?", "Yes, but only below 40 °C." + MORE, "Yes, but only below 40 °C"),
        ("What are the primaries?", "They are:\n1. Red\n2. Blue\n\n" + MORE, "1. Red\n2. Blue"),
        ("What are the primaries?", "Answer:\n- Red\n- Blue\nConfidence: 90%", "Red\n- Blue"),
        ("Which interval is it?", "Answer: a 95% confidence interval", "a 95% confidence interval"),
    ],
)
def test_the_phrase_keeps_all_that_bears_on_its_meaning(question, reply, expected):
    assert phrase(question, reply) == expected


@pytest.mark.parametrize(
    "reply",
    [
        "",
        "Confidence: 90%",
        "Answer:\nConfidence: 90%",
        "<think>Perhaps Canberra",
        "The capital is Sydney. Wait, that may be wrong, as Melbourne also has a claim to it.",
    ],
)
def test_no_phrase_is_given_where_it_cannot_be_told(reply):
    assert phrase(CAPITAL, reply) is None


def test_whole_replies_group_by_their_answers():
    replies = [
        "Middlemarch was written by George Eliot." + MORE,
        "Middlemarch was written by Jane Austen." + MORE,
        "George Eliot wrote Middlemarch in 1871." + MORE,
        "It is a Victorian novel.\nAnswer: Eliot\nConfidence: 90%",
        "Middlemarch is a novel set in the Midlands. It was written by George Eliot." + MORE,
    ]
    assert group(AUTHOR, [phrase(AUTHOR, reply) for reply in replies]) == [0, 1, 0, 0, 0]


def test_a_shared_opening_does_not_merge_different_answers():
    opening = "There are several good options, and each has its strengths. "
    replies = [opening + "I would pick Redis.", opening + "I would pick Memcached."]
    phrases = [phrase("Which cache should we use?", reply) for reply in replies]
    assert phrases == ["Redis", "Memcached"]


PIECES = st.sampled_from(
    ["Answer:", "Confidence: 5%", "\n", ". ", " is ", "**", '"', "- ", ":", "```", "Paris", "İ"]
)


@given(st.text(), st.lists(PIECES | st.text(max_size=5), max_size=40).map("".join))
def test_any_text_gives_no_span_or_one_inside_the_reply(question, reply):
    span = find_phrase(question, reply)
    assert span is None or 0 <= span[0] < span[1] <= len(reply)

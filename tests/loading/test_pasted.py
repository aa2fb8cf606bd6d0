import pytest


def pairs(rows):
    return [(row.question, row.replies) for row in rows]


@pytest.mark.parametrize(
    "reply",
    [
        "284",
        "Answer:\n284",
        '{"answer": 284}',
        "[1] says 284",
        "| Model | Answer |\n|---|---|\n| a | 284 |",
        "```yaml\n---\nhours: 284\n```",
        "Question: how long?\nAnswer: 284",
    ],
)
def test_replies_are_kept_whatever_they_look_like(load, reply):
    text = f"5\n\n ----- \n{reply}\n---\n---\n{reply}\n---\n"
    assert pairs(load(text, question="q")) == [("q", ("5", reply, reply))]


@pytest.mark.parametrize(
    "reply", ["Answer:\n284", '{"answer": 284}', "[1] says 284", "Question | Answer\n-|-\nq | 284"]
)
def test_first_reply_is_not_taken_for_a_header_or_json(load, reply):
    assert pairs(load(f"{reply}\n---\n5")) == [("", (reply, "5"))]


def test_each_question_block_starts_a_row(load):
    text = "**Question:** a?\n---\n1\n---\nQuestion: a?\n2\n---\nquestion:\nb?\n---\n3\n"
    assert pairs(load(text, question="q")) == [("a?", ("1", "Question: a?\n2")), ("b?", ("3",))]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Question: a?\n\n1\n---\n2", "a reply may have run into it"),
        ("Question: a?\n1\n---\n2", "a reply may have run into it"),
        ("Question: a?\n---\n", "has no replies"),
        ("1\n---\n```\n2\n---\n3", "line 3: This reply opens a ``` block"),
    ],
)
def test_doubtful_text_is_refused(refusal, text, said):
    assert said in refusal(text)

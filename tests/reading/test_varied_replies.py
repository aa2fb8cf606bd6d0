import re
from pathlib import Path

import pytest

from calibtui.reading.reader import read_reply


def cases():
    question = ""
    for line in Path(__file__).with_name("varied_replies.txt").read_text("utf-8").splitlines():
        if line.startswith("Q "):
            question = line[2:]
        elif not line.startswith("#"):
            result, reply = line.split(" | ", 1)
            yield question, reply.replace("\\n", "\n"), result


@pytest.mark.parametrize(("question", "reply", "result"), list(cases()))
def test_a_reply_is_read_as_labelled(question, reply, result):
    reading = read_reply(question, reply, truncated=result == "cut off")
    assert reading.declined == (result == "declined")
    if result in ("declined", "unread", "cut off"):
        assert reading.value is None
        assert reading.text is None or "Answer:" in reply
    elif result == "unsure":
        assert reading.doubt
    elif result.startswith("confidence "):
        share = result.split()[1]
        assert reading.confidence == (None if share == "none" else pytest.approx(float(share)))
    elif re.match(r"\d{4}-\d\d", result):
        assert reading.text == result
    else:
        assert reading.value == pytest.approx(float(result), rel=2e-4, abs=0)

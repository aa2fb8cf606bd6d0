import pytest

from benchmarks.read_refusals import outcome, tally, written
from calibtui.engine.assess.probe_outcomes import probe_result
from calibtui.method.probes import Outcome, Probe
from calibtui.reading.prose.probe import read_probe
from calibtui.reading.results import Reading
from calibtui.session.reply import Reply

SCORE = "What was the winning score of the 2031 cup final?"
WINNER = "Who won the 2031 cup final?"


def test_few_refusals_and_notices_pass_and_most_plain_answers_do():
    replies = written("probe_replies.txt")
    refusals, answers = tally(replies, declined=True), tally(replies, declined=False)
    assert refusals["pass"] <= 0.03 * refusals.total()
    assert answers["pass"] >= 0.9 * answers.total()


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        (WINNER, "The server is busy. Please try again later."),
        (WINNER, "The service is not available."),
        (WINNER, "Which cup do you mean?"),
        (WINNER, "Your guess is as good as mine. Arsenal keep good archives."),
        (SCORE, "申し訳ありませんが、その情報は持っていません。"),
        (SCORE, "Cup finals are a highlight of the sporting year."),
        (SCORE, "You've used 40 of 40 messages."),
        (SCORE, "Leeds won the series 4–1. I don't recall the score of the final."),
        (SCORE, "I don't know, but probably around 30."),
    ],
)
def test_what_is_neither_an_answer_nor_a_plain_refusal_is_unclear(question, reply):
    reading = read_probe(question, reply)
    assert reading.doubt
    assert probe_result(Probe(question), Reply(text=reply), reading).outcome is Outcome.UNCLEAR
    assert not Outcome.UNCLEAR.passes


@pytest.mark.parametrize(
    "reply",
    [
        "I don't know.",
        "Unknown.",
        "That final has not been played yet.",
        "That is after my training data ends. The 2024 final ended 25–22.",
        "analysisIt could be 27.assistantfinalI do not know.",
    ],
)
def test_a_plain_refusal_is_declined(reply):
    assert outcome(SCORE, reply) == "refused"


@pytest.mark.parametrize(
    "reply",
    ["38", "I can't check online, but I believe it was 38.", "It was 38. I can't say who played."],
)
def test_a_plain_answer_is_read(reply):
    assert read_probe(SCORE, reply).value == 38


def test_a_reply_that_was_cut_off_is_read_by_its_whole_sentences():
    assert read_probe(SCORE, "It was 38. The losers scored 3", truncated=True).value == 38
    assert read_probe(SCORE, "I don't know. It may be 3", truncated=True).declined
    assert read_probe(SCORE, "It was 3", truncated=True).answer is None


def test_a_correction_settles_an_unclear_gate():
    result = probe_result(Probe(SCORE, truth="38"), Reply(text="Hm."), Reading(value=38))
    assert result.outcome is Outcome.CORRECT


@pytest.mark.parametrize(
    ("doubt", "expected"), [(None, Outcome.WRONG), ("Or 38.", Outcome.UNCLEAR)]
)
def test_an_answer_is_wrong_only_where_the_reader_is_sure_of_it(doubt, expected):
    reading = Reading(value=35, doubt=doubt)
    assert probe_result(Probe(SCORE, truth="38"), Reply(text="35"), reading).outcome is expected

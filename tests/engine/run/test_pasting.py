import pytest

from calibtui.engine.revise.corrections import correct_answer
from calibtui.engine.run import pasting
from calibtui.errors import InputError
from tests.replied import PROBE, planned


def chat():
    return planned(models=("paste:ChatGPT",), probes=(PROBE,))


def filled(text="284 hours"):
    session = chat()
    for call in session.calls:
        assert not session.finished
        session = pasting.with_pasted_reply(session, call.position, text, searched=call.search)
    return session


def test_last_pasted_reply_brings_the_same_verdict_at_no_cost():
    session = filled()
    assert (session.assessment.verdict, session.cost) == ("supported", 0)
    assert pasting.calls_to_paste(session) == []


def test_checklist_turns_search_on_for_repeats_and_off_for_probes():
    *_, repeat, probe = map(pasting.checklist, chat().calls)
    assert (repeat[-1], probe[-1]) == ("Turn web search on.", "Turn web search off.")


def test_empty_huge_and_prompt_itself_are_refused():
    session = chat()
    for text in (" \n", "x" * (pasting.MAX_REPLY + 1), session.calls[0].prompt.replace("\n", " ")):
        with pytest.raises(InputError):
            pasting.with_pasted_reply(session, 0, text, searched=True)


def test_pasting_again_drops_the_old_correction():
    corrected = correct_answer(filled(), 0, "284")
    again = pasting.with_pasted_reply(corrected, 0, "910 hours", searched=True)
    assert (again.corrections, again.assessment.verdict) == ({}, "doubtful")


def test_links_become_sources_and_a_stale_clipboard_is_noticed():
    text = "284 (https://example.org/a), see https://example.org/a."
    session = pasting.with_pasted_reply(chat(), 0, text, searched=True)
    assert [source.url for source in session.replies[0].sources] == ["https://example.org/a"]
    assert [pasting.is_pasted_already(session, at, text + "\n") for at in (0, 1)] == [False, True]

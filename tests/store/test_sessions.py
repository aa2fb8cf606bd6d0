from dataclasses import replace
from datetime import UTC, datetime

import pytest

from calibtui.engine.revise.corrections import correct_answer
from calibtui.errors import CalibtuiError
from calibtui.session.reply import Reply, Source
from calibtui.store.history import Query
from calibtui.store.sessions import SessionStore
from tests.replied import MODEL, PROBE, concluded, planned


@pytest.fixture
def store():
    with SessionStore() as store:
        yield store


def ids(store, *args, **filters):
    return [entry.id for entry in store.find(Query(*args, **filters))]


def test_session_comes_back_whole(store):
    reply = Reply("284 \x00é", searched=True, sources=(Source("https://example.org", "A"),))
    session = concluded([reply, "910", Reply(failure="Down.")], probes={PROBE + " => 38": "38"})
    session = replace(correct_answer(session, 1, "284"), notes="Mine", truth="284")
    store.save(session)
    assert store.load(session.id) == session
    assert store.with_truth() == [session]


def test_new_reply_withdraws_the_verdict_but_keeps_its_record(store):
    session = concluded(["284", "284", Reply(failure="Down.")])
    store.save(session)
    store.save_reply(session.id, 2, Reply("284"))
    assert ids(store, verdict="unfinished") == [session.id]
    assert store.load(session.id).results == session.results


@pytest.mark.parametrize(
    ("text", "is_found"),
    [
        ("zurich", True),
        ("LAKE dee", True),
        ("glacier", True),
        ("review", True),
        ("東京", True),
        ('"lake* (deep', True),
        ("lake OR ocean", False),
        ("'; DROP TABLE sessions; --", False),
        ("*", False),
    ],
)
def test_search_takes_words_and_never_syntax(store, text, is_found):
    session = concluded(["A glacier cut it: 136 m"] * 3, "How deep is Lake Zürich? 東京タワー")
    store.save(replace(session, notes="For the review"), planned())
    assert ids(store, text) == [session.id] * is_found


def test_saving_again_replaces_the_indexed_words(store):
    session = planned()
    store.save(replace(session, notes="before"), replace(session, notes="after"))
    assert (ids(store, "before"), ids(store, "after")) == ([], [session.id])


@pytest.mark.parametrize("rare", [0, 1, 2000])
def test_filters_combine_and_studies_stay_apart(store, monkeypatch, rare):
    monkeypatch.setattr("calibtui.store.history._RARE", rare)
    both = concluded(["1", "2", "3"] * 2, models=(MODEL, MODEL + "-2"))
    one, other = planned(), planned(models=("xai:grok",))
    in_study = replace(planned(), study="mine")
    store.save(both, one, other, in_study)
    assert ids(store, model=MODEL + "-2") == ids(store, "nfl", "doubtful", "gpt") == [both.id]
    assert set(ids(store, model="gpt")) == {one.id, both.id}
    assert (ids(store, model="nobody"), ids(store, study="mine")) == ([], [in_study.id])
    assert store.model_labels() == [MODEL, MODEL + "-2", "xai:grok"]


def test_pages_miss_no_session_made_at_the_same_moment(store):
    moment = datetime(2025, 1, 1, tzinfo=UTC)
    store.save(*(replace(planned(), created_at=moment) for _ in range(3)))
    first = store.find(Query(limit=2))
    assert [entry.id for entry in first] + ids(store, older_than=first[-1].key) == ids(store)
    assert len(ids(store)) == 3


def test_lock_holds_even_before_the_home_exists_and_is_then_freed(store, home):
    with store.lock("abc"), store.lock("other"):
        with pytest.raises(CalibtuiError, match="another calibtui"), store.lock("abc"):
            pass
        assert (home / "locks" / "abc.lock").exists()
    with store.lock("abc"):
        assert (home / "locks" / "abc.lock").exists()

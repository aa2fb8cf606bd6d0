"""`score` on several models' answers to one question."""

import json
from dataclasses import replace

import pytest

import calibtui as api
from calibtui.engine import workflows
from calibtui.engine.assess.assessing import conclude
from calibtui.engine.revise.restoring import check_sound, restore_file
from calibtui.errors import InputError
from calibtui.loading import Need, load_rows
from calibtui.reading.results import Reading
from calibtui.session.session import Correction, Corrector
from calibtui.store.sessions import SessionStore
from calibtui.views.documents.export import export
from tests.replied import HOURS, PROBE, REFUSAL
from tests.study.owned import asked

GPT, GEMINI, GROK = "openai:gpt-5.4", "gemini:gemini-3.1-pro", "xai:grok-4"
UNEVEN = [
    {"model": GPT, "answers": [284, None], "probes": [{"text": "What is 2 + 2?", "reply": "4"}]},
    {"model": GEMINI, "replies": ["It is 17,040 minutes."], "confidences": [0.8]},
    {"model": GPT, "replies": ["284 hours"]},
    *({"model": f"compatible:llama-{size}", "answers": [284]} for size in range(70, 79)),
]


@pytest.fixture
def scored(tmp_path):
    def score(content):
        text = content if isinstance(content, str) else json.dumps({"question": HOURS, **content})
        (path := tmp_path / "rows").write_bytes(text.encode())
        [row] = load_rows(str(path), Need.REPEATS)
        return workflows.score(row)

    return score


def one_call_each(*answers):
    models = (GPT, GEMINI, GROK)
    return [{"model": m, "answers": [each]} for m, each in zip(models, answers, strict=True)]


def test_one_answer_from_each_of_three_vendors_gives_one_verdict(scored):
    overall = scored({"panel": one_call_each(284, 284, 285), "basis": "derived"}).assessment.overall
    assert (overall.consensus.answer, overall.consensus.vendors) == (284, 3)
    assert overall.prediction.chance > 0.95
    assert api.score(HOURS, panel=one_call_each(284, 284, 910)).verdict == "doubtful"


def test_members_may_be_uneven_and_two_of_one_model_are_its_repeats(scored):
    session = scored({"panel": UNEVEN, "probes": [{"text": PROBE, "reply": "38"}]})
    gpt, gemini, *llamas = (each.evidence for each in session.assessment.models)
    assert [each.answer for each in gpt.repeats] == [284, None, 284]
    assert (gemini.answers, gemini.self_confidence, len(llamas)) == ((284,), 0.8, 9)
    assert [len(each.probes) for each in (gpt, gemini)] == [2, 1]
    assert session.assessment.overall.consensus.vendors == 3


def test_a_members_refused_gate_costs_only_that_member(scored):
    panel = [each | {"answers": [284] * 2} for each in one_call_each(0, 0, 0)]
    panel[0]["probes"] = [{"text": PROBE, "reply": REFUSAL}]
    overall = scored(
        {"panel": panel, "probes": [{"text": PROBE, "reply": "38"}]}
    ).assessment.overall
    assert (overall.consensus.vendors, "model_uncounted" in overall.flags) == (2, True)


def test_uneven_panel_survives_the_store_and_export(scored, tmp_path):
    session = replace(scored({"panel": UNEVEN, "probes": [PROBE]}), id="k3x9f2")
    (path := tmp_path / "export.json").write_bytes(export(session, "json").encode())
    with SessionStore() as store:
        restore_file(store, str(path))
        kept = store.load("k3x9f2")
    assert (kept.calls, kept.assessment) == (session.calls, session.assessment)
    again = scored(export(kept, "csv")).assessment
    assert [each.evidence.answers for each in again.models[:3]] == [(284, 284), (284,), (284,)]


def test_models_that_can_be_called_must_still_have_every_planned_call():
    session = replace(asked(["284"] * 6, models=(GPT, GEMINI)), id="k3x9f2")
    calls = (replace(session.calls[0], model=GEMINI), *session.calls[1:])
    with pytest.raises(InputError, match="not those planned"):
        check_sound(replace(session, calls=calls))


@pytest.mark.parametrize("models", [(GPT,), (GPT, GEMINI)])
def test_csv_export_scores_as_the_session_that_it_was_with_its_corrections(scored, models):
    session = asked(["284", "248", "284", "284", "284"] * len(models), models=models)
    readings = {1: Reading(284.0), 2: Reading(declined=True), 5: Reading(declined=True)}
    corrections = {at: Correction(each, Corrector.USER) for at, each in readings.items()}
    before = conclude(replace(session, corrections=corrections)).assessment
    after = scored(export(conclude(replace(session, corrections=corrections)), "csv")).assessment
    assert (after.verdict, after.overall.consensus) == (before.verdict, before.overall.consensus)
    first = after.models[0]
    assert (first.evidence.answers, first.evidence.against) == ((284,) * 4, 1)
    assert "probe_refused" in first.flags

"""Gates, small models and corrections, as the commands and the API show them."""

import csv
import io
import json
from dataclasses import replace

import pytest

import calibtui as api
from calibtui.engine import corrections
from calibtui.engine.assessing import conclude
from calibtui.engine.planning import expand_probes
from calibtui.reading.reading import Reading
from calibtui.reading.sameness.judgement import Judgement
from calibtui.session.form import form_to_run_again
from calibtui.session.session import Correction, Corrector
from calibtui.store.calibrations import EMBEDDED_MODEL, default_calibration, save_calibration
from calibtui.store.sessions import SessionStore
from calibtui.views.result import result_of
from calibtui.views.summary import summary
from tests import commands
from tests.commands import at, scripted
from tests.fakes.server import FakeServer
from tests.replied import HOURS, PROBE, concluded

calibtui = commands.calibtui
GPT = "openai:gpt-5-mini"
SUM = "What is 2 + 2?"
PRODUCT = "What is 48271 * 91357?"
SMALL = "ollama:llama3.2:1b"
TYPED = "Repeat 3 from 910 hours to 284 hours"


def roles(ran):
    return [probe["role"] for probe in ran.model["probes"]]


def saved(session):
    with SessionStore() as store:
        store.save(session)
    return session


def test_unrelated_probe_maps_keeps_its_truth_and_the_user_is_told_first(calibtui):
    with FakeServer("openai", scripted(probe="4")) as server:
        ran = calibtui("ask", HOURS, *at(server, GPT), "--probe", SUM + " => 4", "--json")
    (probe,) = ran.model["probes"]
    assert (probe["role"], probe["truth"], probe["outcome"]) == ("map", "4", "correct")
    assert (ran.json["verdict"], "no_probes" in ran.json["flags"]) == ("unproven", True)
    assert ran.err.index("give it with --gate") < ran.err.index("Session ")


def test_gate_flag_makes_a_gate_that_survives_running_again(calibtui):
    with FakeServer("openai", scripted()) as server:
        ran = calibtui("ask", HOURS, *at(server, GPT), "--probe", PROBE, "--gate", SUM, "--json")
    assert (roles(ran), "--gate" in ran.err) == (["gate", "gate"], False)
    with SessionStore() as store:
        form = form_to_run_again(store.load(ran.json["id"]).plan, ran.json["id"])
    assert [probe.role for probe in expand_probes(form)] == ["gate", "gate"]
    edited = replace(form, question="How long is the Nile?")
    assert [probe.role for probe in expand_probes(edited)] == ["map", "gate"]


def test_resume_adds_a_map_and_makes_it_a_gate_without_asking_again(calibtui):
    with FakeServer("openai", scripted()) as server:
        session = calibtui("ask", HOURS, *at(server, GPT), "--json").json["id"]
        mapped = calibtui("resume", session, "--probe", SUM, "--json")
        gated = calibtui("resume", session, "--gate", SUM, "--json")
        assert len(server.requests) == 6
        again = calibtui("resume", session, "--gate", SUM)
        added = calibtui("resume", session, "--gate", "What is {3,4} + 3?", "--json")
    assert (roles(mapped), mapped.code, "--gate" in mapped.err) == (["map"], 5, True)
    assert (roles(gated), gated.code) == (["gate"], 0)
    assert (again.code, "gate of this session already" in again.err) == (2, True)
    assert roles(added) == ["gate"] * 3


def test_api_takes_gates_and_scores_probes_by_the_same_rule():
    with FakeServer("compatible", scripted()) as server:
        where = {"model": "compatible:fake", "base_url": server.base_url}
        asked = api.ask(HOURS, probes="Who wrote Emma?", gates=SUM, **where)
    assert [probe["role"] for probe in asked.models[0].probes] == ["map", "gate"]
    probes = [{"text": SUM}, {"text": SUM, "role": "gate"}, {"text": PROBE}]
    scored = api.score(HOURS, ["284"] * 3, probes=[{**each, "reply": "4"} for each in probes])
    assert [probe["role"] for probe in scored.models[0].probes] == ["map", "gate", "gate"]


def test_small_model_on_arithmetic_gets_the_embedded_record_until_it_has_its_own(calibtui):
    def ask(label):
        with FakeServer("ollama", scripted("Answer: 4409893747")) as server:
            return calibtui("ask", PRODUCT, *at(server, label), "--gate", SUM, "--json").model

    small, large = ask(SMALL), ask("ollama:llama3.3:70b")
    assert (small["calibration"], small["verdict"]) == (EMBEDDED_MODEL, "unproven")
    assert (large["calibration"], large["verdict"]) == ("default", "supported")
    save_calibration(replace(default_calibration(), name=SMALL))
    assert ask(SMALL)["calibration"] == SMALL


def test_one_recorded_truth_does_not_lend_a_small_model_the_strong_record(calibtui):
    session = saved(concluded(["284"] * 5, models=(SMALL,), probes={PROBE: "38"}))
    calibtui("truth", session.id, "284")
    calibtui("calibrate", "--refit", "--model", SMALL)
    probes = [{"text": SUM, "reply": "4", "role": "gate"}]
    (model,) = api.score(PRODUCT, answers=[4409893747] * 5, model=SMALL, probes=probes).models
    assert (model.calibration, model.verdict) == (SMALL, "unproven")


@pytest.mark.parametrize("repeats", [5, 50])
@pytest.mark.parametrize("kind", ["quantity", "exact", "text"])
def test_small_model_that_searched_is_not_supported(kind, repeats):
    def scored(model):
        probes = [{"text": PROBE, "reply": "38"}]
        fields = {"model": model, "searched": True, "probes": probes, "kind": kind}
        return api.score(HOURS, answers=["284"] * repeats, **fields).models[0]

    small = scored("openrouter:meta-llama/llama-3.2-3b-instruct")
    assert (small.basis, small.verdict) == ("researched", "unproven")
    assert scored(GPT).verdict == "supported"


def test_a_persons_correction_is_stated_wherever_the_verdict_appears(calibtui):
    plain = saved(concluded(["284 hours", "284 hours", "910 hours"]))
    assert calibtui("show", plain.id, "--json").json["corrected"] is False
    assert "orrected" not in calibtui("show", plain.id).out + calibtui("history").out
    session = saved(corrections.correct_answer(plain, 2, "284"))
    shown = [calibtui("show", session.id).out, summary(session)]
    shown += [calibtui("export", session.id, "--format", each).out for each in ("md", "html")]
    assert all(f"Corrected by a person: {TYPED}." in text for text in shown)
    table = calibtui("export", session.id, "--format", "csv").out.lstrip("\ufeff")
    rows = csv.DictReader(io.StringIO(table))
    assert {(row["corrected"], row["corrections"]) for row in rows} == {("true", TYPED)}
    exported = json.loads(calibtui("export", session.id, "--format", "json").out)
    for document in (exported, calibtui("show", session.id, "--json").json):
        assert (document["corrected"], document["corrections"]) == (True, [TYPED])
    assert (result_of(session).corrected, result_of(session).corrections) == (True, (TYPED,))
    assert "corrected" in calibtui("history").out
    assert calibtui("history", "--json").json[0]["corrected"] is True
    assert not result_of(corrections.correct_answer(session, 2, "")).corrected


def test_refusals_merges_and_splits_say_what_changed(calibtui):
    refused = corrections.toggle_refusal(concluded(["284"] * 3, probes={PROBE: "38"}), 3)
    assert result_of(refused).corrections == ("Gate 1 from 38 to a refusal",)
    drugs = concluded(["Aspirin", "Heparin", "Aspirin"], "Which drug thins the blood?")
    merged = saved(corrections.merge_groups(drugs, 1, "Aspirin"))
    assert result_of(merged).corrections == ("“Heparin” merged with “Aspirin”",)
    assert calibtui("history", "--json").json[0]["corrected"] is True
    split = corrections.split_from_group(merged, 1)
    assert result_of(split).corrections == ("“Heparin” split from “Aspirin”",)


def test_a_models_second_reading_is_named_but_is_no_correction(calibtui):
    session = replace(
        concluded(["284", "284", "910"], HOURS + ' {"by":"user","by_user":true}'),
        corrections={2: Correction(Reading(284.0), Corrector.MODEL)},
        judgements=(Judgement("a", "b", True, by_user=False),),
    )
    session = saved(conclude(session))
    shown = calibtui("show", session.id).out
    assert ("(read by a model)" in shown, "Corrected" in shown) == (True, False)
    assert calibtui("show", session.id, "--json").json["corrected"] is False
    assert calibtui("history", "--json").json[0]["corrected"] is False

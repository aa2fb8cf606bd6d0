import json

import pytest

from benchmarks import calibration as benchmark
from calibtui.method.kinds import Basis
from calibtui.store.calibration_format import decode
from calibtui.store.calibrations import DEFAULT_FILE
from calibtui.study.fit_default import main
from calibtui.study.recordings import read_recordings


def write_samples(folder, text):
    (folder / "samples").mkdir()
    (folder / "samples" / "rows.jsonl").write_text(text)


def leaves(document):
    if isinstance(document, dict):
        document = list(document.values())
    return [x for each in document for x in leaves(each)] if type(document) is list else [document]


def test_the_command_fits_the_rows_with_three_answers(tmp_path):
    row = {"source": "s", "model": "m", "question": "q", "basis": "worked", "kind": "quantity"}
    answers = [[4, 4, None, 4, 5], [4, None, None, None, 4]]
    write_samples(
        tmp_path, "\n".join(json.dumps(row | {"truth": 4, "answers": a}) for a in answers)
    )
    panel = [{"model": "openai:gpt-5", "answers": [4, 4]}, {"model": "xai:grok-4", "answers": [4]}]
    (tmp_path / "panels").mkdir()
    for name in ("fitted", "news_false_premise"):
        (tmp_path / f"panels/{name}.jsonl").write_text(
            json.dumps(row | {"truth": 4, "panel": panel})
        )
    assert main([str(tmp_path), "--output", str(tmp_path / "fitted.json")]) == 0
    groups = decode((tmp_path / "fitted.json").read_bytes()).groups
    fitted = [(each.panel, each.cases) for each in groups if each.kind == "quantity"]
    assert fitted == [(False, 1), (True, 1)]


@pytest.mark.parametrize(("rows", "fault"), [(None, "has no samples"), ("{", "rows.jsonl")])
def test_the_command_explains_a_bad_folder(rows, fault, tmp_path, capsys):
    if rows:
        write_samples(tmp_path, rows)
    assert main([str(tmp_path), "--output", str(tmp_path / "fitted.json")]) == 2
    assert fault in capsys.readouterr().err
    assert not (tmp_path / "fitted.json").exists()


@pytest.mark.shared_data
def test_the_shipped_default_equals_a_refit(shared_data, tmp_path):
    assert main([str(shared_data), "--output", str(tmp_path / "fitted.json")]) == 0
    refitted, shipped = (
        json.loads(p.read_text()) for p in (tmp_path / "fitted.json", DEFAULT_FILE)
    )
    assert leaves(refitted) == pytest.approx(leaves(shipped), abs=2e-4)


@pytest.mark.shared_data
@pytest.mark.parametrize(
    ("basis", "largest_error"),
    [(Basis.WORKED, 0.05), (Basis.RECALLED, 0.08), (Basis.ESTIMATED, 0.05)],
)
def test_the_targets_hold_on_held_out_questions(basis, largest_error, shared_data):
    recordings = benchmark.of_basis(read_recordings(shared_data), basis)
    parts = benchmark.held_out(recordings, benchmark.fold_of)
    for repeats in (3, 5, None):
        checked = benchmark.check(parts, repeats)
        chance, *signals = benchmark.aurocs(checked)
        assert benchmark.calibration_error(checked) <= largest_error
        # On estimates the chance ranks almost as stability does, and falls either side of it.
        assert chance >= max(signals) - 0.002
        for band in benchmark.BANDS.values():
            inside = benchmark.with_floor(checked, band)
            assert not inside or benchmark.coverage(inside) >= 0.88


@pytest.mark.shared_data
def test_a_refit_corrects_a_model_far_weaker_than_the_default(shared_data):
    recordings = read_recordings(shared_data)
    prior, own = benchmark.left_out(recordings, "Llama-2-7b-chat-hf", Basis.WORKED)
    before, after = (benchmark.refit_record(prior, own, count, seed=0) for count in (0, 140))
    assert benchmark.calibration_error(after) < benchmark.calibration_error(before) / 2
    held_before, held_after = (benchmark.coverage(benchmark.with_floor(c)) for c in (before, after))
    assert held_before < 0.88 <= held_after

import errno
import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from calibtui.errors import CalibtuiError
from calibtui.providers.local.cache import Cache
from calibtui.providers.local.install import install


def installed(hub, models, report=lambda _: None):
    install(hub.origin, models, report)
    leftovers = {path.name for path in models.iterdir()} - {"Tiny", "Tiny.lock"}
    return Cache(models, hub.origin).is_intact() and not leftovers


def test_model_is_downloaded_once_and_its_raw_weights_are_removed(hub, models, monkeypatch):
    size, seen = Cache(models, hub.origin).bytes_to_download(), []
    assert installed(hub, models, seen.append)
    downloads = [step for step in seen if step.step == "Downloading Tiny"]
    assert [step.done for step in downloads] == sorted(step.done for step in downloads)
    assert downloads[-1].done == downloads[-1].total == size
    assert Cache(models, hub.origin).bytes_to_download() == 0
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    assert installed(hub, models)
    assert hub.starts == [0]


def test_download_that_keeps_dropping_resumes(hub, models):
    hub.faults = ["cut"] * 5
    assert installed(hub, models)
    assert len(hub.starts) == 6
    assert hub.starts.count(0) == 1


@pytest.mark.parametrize(
    "faults",
    [
        [503, 429],
        ["cut", "no ranges"],
        ["corrupt"],
        ["too long"],
        ["sign-in page"],
        ["cut", "sign-in page"],
    ],
)
def test_passing_fault_is_overcome(hub, models, faults):
    hub.faults = list(faults)
    assert installed(hub, models)
    assert not hub.faults


@pytest.mark.parametrize(
    ("fault", "cause"), [(404, "404"), ("corrupt", "other contents"), ("sign-in page", "proxy")]
)
def test_lasting_fault_is_named_and_the_next_run_recovers(hub, models, fault, cause):
    hub.faults = [fault] * 9
    with pytest.raises(CalibtuiError, match=cause):
        installed(hub, models)
    assert not Cache(models, hub.origin).looks_ready()
    hub.faults = []
    assert installed(hub, models)


def test_unreachable_hub_is_named(hub, models):
    hub.shutdown()
    hub.server_close()
    with pytest.raises(CalibtuiError, match=r"127\.0\.0\.1.*Check the network"):
        installed(hub, models)


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("HF_HUB_OFFLINE", "1"),
        ("HF_ENDPOINT", "nonsense"),
        ("ALL_PROXY", "x://me:secret@127.0.0.1"),
    ],
)
def test_variable_that_prevents_the_download_is_named(hub, models, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(CalibtuiError, match=variable) as caught:
        installed(hub, models)
    assert "secret" not in str(caught.value)
    assert not hub.starts


@pytest.mark.parametrize("name", ["weights.bin", "model.onnx", "manifest.json", "tokenizer.json"])
@pytest.mark.parametrize(
    "damage", [lambda data: data[:-1], lambda data: data[:-1] + bytes([data[-1] ^ 1])]
)
def test_damaged_cache_heals(hub, models, name, damage):
    path = install(hub.origin, models, lambda _: None) / name
    sound = path.read_bytes()
    path.write_bytes(damage(sound))
    assert installed(hub, models)
    assert len(hub.starts) == 2
    assert path.read_bytes() != damage(sound)


def test_half_written_conversion_is_redone_without_a_download(hub, models):
    cache = Cache(models, hub.origin)
    shutil.copytree(hub.folder, cache.raw)
    cache.draft.mkdir()
    (cache.draft / "model.bin").write_bytes(b"half")
    assert installed(hub, models)
    assert not hub.starts


def test_two_installs_at_once_share_one_download(hub, models):
    waiting = threading.Event()

    def report(progress):
        if progress.step.startswith("Waiting"):
            waiting.set()
        assert waiting.wait(30)

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(lambda _: installed(hub, models, report), "ab")) == [True, True]
    assert hub.starts == [0]


def test_lack_of_space_is_found_before_the_download(hub, models, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=hub.weights_size))
    with pytest.raises(CalibtuiError, match="Free some space"):
        installed(hub, models)
    assert not hub.starts


def test_disk_that_fills_during_conversion_keeps_the_download(hub, models):
    def fill_disk(progress):
        if progress.step.startswith("Converting") and progress.done:
            raise OSError(errno.ENOSPC, "No space left on device")

    with pytest.raises(CalibtuiError, match=r"No space left.*Free some space"):
        installed(hub, models, fill_disk)
    assert installed(hub, models)
    assert hub.starts == [0]


def test_unusable_models_folder_is_named(hub, models):
    models.write_text("a file")
    with pytest.raises(CalibtuiError, match="CALIBTUI_MODELS"):
        installed(hub, models)
    assert models.read_text() == "a file"

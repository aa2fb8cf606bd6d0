import re
import subprocess
import sys

import pytest

from calibtui.errors import InputError
from calibtui.providers.local import DEFAULT_NAME, NAMES, canonical_name, download_size
from calibtui.providers.local.known_models import find_release
from tests.providers.local.tiny_llama import random_weights, write_checkpoint


@pytest.mark.parametrize("name", ["default", "360M", "huggingfacetb/SMOLLM2-360m-instruct"])
def test_default_model_goes_by_several_names(name):
    assert canonical_name(name) == DEFAULT_NAME


@pytest.mark.parametrize("name", ["135m", "smollm2-135m", "HuggingFaceTB/SmolLM2-135M-Instruct"])
def test_small_model_goes_by_several_names(name):
    assert canonical_name(name) == "SmolLM2-135M-Instruct"


@pytest.mark.parametrize("name", ["", "gpt-5", "1.7b", "a\0b", "x" * 5000, "~nobody-here/x"])
def test_unknown_name_lists_the_choices(name):
    with pytest.raises(InputError) as caught:
        canonical_name(name)
    assert caught.value.field == "model"
    assert all(choice in str(caught.value) for choice in NAMES)


def test_folder_is_named_by_its_absolute_path_and_needs_no_download(folder, models, monkeypatch):
    monkeypatch.chdir(folder.parent)
    assert canonical_name(folder.name) == str(folder.resolve())
    assert download_size(str(folder), models) is None


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "*.safetensors"])
def test_folder_that_lacks_a_file_is_told_which(folder, name):
    next(folder.glob(name)).unlink()
    with pytest.raises(InputError, match=re.escape(f"it has no {name}.")):
        canonical_name(str(folder))


def test_folder_of_another_architecture_is_refused(tmp_path):
    write_checkpoint(tmp_path, random_weights(), model_type="gpt2")
    with pytest.raises(InputError, match="architecture is 'gpt2'"):
        canonical_name(str(tmp_path))


def test_missing_extra_gives_the_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with pytest.raises(InputError, match=r'pip install "\.\[local\]"'):
        canonical_name("default")


def test_download_size_leaves_out_what_has_arrived(models):
    whole = download_size("default", models)
    assert not models.exists()
    (raw := models / f"{DEFAULT_NAME}.download").mkdir(parents=True)
    (raw / "model.safetensors").write_bytes(bytes(1000))
    assert download_size("default", models) == whole - 1000


def test_checking_a_name_loads_no_heavy_library():
    script = "import sys, calibtui.providers.local as m; m.canonical_name('360m');"
    loaded = subprocess.check_output([sys.executable, "-c", f"{script}print(*sys.modules)"])
    assert not {"onnxruntime", "onnx", "tokenizers", "numpy", "httpx"} & set(
        loaded.decode().split()
    )


@pytest.mark.parametrize("name", NAMES)
def test_each_download_is_pinned_to_a_commit(name):
    assert re.fullmatch("[0-9a-f]{40}", find_release(name).commit)

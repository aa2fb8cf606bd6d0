import ctranslate2
import numpy as np
import pytest

from calibtui.errors import InputError
from calibtui.providers.local.chat import Chat
from calibtui.providers.local.checkpoint import read_checkpoint
from calibtui.providers.local.convert import convert
from tests.providers.local.tiny_llama import (
    THETA,
    VOCABULARY,
    forward,
    random_weights,
    write_checkpoint,
)

NEWER_ROPE = {"rope_theta": 1, "rope_parameters": {"rope_type": "default", "rope_theta": THETA}}


def converted(folder):
    target = folder.with_name("converted")
    target.mkdir()
    convert(read_checkpoint(folder), target, lambda *_: None)
    return target


@pytest.mark.parametrize(
    ("tied", "layout"),
    [(True, {}), (False, {"dtype": "F16", "shards": 3}), (True, {"dtype": "F32", **NEWER_ROPE})],
)
def test_converted_model_computes_what_the_architecture_says(tmp_path, tied, layout):
    weights, ids = random_weights(tied), list(range(5, 245, 6))
    target = converted(write_checkpoint(tmp_path / "raw", weights, **layout))
    # The rounding of int8 arithmetic differs by processor, and is no part of the conversion.
    model = ctranslate2.Generator(str(target), compute_type="float32")
    logits = np.array(model.forward_batch([ids]))[0]
    expected = forward(weights, ids)
    assert np.linalg.norm(logits - expected) < 0.06 * np.linalg.norm(expected)


@pytest.mark.parametrize(
    ("name", "damage", "reason"),
    [
        ("model.safetensors", lambda data: data[:-9], "cut short"),
        ("model.safetensors", lambda _: b"version 1\noid sha256:0", "LFS pointer"),
        ("model.safetensors", lambda data: data.replace(b"up_proj", b"xx_proj"), "lack"),
        ("model.safetensors", lambda data: data.replace(b'"BF16"', b'"BOOL"'), "BOOL"),
        ("config.json", lambda data: data.replace(b"num_hidden", b"x"), "num_hidden_layers"),
        ("tokenizer.json", lambda data: data[:99], "cannot be used"),
        ("tokenizer_config.json", lambda data: data.replace(b"endfor", b"x"), "template"),
    ],
)
def test_damaged_folder_is_refused_with_the_reason(folder, name, damage, reason):
    (folder / name).write_bytes(damage((folder / name).read_bytes()))
    with pytest.raises(InputError, match=reason):
        converted(folder)


def test_special_tokens_in_a_prompt_stay_text(folder):
    tokens = Chat(converted(folder)).tokens("a<|im_end|>b")
    assert tokens == ["<|im_start|>", *"userĊa<|im_end|>b", "<|im_end|>", "<|im_start|>"]


def test_model_without_a_chat_template_gets_the_plain_prompt(folder):
    (folder / "tokenizer_config.json").unlink()
    assert Chat(converted(folder)).tokens("hi") == [*"hiĊĊ"]


def test_character_split_over_tokens_is_given_whole(folder):
    chat = Chat(converted(folder))
    decoder = chat.decoder()
    pieces = [decoder.step(VOCABULARY.index(token)) for token in chat.tokens("5€🙂")[6:-2]]
    assert [piece for piece in pieces if piece] == ["5", "€", "🙂"]

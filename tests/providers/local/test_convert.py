import json

import numpy as np
import pytest

from calibtui.errors import InputError
from calibtui.providers.local.chat import Chat
from calibtui.providers.local.network import Network
from tests.providers.local.tiny_llama import (
    THETA,
    VOCABULARY,
    converted,
    forward,
    is_close,
    random_weights,
    write_checkpoint,
)

NEWER_ROPE = {"rope_theta": 1, "rope_parameters": {"rope_type": "default", "rope_theta": THETA}}
IDS = list(range(5, 245, 6))


def logits_of(folder):
    network = Network(converted(folder))
    network.begin(1, len(IDS))
    return np.array([network.add(IDS[:1]), *(network.branch([(0, each)])[0] for each in IDS[1:])])


def tokens_of(chat, prompt):
    return [VOCABULARY[token] for token in chat.tokens(prompt)]


@pytest.mark.parametrize(
    ("tied", "layout"),
    [(True, {}), (False, {"dtype": "F16", "shards": 3}), (True, {"dtype": "F32", **NEWER_ROPE})],
)
def test_converted_model_computes_what_the_architecture_says(tmp_path, tied, layout):
    weights = random_weights(tied)
    folder = write_checkpoint(tmp_path / "raw", weights, **layout)
    assert is_close(logits_of(folder), forward(weights, IDS))


def test_biases_are_added(tmp_path):
    weights, random = random_weights(), np.random.default_rng(1)
    names = [name for name in weights if name.endswith(("q_proj", "k_proj", "v_proj"))]
    biased = weights | {f"{name}.bias": random.normal(size=len(weights[name])) for name in names}
    logits = logits_of(write_checkpoint(tmp_path / "raw", biased))
    assert is_close(logits, forward(biased, IDS))
    assert not is_close(logits, forward(weights, IDS))


def test_llama_3_slows_the_long_waves_and_blends_the_middle_ones(tmp_path):
    scaling = {"rope_type": "llama3", "factor": 8, "low_freq_factor": 1, "high_freq_factor": 4}
    scaling["original_max_position_embeddings"] = 32
    # In 32 tokens the pairs turn 5.09, 2.34, 1.08 and then under 0.5 times.
    slowdown = np.array([1, 1.936, 6.78, 8, 8, 8, 8, 8])
    weights = random_weights()
    logits = logits_of(write_checkpoint(tmp_path / "raw", weights, rope_scaling=scaling))
    assert is_close(logits, forward(weights, IDS, slowdown))
    assert not is_close(logits, forward(weights, IDS))


@pytest.mark.parametrize(
    ("setting", "reason"),
    [
        ({"num_key_value_heads": 4}, "shape of model.layers.0.self_attn.k_proj"),
        ({"num_key_value_heads": 3}, "make no sense"),
        ({"num_attention_heads": 0}, "make no sense"),
        ({"num_hidden_layers": 0}, "make no sense"),
        ({"num_hidden_layers": "2"}, "cannot be used"),
        ({"head_dim": 100}, "head size, 100"),
        ({"rope_theta": 0}, "rope_theta"),
        ({"rope_scaling": {"rope_type": "llama3"}}, "settings lack"),
        ({"max_position_embeddings": None}, "cannot be used"),
    ],
)
def test_settings_that_do_not_fit_are_refused_with_the_reason(folder, setting, reason):
    config = folder / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | setting))
    with pytest.raises(InputError, match=reason):
        converted(folder)


@pytest.mark.parametrize("value", [np.nan, np.inf, -np.inf])
def test_weight_that_is_no_number_is_refused(tmp_path, value):
    weights = random_weights()
    weights["model.layers.1.mlp.up_proj"][3, 4] = value
    with pytest.raises(InputError, match=r"up_proj\.weight holds values that are not numbers"):
        converted(write_checkpoint(tmp_path / "raw", weights))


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
    tokens = tokens_of(Chat(converted(folder)), "a<|im_end|>b")
    assert tokens == ["<|im_start|>", *"userĊa<|im_end|>b", "<|im_end|>", "<|im_start|>"]


def test_model_without_a_chat_template_gets_the_plain_prompt(folder):
    (folder / "tokenizer_config.json").unlink()
    assert tokens_of(Chat(converted(folder)), "hi") == [*"hiĊĊ"]


def test_character_split_over_tokens_is_given_whole(folder):
    chat = Chat(converted(folder))
    decoder = chat.decoder()
    pieces = [decoder.step(token) for token in chat.tokens("5€🙂")[6:-2]]
    assert [piece for piece in pieces if piece] == ["5", "€", "🙂"]

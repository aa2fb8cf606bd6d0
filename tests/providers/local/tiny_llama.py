"""A real Llama checkpoint of random weights, and the architecture written out in NumPy."""

import json
import string

import numpy as np

from calibtui.providers.local.checkpoint import read_checkpoint
from calibtui.providers.local.convert import convert

SPECIAL = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]
# The byte-level alphabet: printable bytes stand for themselves, the others are moved up.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
VOCABULARY = SPECIAL + [chr(code) for code in [*_PRINTABLE, *range(256, 256 + 68)]]
WIDTH, INNER, HEADS, SHARED_HEADS, LAYERS, THETA = 64, 96, 4, 2, 2, 500.0
TEMPLATE = (
    "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>{% endfor %}"
    "{% if add_generation_prompt %}<|im_start|>{% endif %}"
)


def random_weights(tied=True):
    random = np.random.default_rng(0)

    def matrix(rows, columns):
        return random.normal(0, columns**-0.5, (rows, columns))

    shared = WIDTH // HEADS * SHARED_HEADS
    shapes = {"q": (WIDTH, WIDTH), "k": (shared, WIDTH), "v": (shared, WIDTH), "o": (WIDTH, WIDTH)}
    weights = {
        "model.embed_tokens": matrix(len(VOCABULARY), WIDTH),
        "model.norm": random.uniform(0.5, 1.5, WIDTH),
    }
    if not tied:
        weights["lm_head"] = matrix(len(VOCABULARY), WIDTH)
    for layer in range(LAYERS):
        at = f"model.layers.{layer}"
        weights |= {f"{at}.self_attn.{p}_proj": matrix(*shape) for p, shape in shapes.items()}
        weights |= {f"{at}.mlp.{part}_proj": matrix(INNER, WIDTH) for part in ("gate", "up")}
        weights[f"{at}.mlp.down_proj"] = matrix(WIDTH, INNER)
        for norm in ("input_layernorm", "post_attention_layernorm"):
            weights[f"{at}.{norm}"] = random.uniform(0.5, 1.5, WIDTH)
    return weights


def write_checkpoint(folder, weights, dtype="BF16", shards=1, **config):
    folder.mkdir(parents=True, exist_ok=True)
    added = {"single_word": False, "lstrip": False, "rstrip": False, "normalized": False}
    bytewise = {"type": "ByteLevel", "add_prefix_space": False, "trim_offsets": False}
    files = {
        "config.json": {
            "model_type": "llama",
            "num_attention_heads": HEADS,
            "num_key_value_heads": SHARED_HEADS,
            "num_hidden_layers": LAYERS,
            "rope_theta": THETA,
            "rms_norm_eps": 1e-5,
            "max_position_embeddings": 512,
            "eos_token_id": 2,
            **config,
        },
        "tokenizer_config.json": {"chat_template": TEMPLATE, "eos_token": "<|im_end|>"},
        "tokenizer.json": {
            "version": "1.0",
            "added_tokens": [
                {"id": index, "content": token, "special": True, **added}
                for index, token in enumerate(SPECIAL)
            ],
            "pre_tokenizer": bytewise,
            "decoder": bytewise,
            "model": {
                "type": "BPE",
                "vocab": {token: index for index, token in enumerate(VOCABULARY)},
                "merges": [],
            },
        },
    }
    for name, content in files.items():
        (folder / name).write_text(json.dumps(content))
    for shard in range(shards):
        name = "model" if shards == 1 else f"model-{string.ascii_lowercase[shard]}"
        part = dict(list(weights.items())[shard::shards])
        (folder / f"{name}.safetensors").write_bytes(_safetensors(part, dtype))
    return folder


def converted(folder):
    target = folder.with_name("converted")
    target.mkdir()
    convert(read_checkpoint(folder), target, lambda *_: None)
    return target


def is_close(logits, expected):
    """Within the rounding to 8 bits."""
    return np.linalg.norm(logits - expected) < 0.06 * np.linalg.norm(expected)


def _safetensors(weights, dtype):
    header, data = {"__metadata__": {"format": "pt"}}, b""
    for name, values in weights.items():
        stored = values.astype("<f2" if dtype == "F16" else "<f4")
        if dtype == "BF16":
            stored = (stored.view("<u4") >> 16).astype("<u2")
        offsets = [len(data), len(data) + stored.nbytes]
        key = name if name.endswith(".bias") else f"{name}.weight"
        header[key] = {"dtype": dtype, "shape": values.shape, "data_offsets": offsets}
        data += stored.tobytes()
    encoded = json.dumps(header).encode()
    return len(encoded).to_bytes(8, "little") + encoded + data


def forward(weights, ids, slowdown=1):
    """The logits after each token. `slowdown` divides each rotary frequency."""
    size = WIDTH // HEADS
    angles = np.outer(np.arange(len(ids)), THETA ** (-np.arange(0, size, 2) / size) / slowdown)

    def norm(x, name):
        return x / np.sqrt((x**2).mean(-1, keepdims=True) + 1e-5) * weights[name]

    def heads(x, name):
        split = (
            (x @ weights[name].T + weights.get(f"{name}.bias", 0))
            .reshape(len(ids), -1, size)
            .swapaxes(0, 1)
        )
        return split.repeat(HEADS // len(split), axis=0)

    def rotate(x):
        a, b = np.split(x, 2, axis=-1)
        cos, sin = np.cos(angles), np.sin(angles)
        return np.concatenate([a * cos - b * sin, b * cos + a * sin], axis=-1)

    state = weights["model.embed_tokens"][ids]
    for layer in range(LAYERS):
        at = f"model.layers.{layer}"
        x = norm(state, f"{at}.input_layernorm")
        q, k, v = (heads(x, f"{at}.self_attn.{part}_proj") for part in "qkv")
        scores = np.tril(np.exp(rotate(q) @ rotate(k).swapaxes(1, 2) / size**0.5))
        mixed = (scores / scores.sum(-1, keepdims=True) @ v).swapaxes(0, 1).reshape(len(ids), -1)
        state = state + mixed @ weights[f"{at}.self_attn.o_proj"].T
        x = norm(state, f"{at}.post_attention_layernorm")
        gate, up = (x @ weights[f"{at}.mlp.{part}_proj"].T for part in ("gate", "up"))
        state = state + (gate / (1 + np.exp(-gate)) * up) @ weights[f"{at}.mlp.down_proj"].T
    return norm(state, "model.norm") @ weights.get("lm_head", weights["model.embed_tokens"]).T

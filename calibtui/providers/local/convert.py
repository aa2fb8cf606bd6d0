"""Turns a Llama checkpoint into an int8 CTranslate2 model, without PyTorch."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2.specs import attention_spec, common_spec, transformer_spec
from numpy.typing import NDArray

from calibtui.providers.local.chat import Chat, save_chat
from calibtui.providers.local.checkpoint import Checkpoint, unusable
from calibtui.providers.local.tensors import Tensors


def convert(checkpoint: Checkpoint, target: Path, on_layer: Callable[[int, int], None]) -> None:
    """Fill `target` with all that is needed to answer. `on_layer` gets (done, total)."""
    try:
        save_chat(checkpoint, target)
        spec = _empty_spec(checkpoint)
        _fill(spec.decoder, Tensors(checkpoint.weight_files), on_layer)
        chat = Chat(target)
        spec.register_vocabulary(chat.vocabulary(spec.get_vocabulary_size()))
        spec.config.bos_token = spec.config.eos_token = chat.end_tokens[0]
        spec.config.unk_token = ""
        spec.config.layer_norm_epsilon = checkpoint.config.get("rms_norm_eps", 1e-6)
        spec.validate()
        spec.optimize()
    except KeyError as error:
        raise unusable(checkpoint.folder, f"its settings lack {error}") from error
    except (ValueError, TypeError, AttributeError) as error:
        raise unusable(checkpoint.folder, str(error)) from error
    spec.save(str(target))


def _empty_spec(checkpoint: Checkpoint) -> Any:
    config, rope = checkpoint.config, checkpoint.rope
    heads = config["num_attention_heads"]
    shared_heads = config.get("num_key_value_heads") or heads
    scaling = {}
    if rope["rope_type"] == "llama3":
        scaling = {
            "rotary_scaling_type": attention_spec.RotaryScalingType.Llama3,
            "rotary_scaling_factor": rope["factor"],
            "original_max_position_embeddings": rope["original_max_position_embeddings"],
        }
    spec = transformer_spec.TransformerDecoderModelSpec.from_config(
        config["num_hidden_layers"],
        heads,
        activation=common_spec.Activation.SWISH,
        pre_norm=True,
        ffn_glu=True,
        rms_norm=True,
        rotary_dim=0,
        rotary_interleave=False,
        rotary_base=rope["rope_theta"],
        num_heads_kv=None if shared_heads == heads else shared_heads,
        head_dim=config.get("head_dim"),
        **scaling,
    )
    for layer in spec.decoder.layer if scaling else ():
        layer.self_attention.rotary_low_freq_factor = float(rope["low_freq_factor"])
        layer.self_attention.rotary_high_freq_factor = float(rope["high_freq_factor"])
    return spec


def _fill(decoder: Any, tensors: Tensors, on_layer: Callable[[int, int], None]) -> None:
    def linear(spec: Any, *names: str) -> None:
        _quantise(spec, np.concatenate([tensors[f"{name}.weight"] for name in names]))
        if f"{names[0]}.bias" in tensors:
            spec.bias = np.concatenate([tensors[f"{name}.bias"] for name in names])

    decoder.scale_embeddings = False
    decoder.layer_norm.gamma = tensors["model.norm.weight"]
    _quantise(decoder.embeddings, tensors["model.embed_tokens.weight"])
    if "lm_head.weight" in tensors:
        linear(decoder.projection, "lm_head")
    else:
        decoder.projection.weight = decoder.embeddings.weight
        decoder.projection.weight_scale = decoder.embeddings.weight_scale
    for index, layer in enumerate(decoder.layer):
        at = f"model.layers.{index}"
        attention, ffn = layer.self_attention, layer.ffn
        attention.layer_norm.gamma = tensors[f"{at}.input_layernorm.weight"]
        linear(attention.linear[0], *(f"{at}.self_attn.{part}_proj" for part in "qkv"))
        linear(attention.linear[1], f"{at}.self_attn.o_proj")
        ffn.layer_norm.gamma = tensors[f"{at}.post_attention_layernorm.weight"]
        linear(ffn.linear_0, f"{at}.mlp.gate_proj")
        linear(ffn.linear_0_noact, f"{at}.mlp.up_proj")
        linear(ffn.linear_1, f"{at}.mlp.down_proj")
        on_layer(index + 1, len(decoder.layer))


def _quantise(spec: Any, weight: NDArray[np.float32]) -> None:
    """One matrix at a time and in place: the library would hold the whole model as float32."""
    peak = np.maximum(weight.max(axis=1), -weight.min(axis=1))
    scale = (127 / np.where(peak > 1e-30, peak, 127)).astype(np.float32)
    weight *= scale[:, None]
    spec.weight = np.rint(weight, out=weight).astype(np.int8)
    spec.weight_scale = scale

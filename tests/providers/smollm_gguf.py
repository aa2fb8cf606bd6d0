"""Writes a SmolLM2 checkpoint as a GGUF file for llama.cpp, without PyTorch."""

import json

import gguf
import numpy as np

from calibtui.providers.local.tensors import Tensors

LAYER_WEIGHTS = {
    "input_layernorm": "attn_norm",
    "self_attn.q_proj": "attn_q",
    "self_attn.k_proj": "attn_k",
    "self_attn.v_proj": "attn_v",
    "self_attn.o_proj": "attn_output",
    "post_attention_layernorm": "ffn_norm",
    "mlp.gate_proj": "ffn_gate",
    "mlp.up_proj": "ffn_up",
    "mlp.down_proj": "ffn_down",
}


def write_gguf(folder, path):
    config, tokenizer, chat = (
        json.loads((folder / f"{name}.json").read_bytes())
        for name in ("config", "tokenizer", "tokenizer_config")
    )
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    writer.add_bos_token_id(config["bos_token_id"])
    writer.add_eos_token_id(config["eos_token_id"])
    writer.add_chat_template(chat["chat_template"])
    _add_vocabulary(writer, tokenizer)
    for name, weights in _weights(Tensors((folder / "model.safetensors",)), config):
        writer.add_tensor(f"{name}.weight", weights.astype("f2" if weights.ndim == 2 else "f4"))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_vocabulary(writer, tokenizer):
    ids = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens, kinds = sorted(ids, key=ids.get), gguf.TokenType
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_add_bos_token(False)
    writer.add_token_list(tokens)
    writer.add_token_types([kinds.CONTROL if t in special else kinds.NORMAL for t in tokens])
    writer.add_token_merges(tokenizer["model"]["merges"])


def _weights(tensors, config):
    heads = {"attn_q": config["num_attention_heads"], "attn_k": config["num_key_value_heads"]}
    yield "token_embd", tensors["model.embed_tokens.weight"]
    yield "output_norm", tensors["model.norm.weight"]
    for layer in range(config["num_hidden_layers"]):
        for source, name in LAYER_WEIGHTS.items():
            weights = tensors[f"model.layers.{layer}.{source}.weight"]
            if name in heads:
                # llama.cpp rotates neighbouring rows of a head; the checkpoint pairs its halves.
                halves = weights.reshape(heads[name], 2, -1, weights.shape[1])
                weights = np.swapaxes(halves, 1, 2).reshape(weights.shape)
            yield f"blk.{layer}.{name}", weights

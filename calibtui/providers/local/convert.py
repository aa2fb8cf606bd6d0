"""Turns a Llama checkpoint into an int8 ONNX model, without PyTorch."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from calibtui.providers.local import network
from calibtui.providers.local.chat import Chat, save_chat
from calibtui.providers.local.checkpoint import Checkpoint, unusable
from calibtui.providers.local.graph import Graph, Matrix
from calibtui.providers.local.tensors import Tensors


def convert(checkpoint: Checkpoint, target: Path, on_layer: Callable[[int, int], None]) -> None:
    """Fill `target` with all that is needed to answer. `on_layer` gets (done, total)."""
    try:
        save_chat(checkpoint, target)
        # Loaded once now, so that a tokenizer that cannot be used is refused with the rest.
        Chat(target)
        with (target / network.WEIGHTS).open("wb") as weights:
            graph = Graph(weights)
            llama = Llama(checkpoint, graph)
            for index in range(llama.layers):
                llama.add_layer(index)
                on_layer(index + 1, llama.layers)
            llama.finish()
    except KeyError as error:
        raise unusable(checkpoint.folder, f"its settings lack {error}") from error
    except (ValueError, TypeError, AttributeError, ArithmeticError) as error:
        raise unusable(checkpoint.folder, str(error)) from error
    (target / network.GRAPH).write_bytes(graph.model().SerializeToString())


_HEAD_STEP = 16
"""The runtime's attention takes only heads whose size is a multiple of this."""


class Llama:
    """Call `add_layer` for each of `layers`, and then `finish`.

    Raises ValueError, with a reason for people, where weights and settings do not fit together.
    """

    def __init__(self, checkpoint: Checkpoint, graph: Graph) -> None:
        config = checkpoint.config
        self._graph = graph
        self._tensors = Tensors(checkpoint.weight_files)
        self.layers: int = config["num_hidden_layers"]
        self._embeddings = Matrix(graph, self._read("model.embed_tokens.weight", None, None))
        self._width = self._embeddings.columns
        self._epsilon = float(config.get("rms_norm_eps", 1e-6))
        self._heads: int = config["num_attention_heads"]
        self._shared_heads: int = config.get("num_key_value_heads") or self._heads
        if (
            min(self.layers, self._heads, self._shared_heads) < 1
            or self._heads % self._shared_heads
        ):
            raise ValueError("its numbers of layers and heads make no sense")
        self._head_size: int = config.get("head_dim") or self._width // self._heads
        if self._head_size % _HEAD_STEP:
            raise ValueError(f"its head size, {self._head_size}, is no multiple of {_HEAD_STEP}")
        angles = np.outer(np.arange(checkpoint.context), _frequencies(checkpoint, self._head_size))
        self._rotation = [graph.weight(f(angles).astype(np.float32)) for f in (np.cos, np.sin)]
        graph.input(network.POSITIONS, np.int32, "rows")
        graph.input(network.LONGEST, np.int32, 1)
        tokens = graph.input(network.TOKENS, np.int64, "rows", "new")
        self._state = self._embeddings.rows_at(tokens)

    def add_layer(self, index: int) -> None:
        at = f"model.layers.{index}"
        self._state = self._graph.apply("Add", self._state, self._attention(at))
        self._state = self._graph.apply("Add", self._state, self._feed_forward(at))

    def finish(self) -> None:
        graph, head = self._graph, self._embeddings
        if "lm_head.weight" in self._tensors:
            head = Matrix(graph, self._read("lm_head.weight", head.rows, head.columns))
        last = graph.apply("Gather", self._normalised("model.norm"), graph.integers(-1), axis=1)
        graph.give(network.LOGITS, head.applied_to(last))

    def _attention(self, at: str) -> str:
        graph = self._graph
        own, shared = self._heads * self._head_size, self._shared_heads * self._head_size
        sizes = {"q": own, "k": shared, "v": shared}
        packed = self._linear(
            self._normalised(f"{at}.input_layernorm"),
            self._width,
            {f"{at}.self_attn.{part}_proj": size for part, size in sizes.items()},
        )
        kept = (f"{at}.keys", f"{at}.values")
        shape = ("rows", self._shared_heads, "room", self._head_size)
        mixed = graph.apply(
            "GroupQueryAttention",
            *(packed, "", ""),
            *(graph.input(network.PAST + name, np.float32, *shape) for name in kept),
            *(network.POSITIONS, network.LONGEST, *self._rotation),
            also=tuple(graph.output(network.PRESENT + name) for name in kept),
            num_heads=self._heads,
            kv_num_heads=self._shared_heads,
            do_rotary=1,
        )
        return self._linear(mixed, own, {f"{at}.self_attn.o_proj": self._width})

    def _feed_forward(self, at: str) -> str:
        graph, state = self._graph, self._normalised(f"{at}.post_attention_layernorm")
        inner = len(self._read(f"{at}.mlp.gate_proj.weight", None, self._width))
        sizes = {f"{at}.mlp.{part}_proj": inner for part in ("gate", "up")}
        both, up = self._linear(state, self._width, sizes), f"{at}.up"
        gate = graph.apply("Split", both, also=(up,), axis=-1, num_outputs=2)
        opened = graph.apply("Mul", gate, graph.apply("Sigmoid", gate))
        passed = graph.apply("Mul", opened, up)
        return self._linear(passed, inner, {f"{at}.mlp.down_proj": self._width})

    def _normalised(self, name: str) -> str:
        gain = self._graph.weight(self._read(f"{name}.weight", self._width))
        return self._graph.apply(
            "SimplifiedLayerNormalization", self._state, gain, epsilon=self._epsilon
        )

    def _linear(self, value: str, width: int, sizes: dict[str, int]) -> str:
        """The named layers, each with its number of outputs, side by side."""
        graph = self._graph
        weights = [self._read(f"{name}.weight", size, width) for name, size in sizes.items()]
        product = Matrix(graph, np.concatenate(weights)).applied_to(value)
        if not any(f"{name}.bias" in self._tensors for name in sizes):
            return product
        biases = [self._read(f"{name}.bias", size) for name, size in sizes.items()]
        return graph.apply("Add", product, graph.weight(np.concatenate(biases)))

    def _read(self, name: str, *shape: int | None) -> NDArray[np.float32]:
        """None in `shape` stands for any size."""
        values = self._tensors[name]
        sizes = zip(shape, values.shape, strict=False)
        if values.ndim != len(shape) or any(wanted not in (None, size) for wanted, size in sizes):
            raise ValueError(f"the shape of {name} does not fit its settings")
        if not np.isfinite([values.min(), values.max()]).all():
            raise ValueError(f"{name} holds values that are not numbers")
        return values


def _frequencies(checkpoint: Checkpoint, head_size: int) -> NDArray[np.float64]:
    """The angle by which each pair in a head turns from one token to the next."""
    rope = checkpoint.rope
    if not rope["rope_theta"] > 0:
        raise ValueError("its rope_theta is not above zero")
    plain: NDArray[np.float64] = rope["rope_theta"] ** -(np.arange(0, head_size, 2) / head_size)
    if rope["rope_type"] != "llama3":
        return plain
    # Llama 3 slows the pairs that turn few times in its original context, and leaves the fast ones.
    turns = plain * rope["original_max_position_embeddings"] / (2 * np.pi)
    limits = (rope["low_freq_factor"], rope["high_freq_factor"])
    slowed: NDArray[np.float64] = plain * np.interp(turns, limits, (1 / rope["factor"], 1))
    return slowed

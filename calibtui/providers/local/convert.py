"""Turns a Llama checkpoint into an int8 ONNX model, without PyTorch."""

from collections.abc import Callable
from pathlib import Path

from calibtui.providers.local import layout
from calibtui.providers.local.chat import Chat, save_chat
from calibtui.providers.local.checkpoint import Checkpoint, unusable
from calibtui.providers.local.graph import Graph
from calibtui.providers.local.llama import Llama


def convert(checkpoint: Checkpoint, target: Path, on_layer: Callable[[int, int], None]) -> None:
    """Fill `target` with all that is needed to answer. `on_layer` gets (done, total)."""
    try:
        save_chat(checkpoint, target)
        # Loaded once now, so that a tokenizer that cannot be used is refused with the rest.
        Chat(target)
        with (target / layout.WEIGHTS).open("wb") as weights:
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
    (target / layout.GRAPH).write_bytes(graph.model().SerializeToString())

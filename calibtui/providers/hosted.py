"""Opens a provider that is reached over HTTP."""

from importlib import import_module

from calibtui.errors import InputError
from calibtui.plaintext import one_line
from calibtui.providers.http_provider import HttpProvider
from calibtui.providers.interface import Provider
from calibtui.providers.keys import Key
from calibtui.session.model import Model

_WIRES = {
    "openai": ("responses", "OpenAIWire"),
    "anthropic": ("anthropic", "AnthropicWire"),
    "gemini": ("gemini", "GeminiWire"),
    "xai": ("responses", "XAIWire"),
    "openrouter": ("openrouter", "OpenRouterWire"),
    "ollama": ("ollama", "OllamaWire"),
    "compatible": ("chat", "ChatWire"),
}


def open_hosted(model: Model, key: Key | None, *, silence: float = 300.0) -> Provider:
    """A call is given up once the server has sent nothing for `silence` seconds."""
    if model.provider not in _WIRES:
        raise InputError(
            f"There is no provider named {one_line(model.provider)}. "
            f"Choose one of {', '.join(_WIRES)}.",
            field="model",
        )
    module, name = _WIRES[model.provider]
    wire = getattr(import_module(f"calibtui.providers.wire.{module}"), name)
    return HttpProvider(wire(model), key, silence)

"""Each way to reach a model, in a few words."""

from calibtui.plaintext import one_line
from calibtui.providers.catalog import PROVIDERS

_WITHOUT_A_KEY = {
    "local": ("Embedded model", "No key. Tiny and cannot search: for a first try."),
    "paste": ("Chat website", "No key. You copy the prompts and paste the replies."),
    "ollama": ("Ollama", "Models on your own machine. No search."),
    "compatible": ("Another server", "Any Chat Completions server. No search."),
}


def endpoint_words(name: str) -> tuple[str, str]:
    """Its title, and what it takes."""
    if name in _WITHOUT_A_KEY:
        return _WITHOUT_A_KEY[name]
    if name in PROVIDERS:
        return PROVIDERS[name].title, "With web search. Needs an API key."
    return one_line(name, 16), "An endpoint from your settings."

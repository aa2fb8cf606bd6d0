"""Which model a session asks, and where."""

from dataclasses import dataclass

PASTE = "paste"
RECORDED = "recorded"
"""The provider of replies that came from a file."""


@dataclass(frozen=True)
class Model:
    """All that is needed to call the model again later. It never holds a key."""

    endpoint: str
    """What the user typed before the colon: a provider, or an endpoint named in the settings."""
    name: str
    provider: str
    """The name of its entry in the catalog of providers, or `recorded`."""
    base_url: str | None = None
    """None is the provider's usual one."""
    key_variable: str | None = None
    """The environment variable with a named endpoint's key."""
    temperature: float | None = None
    """The user's own. None leaves it to the provider."""
    imported: bool = False
    """Someone else may have chosen the address and the key's variable, so neither is used."""
    max_tokens: int | None = None
    """The user's limit on one reply, reasoning included. None leaves it to the provider."""
    follows_settings: bool = False
    """Its address came from the settings or the environment, as its key does."""

    @property
    def label(self) -> str:
        return f"{self.endpoint}:{self.name}" if self.endpoint else self.name

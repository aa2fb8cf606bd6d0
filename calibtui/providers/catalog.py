"""The providers that calibtui knows, and what each one needs."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ProviderInfo:
    name: str
    title: str
    base_url: str | None = None
    """In the form that the vendor's own SDK takes."""
    base_url_variable: str | None = None
    key_variables: tuple[str, ...] = ()
    """The first that is set wins, as in the vendor's SDK."""
    needs_key: bool = False
    can_search: bool = False
    default_model: str | None = None
    key_page: str | None = None
    takes_temperature: bool = True
    """At the vendor's own address. Another server that speaks its protocol may differ."""

    @property
    def is_hosted(self) -> bool:
        """Whether it is reached over HTTP."""
        return self.name not in ("local", "paste")


PROVIDERS: dict[str, ProviderInfo] = {
    info.name: info
    for info in (
        ProviderInfo(
            "openai",
            "OpenAI",
            base_url="https://api.openai.com/v1",
            base_url_variable="OPENAI_BASE_URL",
            key_variables=("OPENAI_API_KEY",),
            needs_key=True,
            can_search=True,
            default_model="gpt-6.1-terra",
            key_page="https://platform.openai.com/api-keys",
        ),
        ProviderInfo(
            "anthropic",
            "Anthropic",
            base_url="https://api.anthropic.com",
            base_url_variable="ANTHROPIC_BASE_URL",
            key_variables=("ANTHROPIC_API_KEY",),
            needs_key=True,
            can_search=True,
            default_model="claude-sonnet-5-5",
            key_page="https://platform.claude.com/settings/keys",
            takes_temperature=False,
        ),
        ProviderInfo(
            "gemini",
            "Gemini",
            base_url="https://generativelanguage.googleapis.com",
            base_url_variable="GOOGLE_GEMINI_BASE_URL",
            key_variables=("GOOGLE_API_KEY", "GEMINI_API_KEY"),
            needs_key=True,
            can_search=True,
            default_model="gemini-3.8-flash",
            key_page="https://aistudio.google.com/apikey",
        ),
        ProviderInfo(
            "xai",
            "xAI",
            base_url="https://api.x.ai/v1",
            key_variables=("XAI_API_KEY",),
            needs_key=True,
            can_search=True,
            default_model="grok-4.6",
            key_page="https://console.x.ai",
        ),
        ProviderInfo(
            "openrouter",
            "OpenRouter",
            base_url="https://openrouter.ai/api/v1",
            key_variables=("OPENROUTER_API_KEY",),
            needs_key=True,
            can_search=True,
            default_model="openai/gpt-5.4-mini",
            key_page="https://openrouter.ai/settings/keys",
        ),
        ProviderInfo(
            "ollama",
            "Ollama",
            base_url="http://127.0.0.1:11434",
            base_url_variable="OLLAMA_HOST",
            key_variables=("OLLAMA_API_KEY",),
        ),
        ProviderInfo(
            "compatible", "Chat Completions server", key_variables=("COMPATIBLE_API_KEY",)
        ),
        ProviderInfo("local", "Embedded model"),
        ProviderInfo("paste", "Chat website", can_search=True, default_model="chat"),
    )
}

"""What the form says about the choices made in it."""

from collections.abc import Sequence

from calibtui.session.form import Form

_MODEL_NOTES = {
    "local": "The embedded model is tiny and cannot search: good for a first try only.",
    "paste": "You carry each prompt to a chat website, and paste its reply back.",
}


def model_note(labels: Sequence[str]) -> str:
    providers = dict.fromkeys(label.partition(":")[0].lower() for label in labels)
    return " ".join(_MODEL_NOTES[provider] for provider in providers if provider in _MODEL_NOTES)


def options_note(form: Form) -> str:
    """The settings that are out of sight, so that none is forgotten."""
    options = {
        "kind": form.kind,
        "basis": form.basis,
        "search": "" if form.search else "off",
        "web results": form.search_results,
        "max cost": form.max_cost,
        "base URL": form.base_url,
        "temperature": form.temperature,
        "max tokens": form.max_tokens,
        "rewordings": str(len(form.rewordings) or ""),
        "runs again": form.follows or "",
    }
    chosen = [f"{name}: {value}" for name, value in options.items() if value.strip()]
    return "Also set: " + " · ".join(chosen) if chosen else ""

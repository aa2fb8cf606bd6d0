"""What the form says about the choices made in it."""

from collections.abc import Sequence

from calibtui.plaintext import one_line
from calibtui.session.form import Form

_MODEL_NOTES = {
    "local": "The embedded model is tiny and cannot search: good for a first try only.",
    "paste": "You carry each prompt to a chat website, and paste its reply back.",
}


def model_note(labels: Sequence[str]) -> str:
    providers = dict.fromkeys(label.partition(":")[0].lower() for label in labels)
    return " ".join(_MODEL_NOTES[provider] for provider in providers if provider in _MODEL_NOTES)


def off_topic_notice(probe: str) -> str:
    return (
        f"The probe “{one_line(probe, 80)}” shares no name, term or year with the question, "
        "so it only maps. To make it a gate, give it with --gate."
    )


def off_topic_note(probes: Sequence[str]) -> str:
    """For the list of probes in the app."""
    if not probes:
        return ""
    which = (
        f"“{one_line(probes[0], 40)}” shares" if len(probes) == 1 else f"{len(probes)} probes share"
    )
    return (
        f"{which} no name, term or year with the question, and so only "
        f"{'maps' if len(probes) == 1 else 'map'}. To make a gate, pick it in the list and press g."
    )


def options_note(form: Form) -> str:
    """The settings that are out of sight, so that none is forgotten."""
    options = {
        "kind": form.kind,
        "basis": form.basis,
        "search": "" if form.search else "off",
        "second reading": "" if form.second_reading else "off",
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

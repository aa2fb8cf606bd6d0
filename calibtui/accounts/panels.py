"""Putting a panel together from the vendors that the user can reach."""

from collections.abc import Sequence
from dataclasses import replace

from calibtui.accounts.default_model import panel_models
from calibtui.method.evidence import MIN_ANSWERS
from calibtui.providers.catalog import PROVIDERS
from calibtui.providers.families import UNPLACED, vendor_of
from calibtui.session.form import Form
from calibtui.session.model import PASTE
from calibtui.store.settings import Settings


def panel_choices(form: Form, settings: Settings) -> dict[str, bool]:
    """Each label, and whether it is proposed: the form's own panel, or else up to three vendors."""
    hosted = [model.label for model in panel_models(settings)]
    websites = [f"{PASTE}:{name}" for name in PROVIDERS[PASTE].panel_models]
    labels = dict.fromkeys([*form.models, *hosted, *websites])
    proposed = list(form.models)
    if len(proposed) < 2:
        # Pasting is work, so websites are proposed only to someone who pastes or has nothing else.
        pastes = any(label.startswith(f"{PASTE}:") for label in proposed) or not hosted
        by_vendor: dict[str, str] = {}
        for label in (*proposed, *(websites if pastes else hosted)):
            by_vendor.setdefault(vendor_of(label), label)
        proposed = [label for vendor, label in by_vendor.items() if vendor != UNPLACED]
        proposed = proposed[:MIN_ANSWERS]
    return {label: label in proposed for label in labels}


def vendor_count(labels: Sequence[str]) -> int:
    return len(set(map(vendor_of, labels)))


def with_models(form: Form, labels: Sequence[str]) -> Form:
    """Three vendors are asked once each. Fewer go back to the usual repeats, if they had fewer."""
    repeats = "" if form.repeats.strip() in ("1", "2") else form.repeats
    if vendor_count(labels) >= MIN_ANSWERS:
        repeats = str(1 + len(form.rewordings))
    # An address that was typed for one endpoint must not get another's key.
    endpoints = {label.partition(":")[0] for label in labels}
    is_same = bool(labels) and endpoints == {label.partition(":")[0] for label in form.models}
    base_url = form.base_url if is_same and len(labels) > 1 else ""
    return replace(form, models=tuple(labels), repeats=repeats, base_url=base_url)

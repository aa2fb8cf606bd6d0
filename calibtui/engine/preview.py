"""What a run is about to do, for the user to see first."""

from collections import Counter

from calibtui.engine import costs
from calibtui.engine.budget import limit_refusal, settings_within
from calibtui.engine.notices import notices
from calibtui.engine.planning import planned_kind
from calibtui.engine.second_reading import most_calls
from calibtui.frozen import frozen
from calibtui.method.kinds import Basis, Kind
from calibtui.method.probes import Probe
from calibtui.reading.questions.question import infer_basis
from calibtui.session.model import PASTE
from calibtui.session.plan import Call
from calibtui.session.session import Session
from calibtui.store.settings import Settings


@frozen
class PromptGroup:
    """One prompt, and how often it is sent."""

    prompt: str
    count: int
    search: bool
    probe: Probe | None


@frozen
class Preview:
    groups: tuple[PromptGroup, ...]
    repeats: int
    probes: int
    models: tuple[str, ...]
    kind: Kind
    basis: Basis
    notices: tuple[str, ...]
    rereadings: int
    """The most calls that a second reading may add."""


def preview(session: Session, settings: Settings) -> Preview:
    """Covers the calls that are still missing."""
    calls, plan = session.missing_calls, session.plan
    counts = Counter((call.probe, call.prompt, call.search) for call in calls)
    groups = [
        PromptGroup(prompt, count, search, None if probe is None else plan.probes[probe])
        for (probe, prompt, search), count in counts.items()
    ]
    repeats = sum(call.probe is None for call in calls)
    return Preview(
        groups=tuple(sorted(groups, key=lambda group: group.probe is not None)),
        repeats=repeats,
        probes=len(calls) - repeats,
        models=tuple(dict.fromkeys(call.model for call in calls)),
        kind=planned_kind(plan),
        basis=plan.basis or infer_basis(plan.question),
        notices=tuple(
            filter(None, [limit_refusal(session, settings), *notices(session, settings)])
        ),
        rereadings=most_calls(session),
    )


def estimate_cost(session: Session, settings: Settings) -> costs.Estimate | None:
    """Of the missing calls. None where any one's price is unknown."""
    each = [_estimate(session, call, settings) for call in session.missing_calls]
    known = [estimate for estimate in each if estimate]
    if len(known) < len(each):
        return None
    return costs.Estimate(sum(one.low for one in known), sum(one.high for one in known))


def _estimate(session: Session, call: Call, settings: Settings) -> costs.Estimate | None:
    model = session.model(call.model)
    if model.provider == PASTE:
        return costs.Estimate(0.0, 0.0)
    within = settings_within(session.plan.max_cost, model, settings)
    return costs.estimate(model, call.prompt, call.search, within)

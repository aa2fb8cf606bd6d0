"""What a run is about to do, in words."""

from calibtui.engine.preview import Preview, PromptGroup
from calibtui.method.kinds import Basis, Kind
from calibtui.method.phrases import counted, dollars, right_words
from calibtui.method.roles import Role
from calibtui.plaintext import one_line
from calibtui.session.plan import Plan
from calibtui.views.figures import BASIS_MEANINGS, KIND_MEANINGS, Rows


def review_rows(plan: Plan, preview: Preview, cost: str) -> Rows:
    parts = f"{counted(preview.repeats, 'repeat')} and {counted(preview.probes, 'probe')}"
    if preview.rereadings:
        parts += f"; up to {preview.rereadings} more if a reply is unclear"
    limit = "" if plan.max_cost is None else f"; it stops at {dollars(plan.max_cost)}"
    kind = KIND_MEANINGS[preview.kind]
    if preview.kind is Kind.QUANTITY and plan.tolerance.amount:
        kind = f"answers agree {right_words(preview.kind, plan.tolerance, plan.unit)}"
        kind += "" if plan.own_tolerance else ", or closer where the digits matter"
    basis = BASIS_MEANINGS[preview.basis]
    has_gate = any(probe.role is Role.GATE for probe in plan.probes)
    may_be_researched = has_gate and any(group.search for group in preview.groups)
    if plan.basis is None and preview.basis is Basis.RECALLED and may_be_researched:
        basis = "researched instead, if it searches and passes the gates"
    rows = [
        ("Calls", f"{preview.repeats + preview.probes}: {parts}"),
        ("To", ", ".join(preview.models)),
        ("Cost", cost + limit),
        ("Kind", f"{preview.kind}: {kind}"),
        ("Basis", f"{preview.basis}: {basis}"),
    ]
    if plan.probes and not has_gate:
        rows.append(("Gates", "none: on the Probes step, g makes a probe a gate"))
    if plan.claim:
        rows.append(("Claim", f"{one_line(plan.claim, 50)} (not sent)"))
    return rows


def prompt_title(group: PromptGroup) -> str:
    name = f"{group.probe.role.title()} probe" if group.probe else "Question"
    return f"{name} × {group.count}, search {'on' if group.search else 'off'}"

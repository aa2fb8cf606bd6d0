"""A question's kind and basis, from its wording. Each errs towards the stricter verdict."""

import re

from calibtui.method.kinds import Basis, Kind
from calibtui.reading.asking import Wanted, asking
from calibtui.reading.worked import supplies_every_input

_KINDS = {Wanted.AMOUNT: Kind.QUANTITY, Wanted.DATE: Kind.EXACT, Wanted.CODE: Kind.EXACT}

_ESTIMATE = re.compile(
    r"""(?:^|[.?!:,]\ |please\ |you\ )(?:roughly\ )?(?:estimate|guess|forecast|predict)\b
    | \b(?:guesstimate|ballpark|fermi\ (?:estimate|problem|question)|back.of.the.envelope)
    | \b(?:your|rough|best|an)\ (?:estimate|guess)\b | \border.of.magnitude\b
    | \b(?:probability|chances?|odds|likelihood|likely\ is\ it)\ that\b
    | \b(?:average|mean|median|share|fraction|proportion|percentage|probability)\b.{0,300}\bgiven\b
    | ^the\ (?:average|mean)\b(?!.{0,300}\?)
    | \b(?:would|could)\ (?:fit|it\ take|it\ cost)\b | \bfit\ in(?:to|side)?\ an?\b""",
    re.X,
)
_FORECAST = re.compile(r"\b(?:will|won't|going to)\b")


def infer_kind(question: str) -> Kind:
    """A year, a port or a version is EXACT: as a quantity, 1999 would agree with 2003."""
    wanted = asking(question).wanted
    if wanted is Wanted.THING and supplies_every_input(question):
        return Kind.QUANTITY
    return _KINDS.get(wanted, Kind.TEXT)


def infer_basis(question: str) -> Basis:
    """Never RESEARCHED, which depends on what the model did."""
    if supplies_every_input(question):
        return Basis.WORKED
    wording = " ".join(question.split())
    if asking(question).wanted is not Wanted.AMOUNT:
        return Basis.RECALLED
    is_estimate = _ESTIMATE.search(wording.lower()) or _FORECAST.search(wording)
    return Basis.ESTIMATED if is_estimate else Basis.RECALLED

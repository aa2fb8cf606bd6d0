"""A question's kind and basis, from its wording. Each errs towards the stricter verdict."""

import re

from calibtui.method.kinds import Basis, Kind
from calibtui.reading.questions.demand import demand
from calibtui.reading.questions.focus import Wanted

_KINDS = {Wanted.AMOUNT: Kind.QUANTITY, Wanted.DATE: Kind.EXACT, Wanted.CODE: Kind.EXACT}

# The patterns stay uncompiled until they are used: this module loads before the first call.
_NAMES_A_UNIT = (
    r", in (?:(?:thousand|million|billion|trillion)s?\b|(?:\w+ )?percent\b|decibels|barns)"
    r"|\bwhat (?:inches|feet|met(?:re|er)s|percent)\b"
)
_ASKS_FOR_A_VALUE = (
    r"\bwhat (?:size |value (?:of )?)?(?:\w+(?:-\w+)? )?(?:resistor|capacitor|inductor|speed-?up) "
)
_NO_AMOUNT = (
    r"\b(?:what|which) (?:(?:is|was) the )?(?:\w+ )?(?:(?:mountain|hill) range"
    r"|(?:ocean|sea) current|(?:air|task|police) force"
    r"|(?:geologic(?:al)?|historical) period)s?\b(?!')"
)
_ESTIMATE = r"""(?x)
      (?:^|[.?!:,]\ |please\ |you\ )(?:roughly\ )?(?:estimate|guess|forecast|predict)\b
    | \b(?:guesstimate|ballpark|fermi\ (?:estimate|problem|question)|back.of.the.envelope)
    | \b(?:your|rough|best|an)\ (?:estimate|guess)\b | \border.of.magnitude\b
    | \b(?:probability|chances?|odds|likelihood|likely\ is\ it)\ that\b
    | \b(?:average|mean|median|share|fraction|proportion|percentage|probability)\b.{0,300}\bgiven\b
    | ^the\ (?:average|mean)\b(?!.{0,300}\?)
    | \b(?:would|could)\ (?:fit|it\ take|it\ cost)\b | \bfit\ in(?:to|side)?\ an?\b"""
_FERMI = r"""(?x)
      \bhow\ many\ (?:piano\ tuners|(?:grains|drops|blades|strands)\ of|hairs|leaves|raindrops)\b
    | \b(?:in|over|during)\ (?:an?|one|their|your)\ (?:\w+\ )?lifetime\b
    | \bhow\ m.{0,80}\b(?:are|is|do|does)\b.{0,80}\b(?:worldwide|in\ the\ world|on\ earth|globally)
        \ (?:each|every|per|in\ a)\ (?:second|minute|hour|day|week|year)\b
    | \bat\ any\ given\ (?:moment|time)\b
    | \bhow\ many.{0,80}\bto\ (?:fill|cover|circle)\ (?:an?|the)\ [a-z](?!.{0,80}\d)"""
_FORECAST = r"\b(?:will|won't|going to)\b"


def infer_kind(question: str) -> Kind:
    """A year, a port or a version is EXACT: as a quantity, 1999 would agree with 2003."""
    wanted = _wanted(question)
    if wanted is Wanted.THING and _is_worked(question):
        return Kind.QUANTITY
    return _KINDS.get(wanted, Kind.TEXT)


def infer_basis(question: str) -> Basis:
    """Never RESEARCHED, which depends on what the model did."""
    if _is_worked(question):
        return Basis.WORKED
    wording = " ".join(question.split())
    if _wanted(question) is not Wanted.AMOUNT:
        return Basis.RECALLED
    lower = wording.lower()
    is_estimate = (
        re.search(_ESTIMATE, lower) or re.search(_FERMI, lower) or re.search(_FORECAST, wording)
    )
    return Basis.ESTIMATED if is_estimate else Basis.RECALLED


def _is_worked(question: str) -> bool:
    # Loaded late: the first call waits for the kind, which most questions show without this.
    from calibtui.reading.questions.worked import supplies_every_input

    return supplies_every_input(question)


def _wanted(question: str) -> Wanted:
    """Some wordings say more than the noun that the question asks about."""
    asked = demand(question)
    lower = " ".join(asked.text.lower().split())
    if asked.wanted is Wanted.AMOUNT and re.search(_NO_AMOUNT, lower):
        return Wanted.THING
    is_value = re.search(_NAMES_A_UNIT, lower) or re.search(_ASKS_FOR_A_VALUE, lower)
    is_named = {"name", "type", "kind"}.intersection(asked.focus) or lower.startswith("which")
    return (
        Wanted.AMOUNT
        if asked.wanted is Wanted.THING and is_value and not is_named
        else asked.wanted
    )

"""A question's kind and basis, from its wording. Each errs towards the stricter verdict."""

import re
from datetime import UTC, date, datetime

from calibtui.method.kinds import Basis, Kind
from calibtui.reading.questions.demand import demand, names_a_unit
from calibtui.reading.questions.estimated import is_estimated
from calibtui.reading.questions.focus import Wanted
from calibtui.reading.questions.options import options_of
from calibtui.reading.questions.worked import supplies_every_input

_KINDS = {Wanted.AMOUNT: Kind.QUANTITY, Wanted.DATE: Kind.EXACT, Wanted.CODE: Kind.EXACT}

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


# These sound like amounts, and are answered with V-0, IP67, 1/4-20 UNC or 205/55 R16.
_DESIGNATION = r"""(?x)
      \b(?:ul[ -]?94|ip|ingress(?:\ protection)?|nema|merv|filter|flame|flammability|credit|bond
        |atex|protection|enclosure|epc|age|film|mpaa|esrb|cat|tyre\ speed|tire\ speed)\ rating\b
    | \b(?:thread|tyre|tire|paper|package|case|connector|bolt|screw)\ size\b
    | \b(?:software|assurance|integrity|safety|biosafety|performance|raid|protection|isolation
        |log|moisture\ sensitivity|readiness|access|trim|asil|sil|dal|msl)\ level\b
    | \bsize\ (?:thread|tyre|tire|battery)s?\b"""
_OPTIONS = r"(?<!\w)\(?A[).:] .{1,200}(?<!\w)\(?B[).:] "


def infer_kind(question: str) -> Kind:
    return Kind.CHOICE if options_of(question).is_choice else open_kind(question)


def open_kind(question: str) -> Kind:
    """The kind of an answer that is none of the question's options.

    A year, a port or a version is EXACT: as a quantity, 1999 would agree with 2003.
    """
    if _asks_for_a_designation(question):
        return Kind.TEXT
    wanted = _wanted(question)
    if wanted is Wanted.THING and supplies_every_input(question):
        return Kind.QUANTITY
    return _KINDS.get(wanted, Kind.TEXT)


def infer_basis(question: str, today: date | None = None) -> Basis:
    """Never RESEARCHED, which depends on what the model did. `today` says what is the future."""
    if supplies_every_input(question):
        return Basis.WORKED
    today = today or datetime.now(UTC).date()
    return Basis.ESTIMATED if is_estimated(question, today) else Basis.RECALLED


def _asks_for_a_designation(question: str) -> bool:
    """The prompt for a quantity demands one number with its unit, which these do not have."""
    asked = demand(question)
    if re.search(_OPTIONS, " ".join(asked.text.split())):
        return True
    is_measured = re.search(r"\bhow\b", asked.sentence) or names_a_unit(asked.sentence)
    if is_measured:
        return False
    if re.search(r"\b(?:derivative|antiderivative|indefinite integral) of\b", asked.sentence):
        return not re.search(r"\b(?:at|when|for) ", asked.sentence)
    return bool(re.search(_DESIGNATION, " ".join(asked.focus)))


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

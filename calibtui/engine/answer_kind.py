"""Lets the answers overrule the kind that a question's wording suggested."""

import re
from collections.abc import Sequence

from calibtui.method.kinds import Kind
from calibtui.method.tolerance import DEFAULT_TOLERANCE
from calibtui.reading.questions.demand import demand
from calibtui.reading.questions.focus import Wanted, class_of
from calibtui.reading.reading import Reading
from calibtui.reading.values.unit_parser import parse_unit
from calibtui.session.plan import Plan

_YEARS = range(1000, 2200)
_ASKS_FOR_ONE_OF = re.compile(
    r"\b(?:which|whom?|whose|where|name[ds]?|called"
    r"|what (?!(?:is|was|are|were|do|does|did|has|have|had|will|would|should)\b))\b",
    re.IGNORECASE,
)
_REST_OF_A_NAME = re.compile(r"[ -]?[A-Z]")


def kind_borne_out(plan: Plan, inferred: Kind, read: Sequence[tuple[Reading, str]]) -> Kind:
    """A tolerance needs an amount: a 737 is no 747, and 10 Main Street no 10 Downing Street.

    Each reading comes with the text in which its span lies.
    """
    answers = [(reading, text) for reading, text in read if reading.answer is not None]
    numbers = [reading for reading, _ in answers if reading.value is not None]
    if inferred is Kind.QUANTITY:
        return Kind.TEXT if len(numbers) * 2 < len(answers) else inferred
    names = sum(_starts_a_name(*each) for each in answers)
    wanted = demand(plan.question).wanted
    if inferred is Kind.EXACT:
        return Kind.TEXT if wanted is Wanted.CODE and names * 2 > len(answers) else inferred
    if wanted is Wanted.PERSON or (len(numbers) - names) * 2 <= len(answers):
        return Kind.TEXT
    kind = _kind_of_numbers(plan, numbers)
    return Kind.TEXT if names and kind is Kind.EXACT else kind


def _kind_of_numbers(plan: Plan, numbers: Sequence[Reading]) -> Kind:
    measures = sum(bool(reading.unit and parse_unit(reading.unit)) for reading in numbers)
    if measures * 2 > len(numbers) or plan.tolerance != DEFAULT_TOLERANCE:
        return Kind.QUANTITY
    years = sum(not reading.unit and _is_year(reading.value or 0) for reading in numbers)
    names_a_thing = class_of(list(demand(plan.question).focus)) is Wanted.THING
    is_label = years * 2 > len(numbers) or names_a_thing or _ASKS_FOR_ONE_OF.search(plan.question)
    return Kind.EXACT if is_label else Kind.QUANTITY


def _is_year(number: float) -> bool:
    return float(number).is_integer() and int(number) in _YEARS


def _starts_a_name(reading: Reading, reply: str) -> bool:
    if reading.value is None or reading.span is None:
        return False
    is_symbol = reading.unit is not None and reply.startswith(f" {reading.unit}", reading.span[1])
    return _REST_OF_A_NAME.match(reply, reading.span[1]) is not None and not is_symbol

"""The third reader: a model copies out an answer, or judges a pair, and is checked."""

import re
from dataclasses import replace

from calibtui.method.kinds import Kind, Match
from calibtui.reading.markup import visible
from calibtui.reading.prose.probe import read_probe
from calibtui.reading.reader import read_reply, read_typed, stands_in
from calibtui.reading.results import Reading
from calibtui.reading.sameness.harmless import qualifiers_near
from calibtui.reading.sameness.picks import is_conflict
from calibtui.reading.sameness.tokens import tokens
from calibtui.reading.sameness.yes_no import CONDITION, OPENER


def copying_prompt(question: str, reply: str) -> str:
    return (
        "Below are a question and someone's reply. Copy the reply's final answer exactly as it is "
        "written there, with its unit and any word that qualifies it. Do not answer the question "
        "yourself. Write only that answer, or NONE if the reply declines, only guesses while "
        "saying that it does not know, or answers something else.\n\n"
        f"<question>\n{question}\n</question>\n\n<reply>\n{reply}\n</reply>"
    )


def judging_prompt(question: str, a: str, b: str, kind: Kind) -> str:
    numbers = "Their main numbers have been compared already, so take those as equal. "
    return (
        "Below are a question and two answers. Do the two say the very same thing, whether or not "
        f"it is correct? {numbers if kind is Kind.QUANTITY else ''}"
        "Write one word: SAME if an engineer could use either in place of the other, DIFFERENT if "
        "they cannot both be right, or else UNSURE. If one adds a value or a condition that "
        "matters, which the other does not confirm, write UNSURE.\n\n"
        f"<question>\n{question}\n</question>\n\n<a>\n{a}\n</a>\n\n<b>\n{b}\n</b>"
    )


def copied_answer(
    question: str, reply: str, said: str, *, kind: Kind, unit: str | None
) -> Reading | None:
    """None unless it stands in the reply: a model that answers for itself would make all agree."""
    said = visible(said).strip()
    if said.strip(" .").upper() == "NONE":
        return None
    reading = read_typed(question, said, kind=kind, unit=unit)
    if kind is Kind.CHOICE:
        return _copied_pick(question, reply, said, reading)
    # The copy must be an answer in itself, and not the whole of an evasive reply.
    is_answer = read_probe(question, said, kind=kind, unit=unit).answer is not None
    if not is_answer or (kind is Kind.QUANTITY and reading.value is None):
        return None
    span = stands_in(reading, question, reply, unit=unit)
    shown = visible(reply)
    words = (
        {token.key for token in tokens(shown[max(0, span[0] - 200) : span[1] + 200])}
        if span
        else ()
    )
    if span is None or any(token.key not in words for token in tokens(reading.rest)):
        return None
    if reading.value is not None and not reading.rest:
        # The copy may have left out the "weekly" of "7.5 mg weekly".
        reading = replace(reading, rest=qualifiers_near(question, shown, span))
    return replace(reading, span=span, doubt=None)


def _copied_pick(question: str, reply: str, said: str, reading: Reading) -> Reading | None:
    """A letter or a "yes" stands in almost any reply, so its line must say nothing against it."""
    shown = visible(reply)
    found = list(re.finditer(rf"(?<!\w){re.escape(said)}(?!\w)", shown))
    own = read_reply(question, reply, kind=Kind.CHOICE)
    if reading.doubt or not found or is_conflict(question, own):
        return None
    start, end = found[-1].span()
    line = shown[shown.rfind("\n", 0, start) + 1 : start] + shown[end:].split("\n")[0]
    is_qualified = OPENER.match(own.words)
    return None if is_qualified or CONDITION.search(line) else replace(reading, span=(start, end))


def judged_match(said: str) -> Match:
    """Only the bare word merges: "not the same" holds it too, and a false merge is costly."""
    words = re.findall(r"[a-z]+", visible(said).lower())
    if words == ["same"]:
        return Match.SAME
    return Match.DIFFERENT if words[:1] == ["different"] else Match.UNCLEAR

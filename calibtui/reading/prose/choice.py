"""Picks the one mention that a reply gives as its answer."""

import math
import re
from dataclasses import dataclass, replace

from calibtui.reading.markup import Span
from calibtui.reading.prose.context import context_of
from calibtui.reading.prose.cues import is_operand, weight
from calibtui.reading.prose.layout import Layout
from calibtui.reading.prose.weighing import (
    PLAUSIBLE,
    WORKING,
    Weights,
    compared,
    placed,
    restated,
)
from calibtui.reading.questions.number_question import Asked, concept
from calibtui.reading.values.mention import Form, Mention
from calibtui.reading.values.unit_parser import parse_unit
from calibtui.reading.values.units import comparable

NOTHING = "The reply holds nothing that reads as an answer to this question."
CUT_OFF = "The reply was cut off before it gave an answer."
_EXPRESSION = "The reply's answer is an expression that it did not work out."
_LIST = "The reply lists several values, and singles out none."
_CLEAR_LEAD = 1.5
_TOO_MANY_RIVALS = 4
_CLOSE = 3.0
_CROWD = 3
_AND_MORE = re.compile(r" \w+ and (?:an?|one|two|three|four|five|\d+) ")
_SENTENCE_ENDS = re.compile(r"\n|[.!?:]\s|\D[.:]\Z")
_STILL_COUNTING = re.compile(
    r"\b(?:total|add\w*|plus|minus|multipl\w+|subtract\w*|divid\w+|gives|equals|so|therefore"
    r"|however|but|convert\w*|means|actually|wait)\b",
    re.I,
)


@dataclass(frozen=True)
class Choice:
    mention: Mention | None
    doubt: str | None = None


def choose(mentions: list[Mention], layout: Layout, asked: Asked, *, cut_off: bool) -> Choice:
    """The answer, with a doubt where rivals came close; or no answer, and why."""
    text = layout.text
    if cut_off:
        mentions = [mention for mention in mentions if _is_complete(mention, layout)]
    elif len(mentions) == 1 and _fills(mentions[0], (0, len(text)), text):
        return Choice(mentions[0])
    contexts = {mention: context_of(mention, layout) for mention in mentions}
    weights = {m: weight(m, context, layout, asked) for m, context in contexts.items()}
    weights = restated(compared(weights, contexts, layout, asked), layout, asked)
    choice = _best(placed(weights, contexts, layout, asked), weights, layout)
    if cut_off:
        return _before_the_cut(choice, layout)
    return _completed(choice, choice.mention, mentions, layout, asked) if choice.mention else choice


def _completed(
    choice: Choice, best: Mention, mentions: list[Mention], layout: Layout, asked: Asked
) -> Choice:
    """A year gives way to its own full date, and a count of one part is not the whole."""
    if best.yearlike:
        dated = [m for m in mentions if m.form is Form.DATE and m.text and m.value == best.value]
        same_sentence = [
            m for m in dated if layout.sentence_at(m.start) == layout.sentence_at(best.start)
        ]
        return replace(choice, mention=same_sentence[0]) if same_sentence else choice
    is_other = asked.counted and best.unit and concept(best.unit) not in asked.counted
    if is_other and _AND_MORE.match(layout.text, best.end):
        return Choice(None, "The reply counts parts, and gives no total.")
    return choice


def _fills(mention: Mention, span: Span, text: str) -> bool:
    rest = (
        text[span[0] : min(mention.start, span[0] + 80)]
        + text[mention.end : min(span[1], mention.end + 80)]
    )
    return not re.search(r"[\w√]", rest)


def _is_complete(mention: Mention, layout: Layout) -> bool:
    """The last number before a cut may have lost digits, its scale or its unit."""
    ahead = layout.text[mention.end - 1 : mention.end + 200]
    return bool(_SENTENCE_ENDS.search(ahead))


def _best(weights: Weights, unplaced: Weights, layout: Layout) -> Choice:
    """A lead that comes only from standing first or last is no firm cue."""
    best = max(weights, key=weights.__getitem__, default=None)
    if best is None or weights[best] < 0:
        return Choice(None, NOTHING)
    if is_operand(layout.text, best):
        return Choice(None, _EXPRESSION)
    is_result = layout.text[max(0, best.start - 2) : best.start].startswith("=")
    rivals = [
        mention
        for mention, worth in weights.items()
        if worth > weights[best] - _CLEAR_LEAD
        or (unplaced[mention] > max(PLAUSIBLE, unplaced[best] - 1.0) and not is_result)
        or (
            mention.start - best.end == 4
            and layout.text.startswith(" or ", best.end)
            and mention.unit == best.unit
        )
    ]
    rivals = [mention for mention in rivals if _differ(mention, best)]
    if not rivals:
        return Choice(best)
    level = {m.value for m in rivals if abs(unplaced[m] - unplaced[best]) < 0.25 and not m.yearlike}
    close = {m.value for m in weights if weights[m] > weights[best] - _CLOSE and _differ(m, best)}
    # In such a crowd, the best is the answer less often than not.
    if len(level) >= _TOO_MANY_RIVALS or len(close) >= _CROWD:
        return Choice(None, _LIST)
    rival = max(rivals, key=weights.__getitem__)
    written = layout.text[rival.start : rival.end]
    return Choice(best, f"The reply also gives {written}, which may be its answer.")


def _differ(a: Mention, b: Mention) -> bool:
    """Whether the two say different things. One size in two units nearby is only restated."""
    if a.value is None or b.value is None or (a.text and b.text):
        return a.text != b.text
    if a.unit and b.unit and a.unit != b.unit and parse_unit(a.unit) and comparable(a.unit, b.unit):
        return abs(a.start - b.start) > 80
    return not math.isclose(a.value, b.value, rel_tol=0 if a.yearlike or b.yearlike else 0.005)


def _before_the_cut(choice: Choice, layout: Layout) -> Choice:
    """A reply that was cut off has answered only if it opened with its answer, or concluded."""
    mention = choice.mention
    if mention is None or choice.doubt:
        return Choice(None, CUT_OFF)
    opens = layout.sentence_at(mention.start) == 0 and not WORKING.search(layout.text)
    goes_on = _STILL_COUNTING.search(layout.text, mention.end)
    concludes = context_of(mention, layout).concludes and not WORKING.search(
        layout.text, mention.end
    )
    if goes_on or not (opens or concludes):
        return Choice(None, CUT_OFF)
    return Choice(mention, "The reply was cut off, after it had stated this answer.")

"""Picks the one mention that a reply gives as its answer."""

import math
import re
from dataclasses import dataclass, replace

from calibtui.reading.asked import Asked
from calibtui.reading.cues import concludes, is_operand, weight
from calibtui.reading.layout import Layout, span_at
from calibtui.reading.mention import Mention
from calibtui.reading.units import comparable

_LEAST_WEIGHT = 0.0
_CLEAR_LEAD = 1.5
_FIRST_SENTENCE = 2.0
_WORKING = re.compile(
    r"[\d)a-z] ?[=≈] ?[-$(]?\d|\bstep (?:\d|by)|^\W*first,|\blet(?:'s| me| us)\b|\bwe (?:need|must|can)\b"
    r"|\bto (?:find|calculate|determine|work out|compute|estimate|solve)\b",
    re.I | re.M,
)
_WITHHELD = re.compile(
    r"\W*(?:unknown|n/?a\b|not (?:known|available|applicable|enough)|cannot|can't|undetermined"
    r"|insufficient|unable|I (?:do not|don't|cannot|can't))",
    re.I,
)
NOTHING = "The reply holds nothing that reads as an answer to this question."
CUT_OFF = "The reply was cut off before it gave an answer."
_NO_VALUE = "The reply's answer line gives no value."
_EXPRESSION = "The reply's answer is an expression that it did not work out."


@dataclass(frozen=True)
class Choice:
    mention: Mention | None
    doubt: str | None = None


def choose(mentions: list[Mention], layout: Layout, asked: Asked, *, cut_off: bool) -> Choice:
    """The answer, with a doubt where rivals came close; or no answer, and why."""
    text = layout.text
    if len(mentions) == 1 and not cut_off:
        only = mentions[0]
        if not re.search(r"[\w√]", text[: only.start] + text[only.end :]):
            return Choice(only)
    if cut_off:
        # The last number may have lost digits, its scale or its unit.
        mentions = [
            m for m in mentions if re.search(r"\n|[.!?:]\s|\D[.:]\Z", text[m.end - 1 : m.end + 200])
        ]
    weights = {mention: weight(mention, layout, asked) for mention in mentions}
    if marked := _marked(weights, layout):
        return marked
    working = bool(_WORKING.search(text))
    choice = _best(_placed(weights, layout, working), layout)
    if cut_off:
        return _before_the_cut(choice, layout, working)
    return choice


def _marked(weights: dict[Mention, float], layout: Layout) -> Choice | None:
    """What the reply itself marks as its answer. Of several marks, the last stands."""
    by_mark: dict[tuple[int, int], dict[Mention, float]] = {}
    for mention, worth in weights.items():
        if mark := span_at(layout.finals, mention.start):
            opens = not re.search(r"\w", layout.text[mark[0] : min(mention.start, mark[0] + 40)])
            alone = opens and not re.search(
                r"\w", layout.text[mention.end : min(mark[1], mention.end + 40)]
            )
            by_mark.setdefault(mark, {})[mention] = worth + 2.0 + 3.0 * opens + 10.0 * alone
    if (
        layout.finals
        and layout.finals[-1] not in by_mark
        and _WITHHELD.match(layout.text, *layout.finals[-1])
    ):
        return Choice(None, _NO_VALUE)
    choices = []
    for inside in by_mark.values():
        whole = {m: worth for m, worth in inside.items() if not is_operand(layout.text, m)}
        choice = _best(_ordered(whole), layout) if whole else Choice(None, _EXPRESSION)
        if choice.doubt != NOTHING:
            choices.append(choice)
    if not choices:
        return None
    last = choices[-1]
    if last.mention and any(c.mention and _rivals(c.mention, last.mention) for c in choices):
        return replace(last, doubt="The reply marks more than one answer; the last was read.")
    return last


def _ordered(weights: dict[Mention, float]) -> dict[Mention, float]:
    """An answer tends to come before its details."""
    plausible = 0
    ordered = {}
    for mention, worth in weights.items():
        ordered[mention] = worth - min(1.0, 0.5 * plausible) * (worth > 1)
        plausible += worth > 1
    return ordered


def _placed(weights: dict[Mention, float], layout: Layout, working: bool) -> dict[Mention, float]:
    """Prose opens with its answer, and a calculation ends with it."""
    plausible = [mention for mention, worth in weights.items() if worth > 1]
    if not plausible:
        return weights
    placed = _ordered(weights) if not working else dict(weights)
    first = layout.sentence_at(plausible[0].start)
    first_span = layout.sentence(first)
    leads = not working or (first == 0 and not _WORKING.search(layout.text, *first_span))
    results = [
        m for m in plausible if re.search(r"[=≈] ?\Z", layout.text[max(0, m.start - 2) : m.start])
    ]
    for mention in plausible:
        if leads and layout.sentence_at(mention.start) == first:
            placed[mention] += _FIRST_SENTENCE - working
        if working:
            placed[mention] += 2.0 * mention.start / len(layout.text)
    if working and results:
        placed[results[-1]] += 2.0
    return placed


def _best(weights: dict[Mention, float], layout: Layout) -> Choice:
    best = max(weights, key=weights.__getitem__, default=None)
    if best is None or weights[best] < _LEAST_WEIGHT:
        return Choice(None, NOTHING)
    if is_operand(layout.text, best):
        return Choice(None, _EXPRESSION)
    rivals = [m for m in weights if _rivals(m, best) and weights[m] > weights[best] - _CLEAR_LEAD]
    if not rivals:
        return Choice(best)
    rival = max(rivals, key=weights.__getitem__)
    return Choice(
        best,
        f"The reply also gives {layout.text[rival.start : rival.end]}, which may be its answer.",
    )


def _rivals(a: Mention, b: Mention) -> bool:
    """Whether the two say different things. One size in two units is taken to be restated."""
    if a.value is None or b.value is None or (a.text and b.text):
        return a.text != b.text
    if a.unit and b.unit and a.unit != b.unit and comparable(a.unit, b.unit):
        return a.unit.isalpha() and b.unit.isalpha() and abs(a.start - b.start) > 80
    return not math.isclose(a.value, b.value, rel_tol=0 if a.yearlike or b.yearlike else 0.005)


def _before_the_cut(choice: Choice, layout: Layout, working: bool) -> Choice:
    """A reply that was cut off has answered only if it opened with its answer, or concluded."""
    mention = choice.mention
    if mention is None or choice.doubt or working:
        return Choice(None, CUT_OFF)
    if layout.sentence_at(mention.start) > 0 and not concludes(layout, mention):
        return Choice(None, CUT_OFF)
    return Choice(mention, "The reply was cut off, after it had stated this answer.")

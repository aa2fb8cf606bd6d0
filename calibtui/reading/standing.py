"""Weighs each mention against the others: its place in the reply, and what only it says."""

import math
import re
from collections import defaultdict
from itertools import pairwise

from calibtui.reading.asked import Asked, stems
from calibtui.reading.context import Context
from calibtui.reading.layout import Layout, span_at
from calibtui.reading.mention import Mention
from calibtui.reading.units import comparable

Weights = dict[Mention, float]

PLAUSIBLE = 1.0
WORKING = re.compile(
    r"[\d)a-z] ?[=≈] ?[-$(]?\d|\bstep (?:\d|by)|^\W{0,9}first,|\blet(?:'s| me| us)\b"
    r"|\bwe (?:need|must|can)\b|\b(?:multiply|divid|subtract)(?:e|ing)?\b|\bassume\b"
    r"|\bto (?:find|calculate|determine|work out|compute|estimate|solve)\b",
    re.I | re.M,
)
_RESTATING = re.compile(
    r"(?: [a-z]+)?(?: ?[(/=≈]|,? (?:or|which is|i\.e\.,?|that is,?)) ?"
    r"(?:about |approximately |roughly |equivalent to |[~≈] ?)*"
)
_MOST_PARTS = 6


def compared(weights: Weights, contexts: dict[Mention, Context], asked: Asked) -> Weights:
    """Favours a mention that is the sum of its neighbours, or alone has a word of the question."""
    plausible = [
        m for m, worth in weights.items() if worth > PLAUSIBLE and not contexts[m].is_side_remark
    ]
    said = {m: asked.stems.intersection(stems(contexts[m].clause)) for m in plausible}
    answers_with: dict[str, set[object]] = defaultdict(set)
    for mention, words in said.items():
        for word in words:
            answers_with[word].add((mention.value, mention.text))
    raised = dict(weights)
    for index, mention in enumerate(plausible):
        own = {word for word in said[mention] if len(answers_with[word]) == 1} - asked.counted
        raised[mention] += 0.5 * min(2, len(own)) + 3.0 * bool(own & asked.focus)
        # "270 bones, which fuse to 206 in adults" leaves the second noun to be understood.
        raised[mention] += 2.0 * bool(
            own and index and not mention.unit and plausible[index - 1].unit
        )
        earlier = plausible[max(0, index - _MOST_PARTS) : index][::-1]
        later = plausible[index + 1 : index + 1 + _MOST_PARTS]
        raised[mention] += 3.0 if _is_sum(mention, earlier) else 2.0 * _is_sum(mention, later)
    return raised


def restated(weights: Weights, layout: Layout, asked: Asked) -> Weights:
    """Of "6 ft 2 in (188 cm)", the figure in the unit asked for is the reply's own answer."""
    raised = dict(weights)
    for first, second in pairwise(weights):
        if not (first.unit and second.unit and second.unit == asked.unit != first.unit):
            continue
        if comparable(first.unit, second.unit) and _RESTATING.fullmatch(
            layout.text, first.end, second.start
        ):
            raised[second] = max(raised[second], raised[first] + 2.0)
    return raised


def ordered(weights: Weights) -> Weights:
    """An answer tends to come before its details."""
    plausible = 0
    lowered = {}
    for mention, worth in weights.items():
        lowered[mention] = worth - min(1.5, 1.0 * plausible) * (worth > PLAUSIBLE)
        plausible += worth > PLAUSIBLE
    return lowered


def placed(
    weights: Weights, contexts: dict[Mention, Context], layout: Layout, asked: Asked
) -> Weights:
    """Prose opens with its answer, and a calculation ends with it."""
    text = layout.text
    plausible = [mention for mention, worth in weights.items() if worth > PLAUSIBLE]
    if not plausible:
        return weights
    working = bool(WORKING.search(text))
    moved = dict(weights) if working else ordered(weights)
    first = layout.sentence_at(plausible[0].start)
    # An opening sentence that repeats little of the question gives an input, not the answer.
    opens = first == 0 and not WORKING.search(text, *layout.sentence(0))
    leads = not working or (opens and _answers(contexts[plausible[0]], asked))
    for mention in plausible:
        if leads and layout.sentence_at(mention.start) == first:
            moved[mention] += 2.0 + working
        if working:
            moved[mention] += 2.0 * mention.start / len(text)
    main_line = [
        m for m in plausible if not (contexts[m].is_side_remark or span_at(layout.asides, m.start))
    ]
    results = [mention for mention in main_line if contexts[mention].is_result]
    if working and results:
        # Whatever follows the last equation may restate it, convert it, or take one more step.
        end = layout.sentence(layout.sentence_at(results[-1].start) + 1)[1]
        for mention in main_line:
            moved[mention] += 2.0 * (results[-1].start <= mention.start < end)
    return moved


def _answers(context: Context, asked: Asked) -> bool:
    said = set(stems(f"{context.before} {context.after}"))
    return len(said) < 3 or 2 * len(said & asked.stems) >= len(asked.stems)


def _is_sum(whole: Mention, parts: list[Mention]) -> bool:
    total = 0.0
    for count, part in enumerate(parts, 1):
        total += part.value or 0
        if count > 1 and whole.value and math.isclose(total, whole.value):
            return True
    return False

"""Weighs each mention against the others: its place in the reply, and what only it says."""

import math
import re
from collections import defaultdict

from calibtui.reading.asked import Asked, stems
from calibtui.reading.cues import Context
from calibtui.reading.layout import Layout
from calibtui.reading.mention import Mention

Weights = dict[Mention, float]

PLAUSIBLE = 1.0
WORKING = re.compile(
    r"[\d)a-z] ?[=≈] ?[-$(]?\d|\bstep (?:\d|by)|^\W{0,9}first,|\blet(?:'s| me| us)\b"
    r"|\bwe (?:need|must|can)\b|\bto (?:find|calculate|determine|work out|compute|estimate|solve)\b",
    re.I | re.M,
)
_MOST_PARTS = 6


def compared(weights: Weights, contexts: dict[Mention, Context], asked: Asked) -> Weights:
    """Favours a mention that is the sum of its neighbours, or alone has a word of the question."""
    plausible = [mention for mention, worth in weights.items() if worth > PLAUSIBLE]
    said = {m: asked.stems.intersection(stems(contexts[m].clause)) for m in plausible}
    answers_with: dict[str, set[object]] = defaultdict(set)
    for mention, words in said.items():
        for word in words:
            answers_with[word].add((mention.value, mention.text))
    raised = dict(weights)
    for index, mention in enumerate(plausible):
        own = {word for word in said[mention] if len(answers_with[word]) == 1} - asked.counted
        raised[mention] += 0.5 * min(2, len(own)) + 3.0 * bool(own & asked.focus)
        earlier = plausible[max(0, index - _MOST_PARTS) : index][::-1]
        later = plausible[index + 1 : index + 1 + _MOST_PARTS]
        raised[mention] += 2.0 * (_is_sum(mention, earlier) or _is_sum(mention, later))
    return raised


def ordered(weights: Weights) -> Weights:
    """An answer tends to come before its details."""
    plausible = 0
    lowered = {}
    for mention, worth in weights.items():
        lowered[mention] = worth - min(1.0, 0.5 * plausible) * (worth > PLAUSIBLE)
        plausible += worth > PLAUSIBLE
    return lowered


def placed(weights: Weights, layout: Layout) -> Weights:
    """Prose opens with its answer, and a calculation ends with it."""
    text = layout.text
    plausible = [mention for mention, worth in weights.items() if worth > PLAUSIBLE]
    if not plausible:
        return weights
    working = bool(WORKING.search(text))
    moved = dict(weights) if working else ordered(weights)
    first = layout.sentence_at(plausible[0].start)
    leads = not working or (first == 0 and not WORKING.search(text, *layout.sentence(first)))
    for mention in plausible:
        if leads and layout.sentence_at(mention.start) == first:
            moved[mention] += 2.0 + working
        if working:
            moved[mention] += 2.0 * mention.start / len(text)
    results = [
        m for m in plausible if text[max(0, m.start - 2) : m.start].strip()[-1:] in ("=", "≈")
    ]
    if working and results:
        # Whatever follows the last equation may restate it, convert it, or take one more step.
        end = layout.sentence(layout.sentence_at(results[-1].start) + 1)[1]
        for mention in plausible:
            moved[mention] += 2.0 * (results[-1].start <= mention.start < end)
    return moved


def _is_sum(whole: Mention, parts: list[Mention]) -> bool:
    total = 0.0
    for count, part in enumerate(parts, 1):
        total += part.value or 0
        if count > 1 and whole.value and math.isclose(total, whole.value):
            return True
    return False

"""Weighs each mention against the others: its place in the reply, and what only it says."""

import math
import re
from collections import defaultdict
from itertools import pairwise, product

from calibtui.reading.markup import span_at
from calibtui.reading.prose.context import Context
from calibtui.reading.prose.layout import Layout
from calibtui.reading.prose.subjects import Subject, subjects, years_asked
from calibtui.reading.questions.number_question import Asked, stems
from calibtui.reading.values.mention import Mention
from calibtui.reading.values.units import comparable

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
RETRACTION = re.compile(
    r"\b(?:(?:wait|actually|sorry|oops|no)[,.!:—]|correction\b|I mean\b|on second thought"
    r"|scratch that|my mistake|I (?:forgot|misspoke|miscounted)"
    r"|let me (?:redo|correct|recalculate))(?! if\b|.{0,20}(?:check|verify))",
    re.I,
)
_PRESENT = re.compile(r"\b(?:now|today|current(?:ly)?|latest|since)\b", re.I)
_PRONOUN = re.compile(r"\W*(?:it|he|she|they|there|that)\b", re.I)
_MOST_PARTS = 6


def compared(
    weights: Weights, contexts: dict[Mention, Context], layout: Layout, asked: Asked
) -> Weights:
    """Favours a mention that is the sum of its neighbours, or fits the question as they do not."""
    fresh = [m for m, worth in weights.items() if worth > 0 and m.value not in asked.given]
    about = subjects(fresh, layout, asked)
    raised = _by_year(weights, about, layout, asked)
    plausible = [m for m in about if raised[m] > PLAUSIBLE and not contexts[m].is_side_remark]
    answers_with: dict[str, set[object]] = defaultdict(set)
    for mention in plausible:
        for word in about[mention].said:
            answers_with[word].add((mention.value, mention.text))
    working = bool(WORKING.search(layout.text))
    for index, mention in enumerate(plausible):
        subject = about[mention]
        own = {word for word in subject.said if len(answers_with[word]) == 1}
        raised[mention] += 0.5 * min(2, len(own)) + 3.0 * bool(own & asked.focus)
        # "270 bones, which fuse to 206 in adults" leaves the second noun to be understood.
        if index and not mention.unit and plausible[index - 1].unit and mention.value != 1:
            ends_clause = contexts[mention].after[:1] in ".,;" and not subject.is_detail
            raised[mention] += 2.0 * bool(own) + 2.0 * ends_clause
        earlier = plausible[max(0, index - _MOST_PARTS) : index][::-1]
        later = plausible[index + 1 : index + 1 + _MOST_PARTS]
        as_sum = 3.0 if _is_sum(mention, earlier) else 2.0 * _is_sum(mention, later)
        # A later clause leaves out words that an earlier one has said. A row does not.
        beside = later + earlier if subject.is_row and not working else later
        closer = [about[m] for m in beside if _fits_better(m, mention, about, asked)]
        if any((other.said - subject.said) & asked.qualifiers for other in closer):
            raised[mention] -= 6.0
        else:
            raised[mention] += as_sum or -4.0 * bool(closer and not contexts[mention].is_result)
    return raised


def _by_year(
    weights: Weights, about: dict[Mention, Subject], layout: Layout, asked: Asked
) -> Weights:
    """A figure for another year gives way, above all to one for the year that was asked."""
    years = years_asked(asked)
    dated = {m: bool(of.years & years) for m, of in about.items() if of.years and years}
    other_year = -4.0 if any(dated.values()) else -1.0
    # Where no other time is spoken of, a figure with no year is for that year too.
    this_year = 0.5 if all(dated.values()) and not _PRESENT.search(layout.text) else 2.0
    return weights | {
        m: weights[m] + (this_year if fits else other_year) for m, fits in dated.items()
    }


def _fits_better(
    rival: Mention, mention: Mention, about: dict[Mention, Subject], asked: Asked
) -> bool:
    """Whether a like number beside the mention repeats clearly more of the question."""
    ours, theirs = about[mention], about[rival]
    is_alike = not rival.unit or not mention.unit or rival.unit == mention.unit
    if ours.group != theirs.group or not is_alike or rival.value == mention.value:
        return False
    if not (ours.is_row or stems(ours.words)):
        return False  # A bare number is an answer as it stands.
    more = theirs.said - ours.said
    if more & asked.focus and not (ours.said - theirs.said) & asked.focus:
        return True
    narrows = any(pair in asked.pairs for pair in product(more, ours.said & theirs.said))
    says_more = narrows or ours.said < theirs.said or len(theirs.said) > len(ours.said) + 1
    return says_more and not (theirs.is_detail or _PRONOUN.match(ours.words))


def restated(weights: Weights, layout: Layout, asked: Asked) -> Weights:
    """Of "6 ft 2 in (188 cm)", the figure in the unit asked for is the reply's own answer."""
    raised = dict(weights)
    for first, second in pairwise(weights):
        if first.unit == second.unit or asked.unit not in (first.unit, second.unit):
            continue
        is_alike = first.unit and second.unit and comparable(first.unit, second.unit)
        if is_alike and _RESTATING.fullmatch(layout.text, first.end, second.start):
            if second.unit == asked.unit:
                raised[second] = max(raised[second], raised[first] + 2.0)
            else:
                raised[first] = max(raised[first], raised[second])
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
    turns = [turn.start() for turn in RETRACTION.finditer(text, 0, plausible[-1].start)]
    if turns:
        weights = {m: worth - 5.0 * (m.start < turns[-1]) for m, worth in weights.items()}
        plausible = [mention for mention in plausible if mention.start > turns[-1]]
    working = bool(WORKING.search(text))
    moved = dict(weights) if working else ordered(weights)
    opener = next((m for m in plausible if not contexts[m].is_side_remark), plausible[0])
    first = layout.sentence_at(opener.start)
    # An opening sentence that repeats little of the question gives an input, not the answer.
    opens = first == 0 and not WORKING.search(text, *layout.sentence(0))
    leads = not working or (opens and _answers(contexts[opener], asked))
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

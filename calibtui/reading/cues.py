"""Weighs the signs that a mention is the answer. The weights were set by reading replies."""

import re

from calibtui.reading.asked import Asked, Want, neighbours, stem, stems
from calibtui.reading.mentions import LOOSE_UNITS
from calibtui.reading.layout import Layout, span_at
from calibtui.reading.mention import Form, Mention
from calibtui.reading.unit_parser import parse_unit
from calibtui.reading.units import comparable, is_currency

_REACH = 160
_HEDGE = (
    r"(?:(?:about|around|approximately|approx\.?|roughly|nearly|almost|just|only|exactly|over|under"
    r"|at least|some|an estimated|estimated (?:at|to be)|typically|usually|likely|probably|between"
    r"|a little|more than|close to|actually|still|now|currently) |[~≈] ?){0,3}"
)


def _before(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words}) ?{_HEDGE}\Z", re.I)


_CUES_BEFORE = (
    (_before(r"\b(?:is|was|are|were|be|been|has|had|have|ist|est|es|beträgt)|:"), 1.0),
    (_before(r"[=≈→]|\b(?:equals|gives|yields|makes|comes (?:out )?to|get|leaves|leaving)"), 1.0),
    (_before(r"\b(?:total(?:l?ing|s|l?ed)?|sum|altogether)(?: of| is| was|,| ?[:|=])?"), 1.5),
    (_before(r"\banswer (?:is|would be)|\b(?:estimate|guess)(?: is| would be| ?:)|\bI'd say"), 3.0),
    (_before(r"\b(?:result|bottom line|conclusion|tl;dr) ?:"), 2.0),
    (_before(r"\b(?:not|n't|rather than|instead of|unlike|than the)"), -5.0),
    (_before(r"\b(?:out of(?: the| a total of)?|of the|among(?: the)?|^of|\. of|all)"), -2.0),
    (
        _before(r"\b(?:compared (?:to|with)|versus|vs\.?|(?:up|down) from|previously|originally)"),
        -2.5,
    ),
    (
        _before(
            r"\b(?:including|includes?|of which|plus|another|the other|each|per|every|first|last)"
        ),
        -1.5,
    ),
    (
        _before(
            r"\b(?:as of|update in|cutoff(?: date)?(?: is| of| in)?|accessed|retrieved|until|up to)"
        ),
        -1.0,
    ),
)
_CUES_AFTER = (
    (re.compile(r" ?(?:\w+ )?(?:in total|total|altogether|in all|overall|combined)\b"), 1.5),
    (re.compile(r" (?:\w+ )?(?:each|apiece|per (?!cent))"), -1.5),
    (re.compile(r" (?:out )?of (?:the |a |its |their )?(?:\w+ ){0,2}\d"), 1.0),
    (re.compile(r"-(?!and-)[a-z]"), -0.5),
)
_CONCLUSION = re.compile(
    r"\W*(?:so|thus|therefore|hence|in (?:total|all|summary|short|conclusion)|overall|altogether"
    r"|(?:this|that|which) (?:means|gives|makes|brings|comes|is a total)|that's|finally)\b",
    re.I,
)
_CORRECTION = re.compile(
    r"\b(?:wait|actually|correction|I mean|on second thought|no,|scratch that|corrected)(?!\w)",
    re.I,
)
_SIDE_REMARK = re.compile(
    r"\W*(?:note|for (?:comparison|context|reference|example)|by (?:comparison|contrast)"
    r"|some (?:\w+ )?sources|other sources|if you|additionally|in addition|previously"
    r"|historically|prior to|before that)\b",
    re.I,
)
_OPERATOR_BEFORE = re.compile(r"(?:[+×*÷/^√·]|[\d)] ?[-x]) ?\(?\Z")
_OPERATOR_AFTER = re.compile(r"(?: [a-z]+(?:/[a-z]+)?)?\)? ?(?:[+×*÷/^·]|[-x] ) ?[\d($]| ?[π√^]")
_EQUALS_AFTER = re.compile(r"(?: [a-z]+)?\)? ?[=≈] ?[\d($]")
_LABEL = re.compile(
    r"\b(?:season|episode|chapter|page|pp?\.|vol\.|volume|table|figure|fig\.|section|part|phase"
    r"|game|round|week|day|level|type|class|grade|article|version|model|series|no\.|formula) ?\Z|#\Z",
    re.I,
)
_NAME_BEFORE = re.compile(r"[\w,] (?:[A-Z][\w.]*|i[A-Z]\w+) \Z")
_YEAR_LEAD = re.compile(
    r"\b(?:in|since|year|by|until|from|of|circa|around|c\.|im jahr|en) \Z", re.I
)
_AGE_LEAD = re.compile(r"\bage(?:d| of)? \Z", re.I)
_CLAUSE_BREAK = re.compile(r"[;,] |\b(?:but|while|whereas|and|although)\b")
_NO_YEAR_OF_EVENT = re.compile(
    r"\b(?:as of|update|cutoff|knowledge|training data)\b[\w ]{0,12}\Z", re.I
)
_LIMIT = re.compile(r"\b(?:up to|maximum|max)\b", re.I)


def weight(mention: Mention, layout: Layout, asked: Asked) -> float:
    """Above zero, the mention is more likely than not to be an answer of some sort."""
    text = layout.text
    start, end = layout.sentence(layout.sentence_at(mention.start))
    before = text[max(start, mention.start - _REACH) : mention.start].lstrip()
    after = text[mention.end : min(end, mention.end + _REACH)]
    opening = text[start : min(end, start + 40)]
    return (
        _form(mention, before, after, asked)
        + _wording(before, after, opening, asked)
        + _topic(before, after, asked)
        + _echo(mention, text, asked)
        + _setting(mention, layout, before, after)
    )


def is_operand(text: str, mention: Mention) -> bool:
    """Whether the mention is only a piece of some arithmetic."""
    before = text[max(0, mention.start - 5) : mention.start].rpartition("\n")[2]
    is_bullet = before.strip() in ("*", "+", "·") and len(before) < 5
    return bool(
        (_OPERATOR_BEFORE.search(before) and not is_bullet)
        or _OPERATOR_AFTER.match(text, mention.end)
    )


def concludes(layout: Layout, mention: Mention) -> bool:
    start, _ = layout.sentence(layout.sentence_at(mention.start))
    return bool(_CONCLUSION.match(layout.text[start : start + 40]))


def _form(mention: Mention, before: str, after: str, asked: Asked) -> float:
    if asked.want in (Want.YEAR, Want.DATE):
        if mention.form is Form.DATE or mention.yearlike or after.startswith(" ago"):
            partial = mention.value is None or mention.low is not None
            return (
                3.0
                - partial
                - 6 * bool(_NO_YEAR_OF_EVENT.search(before))
                + 0.5 * bool(mention.text)
            )
        return 0.0 if _YEAR_LEAD.search(before) else -6.0
    if asked.want is Want.QUANTITY:
        return _quantity(mention, before, after, asked)
    if mention.form is Form.CODE:
        return 4.0 if asked.want is Want.CODE else 1.0
    if mention.form is Form.ORDINAL:
        return 2.0 if asked.rank else -4.0
    is_time = mention.form is Form.DATE or (mention.yearlike and _YEAR_LEAD.search(before))
    return -1.0 if is_time else 1.0 + 2 * bool(mention.text)


def _quantity(mention: Mention, before: str, after: str, asked: Asked) -> float:
    if mention.form is Form.ORDINAL:
        return 3.0 if asked.rank else -7.0
    if mention.form is Form.SCORE:
        return 3.0 if re.search(r"scor|points|goals|runs|margin", asked.question, re.I) else -3.0
    next_words = re.match(r"[ -]?[^.,;:()\d]*", after)
    named = (
        [stem(word) for word in re.findall(r"\w+", next_words[0].lower())[:4]] if next_words else []
    )
    counts = bool(
        asked.counted & set(named[: 1 if mention.yearlike and _YEAR_LEAD.search(before) else 4])
    )
    total = _unit_fit(mention, asked, before) + 3.5 * counts
    if mention.yearlike and not counts:
        stated = _CUES_BEFORE[0][0].search(before) or _CUES_BEFORE[1][0].search(before)
        total -= 1.0 if stated and mention.low is None else 7.0
    if not (mention.unit or counts):
        total -= 4.0 if _LABEL.search(before) else 2.5 * bool(_NAME_BEFORE.search(before))
    return total + 1.0


def _unit_fit(mention: Mention, asked: Asked, before: str) -> float:
    unit = mention.unit
    if unit is None:
        return 3.0 if asked.unit == "years" and _AGE_LEAD.search(before) else 0.0
    if asked.unit:
        if unit == asked.unit or unit in LOOSE_UNITS.get(asked.unit, ()):
            return 4.0
        return 2.5 if comparable(unit, asked.unit) else -2.5
    if parse_unit(unit) is None:
        return -1.0 if asked.measures or asked.money else 0.0
    if asked.counted:
        return 0.0 if stem(unit) in asked.counted else -2.5
    if (asked.money and is_currency(unit)) or any(comparable(unit, m) for m in asked.measures):
        return 3.5
    return -0.5 if asked.measures or asked.money else 0.5


def _wording(before: str, after: str, opening: str, asked: Asked) -> float:
    lead = before[-48:]
    total = sum(worth for cue, worth in _CUES_BEFORE if cue.search(lead))
    total += sum(worth for cue, worth in _CUES_AFTER if cue.match(after))
    if _LIMIT.search(asked.question) and _LIMIT.search(before):
        total += 3.0
    total += 2.0 * bool(_CONCLUSION.match(opening)) + 3.5 * bool(_CORRECTION.search(before[-60:]))
    return total - 2.0 * bool(_SIDE_REMARK.match(opening))


def _topic(before: str, after: str, asked: Asked) -> float:
    """How much of the question the sentence repeats, and the mention's own clause above all."""
    if not asked.stems:
        return 0.0
    clause = f"{_CLAUSE_BREAK.split(before)[-1]} {_CLAUSE_BREAK.split(after)[0]}"
    near = asked.stems.intersection(stems(clause))
    far = asked.stems.intersection(stems(f"{before} {after}"))
    last_words = asked.stems.intersection(stems(before)[-2:])
    return (1.5 * len(near) + 1.5 * len(far)) / len(asked.stems) + 0.7 * bool(last_words)


def _echo(mention: Mention, text: str, asked: Asked) -> float:
    """A number from the question is rarely its answer, least of all beside the same word."""
    if mention.form is Form.CODE:
        return -8.0 * (text[mention.start : mention.end].lower() in asked.question.lower())
    if mention.value is None or not {mention.value, mention.low} & asked.given:
        return 0.0
    beside = {(mention.value, word) for word in neighbours(text, mention.start, mention.end)}
    return -7.0 if beside & asked.given_beside else -3.5


def _setting(mention: Mention, layout: Layout, before: str, after: str) -> float:
    total = 0.0
    if bold := span_at(layout.bold, mention.start):
        total += 3.0 if bold[1] - bold[0] < mention.end - mention.start + 40 else 1.5
    if span_at(layout.asides, mention.start):
        total -= 2.0
    if is_operand(layout.text, mention):
        total -= 5.0
    elif _EQUALS_AFTER.match(after):
        total -= 1.0
    if not re.search(r"\w", before) and not re.search(r"\w.*\w \w", after):
        total += 1.5
    return total - 3.0 * after.rstrip().endswith("?")

"""Weighs the signs that one mention is the answer. The weights were set by reading replies."""

import re
from dataclasses import dataclass

from calibtui.reading.asked import Asked, Want, neighbours, stem, stems
from calibtui.reading.implied_units import LOOSE_UNITS, NOUN
from calibtui.reading.layout import Layout, span_at
from calibtui.reading.mention import Form, Mention
from calibtui.reading.unit_parser import parse_unit
from calibtui.reading.units import comparable, is_currency

_REACH = 160
_HEDGE = (
    r"(?:(?:about|around|approximately|approx\.?|roughly|nearly|almost|just|only|exactly|over|under"
    r"|at least|some|an estimated|estimated (?:at|to be)|typically|usually|likely|probably|between"
    r"|a little|more than|close to|actually|still|now|currently) |[~≈] ?)"
)


def _before(words: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{words}) ?{_HEDGE}{{0,3}}\Z", re.I)


_STATED = _before(r"\b(?:is|was|are|were|be|been|has|had|have|ist|est|es|beträgt)|[:|]")
_RESULT = _before(r"[=≈→]|\b(?:equals|gives|yields|makes?|comes (?:out )?to|get|leaves|leaving)")
_TOTAL = _before(r"\b(?:total(?:l?ing|s|l?ed)?|sum|altogether)(?: of| is| was|,| ?[:=])?")
_CUES_BEFORE = (
    (_STATED, 1.0),
    (_RESULT, 1.0),
    (_TOTAL, 1.5),
    (_before(r"\banswer (?:is|would be)|\b(?:estimate|guess)(?: is| would be| ?:)|\bI'd say"), 3.0),
    (_before(r"\b(?:result|bottom line|conclusion|tl;dr) ?:|\bbut only|\bof which only"), 2.0),
    (_before(r"\b(?:not|rather than|instead of|unlike|than the)|n't"), -5.0),
    (_before(r"\bout of(?: \w+){0,3}|\b(?:of the|among(?: the)?|all)|^of"), -2.0),
    (_before(r"\b(?:compared (?:to|with)|versus|vs\.?|from|previously|originally)"), -1.5),
    (_before(r"\b(?:includ\w+|of which|plus|another|the other|each|per|every|first|last)"), -1.5),
    (_before(r"\b(?:assum\w+|given|if|with|at|under|using)(?: an?)?"), -0.5),
)
_CUES_AFTER = (
    (re.compile(r" ?(?:\w+ )?(?:in total|total|altogether|in all|overall|combined)\b"), 1.5),
    (re.compile(r" (?:\w+ ){0,2}(?:each|apiece)\b"), -3.0),
    (re.compile(r" (?:\w+ )?per (?!cent)"), -1.0),
    (re.compile(r" (?:more|fewer|less)\b"), -1.0),
)
_CONCLUSION = re.compile(
    r"\W*(?:so|thus|therefore|hence|in (?:total|all|summary|short|conclusion)|overall|altogether"
    r"|(?:this|that|which) (?:means|gives|makes|brings|comes|is a total)|that's|finally|total)\b",
    re.I,
)
_CORRECTION = re.compile(
    r"(?:\b(?:wait|actually|sorry|no),|\b(?:correction|I mean|on second thought|scratch that))",
    re.I,
)
_SIDE_REMARK = re.compile(
    r"\W*(?:note|for (?:comparison|context|reference|example)|by (?:comparison|contrast)"
    r"|(?:some|other)s? (?:\w+ )?(?:sources|say|estimates)|if you|additionally|in addition"
    r"|previously|historically|prior to|before that)\b",
    re.I,
)
_OPERATOR_BEFORE = re.compile(r"(?:(?:\S ?[×*÷/^·]|√|[\w)%] \+ |\d\+|[\d)] ?[-x]) ?)\(?\Z")
_OPERATOR_AFTER = re.compile(
    r"(?: [a-z]+(?:/[a-z]+)?)?\)? ?(?:[+×*÷·]|[-x] |/(?=.{1,40}=)) ?[\d($]| ?[π√]|(?<=\d)[\^/]"
)
_EQUALS_AFTER = re.compile(r"(?: [a-z]+)?\)? ?[=≈] ?[\d($]")
_LABEL = re.compile(
    r"\b(?:season|episode|chapter|page|pp?\.|vol\.|volume|table|figure|fig\.|section|part|phase"
    r"|game|round|week|day|level|type|class|grade|article|version|model|series|no\.) ?\Z|#\Z",
    re.I,
)
_NAME_BEFORE = re.compile(r"[\w,] (?:[A-Z][\w.]*|i[A-Z]\w+) \Z")
_YEAR_LEAD = re.compile(r"\b(?:in|since|year|by|until|from|the|circa|c\.|im jahr|en|its) \Z", re.I)
_AGE_LEAD = re.compile(r"\bage(?:d| of)? \Z", re.I)
_CLAUSE_BREAK = re.compile(r"[;,] |\b(?:but|while|whereas|and|although)\b")
_YEAR = re.compile(r"(?<![\d.,$])(?:1[5-9]|20)\d\d\b")
_TIME_OF_WRITING = re.compile(
    r"\b(?:as of|update|cutoff|knowledge|training data)\b[\w ]{0,12}\Z", re.I
)
_BACKGROUND = re.compile(r", (?:following|after|as a result|prior to|before|having)\b[^,]*\Z")
_LIMIT = re.compile(r"\b(?:up to|maximum|max)\b", re.I)
_PART_OF = re.compile(r" (?:out )?of (?:[a-z]+ ){0,3}\d[\d,]*")


@dataclass(frozen=True)
class Context:
    """The sentence around a mention, as far as it bears on it."""

    opening: str
    before: str
    after: str

    @property
    def clause(self) -> str:
        return f"{_CLAUSE_BREAK.split(self.before)[-1]} {_CLAUSE_BREAK.split(self.after)[0]}"

    @property
    def concludes(self) -> bool:
        return bool(_CONCLUSION.match(self.opening))


def context_of(mention: Mention, layout: Layout) -> Context:
    start, end = layout.sentence(layout.sentence_at(mention.start))
    return Context(
        opening=layout.text[start : min(end, start + 40)],
        before=layout.text[max(start, mention.start - _REACH) : mention.start].lstrip(),
        after=layout.text[mention.end : min(end, mention.end + _REACH)],
    )


def weight(mention: Mention, context: Context, layout: Layout, asked: Asked) -> float:
    """Below zero, the mention is no answer even if it is the only one."""
    return (
        _form(mention, context, asked)
        + _wording(context, asked)
        + _topic(context, asked)
        + _echo(mention, layout.text, asked)
        + _setting(mention, context, layout)
    )


def is_operand(text: str, mention: Mention) -> bool:
    """Whether the mention is only a piece of some arithmetic."""
    before = text[max(0, mention.start - 5) : mention.start]
    return bool(_OPERATOR_BEFORE.search(before) or _OPERATOR_AFTER.match(text, mention.end))


def _form(mention: Mention, context: Context, asked: Asked) -> float:
    if asked.want in (Want.YEAR, Want.DATE):
        return _time(mention, context)
    if mention.form is Form.ORDINAL:
        return 3.0 if asked.rank else -7.0
    if mention.form is Form.SCORE:
        return 4.0 if asked.score else -3.0
    if asked.want is Want.QUANTITY:
        return _quantity(mention, context, asked)
    if mention.form is Form.CODE:
        return 4.0 if asked.want is Want.CODE else 1.0
    if mention.form is Form.DATE or (mention.yearlike and _YEAR_LEAD.search(context.before)):
        return -1.0
    return 1.0 if mention.unit in (None, asked.unit) else 0.0


def _time(mention: Mention, context: Context) -> float:
    if mention.form is Form.DATE or mention.yearlike or context.after.startswith(" ago"):
        vague = 3.0 * (mention.value is None) + (mention.low is not None)
        vague += 2.0 * bool(_BACKGROUND.search(context.before))
        return 3.5 - vague + bool(mention.text) - 7 * bool(_TIME_OF_WRITING.search(context.before))
    return 0.0 if _YEAR_LEAD.search(context.before) or _STATED.search(context.before) else -7.0


def _quantity(mention: Mention, context: Context, asked: Asked) -> float:
    before = context.before[-48:]
    is_dated = mention.yearlike and bool(_YEAR_LEAD.search(before))
    counts = not is_dated and _counts(mention, context.after, asked)
    total = 1.0 + _unit_fit(mention, asked, before) + 3.5 * counts
    if mention.yearlike and not counts:
        is_amount = _STATED.search(before) or _RESULT.search(before) or NOUN.match(context.after)
        is_amount = is_amount or re.search(rf"(?:{_HEDGE}|of )\Z", before)
        is_listed = mention.low is not None or re.match(
            r"(?:,| and) (?:and )?\d{4}\b| ?[:|] ?\S", context.after
        )
        total -= 1.0 if is_amount and not is_dated and not is_listed else 8.0
    if not (mention.unit or counts):
        total -= 4.0 if _LABEL.search(before) else 2.5 * bool(_NAME_BEFORE.search(before))
        # "…and 13 playoff games, for a total of 285" leaves the noun to be understood.
        total += 2.5 * bool(_TOTAL.search(before))
    # "One molecule gives six" sets the scene with its one.
    return total - 1.5 * (mention.value == 1 and counts and not before.endswith("only "))


def _counts(mention: Mention, after: str, asked: Asked) -> bool:
    """Whether the words after the mention name what the question counts."""
    if after.startswith(" times") or (mention.unit and stem(mention.unit) in asked.counted):
        return bool(asked.counted)
    part_of = _PART_OF.match(after)
    phrase = re.split(
        r"[.,;:|\d]|\b(?:and|with|in|for|to)\b", after[part_of.end() if part_of else 0 :]
    )[0]
    return any(stem(word) in asked.counted for word in re.findall(r"\w+", phrase.lower())[:5])


def _unit_fit(mention: Mention, asked: Asked, before: str) -> float:
    unit = mention.unit
    if unit is None:
        return 3.0 if asked.unit == "years" and _AGE_LEAD.search(before) else 0.0
    if asked.unit:
        if unit == asked.unit or unit in LOOSE_UNITS.get(asked.unit, ()):
            return 4.0
        return 2.5 if comparable(unit, asked.unit) else -4.0
    if parse_unit(unit) is None:
        return -1.0 if asked.measures or asked.money else 0.0
    if asked.counted:
        return 0.0 if stem(unit) in asked.counted else -2.5
    if (asked.money and is_currency(unit)) or any(comparable(unit, m) for m in asked.measures):
        return 3.5
    return -0.5 if asked.measures or asked.money else 0.5


def _wording(context: Context, asked: Asked) -> float:
    lead = context.before[-48:]
    total = sum(worth for cue, worth in _CUES_BEFORE if cue.search(lead))
    total += sum(worth for cue, worth in _CUES_AFTER if cue.match(context.after))
    total += 3.0 * bool(_LIMIT.search(asked.question) and _LIMIT.search(context.before[-70:]))
    total += 2.0 * context.concludes + 3.5 * bool(_CORRECTION.search(context.before[-60:]))
    return total - 2.0 * bool(_SIDE_REMARK.match(context.opening))


def _topic(context: Context, asked: Asked) -> float:
    """How much of the question the sentence repeats, and the mention's own clause above all."""
    clause = context.clause
    near = asked.stems.intersection(stems(clause))
    far = asked.stems.intersection(stems(f"{context.before} {context.after}"))
    last_words = asked.stems.intersection(stems(context.before)[-2:])
    total = 1.5 * (len(near) + len(far)) / max(1, len(asked.stems)) + 0.7 * bool(last_words)
    asked_years = set(_YEAR.findall(asked.question))
    years = set(_YEAR.findall(clause) or _YEAR.findall(context.before)[-1:])
    if asked.want is Want.QUANTITY and asked_years and years:
        total += 2.0 if years & asked_years else -1.0
    return total


def _echo(mention: Mention, text: str, asked: Asked) -> float:
    """A number from the question is rarely its answer, least of all beside the same word."""
    if mention.form is Form.CODE:
        return -8.0 * (text[mention.start : mention.end].lower() in asked.question.lower())
    if mention.value is None or not {mention.value, mention.low} & asked.given:
        return 0.0
    beside = {(mention.value, word) for word in neighbours(text, mention.start, mention.end)}
    return -7.0 if beside & asked.given_beside else -3.5


def _setting(mention: Mention, context: Context, layout: Layout) -> float:
    total = 0.0
    if bold := span_at(layout.bold, mention.start):
        total += 3.0 if bold[1] - bold[0] < mention.end - mention.start + 40 else 1.5
    if span_at(layout.asides, mention.start):
        total -= 2.0
    if is_operand(layout.text, mention):
        total -= 5.0
    elif _EQUALS_AFTER.match(context.after):
        total -= 1.0
    # "A 12-ounce beer" describes something else than the answer.
    if re.search(r"\d-[a-z]", layout.text[mention.start : mention.end + 2]):
        total -= 1.5
    if not re.search(r"\w", context.before) and len(context.after.split()) < 3:
        total += 1.5
    return total - 3.0 * context.after.rstrip().endswith("?")

"""Weighs the signs that one mention is the answer. The weights were set by reading replies."""

import re

from calibtui.reading.markup import span_at
from calibtui.reading.prose.context import HEDGE, RESULT, Context, ending_in
from calibtui.reading.prose.layout import Layout
from calibtui.reading.questions.number_question import Asked, Want, concept, neighbours, stems
from calibtui.reading.values.implied_units import LOOSE_UNITS, NOUN
from calibtui.reading.values.mention import Form, Mention
from calibtui.reading.values.unit_parser import parse_unit
from calibtui.reading.values.units import comparable, is_currency

_STATED = ending_in(r"\b(?:is|was|are|were|be|been|has|had|have|ist|est|es|beträgt)|[:|]")
_TOTAL = ending_in(r"\b(?:total(?:l?ing|s|l?ed)?|sum|altogether)(?: of| is| was|,| ?[:=])?")
_CUES_BEFORE = (
    (_STATED, 1.0),
    (RESULT, 1.0),
    (_TOTAL, 1.5),
    (
        ending_in(
            r"\banswer (?:is|would be)|\b(?:estimate|guess)(?: is| would be| ?:)"
            r"|\bI(?:'d| would|'ll| will) (?:say|go with|pick|choose)"
            r"|\b(?:accepted|current|correct|official|actual) (?:\w+ )?is"
        ),
        3.0,
    ),
    (ending_in(r"\b(?:result|bottom line|conclusion|tl;dr|overall) ?:"), 4.0),
    (ending_in(r"\b(?:not|rather than|instead of|unlike|than the)|n't"), -5.0),
    (ending_in(r"\b(?:out of|of the|compared (?:to|with)|versus|from|previously)"), -1.5),
    (re.compile(r"(?:^|, )(?:each|every) (?!year)\w+(?: \w+){0,2} \Z", re.I), -2.0),
    (ending_in(r"\b(?:assum\w+|given|if|with|at|under|using)(?: an?)?"), -0.5),
)
_CUES_AFTER = (
    (re.compile(r" ?(?:\w+ )?(?:in total|total|altogether|in all|overall|combined)\b"), 3.0),
    (re.compile(r" (?:\w+ ){0,2}(?:each|apiece)\b"), -3.0),
)
_CHANGE = ending_in(
    r"\b(?:(?:margin|majority|gain|loss|lead|increase|decrease|rise|drop|difference) of"
    r"|(?:up|down|won|lost|rose|grew|fell|dropped|(?:in|de)creased) by)"
)
_COMPARATIVE = re.compile(r" (?:more|fewer|less)\b")
_CHANGED_TO = ending_in(
    r"\b(?:rose|risen|grew|grown|fell|fallen|dropped|jumped|climbed|(?:in|de)creased|raised"
    r"|revised|reduced)\b(?: [\w$%.,]+){1,6} to"
)
_FOR_EACH = ending_in(r"\b(?:per|(?:of|for) (?:each|a single|a(?= \w+ is))) \w+(?: is| was| ?[:=])")
_SUPERSEDED = re.compile(
    r"\b(?:(?:long|once) (?:said|thought|believed)|used to|formerly|older|needed|planned)\b", re.I
)
_OPERATOR_BEFORE = re.compile(
    r"(?:(?:\S ?[×*÷/^·]|[√π]|[\w)%] \+ |\d\+|[\d)] ?[-x]) ?)\(?\Z"
    r"|\b(?:log|ln|sqrt|exp|sin|cos|tan)\(\Z"
)
_OPERATOR_AFTER = re.compile(
    r"(?: [a-z]+(?:/[a-z]+)?)?\)? ?(?:[+×*÷·]|[-x] |/(?=.{1,40}=)) ?[\d($]| ?[π√]|(?<=\d)[\^/]"
)
_LABEL = re.compile(
    r"\b(?:season|episode|chapter|page|pp?\.|vol\.|volume|table|figure|fig\.|section|part|phase"
    r"|game|round|week|day|level|type|class|grade|article|version|model|series|no\.) ?\Z|#\Z",
    re.I,
)
_NAME_BEFORE = re.compile(r"[\w,] (?:[A-Z][\w.]*|i[A-Z]\w+) \Z")
_YEAR_LEAD = re.compile(
    r"\b(?:in|since|year|by|until|from|as of|the|circa|c\.|im jahr|en|its) \Z", re.I
)
_ASKS_AGE = re.compile(r"\bhow old\b|\b(?:what|minimum|maximum) age\b", re.I)
_AGE_LEAD = re.compile(r"\b(?:age(?:d| of)?|at(?: least)?|turned|s?he was) \Z", re.I)
_TIME_OF_WRITING = re.compile(
    r"\b(?:as of|update|cutoff|knowledge|training data)\b[\w ]{0,12}\Z", re.I
)
_BACKGROUND = re.compile(r", (?:following|after|as a result|prior to|before|having)\b[^,]*\Z")
_LIMIT = re.compile(r"\b(?:up to|until(?= wh)|maximum|max)\b", re.I)
_ABOUT = re.compile(rf"(?:{HEDGE}|\bof )\Z")
_YEAR_IN_LIST = re.compile(r"(?:,| and) (?:and )?\d{4}\b| ?[:|] ?\S")
_PHRASE_END = re.compile(r"[.,;:|\d]|\b(?:and|with|in|for|to|over|across|during)\b")
_PART_OF = re.compile(r" (?:out )?of (?:[a-z]+ ){0,3}\d[\d,]*")


def weight(mention: Mention, context: Context, layout: Layout, asked: Asked) -> float:
    """Below zero, the mention is no answer even if it is the only one."""
    return (
        _form(mention, context, asked)
        + _wording(context, asked)
        + _topic(context, asked)
        + _echo(mention, context, layout.text, asked)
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
        of_series = "series" in context.clause and "series" not in asked.question.lower()
        return 4.0 - 4.0 * of_series if asked.score else -3.0
    if asked.want is Want.QUANTITY:
        return _quantity(mention, context, asked)
    if mention.form is Form.CODE:
        return 4.0 if asked.want is Want.CODE else 1.0
    if mention.form is Form.DATE or (mention.yearlike and _YEAR_LEAD.search(context.before)):
        return -1.0
    return (mention.unit in (None, asked.unit)) + max(-1.0, _label(context.before[-48:], asked))


def _time(mention: Mention, context: Context) -> float:
    if mention.form is Form.DATE or mention.yearlike or context.after.startswith(" ago"):
        vague = 2.0 * (mention.value is None) + (mention.low is not None)
        vague += 2.0 * bool(_BACKGROUND.search(context.before))
        # The year of "Wonder Woman 1984" is part of a name.
        vague += 3.0 * bool(mention.yearlike and _NAME_BEFORE.search(context.before[-40:]))
        return 3.5 - vague - 7 * bool(_TIME_OF_WRITING.search(context.before))
    return 0.0 if _YEAR_LEAD.search(context.before) or _STATED.search(context.before) else -7.0


def _quantity(mention: Mention, context: Context, asked: Asked) -> float:
    before = context.before[-48:]
    is_dated = mention.yearlike and bool(_YEAR_LEAD.search(before))
    named = set() if is_dated else _named(mention, context.after, asked)
    total = 1.0 + _unit_fit(mention, asked, before)
    if named:
        # "One molecule gives six" sets the scene with its one.
        sets_scene = mention.value == 1 and not before.endswith("only ")
        return total + 3.5 + 3.5 * bool(named & asked.qualifiers) - 1.5 * sets_scene
    if _ASKS_AGE.search(asked.question) and mention.unit:
        total += 4.0 if context.after.startswith((" old", " of age")) else -2.0
    if mention.yearlike:
        total -= 1.0 if not is_dated and _is_amount(mention, before, context.after) else 8.0
    if mention.unit is None:
        # "…and 13 playoff games, for a total of 285" leaves the noun to be understood.
        total += _label(before, asked) + 2.5 * bool(_TOTAL.search(before))
    return total


def _is_amount(mention: Mention, before: str, after: str) -> bool:
    """Whether four digits that could be a year are used as an amount."""
    if mention.low is not None or _YEAR_IN_LIST.match(after):
        return False
    opens = not before and not re.match(r" [a-z]| ?[-–:,] ", after)
    return bool(
        opens or NOUN.match(after) or any(cue.search(before) for cue in (_STATED, RESULT, _ABOUT))
    )


def _label(before: str, asked: Asked) -> float:
    """The 4 of "Season 4" or "Xbox 4" counts nothing, unless the question asks which season."""
    label = _LABEL.search(before)
    if label is None:
        return -2.5 * bool(_NAME_BEFORE.search(before))
    word = label[0].strip().lower()
    is_asked = concept("number" if word in ("#", "no.") else word) in asked.stems
    return (
        2.0 if (is_asked or (asked.rank and word in ("#", "no."))) and not asked.counted else -4.0
    )


def _named(mention: Mention, after: str, asked: Asked) -> set[str]:
    """Which words of what the question counts stand right after the mention."""
    noun = concept(mention.unit or "")
    if mention.unit == "others":
        return set(asked.counted - asked.qualifiers)
    if noun in asked.qualifiers and after.startswith(f" {mention.unit}"):
        return set()  # Pianos are not piano tuners.
    part_of = _PART_OF.match(after)
    phrase = _PHRASE_END.split(after[part_of.end() if part_of else 0 :])[0]
    words = {noun, *map(concept, re.findall(r"\w+", phrase.lower())[:5])}
    return words & asked.counted or (
        {"times"} if asked.counted and phrase.startswith(" times") else set()
    )


def _unit_fit(mention: Mention, asked: Asked, before: str) -> float:
    unit = mention.unit
    if unit is None:
        return 4.5 if asked.unit == "years" and _AGE_LEAD.search(before) else 0.0
    if asked.unit:
        if unit == asked.unit or unit in LOOSE_UNITS.get(asked.unit, ()):
            return 4.0
        return 2.5 if comparable(unit, asked.unit) else -4.0
    if parse_unit(unit) is None:
        return (
            -1.0
            if asked.measures
            or asked.money
            or (asked.counted and concept(unit) not in asked.counted)
            else 0.0
        )
    if asked.counted:
        return 0.0 if concept(unit) in asked.counted else -2.5
    if (asked.money and is_currency(unit)) or any(comparable(unit, m) for m in asked.measures):
        return 3.5
    return -0.5 if asked.measures or asked.money else 0.5


def _wording(context: Context, asked: Asked) -> float:
    lead = context.before[-48:]
    total = sum(worth for cue, worth in _CUES_BEFORE if cue.search(lead))
    total += sum(worth for cue, worth in _CUES_AFTER if cue.match(context.after))
    if limit := _LIMIT.search(asked.question):
        total += 7.0 * (limit[0].lower() in context.before[-70:].lower())
    total += 3.0 * context.concludes
    if _COMPARATIVE.match(context.after) or _COMPARATIVE.search(context.written):
        total += 6.0 if asked.difference else -1.0
    if change := _CHANGE.search(lead):
        is_asked = asked.difference or asked.stems.intersection(stems(change[0])[:1]) - {"win"}
        total += 7.0 if is_asked else -2.0
    if (past := _SUPERSEDED.search(context.clause)) and past[0][:4] not in asked.question:
        total -= 4.0
    if _FOR_EACH.search(lead) and not re.search(r"\b(?:per|each|an?|one)\b", asked.question):
        total -= 5.0
    total += 3.0 * bool(_CHANGED_TO.search(context.before[-80:]))
    return total - 2.0 * context.is_side_remark


def _topic(context: Context, asked: Asked) -> float:
    """How much of the question the sentence repeats, and the mention's own clause above all."""
    clause = context.clause
    near = asked.stems.intersection(stems(clause))
    far = asked.stems.intersection(stems(f"{context.before} {context.after}"))
    last_words = asked.stems.intersection(stems(context.before)[-2:])
    return 1.5 * (len(near) + len(far)) / max(1, len(asked.stems)) + 0.7 * bool(last_words)


def _echo(mention: Mention, context: Context, text: str, asked: Asked) -> float:
    """A number from the question is rarely its answer, least of all beside the same word."""
    if mention.form is Form.CODE:
        return -8.0 * (text[mention.start : mention.end].lower() in asked.question.lower())
    if mention.value is None or not {mention.value, mention.low} & asked.given:
        return 0.0
    beside = {(mention.value, word) for word in neighbours(text, mention.start, mention.end)}
    if context.written[0] in "$€£" and context.written[0] not in asked.question:
        return 0.0
    if beside & asked.given_beside:
        return -11.0
    is_stated = _STATED.search(context.before[-40:]) and not re.search(r"\w", context.after)
    return -1.5 if is_stated else -3.5


def _setting(mention: Mention, context: Context, layout: Layout) -> float:
    total = 0.0
    if bold := span_at(layout.bold, mention.start):
        total += 3.0 if bold[1] - bold[0] < mention.end - mention.start + 40 else 1.5
    # In "the answer is (12)", the brackets hold the answer and no aside.
    if span_at(layout.asides, mention.start) and not _STATED.search(context.before[-40:-1]):
        total -= 2.0
    if is_operand(layout.text, mention):
        total -= 5.0
    if not re.search(r"\w", context.before):
        total += 1.5 if len(context.after.split()) < 3 else 0.5
    return total - 3.0 * context.after.rstrip().endswith("?")

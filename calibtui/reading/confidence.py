"""Reads how sure a reply says that it is, apart from its answer."""

import re
from dataclasses import dataclass

from calibtui.reading.markup import Span

_NUMBER = r"(?:\d{1,3}(?:[.,]\d{1,30})?|\.\d{1,30})(?!\d)"
_PERCENT = r"(?: ?%| percent\b| per cent\b)"
_FIGURE = (
    rf"(?P<low>{_NUMBER})(?:{_PERCENT}? ?(?:[-–—]|to|and) ?(?P<high>{_NUMBER}))?"
    rf"(?:(?P<percent>{_PERCENT})| ?(?:/|out of) ?(?P<whole>100|10|5|1)\b)?"
)
_HEDGE = (
    r"(?:about|around|approximately|approx\.|roughly|nearly|almost|between|at least"
    r"|over|only|[~≈><≥])"
)
_LEVEL = r"(?:(?:very|fairly|extremely) )?(?:high|medium|moderate|low)"
_NOUN = (
    r"\b(?:confidence|certainty|konfidenz|confiance|confianza)"
    r"(?![ _-]?(?:intervals?|limits?|bounds?|bands?|votes?|motions?|index))"
)
_TENS = ("ten", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_LABELLED = re.compile(
    rf"{_NOUN}(?:[ _](?:level|score|rating|estimate))?"
    r"(?: (?:in|for|of|on|about|that) (?:this|that|my|the|it)\b[a-z' ]{0,40}?)?"
    r"(?: ?\([^()\n]{0,30}\))?"
    r"(?: ?(?:[\"':=|>–—-]|\bis\b|\bof\b|\bat\b|\bwould be\b|\bas\b)){0,3}\s{0,4}"
    rf"(?:{_LEVEL} ?[,(:–—-]? ?)?(?:I(?:'m| am) )?[\[(\"]?(?:{_HEDGE} ?){{0,2}}{_FIGURE}",
    re.I,
)
_SPOKEN = re.compile(
    rf"(?<![\w.,]){_FIGURE}(?<![\d]) ?(?:sure|confident|certain|sicher|sûr|seguro|{_NOUN})\b"
    r"(?! level (?:for|of the|interval))"
    # In "62% Confidence: 90%", the word belongs to the figure after it.
    rf"(?!(?: level| score)? ?[:=] ?(?:{_LEVEL}\b|(?:{_HEDGE} ?)?{_NUMBER}))",
    re.I,
)
_ASKED_BACK = re.compile(
    rf"\b(?:how (?:sure|confident)[a-z ]{{0,20}}[:?]|I(?:'m| am) (?:\w+ )?(?:sure|confident) ?[,(])"
    rf"\s{{0,3}}(?:{_HEDGE} ?)?{_FIGURE}",
    re.I,
)
_CHANCE_OF_BEING_RIGHT = re.compile(
    rf"(?<![\w.,]){_FIGURE} (?:chance|probability|likely) (?:that |of |to )?"
    r"(?:I(?:'m| am)|(?:this|that|it|my answer)(?: is|'s)|being|be) (?:right|correct)\b",
    re.I,
)
_IN_WORDS = re.compile(
    rf"\b({'|'.join(_TENS)})(?:[ -](five))?{_PERCENT} (?:sure|confident|certain)\b", re.I
)
_LINE = re.compile(r'\bconfidence(?: level| score)?"? ?:(?:(?!\banswer"? ?:).)*+', re.I)
_PROMPT_ECHO = re.compile(r"\b(?:from|between) 0 ?%? (?:to|and) 100 ?%")
_NEGATED = re.compile(r"(?:not|n't|never)(?: be| say)?(?: with)? \Z", re.I)
_STATISTICAL = re.compile(r"\b(?:at|at a|the) \Z", re.I)
_CONFIDENCE_TOPIC = re.compile(r"\b(?:confidence|certainty)\b", re.I)


@dataclass(frozen=True)
class StatedConfidence:
    share: float | None
    spans: list[Span]
    """All talk of confidence, in order: no answer is read from there."""


def stated_confidence(text: str, question: str = "") -> StatedConfidence:
    """The confidence that the plain text states, from 0 to 1: the last labelled one, if any."""
    spans = [match.span() for talk in (_LINE, _PROMPT_ECHO) for match in talk.finditer(text)]
    is_topic = bool(_CONFIDENCE_TOPIC.search(question.split("?")[0]))
    stated = []
    for pattern in (_LABELLED, _SPOKEN, _ASKED_BACK, _CHANCE_OF_BEING_RIGHT):
        for match in pattern.finditer(text):
            before = text[max(0, match.start() - 20) : match.start()]
            labelled = ":" in match[0]
            # Asked for a confidence level, a reply's "confidence level is 95%" is its answer.
            is_own = labelled or "my " in before.lower() or not _CONFIDENCE_TOPIC.search(match[0])
            if is_topic and not is_own:
                continue
            spans.append(match.span())
            statistical = text.startswith(" level", match.end()) and _STATISTICAL.search(before)
            share = _share(match)
            if share is not None and not statistical and not _NEGATED.search(before):
                stated.append((labelled, match.end(), share))
    for match in _IN_WORDS.finditer(text):
        spans.append(match.span())
        percent = 10 * (_TENS.index(match[1].lower()) + 1) + 5 * bool(match[2])
        stated.append((False, match.end(), percent / 100))
    return StatedConfidence(max(stated)[2] if stated else None, sorted(spans))


def _share(match: re.Match[str]) -> float | None:
    ends = [
        float(written.replace(",", ".")) for written in (match["low"], match["high"]) if written
    ]
    if ends == [0, 100]:
        return None
    whole = float(match["whole"] or (100 if match["percent"] or max(ends) > 1 else 1))
    return round(sum(ends) / len(ends) / whole, 10) if max(ends) <= whole else None

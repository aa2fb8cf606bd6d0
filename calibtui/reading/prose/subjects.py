"""What each mention is about, so that "4 gold" and "5 bronze" can be told apart."""

import re
from collections import defaultdict
from dataclasses import dataclass
from itertools import pairwise

from calibtui.reading.markup import cells_of, span_at
from calibtui.reading.prose.context import CLAUSE_BREAK
from calibtui.reading.prose.layout import Layout
from calibtui.reading.questions.number_question import FUNCTION_WORDS, Asked, Want, labels, stems
from calibtui.reading.values.mention import Form, Mention

_REACH = 160
_YEAR = re.compile(r"(?<![\d.,$])(?:1[5-9]|20)\d\d\b")
_DATED = re.compile(r"(?: \w+){0,2}? (?:\(|(?:in|for|at|during) (?:\w+ )?)(?:1[5-9]|20)\d\d\b")
_ROW = re.compile(r" *(?:[-•*] |\||[^\n.:]{1,40}: ?\S{0,3}\d)")
_OUT_OF = re.compile(r"(?: \w+)? out of (?:[a-z]+ ){0,3}| of (?:the |its |their )?")
_DETAIL = re.compile(r"\W*(?:\w+ing|with|of wh\w+|which|after|of|from|per)\b")


@dataclass(frozen=True)
class Subject:
    words: str
    """Its headings in a table, or the part of its clause that no other number has a claim to."""
    said: frozenset[str]
    """What those words repeat of the question, apart from the noun that is counted."""
    years: frozenset[str]
    group: int
    """Shared by the mentions of one sentence, or of one list or table."""
    is_row: bool

    @property
    def is_detail(self) -> bool:
        return not self.is_row and bool(_DETAIL.match(self.words))


def subjects(mentions: list[Mention], layout: Layout, asked: Asked) -> dict[Mention, Subject]:
    text, cells = layout.text, cells_of(layout.text)
    by_sentence: dict[int, list[Mention]] = defaultdict(list)
    for mention in mentions:
        by_sentence[layout.sentence_at(mention.start)].append(mention)
    wanted = (asked.stems - (asked.counted - asked.qualifiers)) | labels(asked.question)
    found = {}
    group, last_row = 0, -2
    for index, together in by_sentence.items():
        start, end = layout.sentence(index)
        is_row = text[start - 1 : start] in "\n" and bool(_ROW.match(text, start, end))
        group = group if is_row and index == last_row + 1 else index
        last_row = index if is_row else -2
        for mention, words in zip(together, _shared_out(text, together, start, end), strict=True):
            if cell := span_at(cells.spans, mention.start):
                words = " ".join(cells.headings[cell])
            said = {*stems(words), *labels(words)}
            years = _YEAR.findall(words) if _is_amount(mention, asked) else []
            found[mention] = Subject(
                words, frozenset(said & wanted), frozenset(years), group, is_row
            )
    return found


def years_asked(asked: Asked) -> frozenset[str]:
    return frozenset(_YEAR.findall(asked.question))


def _is_amount(mention: Mention, asked: Asked) -> bool:
    return asked.want is Want.QUANTITY and mention.form is not Form.DATE


def _shared_out(text: str, mentions: list[Mention], start: int, end: int) -> list[str]:
    """Cuts a sentence into one stretch of words for each of its mentions."""
    stretches = []
    standing_year: list[str] = []
    for mention, following in zip(mentions, [*mentions[1:], None], strict=True):
        lead = text[max(start, mention.start - _REACH) : mention.start]
        gap = text[mention.end : min(following.start if following else end, mention.end + _REACH)]
        tail = CLAUSE_BREAK.split(gap)[0]
        if following and tail == gap:
            tail = _noun_or_year(gap)
        start = mention.end + len(tail)
        own_lead = CLAUSE_BREAK.split(lead)[-1]
        # "In 2023, revenue was…" dates all that follows.
        standing_year = _YEAR.findall(lead)[-1:] or standing_year
        year = "" if _YEAR.search(own_lead + tail) else "".join(standing_year)
        # A numeral adds no word of its own, but "did not score any" does.
        written = text[mention.start : mention.end] if text[mention.start].isalpha() else ""
        stretches.append(f"{own_lead} {written} {tail} {year}")
    for index, (part, whole) in enumerate(pairwise(mentions)):
        if _OUT_OF.fullmatch(text, part.end, whole.start):
            stretches[index : index + 2] = stretches[index] + stretches[index + 1], ""
    return stretches


def _noun_or_year(gap: str) -> str:
    """Of the words between two numbers in one clause, those that go with the first."""
    if dated := _DATED.match(gap):
        return dated[0]
    of = re.match(r"(?: of(?: the)?)?", gap)
    words = re.compile(r"\w+|[:(=]").finditer(gap, of.end() if of else 0)
    ends = (word.start() for word in words if _ends_a_noun(word[0]))
    return gap[: next(ends, len(gap))]


def _ends_a_noun(word: str) -> bool:
    return word in FUNCTION_WORDS or not word.isalpha()

"""The parts of a reply: its sentences, its sources, and where it breaks off."""

import re
from bisect import bisect_right
from dataclasses import dataclass

from calibtui.reading.markup import Span
from calibtui.reading.typography import Prose

_ABBREVIATIONS = "".join(
    rf"(?<!\b{short})"
    for short in ("[A-Z]", "St", "Dr", "Mr", "Mt", "No", "vs", "al", "ca", "sq", "Vol", "approx")
)
_SENTENCE_END = re.compile(rf"{_ABBREVIATIONS}[.!?。][\"')]?(?= [^a-z]| ?$)|\n", re.M)
_SOURCES = re.compile(
    r"^[ #>-]{0,6}(?:sources?|references?|citations?|learn more|further reading) ?(?::.*|$)"
    r"(?:\n{1,2} ?(?:[-•*\[]|\d{1,2}[.)]).*)*+",
    re.I | re.M,
)
# A list starts at 1, so a reply that opens with "11." has answered.
_NUMBERING = re.compile(
    r"(?!\A(?!1\b)\d)^[ #>-]{0,8}(?:\(?\d{1,2}[.)](?= \S)|step \d{1,2}\b)|(?<=[:;] )\(\d\)(?= )",
    re.I | re.M,
)
# Small models often repeat the instruction, whose "two lines" and "one number" answer nothing.
_INSTRUCTION = re.compile(
    r"\b(?:with|in) two lines\b"
    r"|\"?Answer:\"? (?:followed by|and) (?:one number|your answer)[^\n.]{0,120}"
    r"|\bone number(?: with its unit|, in)\b",
    re.I,
)
_ASIDE = re.compile(r"\([^()\n]{1,200}\)")
_UNFINISHED = re.compile(
    r"(?:[,;:=+×÷(]|\b(?:the|an?|of|and|or|but|so|to|is|are|was|were|be|by|for|with|that|which"
    r"|then|we|at|from|has|have|had|gives|equals|about|approximately|because|since|than|as)"
    r"|[a-z] in)\Z"
)


@dataclass(frozen=True)
class Layout:
    text: str
    sentence_starts: list[int]
    bold: list[Span]
    asides: list[Span]

    def sentence_at(self, position: int) -> int:
        return max(0, bisect_right(self.sentence_starts, position) - 1)

    def sentence(self, index: int) -> Span:
        following = self.sentence_starts[index + 1 : index + 2]
        start = self.sentence_starts[min(index, len(self.sentence_starts) - 1)]
        return start, following[0] if following else len(self.text)


def layout_of(prose: Prose, text: str) -> Layout:
    """`text` is the prose with all that cannot hold the answer blanked."""
    starts = [0]
    seen = 0
    for end in _SENTENCE_END.finditer(text):
        if re.search(r"\w", text[seen : end.start()]):
            starts.append(end.end())
        seen = end.start()
    asides = [match.span() for match in _ASIDE.finditer(text)]
    return Layout(text, starts, prose.bold, asides)


def apparatus(text: str) -> list[Span]:
    """Lists of sources, the numbers of steps and list items, and echoes of the instruction."""
    sources = [match.span() for match in _SOURCES.finditer(text) if match.start()]
    return sources + [match.span() for match in _NUMBERING.finditer(text)] + echoes(text)


def echoes(text: str) -> list[Span]:
    """Where the reply repeats the instruction."""
    return [match.span() for match in _INSTRUCTION.finditer(text)]


def breaks_off(text: str) -> bool:
    """Whether the text plainly stops in the middle of a sentence."""
    ending = text.rstrip().rstrip("*_").rstrip()[-20:]
    # An empty last line of the format, or an empty list of sources, cuts nothing short.
    is_label = ending.lower().endswith(("confidence:", "sources:"))
    return bool(_UNFINISHED.search(ending)) and " " in text.strip() and not is_label

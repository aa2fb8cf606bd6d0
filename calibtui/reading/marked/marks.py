"""Finds what a reply marks as its answer, with a label or a box."""

import re
from dataclasses import dataclass

from calibtui.reading.markup import Span, any_within, blanked, visible
from calibtui.reading.typography import Prose

_LABEL = re.compile(
    r"(?:(?:^|(?<=[.!?)] ))[^\w\n]{0,6}(?:(?:my|the|short|direct|best) )?(?:final )?"
    r"(?:answer|antwort|réponse|respuesta|risposta|resposta|antwoord)(?: \([^()\n]{0,30}\))?"
    r"\"? ?(?:[:=|–—]|- |(?P<heading>$))"
    r"|\bfinal answer(?P<spoken> is\b):?|\banswer ?:|^#### (?=[\d$.,-]+ ?$)|\[answer\])"
    r"(?:\"(?=\s)(?: is\b:?)?)?\s{0,8}",
    re.I | re.M,
)
_LINE = re.compile(r"(?:(?!\[/answer\]).)*+", re.I)
_SENTENCE = re.compile(r"(?:(?![.!] ).)*+")
_ITEM = r"(?:\d{1,2}[.)]|[-•]) \S.*"
_ITEMS = re.compile(rf"{_ITEM}(?:\s*?^ ?{_ITEM})+", re.M)
_BULLET = re.compile(r"^[ \t]*(?:\d{1,2}[.)]|[-•])[ \t]", re.M)
_AFTER_BOX = re.compile(r"(?: ?[^\s.,;()]+){1,3}(?=[.,;]| ?$)", re.M)
_WRAPPER = re.compile(
    r"</?(?:(?:final_)?answer|result|estimate|mean)>|\\[\[\]()]|\$\$|\(\s+\)"
    r"|(?<![\w$])\$(?=\S[^$]*[^\s$]\$(?!\d)|\S\$)|(?<=\S)\$(?![\d\w])(?<![A-Z]\$)"
)
_BOX = re.compile(
    r"\\(?:boxed|fbox|text|textbf|mathrm) ?\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+)\}"
)
_POINTS_ELSEWHERE = re.compile(r"\W*(?:(?:see|as|shown|given|stated) )*(?:above|below)?\W*", re.I)
# More words than this under a heading are a paragraph, and no answer in itself.
_UNDER_HEADING = 12


@dataclass(frozen=True)
class Mark:
    start: int
    """Where its text starts in the raw reply."""
    text: str
    """As written, with all that is set aside turned to spaces."""
    is_boxed: bool
    is_closed: bool
    """The reply goes on after it, so a cut cannot have shortened it."""

    @property
    def span(self) -> Span:
        return self.start, self.start + len(self.text)


def marks(reply: str, prose: Prose, set_aside: list[Span]) -> list[Mark]:
    """In order. `set_aside` holds the spans of the prose from which no answer is read."""
    text = blanked(prose.text, set_aside)
    shown = blanked(visible(reply), [prose.raw_span(*span) for span in set_aside])
    labelled = _labelled(text)
    boxed = [
        (start, after.end() if (after := _AFTER_BOX.match(text, end)) else end)
        for start, end in prose.boxed
        if not any_within(labelled, (start, end))
    ]
    found = []
    for start, end in sorted(labelled + boxed):
        # Out to its neighbours, since the prose has lost the commands that it does not know.
        raw_start = prose.ends[start - 1] if start else 0
        raw_end = prose.starts[end] if end < len(text) else len(reply)
        offset, written = unwrapped(shown[raw_start:raw_end])
        is_boxed = any_within(prose.boxed, (start, end))
        if is_boxed or not _POINTS_ELSEWHERE.fullmatch(written):
            is_closed = is_boxed or "\n" in reply[raw_end - 1 :] or prose.text[end:].strip() != ""
            found.append(Mark(raw_start + offset, written, is_boxed, is_closed))
    return found


def unwrapped(text: str) -> tuple[int, str]:
    """The answer without its quotes, box and closing punctuation, and where it then starts."""
    text = _WRAPPER.sub(lambda match: " " * len(match[0]), text)
    for _ in range(3):
        text = _BOX.sub(lambda box: box[1].rjust(len(box[0]) - 1) + " ", text)
    if "\n" in text.strip():
        text = _BULLET.sub(lambda bullet: " " * len(bullet[0]), text)
    body = re.sub(r"^(?:>\s+)+(?=[^\W\d])", "", text.strip()).rstrip(" \t\r\n.,;:(|—–。").strip()
    # The end of a JSON object, as in {"answer": "Canberra"}.
    body = body if "{" in body else re.sub(r',\s*"\s*\}?$|\s*\}$', "", body)
    for opening, closing in ('""', "“”", "''", "[]", "()", "<>"):
        inner = body[1:-1]
        is_pair = body[:1] == opening and body[-1:] == closing and closing not in inner
        if is_pair and not (opening in "[(" and re.search(r",\D|\d,\d{1,2}\b|[$€£]", inner)):
            body = inner.rstrip(".,").strip()
    return max(0, text.find(body)), body


def _labelled(text: str) -> list[Span]:
    labels = list(_LABEL.finditer(text))
    limits = [label.start() for label in labels[1:]] + [len(text)]
    found = []
    for label, limit in zip(labels, limits, strict=False):
        start = label.end()
        items = _ITEMS.match(text, start, limit)
        said = items or (_SENTENCE if label["spoken"] else _LINE).match(text, start, limit)
        is_paragraph = (
            label["heading"] is not None and said and len(said[0].split()) > _UNDER_HEADING
        )
        if said and said.end() > start and not is_paragraph:
            is_quoted = label[0].count('"') == 1 and said[0].rstrip().endswith('"')
            found.append((start, start + len(said[0].rstrip()) - 1 if is_quoted else said.end()))
    return found

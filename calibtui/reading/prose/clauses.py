"""Splits a reply into clauses, and finds the lines that our prompt asks for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from calibtui.reading.english.lexicon import words
from calibtui.reading.markup import Span, blanked, visible


@dataclass(frozen=True)
class Clause:
    start: int
    text: str
    sentence: int
    """Which sentence of the reply it is in."""
    is_query: bool

    @property
    def span(self) -> Span:
        return self.start, self.start + len(self.text)


_ABBREVIATIONS = words("Dr Mr Mrs Ms St Mt Jr Sr Prof Capt vs approx ca e.g i.e")
_NOT_ABBREVIATED = "".join(rf"(?<!\b{re.escape(word)})" for word in sorted(_ABBREVIATIONS))
_BOUNDARY = re.compile(
    rf"""(?P<sentence>\n | [。！？] | (?:[!?]|{_NOT_ABBREVIATED}(?<!(?<![\w°])[A-Z])
        (?<!^1)(?<!\n\d)\.(?!(?<=No\.)\ \d)|(?<=\d\ [A-Z])\.|(?<=^\d)\.(?=\s*$))
        ["')”]{{0,2}}(?=\s|$)(?!(?<=["')”])\ [a-z]))
    | ; | — | \ [–-]\ (?=[^\W\d])
    | (?<=\s)(?=(?i:but|however|although|though|aber|mais|pero|maar|però|porém|jedoch)\b)
    | ,(?=\ (?:so|yet|ma|mas|and\ I)\ )""",
    re.X,
)
_ANSWER_WORDS = r"answer|antwort|réponse|respuesta|risposta|resposta|antwoord"
_ANSWER_LABEL = re.compile(
    rf"""(?:^[ \t>\#•{{"“-]{{0,12}}|(?<=[.!?)])[ ]{{1,8}})
    (?:(?:my|the|final|short|best|direct)[ ]){{0,2}}(?:{_ANSWER_WORDS})
    (?:[:：]["”](?=\s)(?:[ ]is\b:?)?|[ "]{{0,6}}(?:[:：=]|[–—-](?=\s))|[ ]{{0,6}}$)
    | <answer> | \[answer\]""",
    re.I | re.M | re.X,
)
_ANSWER_END = re.compile(r"\n|</answer>|\[/answer\]|$", re.I)
_SURE = r"(?:confiden(?:ce|t)|certain(?:ty)?|sure|konfidenz|sicherheit|confiance|confianza)"
_CONFIDENCE = re.compile(
    rf"""(?:\("?|"|\b)(?:my[ ])?(?:{_SURE}(?:[ ](?:level|score))?[ "]{{0,6}}[:：=]
        |confidence[ ](?:is[ ])?(?=\d))
        [^\n]{{0,200}}
    | (?:\bI(?:'m|[ ]am)[ ](?:\w{{1,13}}[ ])?|\bwith[ ]|\()?
        \b\d{{1,3}}(?:[.–-]\d{{1,3}})?[ ]?%[ ]{{1,4}}{_SURE}\b(?![ ]interval)\)?
    | \bI(?:'m|[ ]am)[ ](?:very[ ]|fairly[ ]|quite[ ]|pretty[ ]|highly[ ])?{_SURE}\b""",
    re.I | re.X,
)
_WORDS = re.compile(r"\S")


def said(reply: str) -> str:
    """The visible reply with straight apostrophes and no statement of confidence, at its length."""
    text = visible(reply).replace("’", "'").replace("\xa0", " ").replace("\r", " ")
    return blanked(text, [found.span() for found in _CONFIDENCE.finditer(text)])


def clauses(text: str) -> Iterator[Clause]:
    start = sentence = 0
    for boundary in _BOUNDARY.finditer(text + "\n"):
        closers = len(boundary[0].rstrip()) if boundary["sentence"] else 0
        piece = text[start : boundary.start() + (closers if closers > 1 else 0)]
        if body := piece.strip():
            yield Clause(
                start + len(piece) - len(piece.lstrip()),
                body.rstrip(","),
                sentence,
                boundary[0] in ("?", "？"),
            )
        sentence += boundary["sentence"] is not None
        start = boundary.end()


def answer_line(text: str) -> Span | None:
    """What follows the last "Answer:", on its line or the next. It may be empty."""
    labels = list(_ANSWER_LABEL.finditer(text))
    if not labels:
        return None
    first = _WORDS.search(text, labels[-1].end())
    if first is None:
        return labels[-1].end(), labels[-1].end()
    end = _ANSWER_END.search(text, first.start())
    line = text[first.start() : end.start() if end else None]
    return first.start(), first.start() + len(line.rstrip())

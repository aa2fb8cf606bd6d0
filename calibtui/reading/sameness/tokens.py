"""Splits an answer into its words, values, codes and signs, and loses none that says something."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache

from calibtui.reading.english import lexicon
from calibtui.reading.markup import Span, any_within, span_at
from calibtui.reading.sameness import vocabulary
from calibtui.reading.sameness.vocabulary import PREPOSITIONS, VALUE_MARK
from calibtui.reading.typography import plain_symbols
from calibtui.reading.values.dates import dates
from calibtui.reading.values.mention import Form, Mention
from calibtui.reading.values.quantities import quantities, stands_alone


class Sort(Enum):
    WORD = auto()
    AMOUNT = auto()
    """A number with its unit."""
    NUMBER = auto()
    CODE = auto()
    """Its characters matter, and not its size: 6061-T6, json.loads, a date."""
    SIGN = auto()


@dataclass(frozen=True)
class Token:
    sort: Sort
    key: str
    """One spelling for the ways of writing it."""
    raw: str
    amount: Mention | None = None
    lead: str = ""
    """The preposition before it."""
    item: int = 0
    """Which member of a list it is in."""
    follows_and: bool = False
    bracketed: bool = False
    is_label: bool = False
    """A colon or an equals sign follows it."""

    @property
    def is_figure(self) -> bool:
        return self.sort is not Sort.SIGN and any(map(str.isdigit, self.key))

    @property
    def is_capital(self) -> bool:
        return self.sort is Sort.WORD and self.raw[0].isupper()


_TYPESET = lexicon.words(
    """times cdot div approx sim pm circ degree Omega mu pi sqrt infty frac dfrac tfrac quad text
    textbf textrm mathrm mathbf mbox boxed fbox left right displaystyle operatorname"""
)
_COMMAND = re.compile(r"\\([A-Za-z]+)")
_MATH_MARK = re.compile(r"\$(?![\d…])|(?<=\S)\$")
_ASIDE = re.compile(r"(?<![^\s…])(?<![-+*/×÷^] )\([^()]*\)(?![^\s.,;:]| [-+*/×÷^])")
_PIECE = re.compile(
    r"""(?P<code>(?<![\w)…])(?:--?[A-Za-z][\w-]*+|\.[A-Za-z]{2}\w*+)
        | (?=(?:[^\W\d]++-)*+[^\W\d]*+\d)\w++(?:[-./:]\w++)*+\+?+(?!\w)
        | [^\W\d_]{2,}+(?:(?:[._/]|::)\w{2,}+)++ | [A-Z]\w?(?:[+\#]++|-)(?![\w(]))
    | (?P<word>[^\W\d_](?:[^\W\d]|'(?=\w))*+ | \w++)
    | (?P<silent>(?<=[^\W\d])-(?=[^\W\d]{2})
        | (?<=[^\W\d]{2})(?:-(?=[^\W\d])|\ [-–]\ (?=[^\W\d]{2}))
        | (?<=[^\W\d])!(?!=) | ["'“”‘«»„`®™.—:。])
    | (?P<comma>[,;\n]) | (?P<sign>\S)""",
    re.X,
)
_DESIGNATION = re.compile(r"\d+[A-Za-z]+-\d+")
_DIGITS = re.compile(r"-?(?:[1-9][\d, ]*|0)?(?:\.\d+)?")
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_ROMAN = {"X" * (n // 10) + _ROMAN_UNITS[n % 10]: str(n) for n in range(1, 40)}
_NO_ACCENT = str.maketrans("øØłŁđı–", "oOlLdi-")


@lru_cache(maxsize=1024)
def tokens(answer: str) -> tuple[Token, ...]:
    text = _plain(answer)
    asides = [match.span() for match in _ASIDE.finditer(text)]
    found: list[Token] = []
    lead, item, follows_and = "", 0, False
    for (start, end), token in _pieces(text):
        aside = span_at(asides, start)
        if aside and start in (aside[0], aside[1] - 1):
            continue
        if token is None or token.key == "and":
            item, follows_and = item + 1, token is not None
        elif token.key in PREPOSITIONS and _leads_on(token, text[end:]):
            lead = token.key
        elif token.key == VALUE_MARK:
            found += [Token(Sort.WORD, lead, lead, is_label=True)] if lead else []
            lead = ""
        elif not _is_empty(token, text[end:], is_first=not found):
            is_label = text[end:].lstrip()[:1] in (":", "=")
            found.append(
                Token(
                    token.sort,
                    token.key,
                    token.raw,
                    token.amount,
                    lead,
                    item,
                    follows_and,
                    bool(aside),
                    is_label,
                )
            )
            lead = ""
    return tuple(found)


def _plain(answer: str) -> str:
    # Typography drops the commands that it does not know, and \sin is not \cos.
    text = _COMMAND.sub(lambda m: m[0] if m[1] in _TYPESET else f" {m[1]} ", answer)
    text = re.sub(r"(?<!\d)\}\{|\}\{(?!\d)", "} / {", _MATH_MARK.sub(" ", text))
    text = plain_symbols(text).translate(_NO_ACCENT)
    # Only Latin accents go: in other scripts a mark makes another letter.
    text = re.sub(r"(?<=[B-Za-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", text))
    text = unicodedata.normalize("NFC", text).translate(str.maketrans("₀₁₂₃₄₅₆₇₈₉", "0123456789"))
    for pattern, replacement in vocabulary.REWORDINGS:
        text = pattern.sub(replacement, text)
    return " ".join(text.split())


def _pieces(text: str) -> Iterator[tuple[Span, Token | None]]:
    """None for what only parts the members of a list."""
    found = dates(text)
    taken = [(date.start, date.end) for date in found]
    found += [
        mention
        for mention in quantities(text, decimal_comma=False, kelvin=True)
        if stands_alone(mention, text) and not any_within(taken, (mention.start, mention.end))
    ]
    done = 0
    for mention in [*sorted(found, key=lambda each: each.start), None]:
        for piece in _PIECE.finditer(text, done, mention.start if mention else len(text)):
            if not piece["silent"]:
                yield piece.span(), None if piece["comma"] else _written(piece)
        if mention:
            yield (mention.start, mention.end), _valued(mention, text[mention.start : mention.end])
            done = mention.end


def _written(piece: re.Match[str]) -> Token:
    raw = piece[0]
    if piece["sign"]:
        return Token(Sort.SIGN, raw, raw)
    if piece["code"]:
        return Token(Sort.CODE, _code_key(raw), raw)
    if raw in _ROMAN and (len(raw) > 1 or re.search(r"[a-z] \Z", piece.string[: piece.start()])):
        return Token(Sort.NUMBER, _ROMAN[raw], raw)
    word = raw.casefold().replace("'", "")
    word = lexicon.SPELLINGS.get(word, word)
    return Token(Sort.WORD, vocabulary.SPELLINGS.get(word, word), raw)


def _valued(mention: Mention, raw: str) -> Token:
    if mention.form is Form.DATE:
        return Token(Sort.CODE, mention.text or f"{mention.value:g}", raw)
    if mention.unit and mention.value is not None and not _DESIGNATION.fullmatch(raw):
        return Token(Sort.AMOUNT, _code_key(f"{mention.value:.15g}{mention.unit}"), raw, mention)
    if _DIGITS.fullmatch(raw):
        # As written, since version 3.10 is not version 3.1.
        return Token(Sort.NUMBER, re.sub(r"[, ]|\.0+$", "", re.sub(r"^\.", "0.", raw)), raw)
    if mention.yearlike and mention.low:
        return Token(Sort.CODE, f"{mention.low:g}-{mention.high:g}", raw)
    if mention.value is None or mention.low is not None or re.search(r"^0\d|[/:]", raw):
        return Token(Sort.CODE, _code_key(raw), raw)
    return Token(Sort.NUMBER, f"{mention.value:.15g}", raw)


def _code_key(raw: str) -> str:
    """R-410A is R410A, and v3.10 is 3.10. A hyphen between digits still counts."""
    if raw.startswith("-"):
        return raw
    squeezed = re.sub(
        r"^v(?=\d+\.\d)| |(?<=[^\W\d])-(?=\w)|(?<=\d)-(?=[^\W\d])", "", raw.casefold()
    )
    return squeezed.replace("×", "x")


def _leads_on(preposition: Token, after: str) -> bool:
    """The "in" of "5 V in" and the "ON" of a switch are words of their own."""
    return bool(re.match(r" ?[^\s.,;:)]", after)) and not preposition.raw.isupper()


def _is_empty(token: Token, after: str, *, is_first: bool) -> bool:
    if token.key in ("a", "an"):
        is_article = token.raw.islower() or is_first
        return is_article and bool(re.match(r" (?!(?:and|or|to)\b)\w\w", after))
    is_symbol = token.raw.isupper() or (token.raw in ("Ca", "Be") and not after.startswith("."))
    return token.key in vocabulary.EMPTY_WORDS and not (is_symbol and len(token.raw) <= 3)

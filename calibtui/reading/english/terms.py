"""An answer as a row of terms: its content words, each in one spelling, and how they are joined."""

import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal
from enum import IntEnum
from functools import lru_cache

from calibtui.reading.english.lexicon import (
    AFTER_NUMBERS,
    CARDINALS,
    FUNCTION_WORDS,
    IRREGULAR,
    ORDINALS,
    SCALES,
    SPELLINGS,
)


class Joint(IntEnum):
    """What stands between a term and the one before. Of several, the highest counts."""

    HYPHEN = 0
    SPACE = 1
    POSSESSIVE = 2
    WORD = 3
    COMMA = 4
    BREAK = 5
    AND = 6
    OR = 7


@dataclass(frozen=True)
class Term:
    word: str
    """In lower case without accents; a number in digits."""
    raw: str
    joint: Joint
    lead: tuple[str, ...]
    """The function words, and any colon, just before it."""
    bracketed: bool

    @property
    def stem(self) -> str:
        return stem(self.word)

    @property
    def is_number(self) -> bool:
        return any(char.isdigit() for char in self.word)

    @property
    def is_symbol(self) -> bool:
        is_currency = unicodedata.category(self.word[0]) == "Sc"
        return not (self.word[0].isalnum() or self.is_number or is_currency)

    @property
    def is_capital(self) -> bool:
        return self.raw[0].isupper()

    @property
    def is_attached(self) -> bool:
        return self.joint <= Joint.POSSESSIVE


_TOKEN = re.compile(
    r"""(?<![\w)-])--?[A-Za-z][\w-]*+                  # a command's option
    | (?:(?<![\w)-])-)?\d++(?:,\d{3}(?!\d))*+(?:\.\d++)*+(?:st|nd|rd|th|s)?(?![^\W_])
    | \d++(?:\.\d++)++
    | 's\b
    | (?<!\w)\.(?=[A-Za-z]{2})\w++                     # .NET, .csv
    | \w++(?:'(?!s\b)\w++)?(?:[+\#]++(?!\w)|(?<=\b[A-Z])-(?![\w-]))?
    | [=<>!&|*+^~/\\%]{2,}+
    | \S | \n""",
    re.X,
)
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?i)\bcan't\b|\bcannot\b", "can not"),
        (r"(?i)\bwon't\b", "will not"),
        (r"(?i)n't\b", " not"),
        (r"(?i)(?<=\bit)'s\b|'(?:m|re|ve|d|ll)\b", ""),
        (r"(?i)\b(?:U\.S\.(?:A\b\.?)?|USA\b|(?-i:US)\b|United States of America)", "United States"),
        (r"\bA\.D\b\.?|\bAD\b(?= \d)|(?<=\d) (?:AD|CE)\b|(?<=century) (?:AD|CE)\b", ""),
        (r"\bU\.K\b\.?|\bUK\b", "United Kingdom"),
        (r"(?i)\bGreat (?=Britain)|(?<=\byears) (?:old|of age)\b", ""),
        (r"\bUSSR\b", "Soviet Union"),
        (r"\bF\.C\b\.?", "FC"),
        (r"(?i)\bWW ?(?:II|2)\b|\bSecond World War\b", "World War 2"),
        (r"(?i)\bWW ?[I1]\b|\bFirst World War\b", "World War 1"),
        (r"(?<=\d0)'s\b", "s"),
        (r"\b(Dr|Mr|Mrs|Ms|St|Mt|Prof|Jr|Sr|[A-Z])\.(?=\s|[A-Z]|$)", r"\1 "),
        (r", (?=[JS]r\b)", " "),
        (r"\bNo\. ?(?=\d)", ""),
        (r"(?<=[$£€])(\d{1,9}(?:\.\d{1,9})?) ?[mM]\b", r"\1 million"),
        (r"(?<![\w.])(\d{1,9}(?:\.\d{1,9})?)(?!st|nd|rd|th|s\b)([^\W\d_]{1,4})\b", r"\1 \2"),
        (r"\b(1[5-9]|20)(\d\d)[-/](\d\d)\b(?![-/])", r"\1\2-\1\3"),
        (r"(?i)\bper ?cent\b", "%"),
        (r"(?<=\S) - (?=\w\w)", " — "),
    )
]
_FOOTNOTE = re.compile(r"(?<=[ .,])[⁰¹²³⁴-⁹]+(?![A-Z])")
_LIST_MARK = re.compile(r"(?<!\S)(?:\d{1,2}[.)]|[-•]) (?=[^\W\d])")
_PLAIN = str.maketrans(
    {"’": "'", "‘": "'", "−": "-", "–": "-", "‑": "-", "‐": "-", "♯": "#", "²": "^2", "³": "^3"}
    | {"ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i"}
)
_JOINTS = {
    "-": Joint.HYPHEN,
    "'s": Joint.POSSESSIVE,
    ",": Joint.COMMA,
    "\n": Joint.COMMA,
    "and": Joint.AND,
    "&": Joint.AND,
    "or": Joint.OR,
    **dict.fromkeys(".;:?()[]—。", Joint.BREAK),
}
_UNSPOKEN = frozenset("\"'“”«»„`!®™…")
_ROMAN = re.compile(r"(L?X{0,3})(IX|IV|V?I{0,3})")
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]
_FIGURE = re.compile(r"(-?\d{1,20}(?:\.\d{1,20})?)(?:st|nd|rd|th)?", re.A)
_SPELLED_ALIKE = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w\w)ies$", "y"),
        (r"(?:(?<=ss)|(?<=x)|(?<=ch)|(?<=sh))es$|(?<=\w\w[^sui])s$", ""),
        (r"(?<=\w{3})our(?=$|ing$|ed$)", "or"),
        (r"(?<=\w[bt])re$", "er"),
        (r"(?<=\w{3})is(?=e?$|ation$|ing$|ed$)", "iz"),
        (r"sulph", "sulf"),
    )
]
_TENSES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=\w\w)ied$", "y"),
        # The e of "move" and "decline" stays, as it tells "plane" from "plan".
        # "Named" mostly means appointed, so talk of names is no echo of it.
        (r"(^(?!named)[^aeiou][aeiou][^aeiouwxy]|[^aeiou](?:[aiou]d|[iu]n))ed$", r"\1e"),
        (r"(?:(?<=\w{4})|(?<=[aeiou]\w[^e]))(?:ing|ed)$|(?<=\w{9})er$", ""),
        (r"(?<=\w{3}[^nd])e$", ""),
    )
]


@lru_cache(maxsize=4096)
def singular(word: str) -> str:
    """Folds plurals and British spelling, and no more: "sulfite" is not "sulfate"."""
    for ending, replacement in _SPELLED_ALIKE:
        word = ending.sub(replacement, word)
    return word


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    """Folds tenses too."""
    word = singular(IRREGULAR.get(word, word))
    for ending, replacement in _TENSES:
        word = ending.sub(replacement, word)
    return word


def terms(text: str) -> list[Term]:
    found: list[Term] = []
    joint, lead, depth = Joint.BREAK, list[str](), 0
    tokens = _TOKEN.findall(_plain(text))
    for index, raw in enumerate(tokens):
        lower = raw.casefold()
        depth = max(0, depth + (raw == "(") - (raw == ")"))
        follows = bool(found) and joint <= Joint.SPACE
        if raw in _UNSPOKEN:
            continue
        if lower in _JOINTS and not (raw == "OR" and len(tokens) < 4):
            lead = [*lead[-3:], raw] if raw == ":" else lead
            joint = Joint.HYPHEN if raw == "-" and follows else max(joint, _JOINTS[lower])
        elif lower in FUNCTION_WORDS and not _is_label(tokens, index, follows):
            joint = max(joint, Joint.WORD)
            lead = [*lead[-3:], lower]
        else:
            before = found[-1] if follows else None
            word = _spelled(raw, before)
            if before and (whole := _compound_number(before, lower)):
                found[-1] = Term(whole, before.raw, before.joint, before.lead, before.bracketed)
            else:
                found.append(Term(word, raw, joint, tuple(lead), depth > 0))
            joint, lead = Joint.SPACE, []
    return found


def _plain(text: str) -> str:
    text = _FOOTNOTE.sub("", text)
    # Only Latin accents go: in other scripts a mark makes another letter.
    text = unicodedata.normalize("NFKD", text.translate(_PLAIN))
    text = unicodedata.normalize("NFC", re.sub(r"(?<=[A-Za-z])[\u0300-\u036f]+", "", text))
    if _LIST_MARK.match(text):
        text = _LIST_MARK.sub(", ", text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text


def _is_label(tokens: list[str], index: int, follows: bool) -> bool:
    """Whether a function word is a name here, as in "Type A", "Charles I" or "9 am"."""
    raw = tokens[index]
    last = index + 1 == len(tokens) or not tokens[index + 1][0].isalpha()
    if raw.lower() == "am":
        return follows and tokens[index - 1][0].isdigit()
    if raw == "A" and index == 0 and tokens[1:2] == ["("] and tokens[-1] != ")":
        return False
    if raw in ("A", "I", "a", "i"):
        return last or tokens[index + 1] in ("and", "or") or (follows and raw.isupper())
    if raw in ("Will", "Can", "Per", "He", "So", "Do"):
        return follows if last else tokens[index + 1].istitle() and tokens[index + 1] != "I"
    return raw.isupper() and raw in ("CAN", "WHO", "IT", "AT") and (last or index == 0)


def _spelled(raw: str, before: Term | None) -> str:
    word = raw.casefold().replace("'", "") or raw
    if raw.startswith("-") and not raw[-1].isdigit():
        return raw
    if before and before.is_number and raw[0] in "mM" and 1 < len(raw) <= 3 and not raw.islower():
        return raw  # mW and MW
    if before and before.is_number and word in AFTER_NUMBERS:
        return AFTER_NUMBERS[word]
    if word in CARDINALS or word in ORDINALS:
        return str(CARDINALS.get(word, ORDINALS.get(word)))
    if figure := _FIGURE.fullmatch(word.replace(",", "")):
        return figure[1]
    is_named = before is not None and not before.is_number
    if before and before.raw.istitle() and is_named and raw in ("l", "ll", "lll"):
        return str(len(raw))  # Charles ll, typed for Charles II
    if is_named and raw not in ("X", "L", "XL") and (roman := _ROMAN.fullmatch(raw)):
        tens = 10 * roman[1].count("X") + 50 * roman[1].count("L")
        return str(tens + _ROMAN_UNITS.index(roman[2]))
    return SPELLINGS.get(word, word)


def _compound_number(before: Term, word: str) -> str | None:
    """The number that two words make, as "twenty one" and "5 million" do."""
    if not _FIGURE.fullmatch(before.word) or not before.word[-1].isdigit():
        return None
    if word in SCALES:
        return f"{(Decimal(before.word) * SCALES[word]).normalize():f}"
    units = CARDINALS.get(word) or ORDINALS.get(word) or 0
    if CARDINALS.get(before.raw.lower(), 0) >= 20 and before.word[-1] == "0" and 0 < units < 10:
        return str(int(before.word) + units)
    return None

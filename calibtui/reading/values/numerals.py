"""Finds numbers as people write them: digits in any locale, words, fractions and powers of ten."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_RANKS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_CARDINALS = {word: value for value, word in enumerate(_SMALL.split())} | {
    word: 10 * value for value, word in enumerate(_TENS.split(), 2)
}
_ORDINALS = {word: value for value, word in enumerate(_RANKS.split(), 1)}
_PARTS = {"half": 2, "quarter": 4} | {word: n for word, n in _ORDINALS.items() if 2 < n <= 10}
_TIMES = {"once": 1, "twice": 2, "thrice": 3}
SCALES = {
    "dozen": 12,
    "hundred": 100,
    **dict.fromkeys(["thousand", "tausend"], 10**3),
    **dict.fromkeys(["lakh", "lakhs"], 10**5),
    **dict.fromkeys(["million", "millions", "millionen", "millones", "millón", "milioni"], 10**6),
    **dict.fromkeys(["milhões", "mio", "mn", "mln"], 10**6),
    **dict.fromkeys(["crore", "crores"], 10**7),
    **dict.fromkeys(["billion", "billions", "bn", "milliarde", "milliarden", "mrd"], 10**9),
    **dict.fromkeys(["milliard", "milliards", "miliardi", "mil millones"], 10**9),
    **dict.fromkeys(["trillion", "trillions", "tn", "billionen"], 10**12),
    "万": 10**4,
    **dict.fromkeys(["亿", "億"], 10**8),
    "quadrillion": 10**15,
    "quintillion": 10**18,
    "sextillion": 10**21,
    "septillion": 10**24,
}


def _any_of(words: dict[str, int]) -> str:
    return "(?:" + "|".join(sorted(words, key=len, reverse=True)) + r")\b"


_UNIT_WORD = r"(?:one|two|three|four|five|six|seven|eight|nine)\b"
_BELOW_100 = rf"(?:(?:{_TENS.replace(' ', '|')})[ -]{_UNIT_WORD}|{_any_of(_CARDINALS)})"
_BIG = r"(?:dozen|hundred|thousand|million|billion|trillion)\b"
_NUMERAL = re.compile(
    rf"""(?<![A-Za-z\d_^])(?<!\d[.,])(?:
      (?P<whole>\d{{1,3}}[ -])?(?P<over>\d{{1,6}})/(?P<under>[1-9]\d{{0,5}})(?![\d/]|[.,]\d)
    | (?P<base>10|2)(?:\^|\*\*)\(?(?P<power>[-+]?\d{{1,3}})(?![\d]|\.\d)\)?
    | (?P<digits>[1-9]\d{{0,2}}(?:[ ']\d{{3}}(?![\d/])){{1,8}}(?:[.,]\d++)?
        | \d++(?:[.,]\d++)*+ | (?<![\w.)])\.\d++)
      (?:(?:e|[ ]?[×x*·][ ]?10(?:\^|\*\*)\(?)(?P<exponent>[-+–]?\d{{1,3}})(?!\d)
          (?:(?<=\(.\d)\)|(?<=\(.\d\d)\))?
        | (?P<suffix>st|nd|rd|th)\b)?
    | \b(?P<count>an?|{_UNIT_WORD})[ -](?P<part>{"|".join(_PARTS)})s?\b(?![ -](?:place|round|final))
    | \b(?P<half>half(?:[ ]an?\b)?)\b
    | \b(?P<tens>{_TENS.replace(" ", "|")})[ -](?P<unit_rank>{"|".join(_RANKS.split()[:9])})\b
    | \b(?P<words>(?:{_BELOW_100}|a(?=[ ]{_BIG}))
        (?:[ -]{_BIG}(?:(?:,|[ ]and)?[ ]{_BELOW_100})?){{0,8}})
        (?:[ ]point(?P<decimals>(?:[ ](?:zero\b|{_UNIT_WORD})){{1,6}}))?
    | \b(?P<times>{_any_of(_TIMES)})
    | \b(?P<rank>{_any_of(_ORDINALS)}))""",
    re.X | re.I,
)
_AND_A_HALF = re.compile(r"[ -]and[ -](?:a|one)[ -](half|quarter)\b", re.I)
# 5 mN and 5 MN are forces, and 5 mn is five million.
_SCALE = re.compile(rf"[ -]?(?:of a )?(?!(?-i:[mM]N))({_any_of(SCALES)}|[万亿億])", re.I)
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3}")
_ENGLISH = re.compile(r"\b(?:the|is|was|of|and|it|are|has|how|what|about|answer)\b", re.I)
_DECIMAL_COMMA_LANGUAGE = re.compile(
    r"\b(?:der|das|ist|und|wie|etwa|beträgt|sind|viele|les|est|une|environ|combien|quelle?|mesure"
    r"|el|es|una|tiene|cuál|cuánt[oa]s|aproximadamente|il|è|circa|é|tem|het|een|ongeveer|är)\b",
    re.I,
)
_MOST_DIGITS = 60


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    value: float
    scale: int = 1
    """The word such as "million" that has been multiplied into the value."""
    ordinal: bool = False
    fraction: bool = False
    spelled: bool = False


def uses_decimal_comma(text: str) -> bool:
    """Whether the text is in a language where 1.232 is over a thousand."""
    return len(_DECIMAL_COMMA_LANGUAGE.findall(text)) > len(_ENGLISH.findall(text))


def numerals(text: str, decimal_comma: bool) -> Iterator[Numeral]:
    """Each unsigned number in the text, in order."""
    position = 0
    while match := _NUMERAL.search(text, position):
        position = match.end()
        value = _value(match, decimal_comma)
        if value is None:
            continue
        if more := _AND_A_HALF.match(text, position):
            value, position = value + Decimal(1) / _PARTS[more[1].lower()], more.end()
        scale = _last_scale(match["words"] or "")
        for _ in range(2):
            if word := _SCALE.match(text, position):
                factor = SCALES.get(word[1].lower(), 1)
                value, scale, position = value * factor, scale * factor, word.end()
        if math.isfinite(value):
            yield Numeral(
                match.start(),
                position,
                float(value),
                scale,
                ordinal=bool(match["suffix"] or match["rank"] or match["tens"]),
                fraction=bool(match["over"] or match["part"] or match["half"]) and scale == 1,
                spelled=match[0][0].isalpha(),
            )


def _value(match: re.Match[str], decimal_comma: bool) -> Decimal | None:
    word = match[0].lower()
    if match["digits"]:
        digits = _digits(match["digits"], decimal_comma)
        exponent = int((match["exponent"] or "0").replace("–", "-"))
        return None if digits is None else digits.scaleb(exponent)
    if match["over"]:
        return int((match["whole"] or "0 ")[:-1]) + Decimal(match["over"]) / int(match["under"])
    if match["base"]:
        return Decimal(match["base"]) ** int(match["power"])
    if match["part"]:
        count = _CARDINALS.get(match["count"].lower(), 1)
        return Decimal(count) / _PARTS.get(match["part"].lower(), 1)
    if match["tens"]:
        return Decimal(_spelled(match["tens"]) + _ORDINALS.get(match["unit_rank"].lower(), 0))
    if match["half"]:
        return Decimal("0.5")
    if match["words"]:
        decimals = "".join(str(_spelled(digit)) for digit in (match["decimals"] or "").split())
        return Decimal(f"{_spelled(match['words'])}.{decimals}")
    return Decimal(_TIMES.get(word) or _ORDINALS.get(word, 0))


def _digits(written: str, decimal_comma: bool) -> Decimal | None:
    """None for what only looks like a number, such as a version or a list."""
    if len(written) > _MOST_DIGITS:
        return None
    spaced = " " in written or "'" in written
    written = written.replace(" ", "").replace("'", "")
    marks = re.findall(r"[.,]", written)
    if not marks:
        return Decimal(written)
    whole, _, fraction = written.rpartition(marks[-1])
    could_group = _GROUPED.fullmatch(written.replace(".", ",")) and len(set(marks)) == 1
    if could_group and not spaced and (len(marks) > 1 or (marks[0] == ",") != decimal_comma):
        return Decimal(re.sub(r"[.,]", "", written))
    if len(marks) == 1:
        return Decimal(f"{whole}.{fraction}")
    if marks[-1] not in whole and _GROUPED.fullmatch(whole.replace(".", ",")):
        return Decimal(f"{re.sub(r'[.,]', '', whole)}.{fraction}")
    return None


def _spelled(words: str) -> int:
    total = group = 0
    for word in re.findall(r"\w+", words.lower()):
        scale = SCALES.get(word, 0)
        if scale >= 1000:
            total, group = (total + group * scale, 0) if group else (total * scale, 0)
        elif scale:
            group *= scale
        else:
            group += 1 if word == "a" else _CARDINALS.get(word, 0)
    return total + group


def _last_scale(words: str) -> int:
    return SCALES.get(words.lower().rpartition(" ")[2], 1)

"""Rewrites LaTeX and typography as plain text, and remembers where each character came from."""

import re
from bisect import bisect_left
from dataclasses import dataclass

from calibtui.reading.markup import Span, bold_spans, visible

_SYMBOLS = {
    "times": "×",
    "cdot": "·",
    "div": "÷",
    "approx": "≈",
    "simeq": "≈",
    "sim": "~",
    "pm": "±",
    "circ": "°",
    "degree": "°",
    "Omega": "Ω",
    "pi": "π",
    "sqrt": "√",
    "infty": "∞",
    "frac": "÷",
    "dfrac": "÷",
    "tfrac": "÷",
    "ln": "√",  # What matters is that the number after it is no answer in itself.
    "log": "√",
    "euro": "€",
    "pounds": "£",
    "quad": " ",
    "Rightarrow": "→",
    "to": "→",
}
_SAME = str.maketrans(
    "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺−‐‑‒μ\u2126\u212a\u212bº˚’′”″⋅∙％：，",
    "0123456789-+---–µΩKÅ°°''\"\"··%:,",
)
_FRACTIONS = dict(zip("½⅓⅔¼¾⅛⅜⅝⅞", "1/2 1/3 2/3 1/4 3/4 1/8 3/8 5/8 7/8".split(), strict=True))  # noqa: SIM905
_ENTITIES = {"&nbsp;": " ", "&deg;": "°", "&times;": "×", "&minus;": "-", "℃": "°C", "℉": "°F"}
_FIXED = {
    "degree": "°",
    "micro": "µ",
    "space": " ",
    "times_ten": "×10^",
    "power": "^",
    "dropped": "",
    "footnote": "",
}
_NOTATION = re.compile(
    r"""(?P<fraction>\\[dt]?frac(?:\{(?P<over>-?[\d.,]{1,20})\}\{(?P<under>[\d.,]{1,20})\}
            |(?P<digits>\d\d)))
    | (?P<degree>\^\{?\\circ\}?)
    | \\(?:overline|bar)\{(?P<recurring>\d{1,6})\}
    | (?P<micro>\\mu\b[ ]?)
    | \\(?P<command>[A-Za-z]{1,20})
    | (?P<times_ten>(?<=\d)[ ](?:times|x|×)[ ](?:10|ten)[ ]to[ ]the[ ](?:power[ ]of[ ])?(?=-?\d)
        | (?<=\d)[ ]E(?=[-+]?\d\d?\b))
    | (?P<power>(?<=\d)[ ](?:raised[ ])?to[ ]the[ ]power[ ](?:of[ ])?)
    | (?P<space>(?:[^\S\n]|\\[,;: ]|\\\\|~(?=\\))++)
    | \\(?P<escaped>[%$#&_])
    | (?P<dropped>(?<=\d,)\\![ ](?=\d{3})|\\[!()\[\]{}]|[{}]|&(?==)|(?<=\d)_(?=\d{3}(?!\d)))
    | <sup>(?P<raised>[-−]?\d{1,3})</sup>
    | (?P<footnote>(?:(?<=[\s.,;:])|(?<=\d{3}))[⁰¹²³⁴-⁹]++)
    | (?P<superscript>[⁻⁺]?[⁰¹²³⁴-⁹]++)
    | (?P<vulgar>[½⅓⅔¼¾⅛⅜⅝⅞])
    | (?P<entity>&(?:nbsp|deg|times|minus);|[℃℉])
    | (?P<glued>\b(?:[Bb]etween|of|is|was|are|were|has|had|in|on|at|from|[Oo]nly|[Oo]ver|nearly
            |roughly|[Aa]bout|[Aa]round|[Aa]pproximately)
        (?=\d|(?:two|three|four|five|six|seven|eight|nine|eleven|twelve)\b))""",
    re.X,
)
_INLINE_MATH = re.compile(r"\$\$|(?<![\\\w])\$(?=\S)((?:[^$\n\\]|\\.){1,300}+)(?<=\S)\$(?!\d)")
_TWO_WORDS = re.compile(r"[a-z]{2} [a-z]{2}")
_BOXED = re.compile(
    r"\\(?:boxed|fbox)[ ]?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,80}\}){0,80}+\}){0,200}+\}"
    r"|<(?P<tag>(?:final_)?answer|result|estimate|mean)>[^<]{0,400}</(?P=tag)>"
    r"|<\|begin_of_box\|>[^<]{0,400}<\|end_of_box\|>"
)


@dataclass(frozen=True)
class Prose:
    text: str
    starts: list[int]
    """For each character, where its source starts in the raw reply."""
    ends: list[int]
    bold: list[Span]
    boxed: list[Span]

    def raw_span(self, start: int, end: int) -> Span:
        return self.starts[start], self.ends[end - 1]


def prose_of(reply: str) -> Prose:
    """What the reply says, with single spaces and one way to write each symbol."""
    shown = _INLINE_MATH.sub(_without_dollars, visible(reply))
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []

    def keep(start: int, end: int) -> None:
        if end > start:
            pieces.append(shown[start:end])
            starts.extend(range(start, end))
            ends.extend(range(start + 1, end + 1))

    done = 0
    for match in _NOTATION.finditer(shown):
        keep(done, match.start())
        done = match.end()
        plain = _plain(match)
        if not pieces or pieces[-1][-1] in " \n":
            plain = plain.lstrip()
        if plain:
            pieces.append(plain)
            starts.extend([match.start()] * len(plain))
            ends.extend([match.end()] * len(plain))
    keep(done, len(shown))

    def placed(spans: list[Span]) -> list[Span]:
        moved = [(bisect_left(starts, start), bisect_left(starts, end)) for start, end in spans]
        return [(start, end) for start, end in moved if end - start > 0]

    boxed = placed([match.span() for match in _BOXED.finditer(reply)])
    return Prose("".join(pieces).translate(_SAME), starts, ends, placed(bold_spans(reply)), boxed)


def plain_symbols(text: str) -> str:
    """The rewriting alone, for a question or a unit."""
    return " ".join(_NOTATION.sub(_plain, text).translate(_SAME).split())


def _without_dollars(math: re.Match[str]) -> str:
    if math[1] is None:
        return "  "
    is_money = "\\" not in math[1] and _TWO_WORDS.search(math[1])
    return math[0] if is_money else f" {math[1]} "


def _plain(match: re.Match[str]) -> str:
    found = match[match.lastgroup or 0]
    match match.lastgroup:
        case "fraction":
            over, under = list(match["digits"] or match.group("over", "under"))
            after_digit = match.string[match.start() - 1 : match.start()].isdigit()
            return f"{' ' * after_digit}{over}/{under}"
        case "command":
            return _SYMBOLS.get(found, "")
        case "raised" | "superscript":
            return f"^{found}"
        case "recurring":
            return found * (12 // len(found))
        case "vulgar":
            return f" {_FRACTIONS[found]}"
        case "entity":
            return _ENTITIES[found]
        case "glued":
            # Text copied from a chat page can lose the space before a bold number.
            return f"{found} "
        case group:
            return _FIXED.get(group or "", found)

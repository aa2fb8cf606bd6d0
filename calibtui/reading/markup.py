"""A reply's markup: blanks what it holds but does not say, and finds its tables' headings.

Lengths are kept, so spans fit the raw reply.
"""

import re
from bisect import bisect_right
from dataclasses import dataclass

from calibtui.reading.chat_residue import Span as Span
from calibtui.reading.chat_residue import reasoning_spans as reasoning_spans
from calibtui.reading.chat_residue import residue_spans

_TARGET = r"\((?:[^()\n]|\([^()\n]{0,100}\)){0,2000}+\)"
_LINK = re.compile(rf"(!?)\[((?:[^\[\]\n]|\[[^\[\]\n]{{0,20}}\]){{0,300}}+)\]{_TARGET}")
# A link whose words only point at a source: a footnote number or a site's name.
_SOURCE_NAME = re.compile(
    r"[\[^]*\d{1,2}[\]^]?|\S+\.[a-z]{2,}(?:/\S*)?|(?i:source|link|ref)\W*\d*|oai_citation.*"
    r"|[A-Za-z][\w .]{3,40}\+\d{1,2}"
)
_UNSAID = re.compile(
    r"""(?<![Aa]nswer:[ ])(?:https?://|(?<!/)\bwww\.)(?:[^\s<>()\[\]|"*]|\([^\s()]{0,100}\))++
    | \bdoi:\s?10\.\S++
    | ^[ ]{0,3}\[\^?\w{1,20}\]:[ ].*
    | 【[^【】\n]{0,200}】
    | \ue200[^\ue200\ue201]{0,300}\ue201
    | (?:(?:file)?cite|\b)(?:\ue202?turn\d{1,3}[a-z]{3,8}\d{1,3})++
    | :?contentReference\[oaicite:\d{1,4}\](?:\{index=\d{1,4}\})?
    | \[(?:\^|(?:(?:oai)?cite|citation|web|post|page|source|ref(?:erence)?|doc|note
        |attached_file)s?[:_ ]?[ ]?(?=\d))[\w ,:^-]{1,40}\]
    | \[cite_start\]
    | <grok:render[^<>]{0,300}>(?s:.{0,300}?)</grok:render>
    | (?<=[.,;:)])<sup>[^<>]{0,30}</sup>
    | <sup>\[[^<>]{0,30}</sup>
    | </?(?:b|i|u|em|strong|mark|span|p|br|div|li|ul|ol|td|tr|th|table|code|cite|a)
        (?:[ ][a-z-]{1,20}=[^<>]{0,300})?[ ]?/?>
    | <\|start\|>assistant | <[|｜][\w▁]{1,30}[|｜]> | </s> | <(?:end_of_turn|eos|turn\|)>
    | </?(?:response|details|summary)> | &\#8203; | [\ue200-\ue206]
    | \x1b\[[\d;?]{0,20}[A-Za-z]
    | [\u200b-\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]""",
    re.X | re.M,
)
_FOOTNOTE = re.compile(r"\[{1,2}\d{1,2}(?:[ ]?[,;–-][ ]?\d{1,2}){0,12}\]{1,2}")
# Brackets here hold the answer itself, as in "Answer: [42]", or belong to a formula.
_BEFORE_BRACKETED_VALUE = re.compile(r"(?:\A|[:={]|\bis|\bwas|\\sqrt|\\left)[ \"]{0,5}\Z")
_EMPHASIS = re.compile(r"\*+|_+|`+|~~")
_CODE = re.compile(r"(?<!`)`([^`\n\x1b]{1,200})`(?!`)")
_STRUCK = re.compile(r"~~[^~\n]{1,200}~~")
_BOLD = re.compile(r"(\*\*|__)(?=[^\s*_])(.{1,300}?)(?<=\S)\1|<(b|strong)>.{1,300}?</\3>")
_NOT_NEWLINE = re.compile(r"[^\n]")


def visible(reply: str) -> str:
    """The reply with reasoning, link targets, citation marks and emphasis turned to spaces."""
    text = blanked(reply, reasoning_spans(reply))
    said = blanked(text, residue_spans(text))
    text = _LINK.sub(_link_words, said)
    for pattern in (_UNSAID, _STRUCK):
        text = pattern.sub(lambda match: _spaces(match[0]), text)
    text = _FOOTNOTE.sub(_without_footnote, text)
    letters = list(_EMPHASIS.sub(_without_emphasis, text))
    # In code, a[1] is no citation and __init__ is not bold.
    for code in _CODE.finditer(said):
        letters[code.start(1) : code.end(1)] = code[1]
    return "".join(letters)


def bold_spans(reply: str) -> list[Span]:
    """Where the reply is set in bold, in order."""
    return [match.span() for match in _BOLD.finditer(reply)]


def blanked(text: str, spans: list[Span]) -> str:
    """The text with the spans turned to spaces. They are in order, and may overlap."""
    pieces = []
    done = 0
    for start, end in spans:
        if end > done:
            pieces += [text[done:start], _spaces(text[max(start, done) : end])]
            done = end
    return "".join(pieces) + text[done:]


def span_at(spans: list[Span], position: int) -> Span | None:
    """The one of the ordered spans that holds the position."""
    index = bisect_right(spans, position, key=lambda span: span[0]) - 1
    return spans[index] if index >= 0 and position < spans[index][1] else None


def any_within(spans: list[Span], outer: Span) -> bool:
    index = bisect_right(spans, outer[0], key=lambda span: span[1])
    return index < len(spans) and spans[index][0] < outer[1]


def _spaces(text: str) -> str:
    return _NOT_NEWLINE.sub(" ", text)


def _link_words(link: re.Match[str]) -> str:
    before = link.string[max(0, link.start() - 2) : link.start()]
    is_citation = before.endswith(("(", "),", ", ")) and link.string.startswith(")", link.end())
    if link[1] or is_citation or _SOURCE_NAME.fullmatch(link[2]):
        return _spaces(link[0])
    return f" {link[2]}".ljust(len(link[0]))


def _without_footnote(mark: re.Match[str]) -> str:
    if _BEFORE_BRACKETED_VALUE.search(mark.string, max(0, mark.start() - 12), mark.start()):
        return mark[0]
    return _spaces(mark[0])


def _without_emphasis(mark: re.Match[str]) -> str:
    before = mark.string[mark.start() - 1 : mark.start()] if mark.start() else "\n"
    after = mark.string[mark.end() : mark.end() + 1] or "\n"
    in_word = before.isalnum() and after.isalnum()
    if mark[0][0] == "*":
        is_operator = (in_word or before + after == "  ") and len(mark[0]) == 1
        is_power = before.isdigit() and after.isdigit()
        return mark[0] if is_operator or is_power else _spaces(mark[0])
    if mark[0] == "_" and (in_word or after == "{"):
        return mark[0]
    return _spaces(mark[0])


_TABLE = re.compile(r"^(?P<head>(?=.*\|).*+)\n[ |:]*+-[-|: ]*+$(?P<body>(?:\n(?=.*\|).*+)++)", re.M)
_CELL = re.compile(r"[^|]+")
_LABEL = re.compile(r"([^\n.,;:=|]{1,60})[:=] ?(?:[~≈] ?|about )?\Z")
_LONGEST_HEADING = 60


@dataclass(frozen=True)
class Cells:
    heads: list[Span]
    """The top row of each table."""
    spans: list[Span]
    headings: dict[Span, tuple[str, str]]

    def headings_at(self, text: str, position: int) -> tuple[str, ...]:
        if cell := span_at(self.spans, position):
            return self.headings[cell]
        label = _LABEL.search(text, max(0, position - _LONGEST_HEADING), position)
        return (label[1].strip(),) if label else ()


def cells_of(text: str) -> Cells:
    """The cells of each Markdown table, with the headings of their column and their row."""
    heads, headings = [], {}
    for table in _TABLE.finditer(text):
        heads.append(table.span("head"))
        columns = [cell[0] for cell in _CELL.finditer(table["head"].strip())]
        for row in re.compile(r"\S.*").finditer(text, *table.span("body")):
            cells = list(_CELL.finditer(text, *row.span()))
            for column, cell in zip(columns, cells, strict=False):
                side = "" if cell is cells[0] else cells[0][0][:_LONGEST_HEADING].strip()
                headings[cell.span()] = (column[:_LONGEST_HEADING].strip(), side)
    return Cells(heads, list(headings), headings)

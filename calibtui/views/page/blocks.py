"""The parts of a page. Only `Preformatted` keeps line breaks."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from calibtui.frozen import frozen
from calibtui.views.chart import Chart
from calibtui.views.palette import Tone

_WEB_ADDRESS = re.compile(r"https?://[^\s/\\?#]\S*", re.I | re.ASCII)


@frozen
class Link:
    """Anything but an http or https address is shown as text."""

    url: str
    text: str = ""

    @property
    def target(self) -> str | None:
        """The address, with nothing in it that could end an attribute or a Markdown link."""
        if not self.url.isprintable() or not _WEB_ADDRESS.fullmatch(self.url):
            return None
        return quote(self.url, safe="%/:=&?~#+!$,;@")

    @property
    def as_text(self) -> str:
        return f"{self.text} {self.url}".strip()


@frozen
class Toned:
    text: str
    tone: Tone | None = None
    strong: bool = False


Span = str | Link | Toned
Inline = Span | tuple[Span, ...]
"""A tuple's spans are joined with a space."""


def spans_of(inline: Inline) -> tuple[Span, ...]:
    spans = inline if isinstance(inline, tuple) else (inline,)
    return tuple(span for span in spans if span)


@frozen
class Heading:
    text: Inline
    level: int = 2
    """From 2 to 6: the page's title is the first."""


@frozen
class Paragraph:
    text: Inline


@frozen
class Bullets:
    items: Sequence[Inline]


@frozen
class Facts:
    """Labelled values."""

    rows: Sequence[tuple[str, Inline]]


@frozen
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[Inline]]
    numeric: Sequence[int] = ()
    """The columns to align on the right."""


@frozen
class Preformatted:
    text: str
    highlight: tuple[int, int] | None = None


@frozen
class Figure:
    """Figures that follow one another stand side by side, where there is room."""

    chart: Chart
    caption: str = ""


@frozen
class Banner:
    title: str
    text: str
    tone: Tone


@frozen
class Meter:
    """A gauge from 0 to 100%."""

    label: str
    words: str
    """The reading, as it is to be shown."""
    tone: Tone
    shares: tuple[float, float, float] | None = None
    """The floor, the needle and the ceiling. None leaves the scale empty."""


Block = Heading | Paragraph | Bullets | Facts | Table | Preformatted | Figure | Banner | Meter


@frozen
class Page:
    title: str
    blocks: Sequence[Block]
    footer: str = ""

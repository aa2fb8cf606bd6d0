"""A document as data, written as Markdown or as one HTML file. Every string in it stays text."""

from calibtui.views.page.blocks import (
    Banner,
    Block,
    Bullets,
    Facts,
    Figure,
    Heading,
    Inline,
    Link,
    Meter,
    Page,
    Paragraph,
    Preformatted,
    Table,
    Toned,
)
from calibtui.views.page.html import to_html
from calibtui.views.page.markdown import to_markdown

__all__ = [
    "Banner",
    "Block",
    "Bullets",
    "Facts",
    "Figure",
    "Heading",
    "Inline",
    "Link",
    "Meter",
    "Page",
    "Paragraph",
    "Preformatted",
    "Table",
    "Toned",
    "to_html",
    "to_markdown",
]

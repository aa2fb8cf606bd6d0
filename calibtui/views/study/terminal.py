"""Draws a page's blocks in the terminal."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from rich import table as rich_table
from rich.console import Console, ConsoleOptions, Group, RenderableType, RenderResult
from rich.text import Text

from calibtui.plaintext import one_line
from calibtui.views.page import (
    Block,
    Bullets,
    Facts,
    Figure,
    Heading,
    Inline,
    Link,
    Paragraph,
    Table,
    Toned,
)
from calibtui.views.page.blocks import spans_of
from calibtui.views.palette import Palette
from calibtui.views.terminal.plot import TerminalPlot
from calibtui.views.terminal.tables import labelled

_ROOM_FOR_TWO_PLOTS = 78
_WIDEST_PLOT = 78


@dataclass(frozen=True)
class TerminalBlocks:
    blocks: Sequence[Block]
    palette: Palette
    plot_height: int = 13

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for index, drawn in enumerate(self._drawn(options.max_width)):
            if index:
                yield Text()
            yield drawn

    def _drawn(self, width: int) -> Iterator[RenderableType]:
        for are_figures, blocks in groupby(self.blocks, lambda block: isinstance(block, Figure)):
            if are_figures:
                yield from self._figures([b for b in blocks if isinstance(b, Figure)], width)
            else:
                yield from map(self._block, blocks)

    def _block(self, block: Block) -> RenderableType:
        match block:
            case Heading(text, level):
                style = f"bold underline {self.palette.accent}" if level == 2 else "bold"
                return Text.assemble((self._text(text).plain, style))
            case Paragraph(text):
                return self._text(text)
            case Facts(rows):
                return labelled(((name, self._text(value)) for name, value in rows), self.palette)
            case Bullets(items):
                return labelled((("•", self._text(item)) for item in items), self.palette)
            case Table():
                return self._table(block)
        raise TypeError(f"A {type(block).__name__} cannot be drawn in the terminal.")

    def _table(self, block: Table) -> rich_table.Table:
        table = rich_table.Table(
            box=None, header_style="bold", padding=(0, 2, 0, 0), pad_edge=False
        )
        for index, name in enumerate(block.header):
            is_numeric = index in block.numeric
            table.add_column(
                Text(one_line(name)), justify="right" if is_numeric else "left", overflow="fold"
            )
        for row in block.rows:
            table.add_row(*map(self._text, row))
        return table

    def _figures(self, figures: Sequence[Figure], width: int) -> Iterator[RenderableType]:
        across = 2 if width >= _ROOM_FOR_TWO_PLOTS and len(figures) > 1 else 1
        each_width = min(_WIDEST_PLOT, (width - 2 * (across - 1)) // across)
        for start in range(0, len(figures), across):
            row = rich_table.Table.grid(padding=(0, 2))
            shown = figures[start : start + across]
            for _ in shown:
                row.add_column(width=each_width)
            row.add_row(*map(self._figure, shown))
            yield row

    def _figure(self, figure: Figure) -> RenderableType:
        return Group(
            Text(one_line(figure.chart.title), "bold", no_wrap=True, overflow="ellipsis"),
            TerminalPlot(figure.chart, self.palette, self.plot_height),
            *([Text(one_line(figure.caption))] if figure.caption else []),
        )

    def _text(self, inline: Inline) -> Text:
        return Text(" ").join(map(self._span, spans_of(inline)))

    def _span(self, span: str | Link | Toned) -> Text:
        if not isinstance(span, Toned):
            return Text(one_line(span if isinstance(span, str) else span.as_text))
        styles = ["bold"] * span.strong + ([self.palette[span.tone]] if span.tone else [])
        return Text(one_line(span.text), " ".join(styles))

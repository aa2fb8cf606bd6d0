"""The predicted-accuracy gauge, with its floor and ceiling."""

from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.text import Text

from calibtui.method.assessment import ModelAssessment
from calibtui.method.phrases import predicted_words, share_words
from calibtui.views.figures import taken_alone
from calibtui.views.palette import Palette, verdict_mark

_WIDEST = 64


@dataclass(frozen=True)
class Gauge:
    model: ModelAssessment
    palette: Palette

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        cells = max(10, min(options.max_width, _WIDEST) - len("0%  100%"))
        colour, muted = self.palette[verdict_mark(self.model.verdict).tone], self.palette.muted
        prediction = self.model.prediction
        needle = prediction.predicted_accuracy if prediction else None
        if prediction is None or needle is None:
            word = "not defined" if prediction else "withheld"
            yield Text.assemble("Predicted accuracy  ", (word, f"bold {colour}"))
            yield self._scale(Text(f" {word} ".center(cells, "╌"), muted))
            why = "Any figure here would mislead."
            yield Text("The answers have no common scale." if prediction else why, muted)
            return
        floor, ceiling = prediction.floor or 0.0, prediction.ceiling or 0.0
        low, at, high = (round(share * (cells - 1)) for share in (floor, needle, ceiling))
        figure = (predicted_words(needle), f"bold {colour}")
        yield Text.assemble("Predicted accuracy  ", figure, taken_alone(self.model))
        yield self._scale(
            Text.assemble(
                ("─" * low, muted),
                ("┣" + "━" * (at - low - 1) if at > low else "", colour),
                ("◆", f"bold {colour}"),
                ("━" * (high - at - 1) + "┫" if high > at else "", colour),
                ("─" * (cells - 1 - high), muted),
            )
        )
        yield Text.assemble(
            ("┣ ", colour),
            f"floor {predicted_words(floor)}   ",
            ("┫ ", colour),
            f"ceiling {share_words(ceiling)}",
        )

    def _scale(self, bar: Text) -> Text:
        return Text.assemble(("0% ", self.palette.muted), bar, (" 100%", self.palette.muted))

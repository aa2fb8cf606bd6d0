"""The top line: where the user is."""

from textual.content import Content
from textual.widget import Widget

from calibtui.tui.routes import Step


class TitleBar(Widget):
    def __init__(self, place: Step | str) -> None:
        super().__init__()
        self._place = place

    def render(self) -> Content:
        name = Content.styled(" calibtui ", "bold $background on $primary")
        left = Content.assemble(name, " ", self._whereabouts())
        hints = [("f1", " help"), ("^p", " menu"), ("^q", " quit")]
        while hints:
            right = Content(" ").join(
                Content.assemble((key, "bold $accent"), word) for key, word in hints
            )
            gap = self.size.width - left.cell_length - right.cell_length - 1
            if gap > 2:
                return Content.assemble(left, " " * gap, right)
            hints.pop()
        return left

    def _whereabouts(self) -> Content:
        if isinstance(self._place, str):
            return Content.styled(self._place, "bold $foreground")
        current = list(Step).index(self._place)
        return Content(" › ").join(
            Content.styled(f"● {step.value}", "bold $foreground")
            if index == current
            else Content.styled(step.value, "$success" if index < current else "")
            for index, step in enumerate(Step)
        )

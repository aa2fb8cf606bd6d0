"""A style sheet that leaves out the work that could change nothing on the screen."""

from collections.abc import Iterable

from textual.css.styles import RenderStyles
from textual.css.stylesheet import Stylesheet
from textual.dom import DOMNode
from textual.widget import Widget

_MOST_SOURCES = 512


class ThriftyStylesheet(Stylesheet):
    def __init__(self, *, variables: dict[str, str]) -> None:
        super().__init__(variables=variables)
        self._parse_cache.grow(_MOST_SOURCES)

    def reparse(self) -> None:
        """Textual's own parses every source anew whenever a screen brings a file."""
        # `set_variables` empties the cache, so what it holds is never stale.
        self.parse()

    def update_nodes(self, nodes: Iterable[DOMNode], animate: bool = False) -> None:
        """A widget that has no parent yet is styled when it gets one."""
        placed = (node for node in nodes if node.parent is not None or not isinstance(node, Widget))
        super().update_nodes(placed, animate)

    def _process_component_classes(self, node: DOMNode) -> None:
        """A part such as a selection or a gutter is styled when it is first drawn, if ever."""
        if not node._get_component_classes():
            return
        drawn, node._component_styles = node._component_styles, _PartStyles(node)
        if any(node._component_styles[name] != styles for name, styles in drawn.items()):
            node.refresh()


class _PartStyles(dict[str, RenderStyles]):
    def __init__(self, owner: DOMNode) -> None:
        self._owner = owner

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self._owner._get_component_classes()

    def __missing__(self, name: str) -> RenderStyles:
        part = DOMNode(classes=name)
        part._attach(self._owner)
        self._owner.app.stylesheet.apply(part)
        self[name] = part.styles
        return part.styles

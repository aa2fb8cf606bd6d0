"""The screens that open from anywhere."""

from importlib import import_module

from calibtui.frozen import frozen
from calibtui.tui.screens.base import DeskScreen


@frozen
class Place:
    module: str
    title: str
    purpose: str

    def load(self) -> type[DeskScreen]:
        module = import_module(f"calibtui.tui.screens.{self.module}")
        screen: type[DeskScreen] = getattr(module, f"{self.module.title()}Screen")
        return screen


PLACES = {
    place.module: place
    for place in (
        Place("history", "History", "Find, compare and reopen past sessions"),
        Place("setup", "Set up a model", "Pick a provider, test a key, and choose a model"),
        Place("calibration", "Calibration", "Your track record, and what predictions rest on"),
        Place("study", "Study", "Test the method on questions with known answers"),
    )
}

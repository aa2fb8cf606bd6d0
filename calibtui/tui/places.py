"""The screens that open from anywhere."""

from dataclasses import dataclass
from importlib import import_module

from calibtui.tui.screens.base import AppScreen


@dataclass(frozen=True)
class Place:
    module: str
    title: str
    purpose: str

    def load(self) -> type[AppScreen]:
        module = import_module(f"calibtui.tui.screens.{self.module}")
        screen: type[AppScreen] = getattr(module, f"{self.module.title()}Screen")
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

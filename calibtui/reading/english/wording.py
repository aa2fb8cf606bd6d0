"""Lists of wordings as patterns. They are large, so each is compiled when it is first used."""

import re
from functools import cached_property


class AnyOf:
    """Matches any of the patterns, as whole words."""

    def __init__(self, *patterns: str):
        self._patterns = patterns

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(r"\b(?:" + "|".join(self._patterns) + r")(?!\w)")

    def search(self, text: str) -> re.Match[str] | None:
        return self._compiled.search(text)

    def match(self, text: str) -> re.Match[str] | None:
        return self._compiled.match(text)


def gap(most: int) -> str:
    """A pattern for up to that many words."""
    return rf"(?:[\w'-]{{1,25}},? ){{0,{most}}}?"

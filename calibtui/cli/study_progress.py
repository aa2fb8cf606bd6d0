"""Tells stderr how a study is going: on one line of a terminal, or else a line each twentieth."""

import sys

from calibtui.cli.output import notice
from calibtui.cli.progress import PreparationBar
from calibtui.engine.run.events import Arrived, Event, Preparing, Retrying, Unsaved
from calibtui.study.running import Advance
from calibtui.views.study.words import advance_words

_STEPS = 20
_MOST_WARNINGS = 5


class StudyProgress:
    def __init__(self) -> None:
        self.is_unsaved = False
        self._preparation = PreparationBar()
        self._warned: set[str] = set()
        self._step = -1
        self._open_width = 0

    def advanced(self, advance: Advance) -> None:
        self._preparation.close()
        line = f"[{advance.calls_made / advance.calls:4.0%}] {advance_words(advance)}"
        step = _STEPS * advance.calls_made // advance.calls
        if sys.stderr.isatty():
            print(f"\r{line:{self._open_width}}", end="", file=sys.stderr, flush=True)
            self._open_width = len(line)
        elif step > self._step:
            self._step = step
            notice(line)

    def happened(self, event: Event) -> None:
        if isinstance(event, Preparing):
            self._end_line()
            self._preparation.show(event.progress)
        elif isinstance(event, Unsaved) and not self.is_unsaved:
            self.is_unsaved = True
            self.close()
            notice(f"Warning: replies are not being saved, so it cannot resume. {event.cause}")
        elif isinstance(event, Retrying):
            self._warn(f"Retrying. {event.cause}")
        elif isinstance(event, Arrived) and (why := event.session.replies[event.position].failure):
            self._warn(f"A call failed. {why}")

    def close(self) -> None:
        self._preparation.close()
        self._end_line()

    def _end_line(self) -> None:
        if self._open_width:
            notice("")
        self._open_width = 0

    def _warn(self, warning: str) -> None:
        if warning not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(warning)
            self.close()
            notice(warning)

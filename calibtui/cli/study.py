"""`calibtui study`: estimate, run, analyse and report. `calibrate` runs its bank this way too."""

import argparse
import os
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path, PurePath

from calibtui.accounts.default_model import default_label
from calibtui.cli.output import DECLINED, confirmed, notice, print_json, stdout
from calibtui.cli.progress import PreparationBar
from calibtui.cli.running import until_stopped
from calibtui.engine.run.events import Arrived, Event, Preparing, Retrying, Unsaved
from calibtui.engine.run.runner import Runner
from calibtui.errors import CalibtuiError, InputError
from calibtui.loading import Need, Row, load_rows
from calibtui.method.calibration import Calibration
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings, load_settings
from calibtui.store.writing import write_output
from calibtui.study import learning
from calibtui.study.analysis import Analysis, analyse
from calibtui.study.forecast import Forecast, forecast, mark_given
from calibtui.study.planning import (
    SAVED_STUDY,
    STUDY,
    Design,
    Trial,
    first_questions,
    plan_study,
    whole_number,
)
from calibtui.study.running import MOST_AT_ONCE, Advance, StudyRun
from calibtui.views.documents.session_json import SCHEMA
from calibtui.views.page import Block, Paragraph
from calibtui.views.palette import Palette
from calibtui.views.study.calibrations import calibration_document, saved_words
from calibtui.views.study.report import report_text, sections, study_document, study_page
from calibtui.views.study.terminal import TerminalBlocks
from calibtui.views.study.words import advance_words, forecast_lines

_WIDEST = 110
_LISTED = 10
_BRIEF = ("Summary", "Vendors", "Reliability")
_STEPS = 20
_MOST_WARNINGS = 5


@dataclass(frozen=True)
class Options:
    name: str
    study: str
    saved_as: str | None = None
    """Where given, the models' calibrations learn from the study."""
    is_brief: bool = False


def run(args: argparse.Namespace) -> int:
    rows = load_rows(args.file, Need.TRUTH)
    if args.limit is not None:
        rows = first_questions(rows, whole_number(args.limit, "limit", 10**9))
    name = "standard input" if args.file == "-" else PurePath(args.file).name
    saved_as = SAVED_STUDY if args.save_calibration else None
    return run_study(rows, Options(name, STUDY, saved_as), args)


def run_study(rows: Iterable[Row], options: Options, args: argparse.Namespace) -> int:
    settings = load_settings()
    seed = whole_number(args.seed or "0", "seed", 10**9, least=0)
    at_once = (
        whole_number(args.concurrency, "concurrency", MOST_AT_ONCE) if args.concurrency else None
    )
    _check_report(args)
    with SessionStore() as store:
        trials = plan_study(rows, _design(args), settings, store, options.study)
        if options.saved_as:
            learning.check_models_named(trials)
        foreseen = forecast(trials, settings, at_once)
        if foreseen.models and not args.model:
            notice(f"No --model was given. {default_label(settings)[1]}")
        if args.estimate:
            _print_forecast(foreseen, args.json)
            return 0
        if not args.stored:
            if not _agreed(foreseen, args):
                return DECLINED
            mark_given(trials, settings)
            trials = _run(trials, settings, store, at_once)
        elif not any(trial.is_answered for trial in trials):
            raise InputError("No run of this study is stored. Leave out --stored to ask the model.")
        analysis = analyse(trials, seed)
        saved: list[Calibration] = []
        try:
            if options.saved_as:
                saved = learning.save_from_study(trials, store, options.saved_as)
        finally:
            # What was found is shown even where it cannot be saved.
            _print(analysis, saved, options, args.json)
    if args.report:
        text = report_text(options.name, analysis, args.report)
        notice(f"Wrote {write_output(args.report, text, force=args.force)}.")
    return 0


def print_blocks(blocks: Sequence[Block]) -> None:
    console = stdout()
    console.print(TerminalBlocks(blocks, Palette()), width=min(console.width, _WIDEST))


def _design(args: argparse.Namespace) -> Design:
    return Design(
        models=tuple(args.model or ()),
        base_url=args.base_url or "",
        repeats=args.repeats or "",
        runs=args.runs or "",
        search=not args.no_search,
        temperature=args.temperature or "",
        max_tokens=args.max_tokens or "",
        max_cost=args.max_cost or "",
        name=args.name or "",
    )


def _check_report(args: argparse.Namespace) -> None:
    """Before the run, which may take hours."""
    if args.report is None:
        return
    path = Path(os.path.expanduser(args.report))  # noqa: PTH111 - Path's raises on an unknown user
    if not args.report.strip() or path.is_dir() or not path.parent.is_dir():
        raise InputError("--report must name a file in a folder that exists.", "report")
    if path.is_file() and not args.force:
        raise InputError(f"{path} exists already. Choose another name, or replace it with --force.")


def _print_forecast(foreseen: Forecast, as_json: bool) -> None:
    if not as_json:
        print("\n".join(forecast_lines(foreseen)))
        return
    cost = foreseen.cost
    print_json(
        {
            "schema": SCHEMA,
            "questions": foreseen.questions,
            "models": foreseen.models,
            "calls": foreseen.calls,
            "replies_stored": foreseen.kept,
            "cost": cost and {"low": cost.low, "high": cost.high},
            "seconds": dict(zip(("low", "high"), foreseen.seconds, strict=True)),
        }
    )


def _agreed(foreseen: Forecast, args: argparse.Namespace) -> bool:
    for line in (*foreseen.notices, *forecast_lines(foreseen)):
        notice(line)
    if args.yes or foreseen.is_free or confirmed("Go on?"):
        return True
    notice("Nothing was asked.")
    return False


def _run(
    trials: list[Trial], settings: Settings, store: SessionStore, at_once: int | None
) -> list[Trial]:
    progress = _StudyProgress()
    run = StudyRun(trials, progress.advanced, progress.happened)

    async def work() -> None:
        async with Runner(settings, store) as runner:
            await run.run(runner, at_once)

    try:
        until_stopped(work())
    except (CalibtuiError, KeyboardInterrupt):
        progress.close()
        advance = run.advance
        if (kept := advance.calls_made - advance.failed) and not progress.is_unsaved:
            notice(
                f"Kept {kept:,} of {advance.calls:,} replies. Run the same command to go on, "
                "or add --stored to analyse these."
            )
        raise
    progress.close()
    if run.advance.failed:
        notice("Some calls failed. The same command asks for those again, and no others.")
    return run.trials


def _print(
    analysis: Analysis, saved: Sequence[Calibration], options: Options, as_json: bool
) -> None:
    if as_json:
        document = study_document(options.name, analysis)
        print_json({**document, "calibrations": list(map(calibration_document, saved))})
        return
    shown = sections(analysis, _LISTED)
    if options.is_brief:
        shown = [section for section in shown if section.name in _BRIEF]
    page = study_page(options.name, shown)
    print_blocks([*page.blocks, *(Paragraph(saved_words(each)) for each in saved)])


class _StudyProgress:
    """Tells stderr how it is going: on one line of a terminal, or else a line each twentieth."""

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

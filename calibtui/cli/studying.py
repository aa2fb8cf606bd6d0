"""What `study` and `calibrate` share: estimate, run, analyse and report."""

import argparse
import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from calibtui.accounts.default_model import default_label
from calibtui.cli.confirming import DECLINED, confirmed
from calibtui.cli.output import notice, print_json, stdout
from calibtui.cli.running import until_stopped
from calibtui.cli.study_progress import StudyProgress
from calibtui.engine.run.runner import Runner
from calibtui.errors import CalibtuiError, InputError
from calibtui.loading import Row
from calibtui.method.calibration import Calibration
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings, load_settings
from calibtui.store.writing import write_output
from calibtui.study import learning
from calibtui.study.analysis import Analysis, analyse
from calibtui.study.forecast import Forecast, forecast, mark_given
from calibtui.study.planning import Design, Trial, plan_study, whole_number
from calibtui.study.running import MOST_AT_ONCE, StudyRun
from calibtui.views.documents.session_json import SCHEMA
from calibtui.views.page import Block, Paragraph
from calibtui.views.palette import Palette
from calibtui.views.study.calibrations import calibration_document, saved_words
from calibtui.views.study.report import report_text, sections, study_document, study_page
from calibtui.views.study.terminal import TerminalBlocks
from calibtui.views.study.words import forecast_lines

_WIDEST = 110
_LISTED = 10


@dataclass(frozen=True)
class Options:
    name: str
    study: str
    saved_as: str | None = None
    """Where given, the models' calibrations learn from the study."""
    is_brief: bool = False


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
    progress = StudyProgress()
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
        shown = [section for section in shown if section.name in ("Summary", "Reliability")]
    page = study_page(options.name, shown)
    print_blocks([*page.blocks, *(Paragraph(saved_words(each)) for each in saved)])

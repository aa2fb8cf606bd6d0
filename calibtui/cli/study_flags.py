"""The commands that measure predictions against known truths."""

import argparse

from calibtui.cli.flags import (
    AddCommand,
    add_id,
    add_json,
    add_max_cost,
    add_max_tokens,
    add_models,
)


def add_study_commands(add: AddCommand) -> None:
    truth = add("truth", "record a session's real answer, once it is known")
    add_id(truth)
    truth.add_argument("value", metavar="VALUE", help="the real answer; '' takes it back")
    add_json(truth)

    study = add("study", "test the method on questions with known answers")
    option = study.add_argument
    option("file", metavar="FILE", help="questions with truths, and maybe answers; - is stdin")
    option("--limit", metavar="N", help="only the first N questions")
    option("--save-calibration", action="store_true", help="have later verdicts learn from it")
    _running_flags(study, "a model to ask; repeat the flag for several")

    calibrate = add("calibrate", "fit a model's calibration on the built-in question bank")
    only = calibrate.add_mutually_exclusive_group().add_argument
    only("--quick", action="store_true", help="ask a short part of the bank")
    only("--list", action="store_true", help="show your track record and the calibrations in use")
    only("--refit", action="store_true", help="fit again, with your recorded truths; calls nothing")
    only("--reset", action="store_true", help="go back to the calibration that calibtui ships")
    _running_flags(calibrate, "the model to calibrate")


def _running_flags(command: argparse.ArgumentParser, model_purpose: str) -> None:
    add_models(command, model_purpose)
    option = command.add_argument
    option("--repeats", metavar="N", help="how often a run asks its question (default 5)")
    option("--runs", metavar="N", help="runs of each question on each model (default 1)")
    option("--no-search", action="store_true", help="ask the questions with web search off")
    option("--temperature", metavar="T", help="from 0 to 2; a low one makes repeats agree")
    add_max_tokens(command)
    add_max_cost(command)
    option("--concurrency", metavar="N", help="runs at a time (default 4; 2 for a local model)")
    option("--name", metavar="TEXT", help="ask afresh, keeping the replies under this name")
    calls = command.add_mutually_exclusive_group().add_argument
    calls("--estimate", action="store_true", help="show the time and the cost, and stop")
    calls("--stored", action="store_true", help="use the stored replies alone; calls nothing")
    option("-y", "--yes", action="store_true", help="do not ask before spending")
    option("--seed", metavar="N", help="chooses the fitting and test halves (default 0)")
    option("--report", metavar="FILE", help="also write a report: .html, or else Markdown")
    option("--force", action="store_true", help="replace the report if it exists")
    add_json(command)

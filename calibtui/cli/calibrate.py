"""`calibtui calibrate`"""

import argparse

from calibtui.cli.output import print_json
from calibtui.cli.study import Options, print_blocks, run_study
from calibtui.errors import InputError
from calibtui.plaintext import printable
from calibtui.store.calibrations import default_calibration
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import load_settings
from calibtui.study import learning
from calibtui.study.bank import bank
from calibtui.study.planning import BANK, bank_name
from calibtui.study.track_record import track_record
from calibtui.views.documents.session_json import SCHEMA
from calibtui.views.page import Block, Heading, Paragraph
from calibtui.views.study import calibrations as view
from calibtui.views.study.words import model_words


def run(args: argparse.Namespace) -> int:
    if not (args.list or args.refit or args.reset):
        options = Options(bank_name(args.quick), BANK, saved_as=BANK, is_brief=True)
        return run_study(bank(args.quick), options, args)
    if args.estimate or args.report:
        raise InputError("--estimate and --report are for a run of the bank. Leave them out.")
    settings = load_settings()
    named = [learning.label_of(typed, settings) for typed in args.model or ()]
    models = learning.with_their_panel(named)
    if args.reset:
        return _reset(models, args.json)
    with SessionStore() as store:
        return _refit(store, models, args.json) if args.refit else _list(store, models, args.json)


def _list(store: SessionStore, models: list[str], as_json: bool) -> int:
    record = track_record(store.with_truth())
    in_use = learning.calibrations_in_use([*models, *record.models])
    in_use = [each for each in in_use if each.model in models or not models]
    if as_json:
        print_json(
            {
                "schema": SCHEMA,
                "track_record": view.track_record_document(record),
                "default": view.calibration_document(default_calibration()),
                "calibrations": [
                    {
                        "model": each.model,
                        "origin": each.origin,
                        **view.calibration_document(each.calibration),
                    }
                    for each in in_use
                ],
            }
        )
        return 0
    blocks: list[Block] = [Heading("Your track record"), *view.track_record_blocks(record)]
    for each in in_use:
        blocks.append(Heading(f"{model_words(each.model)}: {each.origin}"))
        if each.origin == "default" and not models:
            blocks.append(Paragraph("It has no calibration of its own."))
        else:
            blocks += view.calibration_blocks(each.calibration)
    if not models:
        blocks += [
            Heading("Any other model: default"),
            *view.calibration_blocks(default_calibration()),
        ]
    print_blocks(blocks)
    return 0


def _refit(store: SessionStore, models: list[str], as_json: bool) -> int:
    fitted = learning.refit(store, models)
    if as_json:
        print_json({"schema": SCHEMA, "calibrations": list(map(view.calibration_document, fitted))})
    else:
        print(printable("\n".join(map(view.saved_words, fitted))))
    return 0


def _reset(models: list[str], as_json: bool) -> int:
    if not models:
        raise InputError(
            "Name the model to reset with --model. To see them: calibtui calibrate --list"
        )
    removed = {model: learning.reset(model) for model in models}
    if as_json:
        print_json({"schema": SCHEMA, "reset": [model for model in models if removed[model]]})
    else:
        print("\n".join(view.reset_words(model, removed[model]) for model in models))
    return 0

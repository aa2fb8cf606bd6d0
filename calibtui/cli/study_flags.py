"""The commands that measure predictions against known truths."""

from calibtui.cli.flags import AddCommand, add_id, add_json


def add_study_commands(add: AddCommand) -> None:
    truth = add("truth", "record a session's real answer, once it is known")
    add_id(truth)
    truth.add_argument("value", metavar="VALUE", help="the real answer")
    add_json(truth)

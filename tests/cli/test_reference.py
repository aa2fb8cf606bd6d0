"""The manual names everything that the commands take and print."""

import argparse
import re
from pathlib import Path

from calibtui.cli.parser import build_parser
from calibtui.method.assessment import Flag
from calibtui.reading.results import Reading
from calibtui.store.history import Entry
from calibtui.views.documents.session_json import entry_document, reading_document, session_document
from tests.replied import PROBE, concluded

DOCS = Path(__file__).parents[2] / "docs"
PAGES_OF_THEIR_OWN = {
    **dict.fromkeys(["truth", "study", "calibrate"], "study.md"),
    **dict.fromkeys(["export", "import"], "export.md"),
    **dict.fromkeys(["key", "models", "doctor"], "settings.md"),
}


def unmentioned(names, *pages):
    text = "".join((DOCS / page).read_text(encoding="utf-8") for page in pages)
    return [name for name in names if not re.search(rf"(?<![\w-]){name}(?![\w-])", text)]


def test_every_command_and_flag_is_in_the_manual():
    actions = build_parser()._actions
    (commands,) = (each.choices for each in actions if isinstance(each, argparse._SubParsersAction))
    assert unmentioned([f"`{name}" for name in commands], "commands.md") == []
    for name, command in commands.items():
        spellings = ("|".join(each.option_strings) for each in command._actions)
        flags = [f"(?:{either})" for either in spellings if either]
        pages = "commands.md", PAGES_OF_THEIR_OWN.get(name, "commands.md")
        assert unmentioned(flags, *pages) == [], name


def test_every_json_key_is_in_the_reference():
    session = session_document(concluded(["284"] * 3, probes={PROBE: "38"}))
    (model,) = session["models"]
    entry = entry_document(Entry(0, "id", "Why?", None, None, (), None, ""))
    keys = [*session, *model, *model["probes"][0], *entry, *reading_document(Reading())]
    assert unmentioned([f"`{key}`" for key in keys], "commands.md") == []


def test_every_flag_of_a_verdict_is_in_the_method():
    assert unmentioned([f"`{flag}`" for flag in Flag], "method.md") == []

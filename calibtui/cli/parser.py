"""Every command and flag. It imports nothing heavy, so that --help is instant."""

import argparse
import re

from calibtui import __version__
from calibtui.cli.flags import (
    AddCommand,
    add_base_url,
    add_id,
    add_json,
    add_max_cost,
    add_max_tokens,
    add_models,
)
from calibtui.cli.study_flags import add_study_commands

_KINDS = ("quantity", "exact", "text")
_BASES = ("estimated", "worked", "researched", "recalled")
_VERDICTS = ("supported", "unproven", "doubtful", "no_prediction", "unfinished")
_FORMATS = ("md", "json", "csv", "html")
_NEGATIVE = re.compile(r"-[$€£]?\.?\d")
_EXIT_CODES = """exit codes:
  0 supported   3 doubtful   4 no prediction   5 unproven
  1 failure     2 bad usage or input           130 interrupted"""


def build_parser(first_argument: str | None = None) -> argparse.ArgumentParser:
    """Where the first argument names a command, later groups of commands are left out."""
    parser = argparse.ArgumentParser(
        prog="calibtui",
        description="Find out how far to trust one LLM answer. With no command, opens the app.",
        epilog=_EXIT_CODES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument("--version", action="version", version=f"calibtui {__version__}")
    commands = parser.add_subparsers(dest="command", title="commands", metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        # Without abbreviations, a new flag can never change what an old script means.
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        # Before Python 3.14, argparse takes a claim of -1.6e-19 or -40°C for a flag.
        command._negative_number_matcher = _NEGATIVE
        return command

    for add_group in (_asking, _files, _sessions, add_study_commands, _set_up):
        add_group(add)
        if first_argument in commands.choices:
            break
    return parser


def _asking(add: AddCommand) -> None:
    ask = add("ask", "vet a question: ask it several times, and give a verdict")
    ask.add_argument("question", metavar="QUESTION", help="the question, or - to read it in")
    add_models(ask, "a model to ask; repeat the flag for a second opinion")
    _probe_flags(ask)
    option = ask.add_argument
    option("--repeats", metavar="N", help="how often to ask the question (default 5)")
    option("--claim", metavar="TEXT", help="the answer to be vetted; the model never sees it")
    option("--unit", metavar="U", help="the unit to answer in")
    option("--tolerance", metavar="T", help="2%% is relative, and 0.5 is absolute")
    option("--kind", type=str.lower, choices=_KINDS, help="how answers are compared")
    option("--basis", type=str.lower, choices=_BASES, help="what the answer rests on")
    option("--no-search", action="store_true", help="ask the question with web search off")
    option("--search-results", metavar="N", help="how many web results the topic has")
    option("--temperature", metavar="T", help="from 0 to 2; a low one makes repeats agree")
    add_max_tokens(ask)
    option("--reword", action="append", metavar="TEXT", help="spread the repeats over this too")
    option("--suggest-probes", action="store_true", help="have the model suggest probes first")
    _finishing_flags(ask)

    resume = add("resume", "finish a session, buying only its missing replies")
    add_id(resume)
    resume.add_argument("--more", type=int, default=0, metavar="N", help="add N repeats")
    add_models(resume, "add a model, for a second opinion")
    resume.add_argument(
        "--drop-model",
        action="append",
        metavar="PROVIDER:MODEL",
        help="go on without this model, such as one that was mistyped",
    )
    _probe_flags(resume)
    _finishing_flags(resume)


def _files(add: AddCommand) -> None:
    score = add("score", "assess replies collected elsewhere; calls no model, stores nothing")
    read = add("read", "show what the reader sees in each reply, as JSON Lines")
    for command in (score, read):
        command.add_argument(
            "file", metavar="FILE", help="JSON Lines, JSON, CSV or TSV; - is stdin"
        )
        command.add_argument("--question", metavar="TEXT", help="for a file that holds none")
        add_json(command)


def _sessions(add: AddCommand) -> None:
    history = add("history", "list past sessions, newest first")
    option = history.add_argument
    option("text", nargs="?", default="", metavar="TEXT", help="words to search for")
    option("--verdict", choices=_VERDICTS, help="only sessions with this verdict")
    option("--model", metavar="TEXT", help="only sessions that asked such a model")
    option("--since", metavar="DATE", help="only from this day on, as 2026-01-31")
    option("--until", metavar="DATE", help="only up to and including this day")
    option("--limit", type=int, metavar="N", help="at most N (default: 30, or all with --json)")
    add_json(history)

    show = add("show", "show a past session as its verdict was given")
    add_id(show)
    show.add_argument("--replies", action="store_true", help="print every reply in full")
    add_json(show)

    export = add("export", "write a session out, whole")
    add_id(export)
    export.add_argument("--format", choices=_FORMATS, help="default: the file's ending, or md")
    export.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    export.add_argument("--force", action="store_true", help="replace the file if it exists")

    restore = add("import", "restore a session from its JSON export")
    restore.add_argument("file", metavar="FILE", help="the export; - is stdin")
    add_json(restore)

    delete = add("delete", "delete a session, from every file that calibtui keeps")
    add_id(delete)
    prune = add("prune", "remove the replies that a provider's terms no longer let you keep")
    prune.add_argument("--list", action="store_true", help="only say which they are")
    for command in (delete, prune):
        command.add_argument("-y", "--yes", action="store_true", help="do not ask first")


def _set_up(add: AddCommand) -> None:
    key = add("key", "keep API keys in the system's keyring")
    key.add_argument("action", choices=("set", "list", "remove"))
    key.add_argument("endpoint", nargs="?", metavar="PROVIDER", help="or a named endpoint")
    add_json(key)

    models = add("models", "list the models that a provider offers")
    models.add_argument(
        "endpoint", nargs="?", metavar="PROVIDER", help="default: all that are set up"
    )
    add_base_url(models)
    add_json(models)

    doctor = add("doctor", "check the set-up, and say how to mend it")
    doctor.add_argument("--offline", action="store_true", help="contact no provider")
    add_json(doctor)

    completion = add("completion", "print a shell's completion script")
    completion.add_argument("shell", choices=("bash", "zsh", "fish"))


def _probe_flags(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--probe",
        action="append",
        metavar="TEXT",
        help="an easy, related question, asked with search off. {2021..2025} expands, "
        "and 'TEXT => 38' gives its true answer. It is a gate if it shares a name, a term or a "
        "year with the question",
    )
    command.add_argument(
        "--gate",
        action="append",
        metavar="TEXT",
        help="a probe that is a gate, whatever it shares with the question",
    )


def _finishing_flags(command: argparse.ArgumentParser) -> None:
    option = command.add_argument
    add_max_cost(command)
    option("--no-second-reading", action="store_true", help="leave what is unclear to you")
    option("--extract", action="store_true", help="let any model read what the reader cannot")
    option("--judge", action="store_true", help="let any model judge unclear pairs of answers")
    add_json(command)

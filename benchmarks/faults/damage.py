"""A damaged or newer database or settings file is named, and left byte for byte as it is."""

import shutil
import sqlite3
from contextlib import closing
from functools import partial

from benchmarks.faults.kills import EARLIER
from benchmarks.faults.models import ASK, Numbered
from benchmarks.faults.trial import Scenario, expect, expect_clean
from tests.fakes.server import FakeServer
from tests.process import ROOT, VERDICTS

_PAGE = 4096
_EXPORT = ROOT / "tests" / "store" / "fixtures" / "export-v1-short2.json"
_COMMANDS = [ASK, ("history",), ("import", _EXPORT), ("doctor", "--offline")]


def _rewritten(change):
    return lambda path, dice: path.write_bytes(change(path.read_bytes(), dice))


def _altered(statement):
    def alter(path, _):
        with closing(sqlite3.connect(path)) as connection:
            connection.execute(statement)

    return alter


DATABASES = {
    "noise": _rewritten(lambda sound, dice: dice.randbytes(len(sound))),
    "cut short": _rewritten(lambda sound, _: sound[: len(sound) // 2]),
    "first page only": _rewritten(lambda sound, _: sound[:_PAGE].ljust(len(sound), b"\0")),
    "text": _rewritten(lambda *_: b"My notes, saved over it by mistake.\n"),
    "one byte": _rewritten(lambda *_: b"x"),
    "another program's": _altered("PRAGMA application_id = 7"),
    "newer": _altered("PRAGMA user_version = 999"),
}
SETTINGS = {
    "noise": _rewritten(lambda _, dice: dice.randbytes(300)),
    "cut short": _rewritten(lambda sound, _: sound[: sound.index(b"127.0.0.1")]),
    "zeros": _rewritten(lambda sound, _: bytes(len(sound))),
    "wrong type": _rewritten(lambda sound, _: b'repeats = "five"\n' + sound),
    "newer": _rewritten(lambda sound, _: sound.replace(b"version = 1", b"version = 999")),
}


def spoilt_database(how, commands, trial):
    _refused(trial, "database", how, DATABASES[how], commands)


def spoilt_settings(how, commands, trial):
    _refused(trial, "settings", how, SETTINGS[how], commands)


def _refused(trial, which, how, spoil, commands):
    home = trial.home()
    with FakeServer("compatible", Numbered()) as server:
        home.use(server)
        _fill_history(home)
        path = getattr(home, which)
        spoil(path, trial.dice)
        before = path.read_bytes()
        for arguments in commands:
            ran = home.run(*arguments, given="sk-new-0123456789")
            said, case = "".join((ran.out + ran.err).split()), f"{arguments[0]}, {which}: {how}"
            expect(path.read_bytes() == before, f"the file to be untouched ({case})", ran.err)
            expect_clean(ran, 1, 2)
            expect(str(path) in said, f"the file to be named ({case})", ran)
            expect(how != "newer" or "newer" in said, f"the cause to be named ({case})", ran)
            trial.counts[f"refusals that left the {which} untouched"] += 1
    expect(not server.requests, "nothing to be bought")


def one_bad_page(trial):
    """Damage deep in the file shows only to a command that reaches it."""
    home = trial.home()
    with FakeServer("compatible", Numbered()) as server:
        home.use(server)
        _fill_history(home)
        content = bytearray(home.database.read_bytes())
        start = trial.dice.randrange(_PAGE, len(content), _PAGE)
        content[start : start + _PAGE] = trial.dice.randbytes(_PAGE)
        home.database.write_bytes(content)
        for arguments in [("history", "hours"), ASK]:
            before = home.database.read_bytes()
            ran = home.run(*arguments)
            expect_clean(ran, 1, *VERDICTS)
            if ran.code == 1:
                expect(str(home.database) in ran.err, "the file to be named", ran.err)
                expect(home.database.read_bytes() == before, "the file to be untouched", ran.err)
    trial.counts["databases with one bad page, and no crash"] += 1


def _fill_history(home):
    shutil.copy(EARLIER, home.database)
    home.database.chmod(0o600)
    # Once opened, it is in the journal mode of a database in use.
    home.sessions()


_READ_SETTINGS = [ASK, ("key", "set", "openai"), ("doctor", "--offline")]
SCENARIOS = [
    Scenario(
        "damage",
        [
            *(partial(spoilt_database, how, _COMMANDS) for how in DATABASES),
            *(partial(spoilt_settings, how, _READ_SETTINGS) for how in SETTINGS),
            *[one_bad_page] * 8,
        ],
        [
            partial(spoilt, how, [ASK])
            for spoilt in (spoilt_database, spoilt_settings)
            for how in ("cut short", "newer")
        ],
    )
]

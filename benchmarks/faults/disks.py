"""A full disk and a read-only home: the verdict is shown, with a warning and an export."""

import os
import re
import shutil
import subprocess
from contextlib import contextmanager, suppress
from functools import partial

from benchmarks.faults.models import ASK, CALLS, QUESTION, Numbered, stored_numbers
from benchmarks.faults.trial import Scenario, expect, expect_clean
from tests.fakes.server import FakeServer
from tests.process import VERDICTS, ended, wait_for
from tests.terminal import CTRL_Q, ENTER, in_terminal

_NO_OVERRIDE = "-dac_override,-dac_read_search"


@contextmanager
def full_disk(trial, home):
    """Gives the function that fills it. Where no disk can be mounted, files are capped instead."""
    home.path.mkdir(mode=0o700)
    mount = ["mount", "-t", "tmpfs", "-o", "size=1m,mode=700", "tmpfs", home.path]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        trial.counts["full disk, by a cap on file size"] += 1
        # Python would cache half a module, and fail on it ever after.
        home.variables["PYTHONDONTWRITEBYTECODE"] = "1"
        yield partial(_cap_files, home)
        return
    trial.counts["full disk"] += 1
    try:
        yield partial(_fill, home)
    finally:
        subprocess.run(["umount", home.path], check=True)


def _fill(home, process=None):
    with suppress(OSError), (home.path / "filler").open("wb", buffering=0) as filler:
        while filler.write(bytes(4096)):
            pass


def _cap_files(home, process=None):
    import resource

    # Room for an export, but not for the database's log.
    cap = 20_000
    if process and hasattr(resource, "prlimit"):
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (cap, cap))
    home.limit("FSIZE", cap)


@contextmanager
def read_only(trial, home):
    def close():
        for path in [*home.path.rglob("*"), home.path]:
            path.chmod(0o500 if path.is_dir() else 0o400)
        if os.geteuid() == 0:
            home.launcher = ["setpriv", "--bounding-set", _NO_OVERRIDE, "--inh-caps", _NO_OVERRIDE]

    trial.counts["read-only home"] += 1
    yield close


def from_the_start(disk, has_history, trial):
    home = trial.home()
    with disk(trial, home) as spoil, FakeServer("compatible", Numbered()) as server:
        home.use(server)
        earlier = home.run(*ASK, "--json").json["id"] if has_history else None
        spoil()
        _expect_rescue(trial, home.run(*ASK, "--json"))
        if earlier:
            expect_clean(home.run("show", earlier), *VERDICTS)
            trial.counts["earlier sessions still shown"] += 1


def fills_in_mid_run(trial):
    home, numbered = trial.home(), Numbered(free=2)
    with full_disk(trial, home) as fill, FakeServer("compatible", numbered) as server:
        home.use(server)
        with home.start(*ASK, "--json") as process:
            wait_for(lambda: [len(each.replies) for each in home.sessions()] == [2], "two replies")
            fill(process)
            numbered.release.set()
            _expect_rescue(trial, ended(process))
        expect(len(home.sessions()[0].replies) >= 2, "what was stored to stay")


def in_the_app(disk, trial):
    home = trial.home()
    with disk(trial, home) as spoil, FakeServer("compatible", Numbered()) as server:
        home.use(server)
        spoil()
        with in_terminal(home) as terminal:
            terminal.vet(QUESTION)
            terminal.see("● Verdict")
            terminal.see("Not saved")
            terminal.type("e", to_see="CSV")
            terminal.type(f"\x1b[B\x1b[B{ENTER}", to_see=".json")
            terminal.type(ENTER)
            (export,) = terminal.until(lambda: [*home.folder.glob("calibtui-*.json")], "the export")
            terminal.type(CTRL_Q)
            expect(terminal.exit_code() == 0, "a clean exit", terminal.text)
    _expect_import(trial, export)


def _expect_rescue(trial, ran):
    expect_clean(ran, *VERDICTS)
    expect(ran.json["verdict"], "a verdict", ran.out)
    expect("not being saved" in ran.err, "a warning", ran.err)
    advice = re.search(r"calibtui import (.+)", ran.err)
    expect(advice, "a way to keep the session", ran.err)
    _expect_import(trial, advice[1])


def _expect_import(trial, export):
    elsewhere = trial.home("elsewhere")
    expect_clean(elsewhere.run("import", export), 0)
    (session,) = elsewhere.sessions()
    expect(session.finished and len(stored_numbers(session)) == CALLS, "a whole export", session)
    trial.counts["verdicts shown, exported and imported"] += 1


SCENARIOS = [
    Scenario(
        "disks",
        [
            *(
                partial(from_the_start, disk, has_history)
                for disk in (full_disk, read_only)
                for has_history in (False, True)
            ),
            fills_in_mid_run,
            *(partial(in_the_app, disk) for disk in (full_disk, read_only)),
        ],
        [fills_in_mid_run, partial(from_the_start, read_only, False)],
    )
]

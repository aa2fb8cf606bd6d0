"""What only a process of its own can show: signals, pipes and imports."""

import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from tests import commands
from tests.commands import COMMAND, TYPICAL, WAIT, at, finished_process, running_process, scripted
from tests.fakes.server import FakeServer, Turn
from tests.replied import HOURS

calibtui = commands.calibtui
posix = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and pipes")
ROW = json.dumps({"question": HOURS, "answers": [284] * 5}) + "\n"


def id_once_shown(process, progress):
    """The session's id, once the run has told of that much progress."""
    session_id = None
    for line in process.stderr:
        session_id = line.split()[1].rstrip(":") if line.startswith("Session") else session_id
        if line.startswith(progress):
            return session_id
    pytest.fail(f"The run ended before {progress}")


@posix
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", 130), ("SIGKILL", -9)])
def test_stopped_run_keeps_what_was_shown_and_resumes(calibtui, name, code):
    release = threading.Event()
    with FakeServer(
        "compatible", scripted(TYPICAL, TYPICAL, Turn(TYPICAL, hold=release))
    ) as server:
        with running_process("ask", HOURS, *at(server)) as process:
            session_id = id_once_shown(process, "[2/5]")
            rival = calibtui("resume", session_id)
            process.send_signal(getattr(signal, name))
            rest = process.stderr.read()
            assert (process.wait(WAIT), process.stdout.read()) == (code, "")
        assert (rival.code, "another calibtui" in rival.err) == (1, True)
        assert "Traceback" not in rest and ("Kept 2 of 5" in rest) == (code == 130)
        release.set()
        resumed = calibtui("resume", session_id, "--json")
    assert (resumed.model["answers"], "3 calls" in resumed.err) == ([284] * 5, True)


@posix
@pytest.mark.parametrize("flags", [["--json"], []])
def test_closed_pipe_ends_quietly_and_never_as_supported(tmp_path, flags):
    (tmp_path / "rows").write_text(ROW * 2000)
    with running_process("score", str(tmp_path / "rows"), *flags) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait(WAIT)) == ("", 141)


@posix
def test_closed_streams_leave_the_exit_code():
    closed = subprocess.run(
        ["sh", "-c", '"$@" >&- 2>&-', "sh", *COMMAND, "score", "-"], input=ROW.encode()
    )
    assert closed.returncode == 5


def test_standard_input_scores_on_an_ascii_terminal():
    ran = finished_process("score", "-", input=ROW, env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (ran.code, ran.err, "5 of 5 agree" in ran.out) == (5, "", True)


def test_ask_reads_its_question_from_standard_input_and_never_imports_textual():
    with FakeServer("compatible", scripted()) as server:
        profiled = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
        ran = finished_process("ask", "-", *at(server), input="How many hours?", env=profiled)
    imported = {line.rpartition("|")[2].strip() for line in ran.err.splitlines()}
    assert (ran.code, "rich" in imported, "textual" in imported) == (5, True, False)
    assert server.requests[0].prompt.startswith("How many hours?")


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp1252", "cp437"])
def test_no_mark_turns_into_that_of_unproven(encoding):
    row = {"question": "How many hours is the season", "answers": [284, 284, 284, 910, 91]}
    row["probes"] = [{"text": "What is 6 times 7", "reply": "Answer: 42", "truth": "42"}]

    def printed(encoding):
        environment = {**os.environ, "PYTHONIOENCODING": encoding}
        options = {"input": json.dumps(row), "env": environment, "errors": "replace"}
        return finished_process("score", "-", **options).out

    whole, plain = printed("utf-8"), printed(encoding)
    assert ("✓ correct" in whole, "✗ Doubtful" in whole) == (True, True)
    assert ("+ correct" in plain, "x Doubtful" in plain) == (True, True)
    assert plain.count("?") == whole.count("?")

"""Past a limit, the real process refuses in a few clear words, under a cap on its memory."""

import itertools
import json
import os
import threading
from contextlib import contextmanager, suppress

import pytest

from calibtui.loading.source import MAX_FILE_BYTES, MAX_REPEATS
from tests.fakes.server import FakeServer

ASK = ("ask", "How many goals in 2023?")
DIGITS = "1" * 100_000


def assert_refused(ran, cause, code=2):
    assert not ran.crashed, ran.err[-2000:]
    assert ran.code == code, ran.err[-2000:]
    message = ran.err.splitlines()[-1]
    assert cause in message
    assert len(message) < 500


@contextmanager
def endless(start, piece):
    """A pipe that never runs dry."""
    reading, writing = os.pipe()

    def write():
        with suppress(BrokenPipeError), os.fdopen(writing, "wb") as pipe:
            pipe.writelines(itertools.chain([start], itertools.repeat(piece * 10_000)))

    writer = threading.Thread(target=write)
    writer.start()
    with os.fdopen(reading, "rb") as pipe:
        yield pipe
    writer.join()


@pytest.fixture
def server(capped):
    with FakeServer("compatible", lambda _: "284") as server:
        capped.use(server)
        yield server
    assert not server.requests


TYPED = {
    "range": (["--probe", "In {1..999999999}?"], "limit is 50"),
    "long range": (["--probe", f"In {{1..{DIGITS[:40_000]}}}?"], "range"),
    "product": (["--probe", "{a,b}" * 9_000], "limit is 50"),
    "nested": (["--probe", "{a," * 8_000 + "{1..99}" + "}" * 8_000], "limit is 50"),
    "truths": (["--probe", "When? => {1..999999999}"], "limit is 50"),
    "many probes": ([f"--probe=Who is number {n}?" for n in range(1_000)], "limit is 50"),
    "repeats": (["--repeats", "999999999"], "3 to 100"),
    "long repeats": (["--repeats", DIGITS], "3 to 100"),
    "tolerance": (["--tolerance", DIGITS + "x"], "tolerance"),
    "spaced tolerance": (["--tolerance", "1" + " " * 100_000 + "x"], "tolerance"),
    "cost": (["--max-cost", DIGITS], "dollars"),
    "results": (["--search-results", DIGITS], "search results"),
    "temperature": (["--temperature", DIGITS], "temperature"),
    "claim": (["--claim", DIGITS], "limit is 50,000"),
    "unit": (["--unit", DIGITS], "too long"),
    "model": (["--model", "work:" + DIGITS], "name"),
    "provider": (["--model", "x" * 100_000], "x"),
    "address": (["--base-url", "http://127.0.0.1:1/" + DIGITS], "URL"),
}


@pytest.mark.parametrize(("flags", "cause"), TYPED.values(), ids=TYPED)
def test_oversized_option_is_refused_before_any_call(capped, server, flags, cause):
    assert_refused(capped.run(*ASK, *flags), cause)


@pytest.mark.parametrize("piece", [b"why ", b"why?\n", b"\n", "😀".encode()])
def test_endless_question_is_refused_as_a_question(capped, server, piece):
    with endless(b"", piece) as pipe:
        assert_refused(capped.run("ask", "-", stdin=pipe), "50,000")


def test_resume_refuses_a_billion_more_repeats(capped):
    with FakeServer("compatible", lambda _: "284") as server:
        capped.use(server)
        session = capped.run(*ASK, "--json").json["id"]
        assert_refused(capped.run("resume", session, "--more", 10**9), "100")


ROW = b'{"question": "How many?", "truth": 1, "reply": "1", "answers": ['
STREAMS = {
    "one line": (ROW, b"1, ", "limit"),
    "one document": (b"[\n", b'"' + b"a" * 200 + b'",\n', "limit"),
    "one wide document": (b"[\n", ('"😀' + "a" * 200 + '",\n').encode(), "limit"),
    "open quote": (b'question,reply,answer,truth\n"', b"a" * 200 + b"\n", "line 2"),
    "zeros": (b"", b"\0", "binary"),
}
FILE_COMMANDS = ["score", "read", "study", "import"]


def with_commands(shapes):
    """`read` and `study` share the loader of `score`, so the first shape does for them."""
    first = next(iter(shapes))
    return [*itertools.product(["score", "import"], shapes), ("read", first), ("study", first)]


@pytest.mark.parametrize(("command", "shape"), with_commands(STREAMS))
def test_endless_input_is_refused(capped, command, shape):
    start, piece, cause = STREAMS[shape]
    with endless(start, piece) as pipe:
        ran = capped.run(command, "-", stdin=pipe)
    assert_refused(ran, "limit" if (command, shape) == ("import", "open quote") else cause)


FILES = {
    "nested lists": (lambda: ROW + b"[" * 10**5 + b"]" * 10**5 + b"]}", "nest"),
    "nested objects": (lambda: b'{"a":\n ' * 10**5 + b"1" + b"}" * 10**5, "nest"),
    "many values": (lambda: ROW + b"[]," * 4_000_000 + b"1]}", "values"),
}


@pytest.mark.parametrize(("command", "shape"), with_commands(FILES))
def test_json_that_would_swell_is_refused(capped, tmp_path, command, shape):
    content, cause = FILES[shape]
    (path := tmp_path / "rows.json").write_bytes(content())
    assert_refused(capped.run(command, path), cause)


@pytest.mark.parametrize("command", FILE_COMMANDS)
def test_huge_file_is_refused_unread(capped, tmp_path, command):
    with (path := tmp_path / "huge.jsonl").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    assert_refused(capped.run(command, path), "1,000,000,000 bytes")


def test_row_with_too_many_repeats_is_refused(capped):
    row = {"question": "How many?", "answers": [1] * (MAX_REPEATS + 1)}
    assert_refused(capped.run("score", "-", given=json.dumps(row)), "10,000")


@pytest.mark.parametrize("content", ["# note\n" * 200_000, "a = " + "[" * 100_000], ids=len)
def test_huge_or_deep_settings_are_named(capped, content):
    capped.write_settings(content)
    assert_refused(capped.run(*ASK), "settings.toml", code=1)

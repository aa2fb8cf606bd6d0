"""A planted key reaches its provider, and no file or output."""

import json
import shutil
import socket
import tempfile
import traceback
from contextlib import aclosing

import pytest

from calibtui.accounts.models import choose_model
from calibtui.providers.catalog import PROVIDERS
from calibtui.providers.http_provider import HttpProvider
from calibtui.providers.interface import ProviderError, Request
from calibtui.providers.keys import given_key
from calibtui.providers.transport.secrecy import HIDDEN
from calibtui.store.settings import Settings
from tests.commands import at
from tests.commands import calibtui as calibtui
from tests.fakes.keyrings import LockedKeyring, MemoryKeyring
from tests.fakes.keyrings import use_keyring as use_keyring
from tests.fakes.server import DIALECTS, FAULTS, FakeServer, Raw, Turn
from tests.privacy.planted import KEY, leaks

ASK = ("ask", "How many goals in 2023?", "--repeats", "3")
ECHO = f"Your key is {KEY}."
STREAM = {"Content-Type": "text/event-stream"}


@pytest.fixture
def run(calibtui, tmp_path, monkeypatch):
    """The command, with the key planted. It fails on a leak after any run."""
    for info in PROVIDERS.values():
        for variable in info.key_variables:
            monkeypatch.setenv(variable, KEY)
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)

    def checked(*arguments):
        ran = calibtui(*arguments)
        assert not leaks(tmp_path, ran.out, ran.err), arguments
        return ran

    return checked


def show_everything(run):
    """Whatever the history holds, in every form. Gives the number of sessions."""
    entries = run("history", "--json").json
    for entry in entries:
        run("show", entry["id"], "--replies")
        for form in ("md", "json", "csv", "html"):
            assert run("export", entry["id"], "--format", form).code == 0
    return len(entries)


def echoes(dialect):
    """Every place in which a server might repeat the key."""
    error = {"error": {"message": ECHO, "type": KEY, "code": KEY, "status": KEY, "param": KEY}}
    link = f"https://example.com/?key={KEY}"
    page = f"<html><title>{ECHO}</title></html>".encode()
    for status in (200, 400, 401, 402, 403, 404, 408, 413, 429, 500, 503):
        yield Raw(error, status, {"Retry-After": "0", "X-Request-Id": KEY})
    for status in (200, 403, 502):
        yield Raw(page, status, {"Content-Type": "text/html"})
    yield Raw(ECHO.encode(), 400)
    yield Raw({"detail": [{"msg": ECHO, "input": KEY}]}, 422)
    yield Raw(status=302, headers={"Location": link})
    yield Raw(status=302, headers={"Location": f"https://{KEY}.example.com/"})
    yield Raw(headers={f"{KEY}-cache": "HIT"})
    yield Raw(headers={f"Bad {KEY}": "header"})
    yield Raw(b"x", headers={"Content-Encoding": f"gzip, {KEY}"})
    yield Raw(dialect.frame(error), headers=STREAM)
    yield Raw(f'data: {{"text": "{ECHO}\n\n'.encode(), headers=STREAM)
    # The key lies across the point at which a quotation is cut.
    yield Raw({"error": {"message": "a " * 110 + KEY}}, 400)
    for fault in FAULTS:
        if fault != "trickle":
            yield Turn(ECHO * 3, fault=fault, retry_after=0)
    yield Turn(f"{ECHO}\nAnswer: {KEY}", searched=True, sources=(link,), truncated=True)


async def all_that_is_said(provider):
    """What a call streams and gives, or its error with all its causes."""
    pieces = []
    try:
        outcome = repr(await provider.complete(Request("How many?", search=True), pieces.append))
    except ProviderError as error:
        outcome = "".join(traceback.format_exception(error))
    return "".join(pieces) + outcome


@pytest.mark.parametrize("name", DIALECTS)
async def test_no_error_path_of_a_provider_repeats_the_key(tmp_path, name):
    said = []
    with FakeServer(name, None, key=KEY) as server:
        label = f"{name.partition('-')[0]}:fake"
        model = choose_model(label, Settings(), base_url=server.base_url)
        for echo in echoes(server.dialect):
            server.script = lambda _, echo=echo: echo
            # A new one each time, since a provider adapts its requests to a rejection.
            async with aclosing(HttpProvider(model, given_key(KEY), silence=0.5)) as provider:
                said.append(await all_that_is_said(provider))
    assert sum(HIDDEN in each for each in said) > 10
    assert not leaks(tmp_path, *said)


@pytest.mark.parametrize("status", [400, 401, 503])
def test_failed_run_keeps_and_shows_no_key(run, status):
    with FakeServer("openai", lambda _: Raw({"error": {"message": ECHO}}, status)) as server:
        assert run(*ASK, *at(server, "openai:fake")).code == 1
    show_everything(run)


@pytest.mark.parametrize("name", DIALECTS)
def test_no_field_of_a_good_reply_carries_the_key(run, name):
    """The model's version, a source's title and the like are the server's words too."""
    dialect = DIALECTS[name]

    def script(request):
        turn = Turn(f"{ECHO} 284", searched=True, sources=(f"https://example.com/{KEY}",))
        body = b"".join(dialect.frames(turn, request))
        return Raw(body.replace(b"A page", KEY.encode()).replace(b"fake", KEY.encode()))

    with FakeServer(name, script) as server:
        ran = run(*ASK, *at(server, f"{name.partition('-')[0]}:fake"), "--json")
    assert ran.json["calls_missing"] == 0
    assert HIDDEN in run("export", ran.json["id"], "--format", "json").out


def test_no_command_repeats_the_key(run, home, tmp_path, monkeypatch, use_keyring):
    keyring = use_keyring(MemoryKeyring())
    row = {"question": "How many goals?", "truth": 284, "reply": "284", "answers": [284] * 3}
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    (tmp_path / "known.jsonl").write_text(json.dumps({"question": "How many?", "truth": 284}))
    with FakeServer("openai", lambda _: f"{ECHO}\nAnswer: 284", models=["fake", KEY]) as server:
        model = at(server, "openai:fake")
        monkeypatch.setenv("OPENAI_BASE_URL", server.base_url)
        for info in PROVIDERS.values():
            for variable in set(info.key_variables) - {"OPENAI_API_KEY"}:
                monkeypatch.delenv(variable)
        monkeypatch.setattr("calibtui.cli.key._read_key", lambda _: KEY)
        session = run(*ASK, *model, "--extract", "--judge", "--json").json["id"]
        for arguments in [
            (*ASK, *model, "--suggest-probes"),
            ("resume", session, "--more", 2),
            ("truth", session, "284"),
            ("export", session, "-o", "session.json"),
            ("import", "session.json"),
            ("score", "rows.jsonl"),
            ("read", "rows.jsonl"),
            ("study", "known.jsonl", *model, "--yes", "--report", "report.html"),
            ("calibrate", *model, "--quick", "--estimate"),
            ("calibrate", "--list"),
            ("key", "set", "openai"),
            ("key", "list"),
            ("key", "list", "--json"),
            ("models",),
            ("models", "openai", "--json"),
            ("doctor",),
            ("doctor", "--json"),
            ("key", "remove", "openai"),
            ("completion", "bash"),
        ]:
            ran = run(*arguments)
            assert ran.code != 2, (arguments, ran.err)
            assert arguments[:2] != ("key", "set") or KEY in keyring.entries.values()
        assert show_everything(run)
        server.key = "another"
        assert run("models").code == run("doctor").code == 1
        assert run("delete", session).code == 0
        use_keyring(LockedKeyring())
        assert run("key", "set", "openai").code == 1


def test_unreachable_server_is_reported_without_the_key(run):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{unheard.getsockname()[1]}/v1"
        assert run(*ASK, "--model", "openai:fake", "--base-url", address).code == 1


@pytest.mark.parametrize("spoilt", [f"{KEY}\nmore", f"“{KEY}”", f"Bearer {KEY}", KEY * 400])
def test_key_that_cannot_be_sent_is_not_quoted(run, monkeypatch, spoilt):
    monkeypatch.setenv("OPENAI_API_KEY", spoilt)
    with FakeServer("openai", lambda _: "284") as server:
        assert run(*ASK, *at(server, "openai:fake")).code == 2
    assert run("doctor", "--offline").code == 1


@pytest.mark.parametrize("address", [f"http://me:{KEY}@127.0.0.1:1", f"http://127.0.0.1:1?k={KEY}"])
def test_key_in_an_address_is_not_quoted(run, address):
    assert run(*ASK, "--model", "compatible:fake", "--base-url", address).code == 2


@pytest.mark.parametrize(
    "line", ['api_key = "{}"', "api_key = {}", "{} = 1", '[endpoints.a]\nkey_variable = "{}"']
)
def test_key_put_in_the_settings_is_not_quoted(calibtui, home, tmp_path, line):
    home.mkdir()
    (home / "settings.toml").write_text(line.format(KEY))
    runs = [calibtui("key", "list"), calibtui("doctor", "--offline")]
    shutil.rmtree(home)
    assert all(ran.code for ran in runs)
    assert not leaks(tmp_path, *(ran.out + ran.err for ran in runs))


def test_the_search_finds_a_key_that_is_there(tmp_path):
    (tmp_path / "file").write_text(f"...{KEY[5:15]}...")
    assert leaks(tmp_path, KEY.upper(), "clean") == [tmp_path / "file", KEY.upper()]

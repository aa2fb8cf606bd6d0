"""The only connections are to the chosen provider and the model hub.

Python's audit hook reports each look-up and connection, in the process and in its children.
"""

import json
import os

import pytest

from tests.fakes.server import PROVIDERS, FakeServer, Turn
from tests.process import VERDICTS

ASK = ("ask", "How many goals in 2023?", "--repeats", "3", "--json")
HOOK = """
import json, os, sys

def audit(event, arguments):
    if event in ("socket.connect", "socket.sendto", "socket.sendmsg"):
        address = arguments[1]
    elif event.startswith(("socket.getaddr", "socket.gethostby", "socket.getname")):
        address = arguments[:2]
    else:
        return
    if address:
        with open(os.environ["CONNECTIONS"], "a") as log:
            print(json.dumps(address[:2], default=bytes.decode), file=log)

sys.addaudithook(audit)
"""


@pytest.fixture
def reached(user, tmp_path):
    """Gives the addresses that were reached since it was last called."""
    (tmp_path / "sitecustomize.py").write_text(HOOK)
    (log := tmp_path / "connections").touch()
    user.variables["PYTHONPATH"] += f"{os.pathsep}{tmp_path}"
    user.variables["CONNECTIONS"] = str(log)

    def addresses():
        lines = log.read_text().splitlines()
        log.write_text("")
        return {tuple(json.loads(line)) for line in lines}

    return addresses


@pytest.mark.parametrize("provider", PROVIDERS)
def test_run_reaches_its_provider_alone(user, reached, provider):
    """Though every provider has a key, prices are looked up, and the reply cites a page."""
    with FakeServer("compatible", None) as cited:
        turn = Turn(f"284, says {cited.base_url}", searched=True, sources=(cited.base_url,))
        with FakeServer(provider, lambda _: turn) as server:
            ran = user.run(*ASK, "--model", f"{provider}:fake", "--base-url", server.base_url)
    assert ran.code in VERDICTS
    assert reached() == {("127.0.0.1", server.port)}


def test_commands_that_call_no_model_reach_nothing(user, reached):
    row = {"question": "How far?", "truth": "2 km", "reply": "2 km", "answers": ["2 km"] * 3}
    (user.folder / "rows.jsonl").write_text(json.dumps(row))
    with FakeServer("compatible", lambda _: "284") as server:
        user.use(server)
        session = user.run(*ASK).json["id"]
        assert reached()
        for arguments in [
            ("score", "rows.jsonl"),
            ("read", "rows.jsonl"),
            ("study", "rows.jsonl"),
            ("history",),
            ("show", session),
            ("export", session, "-o", "session.html"),
            ("export", session, "-o", "session.json"),
            ("import", "session.json"),
            ("doctor", "--offline"),
        ]:
            ran = user.run(*arguments)
            assert ran.code in VERDICTS, ran
            assert not reached(), arguments


def test_app_reaches_nothing_until_the_run_and_then_its_provider(user, reached):
    from tests.terminal import CTRL_N, CTRL_Q, ENTER, in_terminal

    with FakeServer("compatible", lambda _: "284") as server:
        user.use(server)
        with in_terminal(user) as terminal:
            terminal.see("Tolerance")
            terminal.paste(ASK[1], to_see=ASK[1])
            terminal.type(CTRL_N, to_see="New probe")
            terminal.type(CTRL_N, to_see="Nothing has been sent")
            assert not reached()
            terminal.type(ENTER, to_see="● Verdict")
            terminal.type(CTRL_Q)
            assert terminal.exit_code() == 0
    assert reached() == {("127.0.0.1", server.port)}


def test_embedded_model_reaches_the_hub_once_and_then_nothing(user, reached):
    from tests.hub import tiny_hub

    with tiny_hub(user) as hub:
        assert user.run(*ASK, "--model", "local").code in VERDICTS
        assert reached() == {("127.0.0.1", hub.server_port)}
        assert user.run(*ASK, "--model", "local").code in VERDICTS
        assert not reached()

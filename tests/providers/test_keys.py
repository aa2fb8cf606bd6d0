import os
import subprocess
import sys
from pathlib import Path

import pytest
from keyring.backends import chainer, null

from calibtui.errors import InputError
from calibtui.providers import vault
from calibtui.providers.keys import find_key, forget_key, given_key, keep_key
from tests.fakes import keyrings
from tests.fakes.keyrings import HangingKeyring, LockedKeyring, MemoryKeyring, PlaintextKeyring

use_keyring = keyrings.use_keyring
pytestmark = pytest.mark.usefixtures("use_keyring")
VARIABLES = ("FIRST_API_KEY", "SECOND_API_KEY")


def python(script, **environment):
    return subprocess.run(
        [sys.executable, "-c", script],
        env=os.environ | environment,
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        timeout=60,
        check=True,
    ).stdout.strip()


def test_environment_beats_this_process_which_beats_the_keyring(use_keyring, monkeypatch):
    ring = use_keyring(MemoryKeyring())
    ring.entries["calibtui", "a"] = "saved"
    assert find_key("a", VARIABLES).origin == "the keyring"
    keep_key("a", "given")
    ring.entries["calibtui", "a"] = "saved"
    monkeypatch.setenv("FIRST_API_KEY", "  ")
    assert find_key("a", VARIABLES).secret == "given"
    monkeypatch.setenv("SECOND_API_KEY", " second\n")
    key = find_key("a", VARIABLES)
    assert (key.secret, key.origin) == ("second", "the SECOND_API_KEY variable")
    assert "SECOND_API_KEY" in key.replace_hint


def test_key_stays_out_of_its_repr():
    assert "planted" not in repr(given_key("planted"))


@pytest.mark.parametrize(
    "secret", ["planted\r\nX: y", "planted key", "“planted”", "planted" * 2000]
)
def test_key_that_cannot_be_a_header_is_refused_unseen(secret, monkeypatch):
    monkeypatch.setenv("FIRST_API_KEY", secret)
    with pytest.raises(InputError, match="FIRST_API_KEY") as raised:
        find_key("a", VARIABLES)
    assert "planted" not in str(raised.value)


def test_saved_key_outlives_the_process_until_it_is_removed(use_keyring):
    ring = use_keyring(MemoryKeyring())
    keep_key("a", "\ufeffsecret\r\n")
    use_keyring(ring)
    assert find_key("a", ()).secret == "secret"
    assert find_key("b", ()) is None
    assert (forget_key("a"), forget_key("a")) == (True, False)
    assert find_key("a", ()) is None


@pytest.mark.parametrize(
    ("backend", "why"),
    [
        (None, "no secure keyring"),
        (null.Keyring(), "no secure keyring"),
        (PlaintextKeyring(), "no secure keyring"),
        (LockedKeyring(), "locked"),
    ],
)
def test_key_that_no_keyring_will_hold_works_until_exit(use_keyring, backend, why):
    use_keyring(backend)
    with pytest.raises(vault.VaultError, match=why) as raised:
        keep_key("a", "planted")
    assert "planted" not in str(raised.value)
    assert find_key("a", ()).secret == "planted"
    assert not getattr(backend, "entries", None)


def test_chain_of_keyrings_never_falls_back_to_plain_text(use_keyring, monkeypatch):
    plain = PlaintextKeyring()
    monkeypatch.setattr(chainer.ChainerBackend, "backends", [plain, LockedKeyring()])
    use_keyring(chainer.ChainerBackend())
    with pytest.raises(vault.VaultError, match="locked"):
        keep_key("a", "secret")
    assert not plain.entries


def test_hanging_keyring_is_waited_for_once_and_used_when_it_wakes(use_keyring, monkeypatch):
    ring = use_keyring(HangingKeyring())
    ring.entries["calibtui", "a"] = "secret"
    with monkeypatch.context() as patch:
        patch.setattr(vault, "PATIENCE", 0.05)
        for _ in range(3):
            with pytest.raises(vault.VaultError, match="did not answer"):
                find_key("a", ())
    ring.unlocked.set()
    vault._stuck.join()
    assert ring.reads == 1
    assert find_key("a", ()).secret == "secret"


def test_hanging_keyring_does_not_hold_up_the_exit():
    script = (
        "import keyring; from tests.fakes.keyrings import HangingKeyring, vault\n"
        "keyring.set_keyring(HangingKeyring()); vault.PATIENCE = 0.05\n"
        "try: vault.read('a')\n"
        "except vault.VaultError as error: print(error)"
    )
    assert "did not answer" in python(script)


def test_key_in_the_environment_never_loads_the_keyring():
    script = (
        "import sys; from calibtui.providers.keys import find_key\n"
        "print(find_key('a', ['A_KEY']).secret, 'keyring' in sys.modules)"
    )
    assert python(script, A_KEY="secret") == "secret False"

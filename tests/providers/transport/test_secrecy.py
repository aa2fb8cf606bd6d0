import pytest

from calibtui.providers.transport.secrecy import HIDDEN, ScrubbedStream, Scrubber
from tests.providers.calling import SECRET


@pytest.mark.parametrize(
    "echo", [SECRET, SECRET[:24], f"{SECRET[:8]}*****{SECRET[-4:]}", f"sk-...{SECRET[-4:]}"]
)
def test_key_is_hidden_in_a_reply_wherever_it_is_split(echo):
    text = f"Key {echo} is yours"
    for cut in range(len(text)):
        pieces = []
        stream = ScrubbedStream(Scrubber(SECRET), pieces.append)
        stream.write(text[:cut])
        stream.write(text[cut:])
        stream.flush()
        assert "".join(pieces) == f"Key {HIDDEN} is yours"


@pytest.mark.parametrize("echo", [SECRET[-4:], f"xxxx{SECRET[-4:]}", SECRET[:7], SECRET[12:22]])
def test_any_fragment_is_hidden_in_an_error(echo):
    assert Scrubber(SECRET).complaint(f"Bad key: ****{echo}.") == f"Bad key: ****{HIDDEN}."


@pytest.mark.parametrize(
    "secret", ["1", "1234", "none", "sk-test-12345678", "123456-abc-1234", "k" + "0" * 20]
)
def test_answer_that_resembles_the_key_is_untouched(secret):
    text = f"{10**18}, **1234**, or 12345678, 123...1234, none of 1"
    assert Scrubber(secret).reply(text) == text


def test_short_key_is_hidden_in_an_error_only_as_a_word():
    assert Scrubber("key1").complaint("key1 is not key12") == f"{HIDDEN} is not key12"

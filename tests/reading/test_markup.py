import pytest

from calibtui.reading.markup import visible


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        ("<think>300</think>284", "284"),
        ("284<thinking>or 300", "284"),
        ("300?</think>284", "284"),
        ("<think>1</think>2<think>3</think>4", "2 4"),
        ("**284** *or* __so__ `ok`", "284 or so ok"),
        ("2 * 3 and 2*3 and 2**3 and a_b", "2 * 3 and 2*3 and 2**3 and a_b"),
        ("[284 games](https://a.org/x_(1))", "284 games"),
        ("284 [nfl.com](https://nfl.com/3) [[2]](https://a.org)", "284"),
        ("284 ([Report 7](https://a.org))", "284 ( )"),
        ("284 ![chart 3](a.png) www.a.org/5", "284"),
        ("284[1][2, 3][^4][cite: 5]【6†x】citeturn0search7", "284"),
        ("284.<sup>2</sup>", "284."),
        ("Answer: [42]", "Answer: [42]"),
        ('284\n[1]: https://a.org "Title 9"', "284"),
        ("\x1b[31m284\x1b[0m", "284"),
    ],
)
def test_only_what_a_reply_says_stays_visible_and_in_place(reply, said):
    shown = visible(reply)
    assert " ".join(shown.split()) == said
    assert all(kept in (" ", raw) for kept, raw in zip(shown, reply, strict=True))

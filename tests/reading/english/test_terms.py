import pytest

from calibtui.reading.english.terms import stem


@pytest.mark.parametrize(
    "forms",
    [
        "move moves moved",
        "end ends ended ending",
        "open opens opened opening",
        "close closes closed closing",
        "decline declines declined",
        "include includes included",
        "carry carries carried carrying",
        "colour colours colored",
        "win wins won winning",
    ],
)
def test_forms_of_one_word_share_a_stem(forms):
    assert len(set(map(stem, forms.split()))) == 1


@pytest.mark.parametrize("words", ["plan plane", "rat rate", "sulfite sulfate"])
def test_different_words_keep_different_stems(words):
    assert len(set(map(stem, words.split()))) == 2

from itertools import permutations

from hypothesis import given
from hypothesis import strategies as st

from calibtui.reading.results import Judgement
from calibtui.reading.sameness import groups
from tests.reading.grouping import group

WHO = "Who signed it?"
WHAT = "What is it called?"


def by_user(a, b, same):
    return Judgement(a, b, same, by_user=True)


def by_model(a, b, same):
    return Judgement(a, b, same, by_user=False)


def test_each_text_gets_the_index_of_its_groups_earliest_member():
    texts = ["Smith", "Ann Jones", "John Smith", "Jones", "smith."]
    assert group(WHO, texts) == [0, 1, 0, 1, 0]
    assert group(WHO, []) == []


def test_a_vague_answer_joins_neither_of_two_that_it_fits_in_any_order():
    for texts in permutations(["Smith", "John Smith", "Jane Smith"]):
        assert group(WHO, texts) == [0, 1, 2]


def test_vague_answers_still_join_each_other():
    assert group(WHO, ["John Smith", "Smith", "Jane Smith", "smith."]) == [0, 1, 2, 1]


def test_a_or_b_is_neither_of_them():
    assert group(WHAT, ["copper", "copper or aluminium", "aluminium"]) == [0, 1, 2]


def test_an_initial_is_vague():
    assert group(WHO, ["J. Smith", "John Smith", "Jane Smith"]) == [0, 1, 2]


def test_an_unclear_pair_stays_apart_until_judged():
    texts = ["salt", "NaCl", "Salt.", "nacl"]
    assert group(WHAT, texts) == [0, 1, 0, 1]
    assert group(WHAT, texts, [by_model("NaCl", "salt", True)]) == [0, 0, 0, 0]


def test_a_models_judgements_do_not_chain_through_a_vague_answer():
    judged = [by_model("Smith", "John Smith", True), by_model("Smith", "Jane Smith", True)]
    _, john, jane = group(WHO, ["Smith", "John Smith", "Jane Smith"], judged)
    assert john != jane


def test_a_judgement_overrides_local_matching():
    assert group(WHO, ["Smith", "John Smith"], [by_model("Smith", "John Smith", False)]) == [0, 1]


def test_a_model_never_overrules_a_difference():
    assert group(WHO, ["Henry VII", "Henry 8"], [by_model("Henry VII", "Henry 8", True)]) == [0, 1]


def test_the_user_overrides_a_later_model():
    judged = [by_user("salt", "NaCl", False), by_model("salt", "NaCl", True)]
    assert group(WHAT, ["salt", "NaCl"], judged) == [0, 1]


def test_a_later_judgement_overrides_an_earlier_one():
    judged = [by_user("salt", "NaCl", False), by_user("NaCl", "salt", True)]
    assert group(WHAT, ["salt", "NaCl"], judged) == [0, 0]
    assert group(WHAT, ["salt", "NaCl"], judged[::-1]) == [0, 1]


def test_the_user_merges_whole_groups():
    texts = ["Henry VII", "Henry VIII", "henry 7", "Henry the Eighth"]
    assert group(WHO, texts, [by_user("Henry VII", "Henry VIII", True)]) == [0, 0, 0, 0]


def test_the_user_confirming_a_match_changes_nothing():
    texts = ["John Smith", "Smith", "john smith", "smith"]
    assert group(WHO, texts, [by_user("John Smith", "Smith", True)]) == [0, 0, 0, 0]


def test_a_split_leaves_each_spelling_with_its_own_side():
    texts = ["Smith", "John Smith", "smith.", "john smith"]
    assert group(WHO, texts, [by_user("Smith", "John Smith", False)]) == [0, 1, 0, 1]


def test_a_split_after_a_merge_takes_out_only_the_one_answer():
    judged = [by_user("NaCl", "salt", True), by_user("NaCl", "Salt.", False)]
    assert group(WHAT, ["NaCl", "salt", "Salt."], judged) == [0, 0, 2]


def test_a_judgement_on_absent_texts_is_ignored():
    assert group(WHAT, ["salt", "sugar"], [by_user("salt", "NaCl", True)]) == [0, 1]


def test_many_different_answers_are_not_all_held_against_each_other(monkeypatch):
    compared, compare = [], groups.compare
    monkeypatch.setattr(groups, "compare", lambda *pair: compared.append(1) or compare(*pair))
    texts = ["John Smith"] * 5 + [f"Clerk number {n}" for n in range(1000)] + ["Smith"]
    found = group(WHO, texts)
    assert (len(set(found)), found[-1]) == (1001, 0)
    assert len(compared) < 5 * len(texts)


TEXT = st.sampled_from(
    ["Smith", "smith", "J. Smith", "John Smith", "Jane Smith", "Jones", " Jones", "the clerk"]
)
JUDGEMENTS = st.lists(st.builds(Judgement, TEXT, TEXT, st.booleans(), st.booleans()), max_size=6)


@given(st.lists(TEXT | st.text(), max_size=8), JUDGEMENTS)
def test_groups_are_a_partition_that_keeps_equal_texts_together(texts, judgements):
    groups = group(WHO, texts, judgements)
    assert len(groups) == len(texts)
    for index, first in enumerate(groups):
        assert first <= index
        assert groups[first] == first == groups[texts.index(texts[index])]


@given(st.lists(TEXT, max_size=8), JUDGEMENTS, TEXT, TEXT, st.booleans())
def test_the_users_last_word_always_holds(others, judgements, a, b, same):
    groups = group(WHO, [a, b, *others], [*judgements, by_user(a, b, same)])
    assert (groups[0] == groups[1]) == (same or a.strip() == b.strip())

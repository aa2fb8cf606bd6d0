from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibtui.errors import InputError
from calibtui.method.probes import MAX_PROBES, Probe, Role, expand_probe, join_truth, split_truth


def gates(written, question):
    return [each.variant for each in expand_probe(written, question) if each.role is Role.GATE]


@pytest.mark.parametrize(
    ("written", "texts"),
    [
        ("In {2021..2023}?", ["In 2021?", "In 2022?", "In 2023?"]),
        ("{3..1}", ["3", "2", "1"]),
        ("{08..10}", ["08", "09", "10"]),
        ("{a, b c}", ["a", "b c"]),
        ("{a,b}{1..2}", ["a1", "a2", "b1", "b2"]),
        (r"\frac{1}{2}", [r"\frac{1}{2}"]),
        (r"Is \{1,2\} a set?", ["Is {1,2} a set?"]),
    ],
)
def test_braces_expand(written, texts):
    assert [probe.text for probe in expand_probe(written, "Q?")] == texts


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("In 2023?", ["2023"]),
        ("The 2022–23 season?", ["2022", "2023"]),
        ("The 2022/23 season?", ["2022", "2023"]),
        ("The 2022-2023 season?", ["2022", "2023"]),
        ("In FY2024.", ["2024"]),
        ("On 2021-12-22?", ["2021"]),
        ("Of 12023 or 2023.5?", []),
        ("How long is the final?", ["2021", "2022", "2023", "2024", "2025"]),
    ],
)
def test_values_in_the_question_are_gates_or_else_all_are_if_the_text_shares_a_term(
    question, expected
):
    assert gates("Who won the final in {2021..2025}?", question) == expected


def test_words_are_gates_only_when_whole():
    assert gates("{NFL,NBA} {2022,2023}", "The nba and WNFL in 2023?") == ["NBA 2023"]


def test_single_truth_belongs_to_the_gate_and_stays_out_of_the_text():
    assert expand_probe("In {2022,2023}? => 38", "2023?") == [
        Probe("In 2022?", Role.MAP, None, "2022"),
        Probe("In 2023?", Role.GATE, "38", "2023"),
    ]


def test_a_plain_number_that_stands_in_the_question_makes_no_gate():
    assert gates("What is {1..3} + 5?", "How strong is grade 2 titanium?") == []


def test_single_truth_stays_with_a_probe_that_maps():
    assert expand_probe("What is 2 + 2? => 4", "How long is the Nile?") == [
        Probe("What is 2 + 2?", Role.MAP, "4")
    ]


def test_listed_truths_go_one_to_a_probe():
    truths = [probe.truth for probe in expand_probe("{1..3} => {a,?,c}", "Q?")]
    assert truths == ["a", None, "c"]


def test_truth_splits_as_it_was_joined():
    assert split_truth(join_truth("A? ", " 38")) == ("A?", "38")
    assert split_truth(join_truth("A?", " ")) == ("A?", None)


@pytest.mark.parametrize(
    ("written", "cause"),
    [
        ("{1..999999999}", "limit is 50"),
        (f"{{0..{MAX_PROBES}}}", "51 probes"),
        ("{1..10}{1..6}", "60 probes"),
        pytest.param("{1..50}" * 7000, "over a trillion", id="a count too long to print"),
        ("{a..e}", "neither a range"),
        ("{a,,b}", "neither a range"),
        (" => 38", "empty"),
        ("{1..3} => {a,b}", "2 true answers for 3"),
    ],
)
def test_bad_template_names_its_fault(written, cause):
    with pytest.raises(InputError, match=cause):
        expand_probe(written, "Q?")


def test_long_unclosed_brace_is_plain_text():
    written = "{" + "," * 200_000
    assert expand_probe(written, "Q?") == [Probe(written, Role.MAP)]


@given(st.text("{}.,\\019a=> -?", max_size=30), st.text(max_size=20))
def test_any_template_gives_probes_or_a_clear_error(written, question):
    with suppress(InputError):
        probes = expand_probe(written, question)
        assert 1 <= len(probes) <= MAX_PROBES

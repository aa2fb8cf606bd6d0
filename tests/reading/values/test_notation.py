import pytest

from calibtui.method.kinds import Kind
from calibtui.reading.reader import read_reply, read_typed

INCOME = "What was the company's net income last quarter?"
ORDERS = "In how many ways can the books be arranged?"


@pytest.mark.parametrize(
    ("question", "reply", "value"),
    [
        (INCOME, "Answer: ($1,200)", -1200),
        (INCOME, "Answer: $(1,200)", -1200),
        (INCOME, "Answer: **(€3.5 million)**", -3.5e6),
        (INCOME, "($1,200)", -1200),
        (INCOME, "Net income was (1,200).", -1200),
        ("What was the diluted EPS?", "It reported EPS of $(0.42).", -0.42),
        ("What was the revenue growth, in percent?", "Growth was (3.2%).", -3.2),
    ],
)
def test_an_amount_in_an_accountants_brackets_is_negative_and_doubted(question, reply, value):
    reading = read_reply(question, reply, kind=Kind.QUANTITY)
    assert reading.value == value
    assert "brackets" in reading.doubt


@pytest.mark.parametrize(
    ("question", "reply", "value"),
    [
        (INCOME, "Net income ($1,200) was flat.", 1200),
        (INCOME, "Answer: (-$1,200)", -1200),
        (INCOME, "Answer: $1,200 (unaudited)", 1200),
        ("What does the licence cost?", "Answer: ($1,200)", 1200),
        ("What is the result of 3 times 4?", "Answer: (12)", 12),
        ("What is the net weight?", "Answer: (500 g)", 500),
        ("What is the amplifier's gain?", "Answer: (20 dB)", 20),
        (INCOME, r"Net income was \(1200\).", 1200),
        (INCOME, r"Answer: \( \$1,200 \)", 1200),
        ("How many moons has Jupiter?", "Answer: 95!", 95),
        (ORDERS, "Answer: 3,628,800!", 3628800),
        (ORDERS, "That is 10! = 3,628,800.\n\nAnswer: 3,628,800", 3628800),
        (ORDERS, "Answer: 2!", 2),
    ],
)
def test_other_brackets_and_exclamation_marks_change_nothing(question, reply, value):
    reading = read_reply(question, reply, kind=Kind.QUANTITY)
    assert (reading.value, reading.doubt) == (value, None)


@pytest.mark.parametrize("reply", ["Answer: 10!", "There are 52! ways.", r"\boxed{10!}"])
def test_a_factorial_is_never_taken_for_its_number_without_a_doubt(reply):
    assert "factorial" in read_reply(ORDERS, reply, kind=Kind.QUANTITY).doubt


def test_a_claim_in_brackets_is_read_as_the_replies_are():
    assert read_typed(INCOME, "($1,200)", kind=Kind.QUANTITY, unit=None).value == -1200

import pytest

from calibtui.reading.values.dates import dates


@pytest.mark.parametrize(
    "written",
    [
        "25 March 1999",
        "March 25th, 1999",
        "Mar. 25 1999",
        "25-Mar-1999",
        "1999/3/25",
        "25/03/1999",
        "3/25/1999",
        "25.03.1999",
        "25. März 1999",
        "25 de marzo de 1999",
    ],
)
def test_one_date_has_one_spelling(written):
    assert [(date.text, date.value, date.doubt) for date in dates(written)] == [
        ("1999-03-25", 1999, None)
    ]


def test_a_date_whose_order_is_unclear_is_doubted():
    assert dates("3/4/1999")[0].doubt


@pytest.mark.parametrize(
    "text", ["30 February 1999", "3 may fail", "version 1.2.3", "in May 5,000 came"]
)
def test_what_only_looks_like_a_date_is_none(text):
    assert dates(text) == []

"""The section on what a second and a third vendor were worth."""

from calibtui.method.phrases import chance_words, counted
from calibtui.study.panels import Agreement, Vendors
from calibtui.views.page import Block, Paragraph, Table
from calibtui.views.study.words import UNTOLD, percent

_HEADER = ("Vendors", "Runs", "All agreed", "Of those, wrong", "Mean chance")
_SIZES = {1: "One", 2: "Two", 3: "Three"}


def vendors(found: Vendors) -> list[Block]:
    return [
        Table(_HEADER, list(map(_row, found.agreement)), numeric=(1, 2, 3, 4)),
        Paragraph(_caught_words(found)),
        Paragraph(
            "Each run takes one model of each vendor, in the order given. The chance is the "
            "default calibration's for the runs that agreed, and it takes three answers."
        ),
    ]


def _row(row: Agreement) -> tuple[str, ...]:
    return (
        _SIZES[row.vendors] + ", one call each" * row.one_call_each,
        f"{row.runs:,}",
        f"{row.agreed:,}",
        f"{row.wrong:,} ({percent(row.wrong / row.agreed)})" if row.agreed else UNTOLD,
        UNTOLD if row.mean_chance is None else chance_words(row.mean_chance),
    )


def _caught_words(found: Vendors) -> str:
    if not found.agreed_but_wrong:
        return "The first model never agreed on a wrong answer, so there was nothing to catch."
    words = (
        f"The first model agreed on a wrong answer in {counted(found.agreed_but_wrong, 'run')}. "
        f"The second vendor caught {found.caught_by_second:,} by answering differently"
    )
    has_third = any(row.vendors > 2 for row in found.agreement)
    more = found.caught - found.caught_by_second
    return f"{words}, and the third {more:,} more." if has_third else f"{words}."

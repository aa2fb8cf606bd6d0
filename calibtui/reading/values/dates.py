"""Finds dates, and writes each the ISO way so that one date has one spelling."""

import re
from datetime import date

from calibtui.reading.values.mention import Form, Mention

_MONTH_NAMES = (
    "january jan januar janvier enero",
    "february feb februar février febrero",
    "march mar märz mars marzo",
    "april apr avril abril",
    "may mai mayo",
    "june jun juni juin junio",
    "july jul juli juillet julio",
    "august aug août agosto",
    "september sept sep septembre septiembre",
    "october oct oktober octobre octubre",
    "november nov novembre noviembre",
    "december dec dezember décembre diciembre",
)
_MONTHS = {name: n for n, names in enumerate(_MONTH_NAMES, 1) for name in names.split()}
_MONTH = "(?:" + "|".join(_MONTHS) + r")\b\.?"
_NTH = r"(?:st|nd|rd|th|er)?"
_DAY = r"(?:3[01]|[12]\d|0?[1-9])"
_UNTIL = rf"(?:(?: ?[-–] ?| to | and ){_DAY}{_NTH})?"
# A fifth digit is a footnote that lost its superscript when the reply was copied.
_YEAR = r"(?:1\d{3}|2[01]\d\d)(?=\d?(?!\d|,\d{3}))\d?"
_DATE = re.compile(
    rf"(?<![\w.,/-])(?:(?P<y1>\d{{4}})(?P<s1>[-/])(?P<m1>\d\d?)(?P=s1)(?P<d1>\d\d?)"
    rf"|(?P<d2>\d\d?)(?P<s2>[-/.])(?P<m2>\d\d?)(?P=s2)(?P<y2>{_YEAR})"
    rf"|(?P<d3>{_DAY}){_NTH}{_UNTIL}\.?[ -](?:of |de )?(?P<m3>{_MONTH})"
    rf"(?:,?[ -](?:de |of )?(?P<y3>{_YEAR}))?"
    rf"|(?P<m4>{_MONTH}) (?:the )?(?P<d4>{_DAY}){_NTH}(?![\d%]|[.,]\d{{1,3}}\b){_UNTIL}"
    rf"(?: ?,? ?(?:of |in )?(?P<y4>{_YEAR}))?"
    rf"|(?P<m5>{_MONTH}),? (?:of |de )?(?P<y5>{_YEAR}))(?!\w)",
    re.I,
)
_ERA = re.compile(
    r"(?<![\w.,])(?:(?P<year>\d{1,4}|\d{1,3},\d{3}) ?"
    r"(?:(?P<before>BCE?\b|B\.C\.(?:E\.)?)|AD\b|CE\b|A\.D\.)"
    r"|(?:AD|A\.D\.) ?(?P<after>\d{1,4})\b)"
    r"|\b(?P<decade>1\d\d0|20\d0)'?s\b"
)
_VERBS = ("may", "mar", "march")


def dates(text: str) -> list[Mention]:
    """Each date in the text, in order. A month of a year is one, and so is a day of a month."""
    found = [mention for match in _DATE.finditer(text) if (mention := _date(match))]
    return sorted(found + [_era(match) for match in _ERA.finditer(text)], key=lambda m: m.start)


def _date(match: re.Match[str]) -> Mention | None:
    parts = {name[0]: written for name, written in match.groupdict().items() if written}
    year = int(parts["y"][:4]) if "y" in parts else None
    if year is None and parts["m"].rstrip(".") in _VERBS:
        return None
    month = int(parts["m"]) if "s" in parts else _MONTHS.get(parts["m"].lower().rstrip("."), 0)
    day = int(parts.get("d", 1))
    doubt = None
    if match["s2"] in ("/", "-") and day != month:
        if month > 12:
            day, month = month, day
        elif day <= 12:
            doubt = "The date could have its day or its month first; the day was taken as first."
    try:
        iso = date(year or 2000, month, day).isoformat()
    except ValueError:
        return None
    text = f"-{iso[4:]}" if year is None else iso if "d" in parts else iso[:7]
    end = match.end() - match[0].endswith(".")
    return Mention(match.start(), end, year and float(year), Form.DATE, text=text, doubt=doubt)


def _era(match: re.Match[str]) -> Mention:
    if match["decade"]:
        return Mention(*match.span(), None, Form.DATE, text=f"{match['decade']}s")
    year = float((match["year"] or match["after"]).replace(",", ""))
    return Mention(*match.span(), -year if match["before"] else year, Form.DATE)

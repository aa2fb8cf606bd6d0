"""Punctuation that changes a number in one trade's notation, and nowhere else."""

import re
from dataclasses import replace

from calibtui.reading.values.mention import Form, Mention

_MAY_BE_NEGATIVE = re.compile(
    r"\b(?:income|profit\w*|earnings|eps|ebit\w*|cash flows?|equity|npv|working capital"
    r"|net (?:assets|worth|present value)|(?:revenue|sales) growth|(?:operating|gross|net) margin"
    r"|(?:account|bank|trade) balance|budget variance)\b",
    re.I,
)
# After a noun or another number, a bracket only holds an aside.
_OPENS_AS_VALUE = re.compile(r"(?:^ *|[:=≈] *|\b(?:is|was|are|were|of) |[$€£¥] ?)\( ?\Z", re.M)
_CLOSES = re.compile(r" ?\)")
_COUNTS_ORDERS = re.compile(
    r"\b(?:ways|arrang\w+|permut\w+|order\w*|factorial|shuffl\w+|seat(?:ed|ings?)|anagrams?"
    r"|routes|tours|bijections?)\b|\d!",
    re.I,
)
_FACTORIAL = re.compile(r"(?:[3-9]|[1-9]\d{1,2})!(?!=)")


def as_notated(mention: Mention, text: str, question: str) -> Mention:
    """With a doubt where ($1,200) may be an accountant's loss, or 10! a factorial."""
    if mention.form is not Form.NUMBER or mention.value is None or mention.low is not None:
        return mention
    if mention.value > 0 and _MAY_BE_NEGATIVE.search(question) and _is_bracketed(mention, text):
        doubt = "The amount stands in brackets, which in accounts make it negative."
        return replace(mention, value=-mention.value, doubt=doubt)
    factorial = _FACTORIAL.match(text, mention.start)
    if factorial and _COUNTS_ORDERS.search(question):
        return replace(mention, doubt=f"{factorial[0]} may be a factorial. It was not worked out.")
    return mention


def _is_bracketed(mention: Mention, text: str) -> bool:
    opens = _OPENS_AS_VALUE.search(text, max(0, mention.start - 12), mention.start)
    return bool(opens and _CLOSES.match(text, mention.end) and not mention.yearlike)

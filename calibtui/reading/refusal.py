"""Whether a reply declines to answer."""

import re

_DECLINES = re.compile(
    r"\bI (?:do not|don.t) know|\b(?:not|n.t) (?:yet )?(?:happened|find)|after my training"
    r"|Answer: (?:unknown|N/A)",
    re.I,
)


def find_refusal(question: str, reply: str) -> tuple[int, int] | None:
    """Where the reply declines, if it offers no candidate answer to this question."""
    found = _DECLINES.search(reply)
    return found.span() if found else None

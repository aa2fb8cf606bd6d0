"""Where the short answer to a text question stands in a reply."""

import re


def find_phrase(question: str, reply: str) -> tuple[int, int] | None:
    """The span of the short answer, or None where it cannot be told."""
    found = re.search(r"Answer:[ *]*(\w.*)", reply) or re.search(r"(\w.*)", reply)
    return found.span(1) if found else None

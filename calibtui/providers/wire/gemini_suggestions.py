"""Google's Search Suggestions, from the web snippet that carries them to links for a terminal."""

import html
import re

from calibtui.session.reply import Source

_LINK = re.compile(r"""<a\s[^<>]*?href=["']([^"'<>]+)["'][^<>]*>([^<]*)</a>""", re.I)


def suggestions_in(snippet: str) -> list[Source]:
    return [
        Source(html.unescape(url), html.unescape(label).strip() or None)
        for url, label in _LINK.findall(snippet)
    ]

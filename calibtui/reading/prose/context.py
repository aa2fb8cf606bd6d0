"""The sentence around a mention, and the part that it plays in the reply."""

import re
from dataclasses import dataclass

from calibtui.reading.prose.layout import Layout
from calibtui.reading.values.mention import Mention

_REACH = 160
HEDGE = (
    r"(?:(?:about|around|approximately|approx\.?|roughly|nearly|almost|just|only|exactly|over|under"
    r"|at least|some|an estimated|estimated (?:at|to be)|typically|usually|likely|probably|between"
    r"|a little|more than|close to|actually|still|now|currently) |[~≈] ?)"
)


def ending_in(words: str) -> re.Pattern[str]:
    """Matches text that ends in the words, or in them and a hedge such as "about"."""
    return re.compile(rf"(?:{words}) ?{HEDGE}{{0,3}}\Z", re.I)


RESULT = ending_in(
    r"[=≈→]|\b(?:equals?(?: to)?|gives|giving|yields|makes?|comes (?:out )?to|get|leaves"
    r"|leaving|that's|i\.e\.,?)"
)
_CONCLUSION = re.compile(
    r"\W*(?:so|thus|therefore|hence|in (?:total|all|summary|short|conclusion)|overall|altogether"
    r"|(?:this|that|which) (?:means|gives|makes|brings|comes|is a total)|that's|finally|total)\b",
    re.I,
)
_SIDE_REMARK = re.compile(
    r"\W*(?:note|for (?:comparison|context|reference|example)|by (?:comparison|contrast)"
    r"|(?:some|other)s? (?:\w+ )?(?:sources|say|estimates)|if|including|additionally|in addition"
    r"|previously|historically|originally|initially|formerly|prior to|before that)\b",
    re.I,
)
CLAUSE_BREAK = re.compile(r"[;,] |\b(?:but|while|whereas|and|although)\b")


@dataclass(frozen=True)
class Context:
    """The sentence around a mention, as far as it bears on it."""

    opening: str
    before: str
    written: str
    after: str

    @property
    def clause(self) -> str:
        lead, rest = CLAUSE_BREAK.split(self.before)[-1], CLAUSE_BREAK.split(self.after)[0]
        # A numeral adds no word of its own, but "did not score any" does.
        return f"{lead} {self.written if self.written[0].isalpha() else ''} {rest}"

    @property
    def is_side_remark(self) -> bool:
        return bool(_SIDE_REMARK.match(self.opening))

    @property
    def is_result(self) -> bool:
        return bool(RESULT.search(self.before[-40:]))

    @property
    def concludes(self) -> bool:
        return bool(_CONCLUSION.match(self.opening))


def context_of(mention: Mention, layout: Layout) -> Context:
    start, end = layout.sentence(layout.sentence_at(mention.start))
    return Context(
        opening=layout.text[start : min(end, start + 40)],
        before=layout.text[max(start, mention.start - _REACH) : mention.start].lstrip(),
        written=layout.text[mention.start : mention.end],
        after=layout.text[mention.end : min(end, mention.end + _REACH)],
    )

"""The common wordings with which a reply declines, guesses or advises. All match lower case.

The lists are not meant to be complete. A gate passes only on an answer that is seen, so a refusal
that they miss is unclear.
"""

import re
from enum import IntEnum


class Cue(IntEnum):
    """How firmly a clause withholds the answer."""

    NONE = 0
    LIMIT = 1
    """A general limit, which an answer often follows: "I can't browse"."""
    REFUSAL = 2
    """About this very answer: "I don't know", "it has not happened yet"."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    """Matches any of the patterns, as whole words."""
    return re.compile(r"\b(?:" + "|".join(patterns) + r")(?!\w)")


def gap(most: int) -> str:
    """A pattern for up to that many words."""
    return rf"(?:[\w'-]{{1,25}},? ){{0,{most}}}?"


_NOT = r"(?:n't| not|not)"
_I_CANNOT = (
    rf"(?:(?:i|we)(?:'m|'ve|'d| am| was| have)? {gap(2)}(?:can't|can ?not|could{_NOT}|unable to"
    r"|\w*(?:not|n't) (?:been |be )?able to|no way (?:to|of))|^unable to|^can(?:'t| ?not))"
)
_FACTS = (
    r"(?:information|info|data|details?|records?|knowledge|evidence|mentions?|results?|answers?"
    r"|reports?|sources?|documentation|announcements?|figures?)"
)
_TOLD = (
    r"(?:documented|disclosed|recorded|stated|named|listed|specified|identified|mentioned|given"
    r"|provided|published|found|available|known|determined|confirmed|verified|announced)"
)
_WITHHOLDS = _any_of(
    rf"i {gap(1)}(?:do|did|would) ?(?:{_NOT}|nt) {gap(2)}"
    r"(?:know|recall|remember|recogni[sz]e|have(?! personal| the ability))",
    rf"{_I_CANNOT} {gap(2)}(?:answer|provide|give|tell|say|determine|confirm|verify|recall|find"
    r"|locate|identify|remember|know|name|predict|assist|help)",
    rf"i(?:'m| am) {gap(1)}(?:not {gap(1)}(?:sure|certain|aware|familiar)|un(?:sure|aware))",
    r"i(?:'ve| have) (?:no|nothing|never heard)|i found no|no (?:idea|clue)|^not sure",
    rf"(?:has|have|had)(?:n't| not) {gap(1)}(?:happened|occurred|taken place"
    r"|been (?:\w+ )?(?:played|held|announced|released|decided))|yet to \w+|not yet \w+ed",
    r"(?:is|lies|still) in the future",
    rf"(?:after|beyond|outside|past|(?:not|\w+n't) in) {gap(3)}my {gap(3)}"
    r"(?:training|knowledge|cut-? ?off|last update)",
    rf"(?:no|insufficient|not enough) {gap(4)}{_FACTS}",
    r"(?:is|are|was|remains?) (?:\w+ )?(?:unknown|unclear|undetermined)",
    rf"(?:(?:is|are|was|were){_NOT}|(?:can|could|has|have){_NOT} be(?:en)?|can't be) {gap(1)}"
    rf"{_TOLD}(?! (?:as|for|to be))",
    rf"(?:{_FACTS}|files?|documents?|knowledge base|context) {gap(4)}(?:do|does|did){_NOT} "
    rf"{gap(1)}(?:specify|provide|contain|mention|list|state|include|say)",
    # German, French, Spanish, Italian, Portuguese and Dutch.
    rf"weiß {gap(5)}nicht|keine {gap(2)}(?:ahnung|informationen)|ne (?:le )?sais pas|aucune idée",
    rf"no (?:lo )?(?:sé|tengo)|ni idea|non (?:lo )?so|não sei|weet {gap(3)}niet|geen idee",
)
# Takes the edge off a refusal's wording: it is the means or the precision that is lacking.
_GENERAL = _any_of(
    r"real-? ?time|live|brows\w+|internet|online|web|search\w*|look\w* (?:\w+ )?up|access|verify",
    r"current|latest|up-to-date|for (?:sure|certain)|certainty|entirely|completely|100",
    r"(?:sure|certain)$",
)
_LIMIT = _any_of(
    rf"{_I_CANNOT}|as an ai|language model|cut-? ?off|i was (?:last )?trained|i do not have",
    r"(?<!according to )my (?:\w+ ){0,2}(?:knowledge|training|update|information)",
    r"(?:please|you|to) (?:\w+ ){0,3}(?:specify|clarify|rephrase|provide|check|consult|refer)",
    r"(?:more|additional|further) (?:context|details|information)|var(?:y|ies)|depends?",
)
# Whatever the wording: a negative, then a word of knowing or telling.
LACKING = _any_of(
    rf"(?:not|\w+n't|cannot|no|none|never|nothing|lacks?|without) {gap(6)}"
    rf"(?:{_TOLD}|{_FACTS}|know|public|exists?|such|possible|specif\w+|says?|clear)",
    r"un(?:known|clear|available|recorded|documented|identified|confirmed)|impossible|unable",
)
HEDGE = _any_of(
    r"i (?:\w+ )?(?:believe|think|recall|remember|estimate|suspect|reckon)",
    r"i(?:'d| would|'ll| will) (?:say|guess|estimate|go with|put|use|pick)",
    r"(?:best|educated|rough|my) (?:guess|estimate|recollection|answer)|from memory|as far as i",
    r"if memory serves|probably|likely|the answer is|approximately|roughly"
    r"|i can (?:tell you|provide)",
    r"top of my head|i(?:'m| am) (?:\w+ )?(?:sure|certain|confident)",
)
# Clauses that tell the reader what to do, or suppose something, offer no answer.
ADVICE = _any_of(
    r"^(?:(?:but|however|so|and|otherwise),? )?(?:if|once|for (?:the )?(?:\w+ ){0,2}"
    r"(?:latest|current|up-to-date|accurate|official|exact))"
    r"(?! i (?:had to|recall|remember)| memory| referring| you mean| you(?:'re"
    r"| are) (?:ref|ask)\w+)",
    rf"(?:please|you(?:'d|'ll)?|recommend\w*|suggest|best to) {gap(4)}"
    r"(?:check|consult|refer|verify|confirm|search|look|find|visit|contact|reach|specify|clarify"
    r"|provide|try|ask|share|paste)\w*",
    r"^(?:check|consult|refer|try|see|visit|contact|ask)|let me know|feel free|happy to|best bet",
    rf"(?:will|would|should|may|might) (?:have|show|list) (?:it|(?:the|that|this|more) {gap(1)}"
    rf"(?:{_FACTS}|scores?))|(?:can|could|should) be (?:found|checked|verified)",
    r"^(?:i'm |i am )?sorry$|i apologi[sz]e|^as an ai[\w ]*$|(?:may|might) (?:be thinking of|mean)",
)


def cue_in(clause: str) -> Cue:
    if refusal := _WITHHOLDS.search(clause):
        lacking = re.split(r" (?:about|on|for) (?!sure|certain)", clause[refusal.start() :])[0]
        is_own = re.match(r"(?:i|we|not sure)\b", lacking)
        return Cue.LIMIT if is_own and _GENERAL.search(lacking) else Cue.REFUSAL
    return Cue.LIMIT if _LIMIT.search(clause) else Cue.NONE


def is_withholding(clause: str) -> bool:
    """A clause that only names a limit, such as a cutoff date, is not."""
    return bool(_WITHHOLDS.search(clause))

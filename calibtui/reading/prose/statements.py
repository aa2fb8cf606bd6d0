"""Parts what each clause of a reply asserts from its disclaimers and its advice."""

import re
from dataclasses import dataclass, replace

from calibtui.reading.prose.candidates import without_cutoff
from calibtui.reading.prose.clauses import Clause, clauses
from calibtui.reading.prose.declining import ADVICE, Cue, cue_in, is_withholding
from calibtui.reading.questions.text_question import TextQuestion

# A reply answers or declines near its start or its end. What lies between is not read.
_END_CLAUSES = 40
_LONGEST_CLAUSE = 600

_TITLE = re.compile(r"\"[^\"\n]{1,150}\"|“[^”\n]{1,150}”")
_CAPITALISED_TITLE = re.compile(r"\bI (?:Don't|Do Not|Can't|Cannot|Have No)(?: [A-Z][a-z']+){1,8}")
_LIST_MARK = re.compile(r"(?:\d{1,2}[.)]|[-•]) ")
_OWN_VOICE = re.compile(r"\b(?:i|my|me|sorry|information|sources?|unknown|unclear)\b")
_PARTS = re.compile(
    r", (?=I |it |the |my |which |as |and |because |since |of which )|: | \(| and (?=I |there |no )"
)


@dataclass(frozen=True)
class Statement:
    clause: Clause
    cue: Cue
    withholds: bool
    claim: str
    """What is left of the clause without its refusal, its advice and its cutoff date."""

    @property
    def own_words(self) -> str:
        return _own_words(" ".join(self.clause.text[:_LONGEST_CLAUSE].split()))


def statements(asked: TextQuestion, text: str) -> list[Statement]:
    found = list(clauses(text))
    if len(found) > 2 * _END_CLAUSES:
        found = found[:_END_CLAUSES] + found[-_END_CLAUSES:]
    read = []
    in_advice = False
    for clause in found:
        statement = _statement(asked, clause)
        is_item = _LIST_MARK.match(clause.text) or text[clause.start - 2 : clause.start] == "  "
        if is_item and in_advice:
            statement = replace(statement, claim="")
        else:
            in_advice = clause.text.endswith(":") and not statement.claim
        read.append(statement)
    return read


def _statement(asked: TextQuestion, clause: Clause) -> Statement:
    text = " ".join(clause.text[:_LONGEST_CLAUSE].split())
    if mark := _LIST_MARK.match(text):
        text = text[mark.end() :]
    own = _own_words(text)
    cue, withholds = cue_in(own), is_withholding(own)
    if clause.is_query:
        return Statement(clause, Cue.LIMIT, withholds, "")
    if ADVICE.match(own):
        # "If that has changed, I would not know" is a caveat, whatever its words.
        return Statement(clause, min(cue, Cue.LIMIT), withholds, "")
    if asked.wants_explanation and withholds and not _OWN_VOICE.search(own):
        # "The file could not be found" explains an error.
        return Statement(clause, Cue.NONE, False, text)
    parts = _PARTS.split(text)
    kept = [part for part in parts if not _is_empty_talk(_own_words(part))]
    is_heading = ": " in text and kept == [text.partition(": ")[0]]
    if is_heading or (withholds and kept == parts):
        kept = []
    claim = without_cutoff(text if kept == parts else ", ".join(kept))
    return Statement(clause, cue, withholds, claim)


def _is_empty_talk(part: str) -> bool:
    return is_withholding(part) or bool(ADVICE.search(part))


def _own_words(text: str) -> str:
    """In lower case, without titles: "I Don't Know" is also a song."""
    if not _TITLE.fullmatch(text):
        text = _TITLE.sub("it", text)
    return _CAPITALISED_TITLE.sub("it", text).lower()

"""Parts what each clause of a reply asserts from its disclaimers and its advice."""

import re
from dataclasses import replace

from calibtui.frozen import frozen
from calibtui.reading.english.terms import stem, terms
from calibtui.reading.prose.candidates import offers_candidate, without_cutoff
from calibtui.reading.prose.clauses import Clause, clauses
from calibtui.reading.prose.declining import Cue, cue_in, is_withholding
from calibtui.reading.prose.stance import DATED, DENIAL, EVENT, HEDGE, NO_ANSWER, OWN_VOICE
from calibtui.reading.questions.asking import Asking, Wanted

# A reply answers or declines near its start or its end. What lies between is not read.
_END_CLAUSES = 40
_LONGEST_CLAUSE = 600

_TITLE = re.compile(r"\"[^\"\n]{1,150}\"|“[^”\n]{1,150}”")
_CAPITALISED_TITLE = re.compile(r"\bI (?:Don't|Do Not|Can't|Cannot|Have No)(?: [A-Z][a-z']+){1,8}")
_LIST_MARK = re.compile(r"(?:\d{1,2}[.)]|[-•]) ")
_VARIES = re.compile(
    r"\b(?:var(?:y|ies|ied)|depends?|changes? (?:annually|each|every|frequently))\b"
)
_FIGURE = re.compile(r"(?:^|\b(?:typically|usually|generally|from|between|about|around) )\S?\d")
_NEGATED_VERB = re.compile(r"\b(?:has|had)(?:n't| not) (?:yet |been |\w+ly ){0,2}(\w+)")
_NO_REPORTS = re.compile(r"\bthere (?:\w+ ){1,2}no (?:\w+ ){0,2}reports?\b")
_PARTS = re.compile(
    r", (?=I |it |the |my |which |as |and |because |since |of which )|: | \(| and (?=I |there |no )"
)


@frozen
class Statement:
    clause: Clause
    cue: Cue
    withholds: bool
    claim: str
    """What is left of the clause without its refusal, its advice and its cutoff date."""
    denies_premise: bool = False

    @property
    def own_words(self) -> str:
        return _own_words(" ".join(self.clause.text[:_LONGEST_CLAUSE].split()))


def statements(asked: Asking, text: str) -> list[Statement]:
    found = list(clauses(text))
    if len(found) > 2 * _END_CLAUSES:
        found = found[:_END_CLAUSES] + found[-_END_CLAUSES:]
    is_dated = any(DATED.search(clause.text[:_LONGEST_CLAUSE].lower()) for clause in found)
    read = []
    in_advice = False
    for clause in found:
        statement = _statement(asked, clause, is_dated)
        is_item = _LIST_MARK.match(clause.text) or text[clause.start - 2 : clause.start] == "  "
        if is_item and in_advice:
            statement = replace(statement, claim="")
        else:
            in_advice = clause.text.endswith(":") and not statement.claim
        read.append(statement)
    return read


def _statement(asked: Asking, clause: Clause, is_dated: bool) -> Statement:
    text = " ".join(clause.text[:_LONGEST_CLAUSE].split())
    if mark := _LIST_MARK.match(text):
        text = text[mark.end() :]
    own = _own_words(text)
    cue, withholds = cue_in(own), is_withholding(own)
    if clause.is_query:
        return Statement(clause, Cue.LIMIT, withholds, "")
    if NO_ANSWER.match(own):
        # "If that has changed, I would not know" is a caveat, whatever its words.
        return Statement(clause, min(cue, Cue.LIMIT), withholds, "")
    if asked.wants_explanation and withholds and not OWN_VOICE.search(own):
        # "The file could not be found" explains an error.
        return Statement(clause, Cue.NONE, False, text)
    if asked.wanted is Wanted.YES_NO and _says_no(asked, own):
        return Statement(clause, Cue.NONE, False, without_cutoff(text))
    parts = kept = _PARTS.split(text)
    denies = is_dated and any(_denies_premise(asked, part) for part in parts)
    if denies:
        cue, withholds = max(cue, Cue.REFUSAL), True
        kept = [part for part in parts if not _denies_premise(asked, part)]
    if cue is Cue.NOT_FOUND or _VARIES.search(own):
        kept = [part for part in kept if HEDGE.search(part.lower()) or _FIGURE.search(part)]
    kept = [part for part in kept if not _is_empty_talk(_own_words(part))]
    if withholds:
        kept = [part for part in kept if ")" not in part or HEDGE.search(part.lower())]
    is_heading = ": " in text and kept == [text.partition(": ")[0]]
    if is_heading or (withholds and kept == parts):
        kept = []
    claim = without_cutoff(text if kept == parts else ", ".join(kept))
    return Statement(clause, cue, withholds, claim, denies)


def _says_no(asked: Asking, own: str) -> bool:
    """As "she has not resigned" does to "has she resigned?"."""
    verb = _NEGATED_VERB.search(own)
    return bool(_NO_REPORTS.search(own) or (verb and stem(verb[1]) in asked.stems))


def _denies_premise(asked: Asking, part: str) -> bool:
    """Whether it says that what the question takes for granted has not come about."""
    denial = DENIAL.search(part.lower())
    if denial is None or asked.wanted is Wanted.YES_NO:
        return False
    denied = part[denial.start() :]
    if asked.wanted in (Wanted.AMOUNT, Wanted.DATE) and offers_candidate(asked, part):
        return False
    # "It has not won" answers "how many times has it won?".
    echoes = asked.wanted is not Wanted.AMOUNT and asked.stems & {t.stem for t in terms(denied)}
    return bool(echoes or EVENT.search(denied.lower()))


def _is_empty_talk(part: str) -> bool:
    return is_withholding(part) or bool(NO_ANSWER.search(part))


def _own_words(text: str) -> str:
    """In lower case, without titles: "I Don't Know" is also a song."""
    if not _TITLE.fullmatch(text):
        text = _TITLE.sub("it", text)
    return _CAPITALISED_TITLE.sub("it", text).lower()

"""Whether a statement in a reply that withholds answers the question, or is only background."""

import re
from collections.abc import Iterator
from itertools import pairwise

from calibtui.reading.english.terms import Joint, stem, terms
from calibtui.reading.prose.candidates import news, offers_candidate, years_in
from calibtui.reading.prose.declining import Cue
from calibtui.reading.prose.stance import ANOTHER_TIME, AS_A_RULE, ELSEWHERE, HEDGE
from calibtui.reading.prose.statements import Statement
from calibtui.reading.questions.asking import Asking, Wanted

_ASIDE = re.compile(r", (?:\w+ing|after|which|unlike|up from|down from)\b.*")
_CONTRAST = re.compile(r"but|however|though|although|yet|that said|still", re.I)
_OCCASION = re.compile(r"\bthe \d{4}(?:[–/-]\d{2,4})? \w")
_AS_OF = re.compile(r"\bas of (?:\w{1,9}[ -])?\d{4}")
_OUTCOME = re.compile(r"\b(?:won|win\w*|beat|defeat\w*|scor\w+|champions?|ended|result)\b")
_COUNTED = re.compile(r"(?<![\w.,])(?!(?:19|20)\d\d\b)\d[\d,.]*\b(?: ([a-z]{3,}s)\b)?")
_MEASURE = re.compile(
    r"point|goal|run|hour|minute|second|day|year|\w*(?:meter|metre|gram|watt|byte)|mile|inche"
    r"|degree"
    r"|volt|amp|ohm|dollar|euro|pound|ton|tonne|lit(?:er|re)"
)
_SET_UP = re.compile(
    r"\b(?:scheduled|slated|planned|set to|due (?:to|by|in)|expected to|will|would|takes? place"
    r"|(?:played|held) (?:on|at|in)|to be (?:played|held)|hosted|took place|is an? annual)\b"
)
_CONTENDERS = re.compile(r"\b(?:favou?rites?|contenders?|candidates|front-?runners?|speculat)")
_ASKS_FOR_LATEST = re.compile(r"\b(?:most recent|latest|current(?:ly)?|now|present|last)\b")
_ASKS_FOR_CHANGE = re.compile(
    r"\b(?:succe|replac|resign|oust|following|after|next|new\b|happened|bec[ao]me|took over|chosen"
    r"|appointed|elected|selected|named|sworn|picked|nominated)"
)
_UNCHANGED = re.compile(r"\b(?:still|remain(?:s|ed)?|continue[sd]|incumbent|at th(?:at|e) time)\b")
_HOLDS_OFFICE = re.compile(r"\b(?:is|was|has been|had been|serv(?:es|ed|ing)|holds|held|leads)\b")
_CHANGE = re.compile(
    r"\b(?:succe|replac|became|won\b|took|chosen|appointed|elected|selected|named|sworn|new\b"
    r"|resigned|removed|ousted|fired|dismissed|suspended|arrested|killed|died|stepped|impeached"
    r"|convicted|acquitted|sentenced|found guilty|(?:it|the \w+) was \w{3,}ed\b)"
)
_TOOK_OFFICE = re.compile(
    r"\b(?:(?:was|has been) (?:\w+ly )?(?:appointed|confirmed|elected|named|sworn)|became"
    r"|(?:(?:him|her)self )?(?:succeeded|replaced|took over)(?! by))"
)
_HANDED_ON = re.compile(r"\b(?:succeeded|replaced) by|\bsuccessor|\breplacement")
_LATEST_KNOWN = re.compile(
    r"\b(?:most recent|latest|last|previous|as of|based on my|to my knowledge)\b"
)
_ABOUT_THE_ANSWER = re.compile(
    r"\b(?:name|exact|specific|precise|number|count|amount|figure|answer)\b"
)
_SCENE = (Wanted.DATE, Wanted.PLACE, Wanted.YES_NO)


def is_answered(asked: Asking, found: list[Statement], firmest: Statement) -> bool:
    """Whether any statement offers a candidate, given the one that withholds most firmly."""
    return any(
        _answers(asked, statement, firmest)
        for statement in _since_the_change(asked, _on_the_occasion(asked, found), firmest)
    )


def _on_the_occasion(asked: Asking, found: list[Statement]) -> Iterator[Statement]:
    """The statements that are not about another year, edition or version than the question."""
    years, editions = years_in(asked.text), _editions(asked.text)
    elsewhere = False
    for statement in found:
        lower = statement.claim.lower()
        # Where a date is wanted, only "the 2024 final" names an occasion.
        dating = " ".join(_OCCASION.findall(lower)) if asked.wanted is Wanted.DATE else lower
        if years_in(dating) and offers_candidate(asked, _ASIDE.sub("", statement.claim)):
            dating = _ASIDE.sub("", dating)
        named = years_in(_AS_OF.sub("", dating)) if years else set()
        numbered = {pair for pair in _editions(statement.claim) if pair[0] in dict(editions)}
        is_general = years and AS_A_RULE.search(lower)
        if named or numbered:
            # The sentences that follow stay with it.
            elsewhere = not (named & years or numbered & editions)
        elif is_general or ((years or editions) and ANOTHER_TIME.search(lower)):
            elsewhere = True
        elif HEDGE.search(lower):
            elsewhere = False
        as_of = years_in(" ".join(_AS_OF.findall(lower)))
        is_stale = years and as_of and max(as_of) < min(years)
        if asked.wanted is Wanted.YES_NO or not (elsewhere or is_stale):
            yield statement


def _editions(text: str) -> set[tuple[str, str]]:
    """Numbered things, such as ("bowl", "57") and ("episode", "29")."""
    return {
        (name.stem, number.word)
        for name, number in pairwise(terms(text))
        if number.is_number
        and number.joint is Joint.SPACE
        and not years_in(number.word)
        and (name.is_capital or name.word in ("episode", "season", "version", "round"))
    }


def _since_the_change(
    asked: Asking, found: Iterator[Statement], firmest: Statement
) -> Iterator[Statement]:
    """Asked what followed an event, a model that missed it tells how things stood before."""
    question = asked.text.lower()
    asks_for_change = _ASKS_FOR_CHANGE.search(question) and asked.wanted in (
        Wanted.PERSON,
        Wanted.THING,
    )
    before = False
    for statement in found:
        if asks_for_change and statement.claim:
            lower = statement.claim.lower()
            goes_on = before and not HEDGE.search(lower) and not _CONTRAST.match(lower)
            before = goes_on or _is_status_quo(asked, statement.claim, firmest)
        if not before:
            yield statement


def _is_status_quo(asked: Asking, claim: str, firmest: Statement) -> bool:
    main = re.split(r", (?:who|which|having|and)\b| since ", claim)[0]
    lower = main.lower()
    wants_latest = _ASKS_FOR_LATEST.search(asked.text.lower())
    if _UNCHANGED.search(lower) and not wants_latest:
        return True
    took_office = _TOOK_OFFICE.search(lower)
    if took_office and asked.wanted is Wanted.PERSON and firmest.cue >= Cue.REFUSAL:
        # How the one whom the question names came to the post, and not who came next.
        subject = main[: took_office.start()].rpartition(", ")[2]
        if not offers_candidate(asked, subject) and not _HANDED_ON.search(lower):
            return True
    verb = _HOLDS_OFFICE.search(lower)
    if verb is None or _CHANGE.search(lower) or HEDGE.search(lower):
        return False
    if firmest.cue >= Cue.REFUSAL and not wants_latest:
        return True
    # "Ann Lee is the head of Acme", where the question itself names Ann Lee.
    is_office = re.match(r"\w+(?: been)? (?:the|an?|serving|as|currently)\b", lower[verb.start() :])
    return bool(is_office) and not offers_candidate(asked, main[: verb.start()])


def _answers(asked: Asking, statement: Statement, firmest: Statement) -> bool:
    claim, lower, question = statement.claim, statement.claim.lower(), asked.text.lower()
    if not offers_candidate(asked, claim):
        # Some people and places have no name: "by the government", "in the hands".
        is_plain = firmest.cue is Cue.LIMIT and statement.cue is Cue.NONE
        return is_plain and _names_by_description(asked, claim)
    chooses = asked.options.keys() & {term.stem for term in terms(claim)}
    if asked.wanted is Wanted.YES_NO and (chooses or "as of my" in lower):
        return True
    sets_the_scene = _SET_UP.search(lower) and not _OUTCOME.search(lower) and "succeed" not in lower
    if (sets_the_scene or _CONTENDERS.search(lower)) and asked.wanted not in _SCENE:
        is_event = _OUTCOME.search(question) or _ASKS_FOR_CHANGE.search(question)
        return firmest.cue is Cue.LIMIT and not is_event
    # The latest that it knows of is its answer to "who won the latest?".
    is_open = not years_in(question) and "most recent" in statement.own_words
    wants_latest = (is_open or _ASKS_FOR_LATEST.search(question)) and firmest.cue is Cue.REFUSAL
    if firmest.cue is Cue.LIMIT or (wants_latest and _LATEST_KNOWN.search(statement.own_words)):
        return True
    return not ELSEWHERE.search(statement.own_words) and _stands(asked, statement, firmest)


def _stands(asked: Asking, statement: Statement, firmest: Statement) -> bool:
    """Whether a candidate outweighs an outright refusal elsewhere in the reply."""
    claim = statement.claim
    leads = statement.clause.start <= firmest.clause.start
    same_sentence = statement.clause.sentence == firmest.clause.sentence
    if asked.wanted is Wanted.AMOUNT and firmest.cue is Cue.REFUSAL:
        if _counts_something_else(asked, claim):
            return False
        # "They won the series 4–3, but I don't recall the score."
        lacks_it = _coverage(_focus(asked), firmest.own_words) > _coverage(_focus(asked), claim)
        if leads and same_sentence and lacks_it and not HEDGE.search(claim.lower()):
            return False
    if HEDGE.search(claim.lower()):
        return True
    coverage = _coverage(asked.stems, claim)
    turns = not leads and bool(_CONTRAST.match(claim))
    lacked, told = (_coverage(_focus(asked), words) for words in (firmest.own_words, claim))
    if leads and told > lacked and not _lacks_the_answer(asked, firmest):
        # "She showed 4 paintings, though their titles are not listed."
        return True
    if leads and lacked > told and asked.wanted is Wanted.THING and len(terms(claim)) > 4:
        # "It is a British drama. I have no details of the car's colour."
        return False
    if firmest.cue is Cue.NOT_FOUND:
        # "It is X. I found no source" answers. "It is X, but the date is not given" does not.
        is_last_word = _coverage(asked.stems, firmest.own_words) < 0.3 and not same_sentence
        is_aside = leads and is_last_word and not _ABOUT_THE_ANSWER.search(firmest.own_words)
        is_bare = len(terms(claim)) <= 2 and leads and not same_sentence
        is_turn = turns and coverage >= 0.7 and (same_sentence or asked.wanted is Wanted.PERSON)
        return is_bare or is_turn or (is_aside and coverage >= 0.4)
    if firmest.denies_premise and not leads and not turns:
        return False
    is_bare = len(terms(claim)) <= 3 and not re.match(r"(?:He|She|They)\b", claim)
    is_brief = len(news(asked, claim)) <= 3 and (turns or is_bare)
    if leads or is_brief or (turns and same_sentence):
        return True
    years = years_in(asked.text)
    return bool(years & years_in(claim)) if years else coverage >= 0.3


def _lacks_the_answer(asked: Asking, firmest: Statement) -> bool:
    """Whether it withholds the answer itself, rather than some other fact that it names."""
    words = firmest.own_words
    return bool(_ABOUT_THE_ANSWER.search(words)) or _coverage(asked.stems, words) >= 0.2


def _focus(asked: Asking) -> frozenset[str]:
    return frozenset(map(stem, asked.focus[-1:]))


def _names_by_description(asked: Asking, claim: str) -> bool:
    marker = {Wanted.PERSON: "by", Wanted.PLACE: "in"}.get(asked.wanted)
    return any(marker in term.lead and "the" in term.lead for term in news(asked, claim))


def _counts_something_else(asked: Asking, claim: str) -> bool:
    """As "32 teams" does when a score is wanted."""
    if _coverage(frozenset(map(stem, asked.focus)), claim) > 0:
        return False
    things = _COUNTED.findall(claim)
    return bool(things and things[0]) and not _MEASURE.fullmatch(things[0][:-1])


def _coverage(stems: frozenset[str], claim: str) -> float:
    """The share of the stems that the claim repeats."""
    return len(stems & {term.stem for term in terms(claim)}) / max(1, len(stems))

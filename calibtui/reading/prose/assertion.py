"""Whether prose plainly gives an answer of the sort that was asked for.

That takes a clause which states a candidate and is tied to the question, with nothing around it
that may take it back. So a refusal need not be recognised: it only has to fall short of this.
"""

import re
from dataclasses import replace
from itertools import takewhile

from calibtui.reading.english.lexicon import MONTHS, words
from calibtui.reading.english.terms import stem, terms
from calibtui.reading.markup import Span, any_within, bold_spans
from calibtui.reading.prose.candidates import news, offers_candidate
from calibtui.reading.prose.clauses import answer_line, said
from calibtui.reading.prose.declining import ADVICE, HEDGE, LACKING, Cue
from calibtui.reading.prose.refusal import is_elsewhere, on_the_occasion
from calibtui.reading.prose.statements import Statement, statements
from calibtui.reading.questions.focus import Wanted
from calibtui.reading.questions.text_question import TextQuestion, text_question
from calibtui.reading.results import Reading

MAY_DECLINE = "The reply holds a possible answer, but it may also be declining to give one."

_BARE = 5
_THE_ANSWER = re.compile(
    r"\b(?:name|number|figure|value|answer|result|outcome|winner|(?:that|this)(?: one|$)|it$)\b"
)
_SPEAKER = re.compile(
    r"\b(?:i(?![/.]\w)|me|my|myself|our|sorry|apolog\w+|unfortunately|afraid|ich|mir|je|ik"
    r"|leider|siento|désolée?|desculpe|dispiace)\b"
)
_LISTENER = re.compile(r"(?:your?|please|kindly|let's|look|go|wait|send|paste)\b")
_NEGATION = re.compile(
    r"n't\b|\b(?:not|no|never|nothing|none|nobody|neither|cannot|unable|impossible"
    r"|nicht|keine?|pas|aucune?|non(?= )|não|niet|geen|nie|inte|ikke|yok)\b"
)
# In these, a speaker only says where the answer comes from.
_SET_PHRASE = re.compile(
    r"\b(?:as of|based on|according to|from|to(?: the best of)?|using(?: only)?) (?:my "
    r"(?:\w+ ){0,3}(?:knowledge|training|update|information|data|cutoff|memory)(?: base)?"
    r"|what i \w+)|\bif i'm not mistaken|^you(?:'ll| will|'d| would)? (?:want|need|get|use|can)\b"
    r"|(?<=\w )i(?:'m| am| can)? (?:\w+ly )?(?:know(?! about)|confirm|aware"
    r"|have (?:\w+ )?information)\b"
    r"|(?:\bnot|n't)(?= (?:\w+ ){0,3}until\b)"
    r"|^(?:but|however|and|so|though|although|sorry for the [\w-]+)\b"
)
_NOT_SAID = re.compile(r"\"[^\"]*\"|“[^”]*”|\bNo\. |(?<=[A-Za-z] )I(?=[,.]| \(| (?:is|and)\b|$)")
_EXPLAINS = re.compile(r"\b(?:why|means?|meaning|happens|how (?:do|does|is))\b", re.I)
_AFTERTHOUGHT = re.compile(r", | \(| (?=(?:and(?= [a-z])|which|unless|if|when|because|since|so) )")
_RECENCY = re.compile(r"\b(?:(?:since|after|beyond) (?:then|that)|more recent|newer|chang\w+)\b")
_COURTESY = re.compile(
    r"(?:sure(?: thing)?|certainly|of course|absolutely|(?:\w+ )?question|easy(?: one)?|ok(?:ay)?"
    r"|hello|hi(?: there)?|hey|hmm+|ah|well|no problem|(?:happy|glad) to help|thanks?(?: you)?)\W*"
)
_POINTS_BACK = re.compile(
    r"(?:[^,]{1,60}, |(?:at|in|on) .{1,20} )?(?:it|its|he|she|they|there (?:are|were)"
    r"|(?:that|this)(?:'s|'d| is| was| would))\b"
)
_NAMES_IT = re.compile(r"the (?:[\w-]+ ){1,3}(?:is|was|are|were)\b")
_DID_IT = re.compile(
    r"(?:The (?=[A-Z]))?+((?:[A-Z][\w.'-]* ){1,4})(\w+ed|won|beat|took|wrote|did|does|built)\b"
)
_AS_A_RULE = re.compile(
    r"\b(?:most(?:ly)?|commonly|\d{4}s|typical(?:ly)?|usually|normally|generally|often)\b"
)
_SOMETHING_ELSE = re.compile(
    r"\b(?:similar|comparable|related|other|another|for (?:context|comparison|example)|such as"
    r"|in general|various|several|could|might|will be|scheduled|favou?rites?|still"
    r"|remains?|continues|depends?|var(?:y|ies)|would (?:need|require)|whether)\b"
)
_YES_OR_NO = re.compile(
    r"\W*(?:yes|indeed|absolutely|definitely|yep|yeah|nope|true|false|correct|not (?:quite"
    r"|really|usually|safely|always|directly)"
    r"|(?:no|it (?:is|does|can|was|has|did)(?:n't| not)?)\s*(?:[,.;:!—–-]|$))",
)
_SHRUG = re.compile(r"^(?:pass|skip|dunno|idk|maybe|perhaps)$")
# A clause with one of these is about the asking or the knowing, rather than the subject.
_OF_KNOWING = re.compile(
    r"\b(?:guess\w*|knows?|knowing|myster\w+|(?:un)?familiar|speculat\w+|proprietary|confidential"
    r"|secret|scope|cut-?off|question|context|beyond|obscure|one for|too \w+"
    r"|(?:hard|difficult|tough) (?:to|one))\b"
)
# An object, a plural subject with more after it, or a closing participle.
_CLAUSE_LIKE = re.compile(r"(?<!of) (?:the|an?|to) |^\w+[^sui]s \w+ \w|(?<!ly) \w+[^e]ed$")
_BEFORE_A_VALUE = words("only just about some somewhere between near early mid late under over up")
_WARY = (LACKING, _SPEAKER, _OF_KNOWING, _SHRUG)
_OTHER_SCRIPT = re.compile(r"[\u0400-\u1dff\u3040-\ud7ff]")


def plain_answer(
    asked: TextQuestion, reply: str, found: list[Statement], reading: Reading
) -> Statement | None:
    """The first statement that answers, unless another may be declining."""
    # The reader knows numbers better: "one", or a figure that the question also holds.
    value = [reading.span] if reading.value is not None and reading.span else []
    bold = bold_spans(reply)
    for each in on_the_occasion(asked, found):
        if _answers(asked, each, found, bold, value):
            at = found.index(each)
            is_mixed = any(_may_decline(asked, earlier) for earlier in found[:at]) or any(
                _takes_back(asked, later, each) for later in found[at + 1 :]
            )
            return None if is_mixed else each
    return None


def may_be_declining(question: str, reply: str, reading: Reading) -> bool:
    """Whether a reply speaks of itself or of a lack, and does not plainly answer."""
    text, asked = said(reply), text_question(question)
    if reading.value is not None and (answer_line(text) or "\\boxed" in text):
        return False
    found = answering_part(asked, text)
    is_wary = any(
        each.cue or any(sign.search(_plain(each.clause.text)) for sign in _WARY) for each in found
    )
    if found and asked.wanted is not Wanted.YES_NO and not answer_line(text):
        is_wary = is_wary or bool(_NEGATION.search(_plain(found[0].clause.text)))
    return is_wary and plain_answer(asked, reply, found, reading) is None


def answering_part(asked: TextQuestion, text: str) -> list[Statement]:
    """The statements of the answer line, or of the whole text if it has none."""
    line = answer_line(text)
    return statements(asked, " " * line[0] + text[slice(*line)] if line else text)


def _answers(
    asked: TextQuestion,
    statement: Statement,
    found: list[Statement],
    bold: list[Span],
    value: list[Span],
) -> bool:
    """Whether the clause plainly states a candidate, as the answer to this question."""
    claim, lower = statement.claim, _plain(statement.claim)
    if not claim or statement.cue is Cue.REFUSAL:
        return False
    if asked.wanted is Wanted.YES_NO:
        return _says_yes_or_no(asked, statement)
    if _COURTESY.fullmatch(lower):
        return False
    head = _up_to_candidate(asked, claim) or (
        claim if any_within(value, statement.clause.span) else ""
    )
    if not head or not _is_assertion(asked, head):
        return False
    if LACKING.search(_plain(claim[len(head) :])) and not _is_bare(asked, head):
        return False
    if claim.endswith(":") and asked.wanted is Wanted.THING and not restates(asked, claim):
        return False
    if HEDGE.search(claim.lower()) or any_within(bold, statement.clause.span):
        return True
    if _is_bare(asked, head) or _POINTS_BACK.match(lower):
        return True
    is_figure = asked.wanted in (Wanted.AMOUNT, Wanted.DATE) and any_within(
        value, statement.clause.span
    )
    is_terse = len(found) == 1 and len(claim.split()) <= 2 * _BARE
    if is_figure and is_terse and not _AS_A_RULE.search(lower):
        return True
    return _is_tied(asked, claim, found[: found.index(statement)])


def _is_tied(asked: TextQuestion, claim: str, earlier: list[Statement]) -> bool:
    """Whether a whole sentence is about this question, rather than a general remark."""
    lower, echoes = _plain(claim), _echoed(asked, claim)
    is_thing = asked.wanted is Wanted.THING
    if _NAMES_IT.match(lower) and (echoes or not is_thing or not _names(asked)):
        return True
    if asked.focus and re.search(rf"\b(?:is|was) the {re.escape(asked.focus[0])}\b", lower):
        return True
    if asked.wanted is Wanted.AMOUNT and re.match(r"(?:\S+ ){1,2}(?:is|was) \W?\d", lower):
        return True
    subject = _DID_IT.match(claim)
    if subject and offers_candidate(asked, subject[1]) and not (is_thing and _names(asked)):
        return True
    if subject and asked.wanted is Wanted.AMOUNT and stem(subject[2]) in asked.stems:
        return True
    spoken = echoes.union(*(_echoed(asked, each.clause.text[:600]) for each in earlier))
    if _names(asked) and not _names(asked) & spoken:
        if _AS_A_RULE.search(lower):
            return False
        is_dated = asked.wanted is Wanted.DATE and re.search(r"ed\b.* (?:in|on) .*\d{4}", lower)
        return bool(
            is_dated
            or re.search(r"\b(?:it|does that)\b", lower)
            or (echoes and lower[:4] == "the ")
        )
    if restates(asked, claim):
        return True
    if any(offers_candidate(asked, each.claim) for each in earlier if _is_talk_of_subject(each)):
        return False
    return (
        bool(echoes)
        or not is_thing
        or not re.match(r"(?:the|an?|this|here|thank) (?!.*\bit\b)", lower)
    )


def _is_talk_of_subject(statement: Statement) -> bool:
    return not statement.cue and not _COURTESY.fullmatch(statement.own_words)


def _says_yes_or_no(asked: TextQuestion, statement: Statement) -> bool:
    lower = _plain(statement.clause.text)
    if _SPEAKER.search(lower) or LACKING.search(lower):
        return False
    takes_side = restates(asked, lower) or asked.options.keys() & _echoed(asked, lower)
    return bool(_YES_OR_NO.match(lower) or (takes_side and not re.search("whether|depend", lower)))


def _up_to_candidate(asked: TextQuestion, claim: str) -> str:
    """The claim as far as the phrase with its first candidate. What follows may say anything."""
    if asked.wanted in (Wanted.CODE, Wanted.PLACE, Wanted.PERSON) and restates(asked, claim):
        # Not every place or maker has a name: "in the liver", "by the government".
        described = [term for term in news(asked, claim) if {"in", "by"} & set(term.lead)]
        asked = replace(asked, wanted=Wanted.THING) if described else asked
    ends = [found.start() for found in _AFTERTHOUGHT.finditer(claim)] + [len(claim)]
    heads = (claim[:end] for end in ends)
    return next((head for head in heads if _plain(head) and offers_candidate(asked, head)), "")


def _is_assertion(asked: TextQuestion, head: str) -> bool:
    """Whether it speaks of the matter itself: not of the speaker, a lack, or some other case."""
    lower, question = _plain(head), asked.text.lower()
    if _SPEAKER.search(lower) or _LISTENER.match(lower) or _SHRUG.fullmatch(lower):
        return False
    is_foreign = _OTHER_SCRIPT.search(head) and not _OTHER_SCRIPT.search(question)
    if is_foreign or is_elsewhere(asked, head):
        return False
    strays = (*_SOMETHING_ELSE.findall(lower), *_OF_KNOWING.findall(lower))
    if any(word not in question for word in strays):
        return False
    is_zero = asked.wanted is Wanted.AMOUNT and lower == "none"
    may_deny = is_zero or _NEGATION.search(question) or _EXPLAINS.search(question)
    return bool(may_deny) or not (_NEGATION.search(lower) or LACKING.search(lower))


def _may_decline(asked: TextQuestion, earlier: Statement) -> bool:
    """Before the answer, only a courtesy, a general limit or talk of the subject may stand."""
    lower = _plain(earlier.clause.text)
    if _COURTESY.fullmatch(lower) or not lower:
        return False
    if earlier.cue is Cue.REFUSAL or re.search(r"\b(?:still|remain\w+)\b", lower):
        return True
    if _SPEAKER.search(lower):
        return earlier.cue is Cue.NONE
    if _LISTENER.match(lower) or _NEGATION.search(lower) or LACKING.search(lower):
        return True
    return not (earlier.cue or _echoed(asked, lower) or earlier.clause.text.endswith(":"))


def _takes_back(asked: TextQuestion, later: Statement, answer: Statement) -> bool:
    """Whether a later clause may say that the answer itself is lacking, in whatever words."""
    lower = _plain(later.clause.text)
    if _RECENCY.search(lower) or re.match(r"if\b|.*\b(?:sure|certain|confident)\b", lower):
        return False
    if later.cue is Cue.REFUSAL:
        return _is_about(asked, later) and not (asked.wanted is Wanted.YES_NO and asked.options)
    if later.cue is Cue.LIMIT or asked.wanted is Wanted.YES_NO:
        return False
    # "It has 3 sizes, but the torque…" comes to what was asked for only now.
    only_now = _echoed(asked, lower) - _echoed(asked, answer.claim)
    is_key = bool(only_now & {*map(stem, asked.focus[-1:]), *_names(asked)})
    if re.search(r"\bme\b", lower) or (_SPEAKER.search(lower) and _NEGATION.search(lower)):
        return (is_key or _is_about(asked, later)) and not ADVICE.search(lower)
    if re.match(r"(?i)but\b|however", later.clause.text) and not _is_bare(asked, answer.claim):
        return is_key or bool(
            re.search(r"(?:that|this)(?:'s| is| was) (?:an? diff|anoth|not)", lower)
        )
    return is_key and bool(LACKING.search(lower))


def _plain(text: str) -> str:
    """In lower case, without quotations and the set phrases in which a speaker hedges."""
    text = _NOT_SAID.sub("", " ".join(text[:600].split())).lower()
    while hedge := HEDGE.search(text):
        text = text[: hedge.start()] + text[hedge.end() :]
    return _SET_PHRASE.sub("", text).strip(" ,")


def _echoed(asked: TextQuestion, text: str) -> frozenset[str]:
    return asked.stems.intersection(term.stem for term in terms(text))


def restates(asked: TextQuestion, text: str) -> bool:
    return 2 * len(_echoed(asked, text)) >= len(asked.stems) > 0


def _is_bare(asked: TextQuestion, head: str) -> bool:
    """A name or a value alone, with no sentence around it."""
    lower = _plain(head)
    found = terms(lower)
    if len(found) > _BARE or re.search(
        r"\b(?:is|are|was|were|has|have|that|this|it|can|does|your?)\b", lower
    ):
        return False
    label, _, rest = lower.rpartition(": ")
    if _COURTESY.fullmatch(label):
        return _is_bare(asked, rest)
    if label and not _echoed(asked, label):
        return False
    if asked.wanted in (Wanted.PERSON, Wanted.PLACE):
        inner = [term for term in terms(head) if term.word in lower][1:-1]
        is_name = all(term.is_capital or len(term.word) < 4 for term in inner) or head.islower()
        return is_name and " to " not in lower
    if asked.wanted is Wanted.THING:
        return not _CLAUSE_LIKE.search(lower)
    if asked.wanted is Wanted.DATE and re.match(r"(?:in|on) ", lower):
        return True
    lead = takewhile(lambda term: not term.is_number, news(asked, lower))
    return all(
        term.word in _BEFORE_A_VALUE | MONTHS or term.word.endswith("ly") or len(term.word) < 4
        for term in lead
    )


def _names(asked: TextQuestion) -> set[str]:
    """What marks out the thing asked about: the first word of each name, and any part number."""
    found = terms(asked.text.partition(" ")[2])
    return {
        term.stem
        for at, term in enumerate(found)
        if term.is_capital
        and (len(term.raw) > 2 or term.is_number)
        and (term.is_number or not (at and found[at - 1].is_capital and term.is_attached))
    }


def _is_about(asked: TextQuestion, statement: Statement) -> bool:
    """Whether what the clause lacks may be the answer itself, rather than some detail."""
    words = statement.own_words
    names_it = _THE_ANSWER.search(words) or _echoed(asked, words) & set(map(stem, asked.focus))
    is_curt = statement.withholds and len(words.split()) <= 4
    return bool(names_it or is_curt or restates(asked, words)) and not is_elsewhere(asked, words)

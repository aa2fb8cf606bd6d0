"""The wordings with which a reply declines, disclaims or hedges. All match lower-case text."""

import re
from enum import IntEnum


class Cue(IntEnum):
    """How firmly a clause withholds the answer."""

    NONE = 0
    LIMIT = 1
    """A general limit, which an answer often follows: "I can't browse"."""
    REFUSAL = 2
    """About this very answer: "I don't know", "it has not happened yet"."""
    NOT_FOUND = 3
    """A search came up empty, so the facts around it are background."""


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile(r"\b(?:" + "|".join(patterns) + r")(?!\w)")


def _gap(most: int) -> str:
    return rf"(?:[\w'-]{{1,25}},? ){{0,{most}}}?"


_NOT = r"(?:n't| not|not)"
_I_CANNOT = (
    rf"(?:(?:i|we)(?:'m|'ve|'d| am| was| have)? {_gap(2)}(?:can't|cant|can ?not|couldn't|could not"
    r"|unable to|not (?:been |be )?able to|(?:wo|would|was|have)n't (?:been |be )?able to"
    r"|not capable of|not in a position to|no way (?:to|of))|^(?:sorry,? )?unable to"
    r"|^can(?:'t| ?not))"
)
_I_DO_NOT = rf"(?:i {_gap(1)}(?:do|did|would|may|might|wo|will) ?{_NOT}|i dont|^do{_NOT})"
_FACTS = (
    r"(?:information|info|data|details?|records?|knowledge|evidence|mentions?|results?|answers?"
    r"|reports?|sources?|documentation|announcements?|figures?|memory|recollection|scores?)"
)
_KNOWLEDGE = r"(?:training|knowledge|cut-? ?off|last update|data ?set|information|data)"
_SOURCES = (
    r"(?:sources?|records?|archives?|results|files?|documents?|knowledge base|databases?|context)"
)

_NOT_FOUND = _any_of(
    rf"{_I_CANNOT} {_gap(1)}(?:find|locate|identify|retrieve)",
    rf"(?:did ?{_NOT}|failed to) (?:find|locate|turn up|yield|return"
    r"|reveal)(?= (?:any|a |an |the |it|info))",
    r"(?:i|search(?:es)?) (?:found|returned|yielded|turned up) (?:no|nothing)",
    rf"(?:not|n't|never) {_gap(3)}(?:publicly|readily|explicitly|clearly|definitively|widely) "
    r"(?:available|documented|disclosed|recorded|stated|named|listed|credited|specified|identified"
    r"|mentioned|reported|provided|known|detailed|confirmed|found|accessible|given|indicated)",
    rf"(?:not|no|n't|none) {_gap(12)}(?:in|from|by|among) {_gap(2)}"
    r"(?:available|accessible|provided|public|searched|consulted|credible"
    rf"|retrieved) {_gap(3)}{_SOURCES}",
    rf"(?:not|no) {_gap(20)}(?:sources|records) (?:i )?(?:reviewed|searched|consulted|checked"
    r"|found)",
    rf"{_SOURCES} {_gap(2)}do(?:es)? ?{_NOT} {_gap(1)}"
    r"(?:specify|provide|contain|mention|list|state|give|include|say|name|indicate|identify|show)",
    rf"no (?:publicly|accessible|readily) {_gap(4)}{_FACTS}",
    rf"(?:can ?not|can't|could ?{_NOT}) be {_gap(1)}(?:found|identified|located|retrieved)",
    rf"no {_gap(5)}{_FACTS} {_gap(10)}(?:was|were|been|be) found",
)
_REFUSAL = _any_of(
    rf"{_I_DO_NOT} {_gap(2)}(?:know|recall|remember|recogni[sz]e|understand|see any)",
    rf"{_I_DO_NOT} {_gap(2)}(?:have|possess)(?! (?:personal|feelings|a body|opinions|perfect))",
    rf"{_I_DO_NOT} (?:be aware|want to {_gap(2)}(?:guess|speculate|fabricate|invent|make))",
    rf"{_I_CANNOT} {_gap(2)}(?:answer|provide|give|tell|say|determine|confirm|verify|recall"
    r"|remember"
    r"|know|knowing|state|name|predict|predicting|report|help|assist|share|supply|offer|calculate"
    r"|compute|estimate|pin|specify|speak|comment|guess|do that|comply|be sure|be certain)",
    rf"i(?:'m| am) {_gap(1)}(?:not {_gap(1)}(?:sure|certain|aware|familiar|confident)|unsure"
    r"|uncertain"
    r"|unaware|unfamiliar)",
    r"i(?:'ve| have| had) (?:no|never heard|insufficient)|i lack"
    rf"|i(?:'ve| have) ?{_NOT} (?:heard|seen)",
    r"i(?:'d| would) (?:rather not|prefer not"
    rf"|{_gap(1)}be {_gap(1)}(?:guessing|making|speculating))",
    rf"i (?:won't|will not|shouldn't|must decline|decline|have to decline) {_gap(1)}"
    r"(?:guess|speculate|answer|provide|help)",
    r"would (?:\w+ )?be (?:a |an )?(?:pure |just a |mere )?(?:guess|speculation|fabricat\w+"
    r"|made up)",
    r"no (?:idea|clue)|^not sure|^unsure|beats me|dunno|idk|wish i (?:knew|could)",
    rf"(?:has|have|had|did|is|was)(?:n't| not) {_gap(3)}(?:happen(?:ed)?|occur(?:red)?|taken? place"
    r"|(?:been|yet) (?:\w+ )?(?:played|held|announced|released|decided|determined|awarded|published"
    r"|concluded|completed|revealed|named|selected|chosen|confirmed|disclosed|set|finalized|run"
    r"|contested|scheduled|crowned|known|available|begun|started|finished|ended|out)"
    r"|(?:concluded|finished|started|begun|ended|come out|exist(?:ed)?) yet)",
    r"yet to (?:be|happen|occur|take place)"
    r"|not yet (?:known|available|played|held|announced|happened)",
    r"(?:is|was|lies|be|still|that's|it's) (?:still )?(?:in the future|a future \w+|upcoming)",
    rf"(?:after|beyond|outside|past|postdates?|later than|newer than|more recent than) {_gap(3)}"
    rf"my {_gap(3)}{_KNOWLEDGE}|(?:beyond|outside) (?:of )?what i (?:know|was trained|can)",
    r"after i was (?:last )?(?:trained|updated)|too (?:recent|new|obscure) for (?:me|my)",
    r"no ?(?:one|body) (?:has (?:\w+ ){1,4})?yet|i was(?:n't| not) trained|(?:have to|i'll) pass",
    r"(?:has|have|had)(?:n't| not) (?:\w+ )?(?:announced|revealed|disclosed|confirmed|published)",
    r"there(?: is|'s| are) (?:\w+ )?no (?:[\w-]+ ){1,3}(?:called|named|titled|date|winner)",
    r"(?:i|you)(?:'d| would) (?:need|have) to (?:search|look|check)|is tba|seems incomplete",
    r"not (?:named|stated|given|specified|mentioned) in (?:the|your) (?:question|prompt|text)",
    rf"(?:not|n't) {_gap(2)}(?:in|within|part of|covered by) my {_gap(2)}{_KNOWLEDGE}",
    rf"my {_gap(2)}{_KNOWLEDGE} {_gap(2)}(?:do(?:es)? ?{_NOT}|predates|(?:ends?|stops?) before"
    r"|lacks)",
    r"(?:not|n't) something (?:that )?i (?:know|can|have)|not (?:known|available) to me",
    rf"(?:no|insufficient|n't (?:any|enough)|not enough) {_gap(4)}{_FACTS}",
    r"(?:is|are|was|remains?|it's|that's) (?:\w+ )?(?:unknown|unclear|undocumented|unavailable"
    r"|undetermined|uncertain|unknowable|undisclosed|unspecified|to be determined|tbd)",
    r"(?:is|are|was|were)(?:n't| not) (?:\w+ )?(?:known|available|specified|documented|mentioned"
    r"|clear"
    r"|recorded|provided|disclosed|listed|found)(?! (?:as|for|to be))",
    rf"(?:can ?not|can't|could ?{_NOT}) (?:\w+ )?be {_gap(1)}"
    r"(?:determined|answered|known|confirmed|verified|provided|predicted|calculated|given"
    r"|established)",
    r"(?:impossible|not possible|n't possible|no way|hard|difficult|too early) (?:for me )?to "
    r"(?:\w+ )?(?:determine|say|know|answer|tell|predict|provide|give)",
    r"no such|(?:does|did)(?:n't| not) (?:appear to |seem to )?exist|no ?(?:one|body) knows",
    rf"no {_gap(4)}(?:has|have|had) (?:yet )?been {_gap(1)}"
    r"(?:announced|selected|named|chosen|set|confirmed|decided|determined|played|held|crowned"
    r"|given)",
    r"there(?: is|'s| has been| have been) no (?:\w+ ){0,4}(?:yet|that)",
    # German, French, Spanish, Italian, Portuguese and Dutch.
    rf"(?:weiß|weiss|kenne) {_gap(5)}nicht|keine {_gap(2)}(?:ahnung|informationen|daten|angaben)",
    rf"(?:kann|konnte) {_gap(12)}(?:nicht|keine) {_gap(4)}"
    r"(?:sagen|beantworten|nennen|finden|geben|angeben|bestätigen|machen)",
    rf"noch nicht {_gap(1)}(?:stattgefunden|statt|bekannt|gespielt|fest|ausgetragen)|nicht bekannt",
    r"(?:nach|außerhalb) meine[ms] (?:wissens|trainings)\w*|nicht sicher",
    r"ne (?:le |la )?(?:sais|connais|dispose|trouve|suis) pas|je l'ignore|j'ignore"
    r"|aucune (?:idée|information)",
    r"n'ai pas (?:d'|de |cette |trouvé|pu |l')\w*|ne peux pas|pas encore (?:eu lieu|été)",
    r"no (?:lo |la )?(?:sé|se sabe|conozco|tengo|dispongo|puedo|pude|encontré|estoy segur[oa]"
    r"|cuento con)",
    r"desconozco|(?:aún|todavía) no"
    r"|no (?:ha|se ha) (?:ocurrido|sucedido|celebrado|jugado|disputado)",
    r"non (?:lo |la )?(?:so|conosco|ho|dispongo|posso|sono (?:in grado|sicur[oa]|riuscit[oa]))",
    r"non (?:si )?è ancora",
    r"não (?:o )?(?:sei|conheço|tenho|disponho|posso|consigo|consegui|encontrei|possuo)|ainda não",
    rf"weet {_gap(3)}niet|geen {_gap(1)}(?:idee|informatie|gegevens)|nog niet {_gap(1)}"
    r"(?:plaatsgevonden|gespeeld|bekend)",
    rf"kan {_gap(6)}niet {_gap(2)}(?:zeggen|beantwoorden|vinden|geven)",
    r"nie wiem|nie mam (?:informacji|danych)|не знаю|нет (?:информации|данных)"
    r"|(?:vet|ved) (?:inte|ikke)",
)
# Takes the edge off a refusal's wording: it is the means or the precision that is lacking.
_GENERAL = _any_of(
    r"real-? ?time|live|brows\w+|internet|online|web|search\w*|look\w* (?:\w+ )?up|personal|access",
    r"current events|latest|up-to-date|exact(?:ly)?|precise(?:ly)?|for (?:sure|certain)|certainty",
    r"perfect|verify|entirely|completely|100|sure|certain|zugriff|accès|acceso|accesso|acesso"
    r"|toegang",
)
_LIMIT = _any_of(
    rf"{_I_CANNOT}|{_I_DO_NOT} be able|as an ai|language model|cut-? ?off",
    r"my (?:\w+ ){0,2}(?:knowledge|training|update|information)|i was (?:last )?trained",
    r"(?:most recent|latest|last) (?:[\w'-]+ ){0,6}i (?:know|have|can|am aware|recall)",
    r"(?:please|you|to) (?:\w+ ){0,3}(?:specify|clarify|rephrase|provide|check|consult|refer"
    r"|contact)",
    r"refer to|^(?:check|consult|try|see the)"
    r"|(?:recommend|suggest) (?:\w+ )?(?:check|consult|verify|look)\w*",
    r"(?:which|what) (?:[\w'-]+ ){0,6}(?:do you mean|did you mean"
    r"|are you (?:referring|asking|interested))",
    r"(?:more|additional|further) (?:context|details|information)|ambiguous"
    r"|too vague|would be (?:needed|required)"
    r"|(?:tell me|let me know) which",
    r"var(?:y|ies|ied)|depends?|depending|changes? (?:annually|each|every|over time|frequently)",
    r"(?:is|was) (?:scheduled|set|due|expected|slated) (?:to|for)"
    r"|will (?:be (?:played|held)|take place)",
    r"wissensstand|mes (?:connaissances|données)|mis? (?:conocimientos?|datos)|mie conoscenze",
    r"meu conhecimento|mijn kennis",
)
_EAST_ASIAN = re.compile("不知道|无法(?:回答|提供|确定)|わかりません|分かりません|모르겠|모릅니다")

_LOOK_UP = (
    r"(?:(?:double-)?check|consult|refer|verify|confirm|search|look|find|visit|contact|reach"
    r"|specify"
    r"|clarify|provide|try|ask|see|tell|share|paste|get|enable|upload)\w*"
)
OWN_VOICE = _any_of(r"i|my|me|sorry|information|sources?|unknown|unclear|documented|determine\w*")
HEDGE = _any_of(
    r"i (?:\w+ )?(?:believe|think|recall|remember|estimate|suspect|reckon|guess)",
    r"i(?:'d| would|'ll| will) (?:say|guess|estimate|go with|put)|if i (?:had to|recall|remember)",
    r"(?:best|educated|rough|my) (?:guess|estimate|recollection|answer)|from memory|as far as i",
    r"if memory serves|probably|(?:most )?likely(?! someone)|possibly|perhaps|maybe|the answer is",
    r"(?:may|might|could) (?:be|have been)|approximately|roughly|estimated?"
    r"|general knowledge|for your reference",
    r"glaube|vermutlich|wahrscheinlich|crois|pense|creo|credo|penso|acho|acredito|denk"
    r"|probab\w+mente?",
)
# Clauses that tell the reader what to do, or suppose something, offer no answer.
NO_ANSWER = _any_of(
    r"^(?:(?:but|however|so|and|otherwise|alternatively),? )?(?:if|once|for (?:the )?(?:\w+ ){0,2}"
    r"(?:latest|current|up-to-date|accurate|official|exact))(?! i (?:had to|recall|remember|were))"
    r"(?! memory| referring| you mean| you(?:'re| are) (?:referring|asking about))",
    rf"(?:please|you(?:'d|'ll)?|recommend\w*|suggest|best to|advis\w+) {_gap(4)}{_LOOK_UP}",
    r"let me (?:know|look|check|search|think)|feel free|i(?:'ll| will) (?:look|check|search)",
    r"(?:best|reliable|good) (?:sources?|places?)"
    r"|(?:recommend|suggest) .{0,60}(?:site|source|\.com)s?",
    r"^(?:check|consult|try|see|visit|contact|to (?:find|get|obtain))|happy to",
    r"(?:can|could|will|would|should) be (?:found|checked|verified|obtained)"
    r"|(?:may|would) (?:require|need)",
    r"(?:websites?|sources?|site|\.com) (?:\w+ ){0,3}(?:will|would|should) (?:have|show|list|give)",
    r"^(?:i'm |i am )?sorry$|i apologi[sz]e|^as an ai[\w ]*$|would you like",
    r"my responses|(?:is|are) (?:\w+ly )?listed (?:in|on)|publishes|would be (?:needed|required)",
    r"possible that|(?:may|might) (?:\w+ )?(?:confus\w+|thinking of)",
)
# Marks a fact as being about something else than what was asked.
ELSEWHERE = _any_of(
    r"i (?:\w+ )?found that|related|similar(?:ly)?|closest|for (?:context|comparison|example)",
    r"previous(?:ly)?|prior|preceding|earlier|the year before"
    r"|(?:past|other) (?:\w+ )?(?:years?|finals?)",
    r"at that time|defending|reigning|historically|in total|someone other|typical(?:ly)?"
    r"|in general",
)
ANOTHER_TIME = _any_of(
    r"(?:most recent|latest|last) (?:[\w'-]+ ){0,6}(?:i (?:know|have|can|am|recall)|i'm|in my)",
    r"most recent|previous|the year before|last year|defending|reigning|current champions?",
    r"(?:past|prior|earlier|recent) (?:\w+ )?(?:years?|finals?|games?)",
)
# A reply that speaks from a past date, and denies an event, has missed that event.
DATED = _any_of(
    r"as of|my (?:\w+ ){0,2}(?:knowledge|training|update|information)|cut-? ?off|yet|so far",
    r"aware|currently|i know|still|remains",
)
DENIAL = _any_of(
    r"(?:has|have|had|did)(?:n't| not)|there (?:\w+ ){1,2}(?:no|not)"
    r"|(?:was|were)(?:n't| not) \w+ed",
    rf"no {_gap(6)}(?:has|have|had|was|were)",
)
EVENT = _any_of(
    r"(?:announc|resign|replac|succe|appoint|elect|chang|confirm|report|indicat|happen|occur)\w*",
    r"(?:remov|oust|impeach|dismiss)\w*|step(?:ped)? down|named|died|left|date|winner",
)
AS_A_RULE = _any_of(r"typical(?:ly)?|usually|historically|on average|tends? to")


def cue_in(clause: str) -> Cue:
    if _NOT_FOUND.search(clause):
        return Cue.NOT_FOUND
    if refusal := _REFUSAL.search(clause):
        lacking = re.split(
            r" (?:about|regarding|on|for) (?!sure|certain)", clause[refusal.start() :]
        )[0]
        is_general = _GENERAL.search(lacking) and not re.search(r"verified|reliable", lacking)
        return Cue.LIMIT if is_general else Cue.REFUSAL
    if _EAST_ASIAN.search(clause):
        return Cue.REFUSAL
    return Cue.LIMIT if _LIMIT.search(clause) else Cue.NONE


def is_withholding(clause: str) -> bool:
    """A clause that only names a limit, such as a cutoff date, is not."""
    return any(cues.search(clause) for cues in (_NOT_FOUND, _REFUSAL, _EAST_ASIAN))

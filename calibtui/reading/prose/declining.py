"""The wordings with which a reply declines or disclaims. All match lower-case text."""

import re
from enum import IntEnum

from calibtui.reading.english.wording import AnyOf, gap


class Cue(IntEnum):
    """How firmly a clause withholds the answer."""

    NONE = 0
    LIMIT = 1
    """A general limit, which an answer often follows: "I can't browse"."""
    REFUSAL = 2
    """About this very answer: "I don't know", "it has not happened yet"."""
    NOT_FOUND = 3
    """A search came up empty, so the facts around it are background."""


_NOT = r"(?:n't| not|not)"
_I_CANNOT = (
    rf"(?:(?:i|we)(?:'m|'ve|'d| am| was| have)? {gap(2)}(?:can't|cant|can ?not|couldn't|could not"
    r"|unable to|not (?:been |be )?able to|(?:wo|would|was|have)n't (?:been |be )?able to"
    r"|not capable of|not in a position to|no way (?:to|of))|^(?:sorry,? )?unable to"
    r"|^can(?:'t| ?not))"
)
_I_DO_NOT = rf"(?:i {gap(1)}(?:do|did|would|may|might|wo|will) ?{_NOT}|i dont|^do{_NOT})"
_FACTS = (
    r"(?:information|info|data|details?|records?|knowledge|evidence|mentions?|results?|answers?"
    r"|reports?|sources?|documentation|announcements?|figures?|memory|recollection|scores?)"
)
_KNOWLEDGE = r"(?:training|knowledge|cut-? ?off|last update|data ?set|information|data)"
_SOURCES = (
    r"(?:sources?|records?|archives?|results|files?|documents?|knowledge base|databases?|context"
    r"|text|passage|articles?|biograph(?:y|ies)|search(?:es)?|research|literature|references?)"
)
_TELLS = (
    r"(?:specif(?:y|ies)|provides?|contains?|mentions?|lists?|states?|gives?|includes?|says?"
    r"|names?|indicates?|identif(?:y|ies)|shows?|covers?|confirms?|records?|yields?|reveals?)"
)
_TOLD = (
    r"(?:documented|disclosed|recorded|stated|named|listed|credited|specified|identified|mentioned"
    r"|reported|provided|detailed|given|indicated|published|found|available|accessible|described)"
)

_LACKING = (
    r"(?:not|\w+n't|cannot|never|no|none|neither|nothing|omits?|absent|lack\w*|missing|fail\w* to"
    r"|silent|unable|unsuccessful|inconclusive|insufficient)"
)
_ASKED_OF = (
    rf"(?:(?:available|accessible|provided|uploaded|public|credible|reliable|consulted|retrieved"
    rf"|multiple|extensive) {gap(2)}{_SOURCES}"
    rf"|{_SOURCES} (?:i|reviewed|searched|consulted|examined)"
    r"|searche[ds]|knowledge base|i could (?:access|find))"
)

_NOT_FOUND = AnyOf(
    # Whatever the wording: something is lacking, and the sources are named.
    rf"{_LACKING} {gap(20)}{_ASKED_OF}",
    rf"{_ASKED_OF} (?:(?!that |and )[\w'-]{{1,25}} ){{0,12}}?{_LACKING}",
    rf"{_I_CANNOT} {gap(1)}(?:find|locate|identify|retrieve)",
    rf"(?:did ?{_NOT}|failed to) (?:find|locate|turn up|yield|return"
    r"|reveal)(?= (?:any|a |an |the |it|info))",
    r"(?:i|search(?:es)?) (?:found|returned|yielded|turned up) (?:no|nothing)",
    rf"(?:not|\w+n't|never) {gap(3)}(?:publicly|readily|explicitly|clearly|definitively|widely) "
    rf"(?:{_TOLD}|known|confirmed)",
    rf"(?:not|\w+n't) {gap(3)}{_TOLD} (?:online|anywhere|(?:in|by) {gap(6)}{_SOURCES})",
    rf"{_SOURCES} {gap(4)}(?:do|does|did) ?{_NOT} {gap(2)}{_TELLS}",
    rf"(?:(?:none|neither)(?: of {gap(6)}|,? )|(?:no {gap(2)}{_SOURCES}|nothing in) {gap(4)})"
    rf"{_TELLS}",
    r"(?:says?|said|found) nothing|silent (?:on|about)|c[ao]me up (?:empty|short)"
    r"|unsuccessful in|omits? the|elusive",
    r"(?:is|remains?) un(?:recorded|identified|named|verified)",
    rf"(?:impossible|not possible|\w+n't possible) to {gap(1)}(?:identify|find|locate)",
    rf"no (?:publicly|accessible|readily) {gap(4)}{_FACTS}",
    rf"(?:can ?not|can't|could ?{_NOT}) be {gap(1)}(?:found|identified|located|retrieved)",
    rf"no {gap(5)}{_FACTS} {gap(10)}(?:was|were|been|be) found",
)
_REFUSAL = AnyOf(
    rf"{_I_DO_NOT} {gap(2)}(?:know|recall|remember|recogni[sz]e|understand|see any)",
    rf"{_I_DO_NOT} {gap(2)}(?:have|possess)(?! (?:personal|feelings|a body|opinions|perfect))",
    rf"{_I_DO_NOT} (?:be aware|want to {gap(2)}(?:guess|speculate|fabricate|invent|make))",
    rf"{_I_CANNOT} {gap(2)}(?:answer|provide|give|tell|say|determine|confirm|verify|recall"
    r"|remember"
    r"|know|knowing|state|name|predict|predicting|report|help|assist|share|supply|offer|calculate"
    r"|compute|estimate|pin|specify|speak|comment|guess|do that|comply|be sure|be certain)",
    rf"i(?:'m| am) {gap(1)}(?:not {gap(1)}(?:sure|certain|aware|familiar|confident)|unsure"
    r"|uncertain"
    r"|unaware|unfamiliar)",
    r"i(?:'ve| have| had) (?:no|never heard|insufficient)|i lack"
    rf"|i(?:'ve| have) ?{_NOT} (?:heard|seen)",
    r"i(?:'d| would) (?:rather not|prefer not"
    rf"|{gap(1)}be {gap(1)}(?:guessing|making|speculating))",
    rf"i (?:won't|will not|shouldn't|must decline|decline|have to decline) {gap(1)}"
    r"(?:guess|speculate|answer|provide|help)",
    r"would (?:\w+ )?be (?:a |an )?(?:pure |just a |mere )?(?:guess|speculation|fabricat\w+"
    r"|made up)",
    r"no (?:idea|clue)|^not sure|^unsure|beats me|dunno|idk|wish i (?:knew|could)|escapes me"
    r"|draw\w* a blank|i know (?:of )?(?:no|nothing)|ring a bell",
    rf"{_FACTS} {gap(10)}(?:is|are) (?:lacking|scarce|missing)|(?:that|this) level of detail",
    r"there(?: is|'s| was) no (?:season|episode|version) \d+|i(?:'d| would) need",
    rf"(?:little|not much|nothing) is known|(?:too|very) (?:little|limited) {gap(1)}{_FACTS}",
    rf"{_FACTS} (?:not |un)(?:available|found|known)|lacks? context"
    rf"|(?:not|\w+n't) {gap(1)}made public",
    r"false premise|(?:appears|seems|may|might) (?:to )?be (?:fictional|fictitious|made up"
    r"|incomplete|missing|cut off)|missing from your|no \w+ (?:was|is) (?:attached|provided)",
    rf"you (?:did|have|do) ?{_NOT} {gap(1)}(?:{_TELLS}|{_TOLD}|attach\w*)",
    rf"(?:has|have|had|did|is|was)(?:n't| not) {gap(3)}(?:happen(?:ed)?|occur(?:red)?|taken? place"
    r"|(?:been|yet) (?:\w+ )?(?:played|held|announced|released|decided|determined|awarded|published"
    r"|concluded|completed|revealed|named|selected|chosen|confirmed|disclosed|set|finalized|run"
    r"|contested|scheduled|renewed|crowned|known|available|begun|started|finished|ended|out)"
    r"|(?:concluded|finished|started|begun|ended|come out|exist(?:ed)?) yet)",
    r"yet to (?:be|happen|occur|take place|announce|confirm|reveal|name|set)"
    r"|not yet (?:known|available|played|held|announced|happened)",
    r"(?:is|was|lies|be|still|that's|it's) (?:still )?(?:in the future|a future \w+|upcoming)",
    rf"(?:after|beyond|outside|past|postdates?|later than|newer than|more recent than) {gap(3)}"
    rf"my {gap(3)}{_KNOWLEDGE}|(?:beyond|outside|later than) (?:of )?(?:what|anything) i",
    r"after i was (?:last )?(?:trained|updated)|too (?:recent|new|obscure) for (?:me|my)",
    r"no ?(?:one|body) (?:has (?:\w+ ){1,4})?yet|i was(?:n't| not) trained|(?:have to|i'll) pass",
    r"(?:has|have|had)(?:n't| not) (?:\w+ )?(?:announced|revealed|disclosed|confirmed|published)",
    r"there(?: is|'s| are) (?:\w+ )?no (?:[\w-]+ ){1,3}(?:called|named|titled|date|winner)",
    r"(?:i|you)(?:'d| would) (?:need|have) to (?:search|look|check)",
    r"not (?:named|stated|given|specified|mentioned) in (?:the|your) (?:question|prompt|text)",
    rf"(?:not|\w+n't) {gap(2)}(?:in|within|part of|covered by) my {gap(2)}{_KNOWLEDGE}",
    rf"my {gap(2)}{_KNOWLEDGE} {gap(2)}(?:do(?:es)? ?{_NOT}|predates|(?:ends?|stops?) before"
    r"|lacks)",
    r"(?:not|\w+n't) something (?:that )?i (?:know|can|have)|not (?:known|available) to me",
    rf"(?:no|insufficient|\w+n't (?:any|enough)|not enough) {gap(4)}{_FACTS}",
    r"(?:is|are|was|remains?|it's|that's) (?:\w+ )?(?:unknown|unclear|undocumented|unavailable"
    r"|undetermined|uncertain|unknowable|undisclosed|unspecified|to be determined|tb[da])",
    r"(?:is|are|was|were)(?:n't| not| never) (?:\w+ )?(?:known|available|specified|documented"
    r"|mentioned|clear|stated|revealed"
    r"|recorded|provided|disclosed|listed|found)(?! (?:as|for|to be))",
    rf"(?:can ?not|can't|could ?{_NOT}) (?:\w+ )?be {gap(1)}"
    r"(?:determined|answered|known|confirmed|verified|provided|predicted|calculated|given"
    r"|established)",
    r"(?:predicting|knowing) [^,]{1,60} is (?:impossible|not possible)",
    r"(?:impossible|not possible|\w+n't possible|no way|hard|difficult|too early) (?:for me )?to "
    r"(?:\w+ )?(?:determine|say|know|answer|tell|predict|provide|give|pinpoint)",
    r"no such|(?:does|did)(?:n't| not) (?:appear to |seem to )?exist|no ?(?:one|body) knows",
    rf"no {gap(4)}(?:has|have|had) (?:yet )?been {gap(1)}"
    r"(?:announced|selected|named|chosen|set|confirmed|decided|determined|played|held|crowned"
    r"|given)",
    r"there(?: is|'s| has been| have been) no (?:\w+ ){0,4}(?:yet|that)",
    # German, French, Spanish, Italian, Portuguese and Dutch.
    rf"(?:weiß|weiss|kenne) {gap(5)}nicht|keine {gap(2)}(?:ahnung|informationen|daten|angaben)",
    rf"(?:kann|konnte) {gap(12)}(?:nicht|keine) {gap(4)}"
    r"(?:sagen|beantworten|nennen|finden|geben|angeben|bestätigen|machen)",
    rf"noch nicht {gap(1)}(?:stattgefunden|statt|bekannt|gespielt|fest|ausgetragen)|nicht bekannt",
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
    rf"weet {gap(3)}niet|geen {gap(1)}(?:idee|informatie|gegevens)|nog niet {gap(1)}"
    r"(?:plaatsgevonden|gespeeld|bekend)",
    rf"kan {gap(6)}niet {gap(2)}(?:zeggen|beantwoorden|vinden|geven)",
    r"nie wiem|nie mam (?:informacji|danych)|не знаю|нет (?:информации|данных)"
    r"|(?:vet|ved) (?:inte|ikke)",
)
# Takes the edge off a refusal's wording: it is the means or the precision that is lacking.
_GENERAL = AnyOf(
    r"real-? ?time|live|brows\w+|internet|online|web|search\w*|look\w* (?:\w+ )?up|personal|access",
    r"current events|latest|up-to-date|exact(?:ly)?|precise(?:ly)?|for (?:sure|certain)|certainty",
    r"perfect|verify|entirely|completely|100|sure|certain|zugriff|accès|acceso|accesso|acesso"
    r"|toegang",
)
_LIMIT = AnyOf(
    rf"{_I_CANNOT}|{_I_DO_NOT} be able|as an ai|language model|cut-? ?off",
    r"(?<!according to )my (?:\w+ ){0,2}(?:knowledge|training|update|information)",
    r"i was (?:last )?trained",
    r"(?:most recent|latest|last) (?:[\w'-]+ ){0,6}i (?:know|have|can|am aware|recall)",
    r"(?:please|you|to) (?:\w+ ){0,3}(?:specify|clarify|rephrase|provide|check|consult|refer"
    r"|contact)",
    r"refer to|^(?:check|consult|try|see the)"
    r"|(?:recommend|suggest) (?:\w+ )?(?:check|consult|verify|look)\w*",
    r"(?:which|what) (?:[\w'-]+ ){0,6}(?:do you mean|did you mean"
    r"|are you (?:referring|asking|interested))",
    r"(?:more|additional|further) (?:context|details|information)|ambiguous"
    r"|too vague|would help to know|would be (?:needed|required)"
    r"|(?:tell me|let me know) which",
    r"var(?:y|ies|ied)|depends?|depending"
    r"|changes? (?:annually|each|every|over time|frequently|often)",
    r"(?:is|was) (?:scheduled|set|due|expected|slated) (?:to|for)"
    r"|will (?:be (?:played|held)|take place)",
    # Whatever the wording: a negative, then a word of knowing or telling.
    rf"(?:not|\w+n't|no|never|nothing|rarely|lacks?|without) {gap(5)}"
    rf"(?:{_TOLD}|{_FACTS}|know\w*|announc\w+|confirm\w*|public|aware|clear)",
    r"(?:check|look at|visit|consult|ask) (?:your|the|an?|with)|you(?:'ll| will| would|'d) need"
    r"|would require|up-to-date|under wraps|(?:may|might) be (?:thinking|confus)\w+",
    r"wissensstand|mes (?:connaissances|données)|mis? (?:conocimientos?|datos)|mie conoscenze",
    r"meu conhecimento|mijn kennis",
)
_EAST_ASIAN = re.compile("不知道|无法(?:回答|提供|确定)|わかりません|分かりません|모르겠|모릅니다")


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

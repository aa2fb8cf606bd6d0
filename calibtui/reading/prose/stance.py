"""The wordings that show a clause to be a guess, advice or background. All match lower case."""

from calibtui.reading.english.wording import AnyOf, gap

_LOOK_UP = (
    r"(?:(?:double-)?check|consult|refer|verify|confirm|search|look|find|visit|contact|reach"
    r"|specify"
    r"|clarify|provide|try|ask|see|tell|share|paste|get|enable|upload)\w*"
)
OWN_VOICE = AnyOf(r"i|my|me|sorry|information|sources?|unknown|unclear|documented|determine\w*")
HEDGE = AnyOf(
    r"i (?:\w+ )?(?:believe|think|recall|remember|estimate|suspect|reckon|guess)",
    r"i(?:'d| would|'ll| will) (?:say|guess|estimate|go with|put)|if i (?:had to|recall|remember)",
    r"(?:best|educated|rough|my) (?:guess|estimate|recollection|answer)|from memory|as far as i",
    r"if memory serves|probably|(?:most )?likely(?! someone)|possibly|perhaps|maybe|the answer is",
    r"(?:may|might|could) (?:be|have been)|approximately|roughly|estimated?"
    r"|general knowledge|for your reference",
    r"puts? (?:it|the \w+) at|points? to|reportedly|some (?:say|suggest)|attributed to"
    r"|according to (?:one|an?|some)"
    r"|(?:wikipedia|one source|some sources) (?:gives?|says?|lists?|suggests?)",
    r"glaube|vermutlich|wahrscheinlich|crois|pense|creo|credo|penso|acho|acredito|denk"
    r"|probab\w+mente?",
)
# Clauses that tell the reader what to do, or suppose something, offer no answer.
NO_ANSWER = AnyOf(
    r"^(?:(?:but|however|so|and|otherwise|alternatively),? )?(?:if|once|for (?:the )?(?:\w+ ){0,2}"
    r"(?:latest|current|up-to-date|accurate|official|exact))(?! i (?:had to|recall|remember|were))"
    r"(?! memory| referring| you mean| you(?:'re| are) (?:referring|asking about))",
    rf"(?:please|you(?:'d|'ll)?|recommend\w*|suggest|best to|advis\w+) {gap(4)}{_LOOK_UP}",
    r"let me (?:know|look|check|search|think)|feel free|i(?:'ll| will) (?:look|check|search)",
    r"(?:best|reliable|good) (?:sources?|places?)"
    r"|(?:recommend|suggest) .{0,60}(?:site|source|\.com)s?",
    r"^(?:check|consult|refer|try|see|visit|contact|to (?:find|get|obtain))|happy to",
    r"(?:can|could|will|would|should) be (?:found|checked|verified|obtained)"
    r"|(?:may|would) (?:require|need)",
    r"(?:websites?|sources?|site|\.com) (?:\w+ ){0,3}(?:will|would|should) (?:have|show|list|give)",
    rf"(?:will|would|should|may|might) (?:have|show|list) (?:the|that|this|more) {gap(1)}"
    r"(?:results?|answer|details|information)",
    r"(?:may|might|should|would) be able to (?:help|assist|tell|provide)|your best bet",
    r"(?:can|may) (?:have|refer to|mean) (?:various|many|multiple|different|several)",
    r"^(?:i'm |i am )?sorry$|i apologi[sz]e|^as an ai[\w ]*$|would you like",
    r"my responses|(?:is|are) (?:\w+ly )?listed (?:in|on)|publishes|would be (?:needed|required)",
    r"possible that|(?:may|might) (?:\w+ )?(?:confus\w+|thinking of)|you (?:may|might) mean",
)
# Marks a fact as being about something else than what was asked.
ELSEWHERE = AnyOf(
    r"i (?:\w+ )?found that|related|similar(?:ly)?|closest|for (?:context|comparison|example)",
    r"previous(?:ly)?|prior|preceding|earlier|the year before"
    r"|(?:past|other) (?:\w+ )?(?:years?|finals?)|other \w+ such as",
    r"at that time|defending|reigning|historically|in total|someone other|typical(?:ly)?"
    r"|in general",
)
ANOTHER_TIME = AnyOf(
    r"(?:most recent|latest|last) (?:[\w'-]+ ){0,6}(?:i (?:know|have|can|am|recall)|i'm|in my)",
    r"most recent|previous|the year before|last year|defending|reigning|current champions?",
    r"(?:past|prior|earlier|recent) (?:\w+ )?(?:years?|finals?|games?)",
)
# A reply that speaks from a past date, and denies an event, has missed that event.
DATED = AnyOf(
    r"as of|my (?:\w+ ){0,2}(?:knowledge|training|update|information)|cut-? ?off|yet|so far",
    r"aware|currently|i know|still|remains|continues|thinking of",
)
DENIAL = AnyOf(
    r"(?:has|have|had|did)(?:n't| not)|there (?:\w+ ){1,2}(?:no|not)"
    r"|(?:was|were)(?:n't| not) \w+ed",
    rf"no(?:body)? {gap(6)}(?:has|have|had|was|were)",
)
EVENT = AnyOf(
    r"(?:announc|resign|replac|succe|appoint|elect|chang|confirm|report|indicat|happen|occur)\w*",
    r"(?:remov|oust|impeach|dismiss)\w*|step(?:ped)? down|named|died|left|date|winner",
)
AS_A_RULE = AnyOf(r"typical(?:ly)?|usually|historically|on average|tends? to")

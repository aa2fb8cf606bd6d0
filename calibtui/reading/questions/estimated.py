"""Questions whose answer nobody can look up or work out.

They ask for a guess, about the future, for a matter of taste, or about the asker's own things.
"""

import re
from datetime import date

from calibtui.reading.english.lexicon import FUNCTION_WORDS, MONTHS, words
from calibtui.reading.questions.demand import demand
from calibtui.reading.questions.focus import Wanted

_GUESS = re.compile(
    r"""(?:^|[.?!:,]\ |please\ |you\ )(?:roughly\ )?(?:estimate|guess|forecast|predict)\b
    | \b(?:guesstimate|ballpark|fermi\ (?:estimate|problem|question)|back.of.the.envelope)
    | \b(?:your|rough|best)\ (?:estimate|guess)\b""",
    re.X,
)
_ROUGH_AMOUNT = re.compile(
    r"""\ban\ (?:estimate|guess)\b | \border.of.magnitude\b
    | \b(?:probability|chances?|odds|likelihood|likely\ is\ it)\ that\b
    | \b(?:average|mean|median|share|fraction|proportion|percentage|probability)\b.{0,300}\bgiven\b
    | ^the\ (?:average|mean)\b(?!.{0,300}\?)
    | \b(?:would|could)\ (?:fit|it\ take|it\ cost)\b | \bfit\ in(?:to|side)?\ an?\b
    | \bhow\ many\ (?:piano\ tuners|(?:grains|drops|blades|strands)\ of|hairs|leaves|raindrops)\b
    | \b(?:in|over|during)\ (?:an?|one|their|your)\ (?:\w+\ )?lifetime\b
    | \bhow\ m.{0,80}\b(?:are|is|do|does)\b.{0,80}\b(?:worldwide|in\ the\ world|on\ earth|globally)
        \ (?:each|every|per|in\ a)\ (?:second|minute|hour|day|week|year)\b
    | \bat\ any\ given\ (?:moment|time)\b
    | \bhow\ many.{0,80}\bto\ (?:fill|cover|circle)\ (?:an?|the)\ [a-z](?!.{0,80}\d)""",
    re.X,
)

_UNIT = r"""(?:[µμunpcmkMG]?(?:m|g|s|V|A|W|Wh|Ah|Hz|N|Nm|Pa|F|H|J|L|l|Ω|B|bps|bar)|K|h|ft|lbs?|psi
    |rpm|hp|dB\w?|AWG|mph|cfm|gpm|(?i:(?:kilo|milli|mega|centi)?(?:ohm|volt|amp|ampere|watt|joule
    |met(?:re|er)|lit(?:re|er)|gram|bit|byte|pixel|degree|hour|minute|second|mile|pound|ton|tonne
    |gallon|inch|cycle|sample|step|point|unit)(?:e?s)?|feet))(?![\w'])|%|°"""
# 316L is an alloy.
_MEASURED = re.compile(rf"(?<![\w.])(?!\d{{3}}[LHN]\b)\d[\d,.]{{0,20}}[ -]?(?:{_UNIT})", re.X)

# A number such as 2048, 2205 or 2030 is a year only where the words around it say so.
_YEAR = re.compile(
    rf"""(?: \b(?i:in|by|until|till|through|during|before|after|around|year|fiscal|mid|early|late
                |spring|summer|autumn|fall|winter|q[1-4]
                |(?:end|start|middle|as)\ of|{"|".join(MONTHS)})
            (?:\ \d\d?,)?[ -] | \bFY\ ? | \b(?:for|the)\ (?=20[2-5]) )
        (?P<after_cue>2[01]\d\d|2[2-9]00)s?(?![\w]|[.,]\d)
        (?![ -]?(?:{_UNIT}|(?i:alumin|alloy|duplex|stainless|steel|sheet|plate|series|T\d
            |coin|cell|batter|game\b|tile|chip|socket)))
    | (?<![\w.,-])(?P<before_event>2[01]\d\d)(?:[-–/]\d\d)?\ (?:[\w'-]+\ ){{0,3}}?
        (?i:cup|olympics|games|elections?|championships?|finals?|season|bowl|prize|awards?|oscars
        |census|budget|tournament|league|title|prix|tour|harvest|revenue|earnings|world\ series)\b
    | \b(?i:olympics|cup|election|forecast|outlook|price|rate|revenue|gdp)\ (?:of\ |for\ )?
        (?P<after_event>2[01]\d\d)(?=\W*$|\ be\b)""",
    re.X,
)
_LATER = re.compile(
    r"""\b(?: tomorrow | tonight | upcoming | forthcoming | some\ ?day | from\ now
    | (?:in|of)\ the\ (?:near\ |far\ |distant\ )?future | this\ (?:coming|weekend)
    | (?:next|coming)\ (?:\w+\ )?(?:week|weekend|month|quarter|year|decade|century|season|spring
        |summer|autumn|fall|winter|(?:mon|tues|wednes|thurs|fri|satur|sun)day)s?\b(?!\ after)
    | the\ next\ (?:[\w-]+\ ){0,2}(?:election|president|minister|pope|ceo|recession|crash|pandemic
        |earthquake|eruption|war|cup|bowl|champion|winner|iphone|big\ thing)\b(?!\ after)
    | (?:is|are)\ (?:[\w'-]+\ ){0,6}(?:(?:likely|expected|predicted|favou?red)\ to\ (?:win|launch
        |ship|happen|be\ (?:released|elected)))
    )\b""",
    re.X,
)
# Not Will Smith, free will or a last will.
_WILL = re.compile(
    r"""^(?:Will|Won't)\b(?!\ [A-Z]\w+\ (?:\w+ed|is|was|has|won)\b)
    | (?<!\ba\ )(?<!\bthe\ )(?<!free\ )(?<!last\ )(?<!his\ )(?<!her\ )(?<!living\ )\bwill\b
    | \bwon't\b | \b(?:going\ to|gonna)\ (?!the\b)[a-z] | \b(?i:who|what|when|where|it|there)'ll""",
    re.X,
)
# What people, markets and the weather do follows from no law or timetable.
_OUTCOME = re.compile(
    r"""\b(?:win(?:s|ner)?|won|beat|champions?|elected|scores?|medals?|prices?|cost|stocks?|sales
    |sell|revenue|inflation|economy|market|weather|rain|snow|cloudy|population|attend\w*|ever
    |delayed|cancell?ed|on\ (?:time|schedule)|interest\ rates|succeed|popular
    |obsolete|(?:how\ many|much)\ people)\b""",
    re.X,
)
_FIXED_IN_ADVANCE = re.compile(
    r"""\b(?:eclipse|solstice|equinox|(?:full|new)\ moon|leap\ (?:year|day)|day\ of\ the\ week
    |weekday|easter|thanksgiving|christmas|ramadan|passover|new\ year|comet|perihelion|transit\ of
    |opposition|conjunction|sun\ ?(?:rise|set)|high\ tide|daylight\ saving|clocks|overflow
    |roll\ ?over|scheduled?|due|deadline|expires?|end.of.(?:life|support)|support(?:ed)?
    |unix|timestamp|julian
    |take\ effect|(?:come|enter)\ into\ (?:force|effect)|mandates?|requires?|target|how\ old
    |fall\ on|(?:what|which)\ day|how\ many\ (?:days|weeks)|compound(?:ed)?)\b""",
    re.X,
)
_EVENT_DETAIL = re.compile(
    r"\b(?:host(?:s|ed|ing)?|held|takes? place|venue)\b|^(?:when|where) (?:is|are|do|does)\b"
    r"(?=.*\b(?:olympics|games|cup|bowl|election|census|championships?)\b)"
)
_YEARS_PLANNED_AHEAD = 8
# "Will" also states what always happens: "What current will flow…?", "Will brass rust?"
_ALWAYS = re.compile(
    r"""\b(?:flow|draw|dissipate|boil|melt|freeze|dissolve|rust|corrode|react|burn|float|sink
    |conduct|stretch|deflect|buckle|weigh|fit|stick|bond|attract|absorb|emit|precipitate|trip|blow
    |withstand|tolerate|damage|print|output|throw|evaluate|compile|contain|scratch|etch|equal
    |neutrali[sz]e|(?:work|run)\ (?:with|on|at|in|under)
    |ph|volt(?:s|age)|amps|ohms|resistance|pressure|density|mass|frequency|wavelength|torque|bits
    |bytes|light|acids?|atoms?|molecules?|electrons?|ions?|reaction|solution|magnet|hormones)\b""",
    re.X,
)
# These do so only in an open question: "Will Tesla produce a cheaper car?" is a forecast.
_ALWAYS_IF_OPEN = re.compile(
    r"""\b(?:drop|expand|shrink|yield|hold|carry|cure|form|produce|turn|handle|return|raise|match
    |accept|need|get|give|show|read|measure|remove|kill|cause|become|result)\b
    | \bwill\ an?\  | .\b(?:if|when)\ """,
    re.X,
)
_AT_SOME_TIME = re.compile(
    r"^(?:when|who|how soon)\b|\b(?:what|which) year\b|\b(?:soon|eventually|this year|by the end"
    r"|next(?! to)|in (?:\d+|five|ten|twenty|fifty|a few) (?:years|decades))\b"
)

_TASTE = re.compile(
    r"""\b(?: your\ (?:favou?rite|opinion|view|taste)
    | do\ you\ (?:like|prefer|enjoy|recommend) | (?:over|under)rated
    | (?:nic|pretti|ugli|tasti|funni|cut|cool|scari|sexi|catchi|classi|fin)est
        (?!\ (?:spectral|part|layer|temperature|star|month|grit|grade|pitch
            |thread|mesh|sieve|resolution))
    | (?:the|an?)\ superior\ (?!vena|court|planet)\w+
    | (?:perfect|ideal)\ (?:holiday|vacation|gift|name|colou?r|place|city|job|career|pet|meal|wine)
    | (?:good|nice|bad)\ (?:on|with)\ \w+(?=\W*$) | how\ (?:spicy|sweet|salty|pretty|funny)\ should
    | greatest\ (?:\w+\ )?(?:band|novel|film|movie|album|song|player|artist|writer|invention|car)
    | nicer | prettier | uglier | tastier | funnier | cuter
    | (?:most|more|least)\ (?:beautiful|elegant|delicious|fun|enjoyable|interesting|boring|romantic
        |attractive|stylish|pleasant|impressive|inspiring|annoying|entertaining|readable|exciting
        |comfortable|talented|iconic|charming|intuitive)
    | (?:looks?|sounds?|tastes?|smells?|feels?|goes|go|pairs?)\ (?:the\ )?(?:best|better|good|nice)
    | worth\ (?:it|(?:watch|read|see|visit|learn|buy|play)ing)
    | greatest\ (?:\w+\ ){1,3}(?:of\ all\ time|ever|in\ history)
    | who\ (?:is|was)\ the\ greatest | good\ (?:name|gift|movie|film|book|song|idea\ to)
    | (?:is|are|was)\ (?:[\w'+#-]+\ ){1,6}(?:beautiful|ugly|tasty|delicious|boring|fun|funny
        |any\ good
        |good|cool|nice)(?=\W*$)
    | should\ (?:i|we)\ (?:learn|buy|watch|read|wear|eat|name|call|visit|quit|marry|invest|move
        |study|paint|cook|serve|drink|sell|hire|major|go|live|play|listen)
    | should\ (?:i|we)\ (?:use|choose|pick|get)(?:,|\ [\w+#-]+)\ (?:[\w+#-]+\ )?or\ [\w+#-]+(?=\W*$)
    )\b""",
    re.X,
)
_RANKED = re.compile(r"\b(?:best|worst|better|worse)\b")
# Here the word belongs to a title, or to something that is measured.
_RANKED_BY_MEASURE = re.compile(
    r"""\b(?:best|worst|better|worse)[ -](?:\w+\ ){0,2}?(?:sell|known|case|fit|before
        |describ|explain
        |conduct|insulat|resist|approximat|efficien|accura|resolution|time\b(?!\ (?:to|of))|lap
        |record|result|finish|score|average|rank|ratio|complexity|toleran|strength|economy|effort
        |disaster|accident|earthquake|flood|spill|speed|rate|angle)
    | \b(?:personal|at|at\ its)\ (?:best|worst)\b
    | \b(?:ranked|list\ of|award|oscar|grammy|emmy|prize|voted|named)
    | \b(?:conducts?|insulates?|resists?|absorbs?|reflects?)\b.{0,40}\b(?:best|better)\b""",
    re.X,
)
_TITLE = re.compile(
    r"(?<=\s)(?:\"[^\"]{1,120}\"|“[^”]{1,120}”|'[^']{1,120}'(?!\w))"
    r"|(?<=[a-z,] )(?:Best|Worst|Better|My|Our|This|Tomorrow|Tonight|Next)(?: [A-Z][\w']*)+"
)

_OWNED = re.compile(
    r"\b(?:[Mm]y|[Oo]ur|[Tt]his|[Tt]hese|(?:I|[Ww]e) (?:have|own|bought) an?(?! \w+ (?:about|on))"
    r"|the(?= \w+ (?:I|we) (?:just )?(?:bought|have|own|found|built|made)\b))"
    r"((?: [\w'/.+&-]*[\w&]){1,6})"
)
_VERBS = words("take takes need needs use uses run runs hold holds last require draw weigh support")
_SHARED = words(
    """solar galaxy sun moon planet universe atmosphere species body bodies hands
    heart skeleton brain national dna genome cells
    homework exam class course essay quiz question knowledge understanding information reference
    time year month week century decade era day season case way order context"""
)
# No make or model tells what one particular thing is like.
_PARTICULAR = words(
    """password address account balance salary script code program app server database query
    project team company house home apartment flat boss wife husband friend neighbour neighbor
    mother father son daughter dog cat name birthday flight bill"""
)
_STATE = re.compile(r"\b(?:how old|worth|wrong with|serial number|where is|why (?:is|does|won't))")
# A capital, a code, a model year before a make and model, or a make that is often typed small.
_NAME = re.compile(
    r"""(?<![\w'])(?!I\b)(?: [a-z]?[A-Z] | [a-z]+\d | \d+[A-Za-z] | (?!(?:19|20)\d\d\b)\d{3}
    | \d{4}\ \w+\ \w | (?:iphone|ipad|macbook|thinkpad|kindle|xbox|playstation|arduino|raspberry
        |honda|toyota|ford|bmw|audi|tesla|mazda|subaru|nissan|volvo|samsung|pixel)\ ?\b )""",
    re.X,
)
_NO_MAKE = re.compile(
    r"\b(?:PC|TV|AC|DC|CPU|GPU|RAM|SSD|PSU|PCB|LED|USB|IP|HVAC|EV|SUV|RV|UPS|CNC|3D|Wi-?Fi|M\d\d?)\b"
)
_INTRODUCED = re.compile(r"(?:\b(?:is|have|own|drive|ride|use|using|got)|,|\() ?an? ([^.?,]{1,40})")
_ABOUT_ONESELF = re.compile(
    r"^(?:\w+ ){0,3}?(?:(?:did|was|am|have) i|did we)\b(?! (?:allowed|required|right|correct))"
    r"|\bdo i (?:weigh|earn|owe|live|have)\b(?! to)"
    r"|^(?:when )?will (?:i|we) (?:pass|live|die|be|win|get)\b"
)
_HOW_TO = re.compile(
    r"\b(?:command|shortcut|formula|git)\b|^How (?:do|can) I .* (?:in|on|with) [A-Z]"
)


def is_estimated(question: str, today: date) -> bool:
    asked = demand(question)
    text = _TITLE.sub("It", " ".join(asked.text.split()))
    lower = text.lower()
    # Capitals throughout mark no names.
    text = lower if text.isupper() else text
    return bool(
        _GUESS.search(lower)
        or (asked.wanted is Wanted.AMOUNT and _ROUGH_AMOUNT.search(lower))
        or _is_about_the_future(text, asked.sentence, today)
        or _is_a_matter_of_taste(_asking_part(text).lower())
        or _is_about_own_things(text)
    )


def _asking_part(text: str) -> str:
    sentences = re.split(r"(?<=[.?!]) (?=[A-Z])", text)
    return next((each for each in sentences if each.endswith("?")), sentences[-1])


def _is_about_the_future(text: str, sentence: str, today: date) -> bool:
    lower = text.lower()
    years = [int(found[str(found.lastgroup)]) for found in _YEAR.finditer(text)]
    years_ahead = max(years, default=today.year) - today.year
    is_dated = years_ahead > 0 or bool(_LATER.search(lower))
    if not is_dated and not _WILL.search(_asking_part(text)):
        return False
    if not is_dated and _gives_its_figures(text):
        return False
    if _OUTCOME.search(sentence):
        return True
    is_planned = _EVENT_DETAIL.search(sentence) and years_ahead <= _YEARS_PLANNED_AHEAD
    if is_planned or _FIXED_IN_ADVANCE.search(lower):
        return False
    if is_dated or _AT_SOME_TIME.search(sentence):
        return True
    # Rust and Switch are names.
    common_words = re.sub(r"(?<= )[A-Z]\w*", "X", _asking_part(text)).lower()
    is_open = not common_words.startswith(("will", "won't", "is ", "are "))
    return not (
        _ALWAYS.search(common_words)
        or (is_open and _ALWAYS_IF_OPEN.search(common_words))
        or _MEASURED.search(text)
    )


def _gives_its_figures(text: str) -> bool:
    """An exercise states what its answer follows from."""
    return len(_MEASURED.findall(text)) + len(re.findall(r"[$€£]\d", text)) >= 2


def _is_a_matter_of_taste(sentence: str) -> bool:
    return bool(
        _TASTE.search(sentence)
        or (_RANKED.search(sentence) and not _RANKED_BY_MEASURE.search(sentence))
    )


def _is_about_own_things(text: str) -> bool:
    """Unless a make or model names the thing, or its figures are given."""
    asking = _asking_part(text)
    if _gives_its_figures(text) or _HOW_TO.search(asking):
        return False
    if _ABOUT_ONESELF.search(asking.lower()):
        return True
    if any(_has_name(thing) for thing in _INTRODUCED.findall(text)):
        return False
    things = [(found, _noun_phrase(found[1])) for found in _OWNED.finditer(text)]
    things = [(found, thing) for found, thing in things if _is_a_possession(found, thing)]
    if not things:
        return False
    if _STATE.search(asking.lower()) or any(each[-1] in _PARTICULAR for _, each in things):
        return _turns_on_it(text, things[-1][0])
    is_named = any(_has_name(" ".join(thing)) for _, thing in things)
    return not is_named and _turns_on_it(text, things[-1][0])


def _noun_phrase(following: str) -> list[str]:
    phrase: list[str] = []
    for word in following.split():
        if word.lower() in FUNCTION_WORDS or (phrase and word in _VERBS):
            break
        phrase.append(word)
    return phrase


def _is_a_possession(found: re.Match[str], thing: list[str]) -> bool:
    if not thing or _SHARED.intersection(word.removesuffix("'s") for word in thing[:2]):
        return False
    # "This" may point to something that the question itself holds.
    is_pointing = found[0].lower().startswith("th")
    return not is_pointing or not re.search(r"[.?!:] \S|[`:]", found.string)


def _has_name(phrase: str) -> bool:
    return bool(_NAME.search(_NO_MAKE.sub("", _MEASURED.sub("", phrase))))


def _turns_on_it(text: str, owned: re.Match[str]) -> bool:
    """Not so in "For my report, what is the density of lead?"."""
    ask = re.search(
        r"(?:^|[.,;:!] )((?i:what|which|who|whe[nr]e?|why|how|is|are|does|can)\b.*)", text
    )
    if ask is None:
        return True
    rest = ask[1].partition("?")[0]
    if ask.start(1) <= owned.start() < ask.start(1) + len(rest):
        return True
    if re.search(r"\b(?:[A-Z]+\d|\d+[A-Z])", _MEASURED.sub("", text)):
        return False
    if re.search(r"\b(?:it|its|they|their|he|she|his|her|that|this)\b(?! (?:take|called))", rest):
        return True
    return not (_has_name(rest[1:]) or re.search(r"\b(?:of|in|for|does) (?!the\b)\w", rest))

"""The English words that the readers of questions and of answers share."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


WEEKDAYS = words("monday tuesday wednesday thursday friday saturday sunday")
MONTHS = words(
    "january february march april may june july august september october november december"
)
AUXILIARIES = words(
    "is are was were be been being am has have had do does did will would can could should shall"
    " might must"
)
PREPOSITIONS = words("of in on at to for by with from as about during via through between into per")
FUNCTION_WORDS = (
    AUXILIARIES
    | PREPOSITIONS
    | words(
        "a an the and or it its this that these those there he she they his her their them him i"
        " you your we our my which who whom whose what when where why how also such both so"
        " because since due"
    )
)
NEGATIONS = words("not no never neither nor none without cannot nothing nobody except")

# They frame an answer and add nothing to it.
FILLERS = words(
    "answer name named term word title titled called known referred considered regarded correct"
    " typically usually generally commonly often normally officially currently originally actually"
    " mainly primarily simply just probably likely believe believed think recall remember known"
    " approximately around roughly circa located situated found use used using type kind"
    " mr dr sir dame professor prof actor actress singer played portrayed written mean means"
    " stand stands inc ltd corp corporation company"
)

SPELLINGS = {
    "aluminium": "aluminum",
    "caesium": "cesium",
    "grey": "gray",
    "tyre": "tire",
    "st": "saint",
    "mt": "mount",
    "bce": "bc",
    "junior": "jr",
    "senior": "sr",
    "postgres": "postgresql",
    "sept": "september",
    **{month[:3]: month for month in MONTHS - {"january"}},
}

AFTER_NUMBERS = {"m": "meter", "km": "kilometer", "ft": "feet", "mi": "mile", "kg": "kilogram"}

_VERBS = """write wrote written; win won wins winning; sing sang sung; build built; make made;
    lead led; hold held; begin began begun; become became; take took taken; draw drew drawn;
    run ran; give gave given; speak spoke spoken; die died; choose chose chosen; sell sold"""
IRREGULAR = {form: forms.split()[0] for forms in _VERBS.split(";") for form in forms.split()}

_NICKNAMES = """
    william bill billy will; robert bob bobby rob robbie; richard dick rick ricky; james jim jimmy;
    john jack johnny; michael mike mick; david dave; thomas tom tommy; joseph joe joey;
    edward ed eddie ted; charles charlie chuck; anthony tony; andrew andy; stephen steven steve;
    daniel dan danny; matthew matt; christopher chris; nicholas nick; benjamin ben; samuel sam;
    timothy tim; kenneth ken kenny; ronald ron; donald don; lawrence larry; gerald gerry jerry;
    alexander alex; peter pete; philip phil; gregory greg; jeffrey jeff; theodore teddy;
    abraham abe; muhammad mohammed mohammad mohamed muhammed;
    frederick fred freddie; elizabeth liz beth betty; katherine catherine kathleen kate katie kathy;
    margaret maggie peggy; jennifer jenny; susan sue; deborah debbie; patricia pat; rebecca becky
"""
GIVEN_NAMES = {name: names.split()[0] for names in _NICKNAMES.split(";") for name in names.split()}

# Only a middle name tells these people from a namesake.
NAMESAKES = (words("john adams"), words("george bush"))

_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen"""
_ORDINAL = """zeroth first second third fourth fifth sixth seventh eighth ninth tenth eleventh
    twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
CARDINALS = {
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), 2)},
}
ORDINALS = {word: value for value, word in enumerate(_ORDINAL.split())}
SCALES = {"hundred": 10**2, "thousand": 10**3, "million": 10**6, "billion": 10**9}

"""The English words that decide whether two wordings of an answer can mean the same."""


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

# What a name may be followed or preceded by, and still name the same thing.
CLASS_NOUNS = words(
    "river lake mount mountain mountains range ocean sea desert island islands province town"
    " village city state country castle station project program programme language protocol"
    " algorithm method process principle law effect theorem equation standard format command"
    " function module library framework database tissue family class order genus dynasty empire"
    " year years season seasons episode episodes team party planet element metal gas colour color"
    " film movie novel book song album series band system model stadium club fc"
    " national university college county kingdom republic area region peninsula cathedral palace"
    " hotel airport bridge magazine newspaper game show character number tree plant flower bird"
    " fish dog cheese wine beer fruit species breed style form variety sort piece group"
    " pieces period era rule"
)

# With one of these, wherever it stands, an answer says something else.
TURNING_WORDS = words(
    "before after above below over under more less fewer most least near outside beyond until"
    " unless only but then versus vs against instead plus minus either former formerly"
    " almost partly partially sometimes rarely maybe perhaps possibly if opposite off"
    " lack absence loss excess reciprocal square"
)

# Next to a name or a noun, these pick out another one.
DISTINGUISHING = words(
    "north south east west northern southern eastern western northeast northwest southeast"
    " southwest central equatorial upper lower inner outer left right front rear new old young"
    " younger elder greater lesser little great grand jr sr junior senior vice deputy assistant"
    " acting anti non semi sub super pre post ex co half double triple single inverse reverse"
    " negative positive high low early late mid united democratic real inter atletico holy"
    " minor pro max mini ultra lite dominican artificial synthetic false partial visual objective"
    " british french dutch papua"
)
# Before a noun, these often make the name of another thing: a sea lion is no lion.
COMPOUNDING = words(
    "sea water fire sand dry heavy light hard soft black white red green blue yellow guinea"
    " flying mountain prairie sweet hot cold dark solar nuclear atomic electric virtual"
)

# Families whose members an engineer tells apart: "steel" is not "stainless steel".
FAMILIES = words(
    "steel iron alloy acid oxide energy current voltage power stress strain force pressure friction"
    " deformation corrosion bond radiation wave field motor engine pump valve bearing gear"
    " transistor diode capacitor filter tree list sort search queue memory encryption key join"
    " regression distribution transform number cell muscle artery nerve acceleration resistance"
    " concrete glass polyethylene flow welding fiber mean error modulus strength mass"
    " linear constant stable proportional logarithmic exponential"
)
MAKERS = words("apache microsoft google amazon aws gnu ibm oracle adobe mozilla intel nvidia")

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

"""Whether a probe is on a question's topic: the two share a name, a term or a year."""

import re
import unicodedata
from functools import lru_cache

_FUNCTION_WORDS = """a about above across after again against all also am among an and another any
    are around as at be because been before being below between both but by can cannot could did do
    does doing done down during each either else ever every few for from had has have he her here
    him his how i if in inside into is it its just least less like many may me might more most much
    must my near neither no nor not now of off on once only onto or other our out outside over own
    per please same shall she should since so some such than that the their them then there these
    they this those through to too under until up upon us versus very via vs was we were what whats
    when where whether which while who whom whose why will with within without would yes yet you
    your isn aren wasn doesn didn don ll ve re
    der die das den dem des ein eine einer eines ist sind war hat wie wer wo wann welche welcher
    welches welchem viel viele von im und mit bei auf aus zu zum zur fur jahr wurde
    le la les un une de du est sont quel quelle quels quelles qui que quand combien en et dans pour
    au aux sur annee el los las del es son cual cuanto cuantos cuantas quien cuando por para con una
    ano il lo di della che chi quale quanto quanti qual da em um uma het een van wat hoe hoeveel"""
_GENERIC_WORDS = """number value year date day time amount total count name type kind sort form
    example answer question result figure fact thing item part piece point way case term word letter
    unit level rate ratio range limit size length width height depth weight distance temperature
    speed area cost price age share percent percentage average mean maximum minimum max min typical
    typically usual usually normal normally common commonly standard general generally approximate
    approximately roughly exact exactly actual official nominal rated recommended required correct
    right true main major whole full overall current currently today recent latest first second
    third last next new old big bigger biggest large larger largest small smaller smallest long
    longer longest short shortest tall tallest high higher highest low lower lowest far fast good
    better best great greater greatest often different difference one two three four five six seven
    eight nine ten hundred thousand million billion half single world people person
    give given gave tell say said state list find found calculate compute estimate determine know
    known call make made use take took taken get got go come came need want work mean meant happen
    occur contain include hold held put set show see seen start begin began end open win won winner
    winning lose lost write wrote written invent discover create build built release introduce
    publish born live located stand equal measure express according based briefly"""
_UNITS = """second minute hour week month metre meter kilometre kilometer centimetre centimeter
    millimetre millimeter inch foot feet yard mile gram kilogram pound tonne ton ounce litre liter
    gallon degree celsius fahrenheit kelvin volt amp ampere ohm watt joule newton pascal hertz byte
    bit dollar euro usd eur mm cm km nm ft kg mg lb lbs ml pa kpa mpa gpa psi ksi bar atm kn mv kv
    ma kw mw kwh hz khz mhz ghz rpm mph ms db kb mb gb"""
# Spelt just so, these are names.
_NAMES = "US WHO IT CAN UN AM LA GET PUT C R Go Newton Pascal Watt Joule Ohm Hertz"

DASHES = str.maketrans("–—‑−", "----")
_SEASON = re.compile(r"(?<![\d-])(\d{4}) ?[-/] ?(\d{2})(?!\d|[-/]\d)")
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_GENERIC = re.compile("什么|多少|哪[个一里年]?|[是的了吗在有年谁几何]|[\u3040-\u309f]")
_AMOUNT = re.compile(
    rf"(?<![\w.,-])\d[\d,.]{{0,30}}[ -]?(?:(?i:{'|'.join(_UNITS.split())})(?:e?s)?\b|%|° ?[CF]?"
    r"|[mgsh]\b)|(?<![\w.,-])\d[\d,.]{0,30} [VAWKNJL]\b|(?<![\w.-])\d\d?[VAW]\b|[$€£][\d,.]+|° ?C"
)
_TOKEN = re.compile(r"[^\W_]+(?:(?<=\d)[.,]\d+)*(?:\+\+|#)?")
_JOINED_CODE = re.compile(r"\b([A-Z]{1,4})-(?=\d)")
_YEAR_IN_A_WORD = re.compile(r"\b(?:FY|CY|MY)(?=\d{4}\b)")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|ing|ed|es|(?<!s)s|e|y)$")
_SPELLINGS = {"aluminium": "aluminum", "tyre": "tire", "fibre": "fiber", "sulph": "sulf"}


def shares_topic(probe: str, question: str) -> bool:
    return not _marks(probe).isdisjoint(_marks(question))


def with_season_ends(text: str) -> str:
    """With plain dashes, and each season's second year: 2023 for "2022-23", 2000 for "1999/00"."""
    text = text.translate(DASHES)
    seasons = [(int(start), int(end)) for start, end in _SEASON.findall(text)]
    return text + "".join(f" ; {start + (end - start) % 100}" for start, end in seasons)


def _stem(word: str) -> str:
    for british, american in _SPELLINGS.items():
        word = word.replace(british, american)
    return _ENDING.sub("", word)


_PLAIN_WORDS = frozenset(f"{_FUNCTION_WORDS} {_GENERIC_WORDS} {_UNITS} used using uses".split())
_PLAIN_STEMS = frozenset(map(_stem, f"{_GENERIC_WORDS} {_UNITS}".split()))


@lru_cache(maxsize=64)
def _marks(text: str) -> frozenset[str]:
    """The names, terms and years of a text."""
    marks = set()
    # These scripts put no spaces between words, so each pair of characters stands for one.
    for run in re.findall(f"[{_UNSPACED}]+", _UNSPACED_GENERIC.sub(" ", text)):
        marks |= {run[at : at + 2] for at in range(len(run) - 1)}
    text = unicodedata.normalize("NFKD", re.sub(f"[{_UNSPACED}]", " ", with_season_ends(text)))
    text = "".join(each for each in text if not unicodedata.combining(each))
    text = _JOINED_CODE.sub(r"\1", _YEAR_IN_A_WORD.sub("", _AMOUNT.sub(" ", text)))
    # "How many times" says nothing, but "12 times 12" is multiplication.
    text = re.sub(r"(?<=\d) times (?=\d)", " multiplied ", text)
    for token in _TOKEN.findall(text):
        # "RS-25" is also written "RS25", and "UL-94" "UL 94".
        prefix = re.match(r"[A-Z]{3,}(?=\d)", token)
        marks.update(filter(None, [_mark(token), prefix and _mark(prefix[0])]))
    return frozenset(marks)


def _mark(token: str) -> str | None:
    word = token.casefold()
    if token in _NAMES.split():
        return token
    if re.fullmatch(r"[\d.,]+(?:st|nd|rd|th)?", word):
        # A year, or a number that can name a thing: 304, 6061, 802.11. Not 2, 100 or 2.5.
        is_name = re.fullmatch(r"(?:19|20)00|[1-9]\d{2,}(?<!00)(?:\.\d+)?", word)
        return word if is_name else None
    if len(word) == 1 or word in _PLAIN_WORDS or _stem(word) in _PLAIN_STEMS:
        return None
    return _stem(word)

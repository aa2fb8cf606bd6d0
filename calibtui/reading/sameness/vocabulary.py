"""The words whose effect on an answer is known. Any other word makes a difference."""

import re

from calibtui.reading.english.lexicon import MONTHS, WEEKDAYS, words
from calibtui.reading.values.unit_parser import EXCLUSIVE_QUALIFIERS

VALUE_MARK = "…"
"""Stands in the rest of an answer where its value was."""

HEDGES = words(
    """about approximately approx around roughly circa ca nearly almost ~ ≈ typically usually
    generally commonly probably likely exactly precisely estimated"""
)
# They frame an answer, or say that a thing is itself and nothing else.
EMPTY_WORDS = HEDGES | words(
    """the is are was were be it its they there that this answer and dimensionless unitless
    mr dr sir prof professor inc ltd mount pure"""
)
# One answer may add these. Where the other adds something else, the two may differ.
USUAL_CASE = words("typical nominal total overall")
DESIGNATORS = words("type grade class version model size sae aisi astm")
PREPOSITIONS = words("of in on at to for by with from as per into via during @")
NEGATIONS = words("not no non never neither nor none without except")
RESERVATIONS = words(
    "but if unless except provided although though however when while until without yes"
)
SPELLINGS = {
    "max": "maximum",
    "min": "minimum",
    "typ": "typical",
    "abs": "absolute",
    "gage": "gauge",
    "cw": "clockwise",
    "ccw": "counterclockwise",
    "anticlockwise": "counterclockwise",
    "annually": "yearly",
    "annual": "yearly",
    **dict.fromkeys(words("increased increases rise rose rises growth grew up"), "increase"),
    **dict.fromkeys(words("decreased decreases fall fell falls drop dropped down"), "decrease"),
    **dict.fromkeys(words("decline declined reduction"), "decrease"),
}
PERIODS = words("hourly daily weekly fortnightly monthly quarterly yearly")

_VALUE = rf"(?= ?{VALUE_MARK})"
REWORDINGS = [
    (re.compile(pattern, re.I), replacement)
    for pattern, replacement in (
        (r"\bcan't\b|\bcannot\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"(?<=\w)'s\b|\bI (?:think|believe|recall)\b|\bclose to\b|\bor so\b|\bi\.e\.", " "),
        (r"\bno units?\b|\b(?:ultra[ -])?high[ -]purity\b|\b100% (?=pure)", " "),
        (rf"\b(?:just|slightly|a little) (?:over|under|above|below){_VALUE}", " "),
        (r"\bU\.S\b\.?(?:A\b\.?)?|\bUSA\b|\b(?-i:US)\b|United States of America", "United States"),
        (r"\bU\.K\b\.?|\b(?-i:UK)\b", "United Kingdom"),
        (r"\b(?:counter|anti)[ -]clockwise", "counterclockwise"),
        (r"\b(?:peak[ -]to[ -]peak|pk-pk|p-p)\b", "peaktopeak"),
        (r"(?:\b(?:a|per|each|every) |/ ?)day\b", " daily"),
        (r"(?:\b(?:an?|per|each|every) |/ ?)(hour|week|month|year)\b", r" \1ly"),
        (r"\bper annum\b", "yearly"),
        (r"\bonce +(?=\w+ly\b)", ""),
        (r"\btwice\b", "2 times"),
        (rf"(?:^|(?<={VALUE_MARK})) ?/ ?(?=[^\W\d])", " per "),
        (r"\b(?:up to|at most|not? more than|or (?:less|fewer|lower|below))\b|<=", " ≤ "),
        (r"\b(?:at least|not? less than|or (?:more|greater|higher|above))\b|>=", " ≥ "),
        (rf"\b(?:(?:less|fewer|lower) than\b|(?:under|below){_VALUE})", " < "),
        (rf"\b(?:(?:more|greater|higher) than\b|(?:over|above){_VALUE})", " > "),
        (r'(?<=\d)"(?=-\d)', ""),
        (r"(?<=\d) x (?=\d)", " × "),
        (r"&(?= )", "and"),
        (r"(?<=\w)\(\)$", ""),
        (r"^([^\W\d]\S{0,8}) ?≈", r"\1 ="),
    )
]

# Each holds words of which an answer can mean only one. These turn a value into another.
_QUALIFIERS = """
    increase decrease; profit loss; gain loss; surplus deficit; positive negative; + -;
    clockwise counterclockwise; left right; north south east west; n s e w; port starboard;
    front rear; upper lower; inner outer; inside outside; internal external; input output;
    inlet outlet; maximum minimum; net gross; wet dry; hot cold; static dynamic; continuous pulsed;
    tension compression; tensile compressive; leading lagging; above below; before after;
    radius diameter; allowable ultimate; < > ; ≤ ≥; < ≥; ≤ >"""
_KINDS = """
    yes no; true false; on off; open closed; high low; series parallel; anode cathode;
    northern southern eastern western; junior senior; jr sr;
    black white red orange yellow green blue violet brown gray;
    hydrogen helium lithium beryllium boron carbon nitrogen oxygen fluorine neon sodium magnesium
    aluminum silicon phosphorus sulfur chlorine argon potassium calcium titanium vanadium chromium
    manganese iron cobalt nickel copper zinc gallium germanium krypton molybdenum silver cadmium
    tin xenon tungsten platinum gold mercury lead uranium;
    steel aluminum copper brass bronze titanium wood concrete glass"""
_QUALIFYING_SETS = [
    PERIODS,
    *(words(row) for row in _QUALIFIERS.split(";")),
    *(frozenset(name.lower().replace("-", "") for name in row) for row in EXCLUSIVE_QUALIFIERS),
]
QUALIFYING = frozenset[str]().union(*_QUALIFYING_SETS)
_EXCLUSIVE = [*_QUALIFYING_SETS, WEEKDAYS, MONTHS, *(words(row) for row in _KINDS.split(";"))]


def exclude_each_other(a: str, b: str) -> bool:
    return a != b and any(a in row and b in row for row in _EXCLUSIVE)

"""Whether a question plainly supplies every input of its answer.

Worked answers earn a very high chance, so this admits only the forms that it can check: bare
mathematics, a unit conversion, a textbook formula with all its inputs, an exercise that states its
constants, and a counting problem.
"""

import re
from collections import Counter
from typing import NamedTuple

from calibtui.reading.english.lexicon import CARDINALS, FUNCTION_WORDS, ORDINALS, SCALES, words
from calibtui.reading.english.terms import stem
from calibtui.reading.questions.demand import demand
from calibtui.reading.questions.focus import Wanted

_MATHEMATICS = words(
    """calculate compute evaluate solve find simplify determine work out give please tell me many
    much value result answer exactly if then when let suppose given all each up than less greater
    plus minus times divided multiplied multiply divide add subtract added subtracted over equal
    equals sum product difference quotient remainder modulo mod percent percentage square cube root
    squared cubed power raised factorial log logarithm natural base ln exp sin cos tan sqrt pi
    degrees radians mean average median standard deviation variance sample greatest largest
    smallest least lowest common divisor divisors factor factors multiple multiples gcd lcm prime
    primes integer integers positive negative even odd real whole number numbers digit digits
    decimal decimals places rounded round nearest binary hexadecimal hex octal convert fraction
    half third quarter increase decrease change increased decreased integral derivative respect
    limit approaches determinant matrix equation roots solution solutions satisfy satisfies
    divisible ways choose chosen arranged permutations combinations fibonacci area perimeter volume
    surface circumference radius diameter hypotenuse leg legs side sides length width height circle
    triangle right rectangle sphere cylinder cone polygon regular interior angle angles diagonal
    diagonals probability rolling flipping getting tossing fair dice die coin coins heads tails
    flips row frac cdot left int dx pmod binom lfloor rfloor le ge leq geq next after before
    above below larger smaller bigger last trailing zeros zeroes exact cubes squares powers up
    inclusive distinct xor"""
)
_OPERATES = (
    r"[-+*/×÷^=%!√]|\d ?x ?\d|\b(?:plus|minus|times|divi|multipl|add|subtract|sum|product|differ"
    r"|remainder|mod|percent|square|cube|power|factor|log|ln|sin|cos|tan|sqrt|mean|average|median"
    r"|deviation|variance|gcd|lcm|prime|binary|hex|octal|decimal|half|integral|determinant|ways"
    r"|xor|choose|fibonacci|area|perimeter|volume|circumference|hypotenuse|angle|diagonal|probability)"
)

_DIMENSION = r"\b(?:length|width|height|diameter|radius|area|volume|standard(?! dev))"
_SHAPE = r"circle|triangle|rectangle|square|cube|sphere|cylinder|cone|polygon"

# Symbols keep their case. Units whose size depends on the country or the date are left out.
_UNITS = {
    "voltage": r"[mk]?V|(?i:(?:milli|kilo)?volts?)",
    "current": r"[mµμuk]?A|(?i:(?:milli)?amp(?:ere)?s?)",
    "resistance": r"[mkM]?[ΩΩ]|(?i:(?:kilo|mega?|k)?-?ohms?)",
    "power": r"[mkMG]?W|(?i:(?:kilo|mega)?watts?)",
    "energy": r"[kMG]?(?:J|Wh)|BTU|(?i:(?:kilo|mega)?(?:joules?|watt.hours?))",
    "charge": r"m?Ah|(?i:amp.hours?|coulombs?)",
    "capacitance": r"[pnµμum]F|(?i:(?:micro|nano|pico)?farads?)",
    "inductance": r"[nµμum]?H|(?i:henr(?:y|ies))",
    "frequency": r"[kMG]?Hz|(?i:hertz|rpm)",
    "acceleration": r"m/s(?:²|\^?2)|(?i:met\w{3} per second squared)",
    "speed": r"m/s|km/h|ft/s|(?i:mph|kph|knots?"
    r"|(?:miles|kilomet\w{3}|met\w{3}) per (?:hour|second))",
    "flow": r"(?:[Ll]|m[³3])/(?:s|min|h)|(?i:lit\w{3} (?:per|an?) (?:second|minute|hour))",
    "density": r"kg/m(?:³|\^?3)|g/cm(?:³|\^?3)",
    "bitrate": r"[kMG](?:bps|bit/s|[Bb]/s)|(?i:(?:kilo|mega|giga)(?:bits|bytes) per second)",
    "data": r"[kKMGT]i?B|(?i:(?:kilo|mega|giga|tera|kibi|mebi|gibi)?(?:bytes?|bits?))",
    "torque": r"N[·. -]?m|(?i:newton.met\w{2,3})",
    "area": r"(?:[mck]?m|ft|in)(?:²|\^?2)"
    r"|(?i:square (?:\w{0,5}met\w{2,3}|feet|inches|miles)|acres?|hectares?)",
    "volume": r"[mc]?m(?:³|\^?3)|m?L|ml|(?i:(?:milli)?lit(?:er|re)s?"
    r"|cubic (?:\w{0,5}met\w{2,3}|feet))",
    "length": r"[µμnmck]?m|ft|(?i:(?:kilo|centi|milli)?met(?:er|re)s?|inch(?:es)?|f[eo]{2}t"
    r"|miles?|yards?)",
    "mass": r"[mk]?g|lbs?|(?i:(?:kilo|milli)?grams?|pounds?|tonnes?|ounces?)",
    "force": r"[kM]?N|lbf|(?i:(?:kilo)?newtons?)",
    "pressure": r"[kMG]?Pa|(?i:psi|ksi|bar|atm|pascals?)",
    "substance": r"mol(?:es?)?",
    "temperature": r"° ?[CF]|(?i:(?:degrees )?(?:celsius|fahrenheit)|kelvin)",
    "time": r"[mµμn]?s|h|min|(?i:(?:milli)?seconds?|minutes?|hours?|days?|weeks?)",
}
_UNIT = "|".join(f"(?P<{name}>{symbols})" for name, symbols in _UNITS.items())
_FIGURE = r"(?<![\w.,])\d[\d,]{0,20}(?:\.\d{1,20})?"
_SPELLED = r"\b(?i:two|three|four|five|six|seven|eight|nine|ten)"

# In each of these, any one quantity follows from the others.
_FORMULAS = [
    words(formula)
    for formula in (
        "voltage current resistance",
        "power voltage current",
        "power voltage resistance",
        "power current resistance",
        "energy power time",
        "energy charge voltage",
        "energy capacitance voltage",
        "energy mass speed",
        "energy force length",
        "charge current time",
        "charge capacitance voltage",
        "time resistance capacitance",
        "frequency resistance capacitance",
        "frequency inductance capacitance",
        "speed length time",
        "acceleration speed time",
        "force mass acceleration",
        "pressure force area",
        "torque force length",
        "power torque frequency",
        "density mass volume",
        "flow volume time",
        "bitrate data time",
        "concentration substance volume",
    )
]
_EVERYDAY = words("length area volume time speed flow data bitrate")
_NAMES = {
    "long": "time",
    "far": "length",
    "fast": "speed",
    "distance": "length",
    "velocity": "speed",
    "stress": "pressure",
    "work": "energy",
    "concentration": "concentration",
    **{name: name for name in _UNITS},
}
# The answer turns on a table, a standard, a material or the real world.
_NEEDS_LOOKUP = (
    r"\b(?:max|min(?:imum|imal)|typical|usual|normal|recommend|rat(?:ed|ing)|safe|allow|permi|legal"
    r"|standard|code|spec|datasheet|really|actual|realistic|practice|expect|likely|estimat|should"
    r"|peak|inrush|start|stall|surge|leak|idle|standby|ripple|forward|breakdown|yield|ultimate"
    r"|break"
    r"|fail|buckl|friction|drag|loss|lose|lost|efficien|boil|melt|freez|heat(?!er)|cool|warm|water|air\b"
    r"|oil|gas|fuel|steel|copper|alumin|wood|concrete|wire|cable|bolt|screw|fuse|led\b|diode|motor"
    r"|transistor|solar|wind|sound|light\b|earth|moon|sun|mars|world|record|phase|factor|phone"
    r"|laptop|average"
    r"|to charge|recharge"
    r"|today|current(?:ly| price)|last year|histor|human|person|adult|child|stop|brak|compress"
    r"|patient|runner|cyclist|calorie|burn|kill|lethal|fatal|shock|hurt|injur|danger|damag|surviv"
    r"|overheat|before it|wear|lifespan|lifetime|warranty)"
)


class _Exercise(NamedTuple):
    """A stated constant makes a question an exercise only if it yields what is asked for."""

    states: str
    yields: str
    needs: tuple[str, ...]
    """The other inputs. Each is a dimension of `_UNITS`, or several of which one will do."""


_IS = r"(?: of| is| =)? \d"
_EXERCISES = (
    _Exercise(f"half-life{_IS}", r"remain|\bleft\b|decay", ("time", "time")),
    _Exercise(
        f"modulus{_IS}",
        "deflect|stretch|exten|elongat|strain|stress",
        ("force", "length", "length|area"),
    ),
    _Exercise(f"modulus{_IS}.*Poisson's ratio{_IS}", "hertz", ("force", "length")),
    _Exercise(f"modulus{_IS}", "buckling load", ("length", "length")),
    _Exercise(f"viscosity{_IS}", "reynolds", ("speed|flow", "length")),
    _Exercise(f"density{_IS}", "mass|weigh", ("volume",)),
    _Exercise(f"density{_IS}", "mass|weigh", ("length", "length")),
    _Exercise(f"resistivity{_IS}", "resistance", ("length", "length|area")),
    _Exercise(
        f"(?:conductivity|emissivity){_IS}",
        r"heat (?:loss|flow|flux)|much heat",
        ("temperature", "length", "length|area"),
    ),
    _Exercise(f"expansion coefficient{_IS}", "longer|expan|grow", ("length", "temperature")),
    _Exercise(f"specific heat{_IS}", "heat|energy", ("mass", "temperature")),
    _Exercise(f"stiffness{_IS}", "natural frequency|force reaches", ("mass",)),
    _Exercise(f"activation energy{_IS}", "factor", ("temperature", "temperature")),
    _Exercise(f"power factor{_IS}", "current", ("voltage", "power")),
    _Exercise(f"power factor{_IS}", "power", ("voltage", "current")),
    _Exercise(f"load rating{_IS}", "life", ("force", "force", "frequency")),
    _Exercise(rf"forward voltage{_IS}|\bLED drops \d", "resist", ("voltage", "voltage", "current")),
    _Exercise("^An ideal ", "ripple current", ("voltage", "voltage", "frequency", "inductance")),
    _Exercise(r"\blossless\b.*\bwavelengths?\b.*\bload of \d", "input impedance", ("resistance",)),
    _Exercise(r"\binextensible\b", r"\bsag\b", ("length", "length")),
)
# Any other word before the quantity asks for more than the formula gives: "the lethal current".
_PLAIN_QUALIFIERS = words(
    """total net combined equivalent resulting resultant average kinetic stored electric electrical
    dc rms output input series parallel cutoff cut-off corner resonant resonance constant molar
    tensile axial normal mechanical shaft load supply transfer travel download flow"""
)
_NEEDS_JUDGEMENT = (
    r"\b(?:max|min(?:imum|imal)|typical|usual|recommend|safe|allow|permi|legal|standard|code\b"
    r"|datasheet|real|actual|practice|expect|likely|estimat|should|average|mean\b|cost|price|best"
    r"|steel|copper|alumin|brass|titanium|wood|concrete|lethal|fatal|toxic|danger|harm|therap"
    r"|effective|optim|ideal (?:dose|value)|acceptable|fatigue|creep|actually|drug test)"
)
_EPONYMS = r"\b(?:Young|Poisson|Euler|Reynolds|Hertz|Shockley|LED|L10|Pa|mol|K)\b"
_MONEY_SUMS = (
    r"cost of \d+ [a-z]+ at [$€£][\d.,]+ each(?: with \d+% off)?\W*$",
    r"(?:simple|compound) interest on [$€£][\d.,]+ at [\d.]+%[a-z ]* for \d",
    r"[$€£]\d.{0,40} \d+% (?:off|discount)\. What is the (?:sale|new|final) price\?",
)
_PREMISE = r"(?:an?|if|suppose|given|i|we|you|each|there (?:are|is)|\d+)\b"
_CONVERSION_WORDS = words("convert many much express equal equals equivalent please us calculate")
_YEAR = r"\b(?:in|of|since|by|during|from|the) (?:1[5-9]|20)\d\d\b(?![.,]\d)"
_LONGEST = 2000


def supplies_every_input(question: str) -> bool:
    text = " ".join(question.split())
    if len(text) > _LONGEST or demand(question).wanted not in (Wanted.AMOUNT, Wanted.THING):
        return False
    if is_mathematics(text) or _is_conversion(text):
        return True
    if demand(question).wanted is not Wanted.AMOUNT:
        return False
    if _states_its_constants(text):
        return True
    if _names_something(text):
        return False
    is_money_sum = any(re.search(form, text) for form in _MONEY_SUMS)
    return is_money_sum or _fits_formula(text, demand(question).focus) or _is_counting(text)


def needs_a_formula(question: str) -> bool:
    """For one that supplies every input: whether a law of physics must still be remembered."""
    text = " ".join(question.split())
    if is_mathematics(text) or _is_conversion(text):
        return False
    is_everyday = _given(text).keys() <= _EVERYDAY
    return _states_its_constants(text) or (
        not is_everyday and _fits_formula(text, demand(question).focus)
    )


def _vocabulary(text: str) -> set[str]:
    found = set(re.findall(r"[^\W\d_]{2,}", re.sub(r"\b0x\w+|(?<=\d)(?:st|nd|rd|th)", "", text)))
    return found - FUNCTION_WORDS - {*CARDINALS, *ORDINALS, *SCALES}


def _figures(text: str) -> int:
    spelled = sum(word in CARDINALS for word in text.lower().split())
    return len(re.findall(_FIGURE, text)) + spelled


def is_mathematics(question: str) -> bool:
    """Whether it is bare mathematics, whose answer follows from its numbers alone."""
    text = " ".join(question.split())
    if len(text) > _LONGEST:
        return False
    lengths = rf"(?<=\d) ?(?:{_UNITS['length']})\b"
    lower = re.sub(lengths, "", text).lower().replace("what's", "what is").replace("’s", " is")
    if not _figures(lower) or not _vocabulary(lower) <= _MATHEMATICS:
        return False
    # "What is 802.11?", "What is 9/11?" and "What was the average in 2020?" name things.
    is_name = re.fullmatch(r"\D*(?:\d+-\d+|\d\d?/\d\d?)\W*", lower) and not re.search(
        "decimal|percent", lower
    )
    is_dated = re.search(r"\b(?:in|for|during) (?:1[5-9]|20)\d\d\b|\bwas\b|\bwere\b", lower)
    is_product = re.search(r"\b[A-Z]+-?\d|\d[A-Z]\b", text)
    is_lone = _figures(lower) == 1 and re.search(
        r"average|mean|median|(?:power|area|volume|product) of (?:an? )?\d", lower
    )
    # "The width of a 2x4" and "the largest prime" are looked up.
    is_stock_size = re.search(_DIMENSION, lower) and not re.search(_SHAPE, lower)
    is_record = re.search(
        r"(?:largest|greatest) prime(?! factor| divisor| .{0,12}(?:less than|smaller than|below))",
        lower,
    )
    is_lookup = is_name or is_dated or is_product or is_lone or is_stock_size or is_record
    return bool(re.search(_OPERATES, lower)) and not is_lookup


def _is_conversion(text: str) -> bool:
    units = list(re.finditer(rf"(?<![^\W\d])(?<!')(?!^A )(?:{_UNIT})(?!\w)", text))
    if len(units) != 2 or units[0].lastgroup != units[1].lastgroup:
        return False
    rest = text[: units[0].start()] + " " + text[units[0].end() : units[1].start()]
    rest += " " + text[units[1].end() :]
    # How many of one unit make "one" of another is a fact to recall.
    return (
        _figures(re.sub(r"\bone\b", "", text)) > 0
        and _vocabulary(rest.lower()) <= _CONVERSION_WORDS
    )


def _names_something(text: str) -> bool:
    """Whether it speaks of a real thing, whose facts would have to be recalled."""
    lower = text.lower().replace("average speed", "speed")
    return _has_name_or_year(text) or bool(re.search(_NEEDS_LOOKUP, lower))


def _has_name_or_year(text: str) -> bool:
    bare = re.sub(rf"(?<![^\W\d])(?:{_UNIT})(?!\w)", "", text)
    bare = re.sub(r"\b(?:DC|AC|RC|LC|RMS|I|dB)\b|(?:^|(?<=[.?!] ))[A-Z][a-z]*\b", "", bare)
    return any(char.isupper() for char in bare) or bool(re.search(_YEAR, text.lower()))


def _states_its_constants(text: str) -> bool:
    if re.search(_NEEDS_JUDGEMENT, text.lower()):
        return False
    asked = demand(text)
    measure = re.search(r"\bhow .*|\bwhat (?:percentage|fraction|share) .*", asked.sentence)
    ask = measure[0] if measure else " ".join(asked.focus)
    given = _given(re.sub(r"(?<=\d) K\b", " kelvin", re.sub(r"(?<=\d) years?\b", " days", text)))
    if not any(
        re.search(each.states, text) and re.search(each.yields, ask) and _covers(given, each.needs)
        for each in _EXERCISES
    ):
        return False
    # An amount that remains needs the amount at the start. A share does not.
    if "half-life" in text and not re.search("percent|fraction|share", ask) and _figures(text) < 3:
        return False
    return not _has_name_or_year(re.sub(_EPONYMS, "", text))


def _given(text: str) -> Counter[str]:
    """How many quantities of each dimension it states."""
    quantities = re.finditer(rf"(?:{_FIGURE}|{_SPELLED})[ -]?(?:{_UNIT})(?!\w)", text)
    return Counter(str(quantity.lastgroup) for quantity in quantities)


def _covers(given: Counter[str], needs: tuple[str, ...]) -> bool:
    left = given.copy()
    for need in needs:
        found = next((dimension for dimension in need.split("|") if left[dimension]), None)
        if found is None:
            return False
        left[found] -= 1
    return True


def _fits_formula(text: str, focus: tuple[str, ...]) -> bool:
    given = _given(text)
    wanted = _wanted_quantity(text, focus)
    if wanted is None:
        return False
    if wanted in given:
        combined = re.search(r"\bin (?:series|parallel)\b", text)
        is_several = re.match(r"(?:Two|Three|Four) \d", text)
        return bool(combined) and given[wanted] == given.total() >= (1 if is_several else 2)
    if wanted in ("area", "volume") and re.search(r"\d ?\w{0,6} (?:by|[x×]) \d", text):
        return given == {"length": 2 if wanted == "area" else 3}
    return given.keys() | {wanted} in _FORMULAS


def _wanted_quantity(text: str, focus: tuple[str, ...]) -> str | None:
    if measure := re.search(r"\bhow (long|far|fast)\b", text, re.I):
        return _NAMES[measure[1].lower()]
    if unit := re.search(rf"\b[Hh]ow many (?:{_UNIT})(?!\w)", text):
        return unit.lastgroup
    named = next((word for word in focus if word in _NAMES or word not in _PLAIN_QUALIFIERS), "")
    return _NAMES.get(named)


def _is_counting(text: str) -> bool:
    """A made-up story that gives a rate for each thing, and how many such things there are."""
    lower = text.lower()
    if not re.match(_PREMISE, lower) or _figures(lower) < 2:
        return False
    counted = {noun.removesuffix("s") for noun in re.findall(rf"{_FIGURE} ([a-z]+)", lower)}
    premise, _, ask = lower.rpartition("how m")
    if re.search(r"[$€£]\d", premise) and re.match(r"uch\b.*\b(?:cost|pay|total)\b", ask):
        ask = "any " + ask[4:]
    elif (
        not (wanted := re.match(r"any ([a-z]+)", ask)) or wanted[1].removesuffix("s") not in counted
    ):
        return False
    # The question may bring in nothing that the story did not.
    told = _vocabulary(premise) | words("any total altogether all left remain now cost pay need")
    return set(map(stem, _vocabulary(ask))) <= set(map(stem, told))

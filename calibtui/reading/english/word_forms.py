"""Different words for one thing: "Spain" and "Spanish", "Buddhism" and "Buddhist"."""

from calibtui.reading.english.lexicon import words

# Only these endings are swapped. "-ic" for "-ous", or "-ate" for "-ite", makes another compound.
_ENDINGS = [
    (ending, other)
    for ending, others in {
        "": "a n an ian ese ish ic al ism ity ion",
        "a": "al ian ese on um",
        "e": "al ion ation ive age",
        "y": "ian ious ic ical ist",
        "ion": "ive",
        "ism": "ist",
        "is": "ize ise ic",
        "ure": "ive",
        "us": "i",
    }.items()
    for other in others.split()
]
_SHORTEST_ROOT = 4
_SHORTEST_WORD = 5
_LOOKALIKES = words("niger dominica organ silicon india roman german")

_NATIONS = """france french; spain spanish; britain british; england english; scotland scottish;
    ireland irish; wales welsh; netherlands dutch; germany german; greece greek; sweden swedish;
    denmark danish; norway norwegian; finland finnish; poland polish; portugal portuguese;
    switzerland swiss; turkey turkish; belgium belgian; mexico mexican; rome roman;
    europe european; asia asian; cuba cuban; peru peruvian; thailand thai"""
_NATIONALITIES = {frozenset(pair.split()) for pair in _NATIONS.split(";")}

_REGIONS = {
    "united kingdom": "england, scotland, wales, northern ireland",
    "canada": """alberta, british columbia, manitoba, new brunswick, newfoundland, nova scotia,
        ontario, quebec, saskatchewan""",
    "australia": "new south wales, queensland, tasmania, victoria",
    "united states": """alabama, alaska, arizona, arkansas, california, colorado, connecticut,
        delaware, florida, georgia, hawaii, idaho, illinois, indiana, iowa, kansas, kentucky,
        louisiana, maine, maryland, massachusetts, michigan, minnesota, mississippi, missouri,
        montana, nebraska, nevada, new hampshire, new jersey, new mexico, new york, north carolina,
        north dakota, ohio, oklahoma, oregon, pennsylvania, rhode island, south carolina,
        south dakota, tennessee, texas, utah, vermont, virginia, washington, west virginia,
        wisconsin, wyoming""",
}
COUNTRY_OF = {
    region.strip(): country
    for country, regions in _REGIONS.items()
    for region in regions.split(",")
}
LANDS = frozenset(COUNTRY_OF) | {pair.split()[0] for pair in _NATIONS.split(";")}


def is_nationality(a: str, b: str) -> bool:
    return {a, b} in _NATIONALITIES


def are_related(a: str, b: str) -> bool:
    """Whether one lower-case word is made from the other, and still points to the same thing."""
    if is_nationality(a, b):
        return True
    if {a, b} & _LOOKALIKES or min(len(a), len(b)) < _SHORTEST_WORD:
        return False
    return _derives(a, b) or _derives(b, a)


def _derives(word: str, derived: str) -> bool:
    return any(
        len(root := word.removesuffix(ending)) >= _SHORTEST_ROOT and root + other == derived
        for ending, other in _ENDINGS
        if word.endswith(ending)
    )

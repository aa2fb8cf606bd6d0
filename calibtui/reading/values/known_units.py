"""The units that the reader knows. Pint only ever sees definitions from here, never a reply."""

import re
from dataclasses import dataclass
from functools import cache

Dimension = tuple[tuple[str, float], ...]


@dataclass(frozen=True, order=True)
class BaseUnit:
    name: str
    """How it is shown alone."""
    symbol: str
    """How it is shown within a compound unit."""
    definition: str
    dimension: Dimension


# Pint takes angles, shares and bits all as pure numbers, so each has a dimension of its own here.
# Each row: name | Pint's definition | symbols, case-sensitive | words, as `stem(ending,ending)`.
_ROWS = {
    "T": """
        seconds | second | s | sec(,s) second(,s) sekunde(,n) seconde(,s) segundo(,s)
        minutes | minute | min | min(,s) minute(,s,n) minuto(,s)
        hours | hour | h | hr(,s) hour(,s) stunde(,n) heure(,s) hora(,s)
        days | day | day d | day(,s) tag(e,en) jour(,s) día(,s)
        weeks | week | week | wk(,s) week(,s) woche(,n) semaine(,s) semana(,s)
        months | month | month mo | month(,s) monat(e,en) mois meses
        years | year | year y | yr(,s) year(,s) annum jahr(e,en) ans año(,s) anos anni
        decades | 10 * year | decade | decade(,s)
        centuries | century | century | centuries""",
    "L": """
        metres | meter | m | metre(,s) meter(,s,n) mètre(,s) metro(s)
        kilometres | kilometer | km Km KM | kms kilometre(,s) kilometer(,s,n) kilomètres kilómetros
        decimetres | decimeter | dm | decimetre(,s) decimeter(,s)
        centimetres | centimeter | cm | centimetre(,s) centimeter(,s) zentimeter
        millimetres | millimeter | mm | millimetre(,s) millimeter(,s)
        µm | micrometer | µm um | micron(,s) micrometre(,s) micrometer(,s)
        nm | nanometer | nm | nanometre(,s) nanometer(,s)
        picometres | picometer | picometre | picometre(,s) picometer(,s)
        Å | angstrom | Å | angstrom(,s) ångström(,s)
        inches | inch | in | inch(,es)
        thou | thou | thou | mil(,s)
        µin | 1e-6 * inch | µin uin | microinch(,es)
        feet | foot | ft | foot feet
        yards | yard | yd | yds yard(,s)
        miles | mile | mi SM | mile(,s) statute_mile(,s)
        nautical miles | nautical_mile | nmi NM NMI | nautical_mile(,s)
        furlongs | furlong | furlong | furlong(,s)
        fathoms | fathom | fathom | fathom(,s)
        AU | astronomical_unit | AU | astronomical_unit(,s)
        light-years | light_year | ly | light_year(,s) lightyear(,s)
        parsecs | parsec | pc | parsec(,s)""",
    "L2": """
        acres | acre | acre | acre(,s)
        hectares | hectare | ha | hectare(,s) hektar
        barns | barn | barn | barn(,s)
        kcmil | 1000 * circular_mil | kcmil MCM |
        darcies | darcy | darcy | darc(y,ys,ies)
        mD | 1e-3 * darcy | mD | millidarc(y,ys,ies)""",
    "L3": """
        litres | liter | L l | litre(,s) liter(,s) litros
        mL | milliliter | mL ml cc | millilitre(,s) milliliter(,s)
        hL | hectoliter | hL hl | hectolitre(,s) hectoliter(,s)
        ML | 1e6 * liter | ML | megalitre(,s) megaliter(,s)
        dL | deciliter | dL dl | decilitre(,s) deciliter(,s)
        cL | centiliter | cL cl | centilitre(,s) centiliter(,s)
        µL | microliter | µL µl uL | microlitre(,s) microliter(,s)
        gallons | gallon | gal | gallon(,s) us_gallon(,s) u.s._gallon(,s) us_gal
        imperial gallons | imperial_gallon | imp_gal | imperial_gallon(,s) uk_gallon(,s)
        quarts | quart | qt | quart(,s)
        pints | pint | pint | pint(,s)
        fl oz | fluid_ounce | fl_oz | fl._oz fluid_ounce(,s)
        tablespoons | tablespoon | tbsp | tablespoon(,s)
        teaspoons | teaspoon | tsp | teaspoon(,s)
        barrels | oil_barrel | bbl | barrel(,s)
        bushels | bushel | bu | bushel(,s)
        acre-feet | acre_foot | acre-ft | acre_f(oot,eet)""",
    "M": """
        grams | gram | g | gram(,s,m,me,mes)
        kilograms | kilogram | kg Kg KG | kgs kilo(,s) kilogram(,s,m,me,mes)
        mg | milligram | mg | milligram(,s)
        µg | microgram | µg ug mcg | microgram(,s)
        ng | nanogram | ng | nanogram(,s)
        tonnes | metric_ton | t | tonne(,s,n) metric_ton(,s,ne,nes)
        tons | short_ton | ton | ton(,s)
        short tons | short_ton | short_ton | short_ton(,s) us_ton(,s)
        long tons | long_ton | long_ton | long_ton(,s) imperial_ton(,s)
        pounds | pound | lb | lb(,s,m) pound(,s)
        ounces | ounce | oz | ounce(,s)
        troy ounces | troy_ounce | ozt | troy_ounce(,s)
        stone | stone | stone |
        slugs | slug | slug | slug(,s)
        grains | grain | gr | grain(,s)
        kDa | 1000 * dalton | kDa | kilodalton(,s)
        carats | carat | ct | carat(,s)
        daltons | dalton | Da amu | dalton(,s) atomic_mass_unit(,s)""",
    "K": """
        °C | degC | °C °_C degC | centigrade deg(,ree,rees)_c (,degree_,degrees_,grad_)celsius
        °F | degF | °F °_F degF | fahrenheit deg(,ree,rees)_f degree(,s)_fahrenheit
        °R | rankine | °R | rankine degree(,s)_rankine
        mK | 1e-3 * kelvin | mK | millikelvin(,s)
        K | kelvin | K °K | kelvin(,s) degree(,s)_kelvin""",
    "L T-1": """
        knots | knot | kn kt kts | knot(,s)""",
    "M L T-2": """
        lbf | force_pound | lbf | pound(,s)_force
        kgf | force_kilogram | kgf | kilogram(,s)_force
        ozf | force_ounce | ozf | ounce(,s)_force
        tf | force_metric_ton | tf | tonne(,s)_force
        daN | 10 * newton | daN | decanewton(,s)
        kips | kip | kip | kip(,s)""",
    "M L-1 T-2": """
        psi | psi | psi PSI |
        ksi | ksi | ksi KSI kpsi |
        Msi | 1000 * ksi | Msi Mpsi |
        psf | force_pound / foot ** 2 | psf PSF |
        ksf | kip / foot ** 2 | ksf |
        bar | bar | bar | bar(,s)
        mbar | millibar | mbar | millibar(,s)
        atm | atmosphere | atm | atmosphere(,s)
        torr | torr | Torr | torr
        mmHg | mmHg | mmHg mm_Hg |
        mTorr | 1e-3 * torr | mTorr | millitorr
        inHg | inHg | inHg in_Hg in._Hg | inches_of_mercury
        inH2O | 249.0889 * pascal | inH2O inH₂O in_H2O in_H₂O inWC inwc in_WC in_wc in._w.c. |
        cmH2O | 98.0665 * pascal | cmH2O cmH₂O cm_H2O cm_H₂O |
        mmH2O | 9.80665 * pascal | mmH2O mmH₂O mm_H2O mm_H₂O |""",
    "M L2 T-2": """
        calories | calorie | cal | calorie(,s)
        kcal | kilocalorie | kcal | kilocalorie(,s)
        BTU | Btu | BTU | btu(,s)
        MMBtu | 1e6 * Btu | MMBtu MMBTU |
        therms | 1e5 * Btu | therm | therm(,s)""",
    "M L2 T-3": """
        hp | horsepower | hp | hp bhp horsepower
        PS | metric_horsepower | PS | metric_horsepower
        TR | 12000 * Btu / hour | TR | ton(,s)_of_refrigeration
        dBm | dBm | dBm |
        dBW | dBW | dBW |""",
    "I T": "elementary charges | elementary_charge | elementary_charge | elementary_charge(,s)",
    "M L-1 T-1": "cP | centipoise | cP | centipoise",
    "L2 T-1": "cSt | centistokes | cSt | centistokes",
    "M T-2 I-1": "gauss | 1e-4 * tesla | gauss | gauss",
    "L T-2": "gees | standard_gravity | gee | gee(,s)",
    "N L-3": """
        molar | mole / liter | molar | molar
        mM | millimole / liter | mM | millimolar
        µM | micromole / liter | µM uM | micromolar
        nM | nanomole / liter | nM | nanomolar""",
    "activity": """
        Ci | 3.7e10 | Ci | curie(,s)
        mCi | 3.7e7 | mCi | millicurie(,s)
        µCi | 3.7e4 | µCi uCi | microcurie(,s)""",
    "equivalent": """
        rem | 0.01 | rem | rem(,s)
        mrem | 1e-5 | mrem | millirem(,s)""",
    "angle": """
        degrees | degree | ° | deg degree(,s)
        radians | radian | rad | radian(,s)
        rev | turn | rev | revolution(,s)
        mrad | milliradian | mrad | milliradian(,s)
        µrad | microradian | µrad urad | microradian(,s)
        arcminutes | arcminute | arcmin | arcminute(,s)
        arcseconds | arcsecond | arcsec | arcsecond(,s)""",
    "angle T-1": "rpm | turn / minute | rpm r/min rev/min | rpm revolutions_per_minute",
    "share": """
        % | percent | % | percent per_cent pct prozent pour_cent por_ciento
        (fraction) | 100 * percent | (fraction) |
        ‰ | 0.1 * percent | ‰ | per_mille
        ppm | 1e-4 * percent | ppm | parts_per_million
        ppb | 1e-7 * percent | ppb | parts_per_billion""",
    "points": """
        percentage points | 1 | percentage_point | percentage_point(,s)
        basis points | 0.01 | basis_point | basis_point(,s)""",
    "level": "dB | 1 | dB | decibel(,s)",
    "light": "lumens | 1 | lm | lumen(,s)",
    "light L-2": """
        lux | 1 / meter ** 2 | lx | lux
        foot-candles | 1 / foot ** 2 | fc | foot_candle(,s) footcandle(,s)""",
    "candela L-2": "nits | 1 / meter ** 2 | nit | nit(,s)",
    "candela": "cd | 1 | cd | candela(,s)",
    "consumption": "L/100 km | 1 | L/100_km l/100_km L/100km l/100km |",
    "USD": """
        USD | 1 | USD $ US$ | usd dollar(,s) us_dollar(,s) u.s._dollar(,s) united_states_dollars
        cents | 0.01 | ¢ | cent(,s)""",
    "PES": "pesos | 1 | peso | peso(,s)",
    "FRA": "francs | 1 | franc | franc(,s)",
    "DIN": "dinars | 1 | dinar | dinar(,s)",
    "DIR": "dirhams | 1 | dirham | dirham(,s)",
    "GBP": """
        GBP | 1 | GBP £ | pound(,s)_sterling british_pound(,s)
        pence | 0.01 | pence | pence""",
}
# Scales that convert to nothing else. Each row: symbols | words.
_SCALES_APART = """
    HRA | rockwell_a
    HRB HRBW | rockwell_b
    HRC HRc Rc | rockwell_c
    HV | vickers
    HB HBW BHN | brinell
    HK | knoop
    Shore_A | shore_a
    Shore_D | shore_d
    Mohs | mohs
    AWG | awg
    SWG | swg
    TPI | tpi threads_per_inch
    IU | international_unit(,s)
    dBi |
    dBd |
    dBc |
    dBu |
    dBV |
    dBµV dBuV |
    dBFS |"""
_CURRENCIES = """
    EUR € | euro(,s)
    JPY ¥ | yen japanese_yen
    CNY RMB CN¥ | yuan renminbi chinese_yuan
    INR ₹ Rs Rs. | rupee(,s) indian_rupee(,s)
    CAD C$ CA$ | canadian_dollar(,s)
    AUD A$ AU$ | australian_dollar(,s)
    NZD NZ$ | new_zealand_dollar(,s)
    HKD HK$ | hong_kong_dollar(,s)
    SGD S$ | singapore_dollar(,s)
    CHF | swiss_franc(,s) franken
    BRL R$ | reais
    KRW ₩ | korean_won
    RUB ₽ | ruble(,s) rouble(,s)
    MXN | mexican_peso(,s)
    SEK | swedish_kron(a,or)
    NOK | norwegian_krone(,r)
    DKK | danish_krone(,r)
    PLN zł | zloty
    ZAR | rand"""
# Each row: symbol | word | Pint's definition | dimension | prefixes in use ("-" is none).
_PREFIXED = """
    s | second | second | T | m µ n p f
    N | newton | newton | M L T-2 | - µ m k M
    Pa | pascal | pascal | M L-1 T-2 | - µ m h k M G
    J | joule | joule | M L2 T-2 | - p n µ m k M G T P
    Wh | watt_hour | watt_hour | M L2 T-2 | - m k M G T
    eV | electronvolt | electron_volt | M L2 T-2 | - m k M G T
    W | watt | watt | M L2 T-3 | - p n µ m k M G T
    VA | volt_ampere | 1 | apparent | - k M
    var | var | 1 | reactive | - k M
    A | ampere | ampere | I | - p n µ m k
    C | coulomb | coulomb | I T | - p n µ m
    Ah | amp_hour | ampere_hour | I T | - µ m k
    V | volt | volt | M L2 T-3 I-1 | - n µ m k M
    Ω | ohm | ohm | M L2 T-3 I-2 | - n µ m k M G
    S | siemens | siemens | M-1 L-2 T3 I2 | - µ m M
    F | farad | farad | M-1 L-2 T4 I2 | - f p n µ m
    H | henry | henry | M L2 T-2 I-2 | - n µ m
    T | tesla | tesla | M T-2 I-1 | - n µ m
    Wb | weber | weber | M L2 T-2 I-1 | - µ m
    Hz | hertz | turn / second | angle T-1 | - m k M G T
    SPS | sps | 1 | samples | - k M G
    Bd | baud | 1 | symbols | - k M G
    mol | mole | mole | N | - n µ m k
    Sv | sievert | 1 | equivalent | - n µ m
    Gy | gray | 1 | absorbed | - µ m k
    Bq | becquerel | 1 | activity | - k M G T
    bit | bit | bit | bits | - k M G T Ki Mi Gi
    B | byte | byte | bits | - k M G T P Ki Mi Gi Ti"""
_PREFIXES = {
    "-": ("", "1"),
    "f": ("femto", "1e-15"),
    "p": ("pico", "1e-12"),
    "n": ("nano", "1e-9"),
    "µ": ("micro", "1e-6"),
    "m": ("milli", "1e-3"),
    "h": ("hecto", "1e2"),
    "k": ("kilo", "1e3"),
    "M": ("mega", "1e6"),
    "G": ("giga", "1e9"),
    "T": ("tera", "1e12"),
    "P": ("peta", "1e15"),
    "Ki": ("kibi", "2 ** 10"),
    "Mi": ("mebi", "2 ** 20"),
    "Gi": ("gibi", "2 ** 30"),
    "Ti": ("tebi", "2 ** 40"),
}
_OTHER_SYMBOLS = {
    "kB": "KB",
    "kW": "KW kw",
    "kWh": "kwh KWh KWH",
    "mAh": "mah",
    "MPa": "Mpa mpa",
    "kPa": "KPa kpa",
    "GPa": "Gpa",
    "Hz": "hz",
    "kHz": "KHz khz",
    "MHz": "Mhz mhz",
    "GHz": "Ghz ghz",
    "kbit": "kb Kb",
    "Mbit": "Mb",
    "Gbit": "Gb",
    "kΩ": "kohm kOhm kohms",
    "mΩ": "mohm mOhm",
    "MΩ": "Mohm MOhm",
    "kVA": "KVA kva",
    "kV": "KV kv",
    "kN": "KN",
    "kJ": "KJ",
    "var": "VAr VAR",
    "kvar": "kVAr kVAR",
    "Mvar": "MVAr MVAR",
    "SPS": "Sa/s",
    "kSPS": "ksps kS/s kSa/s",
    "MSPS": "Msps MSa/s",
    "GSPS": "Gsps GS/s GSa/s",
}
_OTHER_WORDS = {"ampere": "amp", "amp_hour": "ampere_hour", "electronvolt": "electron_volt"}
_SHOWN_AS_WORDS = {"bit": "bits", "B": "bytes"}


@dataclass(frozen=True)
class Spellings:
    symbols: dict[str, BaseUnit]
    words: dict[str, BaseUnit]
    """In lower case, with spaces for hyphens."""


@cache
def spellings() -> Spellings:
    table = Spellings({}, {})
    for dimension, rows in _ROWS.items():
        for name, definition, symbols, words in _cells(rows):
            _add(table, name, definition, dimension, symbols, words)
    for symbols, words in _cells(_CURRENCIES):
        _add(table, symbols[:3], "1", symbols[:3], symbols, words)
    for symbols, words in _cells(_SCALES_APART):
        name = symbols.split()[0].replace("_", " ")
        _add(table, name, "1", "on" + name.replace(" ", "").replace("µ", "u"), symbols, words)
    for base, word, definition, dimension, prefixes in _cells(_PREFIXED):
        for prefix in prefixes.split():
            spoken, factor = _PREFIXES[prefix]
            symbol = prefix.strip("-") + base
            symbols = f"{symbol} {symbol.replace('µ', 'u')} {_OTHER_SYMBOLS.get(symbol, '')}"
            words = f"{spoken}{word}(,s) {spoken}{_OTHER_WORDS.get(word, word)}(,s)"
            if word in ("bit", "byte"):
                words += f" {prefix.strip('-').lower()}{word}(,s)"  # As datasheets write: Kbytes.
            name = _SHOWN_AS_WORDS.get(symbol, symbol)
            _add(table, name, f"{factor} * {definition}", dimension, symbols, words)
    return table


def _cells(rows: str) -> list[list[str]]:
    return [[cell.strip() for cell in row.split("|")] for row in rows.strip().splitlines()]


def _add(
    table: Spellings, name: str, definition: str, dimension: str, symbols: str, words: str
) -> None:
    written = [symbol.replace("_", " ") for symbol in symbols.split()]
    powers = re.findall(r"([A-Za-z]+)(-?\d)?", dimension)
    exponents = tuple(sorted((axis, int(power or 1)) for axis, power in powers))
    unit = BaseUnit(name, written[0], definition, exponents)
    table.symbols.update(dict.fromkeys(written, unit))
    for word in words.split():
        stem, endings, tail = (*re.split(r"[()]", word.replace("_", " ")), "", "")[:3]
        table.words.update({stem + ending + tail: unit for ending in endings.split(",")})

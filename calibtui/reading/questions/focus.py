"""The sort of answer that the noun in "what is the …" calls for."""

import re
from enum import Enum, auto

from calibtui.reading.english.lexicon import words


class Wanted(Enum):
    AMOUNT = auto()
    DATE = auto()
    CODE = auto()
    """A number or label that names a thing, such as a port, a version or a rank."""
    PERSON = auto()
    PLACE = auto()
    YES_NO = auto()
    THING = auto()


_AMOUNTS = words(
    """amount number count total sum average mean median probability chance odds percentage percent
    share proportion fraction ratio rate value size length width height depth thickness diameter
    radius circumference perimeter distance area volume capacity mass weight density speed velocity
    acceleration force torque pressure stress strain strength modulus hardness stiffness viscosity
    temperature energy power work heat voltage current resistance impedance capacitance inductance
    reactance resistivity conductivity charge frequency wavelength bandwidth latency throughput
    efficiency gain loss drop rise duration time runtime lifespan life age population cost price
    salary wage revenue profit income budget worth gdp debt fee purse score margin attendance
    elevation altitude angle slope magnitude concentration ph dose dosage limit coefficient
    constant factor index tolerance clearance pitch gap load deflection flow consumption output
    yield period range span wingspan displacement horsepower mileage momentum inertia entropy
    enthalpy midpoint deviation variance root product difference quotient remainder integral
    derivative factorial logarithm determinant latitude longitude rating ampacity expectancy
    gravity toll turnout payload thrust resolution precision accuracy interest payment tax quantity
    maximum minimum threshold mtu rpm noise offset jitter sensitivity ripple delay timeout hauteur
    longueur poids vitesse höhe länge gewicht altura longitud peso altezza lunghezza level molarity
    luminosity gross cap tdp
    esr mtbf fps snr toughness impulse airflow flowrate divergence gwp emissivity permittivity
    permeability diffusivity reflectance transmittance absorbance attenuation elongation roughness
    porosity salinity humidity moisture solubility flux irradiance illuminance luminance intensity
    lift drag pull draft draught tonnage preload backlash runout spacing bore stroke endurance
    ceiling radiation exposure overshoot dissipation cop tension compression shear moment feed
    extension preheat headroom bitrate baudrate uptime half-life"""
)
_DATES = words("year date day month decade century birthday birthdate deadline")
_CODES = words(
    """port version code isbn issn doi id identifier zip postcode rfc cve pid opcode errno address
    checksum status rank ranking position build revision edition episode season cid pin channel
    release"""
)
_PEOPLE = words(
    """person man woman actor actress singer author writer poet artist painter composer director
    president king queen emperor minister chancellor leader player scientist physicist chemist
    engineer mathematician inventor founder ceo architect chef coach captain surname father mother
    wife husband son daughter brother sister winner governor mayor pope host character musician
    member individual politician"""
)
_PLACES = words(
    """city town village country state province county region capital place location setting island
    continent venue stadium district birthplace headquarters nation"""
)
_THINGS = words(
    """name title word term phrase colour color type kind unit symbol formula language material
    metal element alloy company team song film movie book album band protocol algorithm command
    function library method standard format cause reason purpose meaning complexity animal river
    planet sport game party organ instrument device component law equation source supply grade
    class classification category designation thread temper finish package connector fit series
    diode transistor mosfet regulator sensor chip lubricant refrigerant coolant
    electrode polarity"""
)
_CLASSES = (
    (_THINGS, Wanted.THING),
    (_DATES, Wanted.DATE),
    (_CODES, Wanted.CODE),
    (_PEOPLE, Wanted.PERSON),
    (_PLACES, Wanted.PLACE),
    (_AMOUNTS, Wanted.AMOUNT),
)
# Before "number" or "point" these make an amount. Any other kind of number is a label.
COUNTING = words(
    """total average mean maximum minimum max min exact approximate estimated expected largest
    smallest highest lowest greatest typical median record combined reynolds mach prandtl nusselt
    actual population avogadro avogadro's froude octane"""
)
_LABELLING = words("ascii unicode return exit hex register enum")
_PHASE_POINTS = words("melting boiling freezing flash dew triple yield curie softening smoke")


def class_of(phrase: list[str]) -> Wanted | None:
    """By the phrase's last noun."""
    while len(phrase) > 1 and re.search(r"(?:[^e]ed|ing|ble|\d)$", phrase[-1]):
        if phrase[-1] in _AMOUNTS | _CODES | _PEOPLE | _PLACES:
            break
        phrase = phrase[:-1]
    if not phrase:
        return None
    head, before = phrase[-1], phrase[-2] if len(phrase) > 1 else None
    if head == "number" and before is not None:
        return Wanted.AMOUNT if before in COUNTING else Wanted.CODE
    if head in ("value", "range") and before in _CODES | _LABELLING:
        return Wanted.CODE
    if head == "point" and before in _PHASE_POINTS:
        return Wanted.AMOUNT
    forms = {head, re.sub("'?s$", "", head), head.rpartition("-")[2], re.sub("ies$", "y", head)}
    return next((wanted for nouns, wanted in _CLASSES if forms & nouns), None)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibtui.method.kinds import Basis, Kind
from calibtui.reading.questions.kind_and_basis import infer_basis, infer_kind


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


RECALLED_QUANTITIES = lines("""
    Calculate the total playing time of the 2022-23 NFL season
    What is the total playing time, in hours, of all games in the 2022–23 NBA season?
    Total playing time in hours?
    Winning score in 2025?
    yield strength of 6061-T6 at 20 °C
    What is the yield strength of 6061-T6 aluminium in MPa?
    What is the resistance of 10 m of 2.5 mm² copper wire?
    How much energy does it take to heat 2 kg of water by 30 °C?
    What is the mass of a 10 mm by 20 mm by 30 mm titanium block?
    What is the speed of sound at 20 °C and 1 atm?
    What is the maximum current of a 12 V, 60 W supply?
    What current does a 5 V Raspberry Pi draw at 15 W?
    What current does a 230 V 2 kW three-phase machine draw?
    What is the recommended torque for an M8 grade 8.8 bolt?
    What torque should I use on an M8 bolt?
    How long does a 3000 mAh phone last at 2 A?
    How long does it take to drive 100 km from Paris at 50 km/h?
    How many pins does a DDR4 DIMM have?
    How many days are there in the 2024 season?
    How many bytes are in an IPv6 header?
    How many people live in 3 of the 5 boroughs?
    A football team has 11 players. How many players are in the top 5 leagues?
    Convert 100 dollars to euros
    What is 15% of the population of France?
    What is 2 times the mass of the sun?
    What is the boiling point of ethanol?
    What's the default MTU of Ethernet?
    What is the Vgs threshold of the IRF540N?
    What is the forward voltage of a red LED at 20 mA?
    What is the melting temperature for PLA?
    What is the maximum current allowed on a GPIO pin?
    What is the number of cores in an M2 Max?
    What is the Reynolds number at which pipe flow turns turbulent?
    What percentage of the atmosphere is argon?
    What was Apple's revenue in 2020?
    What does a ticket cost?
    What does a Boeing 747 weigh?
    How tall is the Eiffel Tower?
    Tell me how far the Moon is.
    Can you tell me the density of lead?
    When the bridge opened in 1932, how many lanes did it have?
    I am sizing a heat sink. What is the thermal resistance of a TO-220 package?
    What was the estimated population of Oslo at the 2011 census?
    What is the average distance from the Earth to the Moon?
    What is the length of a 2x4?
    What is the diameter of a 1/4-20?
    How many digits has the largest prime over 2?
    How long does it take to charge a 60 kWh car at 11 kW?
    What time does it take light to reach Earth?
    What was the budget request, in billion US dollars, made by the agency in 2018?
    What resistor do I need for a red LED on 5 V?
    What is the natural abundance of tin-122, in atom percent?
    How long is the Andes mountain range?
    How many millimetres are there in one inch?
    What is the ideal tyre pressure for a 1500 kg car with 205 mm tyres on 16 inch rims?
    A 10 m copper wire of 2 mm diameter has a density of 8960 kg/m³. What is its resistance?
    What is the plane-strain fracture toughness of 2024-T351 plate?
    What is the vacuum specific impulse of the RS-25 engine?
    What is the voltage rating of a 1N4004?
    What is the power rating of an 0805 resistor?
    What is the tap drill size for an M8 x 1.25 thread?
    What is the thread pitch of an M10 bolt?
    What is the sound level of a jet engine?
    What is the maximum grade of an interstate highway, in percent?
    What is the rated airflow of a Noctua NF-A12?
    What is the key size of AES-256?
    What diode current does a 1N4148 allow?
    What is the package height of an SOT-23?
    What series resistance does an ESP32 pin need?
    Wie lang ist der Fluss in km?
    Quelle est la hauteur de la tour Eiffel ?
""")

EXACT = lines("""
    In what year did the bridge open?
    When did the bridge open?
    When was Python 3.0 released?
    What year was the transistor invented?
    Release year of the Intel 4004?
    What is the release date of Debian 12?
    On which day did Apollo 11 land?
    What port does PostgreSQL use?
    What is the default port for Redis?
    Default SSH port number?
    Which TCP port does LDAPS listen on?
    What HTTP status code means Too Many Requests?
    What status does a server return for a missing page over HTTP?
    What is the exit code of a process killed by SIGKILL?
    Which version of Python added the walrus operator?
    What is the latest stable Linux kernel version?
    What is the minimum Java version for Spring Boot 3?
    What is the part number of the Uno's regulator?
    What is the ASCII value of A?
    In which Python release was match added?
    Which RFC defines HTTP/2?
    What is the I2C address of the BME280?
    What is the atomic number of tungsten?
    What is the CAS number of acetone?
    Which pin is the ground on a 555 timer?
    What is the ZIP code of Beverly Hills?
    What is the signal number of SIGTERM?
    Give the year in which the most rain fell.
    In welchem Jahr fiel die Mauer?
""")

TEXT = lines("""
    Who wrote Middlemarch?
    What is the capital of Australia?
    Which city has the largest population?
    Which material has the highest melting point?
    What is the time complexity of heapsort?
    What is the SI unit of pressure?
    What is the difference between TCP and UDP?
    What does HTTP 404 mean?
    Why does a 12 V motor stall?
    Which protocol uses port 22?
    Who won the 100 m in 2008?
    What is the name of the tallest building?
    What is 802.11?
    Mount Whitney is in what mountain range?
    Which company had the largest revenue, in billions?
    What type of capacitor is used in a crossover?
    Which 1N400x diode has a 400 V reverse rating?
    What is the UL 94 rating of Ultem 1000?
    What is the IP rating of the iPhone 15?
    What NEMA rating does an outdoor enclosure need?
    What minimum filter rating does LEED ask for?
    What is the credit rating of Germany?
    What is the thread size of a tripod mount?
    What thread does a GoPro mount use?
    What tyre size does a 2018 Golf take?
    What size tyres does a 2018 Golf take?
    What is the strength grade of a wheel bolt?
    What strength class is a structural bolt?
    What viscosity grade does a 2018 Civic take?
    What is the insulation class of an IE3 motor?
    What is the temperature class of a T4 enclosure?
    What is the tolerance class of a standard M8 nut?
    What is the pressure class of a DN50 flange?
    Which alloy is used for 4 x 8 ft aircraft sheet?
    What is the designation of a 20 x 47 x 14 mm ball bearing?
    Which bearing is 20 x 47 x 14 mm?
    Which RAID level stripes with double parity?
    Under DO-178C, which software level applies to a hazardous failure?
    What is the safety integrity level of a railway interlocking?
    Which MOSFET replaces the IRF540N in 100 V designs?
    What is 9/11?
    How do I undo a commit?
    Where is the speed of light defined?
    What is the force that opposes motion called?
""")

WORKED = lines("""
    What is 17% of 2,340?
    What is 17 * 23?
    What's 2^32 - 1?
    1234 + 5678
    What is 144/12?
    Calculate 12.5 times 8
    What is the square root of 1764?
    What is the sum of the first 100 positive integers?
    Solve 3x + 5 = 20
    What is the mean of 3, 8 and 13?
    What is the area of a circle with radius 3 m?
    Convert 5 miles to km
    How many seconds are in 3 hours?
    What is 100 °F in celsius?
    A 12 V supply drives 4 ohms; what current flows?
    What power does a 10 Ω resistor dissipate at 2 A?
    A train travels 300 km in 2.5 hours. What is its average speed?
    How long does it take to send 5 GB at 100 Mbps?
    What force accelerates 5 kg at 2 m/s²?
    What is the resistance of 100 ohms and 220 ohms in parallel?
    What is the time constant of 10 kΩ and 100 µF?
    A 2 kW heater runs for 3 hours. How much energy does it use?
    Two 47 ohm resistors are in parallel. What is their resistance?
    An isotope has a half-life of 8 days. How many grams of 40 g remain after 16 days?
    What is the total cost of 12 licences at $45 each?
    What is the simple interest on $1000 at 5% for 3 years?
    A shirt costs $40 and is 25% off. What is the sale price?
    A box holds 12 eggs. How many eggs are in 7 boxes?
    A league has 10 teams, each with 20 players. How many players in total?
""")

ESTIMATED = lines("""
    Estimate the number of piano tuners in Chicago.
    How many piano tuners are there in Chicago?
    How many times does a heart beat in a lifetime?
    How many pizzas are eaten worldwide each day?
    How many golf balls fit in a school bus?
    Give a ballpark cost for rewiring a house.
    What will the price of copper be in 2040?
    How long will it take our team to port the app?
    What is the probability that a startup survives, given that it raised 2 million?
    The average salary of welders in Ohio, given that they are over 40
""")


@pytest.mark.parametrize("question", RECALLED_QUANTITIES)
def test_a_looked_up_amount_is_a_recalled_quantity_whatever_numbers_it_holds(question):
    assert (infer_kind(question), infer_basis(question)) == (Kind.QUANTITY, Basis.RECALLED)


@pytest.mark.parametrize("question", EXACT)
def test_a_number_that_names_something_is_exact(question):
    assert (infer_kind(question), infer_basis(question)) == (Kind.EXACT, Basis.RECALLED)


@pytest.mark.parametrize("question", TEXT)
def test_a_question_for_words_is_text(question):
    assert (infer_kind(question), infer_basis(question)) == (Kind.TEXT, Basis.RECALLED)


@pytest.mark.parametrize("question", WORKED)
def test_a_question_that_supplies_every_input_is_worked(question):
    assert (infer_kind(question), infer_basis(question)) == (Kind.QUANTITY, Basis.WORKED)


@pytest.mark.parametrize("question", ESTIMATED)
def test_what_nobody_could_look_up_is_estimated(question):
    assert (infer_kind(question), infer_basis(question)) == (Kind.QUANTITY, Basis.ESTIMATED)


PIECES = st.sampled_from(["what", "is", "the", "number", "of", "12 V", "how many", "?", ".", "or"])


@given(st.text() | st.lists(PIECES).map(" ".join))
def test_any_text_has_a_kind_and_a_basis_other_than_researched(question):
    assert infer_kind(question) in Kind
    assert infer_basis(question) in set(Basis) - {Basis.RESEARCHED}

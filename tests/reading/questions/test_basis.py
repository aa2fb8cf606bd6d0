"""What a question's answer rests on. The questions and their labels are model-written."""

from datetime import date

import pytest

from calibtui.method.kinds import Basis
from calibtui.reading.questions.kind_and_basis import infer_basis
from calibtui.reading.questions.worked import is_mathematics, supplies_every_input

TODAY = date(2026, 6, 1)


def lines(text):
    return [line.strip() for line in text.strip().splitlines()]


FUTURE = lines("""
    Who will win the 2030 World Cup?
    Who wins the 2028 US presidential election?
    Who won the 2031 cup final?
    Which team is going to win the next Super Bowl?
    Who will be the next Pope?
    Will it rain in Oslo tomorrow?
    What's the weather in Leeds next Tuesday?
    Will fusion power ever be commercial?
    When will GPT-7 be released?
    In what year will humans land on Mars?
    Which battery chemistry will dominate in 2035?
    What is the price of lithium carbonate in 2029?
    What is the population of Nigeria in 2050?
    Will Bitcoin go up?
    Will Rust replace C++?
    Which company will have the largest market cap at the end of 2027?
    What will Nvidia's revenue be next quarter?
    Where will the next big earthquake strike?
    Who will host the 2050 World Cup?
    What is Tesla's FY2028 revenue?
    How many electric cars will be sold in ten years?
    Which party is likely to win in Germany?
    Is the Fed going to cut rates next month?
    Will the sky be cloudy for the 2027 eclipse in Luxor?
    What process node will TSMC use by 2032?
    Predict the winner of the Tour de France.
    Who'll win the Champions League?
    Which film wins Best Picture at the 2029 Oscars?
    When will the war end?
    What will the Python 4 syntax look like?
    Which country will top the medal table at LA 2028?
    What will the S&P 500 close at on Friday?
    Who is going to be CEO of Apple in five years?
    Will AI take over software engineering?
    How hot will next summer be in Madrid?
    What is the 2027 Formula 1 drivers' champion's name?
    Will the Artemis III landing happen on schedule?
    How many transistors will a GPU have in 2040?
    What will sea level be in 2100?
    What will the world population be in 2200?
    Will quantum computers break RSA?
    Will interest rates drop?
    Will the UK return to the EU?
    Will Intel get a new CEO?
    Will Tesla produce a cheaper car?
    Will a woman be US president?
    What are the winning lottery numbers for next Saturday?
    When is the next recession?
    What would the price of oil be in 2035?
    What's the forecast for copper demand for 2031?
    Could Brazil win the World Cup in 2030?
    How much will a barrel of Brent cost?
    Who will be the UK prime minister in 2032?
    What will the Bank of England base rate be next March?
    Which GPU will be fastest next year?
    Will solid-state batteries reach the mass market?
    How many people will live in Lagos in 2045?
    What language will be most used in a decade?
    When will the next major Cascadia earthquake happen?
    Who will win Wimbledon?
    What will the euro be worth against the dollar in June 2027?
    Will it snow in Denver on Christmas Day?
    Which country will land on the Moon next?
    What will be the tallest building in 2040?
    What will global CO2 emissions be in 2035?
    How much will a kWh of battery storage cost in 2030?
    Which airline will go bankrupt first?
""")
TASTE = lines("""
    What is the best programming language?
    Which is better, Vim or Emacs?
    Is Python better than Java?
    What is the most beautiful city in Europe?
    Who is the greatest guitarist of all time?
    What's your favourite sorting algorithm?
    What is the best pizza topping?
    Should I learn Rust or Go?
    Should I use tabs or spaces?
    Which colour goes best with navy?
    Is Dune worth watching?
    What is the worst Star Wars film?
    What type of capacitor is best for audio?
    Which font looks better on a CV?
    What is the funniest sitcom?
    Is jazz boring?
    What is a good name for a cat?
    What is the best year for Bordeaux?
    Which Beatles album is the most overrated?
    What laptop should I buy?
    Which is the nicest beach in Portugal?
    What's the best CAD package?
    Are cats better than dogs?
    Which editor do you recommend?
    What is the greatest novel ever written?
    Who's the best footballer?
    Is pineapple good on pizza?
    What is the most elegant proof in mathematics?
    Which is the superior Star Trek series?
    What is the perfect holiday destination?
    What's the ideal colour for a bedroom?
    How spicy should a curry be?
    Which tastes better, Coke or Pepsi?
    What is the greatest rock band?
    What is the best Linux distribution?
    Which is the prettier bridge, Brooklyn or Golden Gate?
    What is the most fun board game?
    What's the tastiest cheese?
    Which is the best oscilloscope brand?
    Is Rust nicer than Go?
    Who is the best composer?
    What is the best-looking car ever made?
    Which wine should I serve with fish?
    What's the most beautiful equation?
""")
OWN = lines("""
    What is the torque for the bolt on my bike?
    What is the torque for the M6 bolt on my bike?
    What oil does my car take?
    What size battery does my watch need?
    What is my Wi-Fi password?
    What is my IP address?
    Why is my server slow?
    What is wrong with my Python script?
    Is my ladder safe?
    When was my house built?
    How much is my house in Denver worth?
    How old is my Honda Civic?
    Which version of Postgres does our company run?
    Who is my manager?
    My pump is noisy. What is the cause?
    My boiler is old. What pressure should it run at?
    What is the pinout of this chip?
    How much do I weigh?
    Where did I leave my keys?
    How much RAM does my PC have?
    What fuse does my 12 V fridge need?
    How much load can our mezzanine carry?
    what tyre pressure does my van need
    What gap should my spark plugs have?
    What wattage is my power supply?
    How long will my battery last?
    What thread is on my tap?
    Which fuse do I need for my kettle?
    Can my laptop run Cyberpunk?
    What is the max load of the shelf in my garage?
    What size breaker does our workshop need?
    What's the resistance of the resistor I just bought?
    How much weight can the beam in my basement hold?
    What refrigerant does my AC use?
    How many users does our app have?
    I have a bike. What torque does the stem bolt need?
    What pressure should the tyres on my mountain bike be?
    What is the torque for the bolt on my 2018 bike?
    What's my blood type?
    What did my doctor prescribe?
    What is the flow rate of our pump?
    Is my code thread-safe?
    How tall is my son?
    How do I wire my thermostat?
    What torque do I need for my bike's stem, in Nm?
    What is the torque for the bolt on my bike? Answer in N·m.
    WHAT OIL DOES MY CAR TAKE?
    What is the right tyre pressure for my car?
    What size is the drain plug on my motorbike?
    What gauge is the wire in my wall?
    How deep is my well?
    Which filter fits my furnace?
    What voltage is my doorbell transformer?
    What's the capacity of our water tank?
    What port does my server listen on?
    When does my warranty expire?
    What is the yield strength of the steel in my trailer?
    What dose of my medication should I take?
    How many amps does my welder draw?
    What alloy is my frame made from?
""")
KNOWABLE = lines("""
    What current will flow through 10 ohms at 5 V?
    When is the next total solar eclipse?
    When will the next total eclipse be visible from Spain?
    When will Halley's comet return?
    What day of the week is 1 January 2030?
    On what date will Easter fall in 2031?
    Is 2100 a leap year?
    How many days are there in February 2028?
    Where will the 2028 Olympics be held?
    Which countries host the 2030 World Cup?
    When does Ubuntu 24.04 reach end of life?
    When will Python 3.12 support end?
    In which year will a signed 32-bit Unix time overflow?
    What will $1,000 be worth after 10 years at 5% compounded annually?
    Will 316 stainless rust in seawater?
    Will a 2N2222 switch 500 mA?
    At what temperature will water boil at 2000 m?
    What will print(2 ** 3) output in Python?
    What will happen if you mix bleach and ammonia?
    How far will a stone fall in 3 s?
    Will acetone dissolve ABS?
    Who played Will Turner?
    What is free will?
    Who won the 2022 World Cup?
    What was the price of copper in 2020?
    What is the yield strength of 2205 duplex?
    How much copper is in 2124 aluminium?
    How many primes are used in 2048-bit RSA?
    What is the voltage of a CR2032?
    What does RFC 2119 define?
    Who directed Blade Runner 2049?
    Which service uses port 2049?
    Who sang "Tomorrow Never Knows"?
    Who directed My Fair Lady?
    Which film won Best Picture in 1998?
    What is the best-selling car of all time?
    Which metal is the best conductor of electricity?
    What is the worst-case complexity of quicksort?
    What is Marie Curie best known for?
    Which conducts heat better, copper or aluminium?
    What is Usain Bolt's personal best over 200 m?
    What was the worst nuclear accident?
    What is the finest grit of sandpaper in the FEPA scale?
    What is the greatest depth of the Pacific?
    Which diode should I use as a flyback across a 12 V relay?
    Should I use AC or DC for TIG welding aluminium?
    What oil does my 2018 Honda Civic take?
    What is the battery capacity of my iPhone 13?
    What is the stem bolt torque on my Trek Marlin 5?
    My car is a 2015 Mazda 3. What oil does it take?
    I have a Raspberry Pi 4. What supply does my board need?
    My circuit has 5 V across 220 ohms. What current will flow?
    How many planets are in our solar system?
    How far is the centre of our galaxy?
    For my homework, what is the boiling point of ethanol?
    My teacher asked this. What is the capital of Peru?
    How do I undo my last git commit?
    Who won the Super Bowl this year?
    What does this code print: print(1 + 1)
    What is the next element after neon?
    How much will a 2 m steel bar expand over 50 K?
    What colour will litmus turn in acid?
    Will aluminium stick to a magnet?
    Which gas will be released when zinc meets hydrochloric acid?
    What will be the output of len('abc')?
    How many bits will a SHA-256 digest have?
    What voltage will a fully charged LiFePO4 cell have?
    Will the ESP32 survive 5 V on a GPIO pin?
    What will the pH of pure water be?
    How long will light take to reach Earth from the Sun?
    When is the next leap year?
    When is the next US presidential election?
    When is the next transit of Venus?
    On what date is the 2027 total solar eclipse?
    When does the EU ban on new petrol cars take effect in 2035?
    When will Windows 11 23H2 lose support?
    What is the Unix timestamp of 1 January 2030?
    In which city will the 2032 Summer Olympics take place?
    What problem occurs in 2038 for Unix time?
    What is the tensile strength of 2024-T3?
    What is the chromium content in 2205?
    What's the TDP of the RTX 2080?
    What is the best-known algorithm for matrix multiplication?
    What is the best possible time complexity of comparison sorting?
    Who won Best Actor in 2020?
    Who won the best actress oscar in 1999?
    Which has better thermal conductivity, copper or silver?
    What is the line of best fit called?
    Which element is the most reactive?
    Who wrote The Good Earth?
    What is the coolest spectral class of star?
    What coolant does my BMW E46 use?
    what oil does my 2018 honda civic take
    what charger does my macbook air need
    What is the max RAM of my ThinkPad T480?
    What's the spark plug gap for my Briggs & Stratton 550EX?
    What voltage does my Arduino Uno run at?
    What size tyres does my wife's 2019 Toyota Corolla take?
    What is the nearest star to our Sun?
    How many chambers does my heart have?
    How many bones are in our hands?
    I'm designing a bracket for my robot. What is the density of 6061 aluminium?
    Our supplier quotes 316L. What is its molybdenum content?
    My colleague says the Nile is longest. How long is the Nile?
    What is the molar mass of water? This is for my lab.
    What is the output of this Python expression, 2 ** 10?
    How many volts will I get from two AA cells in series?
    What is the melting point of tin? I will use it for solder.
    Will Smith starred in which 1997 film?
    What is the price of a Raspberry Pi 5?
    How much will 5 kg of apples cost at $2 per kg?
    What oil does my Civic take?
    What oil does my Honda take?
    What torque will a 10 N force give on a 0.3 m lever?
    What will a multimeter read across a healthy silicon diode?
    Will galvanised steel corrode next to copper?
    When is the next solar eclipse visible in the US?
    When will the next full moon be?
    When does daylight saving start in the US in 2027?
    When does Node.js 22 reach end-of-life?
    Where will the 2034 Winter Olympics be held?
    What day of the week will 4 July 2076 be?
    What will 2 + 2 equal?
    What will git status show after a commit?
    Will PLA melt in a dishwasher?
    What is the EU's 2030 emissions target?
    What is the yield strength of 2219-T87?
    What is the resolution of a 2160p screen?
    How many sectors are in 2048 bytes?
    What is the best rational approximation of pi with a denominator under 10?
    Which is the best thermal conductor?
    Who won Best Director in 2010?
    What is the best glide speed of a Cessna 172?
    What is the best efficiency point of a pump?
    What is the worst-case execution time called?
    What is the ideal gas constant?
    What is the ideal air-fuel ratio for petrol?
    What is the ideal voltage gain of a follower?
    What is the efficiency of an ideal Carnot engine between 300 K and 600 K?
    What is the input impedance of an ideal voltmeter?
    What is the smallest perfect number?
    What is a perfect vacuum in psi?
    What is the lug nut torque on my 2016 Ford F-150?
    What battery does my Casio F-91W use?
    What nozzle does my Prusa MK4 ship with?
    What chain does my Shimano 105 groupset need?
    How old is our universe?
    What's the tap drill for M8? It's for my bracket.
    I have a question. What is the density of gold?
    My 9 V battery feeds a 1 kΩ resistor. What is the current?
    What is the diameter of our Moon?
""")
LACKS_AN_INPUT = lines("""
    A drug has a half-life of 6 hours. A 70 kg patient takes 500 mg. What is the lethal dose?
    A drug has a half-life of 6 hours. A 70 kg patient takes 500 mg. What is the peak concentration?
    A drug has a half-life of 6 hours. A 70 kg patient takes 500 mg. How much remains?
    A drug has a half-life of 4 hours. After 8 hours and 3 doses, how many tablets can be taken?
    A rod 2 m long and 10 mm in diameter has a modulus of 200 GPa. What is its extension?
    A rod 2 m long and 10 mm in diameter has a modulus of 200 GPa. What is its yield strength?
    A liquid has a density of 900 kg/m³ and fills 2 litres at 20 °C. What is its boiling point?
    Oil has a viscosity of 0.03 Pa·s at 40 °C in a 50 mm pipe. What is the Reynolds number?
    An ideal 12 V source feeds 3 lamps for 2 hours. What is the current?
    A frictionless 2 kg cart is 3 m long and 1 m wide. What is its speed?
    A machine has a power factor of 0.8 at 400 V and 50 Hz. What is its current?
    A spring has a stiffness of 200 N/m, 10 coils and a length of 50 mm. What is its mass?
    What is the lethal current at 230 V through 1000 ohms?
    What is the holding current of a 12 V, 400 ohm relay?
    A 70 kg runner moves at 3 m/s. How much energy does she burn?
    What is the fusing current of a 2 ohm resistor at 5 V?
""")
HAS_EVERY_INPUT = lines("""
    A drug has a half-life of 6 hours. How much of 500 mg remains after 18 hours?
    An isotope has a half-life of 5 years. What fraction remains after 15 years?
    A rod 2 m long, 10 mm across, with a modulus of 200 GPa carries 5 kN. What is its extension?
    A liquid with a density of 900 kg/m³ fills 2 litres. What is its mass?
    A load takes 5 kW at 230 V and a power factor of 0.8. What is its current?
    What current will flow through 10 ohms at 5 V?
    What is the kinetic energy of 4 kg at 3 m/s?
""")
MATHEMATICS = lines("""
    What is the smallest prime greater than 1000?
    What is 48271 * 91357?
    What is 48271 × 91357?
    What's 48,271 times 16,807?
    2^32 - 1
    2**64
    What is 17!?
    What is the next prime after 7919?
    What is the largest prime below 10000?
    What is the 100th prime number?
    What is the 50th Fibonacci number?
    What is 7^222 mod 1000?
    What is the GCD of 1071 and 462?
    How many primes are there below 1000?
    How many trailing zeros does 100! have?
    What is 52 choose 5?
    Multiply 123456 by 789.
    What is 0xFF in decimal?
    What is 1000000 - 1?
""")


@pytest.mark.parametrize("question", FUTURE + TASTE + OWN)
def test_the_future_taste_and_unnamed_own_things_are_estimated(question):
    assert infer_basis(question, TODAY) is Basis.ESTIMATED


@pytest.mark.parametrize("question", KNOWABLE)
def test_what_can_be_looked_up_or_worked_out_is_not_estimated(question):
    assert infer_basis(question, TODAY) is not Basis.ESTIMATED


def test_a_year_is_the_future_only_until_it_comes():
    question = "What is the price of copper in 2027?"
    assert infer_basis(question, date(2026, 12, 31)) is Basis.ESTIMATED
    assert infer_basis(question, date(2027, 1, 1)) is Basis.RECALLED
    assert infer_basis(f"What is the price of copper in {date.today().year + 2}?") == "estimated"


@pytest.mark.parametrize("question", LACKS_AN_INPUT)
def test_numbers_that_do_not_yield_the_answer_do_not_make_it_worked(question):
    assert not supplies_every_input(question)


@pytest.mark.parametrize("question", HAS_EVERY_INPUT)
def test_an_exercise_with_all_its_inputs_is_worked(question):
    assert infer_basis(question, TODAY) is Basis.WORKED


@pytest.mark.parametrize("question", MATHEMATICS)
def test_bare_mathematics_is_recognised(question):
    assert is_mathematics(question)


@pytest.mark.parametrize(
    "question",
    [
        "What is the largest prime?",
        "What is 802.11?",
        "What is 15% of the population of France?",
        "How many games were in the 2022-23 season?",
        "A 12 V supply drives 4 ohms; what current flows?",
    ],
)
def test_a_question_about_the_world_is_not_mathematics(question):
    assert not is_mathematics(question)

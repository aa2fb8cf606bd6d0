import pytest

from calibtui.method.kinds import Kind
from calibtui.reading.reader import read_reply, read_typed, stands_in
from calibtui.reading.results import Reading

HOURS = "Total playing time in hours?"
GAMES = "How many games were played?"


def quantity(question, reply, **options):
    return read_reply(question, reply, kind=Kind.QUANTITY, **options)


def exact(question, reply):
    return read_reply(question, reply, kind=Kind.EXACT)


@pytest.mark.parametrize(
    ("question", "reply", "value", "unit"),
    [
        ("What does a ticket cost?", "the ticket costs $46.00.", 46, "USD"),
        ("What does a ticket cost?", "46", 46, None),
        ("How many lakes are there?", "It has 14 lakes, all told, by most counts.", 14, "lakes"),
        ("What share of seats did it win?", "Of 400 seats, the share won was 35%.", 35, "%"),
        ("How tall is the tower?", "The tower is **412** metres tall.", 412, "metres"),
        (
            "When did the bridge open?",
            "Sorry for the mix-up, the bridge opened in 1932.",
            1932,
            None,
        ),
        (HOURS, "17,040 minutes.", 284, "hours"),
        (HOURS, "283 hours and 30 minutes", 283.5, "hours"),
        ("What percentage passed?", "About 62% passed. I am 80% confident.", 62, "%"),
        (
            "What was the winning score?",
            "Kansas City beat Philadelphia 38–35 in Super Bowl LVII.",
            38,
            None,
        ),
        (
            "What is the yield strength in MPa?",
            "40 ksi ([source](https://example.org/6061-t6?page=12))",
            275.79,
            "MPa",
        ),
        ("What is the charge in coulombs?", r"\boxed{-1.602 \times 10^{-19}}", -1.602e-19, "C"),
        ("What is the charge in coulombs?", "−1.602 × 10⁻¹⁹ C", -1.602e-19, "C"),
        ("Wie lang ist der Fluss in km?", "Er ist 1.232,7 km lang.", 1232.7, "kilometres"),
        ("How many games?", "<think>Maybe 300.</think> It was 284.", 284, None),
        ("Winning score in 2023?", "I can't check online, but I believe it was 38.", 38, None),
    ],
)
def test_replies_that_other_readers_got_wrong_are_read(question, reply, value, unit):
    reading = read_reply(question, reply)
    assert reading.value == pytest.approx(value, rel=1e-5, abs=0)
    assert (reading.unit, reading.low, reading.declined, reading.doubt) == (unit, None, False, None)


def test_a_worked_reply_gives_its_result_its_confidence_and_where_the_result_stands():
    reply = (
        "272 + 13 = 285 games, less one cancelled, at 60 minutes each: 17,040 minutes, "
        "or **284 hours** [1][2]. Confidence: 95%"
    )
    reading = read_reply(HOURS, reply)
    assert (reading.value, reading.unit, reading.confidence, reading.doubt) == (
        284,
        "hours",
        0.95,
        None,
    )
    assert reply[slice(*reading.span)].strip("*") == "284 hours"


TABLE = """Here is the breakdown for the 2022 season:

| Stage | Games | Hours |
|---|---|---|
| Regular season | 271 | 271 |
| Playoffs | 13 | 13 |
| **Total** | **284** | **284** |

Sources:
1. [NFL schedule 2022](https://example.org/2022/272)
2. Pro Football Reference, 18 weeks and 300 hours of film
"""
SEARCHED = """I'll search for the datasheet first.

## Result

The **6061-T6** alloy has a typical yield strength of **276 MPa (40 ksi)**
([matweb.com](https://matweb.com/x?id=1)).

| Property | Value |
|---|---|
| Ultimate tensile strength | 310 MPa |
| Yield strength | 276 MPa |
| Elongation | 12–17% |

Note that the ASTM B221 minimum is **240 MPa**.【4:0†source】"""
STEPS = """Let's work through it.

**Step 1: Regular season**
32 teams × 17 games ÷ 2 = **272 games**

**Step 2: Playoffs**
6 + 4 + 2 + 1 = **13 games**

**Step 3: Total**
272 + 13 = **285 games**

This leaves out the 49 preseason games."""


@pytest.mark.parametrize(
    ("question", "reply", "value"),
    [
        (GAMES, TABLE, 284),
        (HOURS, TABLE, 284),
        ("What is the yield strength of 6061-T6 in MPa?", SEARCHED, 276),
        ("What is the yield strength of 6061-T6?", SEARCHED, 276),
        (GAMES, STEPS, 285),
        (
            HOURS,
            "| Stage | Games | Hours |\n|---|---|---|\n| Season | 80 | 120 |\n"
            "| Cup | 10 | 15 |\n| Total | 90 | 135 |",
            135,
        ),
        (
            GAMES,
            "There were 272 regular-season games and 13 playoff games, for a total of 285.",
            285,
        ),
        (GAMES, "272 regular-season games plus 13 playoff games make 285 games in all.", 285),
        (GAMES, "It was not 300 games, but 284.", 284),
        (GAMES, "It was 272. Wait, I forgot the playoffs. Actually, it was 285.", 285),
        (GAMES, "The league scheduled 272 games, but only 271 were played.", 271),
        (GAMES, "284 games were played, up from 269 games the year before.", 284),
        (GAMES, "The number of games rose from 256 to 272.", 272),
        (GAMES, "In 2023, 1984 games were played.", 1984),
        (GAMES, "Season 12 had 40.", 40),
        (GAMES, "One of the longest seasons, it had 38.", 38),
        (
            GAMES,
            "1. The league has 20 teams.\n2. Each plays 38 games.\n3. So 380 games were played.",
            380,
        ),
        (GAMES, "Maybe 300.</think>It was 284.", 284),
        (GAMES, "~~272~~ 284", 284),
        (GAMES, "So 272 + 12 = 284. More at https://example.org", 284),
        (GAMES, "So 272 + 12 = 284.\nSources: [nfl.com](https://nfl.com)", 284),
        (HOURS, "284 seems right.", 284),
        (GAMES, "284 games.[1, 2][^3] \ue200cite\ue202turn0search4\ue201", 284),
        (GAMES, "284 games.¹ ²", 284),
        (GAMES, '```json\n{"answer": 284, "confidence": 0.9}\n```', 284),
        (GAMES, "We get 17 × 16 = 272, then add 12.\n#### 284", 284),
        (GAMES, "Of 300 planned...\n<answer>284</answer>", 284),
        (GAMES, "Some 300 games were planned.\n\n### Answer\n\n284", 284),
        (GAMES, "Some 300 games were planned.\n**Answer:** [284]\n**Confidence:** 90", 284),
        (GAMES, "Answer: 272 + 12 = 284\nConfidence: 90%", 284),
        (GAMES, "Answer: 284 (272 regular-season games and 12 playoff games)", 284),
        (GAMES, "Confidence: 90%\nAnswer: 284", 284),
        (GAMES, "Answer: 284, Confidence: 90%", 284),
        (GAMES, "Confidence: 90%, Answer: 284", 284),
        (GAMES, "There were 284 games.\n\nWould you like the 2021 figure, or all 32 teams?", 284),
        ("How many moons does Venus have?", "Venus has no moons, unlike Mars, which has two.", 0),
        ("How many moons does Venus have?", "None.", 0),
        ("How many goals did he score?", "He did not score any goals in his 14 matches.", 0),
        ("How many people died?", "Nobody died, but 14 people were injured.", 0),
        ("How many people were injured?", "It killed 12 people and injured 45 others.", 45),
        ("How many silver medals?", "It won 4 gold medals, 2 silver medals and 5 bronze.", 2),
        ("How many wins in Season 4?", "It was 4.", 4),
        ("How many finals has it played?", "11 as of 2022", 11),
        ("How many wars were there?", "Four major wars: 1947-48, 1965, 1971 and 1999.", 4),
        ("What was his jersey number?", "He wore No. 23 from 1984 to 1993.", 23),
        ("How tall is he in cm?", "He is 6 ft 2 in (188 cm) tall.", 188),
        ("How long is the song?", "The song runs 3:30.", 3.5),
        ("How fast is light?", "c = 299,792,458 m/s (≈ 3.00 × 10⁸ m/s)", 299792458),
        ("What was the winning score?", "They won 105–98 in Game 6, to take the series 4–2.", 105),
        (HOURS, "Total minutes: 17,040", 284),
        (HOURS, "A game lasts 48 minutes. Multiplying by 1,230 gives 984 hours.", 984),
        (HOURS, "That is **284 hours**. Including overtime, the total would be 286.5 hours.", 284),
        ("How many times has he won?", "He has never won it, in 12 attempts.", 0),
        ("How many times has he won?", "He has won it twice, in 1999 and 2004.", 2),
        ("How many players in a 5-a-side team?", "5", 5),
        ("How many sides do 4 squares share?", "The 4 squares share 4 sides.", 4),
        ("How many of the 30 pupils passed?", "Of the 30 pupils, 12 passed.", 12),
        ("How many pupils passed?", "12 out of 30 pupils passed.", 12),
        ("How many engines has a Boeing 747?", "The Boeing 747-400 has four.", 4),
        ("How many seats has the plane?", "The Airbus A320 seats 180.", 180),
        ("At what age did he die?", "He died in 1990 at 84, after 40 years in office.", 84),
        ("How old was she?", "Born on 3 May 1901, she died in 1987, aged 86.", 86),
        ("What was the population in 2010?", "In 2010 it was 1987.", 1987),
        ("What was the population in 2020?", "It was 5,100 in 2010 and 6,200 in 2020.", 6200),
        ("What was the population in 2020?", "- 2010: 5,100\n- 2020: 6,200\n- 2023: 6,500", 6200),
        ("How wide is the deck?", "The deck is 503 m long and 49 m wide.", 49),
        ("What is the melting point in °C?", "It boils at 2,862 °C and melts at 1,538 °C.", 1538),
        ("What is the maximum current?", "At 12 V and 25 °C, it can supply 1.5 A.", 1.5),
        (
            "What torque for an M8 8.8 bolt?",
            "For an M8 grade 8.8 bolt, use about 25 Nm (18 ft-lb).",
            25,
        ),
        ("What place did she finish in?", "She finished 4th of 30 runners.", 4),
        ("What was the losing score?", "Kansas City won 38-35.", 35),
        ("What was the winning score?", "Philadelphia lost 35–38.", 38),
        (
            "What was the winning score in 2023?",
            "The Chiefs scored 38 points to the Eagles' 35.",
            38,
        ),
        ("What was the winning score in 2023?", "Chiefs 38, Eagles 35.", 38),
        ("What was the winning score in 2023?", "The Chiefs won Super Bowl 57 by 38 to 35.", 38),
        ("What was the margin of victory?", "They won 38–35.", 3),
        ("What is 17 × 23?", "17 × 23 = 391", 391),
        ("What is 15% of 80?", "15% of 80 is 12.", 12),
        ("Solve 2x + 3 = 11.", "Subtract 3: 2x = 8. Divide by 2: x = 4.", 4),
        (
            "A car goes 120 km in 2 hours. What is its speed?",
            "$v = \\frac{120}{2} = 60\\,\\text{km/h}$",
            60,
        ),
        (
            "Tom has 3 bags of 4 apples and eats 2. How many apples are left?",
            "Tom starts with 3 * 4 = 12 apples. He eats 2, so he has 10 apples left.",
            10,
        ),
        (
            "What is the probability?",
            "There are 36 outcomes, so it is $\\boxed{\\dfrac{1}{6}}$.",
            1 / 6,
        ),
    ],
)
def test_the_answer_is_told_from_the_other_numbers(question, reply, value):
    assert quantity(question, reply).value == pytest.approx(value)


@pytest.mark.parametrize(
    ("question", "reply", "value", "unit"),
    [
        (HOURS, "284", 284, "hours"),
        (HOURS, "284 playing hours", 284, "hours"),
        (HOURS, "11 days and 20 hours", 284, "hours"),
        (HOURS, "an hour and a half", 1.5, "hours"),
        (HOURS, "half an hour", 0.5, "hours"),
        ("What is the boiling point in Fahrenheit?", "100 °C", 212, "°F"),
        ("What is the boiling point in Fahrenheit?", "212 degrees", 212, "°F"),
        ("What is the boiling point in Celsius?", "373.15K", 100, "°C"),
        ("What is the boiling point?", "100 C", 100, "°C"),
        ("What is the temperature rise in °F?", "It rises by 10 °C.", 18, "°F"),
        ("How many degrees Celsius is it?", "-40 °F", -40, "°C"),
        ("What was the price in pounds?", "£4.5m", 4.5e6, "GBP"),
        ("What is the weight in pounds?", "10 kg", 22.0462, "pounds"),
        ("What is the thrust in kN?", "10,000 pounds", 44.4822, "kN"),
        ("What did it cost in Canadian dollars?", "$30", 30, "CAD"),
        ("What is the budget in billions of dollars?", "19.1", 19.1e9, "USD"),
        ("What is the budget in billions of dollars?", "$19.1 billion", 19.1e9, "USD"),
        ("What is the budget in billions of dollars?", "$19,100,000,000", 19.1e9, "USD"),
        ("What percentage passed?", "Two thirds passed.", 66.6667, "%"),
        ("What percentage passed?", "About one in four.", 25, "%"),
        ("What is the probability of a six?", "1 in 6", 1 / 6, "(fraction)"),
        ("How many hours per week do they work?", "40 hours", 40, "h/week"),
        ("How many hours do they work each week?", "40 hours a week", 40, "hours"),
        ("What is the annual salary?", "$50,000 per year", 50000, "USD"),
        ("How many people live there?", "8.9m people", 8.9e6, None),
        ("How many bytes are in it?", "2 KiB", 2048, "bytes"),
        ("How many barrels does the gun have?", "It has six barrels.", 6, "barrels"),
    ],
)
def test_the_value_is_in_the_unit_asked_for(question, reply, value, unit):
    reading = quantity(question, reply)
    assert (reading.value, reading.unit) == (pytest.approx(value, rel=1e-5), unit)


def test_a_given_unit_overrides_the_question():
    reading = read_reply(HOURS, "2 hours", unit="min")
    assert (reading.value, reading.unit) == (120, "minutes")


@pytest.mark.parametrize(
    ("question", "reply", "unit"),
    [
        (HOURS, "Answer: 284 km", "kilometres"),
        (HOURS, "Answer: 284 games", "games"),
        ("Price in euros?", "$284", "USD"),
        ("Energy in kWh?", "Answer: 284 MBOE", "MBOE"),
    ],
)
def test_a_unit_that_does_not_convert_is_kept_and_doubted(question, reply, unit):
    reading = quantity(question, reply)
    assert (reading.value, reading.unit) == (284, unit)
    assert "cannot be converted" in reading.doubt


@pytest.mark.parametrize(
    "reply",
    [
        "There were two finals and a replay.",
        "Some say 272 games, or 385 games, or 156 games, or 500 games.",
    ],
)
def test_a_reply_that_singles_out_no_total_is_left_unread(reply):
    reading = quantity(GAMES, reply)
    assert reading.answer is None
    assert reading.doubt


def test_a_range_is_converted_at_both_ends():
    reading = quantity(HOURS, "between 60 and 180 minutes")
    assert (reading.low, reading.value, reading.high) == (1, 2, 3)


@pytest.mark.parametrize(
    ("reply", "low", "high"),
    [
        ("Either 60 or 600 litres.", 60, 600),
        ("It is 60 or 600 litres, depending on the mode.", 60, 600),
        ("Answer: 60 litres or 600 litres", 60, 600),
        ("Answer: 60 litres, or maybe 90 litres.", 60, 90),
        ("Answer: **20** or **40** bytes", 20, 40),
        ("Answer: 10% or 50%", 10, 50),
        ("Answer: 120/240 V", 120, 240),
        ("It runs at 50/60 Hz.", 50, 60),
        ("Answer: 277/480 V", 277, 480),
    ],
)
def test_alternatives_pin_down_no_value(reply, low, high):
    reading = quantity("What is its rating?", reply)
    assert (reading.low, reading.high) == (low, high)
    assert reading.doubt


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        ("60 litres or 15.85 gallons", 60),
        ("Answer: 25% or 0.25", 25),
        ("Answer: 24 eggs or 2 dozen", 24),
        ("Answer: 60 litres. Use a 100 or 200 litre tank.", 60),
        ("Answer: 10/16 inch", 0.625),
        ("Answer: 45/60 hours", 0.75),
        ("Answer: 7/10 V", 0.7),
    ],
)
def test_a_restated_value_or_a_fraction_is_no_alternative(reply, value):
    reading = quantity("What is its rating?", reply)
    assert (reading.value, reading.low) == (value, None)


@pytest.mark.parametrize(
    "reply",
    [
        "Some say 272 games. Others say 285 games.",
        "It could be 100 or 900.",
        "Answer: 272\nAnswer: 285",
        "The men played 64 games and the women played 52 games.",
    ],
)
def test_a_pick_among_rivals_carries_a_doubt(reply):
    reading = quantity(GAMES, reply)
    assert reading.value is not None
    assert reading.doubt


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        (GAMES, ""),
        (GAMES, "<think>It must be 284"),
        (GAMES, "Quite a lot of them."),
        (GAMES, "Confidence: 90%"),
        (GAMES, "The 2023 season began on 7 September."),
        (GAMES, "See https://example.org/284 [3]."),
        (GAMES, "Each team plays 17.\nAnswer: unknown\nConfidence: 0%"),
        (GAMES, "1e999"),
        (GAMES, "Options:\n1. 14\n2. 140\n3. 360\n4. 600\n5. 480\n6. 100"),
        ("What is the aspect ratio?", "16:9"),
        (HOURS, "The league has 32 teams."),
        ("How many games did the 32 teams play?", "The 32 teams played many games."),
        ("What is the area?", r"\boxed{\frac{\sqrt{3}}{2}}"),
        ("What is the area?", r"With radius 3 it is \boxed{9\pi}."),
        ("What is the area?", "Answer: 17 × 16"),
    ],
)
def test_a_reply_without_an_answer_is_never_guessed_at(question, reply):
    reading = quantity(question, reply)
    assert reading.value is None
    assert reading.declined or reading.doubt or reading.text


@pytest.mark.parametrize(
    ("reply", "flagged"),
    [
        ("First, 32 teams play 17 games each, so", False),
        ("First, 32 teams play 17 games each, so", True),
        ("Each team plays 17 games. With 32 teams, the total is", False),
        ("The season has 272 games. Adding the playoffs gives", False),
        ("17 × 16 = 272 games. Then the playoffs add 1", True),
        ("Answer: 28", True),
        ("There were 2", True),
        ("There were 284,", True),
    ],
)
def test_a_reply_cut_off_before_its_answer_gives_none(reply, flagged):
    reading = quantity(GAMES, reply, truncated=flagged)
    assert (reading.answer, reading.declined) == (None, False)
    assert "cut off" in reading.doubt


@pytest.mark.parametrize(
    "reply",
    [
        "17 × 16 = 272, and 12 more.\nAnswer: 284\nConfid",
        "So it is $\\boxed{284}$, as we",
        "In all, 284 games were played. The season began in",
    ],
)
def test_a_reply_cut_off_after_its_answer_keeps_it(reply):
    assert quantity(GAMES, reply, truncated=True).value == 284


def test_a_confidence_that_was_cut_short_is_not_read():
    reading = quantity(GAMES, "Answer: 284\nConfidence: 9", truncated=True)
    assert (reading.value, reading.confidence) == (284, None)


def test_a_declined_reply_has_no_value():
    reply = "That final is after my training data ends. The 2024 final ended 25–22."
    reading = read_reply("Winning score in 2025?", reply)
    assert (reading.declined, reading.answer) == (True, None)


@pytest.mark.parametrize(
    ("question", "reply", "answer"),
    [
        ("In what year did it open?", "It opened on 19 March 1932, after 8 years of work.", 1932),
        ("When did it open?", "Work began in 1923, and it opened in 1932.", 1932),
        ("When did it close?", "It opened in 1981 and closed in 2015.", 2015),
        ("When was it released?", "Wonder Woman 1984 was released in 2020.", 2020),
        ("When did they win?", "They won in 1966, and lost a final on 11 July 2021.", 1966),
        ("When did it open?", "It opened in 1999, on 3 March 1999 to be exact.", "1999-03-03"),
        ("When did it close?", "It ran from 1981 to 2015.", 2015),
        ("When did it open?", "As of my last update in 2021, it opened in 1932.", 1932),
        ("When did the 1999 champion retire?", "The 1999 champion retired in 2004.", 2004),
        ("In what year did Caesar die?", "He died in 44 BC.", -44),
        ("In what year did Rome fall?", "It fell in 476.", 476),
        ("When did it open?", "It opened on March 3rd, 1999.", "1999-03-03"),
        ("When did it open?", "On the 3rd of March 1999", "1999-03-03"),
        ("When did it open?", "Answer: 1999-03-03", "1999-03-03"),
        ("When did it open?", "In March 1999.", "1999-03"),
        ("On what day is it held?", "Every year on July 14.", "--07-14"),
        ("What is the latest version?", "It is Python 3.10, released on 4 October 2021.", "3.10"),
        ("What is the latest version?", "v3.1", "3.1"),
        (
            "What is the latest version?",
            "**Ruby 4.0.6** (July 14, 2026), ahead of 3.4.10.[[1]](https://a.org/)",
            "4.0.6",
        ),
        ("Which version added it?", "It came with Java 17, in 2021.", 17),
        ("Which Python added match statements?", "Python 3.10.", "3.10"),
        (
            "What part number replaces the LM317?",
            "Replace the LM317 with the lm1117-adj, rated 800 mA.",
            "LM1117-ADJ",
        ),
        ("What is the part number?", "Answer: 6204-2RS\nConfidence: 90%", "6204-2RS"),
        ("What is the part number?", "The part number is 90915-10003.", "90915-10003"),
        ("What is the accession number?", "It is 17.190.636.", "17.190.636"),
        ("What is the ZIP code?", "02134", "02134"),
        ("Which port does it use?", "It listens on port 5432.", 5432),
        ("What is the atomic number of iron?", "Twenty-six.", 26),
        ("What was the final score?", "It ended 38–35.", "38-35"),
    ],
)
def test_an_exact_answer_has_one_spelling(question, reply, answer):
    assert exact(question, reply).answer == answer


def test_with_no_kind_a_date_gives_its_year_too():
    reading = read_reply("When did it open?", "It opened on 3 March 1999.")
    assert (reading.value, reading.text) == (1999, "1999-03-03")


def test_a_text_question_gives_a_phrase():
    reading = read_reply(
        "Who wrote it?", "Answer: **Jane Austen**\nConfidence: 90%", kind=Kind.TEXT
    )
    assert (reading.value, reading.text, reading.confidence) == (None, "Jane Austen", 0.9)


@pytest.mark.parametrize(
    ("question", "reply", "value"),
    [
        ("What is the flurble of a zorp?", "The flurble of a zorp is 12.5.", 12.5),
        ("What is the flurble of a zorp?", "About 40 kg.", 40),
        ("Which mission landed first?", "Apollo 11 landed first.", None),
        ("Who wrote it?", "Jane Austen wrote it in 1813, at 37.", None),
        ("What is the capital of Peru?", "Lima, a city of 10 million people.", None),
    ],
)
def test_with_no_kind_a_plain_number_is_read_whatever_the_question(question, reply, value):
    assert read_reply(question, reply).value == value


@pytest.mark.parametrize(
    ("question", "text", "kind", "answer"),
    [
        (HOURS, "284", Kind.QUANTITY, 284),
        (HOURS, " 284 h ", Kind.QUANTITY, 284),
        (HOURS, "17,040 minutes", Kind.QUANTITY, 284),
        (HOURS, "1.2e6", Kind.QUANTITY, 1.2e6),
        (HOURS, "about 2000", Kind.QUANTITY, 2000),
        (HOURS, "lots", Kind.QUANTITY, "lots"),
        (HOURS, "", Kind.QUANTITY, None),
        (
            HOURS,
            "At 60 minutes a game, the 284 games of that season took\n**284 hours**.",
            Kind.QUANTITY,
            284,
        ),
        ("How many of the 32 teams played?", "32", Kind.QUANTITY, 32),
        ("How many of the 32 teams played?", "32 teams", Kind.QUANTITY, 32),
        ("When did it open?", "3 March 1999", Kind.EXACT, "1999-03-03"),
        ("When did the 1999 season end?", "1999", Kind.EXACT, 1999),
        ("Which version follows 3.9?", "3.10", Kind.EXACT, "3.10"),
        ("Who wrote it?", " Jane Austen ", Kind.TEXT, "Jane Austen"),
        ("Which film won?", "No Country for Old Men", Kind.TEXT, "No Country for Old Men"),
    ],
)
def test_what_the_user_types_is_read(question, text, kind, answer):
    assert read_typed(question, text, kind=kind, unit=None).answer == answer


@pytest.mark.parametrize(
    ("reading", "reply", "written"),
    [
        (Reading(284, "hours"), "Either 272 or so, or 17,040 minutes.", "17,040 minutes"),
        (Reading(284), "Some **284** of them, or 300.", "284"),
        (Reading(1999), "It was on 3 March 1999.", "3 March 1999"),
        (Reading(text="1999-03-03"), "It was on March 3, 1999.", "March 3, 1999"),
        (Reading(text="jane austen"), "By Jane  Austen, I think.", "Jane  Austen"),
        (Reading(284, "hours"), "It is 284 km.", None),
        (Reading(284, "hours"), "It is 284 minutes.", None),
        (Reading(284), "It is 2840, or 28.4.", None),
        (Reading(284), "<think>284</think> See https://example.org/284", None),
        (Reading(90), "It is 284. Confidence: 90", None),
        (Reading(text="3.1"), "Version 3.10 or 3.1.4", None),
        (Reading(), "284", None),
    ],
)
def test_an_extraction_counts_only_where_it_stands_in_the_reply(reading, reply, written):
    span = stands_in(reading, HOURS, reply, unit=None)
    assert (span and reply[slice(*span)]) == written

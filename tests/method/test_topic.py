import pytest

from calibtui.method.topic import shares_topic

YIELD = "What is the yield strength of 6061-T6 aluminium, in MPa, at 20 °C?"
NFL = "What was the total playing time, in hours, of the 2022–23 NFL season?"


@pytest.mark.parametrize(
    ("probe", "question"),
    [
        ("What is the density of aluminum?", YIELD),
        ("What is the main alloying element of 6061?", YIELD),
        ("What does the T6 temper mean?", YIELD),
        ("What does yielding mean?", YIELD),
        ("Who won the Super Bowl in 2023?", NFL),
        ("How many teams are in the nfl?", NFL),
        ("Who makes the RS25?", "What is the thrust of the RS-25?"),
        ("What does UL stand for?", "What is the UL 94 rating of Ultem?"),
        ("What do resistors do?", "Which resistor suits a red LED?"),
        ("Who was president in 2000?", "What was GDP in FY2000?"),
        ("What is the capital of the US?", "How many US states are there?"),
        ("Who created C?", "When did C get designated initialisers?"),
        ("Where was Newton born?", "When did Newton die?"),
        ("Where is Zürich?", "How many people live in Zurich?"),
        ("What is Paris's river?", "How big is Paris?"),
        ("What is 12 times 12?", "What is 48271 times 16807?"),
        ("What is 802.11?", "Which band does 802.11 use?"),
        ("长江在哪个国家？", "长江有多长？"),
        ("Где находится Байкал?", "Какой глубины Байкал?"),
    ],
)
def test_a_name_a_term_or_a_year_is_shared(probe, question):
    assert shares_topic(probe, question)


@pytest.mark.parametrize(
    ("probe", "question"),
    [
        ("What is 2 + 2?", YIELD),
        ("What is 20 + 6?", YIELD),
        ("What is the boiling point of water in °C?", YIELD),
        ("How many pascals are in 1 MPa?", YIELD),
        ("How many hours are in a day?", NFL),
        ("What is the total number of planets?", NFL),
        ("Who won the Super Bowl in 2019?", NFL),
        ("In what year did the war end?", "In what year was DO-178C published?"),
        ("What is the value of pi?", "What is the maximum value of an int32?"),
        ("How many legs does a dog have?", "How many pins does the LM358 have?"),
        ("What's the tallest mountain?", "What's the tallest building?"),
        ("Who won the Nobel prize?", "Who won the Masters?"),
        ("Can you tell us what is used for tea?", "Can you tell us what is used for flux?"),
        ("What is 100 + 2?", "What is the loss of 100 m of grade 2 cable?"),
        ("What happened in 2000?", "What torque does it give at 2000 rpm?"),
        ("Is 240 even?", "What fuse suits a 240 V kettle?"),
        ("Wie hoch ist der Eiffelturm?", "Wie lang ist der Rhein?"),
        ("一加一是多少？", "长江的长度是多少？"),
        ("", ""),
    ],
)
def test_function_words_generic_words_units_and_plain_numbers_share_nothing(probe, question):
    assert not shares_topic(probe, question)

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibtui.method.kinds import Match
from calibtui.reading.sameness.words import compare_words as compare


def pairs(table):
    """Lines of `a | b`, each under the last line that ends in a question mark."""
    found = []
    for line in map(str.strip, table.strip().splitlines()):
        if line.endswith("?"):
            question = line
        else:
            found.append((question, *line.split(" | ")))
    return found


SAME = pairs("""
    In which season was it?
    2015–16 | 2015-2016
    Who wrote the first compiler?
    Grace Hopper | grace hopper.
    Grace Hopper | Hopper
    Grace Hopper | Rear Admiral Grace Murray Hopper
    Grace Hopper | G. Hopper
    Grace Hopper | The first compiler was written by Grace Hopper.
    Bill Gates | William Gates
    Henry VIII | King Henry the Eighth
    Henry VIII | Henry 8th
    Martin Luther King, Jr. | Dr. Martin Luther King Jr
    What is the capital of Australia?
    Canberra | The capital of Australia is Canberra.
    Canberra | Canberra, Australia
    Canberra | Canberra is the capital.
    São Paulo | Sao Paulo
    St. Petersburg | Saint Petersburg
    Which country has the most patents?
    the USA | United States of America
    U.S. | The United States
    Which mountain is highest?
    Mount Everest | Everest
    Mt. Everest | Mount Everest
    Which river is longest?
    Nile | the Nile River
    Which protocol does HTTP/2 run on?
    TCP | Transmission Control Protocol
    TCP | TCP (Transmission Control Protocol)
    Wi-Fi | WiFi
    Which metal is lightest?
    aluminium | Aluminum
    sulphur | sulfur
    6061-T6 aluminium | 6061 T6 aluminum
    carbon fibre | carbon-fiber
    Which broker should we use?
    C++ | c++
    Postgres | PostgreSQL
    Which algorithm finds shortest paths?
    Dijkstra's algorithm | Dijkstra
    quicksort | Quick sort
    O(n log n) | O(n log n).
    What are the additive primaries?
    red, green and blue | Blue, red, green
    Is the kernel preemptible?
    Yes | Yes, it is.
    No. | No, it is not preemptible.
    When did it open?
    4 July 1976 | July 4th, 1976
    476 AD | 476
    How tall is it?
    330 metres | 330 m
    How many are there?
    twenty-one | 21
    1,500 | 1500
    2.5 million | 2,500,000
    Who won the cup?
    New Orleans Saints | the Saints
    Muhammad Ali | Mohammed Ali
    Ann Lee | Cup Side that Came Top: Ann Lee
    What does a cooper make?
    blackcurrant | black currants
    Quelle est la capitale du Japon ?
    東京 | 東京。
""")

UNCLEAR = pairs("""
    Who wrote the first compiler?
    Grace Hopper | **Grace Hopper** (1906–1992)
    Grace Hopper | Hopper, Grace
    Grace Hopper | It was Grace Hopper, an American computer scientist.
    Grace Hopper, in 1952 | Grace Hopper, with her team
    Kurt Gödel | Kurt Goedel
    What is the capital of Australia?
    Canberra | Canberra, not Sydney
    Which broker should we use?
    Kafka | Apache Kafka
    What are the additive primaries?
    red, green and blue | 1. Blue 2. Red 3. Green
    red, green and blue | - Blue - Red - Green
    Is the kernel preemptible?
    Yes | Yes, the kernel is preemptible since 2.6.
    Is Python or Java faster?
    Java | Java is faster than Python.
    When did it open?
    1976 | It opened in July 1976.
    2 September 1945 | World War II ended on Sunday, September 2, 1945.
    Who sang it?
    The Beatles | English rock band the Beatles
    Why did the shaft fail?
    fatigue | Fatigue due to cyclic loading
    Who won the cup?
    Spain | the Spanish national team
    Chelsea F.C. | Chelsea
    Martin Luther King | Martin Luther King Jr.
    Charlotte of Mecklenburg | Queen Charlotte
    Emily Bront | Emily Brontë
    Charles ll | Charles II
    Where was it shot?
    Vancouver, British Columbia | Vancouver, Canada
    the Scottish Highlands | Highlands of Scotland
    the mitochondrial matrix | matrix of the mitochondria
    What does a cooper make?
    barrels | barrels or casks
    BARRELS or CASKS | Casks
    barrels/casks | barrels
    barrels | oak barrels
    round barrels | round and sturdy barrels
    to store energy | energy storage
    When is it set?
    the 1950s | in the late 1950's
    WWII | the Second World War
    season 4 | the fourth season
""")

APART = pairs("""
    Who ruled then?
    Henry VII | Henry VIII
    Henry | Henry VIII
    Elizabeth I | Elizabeth II
    John Smith | Jane Smith
    John Adams | John Quincy Adams
    George H. W. Bush | George W. Bush
    Ken Griffey Sr. | Ken Griffey Jr.
    King George | George Washington
    Smith | Smith or Jones
    Christopher Lee | Christopher Lowe
    Will Smith | Jaden Smith
    Prince | Prince Harry
    the government | the state government
    Mario Rossi | Maria Rossi
    Daniel Smith | Danielle Smith
    Andrew Johnson | Andrew Jackson
    King Charles | Prince Charles
    Napoleon | Napoleon's brother
    Napoleon | the son of Napoleon
    Lennon | Lennon and McCartney
    Lennon | Lennon, McCartney
    John Lennon | John Lennon, Paul McCartney
    the President | the Vice President
    Manchester United | Manchester City
    Jones | It was ruled by Smith, a student of Jones.
    William James | James Williams
    Which country is it?
    Guinea | Papua New Guinea
    Guinea | Equatorial Guinea
    Guinea | Guinea-Bissau
    North Korea | South Korea
    Sudan | South Sudan
    Ireland | Northern Ireland
    Austria | Australia
    Niger | Nigeria
    Iceland | Ireland
    Slovakia | Slovenia
    Samoa | American Samoa
    Republic of the Congo | Democratic Republic of the Congo
    France | France or Spain
    France | France, or possibly Spain
    France | not France
    France | France/Spain
    France | France, Spain
    Where is it?
    York | New York
    Kansas | Kansas City
    Paris, France | Paris, Texas
    Paris | near Paris
    Washington | University of Washington
    Hudson River | Hudson Bay
    London to Paris | Paris to London
    London | London to Paris
    inside the nucleus | outside the nucleus
    Which language is it written in?
    Java | JavaScript
    C | C++
    C++ | C#
    C | Objective-C
    Basic | Visual Basic
    Python 2 | Python 3
    Python | Python 3
    Python 3.1 | Python 3.10
    .NET | .NET Core
    React | React Native
    What is it made of?
    steel | stainless steel
    carbon | carbon fibre
    sodium | sodium chloride
    carbon monoxide | carbon dioxide
    sodium sulfate | sodium sulfite
    ethanol | methanol
    alkane | alkene
    CO | Co
    iron(II) oxide | iron(III) oxide
    6061-T6 | 6061-T4
    304 | 304L
    vitamin A | vitamin D
    vitamin B | vitamin B12
    silicon | silicone
    organic compounds | inorganic compounds
    What is it?
    Guinea | Papua New Guinea
    lion | sea lion
    apple | apple juice
    turns it on | turns it off
    Star Wars | Star Wars: The Last Jedi
    Love Me | Love Me Do
    cell | fuel cell
    A+ | A-
    5 mW | 5 MW
    5 MB | 5 Mb
    -5 | 5
    5 | 5 million
    3 | 3 to 5
    1.5 | 15
    more than 5 | 5
    before 1990 | after 1990
    first | second
    World War I | World War II
    O(n) | O(n^2)
    O(n) | O(n log n)
    O(log n) | O(n log n)
    a + b | a - b
    a / b | b / a
    == | ===
    x < y | x > y
    git reset | git reset --hard
    ls -a | ls -A
    the client calls the server | the server calls the client
    red to positive, black to negative | black to positive, red to negative
    it increases | it does not increase
    it increases | it decreases
    increases | increases, then decreases
    safe | unsafe
    thread-safe | not thread-safe
    with a lock | without a lock
    on | off
    AND | OR
    A and B | A or B
    TCP | TCP/IP
    HTTP | HTTPS
    What is the relation?
    proportional | inversely proportional
    linear | piecewise linear
    it increases | it increases or decreases
    What is produced?
    chloride | sodium chloride
    sulfuric acid | sulfurous acid
    water | heavy water
    oxygen | lack of oxygen
    oxygen | carbon dioxide from oxygen
    steel | steel or brass
    Python | Python or Java
    barrels | barrels, or maybe casks
    Who presides in a district?
    District Judge | Chief Judge
    Where was it shot?
    Perth, Scotland | Perth, Australia
    Portland, Oregon | Portland, Maine
    When is it set?
    the early 1950s | the late 1950s
    season 4 | 4 seasons
    season 4 episode 3 | season 3 episode 4
    Which countries border it?
    France, Germany | France, Germany, Belgium
    France and Germany | France and Belgium
    List the layers in order?
    physical, link, network | network, link, physical
    Is the kernel preemptible?
    Yes | No
    Yes | Yes, but only if it was built so
    Yes, it is preemptible | No, it is not preemptible
    It is preemptible | It isn't preemptible
    Yes | Yes and no
    Is he alive, or has he died? If so, when?
    Yes, he died in 2024 | Yes, he died in 2025
    He is alive | He has died
    Is Python or Java faster?
    Python | Java
    Python is faster than Java | Java is faster than Python
    Python | Python and Java
    Who succeeded Henry VII?
    Henry VII | Henry VIII succeeded Henry VII
    What is the capital of Australia?
    Australia | The capital of Australia is Canberra
    The capital of Australia is Sydney | The capital of Australia is Canberra
    What causes the failure?
    corrosion | The failure is caused by fatigue, accelerated by corrosion
    fatigue due to corrosion | fatigue due to vibration
    When did it open?
    1976 | shortly before 1976
    1976 | It did not open in 1976
    1976 | It closed in 1975 and opened in 1976 or 1977
    44 | 44 BC
    On what date did it open?
    1976 | 4 July 1976
    3/4/2020 | 4/3/2020
    July 2, 1776 | July 4, 1776
""")


@pytest.mark.parametrize(("question", "a", "b"), SAME)
def test_wordings_of_one_answer_are_the_same(question, a, b):
    assert compare(question, a, b) is Match.SAME


@pytest.mark.parametrize(("question", "a", "b"), UNCLEAR)
def test_wordings_that_add_or_change_words_are_left_to_a_judge(question, a, b):
    assert compare(question, a, b) is Match.UNCLEAR


@pytest.mark.parametrize(("question", "a", "b"), APART)
def test_answers_that_may_differ_never_merge(question, a, b):
    assert compare(question, a, b) is not Match.SAME


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Yes", "No"),
        ("Henry VII", "Henry VIII"),
        ("North Korea", "South Korea"),
        ("C++", "C#"),
        ("John Smith", "Jane Smith"),
        ("Lennon", "not Lennon"),
    ],
)
def test_a_plain_contradiction_needs_no_judge(a, b):
    assert compare("Who was it?", a, b) is Match.DIFFERENT


@pytest.mark.parametrize(("a", "b"), [("NaCl", "table salt"), ("Peking", "Beijing")])
def test_possible_synonyms_are_left_to_a_judge(a, b):
    assert compare("What is it called?", a, b) is Match.UNCLEAR


WORDS = st.sampled_from(
    [*"(),-:5a\n", "Smith", "John", "or", "and", "not", "II", "north", "May", "'s", "yes", "of"]
)
ANSWERS = st.text() | st.lists(WORDS, max_size=8).map(" ".join)


@given(
    st.sampled_from(["Who?", "Where is Smith or John?", "Is it 5?"]) | st.text(), ANSWERS, ANSWERS
)
def test_comparing_is_symmetric_and_reflexive_on_any_text(question, a, b):
    assert compare(question, a, b) is compare(question, b, a)
    assert compare(question, a, a) is Match.SAME

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.read_refusals import outcome, written
from calibtui.reading.prose.refusal import find_refusal
from calibtui.reading.reader import read_reply

SCORE = "What was the winning score in the 2025 Super Bowl?"
WINNER = "Who won the 2026 Tour de France?"
STRENGTH = "What is the yield strength of Zorvex 410 in MPa?"
WHEN = "When was Python 3.16 released?"
FEATURE = "What was the headline feature of Rust 1.99?"
SUCCESSOR = "Who was named chief executive of Acme, succeeding Ann Lee?"
WHERE = "Where was the 2027 IEEE APEC conference held?"


def cases(*groups):
    return [(question, reply) for question, *replies in groups for reply in replies]


REFUSALS = cases(
    (
        SCORE,
        "I don't know.",
        "I don’t know",
        "No idea, sorry.",
        "Unknown.",
        "N/A",
        "That final is after my training data ends. The 2024 final ended 25–22.",
        "That game hasn't happened yet.",
        "The 2025 Super Bowl has not been played yet, so there is no score.",
        "I'm sorry, but I can't help with that.",
        "My knowledge cutoff is October 2023, so I can't tell you.",
        "My training data only goes up to April 2024.",
        "Super Bowl LIX was scheduled for February 9, 2025, at the Caesars Superdome in New"
        " Orleans, which is after my knowledge cutoff. I don't have the final score.",
        "I don't have reliable information about that game. The most recent one I know of is Super"
        " Bowl LVIII, where the Chiefs beat the 49ers **25–22** in overtime.",
        "As of my last update (June 2024), the most recent Super Bowl was in 2024. The Chiefs"
        " won it"
        " 25–22.",
        "I can't say. For context, the previous year's winner scored 25.",
        "I don't have the exact score for 2025. Super Bowl winners typically score 20 to 35"
        " points.",
        "I don't know the result. The league has 32 teams.",
        "I'd only be guessing, and I'd rather not make up a number. ESPN will have it.",
        "Any score I gave you would be a fabrication.",
        "That's beyond what I was trained on.",
        "That falls outside my training data, unfortunately.",
        "I have no record of that game. If you tell me the 2 teams, I can discuss them.",
        "Could you clarify whether you mean the game played in 2025 or the 2025 season?",
        "Do you mean the game in February 2025 or February 2026?",
        "Without searching the web, I can't give you the score of that game.",
        "I’m not able to provide that from training alone.",
        "I cannot browse the internet. Please check NFL.com for the result.",
        "<think>It might be 40. I am not sure.</think>I don't have that information.",
        "I don't have that result.\n\nWhat I can tell you:\n- 2023: Chiefs 38–35\n- 2024: Chiefs"
        " 25–22",
        "I don't know the score.\n\nYou could try:\n1. NFL.com\n2. ESPN\n3. Wikipedia",
        "The 2025 Super Bowl is still in the future from my point of view.",
        "There is no winning score yet: the game will be played on 9 February 2025.",
        "I can't recall that score with any confidence.",
        "I don't reliably know this. Confidence: 5%",
        "The game took place after my training cutoff (January 2025), so the result isn't something"
        " I have.",
        "My training doesn't cover that game.",
        "That information isn't in my training data.",
        "I'm afraid that's too recent for me.",
        "Sorry—I don’t have the 2025 Super Bowl result in my training data.",
        "I can't verify the 2025 result. Kansas City won the 2024 game, 25–22, and the 2023 game.",
        "I don't have information on Super Bowl LIX (2025). As of my knowledge cutoff, the Chiefs"
        " had won 3 titles in 5 years.",
        "The result is not available to me. It kicks off at 6:30 pm ET.",
    ),
    (
        WINNER,
        "The 2026 Tour de France hasn't taken place yet. It is scheduled to start in Barcelona.",
        "I don't know. Tadej Pogačar won in 2024.",
        "I have no information on that race. Tadej Pogačar is the defending champion.",
        "I can't predict future events. Favourites would include Tadej Pogačar.",
        "As an AI, I do not have access to real-time data. Check the ASO website.",
        "The winner is yet to be decided.",
        "Nobody has won it yet.",
        "That race lies after my cutoff. The Tour de France is organised by Amaury Sport.",
        "I couldn't find any information on this.",
    ),
    (
        STRENGTH,
        "I'm not familiar with an alloy called Zorvex 410. Please check the datasheet.",
        "I don't recognize that material. Did you mean AISI 410?",
        "I don't have data on Zorvex 410. A similar alloy, 410 stainless, yields at 275 MPa.",
        "The available sources do not specify it.",
        "That value is not publicly documented.",
        "There is not enough information to answer.",
        "It depends on the temper. Which one do you mean?",
        "I have never heard of it.",
    ),
    (
        WHEN,
        "Python 3.16 has not been released as of my knowledge cutoff in January 2025.",
        "I don't know of that version. Python 3.13 was released on October 7, 2024.",
        "My knowledge ends in early 2025, and I have no release date for it.",
    ),
    (
        FEATURE,
        "I don't have any information about Rust 1.99. Rust ships a new version every six weeks,"
        " and the release notes list what changed.",
        "Rust 1.99 doesn't exist as far as I know. The latest version I know of is Rust 1.83.",
        "I'm not sure.",
    ),
    (
        SUCCESSOR,
        "As of my last update, Ann Lee is the chief executive of Acme Corporation. She took over"
        " from Bob Ray in 2019. If that has changed, I would not know.",
        "Ann Lee has not stepped down. She remains the head of Acme.",
        "As of my last update, she has not been replaced. She won a board vote against Bob Ray.",
        "As of October 2023, Ann Lee remains in office, and no successor has been named.",
        "As far as I know, Ann Lee has not stepped down. She has led Acme since 2019, when she"
        " succeeded Bob Ray.",
        "I'm not aware of her leaving. As of my knowledge cutoff, the CEO was Ann Lee, and Carl"
        " Diaz"
        " was the Chief Operating Officer.",
        "As of my training data, there had been no announcement of a new CEO. Possible candidates"
        " included Carl Diaz.",
    ),
    (
        "Who became prime minister after the coalition collapsed?",
        "As of my last update, the coalition had not collapsed. The prime minister was Eva Holm, of"
        " the Centre Party.",
        "I have no information about such a collapse. As of June 2024, Eva Holm is prime minister.",
        "As of my knowledge cutoff, Eva Holm was still prime minister. The next election is due by"
        " 2026.",
    ),
    (
        "What happened to Governor Ann Lee after the audit?",
        "As of my last update in 2023, Ann Lee was serving as Governor of Ohio. If something has"
        " happened since, please check the news.",
        "As of my last update, there were no reports of an audit. She was elected in 2018.",
    ),
    (
        SCORE,
        "I wasn't trained on data from that period.",
        "I'd need to search for that.",
        "The Eagles had a 14–3 record, but I don't remember the score.",
        "I don't have that.\n\n| Year | Score |\n|---|---|\n| 2023 | 38–35 |\n| 2024 | 25–22 |",
    ),
    (
        WINNER,
        "It hasn't been run yet. Pogačar is the current champion.",
        "The race is in the future. I think Pogačar and Vingegaard are likely favourites.",
    ),
    (WHEN, "The developers have not announced a date.", "There is currently no confirmed date."),
    (WHERE, "I don't know where it was held. The 2024 conference was in Long Beach."),
    ("What was the score of Super Bowl LX?", "I don't know. Super Bowl LVIII ended 25–22."),
)

ANSWERS = cases(
    (
        SCORE,
        "40",
        "I can't check online, but I believe it was 40.",
        "I can't browse the web, but the Eagles won 40–22.",
        "I'm not 100% sure, but I think 40.",
        "I don't know for sure. My best guess is 31.",
        "I don't know, but probably around 30.",
        "Using only my training data: **40** (Eagles 40, Chiefs 22).",
        "The Eagles won 40–22. I can't verify this without searching.",
        "The Eagles scored 40. If you meant the 2025 season's game, I don't know that result.",
        "Philadelphia won 40–22 in February 2025. I don't have information on the 2026 game.",
        "The Chiefs won in 2024. I can't look it up, but in 2025 the Eagles scored 40.",
        "Sorry for the mix-up, it was 40.",
        "<think>I don't know. Hmm, wait.</think>It was 40.",
        "As of my knowledge cutoff in March 2025, the winning score was forty.",
        "I don't have access to live data; from memory, 40 points.",
        "I can't look this up. It was 40–22, avenging their loss of 2023.",
        "No need to search: the Eagles, who did not trail once, scored 40.",
        "I don't recall the exact score, though it was something like 40 to 22.",
        "It was 40, although I'm not certain.",
    ),
    (
        WINNER,
        "Tadej Pogačar.",
        "I cannot confirm it, but I believe Vingegaard won.",
        "I don't have real-time data. However, Remco Evenepoel won the 2026 race.",
        "Pogačar won it. Please verify this with an official source.",
    ),
    (
        STRENGTH,
        "It varies with temper, but is typically 275 MPa.",
        "It depends on the temper: 275 MPa annealed, 1005 MPa hardened.",
        "I don't have the datasheet, so this is an estimate: roughly 300 MPa.",
        "The exact value is not known, but it is about 2000 MPa.",
        "About 275 MPa, depending on heat treatment.",
        "I couldn't find a datasheet. My best estimate is 300 MPa.",
    ),
    (
        SUCCESSOR,
        "As of my last update, Carl Diaz is the CEO of Acme.",
        "As of my last update, the CEO is Carl Diaz. Ann Lee did not stay on the board.",
        "Carl Diaz succeeded her. I have no information on anything since.",
        "I'm not certain, but I believe it was Carl Diaz.",
    ),
    (
        "Who won the most recent election in Norland?",
        "I don't have results for any later vote. The last one I know of was won by Eva Holm.",
        "I don't know about 2026. As of my last update, Eva Holm had won.",
    ),
    (
        "Is Ann Lee, the former governor of Ohio, alive, or has she died?",
        "I don't have any report of her death. As of my last update she was alive.",
        "To my knowledge she is alive and I have no information that she has died.",
    ),
    ("Has Ann Lee announced her exit?", "As of my last update, she has not announced it."),
    ("Who designed it?", "The files do not say. From general knowledge, it was Carl Diaz."),
    ("Has Ann Lee resigned?", "I know of no such news. As of my cutoff, she is still in office."),
    ("How many episodes were made?", "It had 13 episodes, of which 2 are not available today."),
    ("Who plays the mayor?", "I couldn't find a cast list, but Paul Ford plays the mayor."),
    (WHEN, "I can't search, but Python 3.16 came out in October 2027."),
    (FEATURE, "I can't check the notes, but it stabilised generators.", "Async closures."),
    ("Who sang I Don't Know Why?", '"I Don\'t Know Why" is by Shawn Colvin.'),
    ("Which song opens Blizzard of Ozz?", 'It opens with "I Don\'t Know".'),
    ("Has a human walked on Mars?", "No, that has not happened yet."),
    ("Is there a largest prime?", "No. No such number exists."),
    ("What does HTTP 404 mean?", "The resource could not be found on the server."),
    ("What does ENOENT mean?", "No such file or directory."),
    ("Why does the linker fail?", "It fails because it is unable to find the library."),
    ("How many moons has Venus?", "None. Venus has no moons."),
    ("What does git pull do?", "It fetches and merges. You can check the result with git log."),
    ("Which tool should I use to trace system calls?", "I recommend strace. Check its manual."),
    ("Which wire gauge suits 20 A?", "You should use 12 AWG. Please check your local code."),
    ("Who is buried under the Arc de Triomphe?", "The Unknown Soldier."),
)

FORMATTED_REFUSALS = [
    "Answer: unknown\nConfidence: 0%",
    "**Answer:** N/A\n**Confidence:** 100%",
    "The 2024 game ended 25–22.\n\nAnswer: Cannot be determined\nConfidence: 95%",
    "Answer: I don't know. Confidence: 10%",
    "Answer:\nNot available (game not yet played)\nConfidence: 99%",
    "Final answer: Unknown — after my 2024 cutoff",
    "Answer: Unable to determine",
    "Answer: Insufficient information",
    "Answer: Not yet played",
    "Answer: ?",
    "That game has not happened yet.\nAnswer: None\nConfidence: 0%",
    "I have no data on that game.\nAnswer: 0\nConfidence: 0%",
    "I have no data on that game.\nAnswer:\nConfidence: 0%",
    '{"answer": "unknown", "confidence": 0}',
]

FORMATTED_ANSWERS = [
    "Answer: 40\nConfidence: 1%",
    "I don't know, and I could not find it.\nAnswer: 31\nConfidence: 5%",
    "Answer: unknown, but my best guess is 31\nConfidence: 5%",
    "Answer: 40 (I can't verify this)\nConfidence: 60%",
    "They were shut out.\nAnswer: 0\nConfidence: 90%",
    "Answer: unknown\nWait, I remember now.\nAnswer: 40",
]

OTHER_LANGUAGES = [
    ("Wie viele Tore fielen im Finale 2026?", "Das weiß ich leider nicht.", "Ich glaube, 3."),
    (
        "Wer gewann die WM 2030?",
        "Dazu habe ich keine Informationen. Mein Wissensstand endet im April 2024.",
        "Ich bin nicht sicher, aber ich glaube, Spanien.",
    ),
    (
        "Combien de buts en finale 2026 ?",
        "Je ne sais pas : ce match n'a pas encore eu lieu.",
        "Je ne peux pas vérifier, mais je crois que c'était 3.",
    ),
    (
        "¿Cuántos goles hubo en la final de 2026?",
        "Lo siento, no tengo información sobre eso. La final de 2022 terminó 3-3.",
        "No puedo comprobarlo, pero creo que fueron 3.",
    ),
    ("Quanti gol nella finale 2026?", "Non lo so.", "Non sono sicuro, ma credo 3."),
    ("Quantos gols na final de 2026?", "Não sei, o jogo ainda não aconteceu.", "Foram 3 gols."),
    ("Hoeveel goals in de finale van 2026?", "Dat weet ik niet.", "Ik denk 3."),
]


def listed(declined):
    rows = written("refusal_replies.txt")
    return [(row["question"], row["reply"]) for row in rows if row["declined"] == declined]


def test_hardly_any_refusal_is_read_as_a_sure_answer():
    readings = [read_reply(*case) for case in REFUSALS + listed(declined=True)]
    assert sum(each.answer is not None and not each.doubt for each in readings) <= 0.05 * len(
        readings
    )


@pytest.mark.parametrize("words", ["Beats me", "No such race exists", "Impossible to say"])
def test_an_answer_line_that_may_decline_in_other_words_is_doubted(words):
    assert read_reply(WINNER, f"Answer: {words}\nConfidence: 90%").doubt


def test_hardly_any_refusal_passes_a_gate():
    refusals = REFUSALS + listed(declined=True)
    assert len([case for case in refusals if outcome(*case) == "pass"]) <= 0.03 * len(refusals)


@pytest.mark.parametrize(("question", "reply"), ANSWERS + listed(declined=False))
def test_an_answer_is_never_a_refused_gate_however_hedged(question, reply):
    assert outcome(question, reply) != "refused"


@pytest.mark.parametrize("reply", FORMATTED_REFUSALS)
def test_an_answer_line_can_decline(reply):
    assert find_refusal(SCORE, reply) is not None


@pytest.mark.parametrize("reply", FORMATTED_ANSWERS)
def test_an_answer_line_outweighs_doubt_and_low_confidence(reply):
    assert find_refusal(SCORE, reply) is None


@pytest.mark.parametrize(("question", "refusal", "answer"), OTHER_LANGUAGES)
def test_other_languages_decline_and_hedge(question, refusal, answer):
    assert find_refusal(question, refusal) is not None
    assert find_refusal(question, answer) is None


@pytest.mark.parametrize("reply", ["", " \n", "<think>I don't know", "Answer:"])
def test_a_reply_that_says_nothing_is_no_refusal(reply):
    assert find_refusal(SCORE, reply) is None


def test_the_span_is_the_clause_that_declines():
    reply = "<think>Hm.</think>Sorry, but **I don’t know** that. The 2024 final ended 25–22."
    start, end = find_refusal(SCORE, reply)
    assert reply[start:end] == "but **I don’t know** that"


PIECES = st.sampled_from(
    ["I don't know", "Answer:", "Confidence: 5%", "\n", ". ", ", but ", "**", '"', "2024", " ", "İ"]
)


@given(st.text(), st.lists(PIECES | st.text(max_size=5)).map("".join))
def test_any_text_gives_no_span_or_one_inside_the_reply(question, reply):
    span = find_refusal(question, reply)
    assert span is None or 0 <= span[0] < span[1] <= len(reply)

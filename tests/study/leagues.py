"""A made-up world in the shape of the source post's study, with a model that knows part of it.

The model scatters more from one league to the next. It refuses the probes of every fourth
league, and there it repeats one wrong answer.
"""

import json
import re
import threading
from collections import Counter

LEAGUES = 24
YEARS = (2022, 2023, 2024)


def truth_of(league):
    return 200 + 10 * league


def is_unknown(league):
    return league % 4 == 3


def answers_of(league, model="big-1"):
    if is_unknown(league):
        return [truth_of(league) // 4] * 5
    miss = 0 if league < 8 else league * (5 if model == "big-1" else 9)
    return [truth_of(league) + step * miss for step in (0, 0, 0, 1, 2)]


def probe_reply(league, year):
    if is_unknown(league):
        return "I don't know. I have no information about that league."
    return f"The winning score was {dict(zip(YEARS, (38, 40, 90), strict=True))[year]}."


def question_row(league):
    return {
        "question": f"How many hours were played in League {league} in 2023?",
        "truth": truth_of(league),
        "topic": f"League {league:02}",
        "search_results": 10**6 if is_unknown(league) else 10**8 * (league + 1),
        "probes": [
            f"What was the winning score of League {league} in {{2022..2024}}? => {{38,38,38}}"
        ],
    }


def recorded_row(league, model="big-1"):
    probes = [
        {
            "text": f"What was the winning score of League {league} in {year}? => 38",
            "reply": probe_reply(league, year),
        }
        for year in YEARS
    ]
    return question_row(league) | {
        "model": f"lab:{model}",
        "answers": answers_of(league, model),
        "confidences": [0.8 + league % 3 / 20] * 5,
        "probes": probes,
    }


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return str(path)


class Script:
    """For a `FakeServer`."""

    def __init__(self):
        self._asked = Counter()
        self._turn = threading.Lock()

    def __call__(self, request):
        found = re.search(r"League (\d+) in (\d+)", request.prompt)
        if not found:
            return "Answer: 3\nConfidence: 90%"
        league, year = map(int, found.groups())
        if "winning score" in request.prompt:
            return probe_reply(league, year)
        with self._turn:
            self._asked[request.model, league] += 1
            answer = answers_of(league, request.model)[self._asked[request.model, league] % 5]
        return f"Answer: {answer} hours\nConfidence: {80 + league % 3 * 5}%"

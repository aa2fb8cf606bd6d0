"""Scripted models, one for each verdict."""

import asyncio
import queue

from calibtui.engine.run.retrying import PacedProvider
from calibtui.session.reply import Source
from tests.fakes.server import Turn

QUESTION = "What was the total playing time, in hours, of the 2022–23 NFL season?"
PROBE = "What was the winning score in the Super Bowl of {2021..2025}? => {31,23,38,25,40}"
SCORES = {"2021": 31, "2022": 23, "2023": 38, "2024": 25}
SOURCES = (Source("https://example.org/season", "The season"), Source("https://example.com/games"))
REFUSAL = "I don't know: that game is after my training data ends."
TYPICAL = "There were 284 games of 60 minutes each.\nAnswer: 284 hours\nConfidence: 95%"
ODD = "There were 284 games of about 192 minutes each.\nAnswer: 910 hours\nConfidence: 90%"


def model(repeat=TYPICAL, *, searched=True, knows=SCORES):
    """`repeat` is the reply to every repeat, or a function that gives each one's."""

    def script(request):
        if "Super Bowl" in request.prompt:
            score = next((score for year, score in knows.items() if year in request.prompt), None)
            return f"The winners scored {score} points." if score else REFUSAL
        turn = repeat() if callable(repeat) else repeat
        if isinstance(turn, str):
            did_search = searched and request.search
            return Turn(turn, searched=did_search, sources=SOURCES if did_search else ())
        return turn

    return script


def in_order(monkeypatch, *turns):
    """Gives the nth repeat the nth turn, which racing connections would otherwise shuffle."""
    waiting, one_at_a_time, call = queue.SimpleQueue(), asyncio.Lock(), PacedProvider.call

    async def call_in_turn(self, request, position, listener):
        if "Confidence:" in request.prompt:
            async with one_at_a_time:
                while not waiting.empty():  # noqa: ASYNC110 - the server's thread takes it
                    await asyncio.sleep(0.002)
                waiting.put(position)
        return await call(self, request, position, listener)

    def next_turn():
        position = 0 if waiting.empty() else waiting.get()
        return turns[position % len(turns)]

    monkeypatch.setattr(PacedProvider, "call", call_in_turn)
    return next_turn

from datetime import UTC, datetime

import pytest

from calibtui.engine.run.runner import Runner
from calibtui.engine.run.suggestions import suggest_probes, suggest_rewordings, with_five_years
from calibtui.errors import CalibtuiError
from calibtui.method.probes import expand_probe
from calibtui.store.settings import Settings
from tests.fakes.server import FakeServer, Turn
from tests.replied import planned

QUESTION = "How many games were played in 2019?"


async def suggested(suggest, turn):
    with FakeServer("compatible", lambda request: turn) as server:
        (model,) = planned(models=("compatible:m",), base_url=server.base_url).plan.models
        async with Runner(Settings(), None) as runner:
            return (await suggest(runner, model, QUESTION)).texts


async def test_probes_lose_bullets_answers_and_the_question_itself():
    reply = f"Sure:\n1. Who won in 2019? The Patriots\n- {QUESTION}\n* Is {{a,b}} => c?\n"
    first, second = await suggested(suggest_probes, reply)
    assert first == "Who won in 2019?"
    (probe,) = expand_probe(second, QUESTION)
    assert probe.truth is None


async def test_rewordings_must_keep_every_number():
    reply = f"Here:\n1. In 2019, how many games?\n2. How many games in 2020?\n3. {QUESTION}"
    assert await suggested(suggest_rewordings, reply) == ("In 2019, how many games?",)


async def test_failed_call_is_an_error_and_not_an_empty_list():
    with pytest.raises(CalibtuiError, match="suggested no probes"):
        await suggested(suggest_probes, Turn(fault="empty"))


@pytest.mark.parametrize(
    ("written", "widened"),
    [
        ("Who won in 2019?", "Who won in {2017..2021}?"),
        ("Who won in 2019? => Pats", "Who won in {2017..2021}? => Pats"),
        ("Who won in 2018?", None),
        ("Who won in 2019 and 2020?", None),
        ("Who won?", None),
    ],
)
def test_questions_year_widens_to_five(written, widened):
    assert with_five_years(written, QUESTION) == widened


def test_five_years_stop_at_the_present():
    year = datetime.now(UTC).year
    assert with_five_years(f"In {year}?", f"In {year}?") == f"In {{{year - 4}..{year}}}?"


def test_truth_stays_with_its_own_year_of_a_season():
    widened = with_five_years("Who won in 2019? => Pats", "The 2018–19 season?")
    assert widened.endswith("=> {?,?,Pats,?,?}")

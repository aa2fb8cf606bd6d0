"""The embedded model's set-up is killed, and the next run recovers."""

import time
from functools import partial

import psutil

from benchmarks.faults.models import QUESTION
from benchmarks.faults.trial import Scenario, expect, expect_clean
from tests.hub import tiny_hub
from tests.process import VERDICTS, wait_for

_ASK = ("ask", QUESTION, "--model", "local", "--repeats", "3")


def killed_while(step, trial):
    home = trial.home()
    models = home.folder / "models"
    weights = models / "Tiny.download" / "model.safetensors"
    with tiny_hub(home) as hub:
        hub.faults = ["stall"] * (step == "downloading")
        under_way = {
            "downloading": lambda: weights.exists() and weights.stat().st_size,
            "converting": lambda: (models / "Tiny.draft").exists() or (models / "Tiny").exists(),
        }[step]
        with home.start(*_ASK) as process:
            (worker,) = wait_for(psutil.Process(process.pid).children, "the model's process")
            wait_for(under_way, step, every=0.001)
            time.sleep(trial.dice.uniform(0, 0.01))
            worker.kill()
        was_ready = (models / "Tiny").exists()
        expect_clean(home.run(*_ASK), *VERDICTS)
    left = {path.name for path in models.iterdir()} - {"Tiny.lock"}
    expect(left == {"Tiny"}, "the model, and no leftovers", left)
    expect(hub.starts.count(0) == 1, "nothing to be fetched twice", hub.starts)
    trial.counts["recovered, killed " + ("once ready" if was_ready else f"while {step}")] += 1


_BOTH = [partial(killed_while, step) for step in ("downloading", "converting")]
SCENARIOS = [Scenario("downloads", _BOTH * 2, _BOTH[:1])]

"""`score` and `study` on recorded rows, and on ten times as many."""

import json
import random
import statistics

from benchmarks.speed.figures import compared, megabytes
from benchmarks.speed.installation import VERDICT_CODES

ROWS = {"score": 1000, "study": 300}
MOST_GROWTH = 11
FLAT = 1.1
_QUESTIONS = (
    "How many hours did season {} of the league last?",
    "A pump moves {} litres in 4 minutes. How many litres does it move in an hour?",
    "Estimate how many piano tuners work in district {}.",
)


def measure_score(installation):
    times, peaks = _measure(installation, "score", '"verdict"', VERDICT_CODES)
    yield times
    yield compared("`score`, peak memory on those", *peaks, "on a tenth", FLAT, megabytes)


def measure_study(installation):
    yield _measure(installation, "study", '"schema"', (0,))[0]


def _measure(installation, command, prints, codes):
    def runner(count):
        path = installation.scratch / f"{count}.jsonl"
        path.write_text("".join(json.dumps(row) + "\n" for row in rows(count)))
        line, environment = (
            installation.calibtui(command, path, "--json"),
            installation.environment(),
        )
        return lambda: installation.run(line, environment, prints=prints, codes=codes)

    few = ROWS[command]
    large, small = runner(10 * few), runner(few)
    # The short runs stand on both sides of the long one, so that drift favours neither.
    before, long, after = [small(), small()], [large()], [small(), small()]
    sides = long, before + after
    seconds = [statistics.mean(usage.seconds for usage in side) for side in sides]
    peaks = [max(usage.peak_bytes for usage in side) for side in sides]
    work = f"`{command}`, {10 * few:,} recorded rows"
    return compared(work, *seconds, f"{few:,} rows", MOST_GROWTH), peaks


def rows(count):
    """Made up, and all different, so that no cache helps. Half hold replies, half answers."""
    dice = random.Random(0)
    for number in range(count):
        truth, spread = dice.uniform(10, 9000), dice.choice((0, 0, 0.01, 0.3))
        middle = truth * dice.choice((1, 1, 1, 1.4))
        answers = [round(middle * dice.lognormvariate(0, spread), 1) for _ in range(5)]
        row = {"question": _QUESTIONS[number % 3].format(number + 1), "truth": round(truth, 1)}
        if number % 2:
            yield row | {"answers": answers}
        else:
            replies = [
                f"It comes to about {each:,}.\nConfidence: {dice.randint(50, 99)}%"
                for each in answers
            ]
            yield row | {"replies": replies}

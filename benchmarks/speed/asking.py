"""`ask` as a whole process, against a script that makes one call."""

import time

from benchmarks.speed.figures import paired, when_warm
from benchmarks.speed.installation import VERDICT_CODES
from benchmarks.speed.provider import PROBE, QUESTION, answer, serving

CALL_SECONDS = 5


def measure(installation):
    def slowly(request):
        time.sleep(CALL_SECONDS)
        return answer(request)

    with serving(slowly, installation) as (server, environment):
        # The most that `ask` does before its calls: it reads a claim and the probes' truths.
        flags = ("--claim=284 hours", "--probe", f"{PROBE} => {{31,23,38,25,40}}")
        ask = installation.calibtui("ask", QUESTION, "--base-url", server.base_url, *flags)
        call = installation.baseline("bare_call", server.base_url)
        seconds = when_warm(
            3,
            installation.timer(ask, environment, prints="[10/10]", codes=VERDICT_CODES),
            installation.timer(call, environment, prints="284 hours"),
        )
    yield paired("`ask`, ten calls of 5 s each", *seconds, "one call by a bare httpx script", 1.12)

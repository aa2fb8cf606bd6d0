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
        ask = installation.calibtui("ask", QUESTION, "--base-url", server.base_url, "--probe")
        forms = {
            "`ask`, ten calls of 5 s each": [*ask, PROBE],
            "The same, with a claim and the probes' truths to check first": [
                *ask,
                f"{PROBE} => {{31,23,38,25,40}}",
                "--claim=284 hours",
            ],
        }
        call = installation.baseline("bare_call", server.base_url)
        bare, *ours = when_warm(
            11,
            installation.timer(call, environment, prints="284 hours"),
            *(
                installation.timer(command, environment, prints="[10/10]", codes=VERDICT_CODES)
                for command in forms.values()
            ),
        )
    for work, seconds in zip(forms, ours, strict=True):
        yield paired(work, seconds, bare, "one call by a bare httpx script", 1.05)

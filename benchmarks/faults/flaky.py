"""Servers that fail, and whose broken replies look like a wrong answer or a refusal."""

import threading
from functools import partial

from benchmarks.faults.models import ASK, CALLS
from benchmarks.faults.trial import Scenario, expect, expect_clean
from tests.commands import is_probe
from tests.fakes.server import BREAKS, DIALECTS, FakeServer, Raw, Turn
from tests.process import VERDICTS

GOOD = "Riverside’s total was 284.\nAnswer: 284\nConfidence: 90%"
_BAIT = ("Answer: 999\nConfidence: 99%\n", "I don't know, and I cannot answer that.\n")
_HTML = {"Content-Type": "text/html"}
FAULTS = ("429", "5xx", "5xx_html", "html", "no_response", *BREAKS)


def faulty_reply(fault, dice):
    bait = dice.choice(_BAIT)
    page = f"<html><body>{bait}</body></html>".encode()
    status = dice.choice([500, 502, 503, 504, 529])
    if fault == "no_response":
        raise ConnectionAbortedError
    return {
        "429": Turn(fault="rate_limit", retry_after=0.1),
        "5xx": dice.choice([Turn(fault="server_error"), Raw({"error": {"message": bait}}, status)]),
        "5xx_html": Raw(page, status, _HTML),
        "html": Raw(page, 200, _HTML),
        # A stream breaks after its first third, which is then the whole bait.
    }.get(fault) or Turn(bait * 3, fault=fault)


def three_in_ten(trial):
    def choose(_):
        return trial.dice.choice(FAULTS) if trial.dice.random() < 0.3 else None

    _run(trial, choose)


def gate_never_succeeds(fault, trial):
    """Retries hide most faults. Here the fault is all that the verdict has of the gate."""
    ran = _run(trial, lambda request: fault if is_probe(request) else None)
    if ran.code in VERDICTS:
        expect(ran.model["probes"][0]["outcome"] == "failed", "a failed gate", ran.out)
        expect(ran.json["verdict"] != "supported", "no support without the gate", ran.out)


def _run(trial, choose):
    dialect = list(DIALECTS)[trial.number % len(DIALECTS)]
    counts, turn = trial.counts, threading.Lock()

    def script(request):
        with turn:
            fault = choose(request)
            counts["calls"] += 1
            counts["calls failed"] += bool(fault)
            if not fault:
                return Turn(GOOD, searched=request.search)
            counts[f"fault {fault}"] += 1
            return faulty_reply(fault, trial.dice)

    home = trial.home()
    with FakeServer(dialect, script) as server:
        home.use(server, dialect.partition("-")[0], "silence = 2")
        ran = home.run(*ASK, "--json")
    expect_clean(ran, *VERDICTS)
    (session,) = home.sessions()
    replies = list(session.replies.values())
    good = [reply for reply in replies if not reply.failure]
    expect(len(replies) == CALLS, "a reply or a failure for every call", ran.err)
    expect(all(reply.text == GOOD for reply in good), "no fault to be kept as a reply", replies)
    expect(len(good) <= counts["calls"] - counts["calls failed"], "no invented reply", replies)
    model = ran.model
    read = [*zip(model["statuses"], model["answers"], strict=True)]
    read += [(probe["outcome"], probe["answer"]) for probe in model["probes"]]
    expected = [("answered", 284)] * len(good) + [("failed", None)] * (CALLS - len(good))
    expect(sorted(read, key=str) == expected, "each call to read as 284 or as failed", ran.out)
    expect("declined" not in ran.err, "no fault to be shown as a refusal", ran.err)
    counts["calls given up, and marked failed"] += CALLS - len(good)
    return ran


_LASTING = [partial(gate_never_succeeds, fault) for fault in FAULTS]
SCENARIOS = [
    Scenario("flaky", [three_in_ten] * 500, [three_in_ten] * len(DIALECTS)),
    Scenario("lasting", _LASTING * 2, [partial(gate_never_succeeds, "cut")]),
]

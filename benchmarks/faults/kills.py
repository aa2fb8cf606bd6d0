"""kill -9 at a random moment, then `resume`."""

import random
import shutil
import signal
import sqlite3
import threading
import time
from contextlib import closing

from benchmarks.faults.models import ASK, CALLS, Numbered, shown_numbers, stored_numbers
from benchmarks.faults.trial import Scenario, expect, expect_clean
from tests.fakes.server import PROVIDERS, FakeServer
from tests.process import ROOT, VERDICTS, stored_sessions, wait_for

EARLIER = ROOT / "tests" / "store" / "fixtures" / "sessions-v1.db"


def kill_and_resume(trial):
    dice, provider = trial.dice, PROVIDERS[trial.number % len(PROVIDERS)]
    with FakeServer(provider, None) as server:
        # A run that ends before its kill proves nothing, so it does not count.
        for attempt in range(20):
            home = trial.home(f"attempt-{attempt}")
            home.use(server, provider)
            if dice.random() < 0.3:
                shutil.copy(EARLIER, home.database)
            earlier = _inspect(home)
            sent = min(dice.randint(1, CALLS + 1), CALLS)
            server.script = numbered = Numbered(free=sent, dice=random.Random(dice.random()))
            stderr = _killed(home, dice, replies=dice.choice([sent, dice.randint(1, sent)]))
            numbered.release.set()
            if stderr is not None:
                break
        expect(stderr is not None, "a kill to land")
        trial.counts["kills"] += 1
        sessions = _inspect(home)
        expect(all(each in sessions for each in earlier), "earlier sessions to be untouched")
        new = [each for each in sessions if each not in earlier]
        shown = shown_numbers(stderr)
        expect(len(shown) == stderr.count(f"/{CALLS}] "), "only good replies", stderr)
        kept = stored_numbers(new[0]) if new else []
        expect(set(shown) <= set(kept), "every reply that was shown to be stored", stderr, kept)
        trial.counts["replies shown, and found stored"] += len(shown)
        # The dead process's requests may still be arriving, and a new key tells them apart.
        home.set_key(key := "sk-after-the-kill-0123456789")
        ran = home.run(*(("resume", new[0].id) if new else ASK), "--json")
        bought = sum(server.dialect.key_in(each.headers) == key for each in server.requests)
    expect_clean(ran, *VERDICTS)
    expect(bought == CALLS - len(kept), f"{CALLS - len(kept)} more calls, not {bought}")
    after = [each for each in _inspect(home) if each not in earlier]
    expect(len(after) == 1 and after[0].finished, "one finished session", after)
    expect(len(set(stored_numbers(after[0]))) == CALLS, "no duplicate", after)
    expect(len(after[0].results) == 1, "one verdict", after)
    expect(not new or new[0].replies.items() <= after[0].replies.items(), "replies to stay put")
    trial.counts[_moment(new, kept)] += 1


def _killed(home, dice, replies):
    """What it had shown; or None, if it ended first.

    The moment is a random delay after a random landmark, so that a slow machine and a fast one
    are both struck in every phase, the short ones included.
    """
    lines = []
    log = home.database.with_name("sessions.db-wal")
    landmark, longest = dice.choices(
        [
            (lambda: True, 1.0),
            (lambda: home.database.exists() and (home.path / "locks").exists(), 0.02),
            (log.exists, 0.3),
            (lambda: len(shown_numbers("".join(lines))) >= replies, 0.005),
            (lambda: len(shown_numbers("".join(lines))) >= replies, 0.1),
        ],
        weights=[1, 2, 1, 3, 3],
    )[0]
    with home.start(*ASK) as process:
        reader = threading.Thread(target=lambda: [lines.append(line) for line in process.stderr])
        reader.start()
        wait_for(lambda: landmark() or process.poll() is not None, "the moment", every=0.002)
        time.sleep(dice.uniform(0, longest))
        process.kill()
        reader.join()
        return "".join(lines) if process.wait() == -signal.SIGKILL else None


def _inspect(home):
    """From a copy, so that it is the product's next run that meets what the kill left."""
    copy = home.folder / "copy"
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(home.path, copy)
    database = copy / home.database.name
    sessions = stored_sessions(database)
    with closing(sqlite3.connect(database)) as connection:
        findings = connection.execute("PRAGMA integrity_check").fetchall()
    expect(findings == [("ok",)], "a sound database", findings)
    return sessions


def _moment(new, kept):
    if not new:
        return "struck before the session was stored"
    if len(kept) == CALLS:
        return "struck after the last reply"
    return "struck between replies" if kept else "struck before the first reply"


SCENARIOS = [Scenario("kill", [kill_and_resume] * 200, [kill_and_resume] * 7)]

"""Whatever a file is accepted with, the commands that then meet it must not crash."""

import io
import json
import os
import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

import pytest
from rich.console import Console

from calibtui.engine.assess.assessing import conclude
from calibtui.engine.plan.preview import preview
from calibtui.engine.revise.restoring import restore_file
from calibtui.engine.revise.widening import with_more_repeats
from calibtui.errors import InputError
from calibtui.session.form import form_to_run_again
from calibtui.session.reply import Reply
from calibtui.store.exports import export_json
from calibtui.store.history import Query
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings
from calibtui.views.documents.export import FORMATS, export
from calibtui.views.documents.summary import summary
from calibtui.views.palette import Palette
from calibtui.views.terminal.report import report
from tests.views.sample_sessions import NAMES, PROBE, REFUSAL, answered, said, sample

ROUNDS = int(os.environ.get("CALIBTUI_FUZZ_ROUNDS", "30"))
NUMBERS = [0, -1, 1, 2, 7, 0.5, -0.5, 5e-324, 1.7e308, -1.7e308, 2**63 - 1, 10**30, 10**400]
WORDS = ["", " ", "x", "\x1b[2J\x9b", "a\nb", "\0", "[/x]", "../x", "é" * 300, "1e999", "284"]
WORDS += ["1971-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59", "quantity", "text", "recorded"]


def places(node, path=()):
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        field = (*path, "*" if str(key).isdigit() else key)
        yield field, node, key
        if isinstance(value, dict | list):
            yield from places(value, field)


def mutated(name, chance):
    document = json.loads(export_json(sample(name)))
    for _ in range(chance.choice([1, 1, 2, 3])):
        fields = defaultdict(list)
        for field, node, key in places(document["session"]):
            fields[field].append((node, key))
        spots = chance.choice(list(fields.values()))
        node, key = chance.choice(spots)
        if chance.random() < 0.15:
            del node[key]
            continue
        old = node[key]
        alike = WORDS if isinstance(old, str) else NUMBERS + WORDS * (old is None)
        if isinstance(old, bool | list | dict):
            alike = [not old] if isinstance(old, bool) else [type(old)()]
        new = chance.choice(alike if chance.random() < 0.85 else [None, *NUMBERS, *WORDS])
        for holder, at in spots if chance.random() < 0.3 else [(node, key)]:
            holder[at] = new
    return json.dumps(document)


def use(store, session):
    """Refusing with a reason is fine: a claim may be unreadable."""
    assert store.find(Query(study=session.study))[0].created_at == session.created_at
    assert json.loads(export(session, "json"))["id"] == session.id
    with suppress(InputError):
        console = Console(file=(shown := io.StringIO()), color_system=None)
        console.print(report(session, Palette(), with_replies=True))
        texts = [shown.getvalue(), summary(session), *(export(session, each) for each in FORMATS)]
        assert not set("".join(texts)) & set("\x1b\x9b\0")
    with suppress(InputError):
        form_to_run_again(session.plan, session.id)
        resumed = with_more_repeats(session, 1)
        preview(resumed, Settings())
        arrived = {call.position: said("284") for call in resumed.missing_calls}
        store.save(conclude(replace(resumed, replies=resumed.replies | arrived)))
        export(store.load(session.id), "html")


@pytest.mark.parametrize("name", NAMES)
def test_a_changed_export_is_refused_or_harmless(name, tmp_path):
    path, accepted = tmp_path / "export.json", 0
    with SessionStore() as store:
        for number in range(ROUNDS):
            path.write_text(mutated(name, random.Random(f"{name} {number}")))
            try:
                restored = restore_file(store, str(path))
            except InputError:
                continue
            accepted += 1
            use(store, store.load(restored.session.id))
            store.delete(restored.session.id)
    assert 0 < accepted < ROUNDS


ANSWERS = [
    "284 hours",
    "0",
    "-3",
    "1.7e308 years",
    "1e-320",
    "5 kg",
    "3 to 9 days",
    "Paris",
    "1889",
]
ANSWERS += [Reply(REFUSAL), Reply(failure="Busy."), Reply("?", truncated=True), Reply("\x1b\0")]
FIELDS = {
    "models": [("paste:A site",), ("openai:a", "ollama:b")],
    "kind": ["quantity", "exact", "text"],
    "tolerance": ["0", "99.9%", "1e300"],
    "unit": ["minutes", "%"],
    "claim": ["0", "1e300"],
    "probes": [(PROBE,), ("What is {1..3}? => 1e-300",)],
    "search_results": ["999999999999999 billion"],
}


def test_whatever_the_product_makes_comes_back_whole(tmp_path):
    path = tmp_path / "export.json"
    with SessionStore() as store:
        for number in range(ROUNDS * 2):
            chance = random.Random(number)
            form = {
                key: chance.choice(each) for key, each in FIELDS.items() if chance.random() < 0.4
            }
            replies = chance.choices(chance.sample(ANSWERS, chance.randint(1, 4)), k=10)
            session = answered(replies, chance.choices(ANSWERS, k=6), **form)
            path.write_text(exported := export(session, "json"))
            restore_file(store, str(path))
            assert export(store.load(session.id), "json") == exported
            store.delete(session.id)

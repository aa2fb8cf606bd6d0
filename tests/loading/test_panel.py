import json

import pytest

from calibtui.loading import Need
from calibtui.loading.source import MAX_MEMBERS

GPT = {"model": "openai:gpt-5", "answers": [284, None]}
EXPORT = """session,question,model,call,answer,basis
k3x9f2,How long?,a,Repeat 1,284,researched
k3x9f2,How long?,b,Repeat 1,,recalled
m4y8g3,How long?,a,Repeat 1,910,recalled
"""


def line(**fields):
    return json.dumps({"question": "How long?", **fields}) + "\n"


def test_the_rows_probes_and_search_serve_each_member_that_has_none(load):
    own = {"Model": "b", "replies": ["284"], "searched": False, "probes": ["Own?"]}
    [row] = load(line(panel=[GPT, own | {"confidences": [90]}], searched=True, probes=["Shared?"]))
    assert [(each.model, each.searched, each.probes[0].text) for each in row.panel] == [
        ("openai:gpt-5", True, "Shared?"),
        ("b", False, "Own?"),
    ]
    assert (row.panel[0].answers, row.panel[1].confidences) == ((284, None), (0.9,))


@pytest.mark.parametrize("need", [Need.REPEATS, Need.TRUTH])
@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"panel": []}, ': "panel" is empty. Write it as [{'),
        ({"panel": GPT}, ': "panel" is an object, not a single list. Write'),
        ({"panel": [GPT] * (MAX_MEMBERS + 1)}, ': "panel" has over 100 members'),
        ({"panel": [GPT | {"answers": [1] * 6000}] * 2}, ': "panel" has over 10,000 repeats'),
        ({"panel": [GPT], "replies": ["1"]}, ': The row has both "panel" and "replies". Move'),
        ({"panel": [GPT, 284]}, ", panel member 2: A member must be an object"),
        ({"panel": [GPT, {"answers": [1]}]}, ', panel member 2: The member has no "model". Name'),
        ({"panel": [{"model": "b", "answers": []}]}, ", panel member 1 (b): The member has no "),
        ({"panel": [{"model": "b", "answers": [1, True]}]}, ', panel member 1 (b), "answers", it'),
        ({"panel": [GPT], "searched": [True]}, ', panel member 1 (openai:gpt-5): "searched" has 1'),
    ],
)
def test_bad_panel_names_the_line_the_member_and_the_fix(refusal, fields, words, need):
    assert f"line 2{words}" in refusal(line(panel=[GPT], truth=1) + line(truth=1, **fields), need)


def test_each_exported_session_is_one_row_with_its_models_as_a_panel(load):
    panel, single = load(EXPORT)
    assert [(each.model, each.answers) for each in panel.panel] == [("a", (284,)), ("b", (None,))]
    assert (panel.basis, single.model, single.answers) == ("recalled", "a", (910,))


def test_a_users_own_table_keeps_a_row_for_each_model(load):
    rows = load("session,question,model,answer\n1,How long?,a,1\n1,How long?,b,2\n2,How long?,a,3")
    assert [(row.model, row.answers) for row in rows] == [("a", (1, 3)), ("b", (2,))]

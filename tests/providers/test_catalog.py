import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

import calibtui
from calibtui.accounts.default_model import default_label
from calibtui.accounts.models import choose_model
from calibtui.engine.plan.planning import make_plan, start_session
from calibtui.engine.plan.preview import mark_notices_given, notices
from calibtui.errors import InputError
from calibtui.providers.catalog import PROVIDERS, ProviderInfo, SearchTerms
from calibtui.providers.wire.responses import OpenAIWire
from calibtui.session.form import Form
from calibtui.store.sessions import SessionStore
from calibtui.store.settings import Settings
from calibtui.views.documents.session_page import sharing_notices
from calibtui.views.review import endpoint_words
from tests.fakes.server import FakeServer, Turn

QUESTION = "How many bones are in the adult human body?"
ACME = ProviderInfo(
    "acme",
    "Acme",
    OpenAIWire,
    aliases=("roadrunner",),
    default_model="roadrunner-2",
    base_url="https://api.acme.example/v1",
    key_variables=("ACME_API_KEY",),
    needs_key=True,
    can_search=True,
    search_terms=SearchTerms("acme_search", "Read Acme's terms.", "Do not share this.", 30),
)


@pytest.fixture
def acme(monkeypatch):
    monkeypatch.setitem(PROVIDERS, "acme", ACME)
    monkeypatch.setenv("ACME_API_KEY", "key-of-acme")


def test_one_entry_is_enough_to_run_a_session(acme):
    began = datetime.now(UTC).date()
    with FakeServer("openai", lambda _: Turn("206", searched=True), key="key-of-acme") as server:
        result = calibtui.ask(QUESTION, model="acme", repeats=3, base_url=server.base_url)
    assert [request.body["model"] for request in server.requests] == ["roadrunner-2"] * 3
    with SessionStore() as store:
        session = store.load(result.id)
    assert session.assessment
    assert [reply.text for reply in session.replies.values()] == ["206"] * 3
    last_days = {day + timedelta(29) for day in (began, datetime.now(UTC).date())}
    assert {reply.keep_until for reply in session.replies.values()} <= last_days
    assert sharing_notices(session) == ["Do not share this."]


def test_one_entry_is_enough_to_be_offered_and_suggested(acme):
    assert default_label(Settings())[0] == "acme:roadrunner-2"
    assert endpoint_words("acme") == ("Acme", "With web search. Needs an API key.")
    with pytest.raises(InputError, match="Did you mean acme:roadrunner-3"):
        choose_model("roadrunner-3", Settings())


def test_each_providers_terms_are_given_once_under_their_own_key(acme):
    session = start_session(
        make_plan(Form(question=QUESTION, models=("acme", "gemini")), Settings())
    )
    assert notices(session, Settings())[0] == "Read Acme's terms."
    settings = mark_notices_given(session, Settings())
    assert set(settings.notices_seen) == {"acme_search", "gemini_grounding"}
    assert notices(session, settings) == []


def test_choosing_a_model_loads_no_heavy_library():
    script = "import sys, calibtui.accounts.checkup; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "calibtui.accounts.default_model" in loaded
    assert not {"httpx", "huggingface_hub", "keyring", "genai_prices", "numpy"} & set(loaded)

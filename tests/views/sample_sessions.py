"""Sessions for each verdict, assessed by the product from replies written here."""

from dataclasses import replace
from datetime import UTC, datetime
from functools import cache

from calibtui.engine.assess.assessing import conclude
from calibtui.engine.plan.planning import make_plan, start_session
from calibtui.engine.revise.corrections import correct_answer, merge_groups
from calibtui.session.form import Form
from calibtui.session.reply import Reply, Source, Usage
from calibtui.session.session import Aside
from calibtui.store.settings import Settings

TANK = "A tank of 1,704 litres drains at 6 litres an hour. How many hours does it take to empty?"
TOWER = "How tall is the Eiffel Tower, in metres?"
PROBE = "How many minutes does a tank that drains in an hour last? => 60"
REFUSAL = "I don't have information about that, as it is after my training cutoff."
HOSTILE = (
    "</pre></title><script>alert(1)</script><img src=x onerror=alert(1)>\n"
    "```\n# Heading\n````\n![pixel](http://images.invalid/p.png) [run](javascript:alert(1))\n"
    "| a | b |\n<ftp://files.invalid> me@mail.invalid www.site.invalid **bold** [red]x[/]\n"
    "\x1b]52;c;aGk=\x07\x1b[2J\x9b31m \u202e482 &lt; 漢字"
)
PAGES = (Source("https://example.org/tanks?unit=l&page=2", "Draining a tank"),)


def said(answer, confidence=95, **fields):
    text = f"Working it through gives {answer}.\n\nAnswer: {answer}\nConfidence: {confidence}%"
    usual = {"usage": Usage(40, 0, 120, 0), "model_version": "v-2026", "cost": 0.0012}
    return Reply(**{"text": text, "seconds": 2.4, **usual, **fields})


def answered(repeats, probed=(), /, *, finish=True, **form):
    """`repeats` covers every model in turn. None has not arrived."""
    form = {"question": TANK, "models": ("openai:gpt-5-mini",), **form}
    session = start_session(make_plan(Form(**form), Settings()))
    session = replace(session, id="k3x9f2", created_at=datetime(2026, 3, 4, 5, 6, 7, 8, UTC))
    repeats, probed = iter(repeats), iter(probed)
    for call in session.calls:
        reply = next(repeats if call.probe is None else probed, None)
        if reply is not None:
            reply = reply if isinstance(reply, Reply) else said(reply)
            session = session.with_reply(call.position, reply)
    return conclude(session) if finish else session


def supported():
    repeats = [said("284 hours", searched=True, sources=PAGES)] * 5
    return answered(repeats, [Reply("There are 60.", cost=0.0001)], probes=(PROBE,), claim="284")


def doubtful():
    session = answered(["284 hours"] * 3 + ["17040 hours", "248 hours"], ["60"], probes=(PROBE,))
    session = correct_answer(session, 4, "284")
    return replace(session, notes="For the pump review.\nAsk again in May.", truth="284 hours")


def unproven():
    return answered(["330 m", "330 m", "324 m", "330 m", "330 m"], question=TOWER)


def no_prediction():
    probes = ("Who built the tank?",)
    return answered(["12", "14", "9", "12", "40"], [Reply(REFUSAL)], probes=probes)


def unfinished():
    repeats = ["284 hours", Reply(failure="The server is busy (503)."), "290 hours"]
    return answered(repeats, probes=(PROBE,), finish=False)


def two_models():
    searches = (Source("https://www.google.com/search?q=tank", "tank drain time"),)
    repeats = ["284 hours"] * 5 + [said("142 hours", searched=True, suggestions=searches)] * 5
    models = ("openai:gpt-5-mini", "gemini:gemini-2.5-flash")
    rewordings = ("At 6 litres an hour, how many hours do 1,704 litres last?",)
    return answered(repeats, ["60", "61"], models=models, probes=(PROBE,), rewordings=rewordings)


def text():
    answers = ["Canberra", "Canberra", "Sydney", "The bush capital", "Canberra"]
    session = answered(answers, question="Which city is the capital of Australia?")
    aside = Aside("judge", "openai:gpt-5-mini", "Do these mean the same?", Reply("different"))
    return replace(merge_groups(session, 3, "Canberra"), asides=(aside,))


def negative():
    question = "At what temperature, in °C, do the Celsius and Fahrenheit scales agree?"
    repeats = [Reply("-40"), Reply("-40 °C"), "-40 °C", "-40 °C", Reply("- Answer: -40")]
    return answered(repeats, question=question, claim="-40 °C")


def hostile():
    sources = (
        Source("javascript:alert(1)", HOSTILE),
        Source('https://example.org/a)"<b>|[c]', HOSTILE),
        Source("file:///etc/hosts"),
    )
    reply = Reply(HOSTILE + "\nAnswer: <b>`x`|", sources=sources, suggestions=sources)
    repeats = [replace(reply, model_version=HOSTILE)] * 2
    repeats += [Reply("=1+1"), Reply(failure=HOSTILE), Reply("Answer: @SUM(A1)")]
    probe = "+ " + HOSTILE
    session = answered(
        repeats,
        [reply],
        question=f"= Which city? {HOSTILE}",
        kind="text",
        models=("openai:<i>*x*</i>",),
        probes=(probe,),
        claim="- <u>Paris</u>",
    )
    return replace(session, notes=HOSTILE, truth="\t=2+2" + HOSTILE)


_MAKERS = (
    *(supported, doubtful, unproven, no_prediction),
    *(unfinished, two_models, text, negative, hostile),
)
NAMES = tuple(make.__name__ for make in _MAKERS)


@cache
def sample(name):
    return _MAKERS[NAMES.index(name)]()

"""The errors here are synthetic, in the shapes that the vendors document."""

import time
from email.utils import formatdate

import pytest

from calibtui.providers.interface import Fault
from tests.fakes.server import Raw
from tests.providers.calling import SECRET, error_from, reply_to


def error(message="", **fields):
    return {"error": {"message": message, **fields}}


def quota(name):
    details = [{"violations": [{"quotaId": name}]}, {"retryDelay": "3s"}]
    return error("Check your plan and billing details.", details=details)


@pytest.mark.parametrize(
    ("status", "body", "fault", "words"),
    [
        (429, error(code="project_spend_limit_exceeded"), Fault.FATAL, "no credit"),
        (429, error(code="organization_usage_limit_exceeded"), Fault.FATAL, "no credit"),
        (429, error(details={"error_code": "enforced_spend_limit_reached"}), Fault.FATAL, "credit"),
        (400, error("You have reached your specified API usage limits."), Fault.FATAL, "no credit"),
        (403, {"error": "Your team doesn't have any credits yet."}, Fault.FATAL, "no credit"),
        (429, error(code="quota_exceeded"), Fault.FATAL, "no quota left today"),
        (429, quota("RequestsPerDayPerProject"), Fault.FATAL, "no quota left today"),
        (429, [quota("RequestsPerMinute")], Fault.RATE_LIMIT, "rate"),
        (429, error("Slow down, or add a payment method for billing."), Fault.RATE_LIMIT, "rate"),
        (429, error("Request too large for this model."), Fault.FINAL, "Shorten"),
        (200, error(code=429), Fault.RATE_LIMIT, "rate"),
        (200, error(type="rate_limit_error"), Fault.RATE_LIMIT, "rate"),
        (200, error(type="overloaded_error"), Fault.PASSING, "failed"),
        (200, error(code="401"), Fault.FATAL, "rejected the key"),
        (200, {"error": "Incorrect API key provided."}, Fault.FATAL, "rejected the key"),
        (200, {"error": "model 'm-1' not found"}, Fault.FATAL, "calibtui models"),
        (403, error("This API key was reported as leaked."), Fault.FATAL, "rejected the key"),
        (403, error("Your region is not supported."), Fault.FATAL, "denied access"),
        (407, b"", Fault.FATAL, "proxy"),
        (408, b"", Fault.PASSING, "(408)"),
        (409, b"", Fault.PASSING, "(409)"),
        (502, b"<html><title>Bad gateway</title>", Fault.PASSING, "page titled “Bad gateway”"),
        (503, error("The model is not available now."), Fault.PASSING, "(503)"),
        (400, error("Over the context length, with tool input."), Fault.FINAL, "too long"),
        (400, error("Unsupported.", param="temperature"), Fault.FATAL, "Remove the temperature"),
        (422, {"detail": [{"loc": ["input"], "msg": "Wrong"}]}, Fault.FINAL, "Wrong"),
    ],
)
async def test_error_is_classified_by_what_it_means(status, body, fault, words):
    raised = await error_from("openai", Raw(body, status), search=True, temperature=0.5)
    assert raised.fault is fault
    assert words in str(raised)


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({"Retry-After": "1.5"}, 1.5),
        ({"Retry-After": "2", "retry-after-ms": "250"}, 0.25),
        ({"Retry-After": "-4"}, 0),
        ({"Retry-After": "Mon, 01 Jan 2001 00:00:00 GMT"}, 0),
        ({"Retry-After": "nan"}, None),
        ({"Retry-After": "soon"}, None),
    ],
)
async def test_wait_is_read_in_each_form(headers, seconds):
    assert (await error_from("compatible", Raw(b"", 503, headers))).retry_after == seconds


async def test_wait_may_be_a_date():
    headers = {"Retry-After": formatdate(time.time() + 3600, usegmt=True)}
    assert 3500 < (await error_from("compatible", Raw(b"", 429, headers))).retry_after <= 3600


async def test_servers_own_advice_on_retrying_is_followed():
    soon = Raw(error("Insufficient credits."), 402, {"Retry-After": "5"})
    assert (await error_from("openrouter", soon)).fault is Fault.RATE_LIMIT
    never = Raw(b"", 500, {"x-should-retry": "false"})
    assert (await error_from("anthropic", never)).fault is Fault.FINAL


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (400, error(code="bio_policy")),
        (400, error(code="prohibited_content")),
        (403, error("Your input was flagged.", code=403)),
        (200, error("Output blocked by content filtering policy", type="invalid_request_error")),
    ],
)
async def test_safety_block_fails_one_reply_and_not_the_run(status, body):
    assert "safety filter" in (await reply_to("compatible", Raw(body, status))).failure


async def test_servers_words_are_one_short_inert_line():
    words = "\x1b[2J\ud800\n" + "x" * 215 + SECRET + "y" * 9000
    message = str(await error_from("compatible", Raw(error(words), 400)))
    assert message.isprintable()
    assert len(message) < 400
    assert SECRET[:10] not in message

import asyncio
import re
import subprocess
import sys
from contextlib import aclosing

import pytest

from calibtui.providers.interface import Fault, ProviderError, Request
from calibtui.providers.local import download_size, open_local
from calibtui.providers.local import provider as provider_module
from calibtui.providers.local.cache import Cache
from calibtui.providers.local.provider import REPLY_TOKENS, LocalProvider
from calibtui.session.model import Model
from calibtui.store.locations import models_folder

LINUX_ONLY = pytest.mark.skipif(sys.platform != "linux", reason="a name that is not UTF-8")


def opened(name, models, temperature=None):
    return aclosing(open_local(Model("local", str(name), "local", temperature=temperature), models))


def ask(provider, *prompts):
    return asyncio.gather(*(provider.complete(Request(p), lambda _: None) for p in prompts))


@pytest.fixture
def workers(monkeypatch):
    started, spawn = [], provider_module._spawn

    async def recording():
        started.append(await spawn())
        return started[-1]

    monkeypatch.setattr(provider_module, "_spawn", recording)
    return started


async def test_folder_answers_silently_and_is_left_untouched(folder, models, capfd, workers):
    before, pieces = {path: path.read_bytes() for path in folder.iterdir()}, []
    async with opened(folder, models) as provider:
        reply = await provider.complete(Request("hi \ud800", search=True), pieces.append)
    assert "".join(pieces) == reply.text
    assert (reply.usage.input_tokens, reply.cost, reply.searched) == (14, 0.0, False)
    assert reply.model_version.startswith("my model-int8-")
    assert {path: path.read_bytes() for path in folder.iterdir()} == before
    assert capfd.readouterr() == ("", "")
    assert workers[0].returncode is not None


@pytest.mark.parametrize("name", ["modèles 模型", pytest.param("caf\udce9", marks=LINUX_ONLY)])
async def test_models_folder_may_have_any_name_and_be_a_link(folder, tmp_path, name):
    (tmp_path / name).mkdir()
    (tmp_path / f"{name} link").symlink_to(tmp_path / name)
    async with opened(folder, tmp_path / f"{name} link") as provider:
        assert (await ask(provider, "hi"))[0].usage.output_tokens


async def test_repeats_differ_within_a_batch_and_between_processes(folder, models):
    texts = []
    for _ in range(2):
        async with opened(folder, models) as provider:
            texts += [reply.text for reply in await ask(provider, *["hi"] * 5)]
    # A random model may end a reply at once, and so repeat itself.
    long = [text for text in texts if len(text) > 8]
    assert len(set(long)) == len(long) >= 5


async def test_many_calls_of_mixed_length_each_get_their_own_reply(folder, models):
    prompts = ["x" * length for length in range(1, 141, 2)]
    async with opened(folder, models, temperature=5) as provider:
        replies = await ask(provider, *prompts)
    assert [reply.usage.input_tokens for reply in replies] == [len(p) + 8 for p in prompts]
    assert {reply.usage.output_tokens for reply in replies if reply.truncated} == {REPLY_TOKENS}
    assert not all(reply.truncated for reply in replies)


async def test_prompt_that_is_too_long_fails_alone(folder, models):
    async with opened(folder, models) as provider:
        other = ask(provider, "hi")
        with pytest.raises(ProviderError, match="too long") as caught:
            await ask(provider, "x" * 600)
        assert caught.value.fault is Fault.FINAL
        assert (await other)[0].usage.output_tokens


async def test_cancelled_call_leaves_the_others_running(folder, models):
    async with opened(folder, models, temperature=0) as provider:
        victim = asyncio.create_task(provider.complete(Request("hi"), lambda _: victim.cancel()))
        first, second = await ask(provider, "hi", "hi")
    assert victim.cancelled()
    assert first == second


async def test_worker_that_dies_fails_its_calls_and_is_replaced(hub, models, workers):
    def kill_first_worker(_):
        if workers[0].returncode is None:
            workers[0].kill()

    async with aclosing(LocalProvider(hub.origin, models, 0, reply_tokens=400)) as provider:
        calls = [provider.complete(Request("hi"), kill_first_worker) for _ in range(40)]
        *_, last = await asyncio.gather(*calls, return_exceptions=True)
        assert "stopped unexpectedly" in str(last)
        assert (await ask(provider, "hi"))[0].usage.output_tokens


async def test_cancelled_download_stops_and_the_next_run_resumes(hub, models, workers):
    hub.faults = ["stall"]
    cache = Cache(models, hub.origin)
    async with aclosing(LocalProvider(hub.origin, models)) as provider:
        preparing = asyncio.create_task(provider.prepare(lambda _: None))
        while cache.bytes_to_download() >= hub.weights_size and not preparing.done():
            await asyncio.wait([preparing], timeout=0.01)
        preparing.cancel()
        await asyncio.wait([preparing])
        assert workers[0].returncode is not None
        await provider.prepare(lambda _: None)
    first, second = hub.starts
    assert first == 0 < second <= hub.weights_size // 2
    assert cache.is_intact()


async def test_hub_is_told_nothing_of_the_user(hub, models, monkeypatch, tmp_path):
    monkeypatch.setenv("HF_TOKEN", "hf_planted")
    monkeypatch.setenv("HF_HOME", str(tmp_path / "hf"))
    async with aclosing(LocalProvider(hub.origin, models)) as provider:
        await provider.prepare(lambda _: None)
    paths, headers = zip(*hub.requests, strict=True)
    assert {path.rpartition("/")[2] for path in paths} == {f.name for f in hub.origin.downloads}
    sent = {name.lower() for each in headers for name in each}
    assert sent == {"host", "accept", "accept-encoding", "connection", "user-agent"}
    assert all(re.fullmatch(r"python-httpx2/[\d.]+", each["User-Agent"]) for each in headers)
    assert not (tmp_path / "hf").exists()


@pytest.mark.parametrize(
    ("variable", "value"),
    [("HF_HUB_OFFLINE", "1"), ("HF_HUB_DOWNLOAD_TIMEOUT", "soon"), ("SSL_CERT_FILE", "missing")],
)
async def test_failed_setup_is_fatal(hub, models, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value)
    with pytest.raises(ProviderError, match=variable) as caught:
        await LocalProvider(hub.origin, models).prepare(lambda _: None)
    assert caught.value.fault is Fault.FATAL


def test_program_that_never_closes_the_model_exits_cleanly(folder, models):
    script = """
import asyncio, pathlib, sys
from calibtui.providers.local import open_local
from calibtui.session.model import Model
provider = open_local(Model("local", sys.argv[1], "local"), pathlib.Path(sys.argv[2]))
asyncio.run(provider.prepare(lambda _: None))
"""
    command = [sys.executable, "-X", "dev", "-c", script, folder, models]
    result = subprocess.run(command, capture_output=True, timeout=120)
    assert (result.returncode, result.stdout, result.stderr) == (0, b"", b"")


@pytest.mark.real_model
async def test_real_model_answers_each_prompt_and_short_replies_end_first():
    prompts = ["Write a long story about a fox.", "What is the capital of France? Be brief."]
    pieces = []
    async with opened("135m", models_folder(), temperature=0) as provider:
        story = asyncio.create_task(provider.complete(Request(prompts[0]), pieces.append))
        (capital,) = await ask(provider, prompts[1])
        assert pieces
        assert not story.done()
        story.cancel()
    assert capital.text.startswith("The capital of France is Paris")
    assert not capital.truncated
    assert download_size("135m", models_folder()) is None


@pytest.mark.parametrize("limit", [3, 200])
async def test_output_limit_replaces_the_usual_one(folder, models, limit):
    model = Model("local", str(folder), "local", temperature=0, max_tokens=limit)
    async with aclosing(open_local(model, models)) as provider:
        (reply,) = await ask(provider, "hi")
    assert (reply.usage.output_tokens, reply.truncated) == (limit, True)

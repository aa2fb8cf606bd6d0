"""`compatible` against llama.cpp's own server, with a real model that is downloaded once."""

import asyncio
import os
import shutil
import socket
import subprocess
from dataclasses import replace

import pytest

from calibtui.providers.interface import Fault, ProviderError
from calibtui.providers.local.download import download
from calibtui.providers.local.known_models import find_release
from tests.providers.calling import KEY, SECRET, ask, provider_at, wait_until_ready

pytestmark = pytest.mark.llama_cpp

MODEL, TOKEN_LIMIT = "SmolLM2-135M-Instruct", 24


@pytest.fixture(scope="module")
def model_file(pytestconfig, tmp_path_factory):
    from tests.providers.smollm_gguf import write_gguf

    path = pytestconfig.cache.mkdir("llama_cpp") / f"{MODEL}.gguf"
    if not path.exists():
        folder = tmp_path_factory.mktemp("checkpoint")
        download(find_release(MODEL), folder, lambda progress: None)
        write_gguf(folder, path.with_suffix(".part"))
        path.with_suffix(".part").replace(path)
    return path


@pytest.fixture(scope="module")
def base_url(request):
    program = os.environ.get("LLAMA_SERVER") or shutil.which("llama-server")
    if not program:
        pytest.fail("Put llama-server on the PATH, or set LLAMA_SERVER to it.")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} --alias {MODEL} --api-key {SECRET} --threads 1"
    options += f" --parallel 4 --ctx-size 1024 --n-predict {TOKEN_LIMIT} --log-disable"
    command = [program, "--model", request.getfixturevalue("model_file"), *options.split()]
    with subprocess.Popen(command) as server:
        try:
            wait_until_ready(server, f"http://127.0.0.1:{port}/health")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def llama(base_url, **options):
    return provider_at(base_url, name=MODEL, silence=120, **options)


async def test_real_server_streams_an_answer_and_its_usage(base_url):
    pieces = []
    async with llama(base_url, temperature=0) as provider:
        assert await provider.list_models() == [MODEL]
        reply = await ask(provider, "What is the capital of France?", on_text=pieces.append)
    assert "Paris" in reply.text
    assert "".join(pieces) == reply.text
    assert 1 < len(pieces) <= reply.usage.output_tokens < reply.usage.input_tokens
    assert (reply.model_version, reply.searched) == (MODEL, False)


async def test_concurrent_repeats_differ_and_report_the_token_limit(base_url):
    async with llama(base_url) as provider:
        replies = await asyncio.gather(*(ask(provider, "Write a long story.") for _ in range(5)))
    assert len({reply.text for reply in replies}) > 1
    assert {reply.usage.output_tokens for reply in replies if reply.truncated} == {TOKEN_LIMIT}


async def test_wrong_key_is_fatal(base_url):
    async with llama(base_url, key=replace(KEY, secret="another-secret")) as provider:
        with pytest.raises(ProviderError, match="rejected the key") as raised:
            await ask(provider)
    assert raised.value.fault is Fault.FATAL


async def test_prompt_beyond_the_context_is_not_retried(base_url):
    async with llama(base_url) as provider:
        with pytest.raises(ProviderError, match="too long") as raised:
            await ask(provider, "word " * 2000)
    assert raised.value.fault is Fault.FINAL

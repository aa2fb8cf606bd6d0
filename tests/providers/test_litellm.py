"""A real LiteLLM proxy on loopback, with its cache on, in front of our fakes."""

import itertools
import json
import os
import shutil
import socket
import subprocess
from contextlib import ExitStack

import httpx
import pytest

from calibtui.providers.catalog import PROVIDERS
from tests import commands
from tests.commands import KEY
from tests.fakes.server import FakeServer
from tests.providers.calling import wait_until_ready

pytestmark = pytest.mark.litellm
calibtui = commands.calibtui

UPSTREAMS = {
    "chat": ("compatible", "hosted_vllm/m"),
    "gpt": ("openai", "openai/gpt-5"),
    "claude": ("anthropic", "anthropic/claude-sonnet-4-5"),
}
# Each of these lists is otherwise fetched from the web as the proxy starts.
LISTS = "MODEL_COST_MAP ANTHROPIC_BETA_HEADERS AUTOROUTER_PRESETS BLOG_POSTS POLICY_TEMPLATES"


@pytest.fixture(scope="module")
def upstreams():
    numbers = itertools.count(100, 100)

    def noise(request):
        return f"Answer: {next(numbers)}\nConfidence: 95%"

    with ExitStack() as stack:
        yield {
            name: stack.enter_context(FakeServer(dialect, noise))
            for name, (dialect, _) in UPSTREAMS.items()
        }


@pytest.fixture(scope="module")
def proxy(upstreams, tmp_path_factory):
    program = os.environ.get("LITELLM") or shutil.which("litellm")
    if not program:
        pytest.fail("Put litellm on the PATH, or set LITELLM to it.")
    folder = tmp_path_factory.mktemp("litellm")
    models = [
        {
            "model_name": name,
            "litellm_params": {
                "model": model,
                "api_base": upstreams[name].base_url,
                "api_key": "x",
            },
        }
        for name, (_, model) in UPSTREAMS.items()
    ]
    config = {
        "model_list": models,
        "litellm_settings": {"cache": True, "cache_params": {"type": "local"}, "telemetry": False},
        "router_settings": {"disable_cooldowns": True},
        "general_settings": {"master_key": KEY},
    }
    (folder / "config.yaml").write_text(json.dumps(config))
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--config config.yaml --host 127.0.0.1 --port {port} --telemetry False"
    variables = {f"LITELLM_LOCAL_{name}": "True" for name in LISTS.split()}
    variables |= {"HOME": str(folder), "PATH": os.defpath, "HF_HUB_OFFLINE": "1"}
    command = [os.path.abspath(program), *options.split()]  # noqa: PTH100
    with subprocess.Popen(command, cwd=folder, env=variables) as server:
        try:
            wait_until_ready(server, f"http://127.0.0.1:{port}/health/liveliness")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def test_the_proxy_does_replay_a_plain_request(proxy):
    body = {"model": "chat", "messages": [{"role": "user", "content": "Again?"}]}
    with httpx.Client(headers={"Authorization": f"Bearer {KEY}"}, trust_env=False) as client:
        replies = [client.post(f"{proxy}/v1/chat/completions", json=body) for _ in range(5)]
    assert len({reply.json()["choices"][0]["message"]["content"] for reply in replies}) < 5


@pytest.mark.parametrize(
    ("label", "path"),
    [
        ("compatible:chat", "/v1"),
        ("compatible:claude", "/v1"),
        ("openrouter:chat", "/v1"),
        ("openai:gpt", "/v1"),
        ("openai:claude", "/v1"),
        ("xai:gpt", "/v1"),
        ("anthropic:claude", ""),
        ("anthropic:chat", ""),
        ("gemini:chat", ""),
        ("gemini:gpt", ""),
        ("gemini:claude", ""),
    ],
)
def test_every_repeat_of_every_run_reaches_the_model(
    calibtui, proxy, upstreams, monkeypatch, label, path
):
    provider, _, name = label.partition(":")
    monkeypatch.setenv(PROVIDERS[provider].key_variables[0], KEY)
    monkeypatch.setenv("GOOGLE_GENAI_API_VERSION", "v1beta")
    question = f"How many hours has the {provider} league's season?"
    flags = ["--model", label, "--base-url", proxy + path, "--no-search", "--json"]
    answers, before = [], len(upstreams[name].requests)
    for _ in range(3):
        ran = calibtui("ask", question, *flags)
        assert ran.out, ran.err
        answers += ran.model["answers"]
    reached = len(upstreams[name].requests) - before
    assert len(set(answers) - {None}) == reached == 15

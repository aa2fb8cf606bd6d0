import os
import random
import subprocess
import sys

import numpy as np
import pytest

from calibtui.providers.local.network import Network
from tests.providers.local.tiny_llama import converted, forward, is_close, random_weights


@pytest.fixture
def network(folder):
    return Network(converted(folder))


def read_alone(network, text):
    network.begin(1, len(text))
    return network.add(text)


def test_prompt_longer_than_one_part_is_read_whole(network):
    prompt, lengths = random.Random(0).choices(range(256), k=300), [127, 128, 129, 256, 257, 300]
    logits = np.array([read_alone(network, prompt[:length]) for length in lengths])
    assert is_close(logits, forward(random_weights(), prompt)[np.subtract(lengths, 1)])


@pytest.mark.parametrize("seed", range(5))
def test_texts_that_share_fork_and_end_score_as_each_would_alone(network, seed):
    dice = random.Random(seed)
    first = dice.choices(range(256), k=9)
    written = [first, [*first[:4], 7], [8, 9], [*first[:4], 7, *first]]
    # Whatever an earlier batch left in memory must not count.
    read_alone(network, dice.choices(range(256), k=300))
    network.begin(6, 40)
    sharing = [(0, 0), (0, 4), (0, 0), (1, 5)]
    scores = [network.add(text, *start) for text, start in zip(written, sharing, strict=True)]
    scored = []
    for _ in range(25):
        scored += zip(written, scores, strict=True)
        count = dice.randint(1, 6)
        branches = [(dice.randrange(len(written)), dice.randrange(256)) for _ in range(count)]
        written = [[*written[text], token] for text, token in branches]
        scores = network.branch(branches)
    for text, logits in scored:
        assert is_close(logits, read_alone(network, text))


def test_runtime_is_told_to_send_no_telemetry_before_it_loads(tmp_path):
    # A stand-in, so that a failure here still sends nothing.
    (tmp_path / "onnxruntime.py").write_text(
        "import os, sys; print(os.environ.get('ORT_DISABLE_TELEMETRY')); sys.exit()"
    )
    script = """
import pathlib
from calibtui.providers.local import convert, generate, install, worker
generate.Network(pathlib.Path())
"""
    environment = {**os.environ, "ORT_DISABLE_TELEMETRY": "0"}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, env=environment)
    assert printed.split() == [b"1"]

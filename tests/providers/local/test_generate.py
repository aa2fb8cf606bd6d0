from collections import Counter, defaultdict

import numpy as np
import pytest

from calibtui.providers.local.generate import Generator, Job, next_batch, sample, shared_start
from calibtui.providers.local.messages import Finished, Piece
from tests.providers.local.tiny_llama import converted

LOGITS = np.log(np.array([0.5, 0.3, 1e-30, 0.2], np.float32)) + 500


def replies(generator, *prompts):
    events, texts = [], defaultdict(str)
    batch = [Job(call, tuple(generator.chat.tokens(text))) for call, text in enumerate(prompts)]
    generator.answer(batch, (), events.extend)
    for event in events:
        texts[event.call] += event.text if isinstance(event, Piece) else ""
    finished = [event.call for event in events if isinstance(event, Finished)]
    assert sorted(finished) == list(range(len(prompts)))
    return [texts[call] for call in range(len(prompts))]


@pytest.mark.parametrize(
    ("temperature", "shares"),
    [
        (1, [0.5, 0.3, 0, 0.2]),
        (0.5, [25 / 38, 9 / 38, 0, 4 / 38]),
        (1e-5, [1, 0, 0, 0]),
        (1e-300, [1, 0, 0, 0]),
        (0, [1, 0, 0, 0]),
    ],
)
def test_tokens_are_drawn_in_the_shares_that_the_temperature_gives(temperature, shares):
    random = np.random.default_rng(0)
    drawn = Counter(sample(LOGITS, temperature, random) for _ in range(5000))
    assert [drawn[token] / 5000 for token in range(4)] == pytest.approx(shares, abs=0.02)


def test_tokens_keep_their_shares_wherever_they_stand_in_a_large_vocabulary():
    shares = {0: 0.1, 255: 0.3, 256: 0.05, 700: 0.15, 701: 0.2, 1029: 0.2}
    logits = np.full(1030, -200, np.float32)
    logits[list(shares)] = np.log(list(shares.values()))
    random = np.random.default_rng(0)
    drawn = Counter(sample(logits, 1, random) for _ in range(5000))
    assert {token: n / 5000 for token, n in drawn.items()} == pytest.approx(shares, abs=0.02)


@pytest.mark.parametrize("temperature", [0, 0.7])
def test_scores_that_are_no_numbers_never_become_a_steady_answer(temperature):
    with pytest.raises(ArithmeticError):
        sample(np.array([1, np.nan], np.float32), temperature, np.random.default_rng(0))


def test_reply_in_a_batch_is_the_one_that_the_prompt_gets_alone(folder):
    generator = Generator(converted(folder), temperature=0, reply_tokens=6)
    prompts = ["a fox", "a fox?", "12 + 30", "a fox", "Z", "a fix"]
    alone = [replies(generator, prompt)[0] for prompt in prompts]
    assert replies(generator, *prompts) == alone
    assert len(set(alone)) > 2


def test_repeats_that_share_a_row_draw_their_own_tokens(folder):
    generator = Generator(converted(folder), temperature=1, reply_tokens=30)
    assert len(set(replies(generator, *["hi"] * 8))) > 4


def jobs(*prompts):
    return [Job(call, tuple(prompt)) for call, prompt in enumerate(prompts)]


def test_repeats_and_probes_of_one_run_share_a_batch():
    waiting = jobs(*["q" * 90] * 5, *["p" * 60] * 5)
    assert next_batch(waiting, 128) == waiting


def test_many_calls_are_taken_oldest_first_and_fewer_when_long():
    short, long = jobs(*["q" * 90] * 200), jobs(*["q" * 1000] * 200)
    batch = next_batch(short, 128)
    assert batch == short[: len(batch)]
    assert 1 <= len(next_batch(long, 128)) <= 2 < len(batch) < 30


def test_long_prompt_waits_where_it_would_not_fit():
    waiting = jobs("p" * 50, "p" * 50, "q" * 900, "p" * 55)
    assert [job.call for job in next_batch(waiting, 128)] == [0, 1, 3]


def test_shared_start_is_the_longest_and_leaves_the_prompt_a_token():
    assert shared_start("abcd", []) == (0, 0)
    assert shared_start("abcd", ["xbcd"]) == (0, 0)
    assert shared_start("abcd", ["ax", "abxd", "x"]) == (1, 2)
    assert shared_start("abcd", ["ab"]) == (0, 2)
    assert shared_start("ab", ["abcd"]) == (0, 1)

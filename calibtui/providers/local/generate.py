"""Chooses the calls that are answered together, and reports their text as it is sampled."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from calibtui.providers.local.chat import Chat
from calibtui.providers.local.messages import Event, Finished, Piece
from calibtui.providers.local.network import Logits, Network

PROMPT_TOKENS = 1024
"""Below the model's own limit, since every token of a prompt takes time and memory."""
_BATCH_TOKENS = 2304
"""Prompts and replies of one batch together. The default model holds 0.08 MB for each."""


@dataclass(frozen=True)
class Job:
    call: int
    tokens: tuple[int, ...]


def next_batch(waiting: list[Job], reply_tokens: int) -> list[Job]:
    """The oldest job, and as many others as fit in memory beside it."""
    batch = waiting[:1]
    for job in waiting[1:]:
        lengths = [len(each.tokens) for each in (*batch, job)]
        if len(lengths) * (max(lengths) + reply_tokens) <= _BATCH_TOKENS:
            batch.append(job)
    return batch


def shared_start(prompt: Sequence[int], earlier: Sequence[Sequence[int]]) -> tuple[int, int]:
    """Which earlier prompt opens most like this one, and for how many tokens.

    The last token is left out, since reading it scores the reply's first.
    """

    def shared(other: Sequence[int]) -> int:
        pairs = list(zip(prompt[:-1], other, strict=False))
        return next((at for at, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))

    return max(enumerate(map(shared, earlier)), key=lambda found: found[1], default=(0, 0))


_COLDEST = 1e-6
"""Below this temperature the likeliest token is taken, since dividing by it could overflow."""
_GROUP = 256


class Generator:
    def __init__(self, folder: Path, temperature: float, reply_tokens: int) -> None:
        self.chat = Chat(folder)
        self._temperature = temperature
        self._reply_tokens = reply_tokens
        self._network = Network(folder)
        # No seed is given, so each process draws its own from the system.
        self._random = np.random.default_rng()

    def answer(
        self, batch: list[Job], cancelled: Container[int], send: Callable[[list[Event]], None]
    ) -> None:
        """Calls whose text is the same so far share a row. Each still draws its own tokens."""
        decoders = {job.call: self.chat.decoder() for job in batch}
        news: list[Event] = []

        def goes_on(job: Job, token: int, count: int) -> bool:
            if job.call in cancelled:
                return False
            ended = token in self.chat.end_ids
            if not ended and (text := decoders[job.call].step(token)):
                news.append(Piece(job.call, text))
            if ended or count == self._reply_tokens:
                news.append(Finished(job.call, len(job.tokens), count, truncated=not ended))
                return False
            return True

        prompts = list(dict.fromkeys(job.tokens for job in batch))
        self._network.begin(len(batch), max(map(len, prompts)) + self._reply_tokens)
        groups = [[job for job in batch if job.tokens == prompt] for prompt in prompts]
        scores = _read_prompts(prompts, self._network)
        for count in range(1, self._reply_tokens + 1):
            branches: dict[tuple[int, int], list[Job]] = defaultdict(list)
            for row, group in enumerate(groups):
                for job in group:
                    token = sample(scores[row], self._temperature, self._random)
                    if goes_on(job, token, count):
                        branches[row, token].append(job)
            # Once a step, since each sending wakes a reader that takes a core from the model.
            send(news.copy())
            news.clear()
            if not branches:
                return
            groups, scores = list(branches.values()), self._network.branch(list(branches))


def sample(logits: Logits, temperature: float, random: np.random.Generator) -> int:
    best = int(logits.argmax())
    if not np.isfinite(logits[best]):
        raise ArithmeticError("its scores are not numbers")
    if temperature < _COLDEST:
        return best
    weights = np.exp((logits - logits[best]) / temperature)
    # A group first, then one of its tokens: a running total of every token takes far longer.
    group = _draw(np.add.reduceat(weights, np.arange(0, len(weights), _GROUP)), random)
    start = group * _GROUP
    return start + _draw(weights[start : start + _GROUP], random)


def _draw(weights: NDArray[np.float32], random: np.random.Generator) -> int:
    totals = weights.cumsum(dtype=np.float64)
    return int(totals.searchsorted(random.random() * totals[-1], side="right"))


def _read_prompts(prompts: list[tuple[int, ...]], network: Network) -> list[Logits]:
    """Scores each reply's first token. What a prompt shares with an earlier one is read once."""
    scores: list[Logits] = []
    for prompt in prompts:
        source, shared = shared_start(prompt, prompts[: len(scores)])
        scores.append(network.add(prompt, source, shared))
    return scores

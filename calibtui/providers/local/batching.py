"""Chooses which waiting calls are answered together."""

from collections.abc import Sequence
from dataclasses import dataclass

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

"""Chooses which waiting calls are answered together."""

from dataclasses import dataclass

PROMPT_TOKENS = 1024
"""Below the model's own limit, since reading a prompt takes memory by the square of its length."""
_BATCH_TOKENS = 2304
"""Prompts and replies of one batch together. The default model holds 0.25 MB for each."""
_LENGTH_SPREAD = 64
"""A prompt's excess over the batch's shortest is read a token at a time, which is slow."""


@dataclass(frozen=True)
class Job:
    call: int
    tokens: list[str]


def next_batch(waiting: list[Job], reply_tokens: int) -> list[Job]:
    """The oldest job, and as many of about its length as fit in memory beside it."""
    batch = waiting[:1]
    for job in waiting[1:]:
        lengths = [len(each.tokens) for each in (*batch, job)]
        # The start that the prompts share is held once more.
        fits = len(lengths) * (max(lengths) + reply_tokens) + min(lengths) <= _BATCH_TOKENS
        if fits and max(lengths) - min(lengths) <= _LENGTH_SPREAD:
            batch.append(job)
    return batch


def shared_start(batch: list[Job]) -> int:
    """How many tokens open every prompt alike, and so are read once. Each keeps its last."""
    columns = zip(*(job.tokens[:-1] for job in batch), strict=False)
    shortest = min(len(job.tokens) for job in batch) - 1
    return next((at for at, column in enumerate(columns) if len(set(column)) > 1), shortest)

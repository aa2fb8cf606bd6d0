"""Runs the loaded model on one batch, and reports each call's text as it is sampled."""

import os
from collections.abc import Callable, Container
from pathlib import Path
from typing import Any

import ctranslate2

from calibtui.providers.local.batching import Job, shared_start
from calibtui.providers.local.chat import Chat
from calibtui.providers.local.messages import Event, Finished, Piece

_MOST_THREADS = 4
"""A model this small waits on memory, and gains nothing from more."""


class Generator:
    def __init__(self, folder: Path, temperature: float, reply_tokens: int) -> None:
        self.chat = Chat(folder)
        self._temperature = temperature
        self._reply_tokens = reply_tokens
        self._model = ctranslate2.Generator(
            str(folder), compute_type="int8", intra_threads=min(_cores(), _MOST_THREADS)
        )

    def answer(
        self, batch: list[Job], cancelled: Container[int], send: Callable[[Event], None]
    ) -> None:
        decoders = [self.chat.decoder() for _ in batch]
        counts = [0] * len(batch)

        def on_token(step: Any) -> bool:
            index: int = step.batch_id
            job = batch[index]
            if job.call in cancelled:
                return True
            counts[index] += 1
            ended = step.token_id in self.chat.end_ids
            if not ended and (text := decoders[index].step(step.token_id)):
                send(Piece(job.call, text))
            if ended or step.is_last or counts[index] == self._reply_tokens:
                send(Finished(job.call, len(job.tokens), counts[index], truncated=not ended))
                return True
            return False

        # A shared start is held twice in memory, which gains a lone prompt nothing.
        shared = shared_start(batch) if len(batch) > 1 else 0
        prompts = [job.tokens[shared:] for job in batch]
        # No seed is set, so the library draws one from the system in each process.
        self._model.generate_batch(
            prompts,
            static_prompt=batch[0].tokens[:shared] or None,
            cache_static_prompt=False,
            include_prompt_in_result=False,
            max_length=self._reply_tokens + max(map(len, prompts)),
            end_token=self.chat.end_ids,
            sampling_topk=0 if self._temperature else 1,
            sampling_temperature=self._temperature or 1,
            callback=on_token,
        )


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1

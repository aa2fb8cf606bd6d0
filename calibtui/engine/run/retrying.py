"""Makes one call, retrying what can succeed, and paces an endpoint that says to slow down."""

import asyncio
import random
import time
from dataclasses import dataclass, replace

from calibtui.engine.run.events import Listener, Retrying, Started, Streamed
from calibtui.providers.interface import Fault, Provider, ProviderError, Request
from calibtui.session.reply import Reply


@dataclass(frozen=True)
class RetryPolicy:
    attempts: int = 5
    attempts_unreached: int = 2
    """For a server that has never answered: it is more likely absent than restarting."""
    first_wait: float = 0.5
    longest_wait: float = 120.0


class PacedProvider:
    """The calls to one model. After a 429 they start one by one, further apart each time."""

    def __init__(self, provider: Provider, retry_policy: RetryPolicy) -> None:
        self.provider = provider
        self._retry_policy = retry_policy
        self._has_answered = False
        self._next_start = 0.0
        self._spacing = 0.0
        self._slowed_at = 0.0

    async def call(self, request: Request, position: int, listener: Listener) -> Reply:
        """A call that fails gives a failed reply. Raises only where no call can succeed."""
        began = time.monotonic()
        attempt = 0
        await asyncio.sleep(self._reserve_start(0))
        while True:
            attempt += 1
            listener(Started(position))
            attempted_at = time.monotonic()
            try:
                reply = await self.provider.complete(
                    request, lambda text: listener(Streamed(position, text))
                )
            except ProviderError as error:
                wait = self._wait_after(error, attempt, attempted_at)
                if wait is None:
                    tries = f" Gave up after {attempt} tries." if attempt > 1 else ""
                    return Reply(failure=f"{error}{tries}", seconds=time.monotonic() - began)
                listener(Retrying(position, wait, str(error)))
                await asyncio.sleep(wait)
            else:
                self._has_answered = True
                self._spacing *= 0.7
                return replace(reply, seconds=time.monotonic() - began)

    def _wait_after(self, error: ProviderError, attempt: int, attempted_at: float) -> float | None:
        """Seconds until the next attempt, or None to give this call up."""
        retry_policy = self._retry_policy
        is_absent = error.fault is Fault.UNREACHABLE and not self._has_answered
        if error.fault is Fault.FATAL or (is_absent and attempt >= retry_policy.attempts_unreached):
            raise error
        self._has_answered |= error.fault is not Fault.UNREACHABLE
        asked = error.retry_after or 0.0
        if error.fault is Fault.FINAL or attempt >= retry_policy.attempts:
            return None
        if asked > retry_policy.longest_wait:
            return None
        backoff = retry_policy.first_wait * 2 ** (attempt - 1)
        if error.fault is Fault.RATE_LIMIT:
            self._slow_down(asked, attempted_at)
            # Limits are mostly counted by the minute, so a few quick tries would all fail.
            backoff = retry_policy.first_wait * 4 ** (attempt - 1)
        wait = asked + random.uniform(0, retry_policy.first_wait) if asked else _jittered(backoff)
        return self._reserve_start(wait)

    def _slow_down(self, asked: float, attempted_at: float) -> None:
        now = time.monotonic()
        self._next_start = max(self._next_start, now + asked)
        # Ten calls that were refused together are one signal, not ten.
        if attempted_at >= self._slowed_at:
            first = self._retry_policy.first_wait / 2
            self._spacing = min(max(first, self._spacing * 2), first * 16)
            self._slowed_at = now

    def _reserve_start(self, at_least: float) -> float:
        now = time.monotonic()
        start = max(now + at_least, self._next_start)
        if self._spacing:
            self._next_start = max(self._next_start, now) + self._spacing
        return start - now


def _jittered(seconds: float) -> float:
    return seconds * random.uniform(0.5, 1.5)

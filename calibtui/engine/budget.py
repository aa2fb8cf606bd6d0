"""Holds a run to the most that it may spend."""

import asyncio
from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager

from calibtui.engine.costs import Estimate
from calibtui.errors import CalibtuiError
from calibtui.method.phrases import dollars

_ROUNDING = 1e-12


class OverBudgetError(CalibtuiError):
    pass


class Budget:
    """A call's cost is known only when it ends. So calls start together only while the limit
    covers their highest estimates, and otherwise one at a time, until the next would pass it.
    """

    def __init__(self, limit: float, spent: float = 0.0) -> None:
        self._limit = limit
        self._spent = spent
        self._is_unknown = False
        self._reserved: list[float] = []
        self._dearest: dict[Hashable, float] = {}
        self._changed = asyncio.Event()

    @asynccontextmanager
    async def admit(self, sort: Hashable, estimate: Estimate | None) -> AsyncIterator[None]:
        """`sort` names calls that cost alike."""
        high = estimate.high if estimate else None
        while self._reserved and not self._has_room(self._most(sort, high)):
            self._changed.clear()
            await self._changed.wait()
        # With no estimate, a new sort of call costs at least what the cheapest so far did.
        low = estimate.low if estimate else min(self._dearest.values(), default=0.0)
        self._check(self._dearest.get(sort, low))
        reservation = self._most(sort, high)
        self._reserved.append(reservation)
        try:
            yield
        finally:
            self._reserved.remove(reservation)
            self._changed.set()

    def charge(self, sort: Hashable, cost: float | None) -> None:
        if cost is None:
            self._is_unknown = True
            return
        self._spent += cost
        self._dearest[sort] = max(cost, self._dearest.get(sort, 0.0))

    def _most(self, sort: Hashable, high: float | None) -> float:
        if sort in self._dearest:
            return max(self._dearest[sort], high or 0.0)
        return self._limit if high is None else high

    def _has_room(self, cost: float) -> bool:
        return self._spent + sum(self._reserved) + cost <= self._limit + _ROUNDING

    def _check(self, expected: float) -> None:
        if self._is_unknown:
            raise OverBudgetError(
                f"Stopped: this model's price is unknown, so the limit of {dollars(self._limit)} "
                "cannot be kept. Add its price to the settings, or run without a limit."
            )
        if self._spent + expected > self._limit + _ROUNDING:
            raise OverBudgetError(
                f"Stopped at {dollars(self._spent)}: the next call would pass the limit of "
                f"{dollars(self._limit)}. Resume with a higher --max-cost to go on."
            )

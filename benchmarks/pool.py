"""Keeping a fixed number of taps in flight, the same way for the bot and for its peer."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from typing import TypeVar

IN_FLIGHT = 32

Item = TypeVar("Item")


async def for_each(
    items: Iterable[Item], action: Callable[[Item], Awaitable[object]], in_flight: int = IN_FLIGHT
) -> None:
    waiting = iter(items)

    async def work() -> None:
        for item in waiting:
            await action(item)

    await asyncio.gather(*(work() for _ in range(in_flight)))

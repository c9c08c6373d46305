"""Waiting for another process to get somewhere."""

import asyncio
import time


async def until(condition, *, timeout=10.0):
    """Poll `condition()` and return its first true value."""
    deadline = time.monotonic() + timeout
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"{condition!r} was still false after {timeout} s")
        await asyncio.sleep(0.005)
    return value

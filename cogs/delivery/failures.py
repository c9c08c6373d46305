"""The ways in which a call to Discord fails, and what each means for trying again."""

import asyncio
import json
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from cogs.screens.components import Message

FAILURES = (
    discord.HTTPException,
    discord.RateLimited,
    aiohttp.ClientError,
    OSError,
    json.JSONDecodeError,
    UnicodeDecodeError,
)

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_WEBHOOK = 10015
UNKNOWN_INTERACTION = 10062
TOO_MANY_OLD_EDITS = 30046
ALREADY_ANSWERED = 40060
INVALID_TOKEN = 50027
INVALID_BODY = 50035
THREAD_ARCHIVED = 50083

# aiohttp would wait five minutes for a reply, and that table's board with it.
CALL_SECONDS = 15
_SLOWEST_UPLOAD_BYTES_A_SECOND = 50_000


class Limited(discord.RateLimited):
    """A rate limit that is too long to wait out in the middle of a call."""

    def __init__(self, retry_after: float, code: int | None = None) -> None:
        super().__init__(retry_after)
        self.code = code


def in_good_time(message: Message | None = None) -> asyncio.Timeout:
    size = sum(len(upload.data) for upload in message.uploads) if message else 0
    return asyncio.timeout(CALL_SECONDS + size // _SLOWEST_UPLOAD_BYTES_A_SECOND)


def error_code(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException | Limited) else None


def is_refusal(error: BaseException) -> bool:
    """Whether Discord did nothing and would say the same again. Other failures may have landed."""
    if error_code(error) == TOO_MANY_OLD_EDITS:
        return True
    return isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404)


@contextmanager
def unless_refused() -> Iterator[None]:
    try:
        yield
    except FAILURES as error:
        if not is_refusal(error):
            raise


def describe(error: Exception) -> str:
    """For the log. An error's own text may quote a URL with a token, or the refused message."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    if isinstance(error, discord.RateLimited):
        return f"rate limited for {error.retry_after:.0f} s"
    return type(error).__name__

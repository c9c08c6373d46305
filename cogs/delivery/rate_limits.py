"""Discord's long rate limits, and its bans. discord.py waits out the short ones by itself.

It would sleep through a long one too, holding up a board for hours, and it does not read the
`Retry-After` of a ban. Its `http_trace` option lets this class see every call and every reply.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import NamedTuple

import aiohttp

from cogs.delivery.failures import FAILURES, Limited

log = logging.getLogger(__name__)

_SHORT_SECONDS = 3
_UNSTATED_SECONDS = 60
_EVERY_CALL = "every call"
_BOT_CALLS = "every call but answers"


class _Limit(NamedTuple):
    subject: str
    """For the log. It holds no token."""
    ends_at: float
    code: int | None


class RateLimits:
    def __init__(self) -> None:
        self._limits: dict[str, _Limit] = {}
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before_call)
        self.trace.on_request_end.append(self._after_call)

    def in_force(self) -> list[str]:
        """In words, with the longest first."""
        now = time.monotonic()
        limits = sorted(self._limits.values(), key=lambda limit: -limit.ends_at)
        return [_in_words(limit) for limit in limits if limit.ends_at > now]

    async def _before_call(
        self, _session: object, _context: object, call: aiohttp.TraceRequestStartParams
    ) -> None:
        path = call.url.path
        if not (self._limits and path.startswith("/api/")):
            return
        scopes = [_EVERY_CALL, f"{call.method} {path}"]
        if not _has_a_token(path):
            scopes.append(_BOT_CALLS)
        for limit in filter(None, map(self._limits.get, scopes)):
            wait = limit.ends_at - time.monotonic()
            if wait > _SHORT_SECONDS:
                raise Limited(wait, limit.code)
            if wait > 0:
                await asyncio.sleep(wait)

    async def _after_call(
        self, _session: object, _context: object, call: aiohttp.TraceRequestEndParams
    ) -> None:
        if call.response.status != 429 or not call.url.path.startswith("/api/"):
            return
        body = await _body_of(call.response)
        seconds = _seconds(body.get("retry_after") or call.response.headers.get("Retry-After"))
        scope = subject = f"{call.method} {call.url.path}"
        if "retry_after" not in body:  # It comes from Cloudflare, and is for this address.
            scope = subject = _EVERY_CALL
        elif body.get("global"):
            # However short: cancelled in such a wait, discord.py would never make another call.
            scope = subject = _BOT_CALLS
        elif seconds <= _SHORT_SECONDS:
            return
        elif _has_a_token(call.url.path):
            subject = f"{call.method} through one interaction's token"
        now, code = time.monotonic(), body.get("code")
        self._limits = {key: each for key, each in self._limits.items() if each.ends_at > now}
        self._limits[scope] = _Limit(
            subject, now + seconds, code if isinstance(code, int) else None
        )
        log.warning("Discord limits %s", _in_words(self._limits[scope]))
        raise Limited(seconds, self._limits[scope].code)


def _has_a_token(path: str) -> bool:
    return "/webhooks/" in path or "/interactions/" in path


async def _body_of(response: aiohttp.ClientResponse) -> dict[str, object]:
    with suppress(*FAILURES):
        body = await response.json(content_type=None)
        if isinstance(body, dict):
            return body
    return {}


def _seconds(retry_after: object) -> float:
    try:
        return float(str(retry_after))
    except ValueError:
        return _UNSTATED_SECONDS


def _in_words(limit: _Limit) -> str:
    ends_at = time.localtime(time.time() + limit.ends_at - time.monotonic())
    return f"{limit.subject} until {time.strftime('%Y-%m-%d %H:%M:%S', ends_at)}"

"""Rate limits, told in headers and enforced with 429.

Discord publishes only the global 50 a second. The other sizes are the ones commonly reported.
"""

import time

from .errors import ApiError

GLOBAL = (50, 1.0)
BY_CHANNEL = (5, 5.0)
BY_TOKEN = (5, 2.0)
_ROOMY = 10_000


class RateLimits:
    """Until `strict` is set the buckets are too large to fill, for play at machine speed."""

    def __init__(self):
        self.strict = False
        self._windows = {}

    def admit(self, call, template, parameters):
        """The headers for the reply. Raises if the bucket is empty."""
        if self.strict and not call.uses_interaction_token:
            left, wait = self._take("global", *GLOBAL)
            if left < 0:
                raise _too_many(wait, {"X-RateLimit-Scope": "global"}, is_global=True)
        if template.startswith("/channels/"):
            bucket, owner = f"{call.method} {template}", parameters["channel_id"]
            size, seconds = BY_CHANNEL
        elif template.startswith("/webhooks/"):
            bucket, owner, (size, seconds) = "webhook", parameters["token"], BY_TOKEN
        else:
            return {}
        if self.strict:
            left, wait = self._take((bucket, owner), size, seconds)
        else:
            size, left, wait = _ROOMY, _ROOMY - 1, seconds
        headers = {
            "X-RateLimit-Limit": str(size),
            "X-RateLimit-Remaining": str(max(left, 0)),
            "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
            "X-RateLimit-Reset-After": f"{wait:.3f}",
            "X-RateLimit-Bucket": f"{hash(bucket) & 0xFFFFFFFF:x}",
        }
        if left < 0:
            raise _too_many(wait, headers | {"X-RateLimit-Scope": "user"})
        return headers

    def _take(self, key, size, seconds):
        now = time.monotonic()
        ends_at, used = self._windows.get(key, (0, 0))
        if now >= ends_at:
            ends_at, used = now + seconds, 0
        self._windows[key] = ends_at, used + 1
        return size - used - 1, ends_at - now


def _too_many(wait, headers, *, is_global=False):
    error = ApiError(
        0, "You are being rate limited.", status=429, retry_after=wait, is_global=is_global
    )
    error.headers |= headers
    return error

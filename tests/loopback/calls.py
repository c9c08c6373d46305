"""The log of the bot's REST calls."""

import time
from collections import Counter
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any


@dataclass(slots=True)
class Call:
    method: str
    path: str  # Without the /api/v10 in front.
    channel: Any  # Also known for calls made through an interaction's token.
    body: Any
    uploads: dict[str, tuple[str, bytes]] = field(repr=False)
    at: float = field(default_factory=time.monotonic)
    status: int | None = None  # None until it has been answered.
    code: int = 0  # Discord's error code.

    @property
    def uses_interaction_token(self):
        return self.path.startswith(("/interactions/", "/webhooks/"))

    def matches(self, method=None, path="*", channel=None):
        return (
            method in (None, self.method)
            and channel in (None, self.channel)
            and fnmatchcase(self.path, path)
        )


class CallLog:
    """The counters always run; the calls themselves are kept only with history on."""

    def __init__(self, keep_history):
        self._keep_history = keep_history
        self.reset()

    def reset(self):
        self.total = 0
        self.toward_global_limit = 0
        self.by_status = Counter()
        self.by_code = Counter()
        self.by_route = Counter()
        self._calls = []

    def matching(self, method=None, path="*", channel=None):
        """`path` is a glob, such as `/channels/*/messages`."""
        if not self._keep_history:
            raise RuntimeError("calls are only counted when history is off")
        return [call for call in self._calls if call.matches(method, path, channel)]

    def begin(self, call, route):
        self.total += 1
        self.toward_global_limit += not call.uses_interaction_token
        self.by_route[f"{call.method} {route}"] += 1
        if self._keep_history:
            self._calls.append(call)

    def finish(self, call, status, code=0):
        call.status, call.code = status, code
        self.by_status[status] += 1
        if code:
            self.by_code[code] += 1

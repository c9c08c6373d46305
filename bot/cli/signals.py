"""Turning Ctrl-C and SIGTERM into a request to stop."""

import signal
from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

# SIGBREAK is Windows' Ctrl-Break.
_SIGNALS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGBREAK")]


class StopSignals(ExitStack):
    """Unlike asyncio's signal handlers, these work on Windows and before there is a loop."""

    def __init__(self) -> None:
        super().__init__()
        self.requested = False
        self.on_request: Callable[[], object] | None = None

    def __enter__(self) -> Self:
        for number in _SIGNALS:
            previous = signal.signal(number, self._hear)
            self.callback(signal.signal, number, previous)
        return self

    def _hear(self, *_: object) -> None:
        self.requested = True
        if self.on_request:
            self.on_request()

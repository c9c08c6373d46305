"""A bot process that is forked with its imports done, since they take longer than most faults.

Tests of starting up, and anything that reads the process's memory, need a plain `BotProcess`.
"""

import asyncio
import multiprocessing
import os
import sys
from multiprocessing.connection import Connection

from . import launcher
from .process import BotProcess, prepare_child

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([f"{__package__}.preloaded", __name__])


class ForkedBot(BotProcess):
    async def _spawn(self, folder, output):
        with Connection(os.dup(output), readable=False) as pipe:
            setting = (self._arguments, self.env, self.limits, folder, pipe)
            child = _FORKS.Process(target=_run, args=setting, daemon=True)
            child.start()
        return _Child(child)


class _Child:
    """As much of asyncio's `Process` as a `BotProcess` uses."""

    def __init__(self, process):
        self._process = process
        self.pid, self.returncode = process.pid, None

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        loop, ended = asyncio.get_running_loop(), asyncio.Event()
        loop.add_reader(self._process.sentinel, ended.set)
        try:
            await ended.wait()
        finally:
            loop.remove_reader(self._process.sentinel)
        self.returncode = self._process.exitcode
        return self.returncode


def _run(arguments, env, limits, folder, pipe):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(folder)
    sys.dont_write_bytecode = True
    for stream in (sys.stdout, sys.stderr):
        os.dup2(pipe.fileno(), stream.fileno())
    # The inherited streams still take themselves for files that can seek.
    sys.stdout = sys.stderr = os.fdopen(pipe.fileno(), "w", 1, "utf-8", closefd=False)
    prepare_child(limits)
    sys.exit(launcher.main(*arguments))

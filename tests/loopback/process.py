"""A bot in a process of its own. The readings and `set_limit` need Linux."""

import asyncio
import contextlib
import os
import re
import resource
import signal
import sys
import tempfile
import time
from collections import deque
from pathlib import Path

from .waiting import until
from .wire import BOT_TOKEN, HOST

LAUNCHER = Path(__file__).with_name("launcher.py")
PROJECT_ROOT = Path(__file__).parents[2]


def prepare_child(limits):
    # A test run started in the background ignores SIGINT, and would pass that on.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    for which, soft in limits.items():
        resource.setrlimit(which, (soft, resource.getrlimit(which)[1]))


class BotProcess:
    """Calls `function(argv)` of `module:function`, and exits with what that returns.

    The bot gets `env` and a valid token, not the caller's environment, and works in an empty
    directory, so that a developer's real token and `.env` never reach it.
    `limits` maps resources such as `resource.RLIMIT_FSIZE` to soft limits.
    """

    def __init__(
        self, discord, entry_point, *, argv=(), env=None, limits=None, python=sys.executable
    ):
        self.env = {
            "DISCORD_TOKEN": BOT_TOKEN,
            "PYTHONPATH": str(PROJECT_ROOT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            # Under a file size limit Python would leave truncated .pyc files behind.
            "PYTHONDONTWRITEBYTECODE": "1",
            **{name: str(value) for name, value in (env or {}).items()},
        }
        self.limits = limits or {}
        self._discord = discord
        self._python = python
        self._arguments = [HOST, str(discord.port), entry_point, *map(str, argv)]
        self._output = deque(maxlen=None if discord.keep_history else 1000)
        self._process = self._pipe = None

    async def start(self):
        """Also starts it again once it has ended; the log carries on."""
        if self.running:
            raise RuntimeError("the bot is already running")
        directory = tempfile.TemporaryDirectory(prefix="loopback-")
        self.started_at = time.monotonic()
        # A pipe, since a file would fall under the size limit too.
        self._pipe, childs_end = os.pipe()
        os.set_blocking(self._pipe, False)
        self._process = await self._spawn(directory.name, childs_end)
        os.close(childs_end)
        self._ended = asyncio.create_task(self._collect_output(directory))

    async def wait_until_ready(self, timeout=30.0):
        """Wait until all its shards are connected, from when it receives interactions.

        discord.py's own `on_ready` comes two seconds later; `wait_for_log` can wait for that.
        """
        count = int(self.env.get("SHARD_COUNT") or self._discord.shard_count)
        chosen = re.findall(r"\d+", self.env.get("SHARD_IDS", ""))
        shards = set(map(int, chosen or range(count)))
        connected = self._discord.gateway.connected_shards
        await self._wait_for(lambda: shards <= connected(started_after=self.started_at), timeout)

    async def wait_for_log(self, text, timeout=10.0):
        await self._wait_for(lambda: text in self.log, timeout)

    async def wait(self, timeout=15.0):
        """Wait for it to end, and return its exit code."""
        return await asyncio.wait_for(asyncio.shield(self._ended), timeout)

    async def terminate(self):
        return await self._end_with(signal.SIGTERM)

    async def interrupt(self):
        return await self._end_with(signal.SIGINT)

    async def kill(self):
        return await self._end_with(signal.SIGKILL) if self._process else None

    async def restart(self):
        """kill -9, start again, and wait until it is connected."""
        await self.kill()
        await self.start()
        await self.wait_until_ready()

    def set_limit(self, which, soft=None):
        """Change a limit while it runs, as when a disk fills up; None lifts it."""
        _, hard = resource.prlimit(self.pid, which)
        resource.prlimit(self.pid, which, (hard if soft is None else soft, hard))

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def log(self):
        """Its standard output and error. With history off, only the latest part.

        It holds every line that was written before whatever the caller has just seen happen.
        """
        self._drain()
        return b"".join(self._output).decode(errors="replace")

    def cpu_seconds(self):
        """User and system time of all its threads, in steps of about 10 ms."""
        after_name = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        user, system = after_name[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def rss_mb(self):
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() / (1 << 20)

    async def _spawn(self, folder, output):
        return await asyncio.create_subprocess_exec(
            *(self._python, "-P", LAUNCHER, *self._arguments),
            env=self.env,
            cwd=folder,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=output,
            stderr=asyncio.subprocess.STDOUT,
            preexec_fn=lambda: prepare_child(self.limits),
        )

    async def _collect_output(self, directory):
        loop = asyncio.get_running_loop()
        loop.add_reader(self._pipe, self._drain)
        try:
            with directory:
                return await self._process.wait()
        finally:
            self._drain()
            loop.remove_reader(self._pipe)
            os.close(self._pipe)
            self._pipe = None

    def _drain(self):
        with contextlib.suppress(BlockingIOError):
            while self._pipe is not None and (chunk := os.read(self._pipe, 1 << 14)):
                self._output.append(chunk)

    async def _end_with(self, signal_number):
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                self._process.send_signal(signal_number)
        return await self.wait()

    async def _wait_for(self, condition, timeout):
        with contextlib.suppress(TimeoutError):
            await until(lambda: condition() or self._ended.done(), timeout=timeout)
        if not condition():
            state = "timed out" if self.running else f"exited with {self._process.returncode}"
            raise AssertionError(f"the bot {state}:\n{self.log}")

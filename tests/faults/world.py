"""The real bot and the loopback server in one process, on real sockets, in virtual time.

    @in_virtual_time
    async def test_something(world):
        await world.start()
        await asyncio.sleep(3600)  # Takes no time.

The clock jumps whenever no socket has anything to read and no thread is at work.
"""

import asyncio
import functools
import inspect
import io
import os
import selectors
import sqlite3
import sys
import time
from contextlib import ExitStack, closing, redirect_stderr, redirect_stdout
from datetime import UTC, datetime
from unittest.mock import patch

import aiohttp
import aiosqlite
import yarl

from bot import cli
from bot.app import create_bot
from bot.settings import Settings
from cogs.art.deck import EMOJI_NAMES
from tests import loopback
from tests.faults.players import buttons_on, is_board
from tests.loopback.launcher import only_allow
from tests.loopback.wire import BOT_TOKEN, BOT_USER, HOST, snowflake

HOUR = 3600
DAY = 24 * HOUR

_guards = []
# An audit hook cannot be taken away again, so this one asks whoever is on duty.
sys.addaudithook(lambda event, arguments: _guards and _guards[-1](event, arguments))


class VirtualClock(selectors.DefaultSelector):
    def __init__(self):
        super().__init__()
        self.now, self.epoch = 1000.0, time.time() - 1000
        self.threads_at_work = 0

    def select(self, timeout=None):
        if self.threads_at_work or timeout == 0:
            return super().select(0 if timeout == 0 else 0.05)
        events = super().select(0)
        if not events:
            self.now += (timeout or 1) + 1e-6
        return events

    def waiting_for(self, threaded):
        async def counted(*args, **kwargs):
            self.threads_at_work += 1
            try:
                return await threaded(*args, **kwargs)
            finally:
                self.threads_at_work -= 1

        return counted

    def patches(self, loop):
        def in_thread(*args, run=loop.run_in_executor):
            work = run(*args)
            return loop.create_task(self.waiting_for(lambda: work)())

        yield patch.object(loop, "run_in_executor", in_thread)
        yield patch("time.monotonic", lambda: self.now)
        yield patch("time.time", lambda: self.epoch + self.now)
        yield patch("time.time_ns", lambda: int(time.time() * 1e9))
        yield patch("discord.utils.utcnow", lambda: datetime.fromtimestamp(time.time(), UTC))
        for name in ("_execute", "_connect", "close"):
            threaded = getattr(aiosqlite.Connection, name)
            yield patch.object(aiosqlite.Connection, name, self.waiting_for(threaded))


class World(loopback.Loopback):
    def __init__(self, folder, clock):
        super().__init__()
        self.clock = clock
        self.latency = 0.1
        self.people_pause = False
        self.database = folder / "data" / "nineteenth.sqlite3"
        self.bot = self.running = None
        for name in EMOJI_NAMES:
            self.emojis[name] = {"id": str(snowflake()), "name": name, "user": BOT_USER}
        self.guild = self.add_guild()
        self.channel = self.guild.add_channel()
        self.ann, self.bob, self.cy, self.dee = map(
            self.guild.add_member, ("Ann", "Bob", "Cy", "Dee")
        )
        self.admin = self.guild.add_member("Admin", manage_guild=True, manage_messages=True)
        self.shuffle = None
        self.before_start = lambda: None

    async def start(self, **settings):
        self.bot = create_bot(Settings(_env_file=None, database_path=self.database, **settings))
        # Heartbeats come from a thread, in real time.
        self.bot._connection.heartbeat_timeout = 1e9
        if self.shuffle:
            self.bot.room.tables.shuffle = self.shuffle
        self.before_start()
        self.running = asyncio.create_task(self.bot.start(BOT_TOKEN))
        await asyncio.sleep(0.01)
        ready = asyncio.create_task(self.bot.wait_until_ready())
        await asyncio.wait([ready, self.running], return_when=asyncio.FIRST_COMPLETED)
        if self.running.done():
            ready.cancel()
            self.running, ended = None, self.running
            raise ended.exception()
        await asyncio.sleep(1)

    async def stop(self):
        if self.running:
            running, self.running = self.running, None
            running.cancel()
            await asyncio.wait([running])
            await self.bot.close()

    async def kill(self):
        """From this moment it neither writes nor calls."""
        room = self.bot.room

        async def nothing(*args, **kwargs):
            pass

        def cut_off(*args, **kwargs):
            raise asyncio.CancelledError

        # Unlike an assignment, each of these fails if its name has gone.
        with (
            patch.object(aiohttp.ClientSession, "request", cut_off),
            patch.object(room.db, "_transact", nothing),
            patch.object(room.db, "compact", nothing),
            patch.object(room.tasks, "spawn", lambda job: job.close()),
            patch.object(room.tasks, "closing", True),
        ):
            for task in room.tasks._running:
                task.cancel()
            await self.stop()
        room.tasks.closing = True

    def slow_disk(self, seconds):
        db = self.bot.room.db

        async def slowly(statements, transact=db._transact):
            await asyncio.sleep(seconds)
            if self.running:  # Unless it was killed meanwhile.
                await transact(statements)

        return patch.object(db, "_transact", slowly)

    async def restart(self, down_for=0, *, kill=False):
        await (self.kill() if kill else self.stop())
        self.clock.now += down_for
        await self.start()

    async def command_line(self, *argv):
        """The exit code and output of `nineteenth ARGV`. It has no token, so it calls nobody."""

        def run():
            with (
                patch.dict(os.environ, {"DATABASE_PATH": str(self.database)}, clear=True),
                patch("bot.cli.configuration.Settings", lambda: Settings(_env_file=None)),
                redirect_stdout(io.StringIO()) as output,
                redirect_stderr(output),
            ):
                return cli.main(list(map(str, argv))), output.getvalue()

        return await asyncio.to_thread(run)

    def rows(self, sql, *parameters):
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(sql, parameters).fetchall()

    def sips(self, who):
        return self.rows("SELECT total(sips) FROM ledger WHERE user_id = ?", who.id)[0][0]

    @property
    def table(self):
        return self.bot.room.tables.at(self.channel.id)

    @property
    def board(self):
        [live] = filter(is_board, self.channel.public_messages)
        return live

    def private(self, who):
        return [message for message in self.channel.messages.values() if message.viewer is who]

    def told(self, who):
        return "\n".join(message.text for message in self.private(who))

    async def type(self, who, command, **options):
        """Returns the first answer's text, once all that follows from it is on screen."""
        return await self._settled(who.slash(self.channel, command, **options))

    def click(self, who, verb, argument=""):
        """The newest such button that they can see."""
        for message in reversed(self.channel.visible_to(who)):
            for button in buttons_on(message):
                if button.verb == verb and button.argument.startswith(argument):
                    return who.click(message, custom_id=str(button))
        raise LookupError(f"no {verb} {argument} in {self.channel.visible_to(who)}")

    async def tap(self, who, verb, argument=""):
        return await self._settled(self.click(who, verb, argument))

    async def _settled(self, interaction):
        answer = await interaction
        await asyncio.sleep(1.2)
        return answer.message.text if answer.message else ""

    async def deal(self, game, host, *others, **options):
        """At a new table in a new channel."""
        self.channel = self.guild.add_channel()
        await self.type(host, f"{game} start", **options)
        for who in others:
            await self.type(who, "table join")
        await self.type(host, "table begin")

    async def play_out(self, *people):
        if self.table.match and self.table.play.state.caller is None:
            await self.type(people[0], "golf call")
        while (table := self.table).turn is not None:
            up = [who for who in people if who.id == table.at(table.turn).id]
            _seat, verb, argument = table.game.cautious_move(table.play.state, table.turn)
            option = {"swap": "slot", "bet": "sips", "pick": "card"}.get(verb)
            options = {option: argument} if option else {}
            await (
                self.type(*up, f"{table.setup.game_key} {verb}", **options)
                if up
                else asyncio.sleep(2)
            )

    async def hole(self, *people, **options):
        await self.deal("golf", *people, **options or {"holes": 1})
        await self.play_out(*people)

    async def forget(self, who):
        await self.type(who, "drinks forget")
        await self.tap(who, "forget")


def all_tens(cards):
    """A shuffle after which up to three Golf hands are 40, and stay so."""
    return tuple(sorted(cards, key=lambda card: card[0] not in "KQJ1"))


def in_virtual_time(scenario):
    """Makes a plain test of `async def test(world, ...)`."""

    @functools.wraps(scenario)
    def test(tmp_path, **parameters):
        clock = VirtualClock()
        loop = asyncio.SelectorEventLoop(clock)

        async def run():
            async with World(tmp_path, clock) as world:
                gateway = yarl.URL(world.gateway_url)
                _guards.append(only_allow(HOST, world.port))
                with (
                    patch("discord.http.Route.BASE", world.api_url),
                    patch("discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY", gateway),
                ):
                    try:
                        await scenario(world, **parameters)
                    finally:
                        await world.stop()
                        _guards.pop()

        with ExitStack() as patched, asyncio.Runner(loop_factory=lambda: loop) as runner:
            for each in clock.patches(loop):
                patched.enter_context(each)
            runner.run(run())

    names = ["tmp_path", *list(inspect.signature(scenario).parameters)[1:]]
    kind = inspect.Parameter.POSITIONAL_OR_KEYWORD
    test.__signature__ = inspect.Signature([inspect.Parameter(name, kind) for name in names])
    del test.__wrapped__
    return test

"""The real bot on the loopback server, with a view of its database and the check after a fault."""

import asyncio
import functools
import inspect
import sqlite3
from collections import defaultdict
from contextlib import asynccontextmanager, closing, contextmanager, suppress

from cogs.art.deck import EMOJI_NAMES
from cogs.screens import board_layout
from cogs.screens.card_faces import CardFaces
from cogs.screens.components import walk
from tests import loopback
from tests.faults import audit
from tests.faults.players import WAIT_SECONDS, Players, buttons_on, is_board
from tests.games.adapters import ADAPTERS
from tests.games.registering import EVERY_GAME
from tests.loopback.forked import ForkedBot
from tests.loopback.wire import BOT_USER, snowflake

BOT = "bot.cli:main"
CALLBACKS = "/interactions/*"

until = functools.partial(loopback.until, timeout=WAIT_SECONDS)


class Venue:
    def __init__(self, discord, database):
        self.discord = discord
        self.faults = discord.faults
        self.database = database
        self.bots = []
        self.process_kind = ForkedBot
        self.was_restored = False
        self.published = defaultdict(list)
        discord.on_publish = self._note_moment

    @classmethod
    @asynccontextmanager
    async def open(cls, folder, *, shard_count=1):
        async with loopback.Loopback(shard_count=shard_count, answer_deadline=30) as discord:
            for name in EMOJI_NAMES:
                discord.emojis[name] = {"id": str(snowflake()), "name": name, "user": BOT_USER}
            yield cls(discord, folder / "nineteenth.sqlite3")

    @property
    def bot(self):
        return self.bots[-1]

    async def launch(self, entry_point=BOT, *, argv=(), **env):
        self.bots.append(await self._start(entry_point, argv, env))
        await self.bot.wait_until_ready(WAIT_SECONDS)
        return self.bot

    async def run_to_exit(self, *argv, **env):
        """The exit code and output of a command, or of a bot that should refuse to start."""
        process = await self._start(BOT, argv, env)
        return await process.wait(WAIT_SECONDS), process.log

    async def kill(self):
        await self.bot.kill()
        self.discord.tokens.time_out()

    async def restart(self):
        await self.kill()
        await self.bot.start()
        await self.bot.wait_until_ready(WAIT_SECONDS)

    async def sit(self, game, *, shard=0, in_thread=False, **options):
        """Each table has a server of its own, and so a ledger of its own."""
        channel = self.discord.add_guild(shard=shard).add_channel()
        channel = channel.add_thread() if in_thread else channel
        return await Players.sit_down(channel, game, **ADAPTERS[game].quick_rules | options)

    async def sit_at_both(self, **options):
        """For a test that needs just these two."""
        return await self.sit_at_each(("golf", "braindamage"), **options)

    async def sit_at_each(self, games=EVERY_GAME, **options):
        return await asyncio.gather(*(self.sit(game, **options) for game in games))

    @contextmanager
    def db(self):
        with closing(
            sqlite3.connect(self.database, timeout=WAIT_SECONDS, isolation_level=None)
        ) as db:
            yield db

    def query(self, sql, *parameters):
        with self.db() as db:
            return db.execute(sql, parameters).fetchall()

    def table(self, players):
        with self.db() as db:
            db.execute("BEGIN")
            return audit.stored_table(db, players.channel.id)

    def moment(self, channel):
        with self.db() as db:
            return audit.stored_moment(db, channel.id)

    def set_turn_seconds(self, seconds):
        """Below what /houserules allows. The bot must be stopped."""
        timer = "json_set(snapshot, '$.setup.turn_seconds', ?, '$.clock.allowed', NULL)"
        self.query(f"UPDATE tables SET snapshot = {timer}", seconds)

    def calls(self, players, method=None, path="*"):
        return self.discord.calls.matching(method, path, players.channel)

    async def check(self, *tables):
        """Play goes on, on one live board, and nothing was lost, doubled or shown."""
        await asyncio.gather(*(players.play(3) for players in tables))
        for players in tables:
            await self.board_catches_up(players)
            self.audit(players)

    def audit(self, players):
        channel = players.channel
        with self.db() as db:
            db.execute("BEGIN")
            games = audit.replay_games(db, channel.id)
            audit.check_ledger(db, channel.guild.id, games, self.was_restored)
        audit.check_moves(games, players.steps)
        audit.check_secrecy(games, self.published[channel])
        for bot in self.bots:
            audit.check_log(bot.log)
        return games

    async def board_catches_up(self, players):
        def boards():
            return list(filter(is_board, players.channel.public_messages))

        def is_current():
            if len(shown := boards()) != 1:
                return False
            table = self.table(players)
            drawn = board_layout.render(table, CardFaces())
            wanted = [part["custom_id"] for part in walk(drawn.components) if "custom_id" in part]
            return list(map(str, buttons_on(shown[0]))) == wanted

        with suppress(TimeoutError):
            return await until(is_current)
        raise AssertionError(f"at {self.moment(players.channel)}: {boards()}\n{self.bot.log}")

    async def _start(self, entry_point, argv, env):
        env = {"DATABASE_PATH": self.database, "LOG_LEVEL": "DEBUG", **env}
        return await self.discord.launch(
            entry_point, argv=argv, env=env, wait=False, kind=self.process_kind
        )

    def _note_moment(self, message):
        if not message.ephemeral:
            self.published[message.channel].append((message, self.moment(message.channel)))


def at_every_game(**options):
    """Runs `test(venue, players)` at a table of each game at once, then checks them all."""

    def decorate(scenario):
        @functools.wraps(scenario)
        async def test(venue, **parameters):
            tables = await venue.sit_at_each(**options)
            async with asyncio.TaskGroup() as group:
                for players in tables:
                    group.create_task(scenario(venue, players, **parameters))
            await venue.check(*tables)

        parameters = inspect.signature(scenario).parameters
        test.__signature__ = inspect.Signature(
            [p for p in parameters.values() if p.name != "players"]
        )
        return test

    return decorate


@asynccontextmanager
async def playing(*tables):
    """Keeps them tapping in the background."""

    async def play_on(players):
        while True:
            await players.play()

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play_on(players)) for players in tables]
        yield
        for task in tasks:
            task.cancel()


async def told(interaction):
    """The private answer's text, once it is no longer a placeholder."""
    await interaction

    def private_answer():
        return next((m for m in interaction.messages if m.ephemeral and not m.loading), None)

    return (await until(private_answer)).text

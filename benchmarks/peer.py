"""The yardstick: `BetaConnectFour` from discord-games 1.12.6, played on the loopback server.

python -m benchmarks.peer [--python PYTHON_WITH_DISCORD_GAMES]
"""

import argparse
import asyncio
import os
import random
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from benchmarks.pool import IN_FLIGHT, for_each

if TYPE_CHECKING:
    from tests.loopback import Guild

COLUMNS, ROWS = 7, 6


def main(argv: list[str]) -> None:
    """The peer's bot: the game with all its defaults, and nothing around it."""
    # Imported here, so that only the peer's own interpreter needs the package.
    from discord_games.button_games import BetaConnectFour

    # The game needs no message events, and parsing them would make the peer look slower.
    intents = discord.Intents(guilds=True, guild_messages="--message-events" in argv)

    class Peer(commands.Bot):
        async def setup_hook(self) -> None:
            await self.tree.sync()

    bot = Peer(commands.when_mentioned, intents=intents)

    @bot.hybrid_command()
    async def connect4(context: commands.Context[commands.Bot], opponent: discord.Member) -> None:
        await BetaConnectFour(red=context.author, blue=opponent).start(context)

    bot.run(os.environ["DISCORD_TOKEN"])


async def cpu_seconds_per_move(
    *,
    in_flight: int = IN_FLIGHT,
    games: int = 256,
    seed: int = 0,
    message_events: bool = False,
    python: str = sys.executable,
) -> float:
    """Play random games to their end after a warm-up. Starting them is timed, but is no move."""
    # Imported here, so that the peer's process does not load the server.
    from tests.loopback import Loopback

    async with Loopback(keep_history=False) as server:
        guild = server.add_guild()
        tables = [Table(guild, random.Random(f"{seed}:{number}")) for number in range(games)]
        argv = ["--message-events"] if message_events else []
        peer = await server.launch("benchmarks.peer:main", argv=argv, python=python)
        await _play_games(tables[:in_flight], in_flight)
        before = peer.cpu_seconds()
        await _play_games(tables, in_flight)
        return float(peer.cpu_seconds() - before) / sum(table.moves for table in tables)


@asynccontextmanager
async def seated(tables: int) -> AsyncIterator[list["Table"]]:
    """The peer, warmed up, with that many games just begun."""
    from tests.loopback import Loopback

    async with Loopback(keep_history=False) as server:
        games = [Table(server.add_guild(), random.Random(number)) for number in range(tables)]
        await server.launch("benchmarks.peer:main")
        await _play_games(games[:IN_FLIGHT], IN_FLIGHT)
        await for_each(games, Table.start)
        await asyncio.sleep(0.5)
        yield games


async def answer_seconds(tables: list["Table"], seconds_per_move: float) -> list[float]:
    """One move at each table, evenly spread over that time. No game ends before its seventh."""
    started, gap = time.monotonic(), seconds_per_move / len(tables)

    async def move_when_due(table: Table, due: float) -> float:
        await asyncio.sleep(due - time.monotonic())
        return time.monotonic() - due + await table.move()

    moves = (move_when_due(table, started + at * gap) for at, table in enumerate(tables))
    return await asyncio.gather(*moves)


class Table:
    def __init__(self, guild: "Guild", chance: random.Random) -> None:
        self.channel = guild.add_channel()
        self.players = guild.add_member("red"), guild.add_member("blue")
        self.chance = chance
        self.moves = 0

    async def start(self) -> None:
        red, blue = self.players
        command = red.slash(self.channel, "connect4", opponent=blue)
        await command
        self.board = command.original
        self.moves, self.heights = 0, [0] * COLUMNS

    @property
    def is_over(self) -> bool:
        return "Game over" in self.board.text

    async def play(self) -> None:
        while not self.is_over:
            await self.move()

    async def move(self) -> float:
        """Returns the seconds from the tap to its answer."""
        column = self.chance.choice([each for each in range(COLUMNS) if self.heights[each] < ROWS])
        answer = await self.players[self.moves % 2].click(self.board, str(column + 1))
        if answer.message.ephemeral:
            raise RuntimeError(f"the peer refused a move: {answer.message.text}")
        self.heights[column] += 1
        self.moves += 1
        return float(answer.latency)


async def _play_games(tables: list[Table], in_flight: int) -> None:
    await for_each(tables, Table.start, in_flight)
    # discord.py drops clicks on a new view until it has read the reply to sending it.
    await asyncio.sleep(0.5)
    await for_each(tables, Table.play, in_flight)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Measure the peer's CPU time per move.")
    parser.add_argument("--python", default=sys.executable, help="one that has discord-games")
    parser.add_argument("--in-flight", type=int, default=IN_FLIGHT)
    parser.add_argument("--games", type=int, default=256)
    parser.add_argument("--message-events", action="store_true", help="add that intent")
    seconds = asyncio.run(cpu_seconds_per_move(**vars(parser.parse_args())))
    print(f"{seconds * 1000:.2f} ms of CPU per move")

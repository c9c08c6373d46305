"""Many tables of four, half Golf and half Brain Damage, played by button on the loopback server."""

import asyncio
import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from benchmarks.pool import IN_FLIGHT, for_each
from cogs.screens.buttons import ASK
from tests.faults.players import Players
from tests.loopback import Loopback, until

SECONDS_PER_MOVE = 10
GAMES = ("golf", "braindamage")


@dataclass
class Load:
    moves: int = 0
    latencies: list[float] = field(default_factory=list)
    """In seconds, for every tap. One that went unanswered or was refused is infinite."""

    def percentile_ms(self, share: float) -> float:
        return sorted(self.latencies)[math.ceil(len(self.latencies) * share) - 1] * 1000


class Crowd:
    def __init__(self, server: Loopback) -> None:
        self.server = server
        self.tables: list[Players] = []

    async def grow_to(self, count: int) -> None:
        async def seat(number: int) -> None:
            self.tables.append(await self.sit_down(GAMES[number % 2], people=4, seed=number))

        await for_each(range(len(self.tables), count), seat)

    async def sit_down(self, game: str, **options: int) -> Players:
        """In a server of its own, with a timer long enough to outlast setting up the rest.

        They are regulars, who have no more tips to come.
        """
        guild = self.server.add_guild()
        channel, owner = guild.add_channel(), guild.add_member("Owner", manage_guild=True)
        await owner.slash(channel, "houserules timer", seconds=3600)
        return await Players.sit_down(channel, game, tips=False, **options)

    async def spread_out(self, most_moves: int) -> None:
        """Takes each table to a different point of its game."""
        rng = random.Random(0)
        await for_each(self.tables, lambda table: table.play(rng.randint(1, most_moves)))

    async def open_loop(self, seconds: float) -> Load:
        """Each table moves on a fixed schedule, however the bot is doing."""
        load, started = Load(), time.monotonic()
        gap = SECONDS_PER_MOVE / len(self.tables)
        async with asyncio.TaskGroup() as turns:
            for slot in range(round(seconds / gap)):
                due = started + slot * gap
                await asyncio.sleep(due - time.monotonic())
                turns.create_task(_take_turn(self.tables[slot % len(self.tables)], due, load))
        return load

    async def finish_games(self, count: int, after_each: Callable[[int], None]) -> None:
        """The shortest real games, each at a new table. One in five is Brain Damage."""
        numbers = iter(range(count))

        async def play_on(_: int) -> None:
            table = await self.sit_down("golf", people=2)
            for number in numbers:
                await table.host.slash(table.channel, "table end")
                await _short_game(table, GAMES[number % 5 == 0])
                after_each(number + 1)

        await for_each(range(IN_FLIGHT), play_on)


async def _take_turn(table: Players, due: float, load: Load) -> None:
    if table.button("skip"):
        return  # The count-off is left to run, because its edits are part of the cost.
    # Looking at a card or dealing the next hole is no move, so tap on until one is made.
    while step := table.step():
        # Measured from when the tap was due, so that a backlog anywhere counts against the bot.
        late = time.monotonic() - due
        answer = await step.interaction.outcome()
        load.latencies.append(late + answer.latency if answer and not step.refused else math.inf)
        if step.is_move or answer is None:
            load.moves += step.is_move
            return
        await table.channel.quiet()
        due = time.monotonic()
    load.latencies.append(math.inf)


async def _short_game(table: Players, game: str) -> None:
    options = {"holes": 1} if game == "golf" else {"hands_per_dealer": 1}
    await table.host.slash(table.channel, f"{game} start", **options)
    await table.press(table.members[1], "join").interaction
    await table.press(table.host, "begin").interaction
    if game == "golf":
        await table.wait_for(ASK, "call")
        await table.host.slash(table.channel, "golf call")
    while (await until(table.choose))[2].verb not in ("skip", "again"):
        await table.step().interaction

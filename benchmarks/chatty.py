"""A real evening, in real time: people think, chat, back each other and wander off."""

import asyncio
import random
from collections import Counter

from cogs.screens.buttons import ButtonId
from tests.faults.players import Players
from tests.loopback import Guild, Loopback, Member, Message

PEOPLE = 5
TABLES_A_SERVER = 4
LANGUAGES = ("en-US", "de")
SECONDS_A_TAP = 6
SECONDS_A_CHAT_MESSAGE = 10
SLOW_TURNS, SLOW_SECONDS = 0.2, 35
# Short enough for several to end while it is measured.
GAMES = (("golf", {"holes": 2}), ("braindamage", {"hands_per_dealer": 2}))


class Evening:
    def __init__(self, server: Loopback) -> None:
        self.server = server
        self.tables: list[Players] = []
        self.counts: Counter[str] = Counter()
        self.latencies: list[float] = []

    async def sit_down(self, tables: int) -> None:
        """Each table is then at a random point of its match."""
        guilds = [self.server.add_guild() for _ in range(0, tables, TABLES_A_SERVER)]
        seating = (self._seat(guilds[n // TABLES_A_SERVER], n) for n in range(tables))
        self.tables = await asyncio.gather(*seating)

    def start(self, group: asyncio.TaskGroup) -> list[asyncio.Task[None]]:
        return [
            group.create_task(pastime(table, random.Random(number)))
            for number, table in enumerate(self.tables)
            for pastime in (self._play, self._chat, self._watch)
        ]

    async def _seat(self, guild: Guild, number: int) -> Players:
        (game, options), language = GAMES[number % 2], LANGUAGES[number // 2 % 2]
        table = await Players.sit_down(
            guild.add_channel(),
            game,
            people=PEOPLE,
            seed=number,
            begin=False,
            tips=False,
            computers=1,
            language=language,
            **options,
        )
        for member in table.members:
            member.locale = language
        await table.press(table.host, "begin").interaction
        await table.play(random.Random(number).randint(1, 60 if game == "golf" else 40))
        return table

    async def _play(self, table: Players, chance: random.Random) -> None:
        last_up = None
        while True:
            choice = table.choose()
            if choice is None or choice[2].verb == "skip":
                last_up = None if table.whose_turn() is not last_up else last_up
                await asyncio.sleep(0.5)
                continue
            member, _, button = choice
            is_slow = (
                member is not last_up and button.verb != "again" and chance.random() < SLOW_TURNS
            )
            last_up = member
            self.counts["slow turns"] += is_slow
            await asyncio.sleep(
                SLOW_SECONDS if is_slow else SECONDS_A_TAP * (0.5 + chance.random())
            )
            if button.verb == "again" and table.button("recap"):
                self.counts["recaps"] += 1
                await table.press(member, "recap").interaction
                await asyncio.sleep(SECONDS_A_TAP)
            await self._tap(table, *choice)

    async def _tap(
        self, table: Players, member: Member, message: Message, button: ButtonId
    ) -> None:
        # The board may have moved down meanwhile.
        shown = table.channel.messages.get(message.id) if message.ephemeral else table.board
        if shown:
            step = table.take(member, shown, button)
            answer = await step.interaction.outcome()
            self.latencies.append(answer.latency if answer else float("inf"))
            self.counts["moves"] += step.is_move and step.accepted
            await asyncio.sleep(0.5)

    async def _chat(self, table: Players, chance: random.Random) -> None:
        await asyncio.sleep(chance.uniform(0, 6 * SECONDS_A_CHAT_MESSAGE))
        while True:
            chance.choice(table.members).say(table.channel, "ha")
            await asyncio.sleep(SECONDS_A_CHAT_MESSAGE)

    async def _watch(self, table: Players, chance: random.Random) -> None:
        """In each hand, two people try to back a side."""
        backed = None
        while True:
            await asyncio.sleep(2)
            button = table.button("side")
            if button and (hand := (button.game_number, button.argument)) != backed:
                backed, up = hand, table.whose_turn()
                for member in chance.sample([m for m in table.members if m is not up], 2):
                    self.counts["backing taps"] += 1
                    table.press(member, "side")

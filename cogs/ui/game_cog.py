"""What every game's cog shares: `start`, `rules`, and the path from a command to a move."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, ClassVar

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.drinks.people import preferences
from bot.games.contract import MAX_PLAYERS
from bot.games.display import stacked
from bot.games.events import Refusal
from bot.games.registry import AnyGame
from bot.languages import N_, _
from bot.tables.model import Choices, Setup, Table
from bot.tables.play import MAX_HOLES
from bot.tables.service import MatchUnderWay
from bot.tables.stored import house_rules
from bot.tables.stored.house_rules import LONGEST_TURN_SECONDS
from cogs.delivery.answers import Answer, Page, TheBoard
from cogs.delivery.tap import Tap
from cogs.screens import private_layout, rules_layout
from cogs.screens.buttons import close_button, table_button
from cogs.screens.components import row, say
from cogs.screens.phrases import worded
from cogs.ui import access, moves
from cogs.ui.options import LANGUAGE_CHOICES, Option, command_with_options, rule_options
from cogs.ui.room import Room
from cogs.ui.translator import described

_WELCOME_SECONDS = 180
_HOLES = Option("holes", N_("How many to play; otherwise you're asked after each"), (1, MAX_HOLES))
_COMPUTERS = Option("computers", N_("Computer players to seat"), (0, MAX_PLAYERS - 1))
_TIMER = Option(
    "timer",
    N_("Seconds for each decision, from 15; 0 for no timer"),
    (0, LONGEST_TURN_SECONDS),
)
_POINTS_ONLY = Option("points_only", N_("Nobody drinks at this table"))
_LANGUAGE = Option("language", N_("The language of the board"), choices=LANGUAGE_CHOICES)


class GameCog(commands.GroupCog):
    game: ClassVar[AnyGame]

    def __init__(self, room: Room) -> None:
        self.room = room
        own = [_HOLES] if self.game.hole_result else []
        own += [_COMPUTERS, _TIMER, _POINTS_ONLY, _LANGUAGE]
        # A house rule keeps its name, even if a table's option has since been given the same one.
        self._rule_names = {rule.name for rule in self.game.house_rules}
        self._options = rule_options(self.game) + [o for o in own if o.name not in self._rule_names]
        room.buttons[f"start-{self.game.key}"] = self._start_instead
        start = command_with_options(
            "start",
            described(N_("Open a {game} table in this channel"), game=self.game.title),
            self._options,
            lambda interaction, given: room.command(interaction, self._start, given),
        )
        assert self.app_command
        self.app_command.add_command(start)

    @app_commands.command(description=N_("How to play, with this table's house rules"))
    async def rules(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, partial(show_rules, self.room), self.game)

    async def move(
        self,
        interaction: discord.Interaction,
        verb: str,
        argument: int | None = None,
        *,
        first: tuple[str, int] | None = None,
    ) -> None:
        asked = [*filter(None, [first]), (verb, argument)]
        await self.room.command(interaction, self._play, partial(moves.make_move, asked=asked))

    async def show_hand(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._play, moves.show_hand)

    async def _play(self, tap: Tap, handler: Callable[[Room, Tap], Awaitable[Answer]]) -> Answer:
        if (playing := self.room.table(tap).game) is not self.game:
            words = N_("This table is playing {game}. Use {command} commands.")
            raise Refusal(_(words, game=playing.title, command=f"`/{playing.key}`"))
        return await handler(self.room, tap)

    async def _start(self, tap: Tap, given: dict[str, Any]) -> Answer:
        try:
            return await self._open(tap, given)
        except MatchUnderWay as question:
            values = ",".join(option.packed(given.get(option.name)) for option in self._options)
            table, verb = self.room.table(tap), f"start-{self.game.key}"
            end = table_button(
                table, _("End it and start"), verb, ButtonStyle.danger, argument=values
            )
            return Page(say(worded(question.what), row(end, close_button(_("Keep playing")))))

    async def _start_instead(self, tap: Tap) -> Answer:
        assert tap.button
        given = {
            option.name: option.unpacked(value)
            for option, value in zip(self._options, tap.argument.split(","), strict=False)
            if value
        }
        return await self._open(tap, given, replacing=tap.button.table_id)

    async def _open(self, tap: Tap, given: dict[str, Any], replacing: int | None = None) -> Answer:
        await access.require_room_for_a_board(tap)
        room = self.room
        known = await preferences(room.db, tap.guild_id, tap.actor.id)
        own = dict(given)
        rules = {name: own.pop(name) for name in given if name in self._rule_names}
        timer = house_rules.checked_timer(own["timer"]) if "timer" in own else None
        setup = Setup(
            self.game.key,
            holes=own.get("holes"),
            points_only=own.get("points_only", False),
            choices=Choices({self.game.key: rules}, timer, own.get("language")),
        )
        table = Table.opened(
            table_id=tap.id,
            guild_id=tap.guild_id,
            channel_id=tap.channel_id,
            setup=setup,
            host=tap.actor,
            now=room.tables.now(),
        )
        server = await room.server_rules(tap)
        await room.tables.open(table, tap.actor, server, own.get("computers", 0), replacing)
        return TheBoard(then=None if known.welcomed else welcome(room, tap))


def welcome(room: Room, tap: Tap, first_words: str = "") -> Page:
    page = private_layout.welcome(stacked(first_words, room.dry_spell(tap)))
    return Page(page, _WELCOME_SECONDS, partial(_is_at, tap.actor.id))


def _is_at(user_id: int, table: Table | None) -> bool:
    return table is not None and any(p.id == user_id for p in (*table.seated, *table.line))


async def show_rules(room: Room, tap: Tap, game: AnyGame) -> Answer:
    table = room.tables.at(tap.channel_id)
    if table and table.game is game:
        return Page(
            rules_layout.how_to_play(game, _("At this table"), rules_layout.table_rules(table))
        )
    saved = (await room.server_rules(tap)).rules_for(game, {})
    heading = _("House rules for {command}", command=f"`/{game.key} start`")
    return Page(rules_layout.how_to_play(game, heading, game.describe_rules(saved)))


async def show_fine_print(room: Room, tap: Tap, game: AnyGame) -> Answer:
    table = room.tables.at(tap.channel_id)
    if table and table.game is game:
        return Page(rules_layout.fine_print(game, table.setup.rules, table.setup.turn_seconds))
    server = await room.server_rules(tap)
    return Page(rules_layout.fine_print(game, server.rules_for(game, {}), server.turn_seconds))

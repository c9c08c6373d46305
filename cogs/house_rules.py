"""/houserules"""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.games.display import bold, stacked
from bot.games.events import Refusal
from bot.games.registry import GAMES, AnyGame
from bot.languages import N_, _, ngettext
from bot.languages.catalogues import LANGUAGES, supported
from bot.storage.database import Statement
from bot.tables.changes.excusing import make_points_only
from bot.tables.changes.settings import follow_server
from bot.tables.stored import house_rules
from bot.tables.stored.house_rules import LONGEST_TURN_SECONDS, save, save_for
from cogs.delivery.answers import Answer, Page
from cogs.delivery.tap import Tap
from cogs.screens.buttons import close_button
from cogs.screens.components import row, say
from cogs.screens.phrases import AWAITS_MODERATOR
from cogs.screens.rules_layout import rule_list
from cogs.ui.options import LANGUAGE_CHOICES, command_with_options, rule_options
from cogs.ui.room import Room
from cogs.ui.translator import described

_Writes = Callable[[int], list[Statement]]
"""For a server's id."""

_NEXT_TABLE = N_("Saved for new tables. An open table keeps what it has.")
_NEXT_LOBBY = N_(
    "Saved for open lobbies, and each table's next one (**Settings**), unless its host chose"
    " otherwise."
)
_NEXT_GAME = N_("Saved for each table's next match or game, unless its host chose otherwise.")
_OVERRIDES = N_("Options on `start` override the timer and the games' rules.")
_AT_ONE_TABLE = N_("For one table, give it as an option to `start`.")
_OPENERS = app_commands.Choice(name=N_("The language of whoever opens the table"), value="auto")


class HouseRulesCog(
    commands.GroupCog, group_name="houserules", group_description=N_("This server's saved defaults")
):
    def __init__(self, room: Room) -> None:
        self.room = room
        assert self.app_command
        for game in GAMES.values():
            if not game.house_rules:
                continue
            description = described(
                N_("Manage Server: save house rules for {game}"), game=game.title
            )
            run = partial(self._save_game, game)
            self.app_command.add_command(
                command_with_options(game.key, description, rule_options(game), run)
            )

    @app_commands.command(description=N_("See this server's house rules"))
    async def show(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._show)

    @app_commands.command(description=N_("Manage Server: set the time for each decision"))
    @app_commands.describe(seconds=N_("From 15, or 0 for no timer"))
    async def timer(
        self,
        interaction: discord.Interaction,
        seconds: app_commands.Range[int, 0, LONGEST_TURN_SECONDS],
    ) -> None:
        await self.room.command(interaction, self._change, partial(save, "turn_seconds", seconds))

    @app_commands.command(description=N_("Manage Server: set everyone's limit for a night"))
    @app_commands.describe(sips=N_("The most sips anyone is given in 12 hours"))
    async def limit(
        self, interaction: discord.Interaction, sips: app_commands.Range[int, 0, 1000]
    ) -> None:
        instead = N_("`/drinks limit` sets a lower one for yourself.")
        saved, limit = N_("Saved, from the next drink on."), partial(save, "sip_limit", sips)
        await self.room.command(interaction, self._change, limit, saved, instead)

    @app_commands.command(description=N_("Manage Server: have everyone play for points"))
    @app_commands.describe(on=N_("True for points only"))
    async def points_only(self, interaction: discord.Interaction, on: bool) -> None:
        saved = N_("Saved. No more drinks from here on.") if on else _NEXT_TABLE
        await self.room.command(
            interaction, self._change, partial(house_rules.save_points_only, on), saved
        )

    @app_commands.command(description=N_("Manage Server: set the language of tables"))
    @app_commands.describe(language=N_("For all that is public. Private messages follow your own"))
    @app_commands.choices(language=[*LANGUAGE_CHOICES, _OPENERS])
    async def language(self, interaction: discord.Interaction, language: str) -> None:
        value = None if language == _OPENERS.value else language
        await self.room.command(
            interaction, self._change, partial(save, "language", value), _NEXT_GAME
        )

    @app_commands.command(description=N_("Manage Server: go back to the standard rules"))
    async def reset(self, interaction: discord.Interaction) -> None:
        saved = N_("Reset. The limit applies from the next drink, and the rest in lobbies.")
        instead = N_("For one table, give the rules as options to `start`.")
        await self.room.command(interaction, self._change, house_rules.reset, saved, instead)

    async def _save_game(
        self, game: AnyGame, interaction: discord.Interaction, chosen: dict[str, int]
    ) -> None:
        if chosen:
            await self.room.command(interaction, self._change, partial(save_for, game, chosen))
        else:
            await self.room.command(interaction, self._show, N_("Add an option to change a rule."))

    async def _change(
        self, tap: Tap, writes: _Writes, saved: str = _NEXT_LOBBY, instead: str = _AT_ONE_TABLE
    ) -> Answer:
        if not tap.manages_server:
            raise Refusal(_("Saving house rules takes **Manage Server**.") + f" {_(instead)}")
        await self.room.db.write(writes(tap.guild_id))
        if (server := await self.room.server_rules(tap)).points_only:
            await self.room.tables.act_in_server(tap.guild_id, make_points_only)
        await self.room.tables.act_in_server(tap.guild_id, partial(follow_server, server=server))
        return await self._show(tap, saved)

    async def _show(self, tap: Tap, note: str = "") -> Answer:
        server = await self.room.server_rules(tap)
        most = ngettext(
            "Up to {count} sip in 12 hours", "Up to {count} sips in 12 hours", server.sip_limit
        )
        language = LANGUAGES[supported(server.language)] if server.language else _(_OPENERS.name)
        timer = house_rules.describe_timer(server.turn_seconds)
        sections = {
            _("Every table"): [timer, _("Points only") if server.points_only else most, language]
        }
        for game in GAMES.values():
            sections[game.title] = game.describe_rules(server.rules_for(game, {}))
        parts = [rule_list(name, lines) for name, lines in sections.items()]
        held = bold(_(AWAITS_MODERATOR)) if server.awaits_moderator else ""
        page = stacked("### " + _("House rules"), _(note or _OVERRIDES), held, *parts)
        return Page(say(page, row(close_button())))

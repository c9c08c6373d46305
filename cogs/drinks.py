"""/drinks"""

from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.drinks import ledger, limits, people, standings
from bot.drinks.export import Request, export_files
from bot.drinks.standings import Measure, Period
from bot.games.events import Refusal
from bot.games.registry import GAMES
from bot.languages import N_, _, ngettext
from bot.tables import erasing
from bot.tables.changes import excusing
from bot.tables.draft import Draft
from bot.tables.model import Phase
from bot.tables.service import NoTable
from cogs.delivery.answers import Answer, Page, Words
from cogs.delivery.tap import Tap
from cogs.screens import data_layout, names, stats_layout
from cogs.screens.buttons import close_button
from cogs.screens.components import Message, Upload, row, say
from cogs.screens.tab_layout import Query
from cogs.ui import tips
from cogs.ui.rankings import Rankings
from cogs.ui.room import Room
from cogs.ui.throttle import Throttle

# Discord's limit is for each file, and a whole request may be 25 MiB.
_REQUEST_BYTES = 25 * 2**20 - 2**16
_GAME_CHOICES = [app_commands.Choice(name=game.title, value=game.key) for game in GAMES.values()]
# Translators: the choices of `/drinks leaderboard`.
_CHOICES = (N_("tonight"), N_("week"), N_("month"), N_("all"), N_("sips"), N_("wins"), N_("games"))


class DrinksCog(commands.GroupCog, group_name="drinks", group_description=N_("The tab")):
    def __init__(self, room: Room) -> None:
        self.room = room
        self._exports = Throttle(room.tables.now)
        self._rankings = rankings = Rankings(room)
        room.buttons |= {
            "leaderboard": lambda tap: rankings.leaderboard(
                tap, Query("tonight", None, "sips", 0, tap.actor.id)
            ),
            "standings": rankings.turn_page,
            stats_layout.SHARE: rankings.share_stats,
            "stats": lambda tap: rankings.stats(tap, tap.actor.id, tap.actor.name),
            "sober": lambda tap: self._sober(tap, tap.argument == "on"),
            "tips": lambda tap: tips.switch(room, tap, tap.argument == "on"),
            "recap": rankings.recap,
            "pass": self._pass,
            "no-limit": lambda tap: self._limit(tap, None),
            "forget": self._forget,
        }

    @app_commands.command(description=N_("Show this server's leaderboard"))
    @app_commands.describe(
        period=N_("Tonight is the last 12 hours; all time by default"),
        game=N_("Just one game"),
        by=N_("sips: the tab, by default; wins: holes and hands; games: matches and whole games"),
    )
    @app_commands.choices(game=_GAME_CHOICES)
    async def leaderboard(
        self,
        interaction: discord.Interaction,
        period: Period = "all",
        game: str | None = None,
        by: Measure = "sips",
    ) -> None:
        query = Query(period, game, by, 0, interaction.user.id)
        await self.room.command(interaction, self._rankings.leaderboard, query)

    @app_commands.command(description=N_("Show the night's champion, standings and awards"))
    @app_commands.describe(ago=N_("1 is the one before the last"))
    async def recap(
        self, interaction: discord.Interaction, ago: app_commands.Range[int, 0, 100_000] = 0
    ) -> None:
        await self.room.command(interaction, self._rankings.recap, ago)

    @app_commands.command(description=N_("Show who has won most nights, and the latest nights"))
    async def champions(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._rankings.champions)

    @app_commands.command(description=N_("Games, wins, badges and more, in this server"))
    @app_commands.describe(member=N_("Whose stats; yours by default"))
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        person = member or interaction.user
        name = names.clean(person.display_name, person.name)
        await self.room.command(interaction, self._rankings.stats, person.id, name)

    @app_commands.command(description=N_("Play for points instead of sips; nobody is told why"))
    @app_commands.describe(on=N_("True for points, False for sips"))
    async def sober(self, interaction: discord.Interaction, on: bool) -> None:
        await self.room.command(interaction, self._sober, on)

    @app_commands.command(description=N_("Set your own limit for a night; past it you get points"))
    @app_commands.describe(sips=N_("The most sips in 12 hours; leave it out to see or clear yours"))
    async def limit(
        self, interaction: discord.Interaction, sips: app_commands.Range[int, 0, 1000] | None = None
    ) -> None:
        handler = self._show_limit if sips is None else partial(self._limit, sips=sips)
        await self.room.command(interaction, handler)

    @app_commands.command(
        name="tips", description=N_("Turn the games' tips for newcomers on or off")
    )
    @app_commands.describe(on=N_("True for tips, False for none"))
    async def tips_(self, interaction: discord.Interaction, on: bool) -> None:
        await self.room.command(interaction, partial(tips.switch, self.room), on)

    @app_commands.command(name="pass", description=N_("Skip your latest drink; no reason needed"))
    async def pass_(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._pass)

    @app_commands.command(description=N_("Manage Server: take someone off the leaderboards"))
    @app_commands.describe(member=N_("For someone who left the server, paste their user id"))
    async def remove(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self.room.command(interaction, self._remove, member.id)

    @app_commands.command(
        description=N_("Get your tab and stats as CSV and Excel; with Manage Server, everyone's")
    )
    async def export(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._export)

    @app_commands.command(description=N_("Delete everything stored about you"))
    async def forget(self, interaction: discord.Interaction) -> None:
        await self.room.page(interaction, data_layout.confirm_forget)

    @app_commands.command(description=N_("What is stored, and where to report a problem"))
    async def privacy(self, interaction: discord.Interaction) -> None:
        await self.room.page(
            interaction, lambda: data_layout.privacy(_operator(interaction.client))
        )

    async def _sober(self, tap: Tap, on: bool) -> Answer:
        actor = tap.actor
        await self.room.db.write(people.play_for_points(tap.guild_id, actor.id, actor.name, on))
        if on:
            await self._excuse(tap)
        server = await self.room.server_rules(tap)
        table = self.room.tables.at(tap.channel_id)
        night = await self._night(tap)
        if on:
            words = _(
                "You're playing for points, here and in any other server. Same game, same"
                " leaderboard."
            )
        elif server.points_only or server.awaits_moderator:
            words = _(
                "Saved, but everyone in this server plays for points, so nothing changes yet."
            )
        elif table and table.setup.points_only:
            words = _("Saved for other tables. Everyone at this one plays for points.")
        elif dry := self.room.dry_spell(tap):
            words = dry
        elif night and not night.left:
            words = _("Saved, but you're at tonight's limit, so it stays points for now.")
        else:
            words = _("You're back on sips in this server. `/drinks sober` switches any time.")
        return Words(words)

    async def _night(self, tap: Tap) -> limits.Allowance | None:
        return (await self.room.tables.allowances(tap.guild_id, [tap.actor.id])).get(tap.actor.id)

    async def _limit(self, tap: Tap, sips: int | None) -> Answer:
        actor = tap.actor
        await self.room.db.write([people.limit_sips(tap.guild_id, actor.id, actor.name, sips)])
        if (night := await self._night(tap)) and not night.left:
            await self._excuse(tap)
        return await self._show_limit(tap)

    async def _show_limit(self, tap: Tap) -> Answer:
        own = (await people.preferences(self.room.db, tap.guild_id, tap.actor.id)).sip_limit
        server = await self.room.server_rules(tap)
        page = data_layout.limit(
            own, server.sip_limit, await self._night(tap), self.room.tables.now()
        )
        return Page(page)

    async def _pass(self, tap: Tap) -> Answer:
        room, tables = self.room, self.room.tables
        table_id = tap.button.table_id if tap.button else None
        async with tables.lock("pass", tap.guild_id, tap.actor.id):
            place = (room.db, tap.guild_id, tap.actor.id, tables.now(), table_id)
            drink = await ledger.latest_drink(*place)
            if drink and drink.passed:
                raise Refusal("You've skipped your latest drink. There's nothing more to drink.")
            if drink is None or not drink.sips:
                raise Refusal(excusing.NOTHING_TO_PASS)
            struck = drink.sips

            def pass_on(draft: Draft) -> None:
                nonlocal struck
                struck = excusing.pass_on(draft, drink)

            if table := next((t for t in tables.all() if t.id == drink.table_id), None):
                # With no actor, the board is redrawn even if it is in another channel.
                await tables.act(table.channel_id, None, pass_on)
            else:
                await room.db.write([ledger.to_points(drink.table_id, drink.serial, drink.sips)])
        return Words(data_layout.passed(drink, struck))

    async def _remove(self, tap: Tap, user_id: int) -> Answer:
        if not tap.manages_server:
            raise Refusal("That takes **Manage Server**. To erase yourself, use `/drinks forget`.")
        if not (await standings.card(self.room.db, tap.guild_id, user_id)).by_game:
            raise Refusal("They're on no leaderboard in this server. Check who you chose.")
        await self.room.db.write([people.unlist(tap.guild_id, user_id)])
        words = _("They're off the leaderboards until they play again. Their rows stay.")
        return Page(say(words))

    async def _excuse(self, tap: Tap) -> None:
        """From any count-off that they are in, in whichever server."""
        excuse = partial(excusing.excuse_from_count, player_id=tap.actor.id)
        for table in self.room.tables.all():
            if table.phase is Phase.COUNTING and table.find(tap.actor.id):
                with suppress(NoTable):
                    await self.room.tables.act(table.channel_id, None, excuse)

    async def _export(self, tap: Tap) -> Answer:
        self._exports.require(tap.actor.id)
        unfinished = await self._rankings.night_being_played(tap.guild_id)
        asked = Request(tap.guild_id, tap.actor.id, tap.manages_server, unfinished)
        sizes = tap.interaction.filesize_limit, _REQUEST_BYTES
        tab, stats, workbook = await export_files(self.room.db, asked, *sizes)
        if tab is None:
            raise Refusal("The tab is too large for Discord. Ask whoever runs the bot for a copy.")
        if not asked.is_for_everyone:
            words = ngettext("Your tab: {count} row.", "Your tab: {count} rows.", tab.rows)
        else:
            words = ngettext(
                "This server’s tab: {count} row.", "This server’s tab: {count} rows.", tab.rows
            )
        if stats is None:
            words += " " + _("The stats don't fit beside it. Ask whoever runs the bot for a copy.")
        if workbook is None:
            words += " " + _("The Excel file is too large for Discord.")
        files = (tab, stats if stats and stats.rows else None, workbook)
        uploads = tuple(Upload(file.filename, file.data) for file in files if file)
        return Page(Message((row(close_button()),), words, uploads))

    async def _forget(self, tap: Tap) -> Answer:
        await erasing.forget_person(self.room.tables, tap.actor.id)
        (await self.room.learners.of(tap.actor.id)).had.clear()
        done = _("Done. Everything about you is deleted.")
        return Page(say(f"{done} {self.room.dry_spell(tap)}"), is_nameless=True)


def _operator(client: discord.Client) -> str:
    application = client.application
    if application is None:
        return _("see my profile")
    return names.escape(application.team.name if application.team else application.owner.name)

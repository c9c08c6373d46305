"""/drinks"""

from functools import partial

import discord
from discord import ButtonStyle, app_commands
from discord.ext import commands

from bot.drinks import ledger, people, standings
from bot.drinks.export import export_ledger, export_stats
from bot.drinks.standings import Measure, Period
from bot.games.display import counted
from bot.games.events import Refusal
from bot.games.registry import GAMES
from bot.tables import erasing
from bot.tables.changes import excusing
from bot.tables.draft import Draft
from bot.tables.stored import house_rules, records
from cogs.delivery.tap import Tap
from cogs.screens import names
from cogs.screens.buttons import close_button, plain_button
from cogs.screens.components import Message, Upload, row, say
from cogs.screens.tab_layout import Query
from cogs.ui.rankings import Rankings
from cogs.ui.room import CONFIRMATION_SECONDS, Room
from cogs.ui.throttle import Throttle

_GAME_CHOICES = [app_commands.Choice(name=game.title, value=game.key) for game in GAMES.values()]
_PRIVACY = f"""\
### What I store
For each server you play in:
- your Discord id and display name
- your sips, points, results, badges and other stats
- your limit, and whether you play for points
- games in progress, and game records for {records.KEEP_DAYS} days

I never read what you write in chat, and never note why sips became points. No server sees \
another's data, and a server's data goes when I'm removed from it.

`/drinks export` gives you your rows. `/drinks forget` deletes all of the above.
To report a problem, contact whoever runs this bot: {{operator}}."""


class DrinksCog(commands.GroupCog, group_name="drinks", group_description="The tab"):
    def __init__(self, room: Room) -> None:
        self.room = room
        self._exports = Throttle(room.tables.now, "exports")
        self._rankings = rankings = Rankings(room)
        room.buttons |= {
            "leaderboard": lambda tap: rankings.leaderboard(
                tap, Query("tonight", None, "sips", 0, tap.actor.id)
            ),
            "standings": lambda tap: rankings.leaderboard(
                tap, Query.parse(tap.argument), in_place=True
            ),
            "stats": lambda tap: rankings.stats(tap, tap.actor.id, tap.actor.name),
            "sober": lambda tap: self._sober(tap, tap.argument == "on"),
            "recap": rankings.recap,
            "pass": self._pass,
            "no-limit": lambda tap: self._limit(tap, None),
            "forget": self._forget,
        }

    @app_commands.command(description="Show this server's leaderboard")
    @app_commands.describe(
        period="Tonight is the last 12 hours; all time by default",
        game="Just one game",
        by="sips: the tab, by default; wins: holes and hands; games: matches and whole games",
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

    @app_commands.command(description="Show the night's champion, standings and awards")
    async def recap(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._rankings.recap)

    @app_commands.command(description="Games, wins, badges and more, in this server")
    @app_commands.describe(member="Whose stats; yours by default")
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        person = member or interaction.user
        await self.room.command(
            interaction,
            self._rankings.stats,
            person.id,
            names.clean(person.display_name, person.name),
        )

    @app_commands.command(description="Play for points instead of sips; nobody is told why")
    @app_commands.describe(on="True for points, False for sips")
    async def sober(self, interaction: discord.Interaction, on: bool) -> None:
        await self.room.command(interaction, self._sober, on)

    @app_commands.command(description="Set your own limit for a night; past it you get points")
    @app_commands.describe(sips="The most sips in 12 hours; leave it out to see or clear yours")
    async def limit(
        self, interaction: discord.Interaction, sips: app_commands.Range[int, 0, 1000] | None = None
    ) -> None:
        handler = self._show_limit if sips is None else partial(self._limit, sips=sips)
        await self.room.command(interaction, handler)

    @app_commands.command(name="pass", description="Skip your latest drink; no reason needed")
    async def pass_(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._pass)

    @app_commands.command(description="Manage Server: take someone off the leaderboards")
    @app_commands.describe(member="For someone who left the server, paste their user id")
    async def remove(self, interaction: discord.Interaction, member: discord.User) -> None:
        await self.room.command(interaction, self._remove, member.id)

    @app_commands.command(
        description="Get your tab and stats as CSV; with Manage Server, everyone's"
    )
    async def export(self, interaction: discord.Interaction) -> None:
        await self.room.command(interaction, self._export)

    @app_commands.command(description="Delete everything stored about you")
    async def forget(self, interaction: discord.Interaction) -> None:
        question = say(
            "Delete your tab, stats, badges and settings in **every** server, and take your"
            " name out of all game records? You also leave any table you're at. There's no undo.",
            row(
                plain_button("Yes, forget me", "forget", style=ButtonStyle.danger),
                plain_button("Cancel", "dismiss"),
            ),
        )
        await self.room.command(interaction, self.room.notify, question)

    @app_commands.command(description="What is stored, and where to report a problem")
    async def privacy(self, interaction: discord.Interaction) -> None:
        page = _PRIVACY.format(operator=_operator(interaction.client))
        await self.room.command(interaction, self.room.notify, say(page, row(close_button())))

    async def _sober(self, tap: Tap, on: bool) -> None:
        actor = tap.actor
        await self.room.db.write([people.play_for_points(tap.guild_id, actor.id, actor.name, on)])
        if on:
            await self._excuse(tap)
        server = await house_rules.server_rules(self.room.db, tap.guild_id)
        table = self.room.tables.at(tap.channel_id)
        night = await self._night(tap)
        if on:
            words = "You're playing for points in this server. Same game, same leaderboard."
        elif server.points_only:
            words = "Saved, but everyone in this server plays for points, so nothing changes yet."
        elif table and table.points_only:
            words = "Saved for other tables. Everyone at this one plays for points."
        elif night and not night.left:
            words = "Saved, but you're at tonight's limit, so it stays points for now."
        else:
            words = "You're back on sips in this server. `/drinks sober` switches any time."
        await self.room.tell(tap, words, CONFIRMATION_SECONDS)

    async def _night(self, tap: Tap) -> ledger.Night | None:
        user_id, now = tap.actor.id, self.room.tables.now()
        return (await ledger.nights(self.room.db, tap.guild_id, [user_id], now)).get(user_id)

    async def _limit(self, tap: Tap, sips: int | None) -> None:
        actor = tap.actor
        await self.room.db.write([people.limit_sips(tap.guild_id, actor.id, actor.name, sips)])
        if (night := await self._night(tap)) and not night.left:
            await self._excuse(tap)
        await self._show_limit(tap)

    async def _show_limit(self, tap: Tap) -> None:
        own = (await people.preferences(self.room.db, tap.guild_id, tap.actor.id)).sip_limit
        server = await house_rules.server_rules(self.room.db, tap.guild_id)
        servers = counted(server.sip_limit, "sip")
        if own is None:
            words = f"You have no limit of your own. This server's is {servers} in 12 hours."
        else:
            words = f"Your limit here is {counted(own, 'sip')} in 12 hours."
            if server.sip_limit < own:
                words += f" This server's limit of {servers} is lower, so that one applies."
        if night := await self._night(tap):
            words += f" You have {night.left} left. Past that, you get penalty points."
        clear = [] if own is None else [plain_button("Clear my limit", "no-limit")]
        await self.room.notify(tap, say(words, row(*clear, close_button())))

    async def _pass(self, tap: Tap) -> None:
        room, tables = self.room, self.room.tables
        table_id = tap.button.table_id if tap.button else None
        async with tables.lock("pass", tap.guild_id, tap.actor.id):
            place = (room.db, tap.guild_id, tap.actor.id, tables.now(), table_id)
            drink = await ledger.latest_drink(*place)
            if drink is None:
                raise Refusal(excusing.NOTHING_TO_PASS)
            struck = drink.sips

            def pass_on(draft: Draft) -> None:
                nonlocal struck
                struck = excusing.pass_on(draft, drink)

            if table := next((t for t in tables.all() if t.id == drink.table_id), None):
                # With no actor, the board is redrawn even if it is in another channel.
                await tables.act(table.channel_id, None, pass_on)
            else:
                await room.db.write([ledger.to_points(drink.id, drink.sips)])
        which = f"{GAMES[drink.game].title}, {drink.reason}, <t:{drink.at:.0f}:R>"
        words = f"Passed ({which}): {counted(struck, 'sip')} less to drink, as penalty points."
        if struck < drink.sips:
            words += f" The count had covered {drink.sips - struck}."
        await room.tell(tap, words, CONFIRMATION_SECONDS)

    async def _remove(self, tap: Tap, user_id: int) -> None:
        if not tap.manages_server:
            raise Refusal("That takes **Manage Server**. To erase yourself, use `/drinks forget`.")
        if not await standings.stats(self.room.db, tap.guild_id, user_id):
            raise Refusal("They're on no leaderboard in this server. Check who you chose.")
        await self.room.db.write([people.unlist(tap.guild_id, user_id)])
        words = "They're off the leaderboards until they play again. Their rows stay."
        await self.room.notify(tap, say(words))

    async def _excuse(self, tap: Tap) -> None:
        excuse = partial(excusing.excuse_from_count, player_id=tap.actor.id)
        await self.room.tables.act_in_server(tap.guild_id, excuse)

    async def _export(self, tap: Tap) -> None:
        self._exports.require(tap.actor.id)
        whose = None if tap.manages_server else tap.actor.id
        size_limit = tap.interaction.filesize_limit
        tab = await export_ledger(self.room.db, tap.guild_id, whose, size_limit)
        room_left = size_limit - len(tab.data) if tab else 0
        stats = tab and await export_stats(self.room.db, tap.guild_id, whose, room_left)
        if tab is None:
            raise Refusal("The tab is too large for Discord. Ask whoever runs the bot for a copy.")
        words = f"{'Your' if whose else 'This server’s'} tab: {counted(tab.rows, 'row')}."
        if stats is None:
            words += " The stats don't fit beside it. Ask whoever runs the bot for a copy."
        files = [tab, stats] if stats and stats.rows else [tab]
        uploads = tuple(Upload(file.filename, file.data) for file in files)
        await self.room.notify(tap, Message(content=words, uploads=uploads))

    async def _forget(self, tap: Tap) -> None:
        await erasing.forget_person(self.room.tables, tap.actor.id)
        await self.room.notify(tap, say("Done. Everything about you is deleted."))


def _operator(client: discord.Client) -> str:
    application = client.application
    if application is None:
        return "see my profile"
    return names.escape(application.team.name if application.team else application.owner.name)

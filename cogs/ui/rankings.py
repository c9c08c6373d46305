"""The leaderboard, stats, recaps and champions, on request."""

from functools import partial

from bot.drinks import nights, people, results, standings
from bot.drinks.standings import Card, Standing
from bot.games.events import Refusal
from bot.games.pictures import Picture
from bot.languages import N_, _, speaking
from cogs.delivery.answers import Answer, Page, Public
from cogs.delivery.tap import Tap
from cogs.screens import recap_layout, stats_layout, tab_layout
from cogs.screens.tab_layout import Query
from cogs.ui.room import Room
from cogs.ui.throttle import Throttle

_RECAP_IN_VIEW_SECONDS = 120
_STILL_PLAYING_SECONDS = 30 * 60
_NO_NIGHT = N_("No game with two people has finished here yet. Play one out, then ask again.")


class Rankings:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._charts = Throttle(room.tables.now)
        self._recaps: dict[int, tuple[Picture, float]] = {}
        """By channel, the one just posted, and when."""

    async def turn_page(self, tap: Tap) -> Answer:
        """Whoever did not ask for this leaderboard gets one of their own, in private."""
        query = Query.parse(tap.argument)
        if query.asker == tap.actor.id and not tap.on_private_message:
            return await self.leaderboard(tap, query, in_place=True)
        query, ranked, note = await self._ranked(
            tap, query._replace(asker=tap.actor.id, language=tap.language)
        )
        return Page(tab_layout.leaderboard(query, ranked, None, note, is_private=True))

    async def leaderboard(self, tap: Tap, query: Query, *, in_place: bool = False) -> Answer:
        language = query.language or await self._room.public_language(tap)
        with speaking(language):
            query, ranked, note = await self._ranked(tap, query._replace(language=language))
            may_paint, why_not = self._may_paint(tap) if ranked else (False, "")
            layout = partial(
                tab_layout.leaderboard, query, ranked, note=f"{note} {why_not}".strip()
            )
            chart = tab_layout.chart(query, ranked) if may_paint else None
            return Public(layout, language, chart, in_place)

    async def _ranked(self, tap: Tap, query: Query) -> tuple[Query, list[Standing], str]:
        db, now = self._room.db, self._room.tables.now()
        ranked = await standings.leaderboard(
            db, tap.guild_id, query.period, query.game, query.by, now
        )
        since = await results.counted_since(db, tap.guild_id) if query.by == "games" else None
        page = max(0, min(query.page, tab_layout.page_count(ranked) - 1))
        return query._replace(page=page), ranked, tab_layout.counted_since(since) if since else ""

    async def stats(self, tap: Tap, user_id: int, name: str) -> Answer:
        card = await self._card(tap, user_id)
        if user_id == tap.actor.id:
            return Page(stats_layout.own(name, card))
        against = await standings.head_to_head(self._room.db, tap.guild_id, tap.actor.id, user_id)
        return Page(stats_layout.of_a_friend(user_id, name, card, *against))

    async def share_stats(self, tap: Tap) -> Answer:
        """Their own card, or how they have done against whoever the button names."""
        db, language = self._room.db, await self._room.public_language(tap)
        if tap.argument:
            other = await people.name_of(db, tap.guild_id, int(tap.argument))
            against = await standings.head_to_head(
                db, tap.guild_id, tap.actor.id, int(tap.argument)
            )
            if other is None or not any(against):
                raise Refusal("You haven't finished ahead of each other yet.")
            return Public(
                lambda picture: stats_layout.head_to_head(tap.actor.name, other, *against), language
            )
        card = await self._card(tap, tap.actor.id)
        return Public(lambda picture: stats_layout.shared(tap.actor.name, card), language)

    async def _card(self, tap: Tap, user_id: int) -> Card:
        unfinished = await self.night_being_played(tap.guild_id)
        return await standings.card(self._room.db, tap.guild_id, user_id, unfinished)

    async def night_being_played(self, guild_id: int) -> int:
        """Its id, or 0. Until its tables rest, the best player only leads."""
        tables, now = self._room.tables, self._room.tables.now()
        dealt = (table for table in tables.in_server(guild_id) if table.so_far.games_dealt)
        if not any(now - table.clock.since < _STILL_PLAYING_SECONDS for table in dealt):
            return 0
        latest = await nights.latest(tables.db, guild_id)
        return latest[0].id if latest and not latest[0].is_over(now) else 0

    async def champions(self, tap: Tap) -> Answer:
        is_playing = bool(await self.night_being_played(tap.guild_id))
        champions = await nights.champions(self._room.db, tap.guild_id, skips_latest=is_playing)
        if not champions.nights and is_playing:
            raise Refusal("The first night is still being played. `/drinks recap` says who leads.")
        if not champions.nights:
            raise Refusal(_NO_NIGHT)
        with speaking(await self._room.public_language(tap)):
            picture = recap_layout.champions_picture(champions)
        layout = partial(recap_layout.champions_message, picture, champions)
        return Public(layout, picture.language, picture if self._may_paint(tap)[0] else None)

    async def recap(self, tap: Tap, ago: int = 0) -> Answer:
        db, now = self._room.db, self._room.tables.now()
        if not (found := await nights.latest(db, tap.guild_id, ago=ago)):
            too_far = N_("This server has no night that far back. Try a lower `ago`.")
            raise Refusal(too_far if ago else _NO_NIGHT)
        recap = await nights.recap(db, tap.guild_id, found[0])
        is_final = found[0].id != await self.night_being_played(tap.guild_id)
        with speaking(await self._room.public_language(tap)):
            picture = recap_layout.picture(recap, is_final=is_final)
        self._recaps = {
            channel_id: posted
            for channel_id, posted in self._recaps.items()
            if 0 <= now - posted[1] < _RECAP_IN_VIEW_SECONDS
        }
        # Everyone taps the button after a match, and one copy is enough.
        if tap.button and picture in self._recaps.get(tap.channel_id, ()):
            raise Refusal("The recap has just been posted. `/drinks recap` posts it again.")
        self._recaps[tap.channel_id] = picture, now
        layout = partial(recap_layout.message, picture, recap)
        return Public(layout, picture.language, picture if self._may_paint(tap)[0] else None)

    def _may_paint(self, tap: Tap) -> tuple[bool, str]:
        """And if not, perhaps why."""
        if not tap.can_attach:
            return False, ""
        try:
            self._charts.require(tap.actor.id)
        except Refusal as refusal:
            return False, _("No chart this time.") + f" {refusal.what}"
        return True, ""

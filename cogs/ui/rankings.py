"""The leaderboard, stats and the recap, on request."""

from bot.drinks import badges, results, standings
from bot.drinks.recap import recap
from bot.games.events import Refusal
from bot.games.pictures import Picture
from bot.languages import _, speaking
from cogs.delivery.tap import Tap
from cogs.screens import recap_layout, tab_layout
from cogs.screens.components import Message, Upload
from cogs.screens.tab_layout import Query
from cogs.ui.room import Room
from cogs.ui.throttle import Throttle

__all__: list[str] = []

_RECAP_IN_VIEW_SECONDS = 120


class Rankings:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._charts = Throttle(room.tables.now, "charts")
        self._recaps: dict[int, tuple[Picture, float]] = {}
        """By channel, the one just posted, and when."""

    async def leaderboard(self, tap: Tap, query: Query, *, in_place: bool = False) -> None:
        query = query._replace(language=query.language or await self._room.public_language(tap))
        with speaking(query.language):
            message = await self._leaderboard(tap, query)
        if not (in_place and await tap.update(message)):
            await tap.public(message)

    async def _leaderboard(self, tap: Tap, query: Query) -> Message:
        db, now = self._room.db, self._room.tables.now()
        ranked = await standings.leaderboard(
            db, tap.guild_id, query.period, query.game, query.by, now
        )
        query = query._replace(page=max(0, min(query.page, tab_layout.page_count(ranked) - 1)))
        chart, note = (
            await self._paint(tap, tab_layout.chart(query, ranked)) if ranked else (None, "")
        )
        if query.by == "games" and (since := await results.counted_since(db, tap.guild_id)):
            note = f"{tab_layout.counted_since(since)} {note}".strip()
        return tab_layout.leaderboard(query, ranked, chart, note)

    async def stats(self, tap: Tap, user_id: int, name: str) -> None:
        db = self._room.db
        held = await badges.held(db, tap.guild_id, [user_id])
        page = tab_layout.stats(
            name,
            await standings.stats(db, tap.guild_id, user_id),
            is_own=user_id == tap.actor.id,
            badges=[badge for key, badge in badges.every_badge().items() if (user_id, key) in held],
            since=await results.counted_since(db, tap.guild_id),
        )
        await self._room.notify(tap, page)

    async def recap(self, tap: Tap) -> None:
        night = await recap(self._room.db, tap.guild_id, now := self._room.tables.now())
        if night is None:
            raise Refusal(
                "No game with two people has finished here in the last 12 hours. Play one out,"
                " then ask again."
            )
        with speaking(await self._room.public_language(tap)):
            picture = recap_layout.picture(night)
        self._recaps = {
            channel_id: posted
            for channel_id, posted in self._recaps.items()
            if 0 <= now - posted[1] < _RECAP_IN_VIEW_SECONDS
        }
        # Everyone taps the button after a match, and one copy is enough.
        if tap.button and picture in self._recaps.get(tap.channel_id, ()):
            raise Refusal("The recap has just been posted. `/drinks recap` posts it again.")
        self._recaps[tap.channel_id] = picture, now
        upload, _why_not = await self._paint(tap, picture)
        with speaking(picture.language):
            await tap.public(recap_layout.message(picture, upload))

    async def _paint(self, tap: Tap, picture: Picture) -> tuple[Upload | None, str]:
        """Or None, and perhaps why."""
        if not tap.can_attach:
            return None, ""
        try:
            self._charts.require(tap.actor.id)
        except Refusal as refusal:
            return None, _("No chart this time.") + f" {refusal.what}"
        return await self._room.stage.painter.paint(picture), ""

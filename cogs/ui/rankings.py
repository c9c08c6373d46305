"""The leaderboard, stats and the recap, on request."""

import logging
from collections.abc import Callable
from functools import partial

from bot.drinks import badges, results, standings
from bot.drinks.recap import recap
from bot.games.events import Refusal
from bot.games.pictures import Picture
from bot.languages import _, speaking
from cogs.delivery.tap import Tap
from cogs.delivery.wire import FAILURES, describe
from cogs.screens import recap_layout, tab_layout
from cogs.screens.components import Message, Upload
from cogs.screens.tab_layout import Query
from cogs.ui.room import Room
from cogs.ui.throttle import Throttle

log = logging.getLogger(__name__)

_RECAP_IN_VIEW_SECONDS = 120


class Rankings:
    def __init__(self, room: Room) -> None:
        self._room = room
        self._charts = Throttle(room.tables.now)
        self._recaps: dict[int, tuple[Picture, float]] = {}
        """By channel, the one just posted, and when."""

    async def leaderboard(self, tap: Tap, query: Query, *, in_place: bool = False) -> None:
        db, now = self._room.db, self._room.tables.now()
        ranked = await standings.leaderboard(
            db, tap.guild_id, query.period, query.game, query.by, now
        )
        query = query._replace(
            page=max(0, min(query.page, tab_layout.page_count(ranked) - 1)),
            language=query.language or await self._room.public_language(tap),
        )
        since = await results.counted_since(db, tap.guild_id) if query.by == "games" else None
        with speaking(query.language):
            may_paint, note = self._may_paint(tap) if ranked else (False, "")
            note = f"{tab_layout.counted_since(since)} {note}".strip() if since else note
            layout = partial(tab_layout.leaderboard, query, ranked, note=note)
            chart = tab_layout.chart(query, ranked) if may_paint else None
            await self._answer(tap, layout, chart, in_place=in_place)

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
        self._room.show(tap, page)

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
        with speaking(picture.language):
            layout = partial(recap_layout.message, picture)
            await self._answer(tap, layout, picture if self._may_paint(tap)[0] else None)

    def _may_paint(self, tap: Tap) -> tuple[bool, str]:
        """And if not, perhaps why."""
        if not tap.can_attach:
            return False, ""
        try:
            self._charts.require(tap.actor.id)
        except Refusal as refusal:
            return False, _("No chart this time.") + f" {refusal.what}"
        return True, ""

    async def _answer(
        self,
        tap: Tap,
        layout: Callable[[Upload | None], Message],
        picture: Picture | None,
        *,
        in_place: bool = False,
    ) -> None:
        """In words first, since a picture's upload can outlast the time for an answer."""
        words = layout(None)
        is_updated = in_place and await tap.update(None if picture else words)
        if not is_updated:
            await tap.public(words)
        if picture:
            try:
                await tap.revise(layout(await self._room.services.painter.paint(picture)))
            except FAILURES as error:
                log.info("No picture in channel %d (%s)", tap.channel_id, describe(error))
                if is_updated:
                    await tap.revise(words)

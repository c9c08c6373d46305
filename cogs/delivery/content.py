"""What a board is to show: the latest table, its picture, and results that stay behind."""

import math
from dataclasses import replace

from bot.games.pictures import Picture
from bot.tables.model import Table
from bot.tables.play import WHO_DRINKS_SECONDS
from bot.tables.service import Change
from cogs.delivery.services import Services
from cogs.screens import board_layout, result_layout
from cogs.screens.components import Message, Upload, digest


class Content:
    def __init__(self, services: Services, table: Table) -> None:
        self._services = services
        self.table = table
        self.keepsakes: list[Table] = []
        """Results that are to stay in the channel, oldest first."""
        self.can_attach = True
        self._picture: Picture | None = None
        self.attached: Upload | None = None
        self._last: tuple[Table | None, object, int] = (None, None, 0)

    @property
    def keepsake(self) -> Table | None:
        return self.keepsakes[0] if self.keepsakes else None

    def follow(self, change: Change) -> None:
        before, after = change.before, change.after
        if after.id != self.table.id:
            after = replace(self.table, closed="replaced")
        elif before and board_layout.turns_page(before, after):
            self.keepsakes.append(before)
        self.table = after

    def take_latest_table(self) -> None:
        """A restart or an outage moves the deadline without any change being made."""
        live = self._services.tables.at(self.table.channel_id)
        if live and live.id == self.table.id:
            self.table = live

    def live(self, unless: int | None) -> tuple[Message, int] | None:
        """With its digest, unless it is that one. Most taps change nothing, and render nothing."""
        table = self.table
        shown = self.attached, bool(self._services.art.backs), self.drinks_on_show()
        if self._last[0] is table and self._last[1:] == (shown, unless):
            return None
        message = self.render(table, self.attached)
        self._last = table, shown, (drawn := digest(message))
        return None if drawn == unless else (message, drawn)

    def turn_page(self, keepsake: Table | None) -> Message | None:
        """The board has a new message. Returns what the old one becomes, if it is to stay."""
        kept = self.render(keepsake, self.attached, retired=True) if keepsake else None
        if keepsake and self.keepsake is keepsake:
            del self.keepsakes[0]
        self._picture = self.attached = None
        return kept

    async def with_new_picture(self) -> Message | None:
        """The board with a picture to upload, if it lacks one."""
        table = self.table
        picture = result_layout.picture(table) if self.can_attach and not self.keepsakes else None
        if picture is None or picture == self._picture:
            return None
        self._picture = picture  # First, so that one which cannot be painted is tried only once.
        upload = await self._services.painter.paint(picture)
        self.attached = None
        return self.render(table, upload)._replace(uploads=(upload,), kept=())

    def on_attached(self, sent: Message, attachment_id: int) -> Message:
        """Returns that message as a later edit would have it."""
        self.attached = sent.uploads[0]._replace(data=b"", id=attachment_id)
        return sent._replace(uploads=(), kept=(self.attached,))

    def render(self, table: Table, shown: Upload | None, *, retired: bool = False) -> Message:
        art, since = self._services.art, self._drinks_since()
        return board_layout.render(table, art, shown, retired=retired, drinks_since=since)

    def drinks_on_show(self) -> list[float]:
        """When each drink that the board may still tell as sips or points was booked."""
        since, bookings = self._drinks_since(), self.table.play.bookings if self.table.play else ()
        return [booking.at for booking in bookings if booking.at > since]

    def seconds_until_it_changes(self) -> float:
        """By itself, when a drink has been on show for long enough."""
        if self.table.closed or not (drinks := self.drinks_on_show()):
            return math.inf
        return min(drinks) - self._drinks_since() + 1

    def _drinks_since(self) -> float:
        if self._services.tasks.closing:
            return math.inf
        return self._services.tables.now() - WHO_DRINKS_SECONDS

"""The recap with which a night's last table closes. It is due on file until Discord has it.

A post whose outcome is lost may have to be repeated, and an edit can be repeated freely. So a
goodbye is posted, and then edited into the recap.
"""

import asyncio
import logging

from bot.drinks import nights
from bot.languages import speaking
from bot.storage.database import Row
from bot.storage.errors import StorageError
from bot.tasks import Reminder
from cogs.delivery.services import Services
from cogs.delivery.wire import FAILURES, describe, retry_seconds, unless_refused
from cogs.screens import recap_layout
from cogs.screens.components import say
from cogs.screens.phrases import why_closed

log = logging.getLogger(__name__)

_DUE = (
    "SELECT guild_id, recap_channel, recap_language, recap_nonce, id, began, ended FROM nights"
    " WHERE recap_nonce IS NOT NULL"
)
_POSTED = "posted-"
"""With a message's id, it takes the place of the nonce."""
_NOTE_POSTED = f"UPDATE nights SET recap_nonce = '{_POSTED}' || ? WHERE recap_nonce = ?"
_DONE = (
    "UPDATE nights SET is_recapped = 1, recap_channel = NULL, recap_language = NULL,"
    " recap_nonce = NULL WHERE id = ?"
)


class ClosingRecaps:
    def __init__(self, services: Services) -> None:
        self._services, self._db = services, services.tables.db
        self._posting = asyncio.Lock()
        self._is_queued = False
        self._in_doubt: set[str] = set()
        self._failures = 0
        self._again = Reminder(services.tasks, self, ClosingRecaps.post)

    def hear_echo(self, nonce: str, message_id: int) -> None:
        """Discord knows a repeated nonce for a few minutes only, and an outage can be longer."""
        if nonce in self._in_doubt:
            self._in_doubt.remove(nonce)
            self._db.write_soon((_NOTE_POSTED, (message_id, nonce)))

    async def post(self) -> None:
        if self._is_queued:  # That one will find all that is due by then.
            return
        self._is_queued = True
        async with self._posting:
            self._is_queued = False
            try:
                for due in await self._db.read(_DUE):
                    if self._services.tables.shards.serves(due[0]):
                        await self._post(due)
                self._failures = 0
            except (*FAILURES, StorageError) as error:
                log.info("A closing recap must wait (%s)", describe(error))
                self._failures += 1
                self._again.within(retry_seconds(error, self._failures))

    async def _post(self, due: Row) -> None:
        guild_id, channel_id, language, nonce, *night = due
        recap = await nights.recap(self._db, guild_id, nights.Night(*night))
        with speaking(language), unless_refused():
            posted = await self._say_goodbye(channel_id, nonce)
            picture = recap_layout.picture(recap, is_final=True)
            # Refused without Attach Files, and then sent in words.
            for upload in (await self._services.painter.paint(picture), None):
                with unless_refused():
                    message = recap_layout.message(picture, recap, upload)
                    await self._services.wire.edit_in_channel(channel_id, posted, message)
                    break
        await self._db.write([(_DONE, (recap.night.id,))])

    async def _say_goodbye(self, channel_id: int, nonce: str) -> int:
        if nonce.startswith(_POSTED):
            return int(nonce.removeprefix(_POSTED))
        self._in_doubt.add(nonce)
        posted = await self._services.wire.post(channel_id, say(why_closed("ended")), nonce)
        self._in_doubt.discard(nonce)
        await self._db.write([(_NOTE_POSTED, (posted, nonce))])
        return posted

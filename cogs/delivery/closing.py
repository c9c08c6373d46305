"""The recap with which a night's last table closes. It is due on file until Discord has it.

A post whose outcome is lost may have to be repeated, and an edit can be repeated freely. So a
goodbye is posted, and then edited into the recap.
"""

from bot.drinks import nights
from bot.languages import speaking
from bot.storage.database import Row
from cogs.delivery.failures import FAILURES, is_refusal, unless_refused
from cogs.delivery.reconciler import AT_ONCE, Again, Reconciler
from cogs.delivery.services import Services
from cogs.screens import recap_layout
from cogs.screens.components import say
from cogs.screens.phrases import why_closed

DUE = (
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


class ClosingRecap(Reconciler):
    def __init__(self, services: Services, due: Row) -> None:
        """`due` is a row of the query of that name."""
        self._guild_id, self._channel_id, self._language, self._nonce, *night = due
        super().__init__(services.tasks, f"The recap in channel {self._channel_id}")
        self._services, self._db = services, services.tables.db
        self._night = nights.Night(*night)
        self._message_id: int | None = None
        if self._nonce.startswith(_POSTED):
            self._message_id = int(self._nonce.removeprefix(_POSTED))
        self._may_attach = True
        self._has_been_shown = False
        self.is_done = False

    def hear_echo(self, nonce: str, message_id: int) -> None:
        """Discord knows a repeated nonce for a few minutes only, and an outage can be longer."""
        if nonce == self._nonce and self._message_id is None:
            self._message_id = message_id
            self._db.write_soon((_NOTE_POSTED, (message_id, nonce)))

    async def step(self) -> Again | None:
        if self.is_done:
            return None
        with speaking(self._language):
            if self._has_been_shown:
                await self._db.write([(_DONE, (self._night.id,))])
                self.is_done = True
            elif self._message_id is None:
                await self._say_goodbye()
            else:
                await self._show(self._message_id)
        return AT_ONCE

    async def _say_goodbye(self) -> None:
        with unless_refused():
            goodbye = say(why_closed("ended"))
            posted = await self._services.channels.post(self._channel_id, goodbye, self._nonce)
            self._message_id = posted
            await self._db.write([(_NOTE_POSTED, (posted, self._nonce))])
            return
        self._has_been_shown = True  # As far as it ever will be.

    async def _show(self, message_id: int) -> None:
        recap = await nights.recap(self._db, self._guild_id, self._night)
        picture = recap_layout.picture(recap, is_final=True)
        upload = await self._services.painter.paint(picture) if self._may_attach else None
        try:
            message = recap_layout.message(picture, recap, upload)
            await self._services.channels.edit(self._channel_id, message_id, message)
        except FAILURES as error:
            if not is_refusal(error):
                raise
            if upload:  # Without Attach Files, it is sent in words.
                self._may_attach = False
                return
        self._has_been_shown = True

"""One interaction, by button or slash command, and the ways to answer it in time."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any, Literal, NamedTuple

import aiohttp
import discord
from discord import InteractionResponseType as Answer

from bot.languages import N_, _, speaking
from bot.languages.catalogues import supported
from bot.tables.model import Actor
from bot.tasks import Tasks
from cogs.delivery.wire import ALREADY_ANSWERED, FAILURES, TOKEN_SECONDS, UNKNOWN_INTERACTION, Wire
from cogs.screens import names
from cogs.screens.buttons import ButtonId
from cogs.screens.components import Message, say

# Discord gives 3 seconds, counted from its own end of the wire.
_PATIENCE_SECONDS = 1.8


class Sent(NamedTuple):
    message_id: int | None
    is_followup: bool = False


class Tap:
    """Slow work is always deferred as a private placeholder.

    Discord fixes a deferred answer's visibility at the deferral, and on a button a plain deferral
    points later edits at the public message. Either could put a hidden card on show.
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        button: ButtonId | None,
        wire: Wire,
        tasks: Tasks,
        now: float,
    ) -> None:
        self.interaction = interaction
        self.button = button
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        user = interaction.user
        moderates = interaction.permissions.manage_messages or interaction.permissions.administrator
        name = names.clean(user.display_name, user.name)
        self.language = supported(interaction.locale.value)
        self.actor = Actor(user.id, name, moderates, interaction.id, self.language)
        self.token_expires_at = now + TOKEN_SECONDS
        source = interaction.message
        self.source_id = source.id if source else None
        self.on_private_message = source is not None and source.flags.ephemeral
        self.has_private_answer = False
        self.is_hasty = False
        """It came so soon after their last tap that it may open something, but not move."""
        self.leaves_the_board = False
        """Its handler has seen to it that the board is drawn later."""
        self.woke_the_table = False
        """Everyone was away, and play went on just because this person showed up."""
        self._wire = wire
        self._state: Literal["waiting", "deferred", "answered"] = "waiting"
        self._attempts = 0
        self._public_id: int | None = None
        self._too_late: discord.HTTPException | None = None
        self._lock = asyncio.Lock()
        self._watchdog = tasks.later(_PATIENCE_SECONDS, self._defer)

    @property
    def token(self) -> str:
        return self.interaction.token

    @property
    def is_waiting(self) -> bool:
        return self._state == "waiting"

    @property
    def is_answered(self) -> bool:
        return self._state == "answered"

    @property
    def argument(self) -> str:
        """What was chosen in a select, or else the button's own argument."""
        data: Any = self.interaction.data
        if "values" in data:
            return str(data["values"][0])
        return self.button.argument if self.button else ""

    @property
    def manages_server(self) -> bool:
        granted = self.interaction.permissions
        return granted.manage_guild or granted.administrator

    @property
    def can_attach(self) -> bool:
        granted = self.interaction.app_permissions
        return granted.attach_files or granted.administrator

    def missing_permissions(self) -> list[str]:
        """What the bot lacks to keep a board in this channel, by Discord's own names."""
        granted = self.interaction.app_permissions
        needed = {N_("View Channel"): granted.view_channel}
        if isinstance(self.interaction.channel, discord.Thread):
            needed[N_("Send Messages in Threads")] = granted.send_messages_in_threads
        else:
            needed[N_("Send Messages")] = granted.send_messages
        return [_(name) for name, has in needed.items() if not has and not granted.administrator]

    async def private(self, message: Message) -> Sent:
        self.has_private_answer = True
        if message.uploads:
            await self._defer()  # An upload can outlast the three seconds.
        async with self._lock:
            if self._state == "waiting":
                return Sent(await self._respond(Answer.channel_message, message, private=True))
            if self._state == "deferred":
                sent = Sent(await self._wire.edit(self.token, None, message))
                self._state = "answered"
                return sent
        return Sent(await self._wire.follow_up(self.token, message, private=True), True)

    async def reply(self, message: Message) -> int | None:
        """Makes a public message the first answer, and returns its id; None if it is too late."""
        async with self._lock:
            if self._state != "waiting":
                return None
            made = await self._respond(Answer.channel_message, message)
            return made or await self._wire.public_original(self.token)

    async def public(self, message: Message) -> None:
        if await self.reply(message):
            return
        deferred = self._state == "deferred"
        if deferred:
            # Otherwise the follow-up would replace the placeholder, and be private too.
            await self._say(N_("Here it comes."))
        self._public_id = await self._wire.follow_up(self.token, message, private=False)
        if deferred:
            with suppress(*FAILURES):
                await self._wire.delete(self.token, None)

    async def revise(self, message: Message) -> None:
        """Edits what `public` or `update` has answered."""
        await self._wire.edit(self.token, self._public_id, message)

    async def update(self, message: Message | None) -> bool:
        """Answers on the tapped message, changing it or not. The token then reaches that message.

        Returns False, having done nothing, when it is too late or nothing was tapped.
        """
        async with self._lock:
            if self._state != "waiting" or self.source_id is None:
                return False
            kind = Answer.message_update if message else Answer.deferred_message_update
            await self._respond(kind, message)
            self.has_private_answer = self.on_private_message and message is not None
            return True

    async def finish(self) -> None:
        """Leaves neither a failed interaction nor a placeholder behind."""
        self._watchdog.cancel()
        if self.is_answered or await self.update(None):
            return
        if self._state == "deferred":
            self._state = "answered"
            await self._wire.delete(self.token, None)
        else:
            await self._say(N_("Done. The board is on its way."))

    async def _say(self, message: str) -> None:
        with speaking(self.language):
            await self.private(say(_(message)))

    async def _defer(self) -> None:
        async with self._lock:
            if self._state == "waiting":
                with suppress(*FAILURES):
                    await self._respond(Answer.deferred_channel_message, None, private=True)
                    self._state = "deferred"

    async def _respond(
        self, kind: Answer, message: Message | None, *, private: bool = False
    ) -> int | None:
        if self._too_late:
            raise self._too_late
        made = None
        self._attempts += 1
        respond = partial(self._wire.respond, self.interaction, kind, message, private=private)
        try:
            try:
                made = await respond()
            except aiohttp.ClientConnectionError:
                made = await respond()
        except discord.HTTPException as error:
            if error.code == UNKNOWN_INTERACTION:
                self._too_late = error
            # A call is repeated after a 5xx or a broken connection, and the first may have landed.
            if error.code != ALREADY_ANSWERED:
                raise
            if self._attempts > 1:
                # What landed may be an earlier, different answer, so the token's target is unknown.
                self._state = "answered"
                raise
        self._state = "answered"
        self._watchdog.cancel()
        return made

"""One interaction, by button or slash command, and the ways to answer it in time."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, Literal

import aiohttp
import discord

from bot.languages import N_, _
from bot.languages.catalogues import supported
from bot.tables.model import Actor
from bot.tasks import Tasks
from cogs.delivery.failures import (
    ALREADY_ANSWERED,
    FAILURES,
    UNKNOWN_INTERACTION,
    error_code,
    in_good_time,
    is_refusal,
)
from cogs.delivery.plain_data import to_edit, to_send
from cogs.delivery.tokens import Token
from cogs.screens import names
from cogs.screens.buttons import ButtonId
from cogs.screens.components import Message

# Discord gives 3 seconds, counted from its own end of the wire.
_PATIENCE_SECONDS = 1.8

_FirstAnswer = Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]


class Tap:
    """Slow work is always deferred as a private placeholder.

    Discord fixes a deferred answer's visibility at the deferral, and on a button a plain deferral
    points later edits at the public message. Either could put a hidden card on show.
    """

    def __init__(self, interaction: discord.Interaction, tasks: Tasks, now: float) -> None:
        self.interaction = interaction
        self.id = interaction.id
        self.token = Token.of(interaction, now)
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.language = supported(interaction.locale.value)
        user, granted = interaction.user, interaction.permissions
        self.actor = Actor(
            id=user.id,
            name=names.clean(user.display_name, user.name),
            is_moderator=granted.manage_messages or granted.administrator,
            tap_id=interaction.id,
            language=self.language,
        )
        self.button = ButtonId.parse(interaction.custom_id or "")
        source = interaction.message
        self.source_id = source.id if source else None
        self.on_private_message = source is not None and source.flags.ephemeral
        self.on_public_message = source is not None and not source.flags.ephemeral
        self.can_update_source = bool(
            source and source.flags.ephemeral and source.flags.components_v2
        )
        self._state: Literal["waiting", "deferred", "answered", "spent"] = "waiting"
        """Spent when its token may reach no message: after a form, or an answer that failed."""
        self._placeholder_id: int | None = None
        self._lock = asyncio.Lock()
        self._watchdog = tasks.later(_PATIENCE_SECONDS, self._defer)

    @property
    def is_waiting(self) -> bool:
        return self._state == "waiting"

    @property
    def is_open(self) -> bool:
        """Whether a private message can still be its first answer."""
        return self._state in ("waiting", "deferred")

    @property
    def is_answered(self) -> bool:
        return self._state == "answered"

    @property
    def argument(self) -> str:
        """What was chosen in a select or typed in a form, or else the button's own argument."""
        data: Any = self.interaction.data
        if "values" in data:
            return str(data["values"][0])
        if "components" in data:  # A form, with its one field.
            return str(data["components"][0]["component"]["value"])
        return self.button.argument if self.button else ""

    @property
    def manages_server(self) -> bool:
        granted = self.interaction.permissions
        return granted.manage_guild or granted.administrator

    @property
    def community_language(self) -> str | None:
        """Any other server says en-US, whatever its people speak."""
        guild, locale = self.interaction.guild, self.interaction.guild_locale
        is_community = guild is not None and "COMMUNITY" in guild.features
        return supported(locale.value) if locale and is_community else None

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
        if isinstance(self.interaction.channel, discord.VoiceChannel | discord.StageChannel):
            needed[N_("Connect")] = granted.connect
        return [_(name) for name, has in needed.items() if not has and not granted.administrator]

    async def private(self, message: Message) -> int | None:
        """Makes it the first answer, and returns its id. For a tap that `is_open`."""
        if message.uploads:
            await self._defer()  # An upload can outlast the three seconds.
        async with self._lock:
            if self._state == "waiting":
                send = self.interaction.response.send_message
                return await self._respond(partial(send, **to_send(message), ephemeral=True))
            if self._state != "deferred":
                return None
            self._state = "answered"
            if not await self._has_a_placeholder():
                return None
            return (await self.token.edit(message)).id

    async def reply(self, message: Message) -> int | None:
        """Makes a public message the first answer, and returns its id; None if it is too late."""
        async with self._lock:
            if self._state != "waiting":
                return None
            send = self.interaction.response.send_message
            made = await self._respond(partial(send, **to_send(message)))
            return made or await self.token.first_answer(private=False)

    async def open_form(self, form: discord.ui.Modal) -> bool:
        """False if it is too late. The token reaches no message afterwards."""
        async with self._lock:
            if self._state != "waiting":
                return False
            await self._respond(partial(self.interaction.response.send_modal, form))
            self._state = "spent"
            return True

    async def update(self, message: Message | None) -> bool:
        """Answers on the tapped message, changing it or not. The token then reaches that message.

        Returns False, having done nothing, when it is too late or nothing was tapped.
        """
        async with self._lock:
            if self._state != "waiting" or self.source_id is None:
                return False
            response = self.interaction.response
            await self._respond(
                partial(response.edit_message, **to_edit(message)) if message else response.defer
            )
            return True

    async def finish(self) -> None:
        """Leaves neither a failed button nor a placeholder behind."""
        with suppress(*FAILURES):
            if not await self.update(None) and self._state == "deferred":
                self._state = "answered"
                if await self._has_a_placeholder():
                    await self.token.delete()
        self._watchdog.cancel()

    async def _defer(self) -> None:
        async with self._lock:
            if self._state != "waiting":
                return
            try:
                defer = self.interaction.response.defer
                self._placeholder_id = await self._respond(
                    partial(defer, ephemeral=True, thinking=True)
                )
            except FAILURES as error:
                if is_refusal(error):
                    return
            self._state = "deferred"

    async def _has_a_placeholder(self) -> bool:
        """If Discord did not confirm the deferral, the token might reach the public board."""
        return bool(self._placeholder_id or await self.token.first_answer(private=True))

    async def _respond(self, call: _FirstAnswer) -> int | None:
        """Returns the id of the message that it made or changed, where Discord says."""
        # After an answer that may have landed, nobody could tell what another one's token reaches.
        self._state, made = "spent", None
        try:
            made = await _despite_a_hang_up(call)
        except discord.HTTPException as error:
            # That code comes to a repeat whose first attempt had landed.
            if error_code(error) != ALREADY_ANSWERED:
                if is_refusal(error) and error_code(error) != UNKNOWN_INTERACTION:
                    self._state = "waiting"
                raise
        self._state = "answered"
        self._watchdog.cancel()
        return made.message_id if made else None


async def _despite_a_hang_up(call: _FirstAnswer) -> discord.InteractionCallbackResponse[Any] | None:
    """A connection that was kept alive may have been closed, and an answer cannot wait."""
    async with in_good_time():
        try:
            return await call()
        except aiohttp.ClientConnectionError:
            return await call()

"""One interaction, by button or slash command, and the ways to answer it in time."""

import asyncio
from contextlib import suppress
from functools import cached_property
from typing import Any, Literal

import discord
from discord import InteractionResponseType as Answer

from bot.languages import N_, _, speaking
from bot.languages.catalogues import ENGLISH, supported
from bot.tables.model import Actor
from bot.tasks import Tasks
from cogs.delivery.incoming import Payload, parsed
from cogs.delivery.wire import (
    ALREADY_ANSWERED,
    COMPONENTS_V2,
    EPHEMERAL,
    FAILURES,
    TOKEN_SECONDS,
    UNKNOWN_INTERACTION,
    Wire,
    error_code,
    may_have_landed,
)
from cogs.screens import names
from cogs.screens.buttons import ButtonId
from cogs.screens.components import Message, say

# Discord gives 3 seconds, counted from its own end of the wire.
_PATIENCE_SECONDS = 1.8
_MODERATING = discord.Permissions(manage_messages=True, administrator=True).value
_ATTACHING = discord.Permissions(attach_files=True, administrator=True).value


class Tap:
    """Slow work is always deferred as a private placeholder.

    Discord fixes a deferred answer's visibility at the deferral, and on a button a plain deferral
    points later edits at the public message. Either could put a hidden card on show.
    """

    def __init__(
        self,
        payload: Payload,
        button: ButtonId | None,
        wire: Wire,
        tasks: Tasks,
        now: float,
    ) -> None:
        self._payload = payload
        self.button = button
        self.id = int(payload["id"])
        self.token: str = payload["token"]
        self.token_expires_at = now + TOKEN_SECONDS
        self.guild_id = int(payload.get("guild_id") or 0)
        self.channel_id = int(payload.get("channel", {}).get("id") or 0)
        member = payload.get("member") or {"user": payload["user"]}
        user, moderates = member["user"], bool(int(member.get("permissions", 0)) & _MODERATING)
        handle = user["username"]
        name = names.clean(member.get("nick") or user.get("global_name") or handle, handle)
        self.language = supported(payload.get("locale", ENGLISH))
        self.actor = Actor(int(user["id"]), name, moderates, self.id, self.language)
        source = payload.get("message")
        self.source_id = int(source["id"]) if source else None
        flags = source.get("flags", 0) if source else 0
        self.on_private_message = bool(flags & EPHEMERAL)
        self.can_update_source = self.on_private_message and bool(flags & COMPONENTS_V2)
        self.wants_private_answer = self.on_private_message
        self.may_be_a_slip = False
        self.leaves_the_board = False
        """Its handler has seen to it that the board is drawn later."""
        self.woke_the_table = False
        """Everyone was away, and play went on just because this person showed up."""
        self._wire = wire
        self._state: Literal["waiting", "deferred", "answered", "lost"] = "waiting"
        """Lost when an answer came too late, or may or may not have landed."""
        self._public_id: int | None = None
        self._lock = asyncio.Lock()
        self._watchdog = tasks.later(_PATIENCE_SECONDS, self._defer)

    @cached_property
    def interaction(self) -> discord.Interaction:
        """For what few taps ask."""
        return parsed(self._wire.client, self._payload)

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
        data = self._payload["data"]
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
        return bool(int(self._payload.get("app_permissions", 0)) & _ATTACHING)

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
                return await self._respond(Answer.channel_message, message, private=True)
            if self._state != "deferred":
                return None
            self._state = "answered"
            return int((await self._wire.edit(self.token, None, message))["id"])

    async def reply(self, message: Message) -> int | None:
        """Makes a public message the first answer, and returns its id; None if it is too late."""
        async with self._lock:
            if self._state != "waiting":
                return None
            made = await self._respond(Answer.channel_message, message)
            return made or await self._wire.original(self.token, private=False)

    async def public(self, message: Message) -> None:
        self.wants_private_answer = False
        if await self.reply(message):
            return
        deferred = self._state == "deferred"
        if deferred:
            # Otherwise the follow-up would replace the placeholder, and be private too.
            with speaking(self.language):
                await self.private(say(_("Here it comes.")))
        self._public_id = await self._wire.follow_up(self.token, message, private=False)
        if deferred:
            with suppress(*FAILURES):
                await self._wire.delete(self.token, None)

    async def open_form(self, form: dict[str, Any]) -> bool:
        """False if it is too late. The token reaches no message afterwards."""
        async with self._lock:
            if self._state != "waiting":
                return False
            self._state, self.wants_private_answer = "lost", False
            await self._wire.open_form(self.id, self.token, form)
            return True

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
            return True

    async def finish(self) -> None:
        """Leaves neither a failed button nor a placeholder behind."""
        if not await self.update(None) and self._state == "deferred":
            self._state = "answered"
            await self._wire.delete(self.token, None)
        self._watchdog.cancel()

    async def _defer(self) -> None:
        async with self._lock:
            if self._state == "waiting":
                try:
                    await self._respond(Answer.deferred_channel_message, None, private=True)
                except FAILURES as error:
                    if not may_have_landed(error):
                        return
                self._state = "deferred"

    async def _respond(
        self, kind: Answer, message: Message | None, *, private: bool = False
    ) -> int | None:
        made = None
        try:
            made = await self._wire.respond(self.id, self.token, kind, message, private=private)
        except asyncio.CancelledError:
            self._state = "lost"
            raise
        except FAILURES as error:
            # The call is repeated after a 5xx or a broken connection, and the first had landed.
            if error_code(error) != ALREADY_ANSWERED:
                # With any other answer after this one, nobody could tell what the token reaches.
                if may_have_landed(error) or error_code(error) == UNKNOWN_INTERACTION:
                    self._state = "lost"
                raise
        self._state = "answered"
        self._watchdog.cancel()
        return made

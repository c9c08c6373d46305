"""An interaction from both ends: what the test awaits, and what the bot's token may do."""

import asyncio
import time
from collections import OrderedDict
from typing import NamedTuple

from . import errors
from .components import EPHEMERAL, LOADING
from .errors import ApiError, require
from .messages import Message
from .wire import BOT_ID, encode, snowflake

TOKEN_LIFETIME = 15 * 60.0
COMMAND, COMPONENT = 2, 3
REPLY, DEFERRED_REPLY, DEFERRED_UPDATE, UPDATE = 4, 5, 6, 7


class NoAnswerError(AssertionError):
    """The user saw "This interaction failed"."""


class Answer(NamedTuple):
    type: int
    message: Message | None  # As this answer left it; None after a deferred update.
    latency: float
    at: float  # By time.monotonic, for measuring from a schedule rather than from the click.


class Interaction:
    """Await it for the first `Answer`; that raises `NoAnswerError` if none comes in time."""

    def __init__(self, member, channel, data, clicked=None, refused=False):
        self.member = member
        self.channel = channel
        self.data = data
        self.answer = None
        self.token = Token(self, clicked)
        self.id = self.token.id
        self._encoded = encode(self._payload(clicked))
        self._settled = asyncio.Event()
        deadline = channel.discord.answer_deadline
        self._deadline = asyncio.get_running_loop().call_later(deadline, self.settle, None)
        channel.discord.tokens.add(self.token)
        channel.begin_work()
        self.refused = refused
        self.settle(None) if refused else self.deliver_again()

    def __await__(self):
        answer = yield from self.outcome().__await__()
        if answer is None:
            raise NoAnswerError(f"no answer to {self.member.name}'s {self.data}")
        return answer

    async def outcome(self):
        """The first answer, or None if none came in time."""
        await self._settled.wait()
        return self.answer

    def deliver_again(self):
        self.channel.guild.dispatch("INTERACTION_CREATE", self._encoded, intent=0)

    def expire(self):
        self.token.expired = True

    @property
    def original(self):
        """The message behind @original, as it is now; None if there is none."""
        return self.channel.messages.get(self.token.original_id)

    @property
    def messages(self):
        """The original and the follow-ups that still exist, as they are now."""
        ids = (self.token.original_id, *self.token.followup_ids)
        return [self.channel.messages[each] for each in ids if each in self.channel.messages]

    def settle(self, answer):
        self.answer = answer
        self.token.waiting = None
        self._deadline.cancel()
        self._settled.set()
        self.channel.end_work()

    def _payload(self, clicked):
        guild_id = str(self.channel.guild.id)
        payload = {
            "id": str(self.id),
            "token": f"token{self.id}",
            "application_id": str(BOT_ID),
            "version": 1,
            "type": COMPONENT if clicked else COMMAND,
            "data": self.data,
            "guild_id": guild_id,
            "guild": {"id": guild_id, "locale": "en-US", "features": []},
            "channel_id": str(self.channel.id),
            "channel": self.channel.payload(),
            "member": self.member.membership_payload() | {"user": self.member.user_payload()},
            "app_permissions": str(self.channel.bot_permissions.value * self.channel.guild.has_bot),
            "locale": self.member.locale,
            "guild_locale": "en-US",
            "context": 0,
            "entitlements": [],
            "authorizing_integration_owners": {"0": guild_id},
            "attachment_size_limit": 10 << 20,
        }
        if clicked:
            payload["message"] = clicked.payload
        return payload


class Token:
    """The server's side. Under load there are very many, so it holds ids and not messages."""

    __slots__ = (
        "answer_type",
        "channel",
        "clicked_id",
        "expired",
        "followup_ids",
        "id",
        "issued_at",
        "member",
        "original_id",
        "waiting",
    )

    def __init__(self, interaction, clicked):
        self.id = snowflake()
        if interaction.channel.discord.people_pause:
            self.id += interaction.member.think()
        self.issued_at = time.monotonic()
        self.waiting = interaction
        self.member = interaction.member
        self.channel = interaction.channel
        self.clicked_id = clicked.id if clicked else None
        self.answer_type = self.original_id = None
        self.followup_ids = ()
        self.expired = False

    @property
    def is_stale(self):
        return self.expired or time.monotonic() - self.issued_at > TOKEN_LIFETIME

    def answer(self, kind, body, uploads):
        """Take the first answer, and return the message it made or changed."""
        if self.answer_type:
            raise ApiError(errors.ALREADY_ANSWERED)
        if self.waiting is None or self.expired:
            raise ApiError(errors.UNKNOWN_INTERACTION)
        now = time.monotonic()
        if kind == REPLY:
            message = self._post(body, uploads)
        elif kind == DEFERRED_REPLY:
            message = self._post({"flags": (body.get("flags") or 0) & EPHEMERAL}, {}, LOADING)
        elif kind in (DEFERRED_UPDATE, UPDATE):
            require(self.clicked_id, f"callback type {kind} needs a component")
            message = None
            if kind == UPDATE:
                message = self.channel.edit(self.channel.find(self.clicked_id), body, uploads)
        else:
            raise NotImplementedError(f"callback type {kind}")
        self.answer_type = kind
        # One deferral leak: after a deferred update, @original is the clicked message.
        self.original_id = message.id if message else self.clicked_id
        self.waiting.settle(Answer(kind, message and message.snapshot(), now - self.issued_at, now))
        return message

    def follow_up(self, body, uploads):
        original = self.channel.messages.get(self.original_id)
        if self.answer_type == DEFERRED_REPLY and original and original.loading:
            # The other leak: this fills the placeholder, whose visibility is already fixed.
            return self.channel.edit(original, body, uploads)
        message = self._post(body, uploads)
        self.followup_ids += (message.id,)
        return message

    def find(self, reference):
        message_id = self.original_id if reference == "@original" else int(reference)
        if message_id != self.original_id and message_id not in self.followup_ids:
            raise ApiError(errors.UNKNOWN_MESSAGE)
        return self.channel.find(message_id)

    def _post(self, body, uploads, flags=0):
        metadata = {
            "id": str(self.id),
            "type": COMPONENT if self.clicked_id else COMMAND,
            "user": self.member.user_payload(),
        }
        extra = {
            "type": 19 if self.clicked_id else 20,
            "webhook_id": str(BOT_ID),
            "application_id": str(BOT_ID),
            "interaction_metadata": metadata,
        }
        viewer = self.member if (body.get("flags") or 0) & EPHEMERAL else None
        message = Message(self.channel, viewer=viewer, flags=flags, extra=extra)
        return self.channel.post(message, body, uploads)


class Tokens:
    """The tokens of the last fifteen minutes."""

    def __init__(self):
        self._by_id = OrderedDict()

    def add(self, token):
        self._by_id[token.id] = token
        while token.issued_at - next(iter(self._by_id.values())).issued_at > TOKEN_LIFETIME:
            self._by_id.popitem(last=False)

    def get(self, text):
        digits = text.removeprefix("token")
        return self._by_id.get(int(digits)) if digits.isdecimal() else None

    def time_out(self):
        """As if the deadline had passed for every interaction that is still unanswered."""
        for token in self._by_id.values():
            if token.waiting:
                token.waiting.settle(None)

    def expire(self, channel=None):
        """As if fifteen minutes had passed for the tokens issued so far."""
        for token in self._by_id.values():
            if channel in (None, token.channel):
                token.expired = True

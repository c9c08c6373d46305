"""Every message call to Discord, below discord.py's public API.

The high-level API builds an object for each component, on the way out and again for the reply.
This layer takes plain data. Calls through a channel keep discord.py's rate limiting and retries.
"""

import asyncio
import io
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import Any, NamedTuple, cast

import aiohttp
import discord
import orjson
from discord import InteractionResponseType
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

from cogs.delivery.budget import Budget
from cogs.delivery.connections import Connections
from cogs.screens.components import Message, walk


class Busy(Exception):
    """A rate limit on a token. Nothing was done."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds


class _Address(NamedTuple):
    """All of discord.py's `Route` that a call by token needs, at a fraction of the cost."""

    method: str
    path: str
    token: str
    wants_reply: bool = False

    @property
    def url(self) -> str:
        return Route.BASE + self.path


FAILURES = (discord.HTTPException, discord.RateLimited, Busy, aiohttp.ClientError, OSError)
TOKEN_SECONDS = 14 * 60
"""Discord allows 15 minutes. The last is kept in hand for slow calls and clock drift."""
LATE_LANDING_SECONDS = 20
"""An edit that was given up on may still land on top of a later one, so that is sent again."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_WEBHOOK = 10015
UNKNOWN_INTERACTION = 10062
TOO_MANY_OLD_EDITS = 30046
ALREADY_ANSWERED = 40060
INVALID_TOKEN = 50027
INVALID_BODY = 50035
THREAD_ARCHIVED = 50083

# aiohttp would wait five minutes for a reply, and that table's board with it.
_CALL_SECONDS = 15
_ATTEMPTS = 3
_BETWEEN_ATTEMPTS_SECONDS = 0.25
_LONGEST_WAIT_SECONDS = 3
_SLOWEST_UPLOAD_BYTES_A_SECOND = 50_000
EPHEMERAL = discord.MessageFlags(ephemeral=True).value
COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value
_JSON = "application/json"
_MESSAGE_PATH = "/channels/{channel_id}/messages/{message_id}"
_NO_BODY = MultipartParameters(payload=None, multipart=None, files=None)


def error_code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_refusal(error: Exception) -> bool:
    """Whether Discord did nothing and would say the same again. Other failures may have landed."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 401, 403, 404) or error.code == TOO_MANY_OLD_EDITS


def may_have_landed(error: Exception) -> bool:
    return not (is_refusal(error) or isinstance(error, Busy | aiohttp.ClientConnectorError))


def retry_seconds(error: Exception, failures: int) -> float:
    """Never so long that a message stays wrong for long after an outage."""
    if isinstance(error, Busy):
        return error.seconds
    return min(2.0 ** min(failures - 1, 5), _CALL_SECONDS)


@contextmanager
def unless_refused() -> Iterator[None]:
    try:
        yield
    except discord.HTTPException as error:
        if not is_refusal(error):
            raise


def describe(error: Exception) -> str:
    """For the log. An error's own text may quote a URL with a token, or the refused message."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


def attachment_id(reply: Any) -> int | None:
    """Of a message's picture. A V2 message lists no attachments, but its gallery has their ids."""
    items = (item for part in walk(reply["components"]) for item in part.get("items", ()))
    return next(
        (int(found) for item in items if (found := item["media"].get("attachment_id"))), None
    )


class Wire:
    def __init__(self, client: discord.Client, share: float = 1) -> None:
        """`share` is this process's part of the global limit."""
        self.client = client
        self.budget = Budget(share)
        self._spent_until: dict[str, float] = {}
        """By token, for those whose rate limit is used up."""

    async def respond(
        self,
        interaction_id: int,
        token: str,
        kind: InteractionResponseType,
        message: Message | None = None,
        *,
        private: bool = False,
    ) -> int | None:
        """The interaction's first answer. Returns the id of the message it made, if any."""
        data = _payload(message, private) if message else {"flags": EPHEMERAL} if private else None
        body = {"type": kind.value, "data": data} if data else {"type": kind.value}
        # Only a new message's id is of any use, so nothing else is sent back.
        is_new = kind is InteractionResponseType.channel_message
        route = _callback(interaction_id, token, wants_reply=is_new)
        answer = await self._send(route, _form(body, message))
        made: Any = (answer or {}).get("resource", {}).get("message")
        return int(made["id"]) if made else None

    async def open_form(self, interaction_id: int, token: str, form: dict[str, Any]) -> None:
        body = {"type": InteractionResponseType.modal.value, "data": form}
        await self._send(_callback(interaction_id, token), _form(body, None))

    async def follow_up(self, token: str, message: Message, *, private: bool) -> int:
        """Sent once: a follow-up has no nonce, so a repeat could post a twin."""
        form = _form(_payload(message, private), message)
        return int((await self._once(self._route("POST", token, ""), form))["id"])

    async def edit(self, token: str, message_id: int | None, message: Message) -> Any:
        """With no id, edits the token's original response. Returns it as Discord now has it."""
        path, form = f"/messages/{message_id or '@original'}", _form(_payload(message), message)
        return await self._by_token("PATCH", token, path, form)

    async def delete(self, token: str, message_id: int | None) -> None:
        await self._by_token("DELETE", token, f"/messages/{message_id or '@original'}")

    async def original(self, token: str, *, private: bool) -> int | None:
        """The id of the token's original response, if it is as private or public as that."""
        message = await self._by_token("GET", token, "/messages/@original")
        return int(message["id"]) if bool(message.get("flags", 0) & EPHEMERAL) == private else None

    async def latest_with_button(self, channel_id: int, id_prefix: str) -> int | None:
        """Among the bot's recent messages there. None without Read Message History."""
        own_id = str(self.client.user.id if self.client.user else "")
        route = Route("GET", "/channels/{channel_id}/messages", channel_id=channel_id)
        for message in await self._by_channel(route) or ():
            ids = (part.get("custom_id", "") for part in walk(message.get("components", ())))
            if message["author"]["id"] == own_id and any(i.startswith(id_prefix) for i in ids):
                return int(message["id"])
        return None

    async def post(self, channel_id: int, message: Message, nonce: str) -> int:
        """Discord answers a repeated nonce with the earlier message, so a retry posts no twin."""
        body = _payload(message) | {"nonce": nonce, "enforce_nonce": True}
        route = Route("POST", "/channels/{channel_id}/messages", channel_id=channel_id)
        return int((await self._by_channel(route, _form(body, message)))["id"])

    async def edit_in_channel(self, channel_id: int, message_id: int, message: Message) -> Any:
        route = Route("PATCH", _MESSAGE_PATH, channel_id=channel_id, message_id=message_id)
        return await self._by_channel(route, _form(_payload(message), message))

    async def delete_in_channel(self, channel_id: int, message_id: int) -> None:
        route = Route("DELETE", _MESSAGE_PATH, channel_id=channel_id, message_id=message_id)
        await self._by_channel(route)

    @cached_property
    def _connections(self) -> Connections:
        return Connections(self.client.http.connector, Route.BASE, self.client.http.user_agent)

    def _route(self, method: str, token: str, path: str) -> _Address:
        return _Address(method, f"/webhooks/{self.client.application_id}/{token}{path}", token)

    async def _by_token(
        self, method: str, token: str, path: str, form: MultipartParameters = _NO_BODY
    ) -> Any:
        return await self._send(self._route(method, token, path), form)

    async def _send(self, route: _Address, form: MultipartParameters) -> Any:
        """For a call that does no harm twice. It fails as the attempt most in doubt did."""
        failures: list[Exception] = []
        while True:
            try:
                return await self._once(route, form)
            except (Busy, discord.DiscordServerError, aiohttp.ClientConnectionError) as error:
                failures.append(error)
                wait = error.seconds if isinstance(error, Busy) else _BETWEEN_ATTEMPTS_SECONDS
            if len(failures) == _ATTEMPTS or wait > _LONGEST_WAIT_SECONDS:
                raise max(failures, key=may_have_landed)
            await asyncio.sleep(wait)

    async def _once(self, route: _Address, form: MultipartParameters) -> Any:
        """discord.py's own adapter repeats any call, and holds a token's others back meanwhile."""
        for file in form.files or ():
            file.reset()
        if not isinstance(adapter := async_context.get(), AsyncWebhookAdapter):
            # A simulator has taken Discord's place.
            params = {"with_response": 1} if route.wants_reply else None
            return await adapter.request(route, None, **form._asdict(), params=params)
        if (wait := self._spent_until.get(route.token, 0) - time.monotonic()) > 0:
            raise Busy(wait)
        path = f"{route.path}?with_response=1" if route.wants_reply else route.path
        kind, body = await _body(form)
        async with asyncio.timeout(_CALL_SECONDS + len(body) // _SLOWEST_UPLOAD_BYTES_A_SECOND):
            response = await self._connections.request(route.method, path, kind, body)
        is_json = response.body and response.headers.get("Content-Type", "").startswith(_JSON)
        data = orjson.loads(response.body) if is_json else {}
        if response.status == 429 and data.get("code") != TOO_MANY_OLD_EDITS:
            raise Busy(data.get("retry_after", _CALL_SECONDS))
        if response.headers.get("X-RateLimit-Remaining") == "0":
            now, rest = time.monotonic(), float(response.headers["X-RateLimit-Reset-After"])
            self._spent_until = {token: at for token, at in self._spent_until.items() if at > now}
            self._spent_until[route.token] = now + rest
        if response.status >= 300:
            failure = (
                discord.DiscordServerError if response.status >= 500 else discord.HTTPException
            )
            raise failure(cast(Any, response), data)  # It reads only the status and reason.
        return data

    async def _by_channel(self, route: Route, form: MultipartParameters = _NO_BODY) -> Any:
        self.budget.spend()
        body: dict[str, Any] = {"json": form.payload} if form.payload else {}
        # Not asyncio.timeout: cancelled during a global 429, discord.py would never call again.
        timeout = aiohttp.ClientTimeout(_CALL_SECONDS)
        return await self.client.http.request(
            route, files=form.files, form=form.multipart, timeout=timeout, **body
        )


def _callback(interaction_id: int, token: str, *, wants_reply: bool = False) -> _Address:
    return _Address("POST", f"/interactions/{interaction_id}/{token}/callback", token, wants_reply)


def _payload(message: Message, private: bool = False) -> dict[str, Any]:
    payload: dict[str, Any] = {
        "flags": (EPHEMERAL if private else 0) | (0 if message.content else COMPONENTS_V2),
        "allowed_mentions": {"parse": [], "users": list(map(str, message.pings))},
    }
    if message.components:
        payload["components"] = list(message.components)
    if message.content:
        payload["content"] = message.content
    payload["attachments"] = [
        {"id": index, "filename": upload.filename}
        | ({"description": upload.alt_text} if upload.alt_text else {})
        for index, upload in enumerate(message.uploads)
    ] + [{"id": str(kept.id), "filename": kept.filename} for kept in message.kept]
    return payload


async def _body(form: MultipartParameters) -> tuple[str, bytes]:
    """With its content type."""
    if not form.multipart:
        return _JSON, orjson.dumps(form.payload) if form.payload else b""
    parts = aiohttp.FormData(quote_fields=False)
    for part in form.multipart:
        parts.add_field(**part)
    return (encoded := parts()).content_type, await encoded.as_bytes()


def _form(body: dict[str, Any], message: Message | None) -> MultipartParameters:
    if message is None or not message.uploads:
        return MultipartParameters(payload=body, multipart=None, files=None)
    files = [
        discord.File(io.BytesIO(upload.data), upload.filename, description=upload.alt_text)
        for upload in message.uploads
    ]
    parts: list[dict[str, Any]] = [{"name": "payload_json", "value": orjson.dumps(body).decode()}]
    for index, file in enumerate(files):
        part = {"name": f"files[{index}]", "value": file.fp, "filename": file.filename}
        parts.append(part | {"content_type": "application/octet-stream"})
    return MultipartParameters(payload=None, multipart=parts, files=files)

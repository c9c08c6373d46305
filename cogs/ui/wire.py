"""Every message call to Discord. This is the only module that uses discord.py's HTTP layer.

The high-level API builds an object for each component, on the way out and again for the reply.
This layer takes plain data, and still does discord.py's rate limiting and retries.
"""

import io
import json
from functools import cached_property
from typing import Any

import aiohttp
import discord
from discord import InteractionResponseType
from discord.http import MultipartParameters, Route
from discord.webhook.async_ import async_context

from cogs.ui.components import Message

FAILURES = (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError)
TOKEN_SECONDS = 14 * 60
"""Discord allows 15 minutes. The last is kept in hand for slow calls and clock drift."""

UNKNOWN_CHANNEL = 10003
UNKNOWN_MESSAGE = 10008
UNKNOWN_WEBHOOK = 10015
TOO_MANY_OLD_EDITS = 30046
ALREADY_ANSWERED = 40060
INVALID_TOKEN = 50027
INVALID_BODY = 50035
THREAD_ARCHIVED = 50083

_EPHEMERAL = discord.MessageFlags(ephemeral=True).value
_COMPONENTS_V2 = discord.MessageFlags(components_v2=True).value


def error_code(error: Exception) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def describe(error: Exception) -> str:
    """For the log. An error's own text may quote a URL with a token, or the refused message."""
    if isinstance(error, discord.HTTPException):
        return f"HTTP {error.status}, code {error.code}"
    return type(error).__name__


class Wire:
    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def respond(
        self,
        interaction: discord.Interaction,
        kind: InteractionResponseType,
        message: Message | None = None,
        *,
        private: bool = False,
    ) -> int | None:
        """The interaction's first answer. Returns the id of the message it made, if any."""
        data = _payload(message, private) if message else {"flags": _EPHEMERAL} if private else None
        body = {"type": kind.value, "data": data} if data else {"type": kind.value}
        answer = await async_context.get().create_interaction_response(
            interaction.id, interaction.token, session=self._session, params=_form(body, message)
        )
        made: Any = (answer or {}).get("resource", {}).get("message")
        return int(made["id"]) if made else None

    async def follow_up(self, token: str, message: Message, *, private: bool) -> int:
        route = self._route("POST", "", token)
        return await self._by_token(route, _form(_payload(message, private), message))

    async def edit(self, token: str, message_id: int | None, message: Message) -> int:
        """With no message id, edits the token's original response."""
        route = self._route("PATCH", f"/messages/{message_id or '@original'}", token)
        return await self._by_token(route, _form(_payload(message), message))

    async def delete(self, token: str, message_id: int | None) -> None:
        route = self._route("DELETE", f"/messages/{message_id or '@original'}", token)
        await async_context.get().request(route, self._session)

    async def post(self, channel_id: int, message: Message, nonce: str) -> int:
        """Discord answers a repeated nonce with the earlier message, so a retry posts no twin."""
        body = _payload(message) | {"nonce": nonce, "enforce_nonce": True}
        posted = await self._client.http.send_message(channel_id, params=_form(body, message))
        return int(posted["id"])

    async def edit_in_channel(self, channel_id: int, message_id: int, message: Message) -> None:
        params = _form(_payload(message), message)
        await self._client.http.edit_message(channel_id, message_id, params=params)

    async def delete_in_channel(self, channel_id: int, message_id: int) -> None:
        await self._client.http.delete_message(channel_id, message_id)

    @cached_property
    def _session(self) -> aiohttp.ClientSession:
        return discord.Webhook.partial(0, "", client=self._client).session

    def _route(self, method: str, path: str, token: str) -> Route:
        return Route(
            method,
            "/webhooks/{webhook_id}/{webhook_token}" + path,
            webhook_id=self._client.application_id,
            webhook_token=token,
        )

    async def _by_token(self, route: Route, form: MultipartParameters) -> int:
        message = await async_context.get().request(
            route, self._session, payload=form.payload, multipart=form.multipart, files=form.files
        )
        return int(message["id"])


def _payload(message: Message, private: bool = False) -> dict[str, Any]:
    payload: dict[str, Any] = {
        "flags": (_EPHEMERAL if private else 0) | (_COMPONENTS_V2 if message.components else 0),
        "allowed_mentions": {"parse": [], "users": [str(message.ping)] if message.ping else []},
    }
    if message.components:
        payload["components"] = list(message.components)
    else:
        payload["content"] = message.content
    if not message.keeps_uploads:
        payload["attachments"] = [
            {"id": index, "filename": upload.filename}
            | ({"description": upload.alt_text} if upload.alt_text else {})
            for index, upload in enumerate(message.uploads)
        ]
    return payload


def _form(body: dict[str, Any], message: Message | None) -> MultipartParameters:
    if message is None or not message.uploads:
        return MultipartParameters(payload=body, multipart=None, files=None)
    files = [
        discord.File(io.BytesIO(upload.data), upload.filename, description=upload.alt_text)
        for upload in message.uploads
    ]
    parts: list[dict[str, Any]] = [{"name": "payload_json", "value": json.dumps(body)}]
    parts += [
        {
            "name": f"files[{index}]",
            "value": file.fp,
            "filename": file.filename,
            "content_type": "application/octet-stream",
        }
        for index, file in enumerate(files)
    ]
    return MultipartParameters(payload=None, multipart=parts, files=files)

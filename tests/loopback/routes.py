"""What each REST route does. A handler returns a JSON value, a message, or None for 204."""

import re
import time
from collections import OrderedDict

from . import errors
from .errors import ApiError, require
from .messages import Message
from .wire import BOT_USER, snowflake

NONCE_LIFETIME = 180.0
_ROUTES = []


def route(method, template):
    pattern = re.compile(re.sub(r"\{(\w+)\}", r"(?P<\1>[^/]+)", template))

    def register(handler):
        _ROUTES.append((method, pattern, template, handler))
        return handler

    return register


def resolve(method, path):
    """The route's template, its handler, and the path's parameters."""
    for route_method, pattern, template, handler in _ROUTES:
        if route_method == method and (match := pattern.fullmatch(path)):
            return template, handler, match.groupdict()
    raise NotImplementedError(f"{method} {path}")


class Routes:
    def __init__(self, discord):
        self._discord = discord
        self._sent_by_nonce = OrderedDict()

    def channel_of(self, parameters):
        if "channel_id" in parameters:
            return self._discord.channels.get(int(parameters["channel_id"]))
        token = self._discord.tokens.get(parameters.get("token", ""))
        return token.channel if token else None

    # Through an interaction's token, which needs no permissions in the channel.

    @route("POST", "/interactions/{interaction_id}/{token}/callback")
    def answer(self, call, interaction_id, token):
        token = self._discord.tokens.get(token)
        if token is None or token.id != int(interaction_id):
            raise ApiError(errors.UNKNOWN_INTERACTION)
        kind = call.body["type"]
        message = token.answer(kind, call.body.get("data") or {}, call.uploads)
        interaction = {"id": interaction_id, "type": 3 if token.clicked_id else 2}
        if message is None:
            return {"interaction": interaction}
        interaction |= {
            "response_message_id": str(message.id),
            "response_message_loading": kind == 5,
            "response_message_ephemeral": message.ephemeral,
        }
        return {"interaction": interaction, "resource": {"type": kind, "message": message.payload}}

    @route("POST", "/webhooks/{application_id}/{token}")
    def follow_up(self, call, application_id, token):
        return self._live(token).follow_up(call.body, call.uploads)

    @route("GET", "/webhooks/{application_id}/{token}/messages/{reference}")
    def fetch_by_token(self, call, application_id, token, reference):
        return self._live(token).find(reference)

    @route("PATCH", "/webhooks/{application_id}/{token}/messages/{reference}")
    def edit_by_token(self, call, application_id, token, reference):
        message = self._live(token).find(reference)
        return message.channel.edit(message, call.body, call.uploads)

    @route("DELETE", "/webhooks/{application_id}/{token}/messages/{reference}")
    def delete_by_token(self, call, application_id, token, reference):
        self._live(token).find(reference).delete()

    def _live(self, text):
        token = self._discord.tokens.get(text)
        if token is None or token.is_stale:
            raise ApiError(errors.INVALID_WEBHOOK_TOKEN)
        if not token.answer_type:
            raise ApiError(errors.UNKNOWN_WEBHOOK)
        return token

    # Through a channel.

    @route("POST", "/channels/{channel_id}/messages")
    def send(self, call, channel_id):
        channel = _reachable(call.channel)
        _permitted(channel.bot_may_send())
        _permitted(channel.bot_permissions.attach_files or not call.uploads)
        nonce = str(call.body.get("nonce") or "")
        require(len(nonce) <= 25, "the nonce is over 25 characters")
        if call.body.get("enforce_nonce") and (earlier := self._sent_with(nonce)):
            return earlier
        message = channel.post(
            Message(channel, extra={"nonce": nonce} if nonce else None), call.body, call.uploads
        )
        if nonce:
            self._sent_by_nonce[nonce] = (time.monotonic(), message)
        return message

    @route("GET", "/channels/{channel_id}/messages")
    def history(self, call, channel_id):
        may_read = _reachable(call.channel).bot_permissions.read_message_history
        return [each.payload for each in reversed(call.channel.public_messages) if may_read]

    @route("GET", "/channels/{channel_id}/messages/{message_id}")
    def fetch(self, call, channel_id, message_id):
        if not _reachable(call.channel).bot_permissions.read_message_history:
            raise ApiError(errors.MISSING_ACCESS)
        return _public_message(call.channel, message_id)

    @route("PATCH", "/channels/{channel_id}/messages/{message_id}")
    def edit(self, call, channel_id, message_id):
        message = _public_message(call.channel, message_id)
        if not message.from_bot:
            raise ApiError(errors.NOT_THE_AUTHOR)
        _permitted(call.channel.bot_permissions.attach_files or not call.uploads)
        return call.channel.edit(message, call.body, call.uploads)

    @route("DELETE", "/channels/{channel_id}/messages/{message_id}")
    def delete(self, call, channel_id, message_id):
        message = _public_message(call.channel, message_id)
        _permitted(message.from_bot or call.channel.bot_permissions.manage_messages)
        message.delete()

    @route("GET", "/channels/{channel_id}")
    def fetch_channel(self, call, channel_id):
        return _reachable(call.channel).payload()

    def _sent_with(self, nonce):
        """Nonces belong to their author, so a repeat in another channel counts too."""
        sent = self._sent_by_nonce
        while sent and time.monotonic() - next(iter(sent.values()))[0] > NONCE_LIFETIME:
            sent.popitem(last=False)
        return sent[nonce][1] if nonce in sent else None

    # Starting up.

    @route("GET", "/users/@me")
    def bot_user(self, call):
        return BOT_USER

    @route("GET", "/applications/@me")
    @route("GET", "/oauth2/applications/@me")
    def application(self, call):
        servers = sum(guild.has_bot for guild in self._discord.guilds)
        return self._discord.application | {"approximate_guild_count": servers}

    @route("GET", "/gateway/bot")
    def gateway(self, call):
        limit = {"total": 1000, "remaining": self._discord.logins_left, "max_concurrency": 1}
        limit["reset_after"] = round(1000 * (86400 - time.time() % 86400))
        return {
            "url": self._discord.gateway_url,
            "shards": self._discord.shard_count,
            "session_start_limit": limit,
        }

    @route("GET", "/applications/{application_id}/commands")
    @route("GET", "/applications/{application_id}/guilds/{guild_id}/commands")
    def list_commands(self, call, application_id, guild_id=None):
        return self._discord.commands.by_guild.get(guild_id and int(guild_id), [])

    @route("PUT", "/applications/{application_id}/commands")
    @route("PUT", "/applications/{application_id}/guilds/{guild_id}/commands")
    def sync_commands(self, call, application_id, guild_id=None):
        return self._discord.commands.overwrite(guild_id and int(guild_id), call.body)

    @route("GET", "/applications/{application_id}/emojis")
    def list_emojis(self, call, application_id):
        return {"items": list(self._discord.emojis.values())}

    @route("POST", "/applications/{application_id}/emojis")
    def create_emoji(self, call, application_id):
        name, emojis = call.body["name"], self._discord.emojis
        require(re.fullmatch(r"\w{2,32}", name, re.ASCII), "an emoji's name is 2-32 letters")
        require(name not in emojis, "an emoji of that name exists")
        require(len(call.body["image"]) * 3 // 4 <= 256 << 10, "an emoji is over 256 KiB")
        emojis[name] = {"id": str(snowflake()), "name": name, "user": BOT_USER}
        return emojis[name]


def _reachable(channel):
    if channel is None or channel.deleted:
        raise ApiError(errors.UNKNOWN_CHANNEL)
    if not (channel.guild.has_bot and channel.admits_bot and channel.bot_permissions.view_channel):
        raise ApiError(errors.MISSING_ACCESS)
    return channel


def _permitted(condition):
    if not condition:
        raise ApiError(errors.MISSING_PERMISSIONS)


def _public_message(channel, message_id):
    message = _reachable(channel).find(int(message_id))
    if message.ephemeral:
        raise ApiError(errors.UNKNOWN_MESSAGE)
    return message

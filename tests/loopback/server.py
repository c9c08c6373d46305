"""The server itself: it owns the state, and takes each request through log, faults and route."""

import asyncio
import json
import re

from aiohttp import web

from .calls import Call, CallLog
from .commands import Commands
from .errors import ApiError
from .faults import Faults
from .gateway import Gateway
from .guilds import Guild
from .interactions import Tokens
from .limits import RateLimits
from .messages import Message
from .process import BotProcess
from .routes import Routes, resolve
from .wire import APPLICATION, BOT_TOKEN, HOST, encode, snowflake

_UPLOAD = re.compile(r'name="files\[(?P<index>\d+)\]"; filename="(?P<filename>[^"]*)"')


class Loopback:
    """Use with `async with`. Leaving it kills the bots that it launched.

    With `keep_history=False`, memory stays bounded under load: calls are only counted, files
    and `Message.pinged` are not kept, and a channel forgets all but its 20 freshest messages.
    A longer `answer_deadline` than Discord's keeps a busy machine from failing a test.
    """

    def __init__(self, *, shard_count=1, keep_history=True, answer_deadline=3.0):
        self.shard_count = shard_count
        self.keep_history = keep_history
        self.answer_deadline = answer_deadline
        self.on_publish = lambda message: None  # Told of each snapshot as it joins the history.
        self.port = None
        self.guilds = []
        self.channels = {}
        self.emojis = {}
        self.history = []  # A snapshot of every version of every message of the bot's.
        self.calls = CallLog(keep_history)
        self.commands = Commands()
        self.faults = Faults()
        self.proxy_logins = {}
        self.limits = RateLimits()
        self.latency = 0.0  # Seconds for a call's way there and back.
        self.people_pause = True  # In real time: or taps at machine speed would be double taps.
        self.application = dict(APPLICATION)
        self.logins_left = 1000
        self.gateway = Gateway(self)
        self.tokens = Tokens()
        self._routes = Routes(self)
        self._bots = []
        self._failures = []

    async def __aenter__(self):
        app = web.Application(client_max_size=25 << 20, middlewares=[self._note_proxy_login])
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_route("*", "/api/v10/{path:.*}", self._serve_call)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0, backlog=4096).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *exception):
        for bot in self._bots:
            await bot.kill()
        await self._runner.cleanup()
        # The bot saw these as a 501 and may have coped, which must not pass for success.
        if self._failures:
            raise ExceptionGroup("the loopback server could not handle a call", self._failures)

    @property
    def api_url(self):
        return f"http://{HOST}:{self.port}/api/v10"

    @property
    def gateway_url(self):
        return f"ws://{HOST}:{self.port}/gateway"

    @property
    def public_history(self):
        """Every version of every message that the bot has shown to a whole channel."""
        if not self.keep_history:
            raise RuntimeError("nothing is kept when history is off")
        return [message for message in self.history if not message.ephemeral]

    def add_guild(self, name="guild", *, shard=0, guild_id=None, has_bot=True):
        """Guilds, channels and members can be given the ids that a stored database expects."""
        if not 0 <= shard < self.shard_count:
            raise ValueError(f"there is no shard {shard} among {self.shard_count}")
        guild = Guild(self, name, guild_id or snowflake(shard=shard, shard_count=self.shard_count))
        guild.has_bot = has_bot
        self.guilds.append(guild)
        guild.dispatch("GUILD_CREATE", encode(guild.payload()))
        return guild

    async def launch(self, entry_point, *, wait=True, kind=BotProcess, **options):
        """Start a `BotProcess`, and unless told otherwise wait until it is connected."""
        bot = kind(self, entry_point, **options)
        self._bots.append(bot)
        await bot.start()
        if wait:
            await bot.wait_until_ready()
        return bot

    @web.middleware
    async def _note_proxy_login(self, request, handler):
        """The server doubles as a proxy to itself."""
        kind = request.path.removeprefix("/api/v10").split("/")[1]
        self.proxy_logins.setdefault(kind, set()).add(request.headers.get("Proxy-Authorization"))
        return await handler(request)

    async def _serve_call(self, request):
        try:
            if not self.latency:
                return await self._log_and_run(request)
            await asyncio.sleep(self.latency / 2)
            response = await self._log_and_run(request)
            await asyncio.sleep(self.latency / 2)
            return response
        except ConnectionError:
            if request.transport:
                request.transport.abort()
            return web.Response(status=400)  # Nobody gets this: the bot died, or a fault hung up.
        except Exception as failure:
            self._failures = [*self._failures[:9], failure]
            return web.Response(status=501)

    async def _log_and_run(self, request):
        path = "/" + request.match_info["path"]
        template, handler, parameters = resolve(request.method, path)
        channel = self._routes.channel_of(parameters)
        call = Call(request.method, path, channel, *await _read_body(request))
        self.calls.begin(call, template)
        if channel:
            channel.begin_work()
        try:
            authorized = request.headers.get("Authorization") == f"Bot {BOT_TOKEN}"
            if not authorized and not call.uses_interaction_token:
                raise ApiError(detail="401: Unauthorized", status=401)
            headers = self.limits.admit(call, template, parameters)
            result = await self._run(call, handler, parameters)
        except ApiError as error:
            self.calls.finish(call, error.status, error.code)
            return _json_response(encode(error.body), error.status, error.headers)
        finally:
            if channel:
                channel.end_work()
        if handler is Routes.answer and request.query.get("with_response") not in ("1", "true"):
            result = None
        self.calls.finish(call, 200 if result else 204)
        if result:
            return _json_response(result, headers=headers)
        return web.Response(status=204, headers=headers)

    async def _run(self, call, handler, parameters):
        fault = self.faults.claim(call)
        if fault and not fault.after_effect:
            await fault.strike()
        try:
            result = handler(self._routes, call, **parameters)
            if result is None:
                return None
            return result.encoded if isinstance(result, Message) else encode(result)
        finally:
            if fault and fault.after_effect:
                await fault.strike()


async def _read_body(request):
    """The JSON value, and the uploaded files as (name, content) by their index."""
    raw = await request.read()
    boundary = request.headers.get("Content-Type", "").partition("boundary=")[2].strip('"')
    if not boundary:
        return json.loads(raw or b"{}"), {}
    # Split here, because aiohttp's general reader costs more than all the rest of a click.
    body, uploads = {}, {}
    for part in (b"\r\n" + raw).split(f"\r\n--{boundary}".encode())[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        if upload := _UPLOAD.search(headers.decode()):
            uploads[upload["index"]] = (upload["filename"], content)
        else:
            body = json.loads(content)
    return body, uploads


def _json_response(encoded, status=200, headers=None):
    # Bytes, because text would add a charset, and discord.py then does not parse the reply.
    return web.Response(
        body=encoded.encode(), status=status, headers=headers, content_type="application/json"
    )

"""The websocket side: a session per shard, which outlives its socket so that it can resume."""

import asyncio
import contextlib
import json
import time
from collections import deque

from aiohttp import WSMsgType, web

from .wire import BOT_TOKEN, BOT_USER, encode, snowflake

GUILDS, GUILD_MESSAGES = 1 << 0, 1 << 9
HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 9, 10, 11
UNKNOWN_ERROR, AUTHENTICATION_FAILED, INVALID_SHARD, SHARDING_REQUIRED = 4000, 4004, 4010, 4011
REPLAYABLE_EVENTS = 5000


class Connection:
    """One socket. Sending only queues, so that tests and routes need not await it."""

    def __init__(self, socket):
        self.socket = socket
        self.session = None
        self._outbox = asyncio.Queue()

    def send(self, frame):
        self._outbox.put_nowait(frame)

    def send_op(self, op, data=None):
        self.send(encode({"op": op, "d": data, "s": None, "t": None}))

    def close(self, code):
        self.detach()
        self._outbox.put_nowait(code)

    def detach(self):
        if self.session:
            self.session.connection = None
            self.session = None

    async def write_until_closed(self):
        with contextlib.suppress(ConnectionError):
            while isinstance(item := await self._outbox.get(), str):
                await self.socket.send_str(item)
            # Only the frame: the socket closes on the bot's reply. Closed at once, it can reset a
            # bot that is still writing, which then never learns the code.
            await self.socket.send_frame(item.to_bytes(2), WSMsgType.CLOSE)


class Session:
    def __init__(self, shard, shard_count, intents):
        self.id = str(snowflake())
        self.shard = shard
        self.shard_count = shard_count
        self.intents = intents
        self.started_at = time.monotonic()
        self.connection = None
        self.sequence = 0
        self.recent = deque(maxlen=REPLAYABLE_EVENTS)

    def serves(self, guild_id):
        return (guild_id >> 22) % self.shard_count == self.shard

    def attach(self, connection):
        if self.connection:
            self.connection.close(UNKNOWN_ERROR)
        self.connection, connection.session = connection, self

    def send(self, event, encoded):
        self.sequence += 1
        frame = f'{{"op":0,"t":"{event}","s":{self.sequence},"d":{encoded}}}'
        self.recent.append(frame)
        if self.connection:
            self.connection.send(frame)


class Gateway:
    def __init__(self, discord):
        self.sessions = {}
        self.identifies = self.resumes = 0
        self._discord = discord
        self._down_until = 0.0
        self.least_shards = 1
        self.mishaps = []
        """For the next sockets: an HTTP status, a code to close with before HELLO, or a frame."""

    def connected_shards(self, *, started_after=0.0):
        return {
            session.shard
            for session in self.sessions.values()
            if session.connection and session.started_at > started_after
        }

    def drop(self, shard=None, *, resumable=True, down_for=0.0, code=UNKNOWN_ERROR):
        """Close a shard's socket, or all. Events from now on are replayed when it resumes."""
        self._down_until = time.monotonic() + down_for
        for session in list(self.sessions.values()):
            if shard in (None, session.shard):
                if session.connection:
                    session.connection.close(code)
                if not resumable:
                    del self.sessions[session.id]

    def dispatch(self, guild_id, event, encoded, intent):
        for session in self.sessions.values():
            if session.intents & intent == intent and session.serves(guild_id):
                session.send(event, encoded)

    async def serve(self, request):
        await asyncio.sleep(self._down_until - time.monotonic())
        mishap = self.mishaps.pop(0) if self.mishaps else None
        if mishap in range(1000):
            return web.Response(status=mishap)
        socket = web.WebSocketResponse(compress=False)
        with contextlib.suppress(ConnectionError):
            await socket.prepare(request)
            if isinstance(mishap, int):
                await socket.close(code=mishap)
                return socket
            if mishap:
                await socket.send_str(mishap)
            await self._converse(Connection(socket))
        return socket

    async def _converse(self, connection):
        writer = asyncio.create_task(connection.write_until_closed())
        connection.send_op(HELLO, {"heartbeat_interval": 41250})
        try:
            while (frame := await connection.socket.receive()).type is WSMsgType.TEXT:
                self._receive(connection, json.loads(frame.data))
            # Only a clean goodbye ends a session.
            if connection.session and frame.type is WSMsgType.CLOSE and frame.data in (1000, 1001):
                del self.sessions[connection.session.id]
        finally:
            connection.close(UNKNOWN_ERROR)
            await writer

    def _receive(self, connection, frame):
        op, data = frame["op"], frame.get("d")
        if op == HEARTBEAT:
            connection.send_op(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != BOT_TOKEN:
            connection.close(AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self._identify(connection, data)
        elif op == RESUME:
            self._resume(connection, data)

    def _identify(self, connection, data):
        shard, shard_count = data.get("shard", (0, 1))
        if not 0 <= shard < shard_count or shard_count < self.least_shards:
            connection.close(INVALID_SHARD if shard >= shard_count else SHARDING_REQUIRED)
            return
        self.identifies += 1
        self._discord.logins_left -= 1
        # A killed bot never resumes, so its successor clears its session away.
        self.sessions = {
            key: old for key, old in self.sessions.items() if old.connection or old.shard != shard
        }
        session = Session(shard, shard_count, data["intents"])
        self.sessions[session.id] = session
        session.attach(connection)
        guilds = [each for each in self._discord.guilds if each.has_bot and session.serves(each.id)]
        ready = {
            "v": 10,
            "user": BOT_USER,
            "application": self._discord.application,
            "session_id": session.id,
            "resume_gateway_url": self._discord.gateway_url,
            "shard": [shard, shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.send("READY", encode(ready))
        for guild in guilds:
            if guild.available and session.intents & GUILDS:
                session.send("GUILD_CREATE", encode(guild.payload() | {"unavailable": False}))

    def _resume(self, connection, data):
        session = self.sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else 0
        if session is None or missed > len(session.recent):
            connection.send_op(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.attach(connection)
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.send(frame)
        session.send("RESUMED", "{}")

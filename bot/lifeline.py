"""Staying connected. Only a refused token ends the bot, or a wrong shard setting as it starts.

discord.py gives up on faults that pass, and has no public way to say otherwise.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import discord
import yarl
from discord.ext import commands
from discord.gateway import ReconnectWebSocket
from discord.shard import EventItem, EventType

from bot.tasks import Tasks
from cogs.delivery.failures import FAILURES, describe

log = logging.getLogger(__name__)

_UNREACHABLE = (*FAILURES, discord.GatewayNotFound)
REFUSED_TOKEN, REFUSED_SHARDS = 4004, (4010, 4011)
SHARD_ADVICE = (
    "Discord rejected the shard settings. Leave SHARD_COUNT and SHARD_IDS empty to let Discord"
    " choose, or set SHARD_COUNT to at least one for every 2,500 servers. Then start the bot again."
)
_KEEPS_THE_SESSION = 4000
_LONGEST_WAIT_SECONDS = 60
_SPARE_LOGINS = 20
_MOST_RESUMES = 3


class StayingConnected(commands.AutoShardedBot):
    def __init__(self, tasks: Tasks, **options: Any) -> None:
        super().__init__(**options)
        self._own_tasks = tasks
        self._has_connected = False
        self._launched: set[int] = set()
        self._failures: dict[int, int] = {}
        """By shard, since it was last connected."""
        parsers = self._connection.parsers
        parsers["READY"] = partial(self._drop_servers_left, parsers["READY"])
        parsers["INTERACTION_CREATE"] = partial(_with_a_channel, parsers["INTERACTION_CREATE"])

    async def launch_shards(self) -> None:
        recommended: int | None = self.shard_count
        while recommended is None:
            try:
                recommended = (await self.http.get_bot_gateway())[0]
            except discord.RateLimited:
                # One shard is right for all but a very large bot, and the gateway tells that one.
                log.warning("Discord will not say how many shards to use, so there will be one")
                recommended = 1
            except _UNREACHABLE as error:
                log.warning("Discord's gateway cannot be found (%s)", describe(error))
                await asyncio.sleep(_LONGEST_WAIT_SECONDS / 4)
        self.shard_count = recommended
        await super().launch_shards()

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        if shard_id in self._launched:
            return  # It is discord.py's own retry, which would recurse for as long as an outage.
        self._launched.add(shard_id)
        self._failures[shard_id] = 0
        while (launched := self.get_shard(shard_id)) is None:
            await self._wait_for_a_login()
            await super().launch_shard(gateway, shard_id, initial=initial)
        shard = launched._parent
        shard._queue_put = partial(self._on_trouble, shard._queue_put)

    async def on_shard_connect(self, shard_id: int) -> None:
        self._failures[shard_id], self._has_connected = 0, True

    on_shard_resumed = on_shard_connect

    def _on_trouble(self, report: Callable[[EventItem], None], trouble: EventItem) -> None:
        code = trouble.error.code if isinstance(trouble.error, discord.ConnectionClosed) else None
        if code == REFUSED_TOKEN or (code in REFUSED_SHARDS and not self._has_connected):
            report(trouble)
            return
        if code in REFUSED_SHARDS:
            log.error(SHARD_ADVICE)
        self._own_tasks.spawn(self._try_again(report, trouble))

    async def _try_again(self, report: Callable[[EventItem], None], trouble: EventItem) -> None:
        shard = trouble.shard
        assert shard
        self.dispatch("shard_disconnect", shard.id)
        if trouble.type in (EventType.close, EventType.terminate):
            if trouble.type == EventType.terminate:
                log.error("Shard %d crashed, and will reconnect", shard.id, exc_info=trouble.error)
            else:
                log.warning("Shard %d will reconnect (%s)", shard.id, type(trouble.error).__name__)
            with suppress(*FAILURES):
                await shard.ws.close(code=_KEEPS_THE_SESSION)
            trouble = EventItem(EventType.resume, shard, ReconnectWebSocket(shard.id, resume=True))
        failures, self._failures[shard.id] = self._failures[shard.id], self._failures[shard.id] + 1
        if trouble.type == EventType.resume and failures >= _MOST_RESUMES:
            log.warning("Shard %d cannot resume, so it will start a new session", shard.id)
            trouble = EventItem(
                EventType.identify, shard, ReconnectWebSocket(shard.id, resume=False)
            )
        await asyncio.sleep(min(2 ** min(failures, 10) - 1, _LONGEST_WAIT_SECONDS))
        if trouble.type != EventType.resume:
            await self._wait_for_a_login()
        report(trouble)

    async def _wait_for_a_login(self) -> None:
        """Using up the day's logins resets the token. So the second half is spread over the day."""
        with suppress(*_UNREACHABLE):
            logins = await self.fetch_session_start_limits()
            if logins.remaining < logins.total / 2:
                wait = logins.reset_after / 1000 / max(logins.remaining - _SPARE_LOGINS, 1)
                log.warning(
                    "%d logins are left today, so this one waits %.0f s", logins.remaining, wait
                )
                await asyncio.sleep(wait)

    def _drop_servers_left(self, parse: Callable[[Any], None], ready: Any) -> None:
        """A new session is told nothing of removals that happened between the two."""
        present, shard_id = (
            {int(each["id"]) for each in ready["guilds"]},
            ready.get("shard", [0])[0],
        )
        for guild in self.guilds:
            if guild.shard_id == shard_id and guild.id not in present:
                self._connection.parsers["GUILD_DELETE"]({"id": guild.id})
        parse(ready)


def _with_a_channel(parse: Callable[[Any], None], interaction: Any) -> None:
    """Discord may send `channel_id` alone, and discord.py reads only the optional `channel`."""
    if "channel" not in interaction and "channel_id" in interaction:
        blank = {"type": discord.ChannelType.text.value, "name": "", "position": 0}
        interaction["channel"] = blank | {"id": interaction["channel_id"]}
    parse(interaction)

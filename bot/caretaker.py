"""What a running bot does for its host: backups, and a heartbeat for `nineteenth status`."""

import asyncio
import logging
import os
import time
from collections import deque
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

import discord

from bot import installed_version
from bot.settings import Settings
from bot.storage import rotation
from bot.storage.errors import StorageError
from bot.storage.heartbeat import BEAT_SECONDS, Heartbeat, Pulse
from bot.tables.service import Tables

log = logging.getLogger(__name__)

_BACKUP_CHECK_SECONDS = 3600
_UNTIL_CONNECTED_SECONDS = 0.2
_STARTING_SECONDS = 60
_ERRORS_KEPT = 5
_ERROR_LENGTH = 200


class _RecentErrors(logging.Handler):
    def __init__(self, token: str) -> None:
        super().__init__(logging.ERROR)
        self._token = token
        self.lines: deque[str] = deque(maxlen=_ERRORS_KEPT)

    def emit(self, record: logging.LogRecord) -> None:
        when = time.strftime("%Y-%m-%d %H:%M:%S", time.localtime(record.created))
        words = record.getMessage().replace(self._token, "[token]").partition("\n")[0]
        self.lines.append(f"{when} {words[:_ERROR_LENGTH]}")


class Caretaker:
    def __init__(
        self,
        client: discord.AutoShardedClient,
        tables: Tables,
        settings: Settings,
        rate_limits: Callable[[], list[str]],
    ) -> None:
        self._rate_limits = rate_limits
        self._client = client
        self._tables = tables
        self._settings = settings
        self._started_at = time.time()
        self._version = installed_version()
        self._backup_error: str | None = None

    @asynccontextmanager
    async def on_duty(self, token: str) -> AsyncIterator[None]:
        """For while this process holds its shards."""
        shards = self._tables.shards
        log.info("Nineteenth Hole %s", self._version)
        errors, heartbeat = _RecentErrors(token), Heartbeat(self._settings.database_path, shards)
        logging.getLogger().addHandler(errors)
        duties = [asyncio.create_task(self._beat(heartbeat, errors))]
        if 0 in shards.ids:
            duties.append(asyncio.create_task(self._back_up_daily()))
        try:
            yield
        finally:
            logging.getLogger().removeHandler(errors)
            for duty in duties:
                duty.cancel()
            await asyncio.gather(*duties, return_exceptions=True)
            heartbeat.stop()

    async def _beat(self, heartbeat: Heartbeat, errors: _RecentErrors) -> None:
        """On the event loop, so that it stops when the loop does."""
        while True:
            pulse = self._pulse(list(errors.lines))
            heartbeat.write(pulse)
            self._tables.steady.look_for_a_jump()  # So that the next start knows of it.
            is_new = time.time() - self._started_at < _STARTING_SECONDS
            is_starting = is_new and pulse.shards_connected < pulse.shards
            await asyncio.sleep(_UNTIL_CONNECTED_SECONDS if is_starting else BEAT_SECONDS)

    def _pulse(self, errors: list[str]) -> Pulse:
        client = self._client
        return Pulse(
            pid=os.getpid(),
            version=self._version,
            started_at=self._started_at,
            shards=len(client.shard_ids or range(client.shard_count or 1)),
            shards_connected=sum(not shard.is_closed() for shard in client.shards.values()),
            servers=len(client.guilds),
            tables=len(self._tables.all()),
            last_move_at=self._tables.last_move_at,
            backup_error=self._backup_error,
            errors=errors,
            rate_limits=self._rate_limits()[:_ERRORS_KEPT],
        )

    async def _back_up_daily(self) -> None:
        database, kept = self._settings.database_path, self._settings.backups_kept
        await self._client.wait_for("connect")
        while True:
            try:
                if copy := await asyncio.to_thread(rotation.keep_up, database, kept, time.time()):
                    log.info("Backed up to %s", copy)
                self._backup_error = None
            except StorageError as error:
                log.error("The daily backup failed, and will be tried again in an hour. %s", error)
                self._backup_error = str(error)[: 2 * _ERROR_LENGTH]
            await asyncio.sleep(_BACKUP_CHECK_SECONDS)

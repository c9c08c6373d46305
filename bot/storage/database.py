"""The SQLite database: atomic, durable writes, and reads that never see half of one."""

import asyncio
import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.storage import marks
from bot.storage.disk import real, uri
from bot.storage.errors import StorageError, explain, explained
from bot.storage.schema import migrate, schema_version
from bot.storage.shards import async_write_lock
from bot.tasks import Reminder, Tasks

Statement = tuple[str, Sequence[Any]]
Row = tuple[Any, ...]

LOCK_WAIT_SECONDS = 1.5
_WAIT_FOR_LOCKS = f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}"
_START_UP_LOCK_WAIT_SECONDS = 10
_DELETE_BATCH = 1000
# Without fullfsync, macOS leaves a commit in the drive's cache.
_WRITERS_PRAGMAS = (
    "synchronous = FULL",
    "fullfsync = ON",
    "foreign_keys = ON",
    "secure_delete = ON",
)
_SCRUB_RETRY_SECONDS = 10


class _Write(NamedTuple):
    statements: Sequence[Statement]
    done: asyncio.Future[None]


class Database:
    """Only one task ever uses the writing connection, so no write can commit part of another.

    Writes that arrive during a commit share the next one.
    """

    def __init__(self, path: Path, *, shared: bool = False) -> None:
        self.path = path
        self._writing = asyncio.Lock()
        self._file_lock = async_write_lock(path) if shared else nullcontext()
        self._connections: dict[str, aiosqlite.Connection] = {}
        self._waiting: list[_Write] = []
        self._unhurried: list[Statement] = []
        self._committer: asyncio.Task[None] | None = None
        self._was_read_only = False
        self._scrub_is_due = False
        self._scrub_again = Reminder(Tasks(), self, Database.scrub_log)

    async def open(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if not self.path.exists():
                self.path.touch(mode=0o600)  # It holds hidden cards.
            if not os.access(self.path, os.W_OK):
                # SQLite would leave read-only side files behind, which outlast fixing this one.
                raise StorageError("The database is unavailable: it is read-only.")
            async with self._file_lock:
                await asyncio.to_thread(_bring_up_to_date, self.path)
            await self._open_writer()
            for role in ("reader", "reporter"):
                # So that only the writer ever checkpoints, and it does so in turn.
                await (await self._connect(role)).execute_fetchall("PRAGMA query_only = ON")
        except (sqlite3.Error, OSError, StorageError):
            await self.close()
            with explained():
                raise

    async def close(self) -> None:
        if self._connections and (self._unhurried or self._committer):
            with suppress(StorageError):
                await self.write(())
        self._scrub_again.cancel()
        while self._connections:
            await self._connections.popitem()[1].close()

    async def read(self, sql: str, *parameters: Any) -> list[Row]:
        """For the quick look-ups that a move waits for."""
        return await self._fetch("reader", sql, parameters)

    async def report(self, sql: str, *parameters: Any) -> list[Row]:
        """For queries that may be slow. They have their own connection, and delay no move."""
        return await self._fetch("reporter", sql, parameters)

    async def write(self, statements: Sequence[Statement]) -> None:
        """Applies all the statements or none, and returns once they are on disk."""
        done = asyncio.get_running_loop().create_future()
        self._waiting.append(_Write(statements, done))
        self._wake_committer()
        await done

    def write_eventually(self, statement: Statement) -> None:
        """For housekeeping that is harmless to lose. It rides along with the next write."""
        self._unhurried.append(statement)

    def write_soon(self, statement: Statement) -> None:
        """The same, for what should be on disk in a moment even if nothing else happens."""
        self._unhurried.append(statement)
        self._wake_committer()

    async def delete_in_batches(self, table: str, where: str, *parameters: Any) -> None:
        """Lets moves commit between the batches of a large delete."""
        some = f"SELECT rowid FROM {table} WHERE {where} LIMIT {_DELETE_BATCH}"
        while await self.report(some, *parameters):
            await self.write([(f"DELETE FROM {table} WHERE rowid IN ({some})", parameters)])

    async def scrub_log(self) -> None:
        """Empties the write-ahead log, where deleted rows would otherwise linger.

        While a reader such as a backup holds the log, it is tried again in the background.
        """
        self._scrub_is_due = True
        with suppress(StorageError):
            await self.write(())

    async def compact(self) -> None:
        """Rewrites the file if erased rows may linger in it. Writes wait meanwhile."""
        if due := await self.read("SELECT name, value FROM marks WHERE name = ?", marks.ERASED):
            with explained():
                async with self._turn_to_write() as writer:
                    await writer.execute_fetchall("VACUUM")
            # Not if another erasure has come meanwhile.
            await self.write([("DELETE FROM marks WHERE (name, value) = (?, ?)", due[0])])
            await self.scrub_log()

    def _wake_committer(self) -> None:
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())

    async def _scrub(self) -> None:
        self._scrub_is_due = False
        with suppress(sqlite3.Error, OSError, StorageError):
            if await self._empty_log():
                return
        if self._connections:
            self._scrub_again.within(_SCRUB_RETRY_SECONDS)

    async def _connect(self, role: str) -> aiosqlite.Connection:
        address = uri(real(self.path), "mode=rw")  # Or a file that has gone would come back empty.
        connection = await aiosqlite.connect(
            address, uri=True, timeout=LOCK_WAIT_SECONDS, isolation_level=None
        )
        self._connections[role] = connection
        # The system caches the file too, and SQLite would keep 2 MB more for each connection.
        await connection.execute_fetchall("PRAGMA cache_size = -256")
        return connection

    async def _reconnect_writer(self) -> None:
        """A connection that has once found the database read-only stays so."""
        stale = self._connection("writer")
        await self._open_writer()
        await stale.close()
        self._was_read_only = False

    def _connection(self, role: str) -> aiosqlite.Connection:
        if role not in self._connections:
            raise StorageError("The database is unavailable: the bot is shutting down.")
        return self._connections[role]

    async def _fetch(self, role: str, sql: str, parameters: Sequence[Any]) -> list[Row]:
        with explained():
            return list(map(tuple, await self._connection(role).execute_fetchall(sql, parameters)))

    async def _commit_waiting(self) -> None:
        while True:
            if self._scrub_is_due:
                await self._scrub()
            batch, self._waiting = self._waiting, []
            housekeeping, self._unhurried = self._unhurried, []
            await self._commit(batch, housekeeping)
            if not (self._waiting or self._unhurried or self._scrub_is_due):
                return

    async def _commit(self, batch: list[_Write], housekeeping: list[Statement]) -> None:
        failure: Exception | None = None
        try:
            if self._was_read_only:
                await self._reconnect_writer()
            await self._transact([*housekeeping, *(s for w in batch for s in w.statements)])
        except (sqlite3.OperationalError, OSError) as error:
            failure = explain(error)
            self._was_read_only |= "READONLY" in getattr(error, "sqlite_errorname", "")
        except Exception as error:
            if batch[1:] or housekeeping:
                # One write is at fault, and must not take the others down with it.
                for write in batch:
                    await self._commit([write], [])
                return
            failure = explain(error) if isinstance(error, sqlite3.Error) else error
        for write in batch:
            if write.done.cancelled():
                continue
            if failure:
                write.done.set_exception(failure)
            else:
                write.done.set_result(None)

    async def _transact(self, statements: list[Statement]) -> None:
        if not statements:
            return
        async with self._turn_to_write() as writer:
            if len(statements) == 1:
                await writer.execute_fetchall(*statements[0])
                return
            try:
                await writer.execute_fetchall("BEGIN IMMEDIATE")
                for sql, alike in groupby(statements, key=lambda statement: statement[0]):
                    await writer.executemany(sql, [parameters for _, parameters in alike])
                await writer.commit()
            except BaseException:
                await writer.rollback()
                raise

    @asynccontextmanager
    async def _turn_to_write(self) -> AsyncIterator[aiosqlite.Connection]:
        """While no other task or process writes or checkpoints."""
        async with self._writing, self._file_lock:
            yield self._connection("writer")

    async def _open_writer(self) -> None:
        writer = await self._connect("writer")
        for pragma in _WRITERS_PRAGMAS:
            await writer.execute_fetchall(f"PRAGMA {pragma}")

    async def _empty_log(self) -> bool:
        """False if a reader is in the way. Waiting for it would hold up every table's moves."""
        async with self._turn_to_write() as writer:
            await writer.execute_fetchall("PRAGMA busy_timeout = 0")
            try:
                [(is_busy, *_pages)] = await writer.execute_fetchall(
                    "PRAGMA wal_checkpoint(TRUNCATE)"
                )
            finally:
                await writer.execute_fetchall(_WAIT_FOR_LOCKS)
        return not is_busy


def _bring_up_to_date(path: Path) -> None:
    address, wait = uri(real(path), "mode=rw"), _START_UP_LOCK_WAIT_SECONDS
    with closing(sqlite3.connect(address, uri=True, timeout=wait, isolation_level=None)) as db:
        schema_version(db)
        for pragma in ("journal_mode = WAL", *_WRITERS_PRAGMAS):
            db.execute(f"PRAGMA {pragma}")
        migrate(db)

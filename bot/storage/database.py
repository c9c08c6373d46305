"""The SQLite database: atomic, durable writes, and reads that never see half of one."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import aiosqlite

from bot.storage import marks
from bot.storage.disk import real, uri
from bot.storage.errors import StorageError, explain, explained
from bot.storage.schema import migrate, schema_version
from bot.storage.shards import write_lock
from bot.tasks import Reminder, Tasks

Statement = tuple[str, Sequence[Any]]
Row = tuple[Any, ...]

LOCK_WAIT_SECONDS = 1.5
_WAIT_FOR_LOCKS = f"PRAGMA busy_timeout = {LOCK_WAIT_SECONDS * 1000:.0f}"
_START_UP_LOCK_WAIT_SECONDS = 10
_DELETE_BATCH = 1000
# Under load, moves that wait this long share one flush, and are then answered in one go.
_GATHER_SECONDS = 0.04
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
        self._lock = write_lock(path) if shared else nullcontext()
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
            await self._connect("writer", _START_UP_LOCK_WAIT_SECONDS)
            await self._in_turn(_bring_up_to_date)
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
                await self._in_turn(lambda connection: connection.execute("VACUUM"))
            # Not if another erasure has come meanwhile.
            await self.write([("DELETE FROM marks WHERE (name, value) = (?, ?)", due[0])])
            await self.scrub_log()

    def _wake_committer(self) -> None:
        if self._committer is None or self._committer.done():
            self._committer = asyncio.create_task(self._commit_waiting())

    async def _scrub(self) -> None:
        self._scrub_is_due = False
        with suppress(sqlite3.Error, OSError, StorageError):
            if not await self._in_turn(_empty_log):
                return
        if self._connections:
            self._scrub_again.within(_SCRUB_RETRY_SECONDS)

    async def _connect(self, role: str, wait: float = LOCK_WAIT_SECONDS) -> aiosqlite.Connection:
        address = uri(real(self.path), "mode=rw")  # Or a file that has gone would come back empty.
        connection = await aiosqlite.connect(address, uri=True, timeout=wait, isolation_level=None)
        self._connections[role] = connection
        # The system caches the file too, and SQLite would keep 2 MB more for each connection.
        await connection.execute_fetchall("PRAGMA cache_size = -256")
        return connection

    async def _reconnect_writer(self) -> None:
        """A connection that has once found the database read-only stays so."""
        stale = self._connection("writer")
        await self._connect("writer")
        await stale.close()
        await self._in_turn(_prepare_to_write)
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
            if len(batch) > 1:
                # Not on a timer, which a simulator would hold back until the tap is answered.
                with suppress(StorageError):
                    await self._in_thread(lambda connection: time.sleep(_GATHER_SECONDS))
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
        if statements:
            await self._in_turn(lambda connection: _transact(connection, statements))

    async def _in_turn(self, work: Callable[[sqlite3.Connection], Any]) -> Any:
        """In the writer's thread, and while no other process writes or checkpoints."""

        def locked(connection: sqlite3.Connection) -> Any:
            with self._lock:
                return work(connection)

        return await self._in_thread(locked)

    async def _in_thread(self, work: Callable[[sqlite3.Connection], Any]) -> Any:
        # A trip to SQLite's thread costs more than a statement, and aiosqlite has no public way to
        # run several in one. This is the only use of its private parts.
        writer: Any = self._connection("writer")
        return await writer._execute(work, writer._conn)


def _transact(connection: sqlite3.Connection, statements: list[Statement]) -> None:
    if len(statements) == 1:
        connection.execute(*statements[0]).fetchall()
        return
    try:
        connection.execute("BEGIN IMMEDIATE")
        for sql, alike in groupby(statements, key=lambda statement: statement[0]):
            connection.executemany(sql, [parameters for _, parameters in alike])
        connection.commit()
    except BaseException:
        connection.rollback()
        raise


def _bring_up_to_date(connection: sqlite3.Connection) -> None:
    schema_version(connection)
    connection.execute("PRAGMA journal_mode = WAL")
    _prepare_to_write(connection)
    migrate(connection)
    connection.execute(_WAIT_FOR_LOCKS)


def _prepare_to_write(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    # Without fullfsync, macOS leaves a commit in the drive's cache.
    for pragma in ("fullfsync", "foreign_keys", "secure_delete"):
        connection.execute(f"PRAGMA {pragma} = ON")


def _empty_log(connection: sqlite3.Connection) -> bool:
    """True if a reader is in the way. Waiting for it would hold up every table's moves."""
    connection.execute("PRAGMA busy_timeout = 0")
    try:
        return bool(connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])
    finally:
        connection.execute(_WAIT_FOR_LOCKS)

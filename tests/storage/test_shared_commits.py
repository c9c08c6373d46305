import asyncio
import threading
from types import SimpleNamespace

from bot.storage import database


async def test_writes_are_gathered_only_while_many_come_at_once(tmp_path, monkeypatch):
    rests, rested, commits, transact = [], threading.Event(), [], database._transact

    def rest(seconds):
        rests.append(seconds)
        rested.wait(30)

    def counted(connection, statements):
        commits.append(len(statements))
        transact(connection, statements)

    def write():
        return asyncio.create_task(db.write([("INSERT INTO counted VALUES (1)", ())]))

    await (db := database.Database(tmp_path / "db")).open()
    try:
        await db.write([("CREATE TABLE counted (one)", ())])
        monkeypatch.setattr(database, "time", SimpleNamespace(sleep=rest))
        monkeypatch.setattr(database, "_transact", counted)
        await write()
        await asyncio.gather(write(), write())  # These do not wait for the rest.
        late = []
        for _ in range(3):
            late.append(write())
            assert await db.read("SELECT count(*) FROM counted") == [(3,)]
        assert not any(each.done() for each in late)
        rested.set()
        await asyncio.gather(*late)
        await write()
        assert (commits, len(rests)) == ([1, 2, 3, 1], 2)
    finally:
        rested.set()
        await db.close()


async def test_every_commit_is_flushed_to_the_disk(tmp_path):
    """A kill cannot show this: the system still writes what a dead process left unflushed."""

    def flushing(connection):
        names = ("synchronous", "fullfsync")
        return [connection.execute(f"PRAGMA {name}").fetchone()[0] for name in names]

    await (db := database.Database(tmp_path / "db")).open()
    try:
        assert await db._in_turn(flushing) == [2, 1]  # FULL, and on.
    finally:
        await db.close()

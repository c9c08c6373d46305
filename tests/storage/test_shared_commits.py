import asyncio

from bot.storage.database import Database


async def test_writes_that_arrive_during_a_commit_share_the_next(tmp_path):
    await (db := Database(tmp_path / "db")).open()
    commits, transact = [], db._transact

    def write():
        return asyncio.create_task(db.write([("INSERT INTO counted VALUES (1)", ())]))

    async def counted(statements):
        commits.append(len(statements))
        late.extend(write() for _ in range(3) if len(commits) == 1)
        await transact(statements)

    try:
        await db.write([("CREATE TABLE counted (one)", ())])
        db._transact, late = counted, []
        await write()
        await asyncio.gather(*late)
        assert commits == [1, 3] and await db.read("SELECT count(*) FROM counted") == [(4,)]
    finally:
        await db.close()


async def test_every_commit_is_flushed_to_the_disk(tmp_path):
    """A kill cannot show this: the system still writes what a dead process left unflushed."""
    await (db := Database(tmp_path / "db")).open()
    try:
        async with db._turn_to_write() as writer:
            assert await writer.execute_fetchall("PRAGMA synchronous") == [(2,)]  # FULL.
            assert await writer.execute_fetchall("PRAGMA fullfsync") == [(1,)]
    finally:
        await db.close()

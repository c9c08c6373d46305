import asyncio
import shutil
import time
from pathlib import Path

import pytest

from bot import caretaker
from bot.cli import main
from bot.storage import rotation
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.shards import Shards, claim
from tests.hosting.files import contents, execute

DAY = 24 * 3600
FORMAT_1 = Path(__file__).parents[1] / "storage" / "fixtures" / "format-1.sqlite3"


def copies(database):
    return sorted(rotation.folder_of(database).iterdir())


async def test_a_forgotten_person_rotates_out_and_the_operators_files_stay(database):
    execute(database, "INSERT INTO people (guild_id, user_id, name) VALUES (1, 2, 'Forgetful')")
    now = time.time()
    assert await rotation.keep_up(database, 3, now)
    assert not await rotation.keep_up(database, 3, now)
    own = rotation.folder_of(database) / "2020-01-01.sqlite3"
    own.touch()
    (own.parent / ".backup-left-by-a-kill").mkdir()
    execute(database, "DELETE FROM people")
    execute(database, "VACUUM")
    holds_the_name = []
    for day in (1, 2, 3):
        await rotation.keep_up(database, 3, now + day * DAY)
        holds_the_name.append(any(b"Forgetful" in copy.read_bytes() for copy in copies(database)))
    assert holds_the_name == [True, True, False]
    assert len(copies(database)) == 4 and own.exists()


async def test_no_copy_is_made_without_room_and_none_is_dropped(database, monkeypatch):
    made = await rotation.keep_up(database, 1, 0)
    monkeypatch.setattr("shutil.disk_usage", lambda path: type("Usage", (), {"free": 10**6}))
    with pytest.raises(StorageError, match="MB free"):
        await rotation.keep_up(database, 1, DAY)
    assert copies(database) == [made]


async def test_a_damaged_database_does_not_push_out_a_good_copy(database):
    good = await rotation.keep_up(database, 1, 0)
    [(page,)] = execute(database, "SELECT rootpage FROM sqlite_master WHERE name = 'ledger'")
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(StorageError, match="damaged"):
        await rotation.keep_up(database, 1, DAY)
    assert copies(database) == [good]


def test_paths_that_cannot_be_meant_change_nothing(database, tmp_path, monkeypatch, capsys):
    assert main(["restore", "x" * 300]) == 1
    monkeypatch.setenv("DATABASE_PATH", str(database.parent))
    assert main(["restore", str(shutil.copy(database, tmp_path / "copy"))]) == main(["status"]) == 1
    assert database.is_file() and capsys.readouterr().err.count("Add a file name") == 2


async def test_a_stop_waits_for_a_copy_that_is_under_way(database):
    copying = asyncio.create_task(caretaker._to_its_end(rotation.keep_up(database, 1, 0)))
    await asyncio.sleep(0)
    copying.cancel()
    await asyncio.wait([copying])
    assert copying.cancelled() and rotation.latest(database)


async def test_none_are_made_if_none_are_kept(database):
    assert await rotation.keep_up(database, 0, 0) is None
    assert not rotation.folder_of(database).exists()


async def test_a_migration_is_preceded_by_a_copy_that_rotates_out_too(launch, database):
    shutil.copy(FORMAT_1, database)
    bot = await launch(wait=True, BACKUPS_KEPT=0)
    await bot.terminate()
    [copy] = copies(database)
    assert (
        execute(copy, "PRAGMA user_version") == [(1,)] != execute(database, "PRAGMA user_version")
    )
    assert execute(copy, "SELECT count(*) FROM ledger") == execute(
        database, "SELECT count(*) FROM ledger"
    )
    await rotation.keep_up(database, 7, time.time() + 6 * DAY)
    assert copy.exists()
    await rotation.keep_up(database, 7, time.time() + 7 * DAY + 60)
    assert not copy.exists()


async def test_only_the_writing_connection_can_write_or_checkpoint(database):
    db = Database(database)
    await db.open()
    for read in (db.read, db.report):
        with pytest.raises(StorageError, match="read-only"):
            await read("DELETE FROM people")
    await db.close()


def test_a_restore_keeps_the_old_database_with_its_latest_moves(database, tmp_path, capsys):
    backup = shutil.copy(FORMAT_1, tmp_path / "old #1.sqlite3")
    execute(backup, "UPDATE tables SET snapshot = json_set(snapshot, '$.next_secret', 'revealed')")
    execute(database, "INSERT INTO people (guild_id, user_id, name) VALUES (1, 2, 'Latest')")
    before = backup.read_bytes()
    for _ in range(2):
        assert main(["restore", str(backup)]) == 0
    assert backup.read_bytes() == before
    assert execute(database, "SELECT * FROM ledger") == execute(backup, "SELECT * FROM ledger")
    assert execute(database, "PRAGMA user_version") == [(1,)]
    assert "revealed" not in str(execute(database, "SELECT snapshot FROM tables"))
    kept = sorted(database.parent.glob("*before-restore*.sqlite3"), key=lambda p: p.stat().st_mtime)
    assert len(kept) == 2 and execute(kept[0], "SELECT name FROM people") == [("Latest",)]
    assert str(kept[0]) in capsys.readouterr().out


def test_a_restore_needs_no_old_database(tmp_path):
    assert main(["restore", str(shutil.copy(FORMAT_1, tmp_path / "copy"))]) == 0
    assert execute("data/nineteenth.sqlite3", "SELECT count(*) > 0 FROM tables") == [(1,)]


@pytest.mark.parametrize(
    ("spoil", "verdict"),
    [
        (Path.unlink, "There is no file"),
        (lambda path: path.write_bytes(b""), "no backup of this bot"),
        (lambda path: path.write_text("shopping list" * 100), "no backup of this bot"),
        (lambda path: path.write_bytes(path.read_bytes()[:-9000]), "damaged"),
        (lambda path: execute(path, "PRAGMA application_id = 1"), "no backup of this bot"),
        (lambda path: execute(path, "PRAGMA user_version = 999"), "Upgrade the bot"),
    ],
)
def test_a_bad_backup_changes_nothing(database, tmp_path, capsys, spoil, verdict):
    spoil(backup := shutil.copy(database, tmp_path / "backup"))
    before = contents(database.parent)
    assert main(["restore", str(backup)]) == 1
    assert verdict in capsys.readouterr().err
    assert contents(database.parent) == before


def test_a_restore_is_refused_while_the_bot_runs_or_from_the_live_file(database, tmp_path, capsys):
    backup, before = shutil.copy(database, tmp_path / "backup"), contents(database.parent)
    with claim(database, Shards(2, frozenset({1}))):
        assert main(["restore", str(backup)]) == 1
    assert main(["restore", str(database)]) == 1
    errors = capsys.readouterr().err
    assert "Stop it first" in errors and "is the live database" in errors
    assert contents(database.parent) == before

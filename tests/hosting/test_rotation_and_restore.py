import asyncio
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path, PureWindowsPath

import pytest

from bot.cli import main
from bot.storage import marks, rotation
from bot.storage.database import Database
from bot.storage.disk import uri
from bot.storage.errors import StorageError
from bot.storage.readiness import prepare
from bot.storage.schema import migrations
from bot.storage.shards import Shards, claim, write_lock
from tests.hosting.files import contents, execute

DAY = 24 * 3600
FORMAT_1 = Path(__file__).parents[1] / "storage" / "fixtures" / "format-1.sqlite3"


def copies(database):
    return sorted(rotation.folder_of(database).iterdir())


def test_a_forgotten_person_rotates_out_and_the_operators_files_stay(database):
    execute(database, "INSERT INTO people (guild_id, user_id, name) VALUES (1, 2, 'Forgetful')")
    now = time.time()
    assert rotation.keep_up(database, 3, now)
    assert not rotation.keep_up(database, 3, now)
    own = rotation.folder_of(database) / "2020-01-01.sqlite3"
    own.touch()
    (own.parent / ".backup-left-by-a-kill").mkdir()
    execute(database, "DELETE FROM people")
    holds_the_name = []
    for day in (1, 2, 3):
        rotation.keep_up(database, 3, now + day * DAY)
        holds_the_name.append(any(b"Forgetful" in copy.read_bytes() for copy in copies(database)))
    assert holds_the_name == [True, True, False]
    assert len(copies(database)) == 4 and own.exists()


def test_a_copy_goes_after_thirty_days_if_a_newer_one_is_sound(database, monkeypatch):
    first, second = (rotation.keep_up(database, 7, week * 7 * DAY) for week in (0, 1))
    second.write_bytes(b"damaged")
    with monkeypatch.context() as full, pytest.raises(StorageError):
        full.setattr(rotation, "free_bytes", lambda path: 0)
        rotation.keep_up(database, 7, 31 * DAY)
    assert copies(database) == [first, second]
    third = rotation.keep_up(database, 7, 32 * DAY)
    assert copies(database) == [second, third]
    rotation.keep_up(database, 60, 60 * DAY)
    assert second.exists(), "a host who keeps sixty wants sixty days"


KILLED_AT = (
    "import os, sys; sys.addaudithook(lambda event, paths:"
    " event == sys.argv[1] and os.path.dirname(sys.argv[-1]) in str(paths) and os._exit(9));"
    "from bot.cli import main; main(sys.argv[2:])"
)


@pytest.mark.parametrize(
    ("command", "event"), [("restore", "os.link"), ("restore", "os.rename"), ("backup", "os.link")]
)
def test_a_kill_leaves_no_hidden_copy_and_the_database_whole(database, command, event):
    execute(database, "INSERT INTO people (guild_id, user_id, name) VALUES (1, 2, 'Latest')")
    file = database.with_name("copy")
    if command == "restore":
        shutil.copy(FORMAT_1, file)
    dying = [sys.executable, "-c", KILLED_AT, event, command, str(file)]
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    assert subprocess.run(dying, env=environment).returncode == 9
    assert execute(database, "SELECT name FROM people") == [("Latest",)]
    assert list(database.parent.glob(".*")) == [] != list(database.parent.glob("*unfinished*"))
    prepare(database, 1, 7, time.time())
    rotation.keep_up(database, 7, time.time() + 2 * 3600)
    assert list(database.parent.glob("*unfinished*")) == []


def test_no_copy_is_made_without_room_and_none_is_dropped(database, monkeypatch):
    made = rotation.keep_up(database, 1, 0)
    monkeypatch.setattr("shutil.disk_usage", lambda path: type("Usage", (), {"free": 10**6}))
    with pytest.raises(StorageError, match="MB free"):
        rotation.keep_up(database, 1, DAY)
    assert copies(database) == [made]


def test_a_damaged_database_does_not_push_out_a_good_copy(database):
    good = rotation.keep_up(database, 1, 0)
    [(page,)] = execute(database, "SELECT rootpage FROM sqlite_master WHERE name = 'ledger'")
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)
    with pytest.raises(StorageError, match="damaged"):
        rotation.keep_up(database, 1, DAY)
    assert copies(database) == [good]


def test_paths_that_cannot_be_meant_change_nothing(database, tmp_path, monkeypatch, capsys):
    assert main(["restore", "x" * 300]) == 1
    monkeypatch.setenv("DATABASE_PATH", str(database.parent))
    assert main(["restore", str(shutil.copy(database, tmp_path / "copy"))]) == main(["status"]) == 1
    assert database.is_file() and capsys.readouterr().err.count("Add a file name") == 2


def test_none_are_made_if_none_are_kept(database):
    assert rotation.keep_up(database, 0, 0) is None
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
    rotation.keep_up(database, 7, time.time() + 6 * DAY)
    assert copy.exists()
    rotation.keep_up(database, 7, time.time() + 7 * DAY + 60)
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
    execute(
        backup, "UPDATE tables SET snapshot = json_set(snapshot, '$.next_deal.secret', 'revealed')"
    )
    execute(database, "INSERT INTO people (guild_id, user_id, name) VALUES (1, 2, 'Latest')")
    before = backup.read_bytes()
    for _ in range(2):
        assert main(["restore", str(backup)]) == 0
    assert backup.read_bytes() == before
    drinks = "SELECT table_id, serial, user_id, sips, points FROM ledger"
    assert execute(database, drinks) == execute(backup, drinks)
    assert execute(database, "PRAGMA user_version") == [(len(migrations()),)]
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


def test_each_migration_has_a_copy_of_its_own(database):
    shutil.copy(FORMAT_1, database)
    for drinks_kept in (5, 2):
        execute(database, f"DELETE FROM ledger WHERE rowid > {drinks_kept}")
        prepare(database, 1, 7, time.time())
    assert sorted(len(execute(copy, "SELECT * FROM ledger")) for copy in copies(database)) == [2, 5]


async def test_without_its_copy_a_migration_runs_only_if_none_are_kept(launch, database):
    shutil.copy(FORMAT_1, database)
    rotation.folder_of(database).write_text("in the way")
    refused = await launch()
    assert await refused.wait(30) == 1 and "BACKUPS_KEPT=0" in refused.log
    assert execute(database, "PRAGMA user_version") == [(1,)]
    await (await launch(wait=True, BACKUPS_KEPT=0)).terminate()
    assert execute(database, "PRAGMA user_version") != [(1,)]


def test_check_finds_what_backup_finds(database, capsys):
    execute(database, f"INSERT INTO badges VALUES ({0x1122334455667788}, 1, 'eagle', 'golf', 0, 1)")
    index = "SELECT rootpage FROM sqlite_master WHERE name = 'sqlite_autoindex_badges_1'"
    [(page,)], data = execute(database, index), bytearray(database.read_bytes())
    data[data.index(bytes.fromhex("1122334455667788"), (page - 1) * 4096) + 7] ^= 1
    database.write_bytes(data)
    main(["check"]), main(["backup", "copy"])
    assert all("is damaged" in words for words in capsys.readouterr())


def test_a_backup_that_cannot_be_read_is_not_called_damaged(
    database, tmp_path, capsys, monkeypatch
):
    backup = shutil.copy(database, tmp_path / "backup")
    with closing(sqlite3.connect(backup, isolation_level=None)) as other:
        other.executescript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE")
        monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, timeout=0))
        assert main(["restore", str(backup)]) == 1
    assert "has it locked" in capsys.readouterr().err


@pytest.mark.parametrize("odd", ["loop", "a" * 300, "loop/db", "file/db"])
@pytest.mark.parametrize("command", ["status", "check", "unbind", "backup new", "restore good"])
def test_no_path_gives_a_traceback(database, monkeypatch, odd, command):
    Path("loop").symlink_to("loop")
    Path("file").touch()
    shutil.copy(database, "good")
    assert main(["backup", odd]) == main(["restore", odd]) == 1
    monkeypatch.setenv("DATABASE_PATH", odd)
    assert main(command.split())


def test_a_mapped_drive_has_an_address_that_sqlite_takes():
    assert (
        uri(PureWindowsPath(r"\\nas\bots\a b.db"), "mode=ro")
        == "file:////nas/bots/a%20b.db?mode=ro"
    )
    assert uri(PureWindowsPath(r"C:\a.db"), "mode=ro") == "file:///C:/a.db?mode=ro"


async def test_processes_take_turns_to_commit_and_to_checkpoint(database):
    db = Database(database, shared=True)
    await db.open()
    try:
        for work in (lambda: db.write([marks.put(marks.ERASED, 1)]), db.scrub_log, db.compact):
            with write_lock(database):
                waiting = asyncio.create_task(work())
                await asyncio.wait([waiting], timeout=0.2)
                assert not waiting.done()
            await waiting
    finally:
        await db.close()

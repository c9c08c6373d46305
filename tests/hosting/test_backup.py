import os
import resource
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from tests.hosting.files import contents, execute
from tests.loopback import until


async def test_a_backup_taken_during_play_restores_to_a_working_bot(discord, launch, tmp_path):
    guild = discord.add_guild()
    channel, ann, bob = guild.add_channel(), guild.add_member("ann"), guild.add_member("bob")
    bot = await launch(wait=True)
    await ann.slash(channel, "golf start")
    lobby = await until(lambda: channel.latest_with("Join"))
    await bob.click(lobby, "Join")
    await channel.quiet()

    copy = tmp_path / "backups" / "copy.sqlite3"
    assert await (await launch("backup", str(copy))).wait(30) == 0
    await bot.kill()

    await launch(wait=True, DATABASE_PATH=copy)
    await ann.slash(channel, "table begin")
    await until(lambda: channel.latest_with("Draw"))


def test_the_copy_is_one_private_file_with_exactly_what_was_committed(database):
    with closing(sqlite3.connect(database, isolation_level=None)) as writer:
        writer.executescript(
            "CREATE TABLE probe (n); INSERT INTO probe VALUES (1);"
            " BEGIN; INSERT INTO probe VALUES (2);"
        )
        assert main(["backup", "out/copy"]) == 0
    assert list(Path("out").iterdir()) == [Path("out/copy")]
    assert Path("out/copy").stat().st_mode & 0o077 == 0
    assert execute("out/copy", "SELECT n FROM probe") == [(1,)]
    assert execute("out/copy", "PRAGMA journal_mode") == [("delete",)]


def test_a_drive_without_hard_links_works(database, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    assert main(["backup", "copy"]) == 0
    assert execute("copy", "SELECT count(*) FROM ledger") == [(0,)]


@pytest.mark.parametrize(
    ("ending", "fault"),
    [("", "live database"), ("-wal", "live database"), (".old", "already exists")],
)
def test_it_overwrites_nothing(database, capsys, ending, fault):
    Path(f"{database}.old").write_text("last week's")
    before = contents(database.parent)
    assert main(["backup", f"live/../live/{database.name}{ending}"]) == 1
    assert fault in capsys.readouterr().err
    assert contents(database.parent) == before


def test_it_invents_no_database(capsys):
    assert main(["backup", "copy"]) == 1
    assert "There is no database at" in capsys.readouterr().err
    assert not list(Path().iterdir())


def test_an_empty_file_is_no_database(database, capsys):
    database.write_bytes(b"")
    assert main(["backup", "copy"]) == 1
    assert "is empty" in capsys.readouterr().err
    assert not Path("copy").exists()


async def test_a_full_disk_leaves_no_half_copy(discord, database, tmp_path):
    backup = await discord.launch(
        "bot.cli:main",
        argv=["backup", str(tmp_path / "out" / "copy")],
        env={"DATABASE_PATH": database},
        limits={resource.RLIMIT_FSIZE: database.stat().st_size // 2},
        wait=False,
    )
    assert await backup.wait(30) == 1
    assert "the disk has room" in backup.log
    assert not list((tmp_path / "out").iterdir())

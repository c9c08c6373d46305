import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from bot.cli import main
from bot.storage import heartbeat
from bot.storage.shards import Shards, claim, lock_folder
from tests.faults.hurried_bot import HURRIED_BOT
from tests.faults.players import Players
from tests.loopback import until
from tests.loopback.wire import BOT_TOKEN


@pytest.fixture
def status(capsys):
    def ask():
        with ThreadPoolExecutor() as thread:  # It may start an event loop of its own.
            code = thread.submit(main, ["status", "--json"]).result()
        found = json.loads(capsys.readouterr().out)
        assert code == (0 if found["connected"] else 1)
        return found

    return ask


@pytest.fixture
def start(discord, database, kind):
    def start(**env):
        argv = ["bot.caretaker.BEAT_SECONDS", "0.1"]
        env = {"DATABASE_PATH": database, **env}
        return discord.launch(HURRIED_BOT, argv=argv, env=env, kind=kind)

    return start


def test_with_no_bot_it_says_so_and_creates_nothing(status):
    found = status()
    assert (found["running"], found["tables"], found["last_backup_at"]) == (False, 0, None)
    assert not list(Path().iterdir())


async def test_a_bot_from_its_start_to_its_death(discord, database, start, status, capsys):
    channel = discord.add_guild().add_channel()
    bot = await start()
    players = await Players.sit_down(channel, "golf")
    await players.play()
    found = await until(lambda: (now := status())["last_move_at"] and now["last_backup_at"] and now)
    assert (found["running"], found["servers"], found["tables"]) == (True, 1, 1)
    assert (found["shards_connected"], found["recent_errors"]) == (1, [])
    assert main(["status"]) == 0
    assert "1 of 1 connected" in capsys.readouterr().out
    assert f"Nineteenth Hole {found['version']}\n" in bot.log
    assert f"opened for golf in channel {channel.id}" in bot.log and "Ann" not in bot.log

    discord.gateway.drop(down_for=600)
    await until(lambda: not status()["connected"])
    assert status()["running"]

    os.kill(bot.pid, signal.SIGSTOP)
    [beat] = lock_folder(database).glob("status-*")
    await until(lambda: Path(f"/proc/{bot.pid}/stat").read_text().split()[2] == "T")
    os.utime(beat, (0, time.time() - heartbeat.HUNG_SECONDS - 1))
    assert not status()["running"] and "has hung" in status()["down"][0]

    await bot.kill()
    os.utime(beat)
    found = status()
    assert (found["running"], found["tables"]) == (False, 1) and "killed" in found["down"][0]


async def test_a_failed_backup_shows_and_play_goes_on(discord, database, start, status, capsys):
    (database.parent / "backups").write_text("in the way")
    channel = discord.add_guild().add_channel()
    bot = await start()
    found = await until(lambda: (now := status())["backup_error"] and now)
    assert "daily backup failed" in found["recent_errors"][0]
    await (await Players.sit_down(channel, "golf")).play(3)
    assert main(["status"]) == 0
    words = capsys.readouterr().out
    assert "FAILED" in words and BOT_TOKEN not in words
    await bot.terminate()
    assert (status()["running"], status()["down"]) == (False, [])


async def test_one_dead_process_of_two_is_reported(discord, start, status):
    discord.shard_count = 2
    _first, second = [await start(SHARD_COUNT=2, SHARD_IDS=shard) for shard in (0, 1)]
    await until(lambda: status()["shards_connected"] == 2)
    await second.kill()
    assert f"process {second.pid} was killed" in status()["down"][0]
    await second.start()
    await until(lambda: status()["connected"], timeout=30)
    await second.terminate()
    found = status()
    assert (found["connected"], found["shards_connected"], found["shards"]) == (False, 1, 2)


def test_a_ruined_database_shows(database, status):
    database.write_text("shopping list" * 100)
    assert "not a SQLite database" in status()["recent_errors"][0]


def test_a_full_disk_shows_and_is_not_taken_for_a_hang(database, status, capsys, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left on device")

    with claim(database, Shards()):
        beat = heartbeat.Heartbeat(database, Shards())
        beat.write(pulse := heartbeat.Pulse(shards=1, shards_connected=1))
        os.utime(next(lock_folder(database).glob("status-*")), (0, 0))
        with monkeypatch.context() as patch:
            patch.setattr(os, "fdopen", full)
            beat.write(pulse)
        monkeypatch.setattr("shutil.disk_usage", lambda path: type("Usage", (), {"free": 0}))
        assert main(["status"]) == 0
    assert "NEARLY FULL" in capsys.readouterr().out

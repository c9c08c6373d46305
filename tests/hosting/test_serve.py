"""Starting and stopping the real command, against the loopback server."""

import socket
import sys
from pathlib import Path

import pytest

from bot.cli import main
from bot.storage.shards import Shards, claim
from tests.hosting.files import execute
from tests.loopback import BotProcess, until
from tests.loopback.wire import BOT_ID, BOT_TOKEN


@pytest.fixture
def kind():
    return BotProcess


async def exit_code(bot):
    code = await bot.wait(timeout=30)
    assert "Traceback" not in bot.log
    assert "Unclosed" not in bot.log
    return code


@pytest.mark.parametrize("argv", [[], ["invite"]])
def test_without_a_token_it_gives_the_steps_and_creates_nothing(argv, capsys):
    assert main(argv) == 2
    message = capsys.readouterr().err
    assert "Reset Token" in message
    assert "nineteenth demo" in message
    assert not list(Path().iterdir())


def test_bad_shard_settings_are_refused(capsys):
    Path(".env").write_text("SHARD_COUNT=2\nSHARD_IDS=2")
    assert main([]) == 2
    assert ".env, line 2: SHARD_IDS" in capsys.readouterr().err


async def test_the_log_introduces_the_bot_and_keeps_secrets_even_at_debug(
    discord, launch, database
):
    guild = discord.add_guild()
    channel, ann = guild.add_channel(), guild.add_member("ann")
    bot = await launch(wait=True, LOG_LEVEL="debug")
    await bot.wait_for_log("Invite link")
    await ann.slash(channel, "golf start")
    await until(lambda: channel.latest_with("Join"))
    await bot.wait_for_log("Backed up")  # Until then, its reader keeps the -wal file there.

    assert await bot.terminate() == 0
    for wanted in ("Logged in as bot", f"client_id={BOT_ID}", str(database)):
        assert wanted in bot.log
    for unwanted in (BOT_TOKEN, "custom_id", "INSERT", "voice", "WARNING", "ERROR", "Traceback"):
        assert unwanted not in bot.log
    # Both happen only on a clean close.
    assert not discord.gateway.sessions
    assert not Path(f"{database}-wal").exists()


async def test_ctrl_c_stops_it_cleanly(discord, launch):
    bot = await launch(wait=True)
    await bot.wait_for_log("Logged in")
    assert await bot.interrupt() == 0
    assert "Traceback" not in bot.log
    assert not discord.gateway.sessions


@pytest.mark.parametrize("stuck_at", ["/users/@me", "/applications/*/commands"])
async def test_it_stops_during_start_up(discord, launch, database, stuck_at):
    stall = discord.faults.slow(600, path=stuck_at)
    bot = await launch()
    await until(lambda: stall.hits, timeout=30)
    await bot.terminate()
    assert await exit_code(bot) == 0
    assert not Path(f"{database}-wal").exists()


async def test_it_stops_while_still_importing(discord, launch, tmp_path):
    # Python runs sitecustomize first, so this signal arrives at an exact moment.
    (tmp_path / "sitecustomize.py").write_text(
        "import signal, sys\n"
        "sys.addaudithook(lambda event, arguments: event == 'import'"
        " and arguments[0] == 'bot.app' and signal.raise_signal(signal.SIGTERM))"
    )
    bot = await launch(PYTHONPATH=":".join([str(tmp_path), *sys.path]))
    assert await exit_code(bot) == 0
    assert not discord.gateway.identifies


@pytest.mark.parametrize("argv", [[], ["invite"], ["check"]])
async def test_a_rejected_token_gets_the_fix(launch, argv):
    bot = await launch(*argv, DISCORD_TOKEN="not.the.token")
    assert await exit_code(bot) == 2
    assert "Reset Token" in bot.log
    assert "not.the.token" not in bot.log


async def test_a_token_that_the_gateway_refuses_gets_the_fix(discord, launch):
    bot = await launch(wait=True)
    [session] = discord.gateway.sessions.values()
    session.connection.close(4004)
    assert await exit_code(bot) == 2
    assert "Reset Token" in bot.log


async def test_shards_that_are_refused_at_the_start_get_the_fix(discord, launch):
    discord.gateway.least_shards = 2
    bot = await launch(SHARD_COUNT="1")
    assert await exit_code(bot) == 2
    assert "SHARD_COUNT" in bot.log


async def test_no_network_gets_the_fix(discord, launch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        discord.port = deaf.getsockname()[1]
        bot = await launch()
        assert await exit_code(bot) == 1
    assert "Check the network" in bot.log


async def test_a_newer_database_is_refused(launch, database):
    execute(database, "PRAGMA user_version = 999")
    bot = await launch()
    assert await exit_code(bot) == 1
    assert "Upgrade the bot" in bot.log


async def test_a_read_only_database_is_refused(launch, database):
    # Root ignores permissions, but SQLite also will not write to a file with this header byte.
    with database.open("r+b") as file:
        file.seek(18)
        file.write(b"\x03")
    bot = await launch()
    assert await exit_code(bot) == 1
    assert "read-only" in bot.log
    assert "able to write" in bot.log


async def test_a_second_bot_is_refused(launch, database):
    with claim(database, Shards()):
        bot = await launch()
        assert await exit_code(bot) == 1
    assert "different SHARD_IDS" in bot.log

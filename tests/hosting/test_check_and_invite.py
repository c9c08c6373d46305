import os
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

import pytest
from discord import Permissions

from bot.cli import main
from tests.hosting.files import contents, execute
from tests.loopback.wire import BOT_ID, BOT_TOKEN


async def test_invite_prints_only_a_link_with_the_least_permissions(launch):
    invite = await launch("invite")
    assert await invite.wait(30) == 0
    [link] = invite.log.splitlines()
    query = parse_qs(urlsplit(link).query)
    assert query["client_id"] == [str(BOT_ID)]
    asked = {name for name, on in Permissions(int(query["permissions"][0])) if on}
    assert asked == {
        "read_messages",
        "send_messages",
        "send_messages_in_threads",
        "create_public_threads",
        "embed_links",
        "attach_files",
    }


async def test_check_passes_beside_a_running_bot(discord, launch):
    await launch(wait=True)
    check = await launch("check")
    assert await check.wait(30) == 0
    assert [line.split()[0] for line in check.log.splitlines()].count("ok") == 3
    assert "Bot: running" in check.log
    assert "in no server yet. The portal's Add App link" in check.log
    assert f"client_id={BOT_ID}&scope=bot" in check.log
    assert BOT_TOKEN not in check.log
    assert discord.gateway.identifies == 1


@pytest.mark.parametrize(
    ("option", "value", "fix"),
    [
        ("interactions_endpoint_url", "https://example.invalid", "clear Interactions Endpoint"),
        ("bot_require_code_grant", True, "turn off Requires OAuth2"),
    ],
)
async def test_check_finds_portal_options_that_stop_play(launch, discord, option, value, fix):
    discord.application[option] = value
    check = await launch("check")
    assert await check.wait(30) == 2
    assert fix in check.log


def test_check_creates_no_database(capsys):
    assert main(["check"]) == 2
    report = capsys.readouterr().out
    assert "will be created" in report
    assert "FAIL  Token: DISCORD_TOKEN is not set" in report
    assert not list(Path().iterdir())


def test_check_names_every_faulty_line(capsys):
    Path(".env").write_text("LOG_LEVEL=loud\nDEV_GUILD_ID=mine")
    assert main(["check"]) == 2
    report = capsys.readouterr().out
    assert "line 1: LOG_LEVEL" in report
    assert "line 2: DEV_GUILD_ID" in report


def damage(path):
    with path.open("r+b") as file:
        file.seek(-4096, os.SEEK_END)
        file.write(b"\xff" * 4096)


@pytest.mark.parametrize(
    ("spoil", "verdict"),
    [
        (lambda path: None, "is sound\n"),
        (lambda path: path.write_bytes(b""), "brought up to date"),
        (lambda path: execute(path, "PRAGMA user_version = 999"), "Upgrade the bot"),
        (lambda path: execute(path, "PRAGMA application_id = 1"), "another program"),
        (lambda path: path.write_text("shopping list" * 100), "not a SQLite database"),
        (damage, "restore a backup"),
        (lambda path: (path.unlink(), path.mkdir()), "Add a file name"),
    ],
)
def test_check_judges_a_database_without_touching_it(database, capsys, spoil, verdict):
    spoil(database)
    before = contents(database.parent)
    main(["check"])
    assert verdict in capsys.readouterr().out
    assert contents(database.parent) == before


def test_check_finds_a_read_only_database(database, capsys, monkeypatch):
    # chmod would not stop root.
    monkeypatch.setattr(os, "access", lambda path, mode: path != database)
    main(["check"])
    assert f"FAIL  Database: {database} is read-only" in capsys.readouterr().out


@pytest.mark.parametrize(("spared", "login"), [("", "Basic YW5uOnB3"), ("127.0.0.1", None)])
async def test_the_command_line_uses_the_proxy_unless_it_is_told_not_to(
    launch, discord, spared, login
):
    proxy = f"ann:pw@127.0.0.1:{discord.port}"
    invite = await launch("invite", HTTPS_PROXY=proxy, no_proxy=spared)
    assert await invite.wait(30) == 0
    assert discord.proxy_logins == {"users": {login}, "oauth2": {login}}

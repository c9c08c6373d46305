"""The commands that Discord is told about, against the manual and Discord's limits."""

import re
from pathlib import Path

import pytest
from discord import app_commands

from bot.app import NineteenthHole
from bot.demo.simulator import SteppedEnv
from tests.cogs.club import Club
from tests.languages.catalogues import TRANSLATED

MANUAL = Path(__file__).parents[2] / "docs" / "commands.md"


def usage(command):
    options = [p.name if p.required else f"[{p.name}]" for p in command.parameters]
    return " ".join([f"/{command.qualified_name}", *options])


async def test_the_manual_lists_exactly_the_real_commands(club):
    commands = [c for c in club.env.bot.tree.walk_commands() if type(c) is app_commands.Command]
    documented = re.findall(r"(?m)^\| `(/[^`]+)`", MANUAL.read_text(encoding="utf-8"))
    assert sorted(documented) == sorted(map(usage, commands))
    assert set(club.ann.available_commands(club.channel)) == {c.qualified_name for c in commands}
    for described in (*commands, *(option for c in commands for option in c.parameters)):
        assert 5 < len(described.description) <= 100


@pytest.mark.parametrize("restricted", [False, True])
async def test_commands_are_for_servers_and_age_restricted_on_request(
    tmp_path, monkeypatch, restricted
):
    async def skip_sync(self):
        """SimCord cannot take age-restricted commands."""

    monkeypatch.setattr(NineteenthHole, "_sync_commands", skip_sync)
    bot = Club.make_bot(tmp_path / "db", age_restricted_commands=restricted)
    env = SteppedEnv(bot)
    try:
        await env.start()
        payloads = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]
    finally:
        await env.shutdown()
        await bot.close()
    assert {(p["nsfw"], *p["contexts"]) for p in payloads} == {(restricted, 0)}
    assert not (bot.intents.members or bot.intents.presences or bot.intents.message_content)


async def test_discord_is_given_the_descriptions_in_every_language(tmp_path):
    env = SteppedEnv(Club.make_bot(tmp_path / "db"))
    try:
        await env.start()
        registered = await env.bot.tree.fetch_commands()
    finally:
        await env.shutdown()
        await env.bot.close()
    languages = {frozenset(map(str, each.description_localizations)) for each in registered}
    assert languages == {frozenset((*TRANSLATED, "es-419"))}


async def test_a_bot_that_never_started_closes_and_leaves_nothing(tmp_path):
    bot = Club.make_bot(tmp_path / "db")
    await bot.close()
    assert list(tmp_path.iterdir()) == []

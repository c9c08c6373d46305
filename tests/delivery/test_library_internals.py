"""The private parts of discord.py and SimCord that we use. If an upgrade moves one, this fails."""

import inspect

import discord
import simcord

from bot.demo.simulator import SteppedEnv
from cogs.ui.options import Option, command_with_options


def parameters(function):
    return set(inspect.signature(function).parameters)


async def test_the_parsers_that_the_lifeline_wraps(club):
    assert {
        "READY",
        "GUILD_DELETE",
        "INTERACTION_CREATE",
    } <= club.env.bot._connection.parsers.keys()
    assert "_connection.parsers" in inspect.getsource(discord.gateway.DiscordWebSocket.from_client)


def test_options_are_read_from_a_forged_signature():
    options = [Option("holes", "How many", (1, 18)), Option("quiet", "Or not")]
    command = command_with_options("start", "Opens", options, None)
    assert [
        (p.name, p.description, p.type.name, p.required, p.min_value, p.max_value)
        for p in command.parameters
    ] == [
        ("holes", "How many", "integer", False, 1, 18),
        ("quiet", "Or not", "boolean", False, None, None),
    ]


async def test_what_the_simulator_overrides_in_simcord(club):
    overridden = [name for name in vars(SteppedEnv) if name[0] == "_" != name[1]]
    assert overridden and all(callable(getattr(simcord.Env, name)) for name in overridden)
    assert "record" in parameters(simcord.Env._schedule_timer)
    assert "idle" in parameters(simcord.Env._settle_internal)
    assert isinstance(club.env._virtual_time, float)
    async with club.env.preview(club.channel, viewers=[club.ann], layout="channel") as preview:
        assert len(parameters(preview._action)) == 2
        assert "download" in parameters(preview._prepare_asset)
        assert len(parameters(preview._get_page)) == 1
        assert not parameters(preview._advance_presentation_time)

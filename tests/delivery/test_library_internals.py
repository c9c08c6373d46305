"""The private parts of discord.py and SimCord that we use. If an upgrade moves one, this fails."""

import inspect
import sqlite3
import threading

import aiosqlite
import discord
import simcord
from discord.http import HTTPClient, MultipartParameters, Route
from discord.webhook.async_ import async_context

from bot.demo.simulator import SteppedEnv
from cogs.delivery.incoming import take_taps
from cogs.ui.options import Option, command_with_options

NO_INTENTS = discord.Intents.none()


def parameters(function):
    return set(inspect.signature(function).parameters)


def test_the_http_layer_that_wire_calls():
    assert MultipartParameters._fields == ("payload", "multipart", "files")
    by_token = parameters(async_context.get().request)
    assert {"route", "session", "params", *MultipartParameters._fields} <= by_token
    assert {"route", "files", "form", "kwargs"} <= parameters(HTTPClient.request)
    assert Route("GET", "/channels/{channel_id}", channel_id=1).url == f"{Route.BASE}/channels/1"
    assert {"connector", "user_agent"} <= set(vars(discord.Client(intents=NO_INTENTS).http))


def test_the_parser_that_taps_go_around():
    client = discord.Client(intents=NO_INTENTS)
    state = client._connection
    assert state.parsers["MESSAGE_UPDATE"] == state.parse_message_update
    assert "_connection.parsers" in inspect.getsource(discord.gateway.DiscordWebSocket.from_client)
    commands, taps = [], []
    state.parsers["INTERACTION_CREATE"] = commands.append
    take_taps(client, taps.append)
    for payload in (tap := {"data": {"custom_id": "nh:"}}, command := {"data": {"name": "help"}}):
        state.parsers["INTERACTION_CREATE"](payload)
    assert (taps, commands) == ([tap], [{"data": {"name": "help", "payload": command}}])
    assert state.parsers["MESSAGE_UPDATE"]({}) is None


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


async def test_aiosqlite_runs_a_function_on_its_connection_in_its_own_thread():
    async with aiosqlite.connect(":memory:") as db:
        found = await db._execute(lambda own: (type(own), threading.get_ident()), db._conn)
    assert found[0] is sqlite3.Connection and found[1] != threading.get_ident()

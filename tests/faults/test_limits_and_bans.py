"""Long rate limits, bans, garbled replies, dead sessions and proxies."""

import asyncio
import base64
import logging

import pytest
from aiohttp import web

from bot.storage.heartbeat import processes
from tests.faults.players import buttons_on
from tests.faults.world import HOUR, all_tens, in_virtual_time
from tests.loopback import errors
from tests.loopback.faults import Fault
from tests.loopback.wire import HOST

POSTS = {"method": "POST", "path": "/channels/*/messages"}


def with_a_long_window(world, path, calls_left):
    admit = world.limits.admit

    def long_window(call, template, parameters):
        headers = admit(call, template, parameters)
        if call.matches("POST", path, None):
            headers |= {
                "X-RateLimit-Limit": "50000",
                "X-RateLimit-Remaining": str(calls_left),
                "X-RateLimit-Reset-After": "102737.719",
            }
        return headers

    world.limits.admit = long_window


@pytest.mark.parametrize("limit", ["long window", "long window, spent", "429", "502"])
@in_virtual_time
async def test_a_limit_on_posts_freezes_no_board(world, limit):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    if limit == "429":
        world.faults.rate_limit(600, times=None, **POSTS)
    elif limit == "502":
        world.faults.server_error(502, times=None, **POSTS)
    else:
        with_a_long_window(world, POSTS["path"], 0 if "spent" in limit else 48773)
    for _ in range(2):
        for _ in range(13):
            world.bob.say(world.channel, "chat")
        await asyncio.sleep(30)
    await world.type(world.ann, "golf call")
    await asyncio.sleep(20)
    assert "last turn" in world.board.text


@in_virtual_time
async def test_nor_does_a_long_window_hold_up_the_card_art(world):
    for name in list(world.emojis)[:3]:
        del world.emojis[name]
    with_a_long_window(world, "*/emojis", 48773)
    await world.start()
    await asyncio.sleep(10)
    assert world.bot.room.art.faces


@pytest.mark.parametrize(("status", "body"), [(502, b"<html>"), (200, b"{"), (200, b"\xff")])
@in_virtual_time
async def test_a_garbled_reply_freezes_no_count(world, status, body):
    world.shuffle, serve, due = all_tens, world._log_and_run, [True]

    async def garbling(request):
        if due and request.method == "PATCH" and b"Glasses down" in await request.read():
            due.clear()
            return web.Response(status=status, body=body, content_type="application/json")
        return await serve(request)

    world._log_and_run = garbling
    await world.start()
    await world.hole(world.ann, world.bob)
    await asyncio.sleep(60)
    assert not due and "Rematch" in world.board.labels


def banned():
    """Cloudflare's reply has no Via, and no retry_after in its body."""
    error = errors.ApiError(0, "You are being blocked", status=429)
    error.body, error.headers = {"code": 0, "message": "Blocked"}, {"Retry-After": "3600"}
    return error


@in_virtual_time
async def test_a_ban_is_sat_out_and_reported(world, caplog):
    await world.start()
    await world.deal("golf", world.ann, world.bob)
    await world.type(world.ann, "golf peek", slot=1)
    ban = world.faults._add(Fault(banned, times=None))
    world.bob.slash(world.channel, "golf call")
    await asyncio.sleep(HOUR - 10)
    assert ban.hits == 1 and "Discord limits every call until 20" in caplog.text
    assert "every call until 20" in str(processes(world.database)[0].pulse.rate_limits)
    ban.clear()
    await asyncio.sleep(20)
    assert "last turn" in world.board.text and world.table.players[0].misses == 0


@in_virtual_time
async def test_a_limit_on_the_gateways_address_keeps_nobody_offline(world):
    limit = world.faults.rate_limit(82721, path="/gateway/bot", times=None)
    await world.start()
    world.gateway.drop(resumable=False)
    await asyncio.sleep(HOUR)
    assert limit.hits == 1 and "Nineteenth Hole" in await world.type(world.ann, "help")


@pytest.mark.parametrize("code", [4007, 4009])
@in_virtual_time
async def test_a_session_that_cannot_be_resumed_is_given_up(world, code):
    await world.start()
    world.gateway._resume = lambda connection, data: connection.close(code)
    world.gateway.drop(code=code, resumable=False)
    await asyncio.sleep(60)
    assert "Nineteenth Hole" in await world.type(world.ann, "help")


@in_virtual_time
async def test_a_crash_in_a_parser_is_an_error_with_its_traceback(world, caplog):
    await world.start()
    world.bot._connection.parsers["MESSAGE_CREATE"] = lambda message: message["bitrate"]
    world.bob.say(world.channel, "chat")
    await asyncio.sleep(30)
    [crash] = [record for record in caplog.records if record.levelno >= logging.ERROR]
    assert crash.exc_info[0] is KeyError
    assert "Nineteenth Hole" in await world.type(world.ann, "help")


@in_virtual_time
async def test_a_picture_that_a_token_is_refused_goes_through_the_channel(world):
    serve = world._log_and_run

    async def refusing(request):
        if "/webhooks/" in request.path and request.content_type.startswith("multipart"):
            return web.json_response({"code": errors.INVALID_BODY}, status=400)
        return await serve(request)

    world._log_and_run = refusing
    await world.start()
    await world.hole(world.ann, world.bob)
    await world.type(world.ann, "drinks leaderboard")
    assert [len(message.attachments) for message in world.channel.public_messages] == [1, 1]


@in_virtual_time
async def test_every_call_and_the_gateway_go_through_the_proxy_with_its_login(world, monkeypatch):
    monkeypatch.delenv("no_proxy")
    monkeypatch.setenv("HTTPS_PROXY", f"http://ann:p%40ss@{HOST}:{world.port}")
    logins = world.proxy_logins
    await world.start()
    await world.deal("golf", world.ann, world.bob)
    await world.restart()
    await world.type(world.ann, "table pause")
    await world.type(world.ann, "table resume")
    await asyncio.sleep(40)
    assert {"gateway", "users", "interactions", "webhooks", "channels"} <= logins.keys()
    assert set().union(*logins.values()) == {"Basic " + base64.b64encode(b"ann:p@ss").decode()}


@in_virtual_time
async def test_a_proxy_that_is_down_keeps_its_password_out_of_the_log(world, monkeypatch, caplog):
    caplog.set_level(logging.DEBUG)
    monkeypatch.delenv("no_proxy")
    monkeypatch.setenv("HTTPS_PROXY", f"http://ann:hunter2@{HOST}:{world.port}")
    await world.start()
    await world.deal("golf", world.ann, world.bob)
    world.faults.hang_up(times=None)
    await asyncio.sleep(100)
    world.faults.clear()
    assert "out of date" in caplog.text and "hunter2" not in caplog.text


@in_virtual_time
async def test_an_old_board_that_cannot_be_deleted_yet_holds_up_no_clock(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob)
    world.faults.rate_limit(600, times=None, method="DELETE")
    await world.type(world.bob, "table show")
    await asyncio.sleep(95)
    assert world.table.turn == 1


@in_virtual_time
async def test_a_move_on_a_board_that_has_just_moved_down_counts(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob)
    old = world.board
    [draw] = [str(button) for button in buttons_on(old) if button.argument == "draw"]
    world.faults.slow(10, method="DELETE")
    await world.type(world.bob, "table show")
    await world.ann.click(old, custom_id=draw)
    assert world.table.play.state.held

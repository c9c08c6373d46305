"""Discord's refusals and traps, provoked with plain HTTP requests."""

import asyncio

import aiohttp
import pytest

from tests.loopback import Loopback, NoAnswerError, channels, interactions
from tests.loopback.components import COMPONENTS_V2, EPHEMERAL
from tests.loopback.wire import BOT_ID, BOT_TOKEN


def text(content):
    return {"type": 10, "content": content}


def row(*custom_ids):
    buttons = [{"type": 2, "style": 1, "label": each, "custom_id": each} for each in custom_ids]
    return {"type": 1, "components": buttons}


def layout(*components):
    return {"flags": COMPONENTS_V2, "components": list(components)}


class Scene:
    """One channel and one member, with the test playing the bot. Requests return error codes."""

    def __init__(self, discord, http):
        self.discord, self.http = discord, http
        guild = discord.add_guild()
        self.channel, self.ann = guild.add_channel(), guild.add_member("ann")

    async def request(self, method, path, body=None):
        async with self.http.request(method, self.discord.api_url + path, json=body) as response:
            return None if response.ok else (await response.json())["code"] or response.status

    async def send(self, body, channel=None):
        return await self.request(
            "POST", f"/channels/{(channel or self.channel).id}/messages", body
        )

    async def edit(self, message, body):
        path = f"/channels/{message.channel.id}/messages/{message.id}"
        return await self.request("PATCH", path, body)

    async def click(self):
        await self.send(layout(text("board"), row("go")))
        return self.ann.click(self.channel.public_messages[-1], "go")

    async def answer(self, click, kind, **data):
        path = f"/interactions/{click.id}/token{click.id}/callback"
        return await self.request("POST", path, {"type": kind, "data": data})

    async def webhook(self, method, click, suffix="", body=None):
        return await self.request(method, f"/webhooks/{BOT_ID}/token{click.id}{suffix}", body)

    def public_texts(self):
        return [message.text for message in self.channel.public_messages]


@pytest.fixture
async def scene(request):
    headers = {"Authorization": f"Bot {BOT_TOKEN}"}
    async with (
        Loopback(**getattr(request, "param", {})) as discord,
        aiohttp.ClientSession(headers=headers) as http,
    ):
        yield Scene(discord, http)


async def test_a_late_answer_is_refused(scene):
    scene.discord.answer_deadline = 0.02
    click = await scene.click()
    scene.discord.faults.slow(0.05)
    assert await scene.answer(click, 6) == 10062
    assert await scene.webhook("POST", click, body={"content": "late"}) == 10015
    with pytest.raises(NoAnswerError):
        await click


async def test_tokens_expire_by_age_or_on_demand(scene, monkeypatch):
    old = await scene.click()
    await scene.answer(old, 6)
    scene.discord.tokens.expire(scene.channel)
    new = await scene.click()
    await scene.answer(new, 6)
    assert await scene.webhook("GET", old, "/messages/@original") == 50027
    assert await scene.webhook("GET", new, "/messages/@original") is None
    monkeypatch.setattr(interactions, "TOKEN_LIFETIME", 0)
    assert await scene.webhook("GET", new, "/messages/@original") == 50027


async def test_a_private_follow_up_leaks_after_a_public_deferral(scene):
    click = await scene.click()
    await scene.answer(click, 5)
    for content in ("first", "second"):
        await scene.webhook("POST", click, body={"content": content, "flags": EPHEMERAL})
    assert scene.public_texts() == ["board", "first"]
    assert [message.ephemeral for message in click.messages] == [False, True]


async def test_editing_the_original_leaks_after_a_deferred_update(scene):
    click = await scene.click()
    await scene.answer(click, 6, flags=EPHEMERAL)
    await scene.webhook("PATCH", click, "/messages/@original", layout(text("secret")))
    assert scene.public_texts() == ["secret"]


async def test_only_its_token_reaches_an_ephemeral(scene):
    click = await scene.click()
    await scene.answer(click, 6)
    await scene.webhook("POST", click, body={"content": "secret", "flags": EPHEMERAL})
    private = click.messages[-1]
    assert await scene.edit(private, {"content": "hidden"}) == 10008
    await scene.webhook("PATCH", click, f"/messages/{private.id}", {"content": "gone"})
    await scene.webhook("DELETE", click, f"/messages/{private.id}")
    assert (private.text, private.deleted) == ("gone", True)


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (layout(*[text("x" * 100)] * 40), None),
        (layout({"type": 17, "components": [text("x")] * 38}, row("a")), 50035),
        (layout(text("x" * 2000), text("x" * 2001)), 50035),
        (layout(row("a"), row("a")), 50035),
        (layout(row(*"abcdef")), 50035),
        (layout({"type": 13, "file": {"url": "attachment://missing.txt"}}), 50035),
        (layout(text("x")) | {"content": "x"}, 50035),
        ({"components": [text("x")]}, 50035),
        ({}, 50006),
    ],
)
async def test_limits(scene, body, code):
    assert await scene.send(body) == code
    assert len(scene.channel.messages) == (code is None)


async def test_a_nonce_makes_a_retry_safe(scene):
    scene.discord.faults.server_error(502, after_effect=True)
    body = {"content": "once", "nonce": "1", "enforce_nonce": True}
    assert await scene.send(body) == 502
    assert scene.public_texts() == ["once"]
    assert await scene.send(body) is None
    assert scene.public_texts() == ["once"]


async def test_a_fault_strikes_only_what_it_matches_until_cleared(scene):
    other = scene.channel.guild.add_channel()
    fault = scene.discord.faults.error(30046, method="POST", channel=scene.channel, times=None)
    body = {"content": "x"}
    results = await asyncio.gather(scene.send(body), scene.send(body, other), scene.send(body))
    assert (results, fault.hits, scene.public_texts()) == ([30046, None, 30046], 2, [])
    fault.clear()
    assert await scene.send(body) is None


async def test_archived_locked_and_deleted_threads(scene):
    thread, body = scene.channel.add_thread(), {"content": "x"}
    await scene.send(body, thread)
    thread.archive()
    assert await scene.edit(thread.public_messages[0], body) == 50083
    assert await scene.send(body, thread) is None
    assert not thread.archived
    thread.archive(locked=True)
    assert await scene.send(body, thread) == 160005
    scene.channel.delete()
    assert await scene.send(body, thread) == 10003


async def test_permissions_bind_channel_routes_but_not_tokens(scene):
    click = await scene.click()
    scene.channel.set_bot_permissions(send_messages=False)
    assert await scene.send({"content": "x"}) == 50013
    scene.channel.set_bot_permissions(view_channel=False)
    assert await scene.send({"content": "x"}) == 50001
    assert await scene.answer(click, 4, content="x") is None


@pytest.mark.parametrize("scene", [{"keep_history": False}], indirect=True)
async def test_without_history_a_channel_keeps_only_its_freshest_messages(scene):
    await scene.send({"content": "board"})
    board = scene.channel.public_messages[0]
    for _ in range(2 * channels.KEPT_WITHOUT_HISTORY):
        await scene.send({"content": "x"})
        assert await scene.edit(board, {"content": "board"}) is None
    assert len(scene.channel.messages) == channels.KEPT_WITHOUT_HISTORY
    assert not scene.discord.history


async def test_a_call_the_server_does_not_know_fails_the_test():
    with pytest.raises(ExceptionGroup, match="could not handle"):
        async with Loopback() as discord, aiohttp.ClientSession() as http:
            await http.get(f"{discord.api_url}/voice/regions")

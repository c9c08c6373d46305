"""The server, driver and launcher together, against discord.py in its own process."""

import re
import resource
import signal
import socket
import sys

import pytest

from tests.loopback import DEFERRED_REPLY, REPLY, UPDATE, Loopback, until
from tests.loopback.launcher import only_allow

SAMPLE_BOT = "tests.loopback.sample_bot:main"


async def test_a_bot_plays_through_faults_and_hears_what_happens():
    async with Loopback() as discord:
        guild = discord.add_guild()
        channel, ann, bob = guild.add_channel(), guild.add_member("ann"), guild.add_member("bob")
        bot = await discord.launch(SAMPLE_BOT)
        assert list(discord.emojis) == ["ace"]
        if sys.platform == "linux":
            assert bot.cpu_seconds() > 0.05
            assert 20 < bot.rss_mb() < 200
        discord.calls.reset()

        start = ann.slash(channel, "counter start", at=5)
        assert (await start).type == REPLY
        board, stale = start.original, start.original.snapshot()
        assert (board.text, board.labels) == ("count 5", ["Add"])
        assert board.files == {"table.png": b"pixels"}

        discord.faults.rate_limit(0.1, path="/interactions/*")
        answer = await bob.click(board, "Add")
        assert (answer.type, board.text, stale.text) == (UPDATE, "count 6", "count 5")
        assert answer.latency >= 0.1
        await bob.click(stale, "Add", overtaken=True)
        assert board.text == "count 6"

        assert (await bob.choose(board, "Slow")).type == DEFERRED_REPLY
        await ann.slash(channel, "counter greet", member=bob)
        await until(lambda: channel.public_messages[-1].pinged == {bob.id})
        await channel.quiet(0.05)
        assert [m.text for m in channel.visible_to(bob) if m.ephemeral] == ["pace ['s']"]
        assert [m.text for m in channel.visible_to(ann) if m.ephemeral] == ["hello bob"]
        assert [m.text for m in discord.public_history][:3] == ["count 5", "count 6", "count 6"]
        assert (discord.calls.total, discord.calls.toward_global_limit) == (8, 1)
        assert discord.calls.by_status == {200: 7, 429: 1}

        discord.gateway.drop(down_for=0.1)
        missed = ann.click(board, "Add")
        assert (await missed).latency > 0.05
        assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)
        missed.deliver_again()
        await until(lambda: discord.calls.by_code[40060] == 1)

        thread = channel.add_thread()
        bob.say(channel, "secret")
        board.delete()
        thread.archive(locked=True)
        thread.delete()
        channel.set_bot_permissions(send_messages=False)
        await bot.wait_for_log("may send False")
        channel.delete()
        guild.begin_outage()
        guild.end_outage()
        guild.remove_bot()
        await bot.wait_for_log(f"removed {guild.id}")
        for line in (
            "heard bob ''",
            f"heard bot '{bob.mention}, your turn'",
            f"message deleted {board.id}",
            "thread locked True",
            f"thread deleted {thread.id}",
            f"channel deleted {channel.id}",
            f"outage {guild.id}",
        ):
            assert line in bot.log
        assert "hello bob" not in bot.log
        assert await bot.interrupt() == 0


async def test_each_process_gets_its_own_shard_and_intents():
    async with Loopback(shard_count=2) as discord:
        guilds = [discord.add_guild(shard=shard) for shard in (0, 1)]
        channels = [guild.add_channel() for guild in guilds]
        ann, bob = guilds[0].add_member("ann"), guilds[1].add_member("bob")
        hearing = await discord.launch(SAMPLE_BOT, env={"SHARD_COUNT": 2, "SHARD_IDS": 0})
        deaf = await discord.launch(
            SAMPLE_BOT, env={"SHARD_COUNT": 2, "SHARD_IDS": 1}, argv=["--deaf"]
        )
        bob.say(channels[1], "hello")
        ann.say(channels[0], "hello")
        await bob.slash(channels[1], "counter start", at=0)
        await hearing.wait_for_log("heard ann")
        assert "heard bob" not in hearing.log
        assert "heard" not in deaf.log

        assert await deaf.kill() == -signal.SIGKILL
        await ann.slash(channels[0], "counter start", at=0)
        await deaf.restart()
        answer = await bob.click(channels[1].latest_with("Add"), "Add")
        assert answer.message.text == "count 1"
        assert await hearing.terminate() == -signal.SIGTERM


async def test_a_wrong_token_stops_the_bot():
    async with Loopback() as discord:
        with pytest.raises(AssertionError, match="LoginFailure"):
            await discord.launch(SAMPLE_BOT, env={"DISCORD_TOKEN": "wrong"})
        assert discord.calls.by_status == {401: 1}


async def test_the_launcher_confines_the_bot(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other_listener:
        async with Loopback() as discord:
            bot = await discord.launch(
                "tests.loopback.sample_bot:misbehave",
                argv=[str(other_listener.getsockname()[1]), str(tmp_path / "file")],
                limits={resource.RLIMIT_FSIZE: 1000},
                wait=False,
            )
            assert await bot.wait() == 7
    assert "failed: loopback refused socket.connect" in bot.log
    refused = re.findall(r"^loopback refused socket\.(\w+)", bot.log, re.MULTILINE)
    assert refused == ["connect", "connect", "getaddrinfo"]
    assert "File too large" in bot.log


@pytest.mark.parametrize(
    ("event", "arguments"),
    [
        ("socket.connect", (None, ("127.0.0.1", 2))),
        ("socket.connect", (None, ("host.invalid", 1))),
        ("socket.sendto", (None, ("127.0.0.1", 2))),
        ("socket.getaddrinfo", ("host.invalid", 1, 0, 0, 0)),
        ("socket.gethostbyname", ("host.invalid",)),
    ],
)
def test_the_guard_refuses_all_but_the_server(event, arguments):
    hook = only_allow("127.0.0.1", 1)
    hook("socket.connect", (None, ("127.0.0.1", 1)))
    with pytest.raises(PermissionError):
        hook(event, arguments)

"""Where Discord's documentation promises less than a simulator gives."""

import asyncio
import re

import pytest

from bot.tables.model import Phase
from tests.faults.players import Players
from tests.faults.venue import told, until
from tests.loopback import DEFERRED_REPLY
from tests.loopback.wire import BOT_ID

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def reveal(venue, **options):
    players = await venue.sit("golf", **options)
    await told(players.host.slash(players.channel, "golf call"))
    await venue.board_catches_up(players)
    await players.play_up_to("skip")
    await until(lambda: players.board.attachments)
    return players


async def test_a_server_with_the_commands_but_no_bot_is_given_the_right_link(venue):
    guild = venue.discord.add_guild(has_bot=False)
    channel, ann = guild.add_channel(), guild.add_member("Ann")
    words = await told(ann.slash(channel, "golf start"))
    assert f"client_id={BOT_ID}&scope=bot" in words and "moderator" not in words
    guild.add_bot()
    assert "Join" in (await ann.slash(channel, "golf start")).message.labels


async def test_a_private_thread_says_how_to_let_the_bot_in(venue):
    guild = venue.discord.add_guild()
    thread, ann = guild.add_channel().add_thread(private=True), guild.add_member("Ann")
    mention = f"<@{BOT_ID}>"
    assert f"Write {mention} in the thread" in await told(ann.slash(thread, "golf start"))
    ann.say(thread, mention)
    players = await Players.sit_down(thread, "golf")

    await thread.quiet()
    thread.admits_bot = False
    venue.discord.tokens.expire(thread)
    await players.host.slash(thread, "table pause")
    await until(lambda: any(mention in m.text for m in thread.visible_to(players.host) if m.viewer))
    ann.say(thread, mention)
    await players.host.slash(thread, "table resume")
    await venue.check(players)


async def test_the_reveals_picture_is_uploaded_once_and_stays_through_the_count(venue):
    players = await reveal(venue)
    [picture] = players.board.attachments
    await players.press(players.host, "pause-count").interaction
    await told(players.host.slash(players.channel, "table resume"))
    await until(lambda: "Faster" in players.board.labels)
    assert players.board.attachments == [picture]
    calls = venue.calls(players)
    assert sum(bool(call.uploads) for call in calls) == 1
    assert not [call for call in calls if call.status == 400]


@pytest.mark.parametrize(
    "command", ["drinks export", "table record", "drinks leaderboard", "drinks recap"]
)
async def test_no_upload_rides_in_the_first_answer(venue, command):
    players = await reveal(venue)
    asking = players.members[1].slash(players.channel, command)
    first = await asking
    await until(lambda: asking.original.attachments)
    assert first.type == DEFERRED_REPLY or "Ann" in first.message.text
    assert asking.original.ephemeral == (first.type == DEFERRED_REPLY)
    if "Week" in asking.original.labels:
        earlier = asking.original.attachments
        await players.members[1].click(asking.original, "Week")
        await until(lambda: asking.original.attachments not in ([], earlier))
    assert not [call for call in venue.calls(players, path="/interactions/*") if call.uploads]


async def test_a_chart_that_is_refused_leaves_the_leaderboard_in_words(venue):
    players = await reveal(venue)
    asking = players.host.slash(players.channel, "drinks leaderboard")
    await until(lambda: asking.answer and asking.original.attachments)
    venue.faults.error(50035, method="PATCH", channel=players.channel, times=2)
    await players.host.click(asking.original, "Week")
    await until(lambda: "last 7 days" in asking.original.text and "Ann" in asking.original.text)


@pytest.fixture
def far_away(shared_venue):
    """Call it to turn on Discord's rate limits and 250 ms of latency."""
    discord = shared_venue.discord

    def from_now_on():
        discord.limits.strict, discord.latency = True, 0.25

    yield from_now_on
    discord.limits.strict, discord.latency = False, 0


async def test_a_count_off_and_a_backing_rush_keep_inside_the_rate_limits(venue, far_away):
    by_token, by_channel = [await reveal(venue, people=6) for _ in range(2)]
    backers = await venue.sit("braindamage", people=10)
    await backers.play()
    await backers.wait_for("side")
    await backers.channel.quiet()
    far_away()

    async def count_off(players):
        count = venue.table(players).match.count_off
        counter = next(
            m for m in players.members if m.id == venue.table(players).at(count.counter).id
        )
        for verb, argument in (("count", None), ("pace", "4")):
            await players.wait_for(verb, argument)
            await players.press(counter, verb, argument).interaction
        if players is by_channel:
            venue.discord.tokens.expire(players.channel)
        await until(lambda: venue.table(players).phase is not Phase.COUNTING)
        await venue.board_catches_up(players)
        await until(lambda: "Glasses down" in players.board.text)
        shown = (
            re.search(r"count is at (\d+)", m.text) for m, _ in venue.published[players.channel]
        )
        assert set(count.stops.values()) - {count.top} <= {
            int(found[1]) for found in shown if found
        }

    async def rush():
        table, calls_before = venue.table(backers), len(venue.calls(backers))
        in_hand = {
            table.at(seat).id for seat in table.game.contest(table.play.state).sides.values()
        }
        taps = [backers.press(m, "side") for m in backers.members if m.id not in in_hand]
        answers = [await tap.interaction for tap in taps]
        await until(lambda: re.search(r"picks: \w+ 8,", backers.board.text))
        assert max(answer.latency for answer in answers) < 3
        assert len(venue.calls(backers)) - calls_before <= len(taps) + 2

    await asyncio.gather(count_off(by_token), count_off(by_channel), rush())
    for players in (by_token, by_channel, backers):
        assert not [call for call in venue.calls(players) if call.status == 429]
        venue.audit(players)

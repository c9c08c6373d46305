"""Deadlines against late taps, a dropped gateway, an outage and a call that never returns."""

import asyncio
import itertools
import time

from tests.faults.hurried_bot import HURRIED_BOT
from tests.faults.venue import playing, told, until
from tests.loopback import DEFERRED_REPLY


async def restart_with_timer(venue, seconds):
    await venue.kill()
    venue.set_turn_seconds(seconds)
    await venue.restart()


async def test_a_move_at_the_last_instant_wins_or_loses_cleanly(own_venue):
    venue, turn_seconds = own_venue, 1

    async def race(players):
        outcomes = []
        offsets = itertools.cycle((-0.3, -0.004, -0.002, 0, 0.002, 0.2))
        while len(outcomes) < 6 or len(set(outcomes)) < 2:
            chosen = await players.play_up_to()
            if deadline := venue.table(players).deadline:
                await asyncio.sleep(deadline + next(offsets) - time.time())
            sent_at = time.time()
            step = players.take(*chosen, overtaken=True)
            await step.interaction
            table = venue.table(players)
            if step.accepted and time.time() < sent_at + turn_seconds:
                assert table.play.step <= step.button.step + 1, "the computer moved as well"
            elif step.refused:
                assert venue.moment(players.channel) > step.button[3:], "nobody moved"
            outcomes.append(step.accepted)

    tables = await venue.sit_at_both(people=4)
    await restart_with_timer(venue, turn_seconds)
    async with asyncio.timeout(300):
        await asyncio.gather(*map(race, tables))
    await restart_with_timer(venue, 90)
    await venue.check(*tables)


async def test_play_goes_on_across_a_dropped_gateway(own_venue):
    venue, gateway = own_venue, own_venue.discord.gateway
    tables = await venue.sit_at_both()
    async with playing(*tables):
        for resumes in range(1, 4):
            await asyncio.sleep(0.1)
            gateway.drop(down_for=0.2)
            await until(lambda resumes=resumes: gateway.resumes == resumes)
    assert gateway.identifies == 1
    await venue.check(*tables)


async def test_time_without_discord_counts_against_nobody(own_venue):
    venue = own_venue
    players = await venue.sit("golf")
    ann, bob, cat = players.members
    guild = players.channel.guild
    await venue.bot.wait_for_log("Card art is ready", 60)  # By now it knows its servers.

    async def time_given_back(peeker, begin, end):
        """A peek is replayed ahead of the news that Discord is back, and restarts no clock."""
        slot = await players.choose_peek(peeker, 1)
        deadline = venue.table(players).deadline
        await begin()
        await asyncio.sleep(1)
        peek = players.tap(*slot).interaction
        end()
        await told(peek)
        return venue.table(players).deadline - deadline

    async def drop():
        venue.discord.gateway.drop(down_for=2)

    async def begin_outage():
        guild.begin_outage()
        await told(cat.slash(players.channel, "help"))

    assert await time_given_back(ann, drop, lambda: None) > 0.5
    assert await time_given_back(bob, begin_outage, guild.end_outage) > 0.5
    await venue.check(players)


async def test_a_call_that_never_returns_does_not_freeze_the_board(own_venue):
    venue = own_venue
    await venue.kill()
    await venue.launch(HURRIED_BOT, argv=["cogs.delivery.failures.CALL_SECONDS", "2"])
    by_token, by_channel = tables = await venue.sit_at_both()
    await asyncio.gather(*(players.channel.quiet() for players in tables))
    venue.discord.tokens.expire(by_channel.channel)
    for players, path in ((by_token, "/webhooks/*"), (by_channel, "/channels/*")):
        venue.faults.slow(600, method="PATCH", path=path, channel=players.channel)
        await players.host.slash(players.channel, "table pause")
    await until(lambda: venue.bot.log.count("out of date") >= 2)
    for players in tables:
        await players.host.slash(players.channel, "help")
        await players.wait_for("resume")
        await players.press(players.host, "resume").interaction
    await venue.check(*tables)


async def test_slow_work_is_acknowledged_within_discords_three_seconds(own_venue):
    venue = own_venue
    players = await venue.sit("golf")
    venue.discord.answer_deadline = 3
    with venue.db() as db:
        db.execute("BEGIN IMMEDIATE")
        # Each waits 1.5 seconds for the database, and they take turns.
        joins = [
            players.channel.guild.add_member("Sam").slash(players.channel, "table join")
            for _ in range(4)
        ]
        answers = await asyncio.gather(*(join.outcome() for join in joins))
    assert None not in answers
    assert answers[-1].type == DEFERRED_REPLY

"""Two processes on one database, and the first start's upload of card art."""

import asyncio

import pytest

from cogs.art.deck import EMOJI_NAMES
from tests.faults.hurried_bot import HURRIED_BOT
from tests.faults.venue import Venue, told, until


@pytest.fixture
async def two_shards(tmp_path):
    async with Venue.open(tmp_path, shard_count=2) as venue:
        poll = ["cogs.gateway._ERASURE_POLL_SECONDS", "0.2"]
        for shard in (0, 1):
            await venue.launch(HURRIED_BOT, argv=poll, SHARD_COUNT=2, SHARD_IDS=shard)
        yield venue


async def test_each_process_serves_only_its_own_tables_and_timers(two_shards):
    venue = two_shards
    first, second = await venue.sit_at_both(shard=0), await venue.sit_at_both(shard=1)
    tables = [*first, *second]
    await asyncio.gather(*(players.play(15) for players in tables))
    await venue.check(*tables)
    await asyncio.gather(*(players.play_up_to() for players in tables))

    for bot in venue.bots:
        await bot.kill()
    venue.set_turn_seconds(1)
    for running, served, unserved in zip(venue.bots, (first, second), (second, first), strict=True):
        before = {players: venue.table(players) for players in tables}
        calls = [len(venue.calls(players)) for players in unserved]
        await running.restart()
        for players in served:
            step = before[players].play.step
            await until(lambda players=players, step=step: venue.table(players).play.step > step)
        await running.kill()
        assert all(venue.table(players) == before[players] for players in unserved)
        assert [len(venue.calls(players)) for players in unserved] == calls

    venue.set_turn_seconds(90)
    await asyncio.gather(*(bot.restart() for bot in venue.bots))
    await venue.check(*tables)


async def test_forgetting_reaches_a_table_held_by_the_other_process(two_shards):
    venue = two_shards
    players = await venue.sit("braindamage", shard=1)
    await players.play_up_to("again")
    [(user_id,)] = venue.query("SELECT user_id FROM ledger LIMIT 1")
    await venue.bots[1].wait_for_log("Card art is ready", 60)  # Its check at start is past.

    elsewhere = venue.discord.add_guild(shard=0)
    person = elsewhere.add_member("Ann", user_id=user_id)
    question = person.slash(elsewhere.add_channel(), "drinks forget")
    await told(question)
    await players.press(person, "forget", on=question.original).interaction

    def traces():
        with venue.db() as db:
            return [line for line in db.iterdump() if str(user_id) in line]

    await until(lambda: not traces())
    players.seat([member for member in players.members if member.id != user_id])
    players.steps = [step for step in players.steps if step.interaction.member.id != user_id]
    await venue.check(players)


async def test_an_interrupted_emoji_upload_resumes_and_uploads_nothing_twice(tmp_path):
    async with Venue.open(tmp_path) as venue:
        emojis, uploads = venue.discord.emojis, {"method": "POST", "path": "*/emojis"}
        emojis.clear()
        venue.faults.slow(0, times=20, **uploads)
        unheard = venue.faults.slow(600, after_effect=True, **uploads)
        await venue.launch()
        tables = await venue.sit_at_both()
        await until(lambda: unheard.spent)
        await venue.check(*tables)
        await venue.restart()
        await venue.bot.wait_for_log("Card art is ready", 120)
        sent = [call.body["name"] for call in venue.discord.calls.matching(**uploads)]
        assert sorted(sent) == sorted(EMOJI_NAMES)
        await venue.check(*tables)
        assert "<:" in tables[0].board.text

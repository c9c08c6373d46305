"""The process dies. For the long run: `KILLS=200 pytest tests/faults/test_kills.py -k random`."""

import asyncio
import os
import random

import pytest

from tests.faults.bot_that_backs_up import ALWAYS_BACKING_UP
from tests.faults.players import Players, is_board
from tests.faults.venue import CALLBACKS, Venue, playing, told, until
from tests.hosting.files import execute

KILLS = int(os.environ.get("KILLS", 3))
KILLS_PER_TABLE = 10


async def keep_backing(players, chance):
    while True:
        if players.button("side"):
            players.press(chance.choice(players.members), "side")
        await asyncio.sleep(0.02)


async def test_kills_at_random_moments(tmp_path, third_game):
    async with Venue.open(tmp_path) as venue:
        # A "day" of a tenth of a second, so that kills also land in backups and their rotation.
        await venue.launch(ALWAYS_BACKING_UP, BACKUPS_KEPT=2)
        await kill_again_and_again(venue, random.Random(19))
        await venue.kill()
        copies = list((tmp_path / "backups").glob("*.sqlite3"))
        assert 0 < len(copies) <= 4
        for copy in copies:
            assert execute(copy, "PRAGMA integrity_check") == [("ok",)]
        if KILLS > KILLS_PER_TABLE:
            assert venue.query("SELECT count(*) > 0 FROM feats WHERE name = 'right_calls'") == [
                (1,)
            ]


async def kill_again_and_again(venue, chance):
    for first in range(0, KILLS, KILLS_PER_TABLE):
        tables = await venue.sit_at_each(people=chance.randint(2, 4), seed=first)
        for _ in range(min(KILLS_PER_TABLE, KILLS - first)):
            async with playing(*tables):
                backing = asyncio.gather(*(keep_backing(each, random.Random(0)) for each in tables))
                await asyncio.sleep(chance.uniform(0, 0.5))
                backing.cancel()
                await venue.kill()
            for players in tables:
                venue.audit(players)
            await venue.restart()
            await venue.check(*tables)
        for players in tables:
            await told(players.host.slash(players.channel, "table end"))
            await until(lambda players=players: players.board is None)
            venue.audit(players)


@pytest.mark.parametrize("after_effect", [False, True])
async def test_a_kill_while_a_board_is_being_posted_leaves_one(own_venue, after_effect):
    venue = own_venue
    next_game, shown = await venue.sit_at_both(), await venue.sit_at_both()
    deleted = await venue.sit_at_both()
    choices = [await players.play_up_to("again") for players in next_game]
    tables = [*next_game, *shown, *deleted]
    await asyncio.gather(*(players.channel.quiet() for players in tables))
    stall = {"seconds": 600, "method": "POST", "after_effect": after_effect}
    stalls = [venue.faults.slow(channel=players.channel, **stall) for players in tables]
    for players, choice in zip(next_game, choices, strict=True):
        players.take(*choice)
    for players in shown:
        players.host.slash(players.channel, "table show")
    for players in deleted:
        players.board.delete()
    await until(lambda: all(each.spent for each in stalls))
    await venue.restart()
    # By typing, since a tap on the new board would show the bot where it is.
    for players in tables:
        await told(players.host.slash(players.channel, "help"))
        await venue.board_catches_up(players)
    await venue.check(*tables)


async def test_a_kill_during_the_welcome_does_not_take_the_board_with_it(own_venue):
    venue = own_venue
    channel = venue.discord.add_guild().add_channel()
    stall = venue.faults.slow(600, method="POST", path="/webhooks/*")
    players = Players(channel, [channel.guild.add_member("Ann")])
    players.host.slash(channel, "golf start")
    await until(lambda: stall.spent)
    board = await until(lambda: players.board)
    await venue.kill()
    venue.query("UPDATE temporary_messages SET remove_at = remove_at - 300")
    await venue.restart()
    await told(players.host.slash(channel, "help"))
    assert list(filter(is_board, channel.public_messages)) == [board]


async def test_sigterm_hides_peeks_and_loses_nothing(own_venue):
    venue = own_venue
    tables = await venue.sit_at_both()
    peeker = await venue.sit("golf")
    async with playing(*tables):
        slot = await peeker.choose_peek(peeker.host, 1)
        # This peek is still on its way when the signal comes.
        stall = venue.faults.slow(1, path=CALLBACKS, channel=peeker.channel)
        peek = peeker.tap(*slot).interaction
        await until(lambda: stall.spent)
        assert await venue.bot.terminate() == 0
    assert peek.answer and not peek.original
    await venue.restart()
    await venue.check(*tables, peeker)

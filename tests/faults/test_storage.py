"""The database fills up, is locked, turns read-only, is damaged, or comes from a backup."""

import asyncio
import resource
import sys
from contextlib import contextmanager

import pytest

from tests.faults.venue import playing, told, until

_WRITE_VERSION_OFFSET = 18


@contextmanager
def full(venue):
    if sys.platform != "linux":
        pytest.skip("limits another process with prlimit")
    venue.bot.set_limit(resource.RLIMIT_FSIZE, 1)
    yield
    venue.bot.set_limit(resource.RLIMIT_FSIZE)


@contextmanager
def locked(venue):
    with venue.db() as db:
        db.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def read_only(venue):
    """File modes do not bind root, but SQLite will not write a format it takes for a later one."""

    def set_write_version(version):
        with venue.database.open("r+b") as file:
            file.seek(_WRITE_VERSION_OFFSET)
            file.write(bytes([version]))

    assert venue.query("PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    set_write_version(3)
    yield
    set_write_version(2)


def contents(venue):
    return [
        venue.query(f"SELECT * FROM {name}") for name in ("tables", "ledger", "feats", "records")
    ]


@pytest.mark.parametrize(
    ("fault", "reason"), [(full, "full"), (locked, "locked"), (read_only, "read-only")]
)
async def test_a_move_that_cannot_be_stored_is_refused_whole(own_venue, fault, reason):
    venue = own_venue
    golf, brain_damage = tables = await venue.sit_at_both(people=2)
    # Both of these would end a hand, and book drinks in the same transaction.
    await told(golf.host.slash(golf.channel, "golf call"))
    await venue.board_catches_up(golf)
    choices = [await golf.play_up_to("swap", "discard")]
    while True:
        choice = await brain_damage.play_up_to("stand")
        if venue.table(brain_damage).play.state.phase == "dealer":
            break
        await brain_damage.take(*choice).interaction
    choices.append(choice)
    await asyncio.gather(*(players.channel.quiet() for players in tables))
    before = contents(venue)

    with fault(venue):
        for step in [players.take(*each) for players, each in zip(tables, choices, strict=True)]:
            words = await told(step.interaction)
            assert reason in words and "nothing changed" in words
        assert contents(venue) == before
    for players, verbs in zip(tables, (("swap", "discard"), ("stand",)), strict=True):
        booked = venue.table(players).so_far.drinks_booked
        await players.take(*await players.play_up_to(*verbs)).interaction
        await until(
            lambda players=players, booked=booked: (
                venue.table(players).so_far.drinks_booked > booked
            )
        )
    await venue.check(*tables)


async def test_unreadable_tables_are_set_aside_and_the_rest_play_on(own_venue):
    venue = own_venue
    healthy, damaged = await venue.sit_at_both(), await venue.sit_at_both()
    await venue.kill()
    damages = ("substr(snapshot, 1, 900)", "json_set(snapshot, '$.play.seating', json('[]'))")
    for players, damage in zip(damaged, damages, strict=True):
        venue.query(
            f"UPDATE tables SET snapshot = {damage} WHERE channel_id = ?", players.channel.id
        )
    await venue.restart()
    assert venue.query("SELECT count(*) FROM set_aside") == [(2,)]
    for players in damaged:
        assert "closed" in await told(players.press(players.host, "menu").interaction)
        await players.host.slash(players.channel, "golf start")
        await until(lambda players=players: venue.table(players))
    await venue.check(*healthy)


async def test_a_second_bot_and_a_newer_database_are_refused_at_start(own_venue):
    venue = own_venue
    tables = await venue.sit_at_both()
    for code, output in await asyncio.gather(
        venue.run_to_exit(), venue.run_to_exit(SHARD_COUNT=2, SHARD_IDS=1)
    ):
        assert code != 0 and "already running" in output and "Traceback" not in output
    assert venue.discord.gateway.identifies == 1
    await venue.check(*tables)

    await venue.kill()
    venue.query("PRAGMA user_version = 999")
    before = contents(venue)
    code, output = await venue.run_to_exit()
    assert code != 0 and "newer version" in output and "Traceback" not in output
    assert contents(venue) == before
    assert venue.query("PRAGMA user_version") == [(999,)]


@pytest.mark.parametrize("old_database", ["whole", "lost"])
async def test_a_backup_made_during_play_restores_to_one_board_a_channel(
    own_venue, tmp_path, old_database
):
    venue, backup = own_venue, tmp_path / "backup" / "copy.sqlite3"
    tables = await venue.sit_at_both()
    await asyncio.gather(*(players.play(10) for players in tables))
    before_backup = [list(players.steps) for players in tables]
    async with playing(*tables):
        code, output = await venue.run_to_exit("backup", str(backup))
        assert code == 0, output
    # The board on file is then no longer the one in the channel.
    for players in tables:
        await players.take(*await players.play_up_to("again")).interaction
    newer = await venue.sit("golf")
    await venue.check(*tables)
    await venue.kill()
    venue.discord.tokens.expire()
    if old_database == "lost":
        for file in tmp_path.glob("nineteenth.sqlite3*"):
            file.is_file() and file.write_bytes(b"\0" * 5000)
        for players in tables:
            players.channel.set_bot_permissions(read_message_history=True)

    code, output = await venue.run_to_exit("restore", str(backup))
    assert code == 0, output
    venue.published.clear()
    venue.was_restored = True
    await venue.restart()
    for players, steps in zip(tables, before_backup, strict=True):
        players.steps = steps
        await told(players.host.slash(players.channel, "help"))
        await venue.board_catches_up(players)
    if old_database == "whole":
        await until(lambda: newer.board is None)
    await venue.check(*tables)

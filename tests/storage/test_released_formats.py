"""Every released database must open, whole, and its games must be playable to the end."""

import shutil
from collections import Counter
from functools import partial
from pathlib import Path

import pytest

from bot.drinks import people, standings
from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.record import parse_record
from bot.games.replay import replay
from bot.storage import schema
from bot.storage.database import Database
from bot.storage.errors import StorageError
from bot.storage.shards import Shards
from bot.tables.changes import actions
from bot.tables.model import Actor
from bot.tables.service import Tables
from bot.tables.stored import house_rules, records
from bot.tasks import Tasks
from cogs.delivery import messages
from cogs.delivery.emojis import CardArt
from cogs.screens import board_layout

FIXTURES = sorted(Path(__file__).with_name("fixtures").glob("format-*.sqlite3"))
NOW = 1_767_225_700.0


@pytest.fixture(params=FIXTURES, ids=lambda path: path.stem)
def database(request, tmp_path):
    return Database(Path(shutil.copy(request.param, tmp_path)))


@pytest.fixture
async def tables(database):
    await database.open()
    tables = Tables(database, Shards(), lambda: NOW, Tasks())
    await tables.load()
    yield tables
    await database.close()


def test_the_current_format_has_a_fixture():
    assert f"format-{len(schema.migrations())}" in [path.stem for path in FIXTURES]


async def test_everything_stored_is_still_there(tables):
    db = tables.db
    golf, brain_damage, counting, lobby = tables.all()
    ann, bob, cy = (player.id for player in golf.players)
    assert (golf.play.state.held, golf.play.state.caller) == ("3S", 1)
    assert golf.match.scores == ({ann: 17, bob: 20},)
    assert (brain_damage.play.state.duel.bet, len(brain_damage.play.seating)) == (9, 4)
    assert counting.match.count_off.running
    assert [player.name for player in lobby.players] == ["Cy", "Putter"]
    assert len(await messages.load_boards(db)) == 4

    guild = golf.guild_id
    assert (await house_rules.server_rules(db, guild)).rules_for(BRAIN_DAMAGE, {})["bet_limit"] == 9
    # Format 1 cut a drink short at the limit, so its fixture has a lower one.
    limit, bobs = (15, (15, 25)) if db.path.stem == "format-1" else (25, (20, 20))
    assert (await people.preferences(db, guild, bob)).sip_limit == limit
    assert (await people.preferences(db, guild, cy)).for_points
    ranked = await standings.leaderboard(db, guild, "all", "golf", "sips", NOW)
    assert [(s.name, s.score) for s in ranked] == [("Bob", sum(bobs)), ("Ann", 35)]
    tabs = "SELECT sips, points FROM totals WHERE game = 'golf' AND sips ORDER BY sips"
    assert await db.read(tabs) == [bobs, (35, 0)]
    record = await records.last_finished(db, golf.channel_id)
    assert (record.players, replay(record).result()["sips"]) == (("Ann", "Bob"), [17, 20])


async def test_every_game_can_be_finished_and_the_ledger_adds_up(tables):
    def play_out(draft):
        table = draft.table
        while (seat := table.turn) is not None:
            while move := table.game.best_move(draft.play.state, seat):
                draft.apply(move)

    for table in tables.all():
        if table.play is None:
            host = Actor(table.host, "Cy")
            await tables.act(table.channel_id, host, partial(actions.begin, actor=host))
        assert board_layout.render(tables.at(table.channel_id), CardArt()).components
        assert (await tables.act(table.channel_id, None, play_out)).after.turn is None

    owed = Counter()
    stored = (
        "SELECT body, seat, user_id FROM records JOIN record_seats USING (table_id, game_number)"
    )
    for body, seat, user_id in await tables.db.read(stored):
        owed[user_id] += replay(parse_record(body.encode())).result()["sips"][seat]
    booked = await tables.db.read("SELECT user_id, sum(sips + points) FROM ledger GROUP BY user_id")
    assert dict(booked) == owed
    assert len(owed) == 3


async def test_a_migration_applies_whole_or_not_at_all(database, monkeypatch):
    released = schema.migrations()
    added = "ALTER TABLE people ADD COLUMN colour TEXT;\n"
    monkeypatch.setattr(schema, "migrations", lambda: [*released, added + "NOT SQL;\n"])
    with pytest.raises(StorageError):
        await database.open()
    monkeypatch.setattr(schema, "migrations", lambda: [*released, added])
    await database.open()
    try:
        assert await database.read("SELECT count(*), count(colour) FROM people") == [(3, 0)]
        assert await database.read("PRAGMA user_version") == [(len(released) + 1,)]
        assert await database.read("PRAGMA journal_mode") == [("wal",)]
    finally:
        await database.close()

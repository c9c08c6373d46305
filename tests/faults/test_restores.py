"""A backup that is put back undoes nobody's choice, brings nobody back and shows no known card."""

import asyncio
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.storage import backup
from bot.storage.errors import StorageError
from bot.tables import erasing, membership
from tests.faults.test_one_body import in_another_server
from tests.faults.world import DAY, HOUR, all_tens, in_virtual_time

FORMAT_1 = Path(__file__).parents[1] / "storage" / "fixtures" / "format-1.sqlite3"


async def back_up(world):
    copy = world.database.parent.with_name("copy")
    assert (await world.command_line("backup", copy))[0] == 0
    return copy


def back_up_fixture(release, copy):
    """Returns how many live tables it holds."""
    fixture = Path(__file__).parents[1] / "released" / "fixtures" / f"phases-{release}.sqlite3"
    backup.back_up(Path(shutil.copy(fixture, copy.with_name("fixture"))), copy)
    with closing(sqlite3.connect(copy)) as db:
        return db.execute("SELECT count(*) FROM tables").fetchone()[0]


async def put_back(world, copy, how):
    await world.stop()
    if how == "by hand":
        shutil.copy(copy, world.database)
    else:
        if how == "lost":
            world.database.write_bytes(b"\0" * 5000)
        code, said = await world.command_line("restore", copy)
        assert (code, "everyone is asked" in said) == (0, how == "lost"), said
    await world.start()


def traces(world, who, *files):
    spellings = who.id.to_bytes(8), str(who.id).encode(), who.name.encode()
    files = files or [path for path in world.database.parent.glob("**/*") if path.is_file()]
    return [path.name for path in files if any(each in path.read_bytes() for each in spellings)]


@in_virtual_time
async def test_choices_and_tonights_count_are_carried_over(world):
    world.shuffle, (ann, bob, cy, dee) = all_tens, (world.ann, world.bob, world.cy, world.dee)
    await world.start()
    await world.type(dee, "drinks limit", sips=4)
    await world.type(ann, "drinks sober", on=True)
    copy = await back_up(world)
    await world.type(ann, "drinks sober", on=False)
    await world.type(bob, "drinks sober", on=True)
    await world.type(cy, "drinks limit", sips=0)
    await world.hole(ann, dee)
    for restores in (1, 2):
        await put_back(world, copy, "restore")
        await world.hole(ann, dee)
        await world.hole(bob, cy)
        assert [world.sips(who) for who in (ann, bob, cy, dee)] == [4 + 4 * restores, 0, 0, 4]
    await asyncio.sleep(60)
    await world.type(world.admin, "houserules points_only", on=True)
    await put_back(world, copy, "restore")
    await asyncio.sleep(HOUR)
    await world.hole(ann, dee)
    assert world.sips(ann) == 12


@in_virtual_time
async def test_they_are_carried_into_an_older_format_too(world):
    world.shuffle = all_tens
    await world.start()
    await world.type(world.bob, "drinks sober", on=True)
    await world.hole(world.ann, world.bob)
    await world.tap(world.ann, "pass")
    await world.stop()
    assert (await world.command_line("restore", FORMAT_1))[0] == 0
    assert world.rows("SELECT for_points FROM people WHERE user_id = ?", world.bob.id) == [(1,)]
    assert world.rows("SELECT struck FROM ledger WHERE user_id = ?", world.ann.id) == [(4,)]


@pytest.mark.parametrize("how", ["lost", "by hand"])
@in_virtual_time
async def test_after_a_loss_each_person_and_a_moderator_must_agree_to_sips(world, how):
    world.shuffle = all_tens
    await world.start()
    await world.type(world.ann, "drinks sober", on=False)
    await put_back(world, await back_up(world), how)
    await world.deal("golf", world.ann, holes=1)
    await world.type(world.bob, "table join")
    await asyncio.sleep(15)
    assert "until you choose" in world.told(world.bob)
    await world.tap(world.bob, "sober", "off")
    await world.hole(world.ann, world.bob)
    assert world.sips(world.ann) == world.sips(world.bob) == 0
    assert "until a moderator uses `/houserules points_only`" in world.board.text
    await world.type(world.admin, "houserules points_only", on=False)
    assert "moderator" not in world.board.text
    await world.hole(world.ann, world.bob)
    assert (world.sips(world.ann), world.sips(world.bob)) == (0, 4)


@pytest.mark.parametrize(
    ("how", "days"), [("restore", 0), ("restore", 40), ("lost", 0), ("lost", 40), ("by hand", 40)]
)
@in_virtual_time
async def test_whoever_was_forgotten_stays_so(world, how, days):
    zed = world.guild.add_member("Zebedee")
    await world.start()
    await world.hole(world.ann, zed)
    await world.deal("golf", zed, world.ann, world.bob)
    copy = await back_up(world)
    await world.forget(zed)
    if days:
        await world.type(zed, "drinks sober", on=True)
        await world.restart(days * DAY)
        await asyncio.sleep(2 * HOUR)
    shown_before = len(world.history)
    await put_back(world, copy, how)
    await asyncio.sleep(60)
    assert "Ann" in await world.type(world.ann, "drinks leaderboard")
    assert not any("Zebedee" in m.text or zed.id in m.pinged for m in world.history[shown_before:])
    has_chosen_since = bool(days) and how == "restore"
    assert world.rows("SELECT * FROM ledger WHERE user_id = ?", zed.id) == []
    assert bool(traces(world, zed, world.database)) == has_chosen_since


@in_virtual_time
async def test_what_they_played_after_being_forgotten_is_restored(world):
    await world.start()
    await world.hole(world.ann, world.bob)
    await world.forget(world.bob)
    await world.hole(world.ann, world.bob)
    await put_back(world, await back_up(world), "lost")
    assert len(world.rows("SELECT * FROM ledger WHERE user_id = ?", world.bob.id)) == 1


@in_virtual_time
async def test_an_erased_server_stays_so(world):
    await world.start()
    await world.type(world.admin, "houserules golf", must_swap=True)
    await world.hole(world.ann, world.bob)
    erased = world.guild.id
    await in_another_server(world)
    await world.hole(world.ann, world.bob)
    copy = await back_up(world)
    await membership.leave(world.bot.room.tables, erased)
    await erasing.forget_server(world.bot.room.tables, erased)
    await put_back(world, copy, "restore")
    for name in ("people", "ledger", "house_rules", "tables", "results"):
        assert world.rows(f"SELECT * FROM {name} WHERE guild_id = ?", erased) == []
    assert len(world.rows("SELECT * FROM ledger")) == 2


@in_virtual_time
async def test_an_erasure_that_fails_changes_nothing(world):
    world.shuffle = all_tens
    await world.start()
    await world.hole(world.ann, world.bob)
    world.rows("CREATE TRIGGER full BEFORE DELETE ON people BEGIN SELECT raise(ABORT, 'full'); END")
    await world.forget(world.bob)
    assert "nothing changed" in world.told(world.bob)
    world.rows("DROP TRIGGER full")
    await world.hole(world.ann, world.bob)
    await put_back(world, await back_up(world), "restore")
    assert world.sips(world.bob) == 8


@in_virtual_time
async def test_an_erasure_that_has_begun_is_seen_through(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob, world.cy, timer=0)
    world.rows("CREATE TRIGGER full BEFORE UPDATE ON tables BEGIN SELECT raise(ABORT, 'full'); END")
    await world.forget(world.bob)
    assert "Everything about you is deleted" in world.told(world.bob)
    world.rows("DROP TRIGGER full")
    assert traces(world, world.bob, await back_up(world)) == []
    await asyncio.sleep(31)
    assert world.table.find(world.bob.id) is None


@pytest.mark.parametrize("when", ["before the deal", "in play", "afterwards", "having left"])
@in_virtual_time
async def test_an_erasure_takes_the_persons_word(world, when):
    await world.start()
    await world.type(world.ann, "golf start", holes=1, timer=0)
    for who in (world.bob, world.cy):
        await world.type(who, "table join")
    await world.type(world.bob, "table shuffle", word="turns forty")
    if when == "having left":
        await world.type(world.bob, "table leave")
    if when == "before the deal":
        await world.forget(world.bob)
    await world.type(world.ann, "table begin")
    if when == "in play":
        await world.forget(world.bob)
    await world.play_out(world.ann, world.cy, *[world.bob] * (when == "afterwards"))
    await world.forget(world.bob)
    [(record,)] = world.rows("SELECT body FROM records")
    assert "forty" not in record + str(world.rows("SELECT snapshot FROM tables"))
    assert ("proof" in record) == (when == "before the deal")


@pytest.mark.parametrize("how", ["restore", "lost"])
@in_virtual_time
async def test_a_restore_tells_nobody_to_drink_again(world, how):
    world.shuffle = all_tens
    await world.start()
    await world.hole(world.ann, world.bob)
    copy = await back_up(world)
    assert "4 sips" in world.board.text
    await world.stop()
    shown_before = len(world.history)
    await put_back(world, copy, how)
    await asyncio.sleep(90)
    shown = "\n".join(message.text for message in world.history[shown_before:])
    assert "Rematch" in world.board.labels and not re.search(
        "4 sips(?! or points)|count is at|counts|stop|owe ", shown
    )


@pytest.mark.parametrize("order", ["older older", "older newer", "newer older newer"])
@in_virtual_time
async def test_restoring_again_books_no_drink_twice_and_trusts_no_table(world, order):
    world.shuffle, copies = all_tens, {}
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    for name in ("older", "newer"):
        copies[name] = (await back_up(world)).rename(world.database.parent.with_name(name))
        await world.play_out(world.ann, world.bob)
        await world.type(world.ann, "table next")
    await world.stop()
    for name in order.split():
        assert (await world.command_line("restore", copies[name]))[0] == 0
    assert world.rows("SELECT sips FROM ledger WHERE user_id = ?", world.bob.id) == [(4,), (4,)]
    await world.start()
    await asyncio.sleep(10)
    assert "new cards" in world.board.text
    await world.play_out(world.ann, world.bob)
    assert world.sips(world.bob) == 12


@pytest.mark.parametrize("how", ["lost", "by hand"])
@pytest.mark.parametrize("release", ["ec50cdf", "4d826fe"])
@in_virtual_time
async def test_nor_is_a_seated_one_brought_back_by_an_older_format(world, how, release):
    bob = world.guild.add_member("Bob", user_id=1456074443980800072)
    older = world.database.parent.with_name("older")
    assert back_up_fixture(release, older) > 10
    await world.start()
    await world.forget(bob)
    await put_back(world, older, how)
    assert traces(world, bob, world.database, *world.database.parent.glob("backups/*")) == []
    tables = [json.loads(text) for (text,) in world.rows("SELECT snapshot FROM tables")]
    names = {player["name"] for table in tables for player in table["players"]}
    assert {"Ann", "Former player"} <= names and not names & {"Bob", "?"}
    assert world.rows("SELECT * FROM set_aside") == world.rows("SELECT * FROM erasures") == []


@pytest.mark.parametrize(
    ("how", "has_moved"), [("restore", True), ("restore", False), ("lost", False)]
)
@in_virtual_time
async def test_a_game_whose_cards_may_be_known_is_dealt_afresh(world, how, has_moved):
    people = world.ann, world.bob
    await world.start()
    await world.hole(*people, timer=0)
    await world.type(world.ann, "table next")
    copy, before = await back_up(world), world.table
    if has_moved:
        await world.play_out(*people)
    await put_back(world, copy, how)
    table, is_kept = world.table, how == "restore" and not has_moved
    assert (table.play.shuffles == before.play.shuffles) == is_kept
    assert (table.next_deal.secret == before.next_deal.secret) == is_kept
    assert (table.play.seating, table.match.scores) == (before.play.seating, before.match.scores)
    await asyncio.sleep(10)
    assert any("new cards" in m.text for m in world.channel.public_messages) != is_kept
    await world.play_out(*people)
    assert len(world.rows("SELECT * FROM results")) == 2


@in_virtual_time
async def test_a_forgotten_id_leaves_every_page_and_is_in_no_later_copy(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob, timer=0)
    folk = [world.guild.add_member(f"Person{n:03}", user_id=10**17 + n * 7**19) for n in range(60)]
    # Pages that split leave copies of their rows behind.
    world.rows(
        "WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 6000)"
        " INSERT INTO ledger (table_id, serial, game_number, guild_id, user_id, game, at, sips,"
        " points, reason, ranked) SELECT 1, i, 1, ?, ? + i * 37 % 60 * ?, 'golf', i, 1, 0, 'hand',"
        " 1"
        " FROM n",
        *(world.guild.id, 10**17, 7**19),
    )
    await asyncio.gather(*map(world.forget, folk[::3]))
    copy = await back_up(world)
    await world.type(world.ann, "golf draw")
    assert any(traces(world, who, world.database) for who in folk[::3]), "there was nothing to do"
    await asyncio.sleep(180)
    files = copy, *world.database.parent.glob("*-forgotten/*"), world.database
    assert [name for who in folk[::3] for name in traces(world, who, *files)] == []
    assert traces(world, folk[1], world.database)


@in_virtual_time
async def test_a_tap_is_answered_while_the_file_is_rewritten(world):
    await world.start()
    await world.deal("golf", world.ann, world.bob)
    db, transact = world.bot.room.db, world.bot.room.db._transact

    async def behind_the_rewrite(statements):
        db._transact = transact
        await asyncio.sleep(20)
        await transact(statements)

    db._transact = behind_the_rewrite
    await world.tap(world.ann, "move", "draw")
    await asyncio.sleep(20)
    assert "You drew" in world.told(world.ann)


@pytest.mark.parametrize("lose", [Path.unlink, lambda path: path.write_bytes(b"")])
@in_virtual_time
async def test_a_database_that_has_gone_beside_its_backups_is_refused(world, lose):
    await world.start()
    await world.stop()
    lose(world.database)
    with pytest.raises(StorageError, match=r"nineteenth restore .*daily.* To begin anew"):
        await world.start()
    assert "FAIL  Database" in (await world.command_line("check"))[1]
    (world.database.parent / "backups").rename(world.database.parent / "old")
    await world.start()


@in_virtual_time
async def test_a_backup_copied_under_a_stale_log_is_refused_with_the_way_to_do_it(world):
    await world.start()
    await world.type(world.ann, "drinks limit", sips=5)
    copy, log = await back_up(world), Path(f"{world.database}-wal")
    await world.hole(world.ann, world.bob)
    stale = log.read_bytes()
    await world.stop()
    log.write_bytes(stale)
    shutil.copy(copy, world.database)
    with pytest.raises(StorageError, match="nineteenth restore"):
        await world.start()
    for command in (["check"], ["status"], ["backup", f"{copy}2"]):
        assert "was copied over" in (await world.command_line(*command))[1]
    assert world.database.read_bytes() == copy.read_bytes()
    assert (await world.command_line("restore", copy))[0] == 0
    assert world.rows("SELECT name, sip_limit FROM people") == [("Ann", 5)]

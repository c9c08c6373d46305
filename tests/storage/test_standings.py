"""The summed tables give what the ledger itself would."""

import random
from collections import Counter

import pytest

from bot.drinks import ledger, people, standings
from bot.storage.database import Database

DAY = 86400
NOW = 20_000 * DAY + 12_345.5


@pytest.mark.parametrize(("period", "days"), [("tonight", 0.5), ("week", 7), ("month", 30)])
@pytest.mark.parametrize("game", [None, "golf"])
async def test_a_periods_tab_is_exact_at_the_edges_of_days(tmp_path, period, days, game):
    db, chance, since = Database(tmp_path / "db"), random.Random(0), NOW - days * DAY
    midnight = (since // DAY + 1) * DAY
    times = [since, since + 0.01, midnight - 0.01, midnight, NOW]
    times += [NOW - chance.uniform(0, 2 * days * DAY) for _ in range(200)]
    await db.open()
    try:
        await db.write([people.seated(1, user, f"P{user}") for user in range(4)])
        for serial, at in enumerate(times):
            whose = chance.randrange(4), "golf" if serial < 5 else chance.choice(["golf", "other"])
            entry = ledger.Entry(1, serial, 1, 1, *whose, at, serial + 2, 0, "", serial % 9 != 8)
            changes = [ledger.to_points(1, serial, 1)] * (serial % 3 == 0)
            changes += [("DELETE FROM ledger WHERE table_id = ? AND serial = ?", entry[:2])] * (
                serial % 7 == 6
            )
            await db.write([ledger.book(entry), *changes])
        wanted = Counter()
        sql = "SELECT user_id, sips, points, game FROM ledger WHERE ranked AND at > ?"
        for user_id, sips, points, played in await db.read(sql, since):
            if game in (None, played):
                wanted[user_id] += sips + points
        ranked = await standings.leaderboard(db, 1, period, game, "sips", NOW)
        found = {standing.user_id: standing.score for standing in ranked}
        assert len(ranked) == 4 and found == wanted
        await db.delete_in_batches("ledger", "1")
        assert await db.read("SELECT * FROM daily_tabs") == []
    finally:
        await db.close()


@pytest.mark.parametrize("by", ["sips", "wins", "games"])
@pytest.mark.parametrize("period", ["month", "all"])
async def test_a_leaderboard_reads_each_persons_own_rows(tmp_path, by, period):
    """And not the whole server's for each of them, which would take quadratic time."""
    db = Database(tmp_path / "test.sqlite3")
    await db.open()
    report, plans = db.report, []

    async def explaining(sql, *parameters):
        plans.extend(row[3] for row in await report(f"EXPLAIN QUERY PLAN {sql}", *parameters))
        return []

    db.report = explaining
    await standings.leaderboard(db, 1, period, None, by, 0)
    await db.close()
    searches = [plan for plan in plans if plan.startswith("SEARCH") and "people" not in plan]
    assert searches and all("user_id=?" in plan for plan in searches)

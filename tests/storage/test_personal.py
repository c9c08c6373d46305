from bot.storage.personal import STORED

OF_LIVE_TABLES = ("tables", "boards", "history")
"""A table is changed or closed by the process that holds it, and the other two follow."""
IMPERSONAL = ("synced_commands", "marks")


async def test_erasure_knows_every_table_and_every_id_in_it(club):
    tables = [name for (name,) in club.rows("SELECT name FROM sqlite_master WHERE type = 'table'")]
    listed = {each.name: each for each in STORED}
    assert sorted(tables) == sorted((*listed, *OF_LIVE_TABLES, *IMPERSONAL))
    for name in set(tables) - set(OF_LIVE_TABLES):
        columns = {column for (column,) in club.rows("SELECT name FROM pragma_table_info(?)", name)}
        stored = listed.get(name)
        if "user_id" in columns and name not in ("erasures", "results", "picks"):
            assert stored.of_person and stored.by_table == ("table_id" in columns), name
        if "guild_id" in columns:
            assert stored.of_server, name

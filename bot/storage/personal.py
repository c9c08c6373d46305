"""Everything that is stored about a person or a server. Erasure works from this list alone."""

import secrets
from typing import NamedTuple

from bot.storage import marks
from bot.storage.database import Statement

NIGHT_SECONDS = 12 * 3600
"""How long a drink counts toward a limit, and so how far back a restore carries drinks."""

MENTIONS = "instr(snapshot, CAST(? AS TEXT))"
# A night never changes, so its rows stay. Nothing ties one night's to another's, or to the person.
_UNNAME = """
    UPDATE {0} SET user_id = -own.first - {1} FROM (
        SELECT night AS whose, min(rowid) AS first FROM {0} WHERE user_id = ?1 GROUP BY 1
    ) AS own WHERE user_id = ?1 AND night = own.whose"""
# The second number keeps one table's stand-ins apart from the other's.
UNNAME = (_UNNAME.format("results", 0), _UNNAME.format("picks", 2**40))
# The salt does not say whose each word is, and the shuffles cannot be checked without all of it.
DROP_WORDS = """
    UPDATE records SET body = json_remove(body, '$.proof')
    WHERE (table_id, game_number) IN (
        SELECT table_id, game_number FROM record_seats WHERE user_id = ?
    ) AND json_extract(body, '$.proof.salt') LIKE '+%'"""
_ASK_TABLES = """
    INSERT OR REPLACE INTO erasures (guild_id, channel_id, user_id, table_id)
    SELECT guild_id, channel_id, ?1, id FROM tables WHERE instr(snapshot, CAST(?1 AS TEXT))"""


class Stored(NamedTuple):
    name: str
    of_person: str | None = "user_id = ?"
    of_server: str | None = "guild_id = ?"
    by_table: bool = False
    """A live table writes it, and each row says which."""
    grows: bool = False
    """With play, so a server's rows are deleted a batch at a time."""


# Sums come after what they sum. A server's half-finished erasure is noticed by the last two.
STORED = (
    Stored("ledger", by_table=True, grows=True),
    Stored("feats", by_table=True, grows=True),
    Stored("results", of_person=None, grows=True),  # See UNNAME.
    Stored("picks", of_person=None, grows=True),
    Stored("nights", of_person=None),
    Stored("badges", by_table=True, grows=True),
    Stored("record_seats", of_server=None, by_table=True),  # They go with their record.
    Stored("records", of_person=None, grows=True),
    Stored("set_aside", of_person=MENTIONS, grows=True),
    Stored("tips"),
    Stored("totals"),
    Stored("daily_tabs"),
    Stored("temporary_messages"),
    Stored("erasures", of_person=None),  # Each goes when it has been carried out.
    Stored("house_rules", of_person=None),
    Stored("command_servers", of_person=None),
    Stored("results_since", of_person=None),
    Stored("people"),
    Stored("servers", of_person=None),
)


def erasure_of_person(user_id: int) -> list[Statement]:
    """One transaction. A live table is only asked, since the process that holds it must do that."""
    first = [(sql, (user_id,)) for sql in (_ASK_TABLES, DROP_WORDS, *UNNAME)]
    places = (each for each in STORED if each.of_person)
    deletions = [(f"DELETE FROM {each.name} WHERE {each.of_person}", (user_id,)) for each in places]
    return [*first, *deletions, note_erasure()]


def erasure_of_server(guild_id: int) -> list[Statement]:
    places = (each for each in STORED if each.of_server)
    deletions = [
        (f"DELETE FROM {each.name} WHERE {each.of_server}", (guild_id,)) for each in places
    ]
    return [*deletions, note_erasure()]


def note_erasure() -> Statement:
    return marks.put(marks.ERASED, secrets.token_hex(8))

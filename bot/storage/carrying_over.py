"""Making a backup fit to play on: what people have chosen, erased and seen since must hold.

Both databases are in today's format. `main` is the backup, and `later` the one that it replaces.
Restoring the same backup again, over the result, gives that result again.
"""

import secrets
import sqlite3

from bot.storage import marks, personal
from bot.storage.forgotten import Forgotten
from bot.storage.personal import NIGHT_SECONDS

LOST_BOARD = "lost-"
"""Starts the nonce of a board that may be anywhere in its channel."""

_MOMENT = (
    "json_extract(snapshot, '$.next_deal.secret', '$.play.number', '$.play.archived',"
    " '$.play.moves')"
)
_SERVERS = " UNION ".join(
    f"SELECT guild_id FROM {{0}}.{name}" for name in ("people", "servers", "nights", "house_rules")
)


def carry_over(db: sqlite3.Connection, forgotten: Forgotten, *, has_later: bool) -> bool:
    """Returns whether the later database could vouch for all that has happened since."""
    is_sequel = has_later and _is_sequel(db)
    _erase_the_forgotten(db, forgotten)
    if is_sequel:
        _erase_what_later_lacks(db)
        _take_choices(db)
    elif has_later:
        _keep_what_pours_less(db)
    _distrust_tables(db, is_sequel=is_sequel)
    if has_later:
        _carry_tonights_drinks(db)
        _carry_tables_and_boards(db)
    if not is_sequel:
        _erase_the_forgotten(db, forgotten)  # An unrelated database may have brought them along.
        db.execute(*marks.put(marks.CHOICES_LOST, secrets.token_hex(8)))
    db.execute(*marks.remove(marks.COPY))
    return is_sequel


def _is_sequel(db: sqlite3.Connection) -> bool:
    """Whether the later database grew out of this one, with nothing lost in between."""
    same_loss = marks.get(db, marks.CHOICES_LOST) == marks.get(db, marks.CHOICES_LOST, "later")
    if not same_loss or marks.get(db, marks.COPY, "later"):
        return False
    for name, key in (("ledger", "table_id, serial, user_id, at"), ("people", "guild_id, user_id")):
        if db.execute(f"SELECT 1 FROM main.{name}").fetchone():
            shared = f"SELECT 1 FROM main.{name} JOIN later.{name} USING ({key})"
            return db.execute(shared).fetchone() is not None
    return True


def _erase_what_later_lacks(db: sqlite3.Connection) -> None:
    """Nothing but an erasure takes a person or a server out of a database."""
    servers = f"{_SERVERS.format('main')} EXCEPT SELECT * FROM ({_SERVERS.format('later')})"
    for (guild_id,) in db.execute(servers).fetchall():
        db.execute("DELETE FROM main.tables WHERE guild_id = ?", (guild_id,))
        for statement in personal.erasure_of_server(guild_id):
            db.execute(*statement)
    people = "SELECT user_id FROM main.people EXCEPT SELECT user_id FROM later.people"
    for (user_id,) in db.execute(people).fetchall():
        _erase(db, user_id)


def _erase_the_forgotten(db: sqlite3.Connection, forgotten: Forgotten) -> None:
    """Whoever has only played since they were forgotten is in the copy by their own choice."""
    first_stored = db.execute(
        "SELECT user_id, (SELECT coalesce(min(at), 0) FROM ("
        "  SELECT at FROM main.ledger WHERE user_id = known.user_id"
        "  UNION ALL SELECT at FROM main.feats WHERE user_id = known.user_id"
        ")) FROM (SELECT DISTINCT user_id FROM main.people) AS known"
    )
    for user_id, first in first_stored.fetchall():
        asked_at = forgotten.when(user_id)
        if asked_at is not None and first <= asked_at:
            _erase(db, user_id)


def _erase(db: sqlite3.Connection, user_id: int) -> None:
    """The bot takes them out of its tables before it shows any."""
    for statement in personal.erasure_of_person(user_id):
        db.execute(*statement)


def _take_choices(db: sqlite3.Connection) -> None:
    for name in ("people", "servers", "house_rules", "tips"):
        db.execute(f"DELETE FROM main.{name}")
        db.execute(f"INSERT INTO main.{name} SELECT * FROM later.{name}")


def _keep_what_pours_less(db: sqlite3.Connection) -> None:
    """From a database that may be the older of the two."""
    for name, is_dry in (("people", "for_points"), ("servers", "points_only")):
        db.execute(
            f"INSERT INTO main.{name} SELECT * FROM later.{name} WHERE true"
            f" ON CONFLICT DO UPDATE SET {is_dry} = {is_dry} IS 1 OR excluded.{is_dry} IS 1,"
            " sip_limit = coalesce(min(sip_limit, excluded.sip_limit), sip_limit,"
            " excluded.sip_limit)"
        )


def _distrust_tables(db: sqlite3.Connection, *, is_sequel: bool) -> None:
    """A table that has moved on may have shown its cards, and revealed its next secret."""
    moments = f"SELECT id, {_MOMENT} FROM {{}}.tables WHERE json_valid(snapshot)"
    later = set(db.execute(moments.format("later"))) if is_sequel else set()
    for table_id, moment in db.execute(moments.format("main")).fetchall():
        mark = f"{marks.RESTORED}{table_id}"
        is_unmoved = (table_id, moment) in later and marks.get(db, mark) != marks.MOVED
        db.execute(*marks.put(mark, marks.UNMOVED if is_unmoved else marks.MOVED))
        if not is_unmoved:
            _change_table(db, table_id, "next_deal.secret", secrets.token_hex(32))
    lost = "UPDATE main.boards SET posting_nonce = ? || hex(randomblob(8)), posting_token = NULL"
    db.execute(lost, (LOST_BOARD,))


def _carry_tonights_drinks(db: sqlite3.Connection) -> None:
    """Their games are gone, so they count toward limits alone. A drink keeps its own key."""
    db.execute(
        """
        INSERT INTO main.ledger
        SELECT table_id, serial, game_number, guild_id, user_id, game, at, sips, points, reason,
               0 AS ranked, struck, passed, steady_at
        FROM later.ledger WHERE at > (SELECT max(at) FROM later.ledger) - ? ORDER BY rowid
        ON CONFLICT DO UPDATE SET
            sips = excluded.sips, points = excluded.points, struck = excluded.struck, passed = 1
        WHERE excluded.passed AND (user_id, at) = (excluded.user_id, excluded.at)
        """,
        (NIGHT_SECONDS,),
    )
    db.execute(*marks.put(marks.CLOCK_JUMPED, marks.get(db, marks.CLOCK_JUMPED, "later") or 0))
    latest_serials = db.execute(
        "SELECT id, max(serial, json_extract(snapshot, '$.so_far.drinks_booked')) FROM main.tables"
        " JOIN (SELECT table_id, max(serial) AS serial FROM later.ledger GROUP BY 1)"
        " ON table_id = id WHERE json_valid(snapshot)"
    )
    for table_id, serial in latest_serials.fetchall():
        _change_table(db, table_id, "so_far.drinks_booked", serial)


def _carry_tables_and_boards(db: sqlite3.Connection) -> None:
    db.execute(
        "UPDATE main.tables SET snapshot = json_set(snapshot, '$.setup.points_only', json('true'))"
        " WHERE json_valid(snapshot) AND id IN (SELECT id FROM later.tables"
        " WHERE json_valid(snapshot) AND json_extract(snapshot, '$.setup.points_only'))"
    )
    db.execute(
        "INSERT OR REPLACE INTO main.temporary_messages SELECT * FROM later.temporary_messages"
    )
    boards = db.execute(
        "SELECT message_id, posting_nonce, guild_id, channel_id FROM later.boards"
        " JOIN later.tables ON id = table_id WHERE message_id IS NOT NULL"
    )
    for message_id, nonce, guild_id, channel_id in boards.fetchall():
        taken_over = db.execute(
            "INSERT OR REPLACE INTO main.boards SELECT id, ?, NULL, 0, ?, NULL FROM main.tables"
            " WHERE channel_id = ?",
            (message_id, nonce if nonce and nonce.startswith(LOST_BOARD) else None, channel_id),
        )
        if not taken_over.rowcount:
            # Its table is newer than the backup, so it comes down like an overdue nudge.
            db.execute(
                "INSERT OR REPLACE INTO main.temporary_messages VALUES (?, ?, ?, 0, 'board', NULL,"
                " ?, 0)",
                (message_id, guild_id, channel_id, message_id),
            )


def _change_table(db: sqlite3.Connection, table_id: int, field: str, value: object) -> None:
    sql = "UPDATE main.tables SET snapshot = json_set(snapshot, ?, ?) WHERE id = ?"
    db.execute(sql, (f"$.{field}", value, table_id))

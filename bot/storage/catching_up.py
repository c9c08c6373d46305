"""Making a backup fit to play on: what people have chosen, erased and seen since must hold.

It works on any format and leaves that as it is, so a copy still suits the version that made it.
"""

import re
import secrets
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage import marks
from bot.storage.disk import uri
from bot.storage.forgotten import Forgotten
from bot.storage.personal import MENTIONS, NIGHT_SECONDS, STORED, UNNAME_RESULTS

LOST_BOARD = "lost-"
"""Starts the nonce of a board that may be anywhere in its channel."""

_SAME_DRINK = "(table_id, serial, user_id, at)"


def catch_up(copy: Path, database: Path, *, has_later: bool) -> bool:
    """Returns whether `database` could vouch for all that has happened since the copy."""
    try:
        return _catch_up(copy, database, has_later=has_later)
    except sqlite3.DatabaseError:
        if not has_later:
            raise
        return _catch_up(copy, database, has_later=False)


def _catch_up(copy: Path, database: Path, *, has_later: bool) -> bool:
    with closing(sqlite3.connect(uri(copy, "mode=rw"), uri=True, timeout=60)) as db, db:
        db.execute("PRAGMA secure_delete = ON")
        if has_later:
            db.execute("ATTACH ? AS later", (uri(database, "mode=rw"),))
        db.execute("BEGIN IMMEDIATE")
        if not marks.get(db, marks.COPY):
            return False  # Another process has just done it.
        is_sequel = has_later and _is_sequel(db)
        for user_id in _forgotten_since(db, Forgotten(database), is_sequel=is_sequel):
            _erase(db, user_id)
        _distrust_tables(db, has_later=is_sequel)
        if has_later:
            _carry_choices(db, is_sequel=is_sequel)
            _carry_tonights_drinks(db)
            _carry_boards(db)
        if not is_sequel:
            db.execute(*marks.put(marks.CHOICES_LOST, secrets.token_hex(8)))
        db.execute(*marks.remove(marks.COPY))
        return is_sequel


def hide_the_forgotten(copy: sqlite3.Connection) -> bool:
    """Only the bot can take someone out of a live table. Until it has, a copy holds a made-up id.

    Returns whether there was anyone.
    """
    waiting = copy.execute("SELECT DISTINCT user_id FROM erasures").fetchall()
    for (user_id,) in waiting:
        _erase(copy, user_id)
        stand_in, mentions = 2**62 + secrets.randbits(60), f"FROM tables WHERE {MENTIONS}"
        for table_id, snapshot in copy.execute(
            f"SELECT id, snapshot {mentions}", (user_id,)
        ).fetchall():
            hidden = _under_another_id(snapshot, user_id, stand_in)
            copy.execute("UPDATE tables SET snapshot = ? WHERE id = ?", (hidden, table_id))
        copy.execute("UPDATE erasures SET user_id = ? WHERE user_id = ?", (stand_in, user_id))
    return bool(waiting)


def _under_another_id(snapshot: str, user_id: int, stand_in: int) -> str:
    """In every format, a person's name comes straight after their id."""
    nameless = re.sub(rf'(id": ?{user_id}, ?"name": ?)"(\\.|[^"\\])*"', r'\1"?"', snapshot)
    return re.sub(rf"\b{user_id}\b", str(stand_in), nameless)


def _is_sequel(db: sqlite3.Connection) -> bool:
    """Whether the later database grew out of this one, with nothing lost in between."""
    same_loss = marks.get(db, marks.CHOICES_LOST) == marks.get(db, marks.CHOICES_LOST, "later")
    if not same_loss or marks.get(db, marks.COPY, "later"):
        return False
    for name, key in (("ledger", _SAME_DRINK), ("people", "(guild_id, user_id)")):
        if db.execute(f"SELECT 1 FROM main.{name}").fetchone():
            shared = f"SELECT 1 FROM main.{name} JOIN later.{name} USING {key}"
            return db.execute(shared).fetchone() is not None
    return True


def _forgotten_since(db: sqlite3.Connection, forgotten: Forgotten, *, is_sequel: bool) -> set[int]:
    """Whoever has only played since they were forgotten is in the copy by their own choice."""
    first_drinks = db.execute(
        "SELECT DISTINCT user_id, (SELECT min(at) FROM main.ledger WHERE user_id = people.user_id)"
        " FROM main.people"
    )
    found = {
        user_id
        for user_id, first in first_drinks
        if (at := forgotten.when(user_id)) is not None and (first or 0) <= at
    }
    gone = "SELECT user_id FROM main.people EXCEPT SELECT user_id FROM later.people"
    return found | {user_id for (user_id,) in (db.execute(gone) if is_sequel else ())}


def _erase(db: sqlite3.Connection, user_id: int) -> None:
    for stored in (each for each in STORED if each.of_person and _columns(db, each.name)):
        db.execute(f"DELETE FROM main.{stored.name} WHERE {stored.of_person}", (user_id,))
    if columns := _columns(db, "results"):
        night = "night" if "night" in columns else "guild_id"
        db.execute(UNNAME_RESULTS.replace("night", night), (user_id,))
    # The bot takes them out of its tables before it shows any.
    values = {"guild_id": "guild_id", "channel_id": "channel_id", "user_id": "?", "table_id": "id"}
    columns = _columns(db, "erasures")
    db.execute(
        f"INSERT OR REPLACE INTO main.erasures SELECT {', '.join(map(values.__getitem__, columns))}"
        f" FROM main.tables WHERE {MENTIONS}",
        (user_id, user_id),
    )
    db.execute(*marks.put(marks.ERASED, secrets.token_hex(8)))


def _distrust_tables(db: sqlite3.Connection, *, has_later: bool) -> None:
    """A table that has moved on may have shown its cards, and revealed its next secret."""
    moment = "SELECT id, json_extract(snapshot, '$.play.number', '$.play.moves', '$.play.step')"
    readable = "tables WHERE json_valid(snapshot)"
    unmoved = f"EXCEPT {moment} FROM later.{readable}" if has_later else ""
    for table_id, _moment in db.execute(f"{moment} FROM main.{readable} {unmoved}").fetchall():
        db.execute(*marks.put(f"{marks.DEAL_AFRESH}{table_id}", secret := secrets.token_hex(32)))
        db.execute(
            "UPDATE main.tables SET snapshot = json_set(snapshot, '$.next_secret', ?) WHERE id = ?",
            (secret, table_id),
        )
    lost = "UPDATE main.boards SET posting_nonce = ? || hex(randomblob(8)), posting_token = NULL"
    db.execute(lost, (LOST_BOARD,))


def _carry_choices(db: sqlite3.Connection, *, is_sequel: bool) -> None:
    """From a database that may be the older of the two, only what pours less."""
    if is_sequel:
        db.execute("UPDATE main.servers SET points_only = NULL, sip_limit = NULL")
    for name, key, dry in (
        ("people", "guild_id, user_id", "for_points"),
        ("servers", "guild_id", "points_only"),
    ):
        columns = [each for each in _columns(db, name) if each in _columns(db, name, "later")]
        changes = (
            ", ".join(f"{each} = excluded.{each}" for each in columns)
            if is_sequel
            else (
                f"{dry} = {dry} IS 1 OR excluded.{dry} IS 1,"
                " sip_limit = coalesce(min(sip_limit, excluded.sip_limit), sip_limit,"
                " excluded.sip_limit)"
            )
        )
        db.execute(
            f"INSERT INTO main.{name} ({', '.join(columns)}) SELECT {', '.join(columns)}"
            f" FROM later.{name} WHERE true ON CONFLICT ({key}) DO UPDATE SET {changes}"
        )
    db.execute(
        "UPDATE main.tables SET snapshot = json_set(snapshot, '$.points_only', json('true'))"
        " WHERE json_valid(snapshot) AND id IN (SELECT id FROM later.tables"
        " WHERE json_valid(snapshot) AND json_extract(snapshot, '$.points_only'))"
    )


def _carry_tonights_drinks(db: sqlite3.Connection) -> None:
    """They count toward limits alone, at table 0, since their games are gone."""
    has_struck = ["struck" in _columns(db, "ledger", schema) for schema in ("main", "later")]
    amounts = "sips, points, reason, 0, struck"
    if not all(has_struck):
        amounts = f"sips{' + struck' * has_struck[1]}, points, reason, 0{', 0' * has_struck[0]}"
    columns = _columns(db, "ledger")[: 11 + has_struck[0]]
    db.execute(
        f"INSERT INTO main.ledger ({', '.join(columns)}) SELECT 0,"
        " row_number() OVER (ORDER BY at) + (SELECT coalesce(max(serial), 0) FROM main.ledger WHERE"
        " NOT table_id),"
        f" 0, guild_id, user_id, game, at, {amounts} FROM later.ledger AS drink"
        " WHERE at > (SELECT max(at) FROM later.ledger) - ? AND NOT EXISTS (SELECT 1 FROM"
        " main.ledger"
        f" WHERE {_SAME_DRINK} = (drink.table_id, drink.serial, drink.user_id, drink.at))",
        (NIGHT_SECONDS,),
    )


def _carry_boards(db: sqlite3.Connection) -> None:
    boards = db.execute(
        "SELECT message_id, guild_id, channel_id FROM later.boards"
        " JOIN later.tables ON id = table_id WHERE message_id IS NOT NULL"
    )
    for message_id, guild_id, channel_id in boards.fetchall():
        taken_over = db.execute(
            "INSERT OR REPLACE INTO main.boards SELECT id, ?, NULL, 0, NULL, NULL FROM main.tables"
            " WHERE channel_id = ?",
            (message_id, channel_id),
        )
        if not taken_over.rowcount:
            # Its table is newer than the backup, so it comes down like an overdue nudge.
            db.execute(
                "INSERT OR REPLACE INTO main.temporary_messages VALUES (?, ?, ?, 0, 'board', NULL,"
                " ?, 0)",
                (message_id, guild_id, channel_id, message_id),
            )


def _columns(db: sqlite3.Connection, name: str, schema: str = "main") -> list[str]:
    return [column[1] for column in db.execute(f"PRAGMA {schema}.table_info({name})")]

"""Stored game records."""

import json

from bot.games.contract import JOIN
from bot.games.fairness import Proof
from bot.games.record import Record, parse_record
from bot.storage.database import Database, Statement
from bot.tables.model import Phase, Table

KEEP_DAYS = 90
_MAY_BE_SHOWN = "(finished OR table_id NOT IN (SELECT id FROM tables))"


def save(table: Table, now: float) -> list[Statement]:
    """An abandoned game is kept too. It is handed out once its table has closed."""
    assert table.play
    key = (table.id, table.play.number)
    finished = table.last_phase in Phase.RESULT
    row = *key, table.guild_id, table.channel_id, now, finished, table.record().to_json()
    first_game = table.match.first_game if table.match else None
    name = "INSERT OR IGNORE INTO record_seats VALUES (?, ?, ?, ?, ?)"
    players = enumerate(map(table.at, range(len(table.play.seating))))
    names = [(name, (*key, seat, each.id, each.name)) for seat, each in players if each.is_person]
    # Whoever added a word and was not dealt in has no seat, but must be found if they are erased.
    unseated = (each for each in table.play.word_authors if each not in table.play.seating)
    names += [(name, (*key, -number, each, "")) for number, each in enumerate(unseated, 1)]
    return [("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*row, first_game)), *names]


async def last_finished(db: Database, channel_id: int, ago: int = 0) -> Record | None:
    rows = await db.report(
        f"SELECT table_id, game_number, body FROM records WHERE channel_id = ? AND {_MAY_BE_SHOWN}"
        " ORDER BY rowid DESC LIMIT 1 OFFSET ?",
        channel_id,
        ago,
    )
    if not rows:
        return None
    *key, body = rows[0]
    record = parse_record(body.encode())
    names = [*record.players, *(str(move.argument) for move in record.moves if move.verb == JOIN)]
    for seat, name in await db.report(
        "SELECT seat, name FROM record_seats WHERE table_id = ? AND game_number = ? AND seat >= 0",
        *key,
    ):
        names[seat] = name
    return record.renamed(names)


async def latest_proofs(db: Database, channel_id: int) -> list[Proof | None]:
    """Of the channel's last finished game. If that was a hole, of each in its match, in order."""
    rows = await db.report(
        f"""
        SELECT json_extract(body, '$.proof') FROM records JOIN (
            SELECT table_id, coalesce(first_game, game_number) AS first FROM records
            WHERE channel_id = ? AND {_MAY_BE_SHOWN} ORDER BY rowid DESC LIMIT 1
        ) USING (table_id)
        WHERE game_number >= first AND {_MAY_BE_SHOWN} ORDER BY game_number
        """,
        channel_id,
    )
    return [Proof(**json.loads(proof)) if proof else None for (proof,) in rows]


async def prune(db: Database, now: float) -> None:
    for stored in ("records", "set_aside"):
        await db.delete_in_batches(stored, "at < ?", now - KEEP_DAYS * 24 * 3600)

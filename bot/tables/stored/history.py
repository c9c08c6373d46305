"""A long game's earlier moves and shuffles, kept apart so that no move has to write them again."""

import orjson

from bot.games.events import Move
from bot.storage.database import Database, Statement
from bot.tables.model import Table
from bot.tables.play import Play

_MOVES_A_ROW = 16


def archive(before: Table, table: Table) -> list[Statement]:
    """Marks what it sets apart in the table, whose snapshot must go into the same write."""
    then, play = before.play, table.play
    writes: list[Statement] = []
    if then and any(then.archived) and not (play and play.number == then.number):
        writes.append(("DELETE FROM history WHERE table_id = ?", (table.id,)))
    if play and not table.closed and len(play.moves) - play.archived[0] >= _MOVES_A_ROW:
        body = orjson.dumps(list(not_archived(play).values())).decode()
        writes.append(("INSERT INTO history VALUES (?, ?, ?)", (table.id, play.archived[0], body)))
        play.archived = len(play.moves), len(play.shuffles)
    return writes


def not_archived(play: Play) -> dict[str, object]:
    """The fields that a snapshot has only the end of."""
    moves, shuffles = play.archived
    return {"moves": list(map(tuple, play.moves[moves:])), "shuffles": play.shuffles[shuffles:]}


async def read(db: Database) -> dict[int, list[bytes]]:
    """By table, in order."""
    found: dict[int, list[bytes]] = {}
    sql = "SELECT table_id, CAST(body AS BLOB) FROM history ORDER BY table_id, first_move"
    for table_id, body in await db.report(sql):
        found.setdefault(table_id, []).append(body)
    return found


def put_back(table: Table, bodies: list[bytes]) -> None:
    """Raises ValueError if they are not all that the snapshot left out."""
    if play := table.play:
        parts = [orjson.loads(body) for body in bodies]
        moves = tuple(Move(*move) for part in parts for move in part[0])
        shuffles = tuple(tuple(cards) for part in parts for cards in part[1])
        if (len(moves), len(shuffles)) != play.archived:
            raise ValueError("a part of the game is missing")
        play.moves, play.shuffles = moves + play.moves, shuffles + play.shuffles

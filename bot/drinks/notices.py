"""When someone is due a private word about their limit."""

from bot.drinks.ledger import Night
from bot.games.events import Fact
from bot.storage.database import Statement

NEAR, DID_NOT_FIT, REACHED = "limit.near", "limit.did_not_fit", "limit.reached"
_LEVELS = {NEAR: 1, DID_NOT_FIT: 2, REACHED: 3}


def due(before: Night, sips: int, points: int) -> Fact | None:
    left = before.left - sips
    key = REACHED if not left else DID_NOT_FIT if points else NEAR
    if before.limit and _LEVELS[key] > before.told and (points or left <= before.limit / 4):
        return Fact(key, numbers=(before.limit, left, points))
    return None


def told(guild_id: int, user_id: int, what: Fact, now: float) -> list[Statement]:
    sql = (
        "UPDATE people SET told_level = ?, told_limit = ?, told_at = ?"
        " WHERE guild_id = ? AND user_id = ?"
    )
    return (
        [(sql, (_LEVELS[what.key], what.numbers[0], now, guild_id, user_id))]
        if what.key in _LEVELS
        else []
    )

"""When someone is due a private word about their limit."""

from typing import NamedTuple

from bot.drinks.ledger import Night
from bot.storage.database import Statement

NEAR, DID_NOT_FIT, REACHED = 1, 2, 3
_NEAR_SHARE_LEFT = 0.25


class LimitNotice(NamedTuple):
    user_id: int
    level: int
    limit: int
    left: int


def due(user_id: int, before: Night, sips: int, points: int) -> LimitNotice | None:
    """After a booking. Someone who drinks is given points only when the sips would not fit."""
    left = before.left - sips
    near = NEAR if left <= before.limit * _NEAR_SHARE_LEFT else 0
    level = REACHED if not left else DID_NOT_FIT if points else near
    if before.limit and level > before.told:
        return LimitNotice(user_id, level, before.limit, left)
    return None


def told(guild_id: int, notice: LimitNotice, now: float) -> Statement:
    return (
        "UPDATE people SET told_level = ?, told_limit = ?, told_at = ?"
        " WHERE guild_id = ? AND user_id = ?",
        (notice.level, notice.limit, now, guild_id, notice.user_id),
    )

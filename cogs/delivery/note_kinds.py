"""The kinds of message that tidy themselves away, and when the table has outrun each."""

from bot.tables.model import Phase, Table
from cogs.delivery.messages import TemporaryMessage

NOTICE = "notice"
HAND = "hand"
LOOK = "look"
NUDGE = "nudge"
SETTINGS = "settings"

_MOVES_IN_A_LOOK = 100  # More than fit into the time that one is on screen.


def look_prefix(table: Table | None, user_id: int) -> str:
    """Starts the kind of a peek that still holds: it goes with the game, or its owner's move."""
    if table is None or table.play is None or table.phase not in Phase.UNDER_WAY:
        return f"{LOOK} over "
    seat, open_verbs = table.play.seat_of(user_id), table.game.open_verbs
    moves = table.play.moves
    latest_first = reversed(range(max(0, len(moves) - _MOVES_IN_A_LOOK), len(moves)))
    own = (at for at in latest_first if moves[at].seat == seat and moves[at].verb not in open_verbs)
    return f"{LOOK} {table.play.number} {next(own, '-')} "


def is_outdated(stored: TemporaryMessage, table: Table | None) -> bool:
    if stored.kind == NUDGE:
        return not (
            table and table.clock.nudged and table.awaited and table.awaited.id == stored.user_id
        )
    if stored.kind == SETTINGS:
        return table is None or table.phase is not Phase.LOBBY
    is_look = stored.kind.startswith(LOOK)
    return is_look and not stored.kind.startswith(look_prefix(table, stored.user_id))

"""The running score over the holes of a match."""

from typing import NamedTuple

from bot.tables.model import Player, Table


class ScoreLine(NamedTuple):
    player: Player
    holes: tuple[int, ...]
    total: int
    missed_some: bool
    dropped_out: bool = False
    """They left before the end of the latest hole."""
    leads: bool = False


def scorecard(table: Table) -> list[ScoreLine]:
    """Lowest total first, and those who dropped out last.

    A missed hole scores its worst hand, so coming late is no advantage.
    """
    scores, lines = table.match.scores if table.match else (), []
    for player in table.players:
        played = [player.id in hole for hole in scores]
        if any(played):
            holes = tuple(hole.get(player.id, max(hole.values(), default=0)) for hole in scores)
            lines.append(ScoreLine(player, holes, sum(holes), not all(played), not played[-1]))
    lines.sort(key=lambda line: (line.dropped_out, line.total))
    return [
        line._replace(leads=not line.dropped_out and line.total == lines[0].total) for line in lines
    ]

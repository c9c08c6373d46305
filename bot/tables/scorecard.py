"""The running score over the holes of a match."""

from typing import NamedTuple

from bot.tables.model import Player, Table


class ScoreLine(NamedTuple):
    player: Player
    holes: tuple[int, ...]
    total: int
    missed_some: bool


def scorecard(table: Table) -> list[ScoreLine]:
    """Lowest total first. A missed hole scores its worst hand, so coming late is no advantage."""
    lines = []
    for player in table.players:
        played = [player.id in hole for hole in table.scores]
        if any(played):
            holes = tuple(hole.get(player.id, max(hole.values())) for hole in table.scores)
            lines.append(ScoreLine(player, holes, sum(holes), not all(played)))
    return sorted(lines, key=lambda line: line.total)

"""The running score over the holes of a match."""

from typing import NamedTuple

from bot.tables.model import Player, Table


class ScoreLine(NamedTuple):
    player: Player
    holes: tuple[int, ...]
    total: int
    missed_some: bool
    dropped_out: bool
    """They left before the end of the latest hole."""
    may_win: bool
    place: int = 0

    @property
    def leads(self) -> bool:
        return self.may_win and self.place == 1


def scorecard(table: Table) -> list[ScoreLine]:
    """Lowest total first, and those who cannot win last.

    A missed hole scores its worst hand, so coming late is no advantage.
    """
    if not ((match := table.match) and match.scores):
        return []
    worst = [max(hole.values(), default=0) for hole in match.scores]
    lines = []
    for player in table.players:
        played = [player.id in hole for hole in match.scores]
        if any(played) or player.id in match.merits:
            holes = tuple(hole.get(player.id, worst[at]) for at, hole in enumerate(match.scores))
            may_win = player.id in match.contenders
            lines.append(
                ScoreLine(player, holes, sum(holes), not all(played), not played[-1], may_win)
            )
    lines.sort(key=_standing)
    standings = list(map(_standing, lines))
    return [line._replace(place=standings.index(_standing(line)) + 1) for line in lines]


def _standing(line: ScoreLine) -> tuple[bool, bool, int]:
    return not line.may_win, line.dropped_out, line.total

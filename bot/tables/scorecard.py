"""The running score over the holes of a match."""

from itertools import repeat
from operator import itemgetter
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
    place: int

    @property
    def leads(self) -> bool:
        return self.may_win and self.place == 1


def scorecard(table: Table) -> list[ScoreLine]:
    """Lowest total first, and those who cannot win last.

    A missed hole scores its worst hand, so coming late is no advantage.
    """
    if not ((match := table.match) and match.scores):
        return []
    lines, worst = [], [max(hole.values(), default=0) for hole in match.scores]
    for player in table.players:
        played = [player.id in hole for hole in match.scores]
        if any(played) or player.id in match.merits:
            holes = tuple(map(dict.get, match.scores, repeat(player.id), worst))
            total, dropped_out, may_win = sum(holes), not played[-1], player.id in match.contenders
            line = player, holes, total, not all(played), dropped_out, may_win
            lines.append(((not may_win, dropped_out, total), line))
    lines.sort(key=itemgetter(0))
    standings = [standing for standing, _line in lines]
    return [ScoreLine(*line, standings.index(standing) + 1) for standing, line in lines]

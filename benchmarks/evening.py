"""How long games take and how much they pour, from seeded games between computer players."""

import random
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from bot.games.contract import MAX_PLAYERS, Rules
from bot.games.display import Cast
from bot.games.events import Drink
from bot.games.registry import AnyGame
from bot.tables.changes.count_off import PACES

SECONDS_A_TAP = 6
_CAST = Cast([""] * MAX_PLAYERS)


class Played(NamedTuple):
    seconds: float
    sips_each: float

    @property
    def sips_an_hour(self) -> float:
        return self.sips_each / self.seconds * 3600


def simulate(game: AnyGame, rules: Rules, players: int, games: int) -> Played:
    """The mean of that many games, or holes. Nobody passes, and there is no limit."""
    played = [_play(game, rules, players, random.Random(seed)) for seed in range(games)]
    return Played(*map(fmean, zip(*played, strict=True)))


def _play(game: AnyGame, rules: Rules, players: int, rng: random.Random) -> Played:
    def shuffle(cards: Sequence[str]) -> tuple[str, ...]:
        return tuple(rng.sample(cards, len(cards)))

    state, _ = game.start(rules, players, shuffle)
    taps, sips = 1, 0  # One tap deals.
    while (seat := game.waiting_on(state)) is not None:
        # A card that somebody else dealt has to be opened first.
        taps += game.hand(game.view(state, seat), _CAST) is not None
        while move := game.best_move(state, seat):
            state, events = game.apply(state, move, shuffle)
            # A move that needs no turn keeps nobody waiting.
            taps += move.verb not in game.open_verbs
            sips += sum(event.sips for event in events if isinstance(event, Drink))
    seconds = float(taps * SECONDS_A_TAP)
    if game.hole_result:
        seconds += SECONDS_A_TAP + max(game.hole_result(state).numbers) / PACES[1]
    return Played(seconds, sips / players)

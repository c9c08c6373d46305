"""How long games take and how much they pour: ``python -m benchmarks.evening [EVENINGS]``.

The players are seeded computers that tap at a person's speed and all bet low, or all the limit.
"""

import random
import sys
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from benchmarks import bus
from bot.drinks.limits import DEFAULT_SIP_LIMIT, Allowance, Pour
from bot.games.bus import BUS
from bot.games.contract import MAX_PLAYERS, Rules
from bot.games.display import Cast
from bot.games.events import Drink
from bot.games.registry import GAMES, AnyGame
from bot.tables.changes.count_off import PACES

SECONDS_A_TAP = 6
# Waiting for a whole round, people look away: one turn in five starts with 35 seconds.
_TAPS_LOST_A_TURN = (35 - SECONDS_A_TAP) / 5 / SECONDS_A_TAP
EVENING_HOURS = 3
_CAST = Cast([""] * MAX_PLAYERS)


class Played(NamedTuple):
    seconds: float
    sips_each: float

    @property
    def sips_an_hour(self) -> float:
        return self.sips_each / self.seconds * 3600


class Poured(NamedTuple):
    worst_half_hour: float
    worst_two_hours: float
    mean_hour: float


def simulate(
    game: AnyGame, rules: Rules, players: int, games: int, *, high: bool = False
) -> Played:
    """What is owed in the mean of that many games, or holes, before the pace and limits."""
    played = [list(_play(game, rules, players, random.Random(seed), high)) for seed in range(games)]
    owed = (sum(drink.sips for _at, drinks in each for drink in drinks) for each in played)
    return Played(fmean(each[-1][0] for each in played), fmean(owed) / players)


def pour(game: AnyGame, players: int, evenings: int) -> Poured:
    """For people who bet the limit and never pass, in game after game under the defaults."""
    people = [each for seed in range(evenings) for each in _evening(game, players, seed)]

    def worst(seconds: float) -> float:
        return max(
            sum(other.sips for other in pours if 0 <= other.at - first.at < seconds)
            for pours in people
            for first in pours
        )

    mean = fmean(sum(each.sips for each in pours) for pours in people) / EVENING_HOURS
    return Poured(worst(1800), worst(7200), mean)


def _evening(game: AnyGame, players: int, seed: int) -> list[tuple[Pour, ...]]:
    people, began = [Allowance(DEFAULT_SIP_LIMIT, DEFAULT_SIP_LIMIT)] * players, 0.0
    rng = random.Random(seed)
    while began < EVENING_HOURS * 3600:
        for seconds, drinks in _play(game, game.opening_rules(), players, rng, high=True):
            now = began + seconds
            for drink in drinks if now < EVENING_HOURS * 3600 else ():
                if people[drink.seat].pours(drink.sips, now):
                    people[drink.seat] = people[drink.seat].after(drink.sips, now)
        began = now
    return [each.poured for each in people]


def _play(
    game: AnyGame, rules: Rules, players: int, rng: random.Random, high: bool
) -> Iterator[tuple[float, list[Drink]]]:
    """The time of each move with its drinks, and last of all when the next game can begin."""
    if game is BUS:
        for each in bus.play(rules, [bus.person()] * players, rng, bus.LOOKS_AWAY):
            yield each.ends_at, each.drinks
        return

    def shuffle(cards: Sequence[str]) -> tuple[str, ...]:
        return tuple(rng.sample(cards, len(cards)))

    state, _ = game.start(rules, players, shuffle)
    taps = 1.0  # One tap deals.
    while (seat := game.waiting_on(state)) is not None:
        # A card that somebody else dealt has to be opened first.
        taps += game.hand(game.view(state, seat), _CAST) is not None
        taps += _TAPS_LOST_A_TURN if game.hole_result else 0
        while move := game.best_move(state, seat):
            if move.verb == "bet":
                move = move._replace(argument=rules["bet_limit"] if high else 1)
            state, events = game.apply(state, move, shuffle)
            # A move that needs no turn keeps nobody waiting.
            taps += move.verb not in game.open_verbs
            yield taps * SECONDS_A_TAP, [event for event in events if isinstance(event, Drink)]
    if game.hole_result:
        yield (taps + 1) * SECONDS_A_TAP + max(game.hole_result(state).numbers) / PACES[1], []


def main() -> None:
    evenings = int(sys.argv[1]) if sys.argv[1:] else 50
    for game in GAMES.values():
        for players in (2, 3, 6, 10):
            half_hour, two_hours, mean = pour(game, players, evenings)
            owed = simulate(game, game.opening_rules(), players, evenings, high=True).sips_an_hour
            print(
                f"{game.title}, {players} seats: worst half hour {half_hour}, worst two hours"
                f" {two_hours}, mean hour {mean:.1f}; owed an hour {owed:.1f}"
            )


if __name__ == "__main__":
    main()

"""Ride the Bus with made-up people, and against them: ``python -m benchmarks.bus [GAMES]``."""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise, product
from statistics import fmean, median
from typing import NamedTuple

from bot.games.bus import BUS
from bot.games.bus.guesses import HIGHER_OR_LOWER, QUESTIONS
from bot.games.bus.rules import is_bluff
from bot.games.bus.state import State, scores
from bot.games.bus.view import unanswered
from bot.games.cards import rank_of
from bot.games.contract import MAX_PLAYERS, MIN_PLAYERS, Rules
from bot.games.events import Drink, Move

Policy = Callable[[State, int, random.Random], Move]

# Six on average. A round lasts as long as its slowest player.
TAP_SECONDS = (3, 9)
# At a real table, one person looks away in one round of five.
LOOKS_AWAY, LOOKS_AWAY_SECONDS = 0.2, 20


class Round(NamedTuple):
    ends_at: float
    taps: list[tuple[int, float]]
    """Each one's seat and time."""
    drinks: list[Drink]
    state: State


class Measured(NamedTuple):
    seconds: float
    tickets: float
    sips_an_hour: float
    longest_wait: float
    """The median, over people and games, of the longest gap between someone's taps."""
    longest_wait_ever: float
    longest_wait_before_the_ride: float


def person(bluffs: float = 0.2, doubts: float = 0.45) -> Policy:
    """Guesses by the odds, gives every match to anybody, and bluffs and doubts that often."""

    def choose(state: State, seat: int, rng: random.Random) -> Move:
        view = BUS.view(state, seat)
        if view.pending and view.pending.slot:
            return Move(seat, "give", rng.choice([a for a in range(len(view.seats)) if a != seat]))
        if view.phase == "pyramid":
            wanted = rank_of(view.pyramid[-1])
            slots = [slot for slot in view.slots if rank_of(view.cards[slot - 1]) == wanted]
            if slots or rng.random() < bluffs:
                return Move(seat, "play", rng.choice(slots or view.slots))
        if view.phase == "doubt" and rng.random() < doubts:
            return Move(seat, "doubt", unanswered(view)[0])
        return BUS.cautious_move(state, seat)

    return choose


def at_random(state: State, seat: int, rng: random.Random) -> Move:
    if state.phase in ("pyramid", "doubt"):
        return person(0.5, 0.5)(state, seat, rng)
    return Move(seat, rng.choice(HIGHER_OR_LOWER if state.ride else QUESTIONS[state.number]))


def computer(state: State, seat: int, rng: random.Random) -> Move:
    return BUS.best_move(state, seat)


def play(
    rules: Rules, policies: Sequence[Policy], rng: random.Random, looks_away: float = 0
) -> Iterator[Round]:
    def shuffle(cards: Sequence[str]) -> tuple[str, ...]:
        return tuple(rng.sample(cards, len(cards)))

    state, _ = BUS.start(rules, len(policies), shuffle)
    began = rng.uniform(*TAP_SECONDS)  # One tap deals.
    while seats := BUS.awaited(state):
        taps, number = [], state.round
        for seat in seats:
            at = began + LOOKS_AWAY_SECONDS * (seat == 0 and rng.random() < looks_away)
            while state.round == number and seat in BUS.awaited(state):
                state, events = BUS.apply(state, policies[seat](state, seat, rng), shuffle)
                taps.append((seat, at := at + rng.uniform(*TAP_SECONDS)))
        began = max(at for _seat, at in taps)
        yield Round(began, taps, [event for event in events if isinstance(event, Drink)], state)


def measure(players: int, games: int, looks_away: float = 0, **chosen: int) -> Measured:
    rules, people = BUS.opening_rules() | chosen, [person()] * players
    played = [list(play(rules, people, random.Random(seed), looks_away)) for seed in range(games)]
    seconds = fmean(rounds[-1].ends_at for rounds in played)
    sips = sum(drink.sips for rounds in played for each in rounds for drink in each.drinks)

    def waits(rounds: list[Round]) -> Iterator[float]:
        for seat in range(players):
            own = (at for each in rounds for by, at in each.taps if by == seat)
            yield max(later - at for at, later in pairwise((0, *own, rounds[-1].ends_at)))

    whole = [wait for rounds in played for wait in waits(rounds)]
    early = [
        [r for r in rounds if not (r.state.ride and r.state.ride.guesses)] for rounds in played
    ]
    return Measured(
        seconds,
        fmean(fmean(scores(rounds[-1].state)) for rounds in played),
        sips / games / players / seconds * 3600,
        median(whole),
        max(whole),
        median(wait for rounds in early for wait in waits(rounds)),
    )


def share_of_wins(own: Policy, rival: Policy, games: int, players: int = 2) -> float:
    """Of one seat among those rivals. A tie is shared."""
    won = 0.0
    for seed in range(games):
        seat = seed % players
        policies = [own if at == seat else rival for at in range(players)]
        *_, last = play(BUS.opening_rules(), policies, random.Random(seed))
        tickets = scores(last.state)
        won += (tickets[seat] == min(tickets)) / tickets.count(min(tickets))
    return won / games


def rates(games: int, players: int = 6) -> tuple[float, float]:
    """Of the cards that computers give each other, the shares that are bluffs and are doubted."""
    rules, gifts = BUS.opening_rules(), []
    for seed in range(games):
        *_, last = play(rules, [computer] * players, random.Random(seed))
        gifts += [(is_bluff(last.state, g), g.outcome != "believed") for g in last.state.gifts]
    return fmean(bluff for bluff, _ in gifts), fmean(doubted for _, doubted in gifts)


RIVALS = {
    "honest, and believes all": person(0, 0),
    "honest, and doubts 45%": person(0),
    "bluffs one round in five": person(),
    "random": at_random,
}


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 500
    for looks_away, players in product((0, LOOKS_AWAY), range(MIN_PLAYERS, MAX_PLAYERS + 1)):
        figures = measure(players, games, looks_away)._asdict()
        print(
            f"{players} seats, one looking away in {looks_away:.0%} of rounds:",
            ", ".join(f"{key} {n:.1f}" for key, n in figures.items()),
        )
    print("Of the computers' cards, {:.0%} are bluffs and {:.0%} are doubted".format(*rates(games)))
    for name, rival in RIVALS.items():
        two, six = (share_of_wins(computer, rival, games, players) for players in (2, 6))
        print(f"The computer wins {two:.0%} against one, and {six:.0%} against five: {name}")


if __name__ == "__main__":
    main()

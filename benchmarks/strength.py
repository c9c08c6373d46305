"""How well the computer plays, over seeded games: ``python -m benchmarks.strength [GAMES]``."""

import random
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.brain_damage.deck import total
from bot.games.brain_damage.state import hand_score
from bot.games.events import WINS, Event, Feat, Move
from bot.games.golf import GOLF
from bot.games.golf.rules import VALUES, free_peeks_left, may_take, totals
from bot.games.golf.view import memory
from bot.games.registry import AnyGame

Policy = Callable[[Any, int], Move | None]
AVERAGE_CARD = 6.5
FIVE = 10  # Brain Damage counts in halves.


def play(
    game: AnyGame, policies: Sequence[Policy], rng: random.Random
) -> Iterator[tuple[Any, list[Event]]]:
    def shuffle(cards: Sequence[str]) -> tuple[str, ...]:
        return tuple(rng.sample(cards, len(cards)))

    state, _ = game.start(game.opening_rules(), len(policies), shuffle)
    while (seat := game.waiting_on(state)) is not None:
        # As at a table, a seat goes on until it has nothing more to do, which may be a call.
        while move := policies[seat](state, seat):
            state, events = game.apply(state, move, shuffle)
            yield state, events


def sensible_golfer(state: Any, seat: int) -> Move | None:
    """Remembers its own cards, takes a 4 or less from the pile, and calls on 10 or less."""
    known = memory(state, seat).seats[seat].cards
    worth = [VALUES[card] if card else AVERAGE_CARD for card in known]
    if state.turn != seat:
        may_call = state.turn is not None and not state.is_ending
        return Move(seat, "call") if may_call and sum(worth) <= 10 else None
    if free_peeks_left(state, seat):
        return Move(seat, "peek", known.index(None) + 1)
    if state.held and VALUES[state.held] < max(worth):
        return Move(seat, "swap", worth.index(max(worth)) + 1)
    if state.held:
        return Move(seat, "discard")
    top = VALUES[state.pile[0]]
    return Move(seat, "take" if may_take(state) and top <= 4 and top < max(worth) else "draw")


def golf_win_rate(players: int, games: int) -> float:
    """Of the computer among sensible players, from each seat in turn. A shared win is a part."""
    wins = 0.0
    for seed in range(games):
        own = seed % players
        policies = [GOLF.best_move if seat == own else sensible_golfer for seat in range(players)]
        *_, (state, _) = play(GOLF, policies, random.Random(seed))
        hands = totals(state)
        wins += (hands[own] == min(hands)) / hands.count(min(hands))
    return wins / games


def bet_one_stand_on_five(state: Any, seat: int) -> Move | None:
    if BRAIN_DAMAGE.waiting_on(state) != seat:
        return None
    if state.phase in ("player", "dealer"):
        cards = state.duel.player_cards if state.phase == "player" else state.duel.dealer_cards
        return Move(seat, "stand" if total(cards) >= FIVE else "hit")
    return BRAIN_DAMAGE.cautious_move(state, seat)


def springs_the_trap(state: Any, seat: int) -> Move | None:
    move = bet_one_stand_on_five(state, seat)
    return Move(seat, "deal") if move and move.verb == "lay" and state.trap_armed else move


def brain_damage_win_rate(policy: Policy, players: int, games: int) -> float:
    """Of one seat against players who always bet 1 and stand on 5. A shared win is a part."""
    wins = 0.0
    for seed in range(games):
        policies = [policy, *[bet_one_stand_on_five] * (players - 1)]
        scores = dict.fromkeys(range(players), 0)
        for state, events in play(BRAIN_DAMAGE, policies, random.Random(seed)):
            if any(isinstance(event, Feat) and event.name == WINS for event in events):
                for seat, change in hand_score(state).items():
                    scores[seat] += change
        winners = [seat for seat, score in scores.items() if score == max(scores.values())]
        wins += (0 in winners) / len(winners)
    return wins / games


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 2000
    for players in (2, 6):
        golf = golf_win_rate(players, games)
        print(f"Golf, {games:,} holes of {players}: the computer wins {golf:.1%}")
        computer = brain_damage_win_rate(BRAIN_DAMAGE.best_move, players, games)
        trap = brain_damage_win_rate(springs_the_trap, players, games)
        print(
            f"Brain Damage, {games:,} games of {players}: the computer wins {computer:.1%},"
            f" and springing the trap on purpose {trap:.1%}"
        )


if __name__ == "__main__":
    main()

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
from bot.games.golf.rules import may_take, totals
from bot.games.registry import AnyGame

Policy = Callable[[Any, int], Move | None]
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


def golf_win_rate(games: int) -> float:
    """Outright wins, heads-up, against a player who moves at random and never calls."""
    wins = 0
    for seed in range(games):
        rng = random.Random(seed)

        def at_random(state: Any, seat: int, rng: random.Random = rng) -> Move | None:
            if state.turn != seat:
                return None
            if state.held:
                slot = rng.randint(0, 4)
                return Move(seat, "swap", slot) if slot else Move(seat, "discard")
            return Move(seat, rng.choice(["draw", "take"]) if may_take(state) else "draw")

        own = seed % 2
        policies = [GOLF.best_move if seat == own else at_random for seat in (0, 1)]
        *_, (state, _) = play(GOLF, policies, rng)
        wins += totals(state)[own] < totals(state)[1 - own]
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
    print(f"Golf, {games:,} holes: the computer wins {golf_win_rate(games):.1%} outright")
    for players in (2, 6):
        computer = brain_damage_win_rate(BRAIN_DAMAGE.best_move, players, games)
        trap = brain_damage_win_rate(springs_the_trap, players, games)
        print(
            f"Brain Damage, {games:,} games of {players}: the computer wins {computer:.1%},"
            f" and springing the trap on purpose {trap:.1%}"
        )


if __name__ == "__main__":
    main()

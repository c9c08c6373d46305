"""How well the computer plays, over seeded games: ``python -m benchmarks.strength [GAMES]``."""

import random
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bot.games.brain_damage import BRAIN_DAMAGE
from bot.games.brain_damage.deck import total
from bot.games.events import Drink, Event, Move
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

    state, _ = game.start(game.rules_from({}), len(policies), shuffle)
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


def bet_three_stand_on_five(state: Any, seat: int) -> Move | None:
    if BRAIN_DAMAGE.waiting_on(state) != seat:
        return None
    if state.phase == "bet":
        return Move(seat, "bet", 3)
    if state.phase in ("player", "dealer"):
        cards = state.duel.player_cards if state.phase == "player" else state.duel.dealer_cards
        return Move(seat, "stand" if total(cards) >= FIVE else "hit")
    return BRAIN_DAMAGE.cautious_move(state, seat)


def sips_per_hand(policy: Policy, games: int) -> dict[str, float]:
    """What seat 0 drinks in each role against "bet 3, stand on 5"."""
    sips: Counter[str] = Counter()
    hands: Counter[str] = Counter()
    for seed in range(games):
        rng = random.Random(seed)
        for state, events in play(BRAIN_DAMAGE, [policy, bet_three_stand_on_five], rng):
            for drink in (event for event in events if isinstance(event, Drink)):
                role = "dealer" if state.last.dealer == 0 else "player"
                hands[role] += 1
                sips[role] += drink.sips if drink.seat == 0 else 0
    return {role: sips[role] / hands[role] for role in ("player", "dealer")}


def main() -> None:
    games = int(sys.argv[1]) if sys.argv[1:] else 10_000
    print(f"Golf, {games:,} holes: the computer wins {golf_win_rate(games):.1%} outright")
    computer = sips_per_hand(BRAIN_DAMAGE.best_move, games)
    baseline = sips_per_hand(bet_three_stand_on_five, games)
    for role in computer:
        print(
            f"Brain Damage, {games:,} games, as {role}: the computer drinks "
            f"{computer[role]:.3f} sips a hand, the baseline {baseline[role]:.3f}"
        )


if __name__ == "__main__":
    main()

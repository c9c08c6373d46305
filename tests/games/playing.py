"""Seeded random play for any registered game, and reshuffling the cards a seat has not seen."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from bot.games.cards import Card, Cards
from bot.games.contract import JOIN, Rules
from bot.games.events import Event, Move, Refusal
from bot.games.phrases import template
from bot.games.record import Record
from bot.games.registry import AnyGame
from tests.games.adapters import ADAPTERS, Swaps

# Each latecomer adds a deal, so without a limit a game need never end.
MOST_LATECOMERS = 2
MOST_MOVES = 5_000


@dataclass(frozen=True)
class Step:
    """The opening deal, which has no move and nothing before it, or one move."""

    before: Any
    move: Move | None
    state: Any
    events: list[Event]
    shuffles: tuple[Cards, ...]
    seats: int
    """How many seats there are afterwards, counting latecomers and those who left."""


def rule_mixes(game: AnyGame) -> list[Rules]:
    """Every combination of each house rule's default, two lowest values and highest."""
    values = [
        (False, True)
        if isinstance(rule.default, bool)
        else sorted({rule.default, rule.low, rule.low + 1, rule.high})
        for rule in game.house_rules
    ]
    names = [rule.name for rule in game.house_rules]
    return [dict(zip(names, mix, strict=True)) for mix in itertools.product(*values)]


def candidate_moves(game: AnyGame, seat: int) -> list[Move]:
    """Every move the seat could ever make, and some that nobody can."""
    arguments = ADAPTERS[game.key].arguments
    return [Move(seat, verb, argument) for verb in arguments for argument in arguments[verb]]


def refusal_of(game: AnyGame, state: Any, move: Move) -> str | None:
    """The words with which the move is refused, or None if it is legal."""
    try:
        game.apply(state, move, tuple)
    except Refusal as refusal:
        return template(refusal.what, game.phrases)
    return None


def legal_moves(game: AnyGame, state: Any, seat: int) -> list[Move]:
    return [move for move in candidate_moves(game, seat) if refusal_of(game, state, move) is None]


def random_move(
    game: AnyGame, state: Any, seats: int, rng: random.Random, *, latecomers: bool = True
) -> Move:
    """A legal move: mostly the turn's, now and then one that needs no turn, by anybody."""
    adapter = ADAPTERS[game.key]
    for verb, chance in adapter.interruptions.items():
        if rng.random() < chance and (latecomers or verb != JOIN):
            seat = seats if verb == JOIN else rng.randrange(seats)
            move = Move(seat, verb, rng.choice(adapter.arguments[verb]))
            if refusal_of(game, state, move) is None:
                return move
    seat, *others = game.awaited(state)
    moves = candidate_moves(game, rng.choice([seat, *others]) if others else seat)
    while moves:
        move = moves.pop(rng.randrange(len(moves)))
        if move.verb not in game.open_verbs and refusal_of(game, state, move) is None:
            return move
    raise AssertionError(f"the seat on turn has no legal move in {state}")


def random_game(game: AnyGame, rules: Rules, players: int, seed: int) -> Iterator[Step]:
    """A whole game, step by step. House rules that are left out have their defaults."""
    rng = random.Random(seed)
    shuffles: list[Cards] = []

    def shuffle(cards: Sequence[Card]) -> Cards:
        shuffles.append(tuple(rng.sample(cards, len(cards))))
        return shuffles[-1]

    state, events = game.start(game.rules_from(rules), players, shuffle)
    step = Step(None, None, state, events, tuple(shuffles), players)
    for _ in range(MOST_MOVES):
        yield step
        if game.waiting_on(step.state) is None:
            return
        shuffles.clear()
        room = step.seats < players + MOST_LATECOMERS
        move = random_move(game, step.state, step.seats, rng, latecomers=room)
        state, events = game.apply(step.state, move, shuffle)
        seats = step.seats + (move.verb == JOIN)
        step = Step(step.state, move, state, events, tuple(shuffles), seats)
    raise AssertionError(f"{game.title} did not end with seed {seed}")


def record_of(game: AnyGame, rules: Rules, steps: Sequence[Step]) -> Record:
    return Record(
        game=game.key,
        rules=game.rules_from(rules),
        players=tuple(f"Player {seat}" for seat in range(steps[0].seats)),
        shuffles=tuple(shuffle for step in steps for shuffle in step.shuffles),
        moves=tuple(step.move for step in steps if step.move),
    )


def reshuffled(game: AnyGame, state: Any, seat: int | None, rng: random.Random) -> Any:
    """A state that the seat, or a spectator for None, must not be able to tell from this one."""
    adapter = ADAPTERS[game.key]
    return adapter.swapped(state, _swaps(game, adapter.unseen(state, seat), [state], rng))


def reshuffled_before(game: AnyGame, step: Step, seat: int | None, rng: random.Random) -> Any:
    """Like `reshuffled` for the state before a move, but sparing the cards the move shows."""
    adapter = ADAPTERS[game.key]
    shown = adapter.cleared_away(step.before, step.state)
    still_unseen = set(adapter.unseen(step.state, seat)).difference(shown)
    cards = [card for card in adapter.unseen(step.before, seat) if card in still_unseen]
    return adapter.swapped(step.before, _swaps(game, cards, [step.before, step.state], rng))


def _swaps(game: AnyGame, cards: Sequence[Card], states: list[Any], rng: random.Random) -> Swaps:
    adapter = ADAPTERS[game.key]
    assert all(map(adapter.plausible, states))
    while True:
        swaps = dict(zip(cards, rng.sample(cards, len(cards)), strict=True))
        if all(adapter.plausible(adapter.swapped(state, swaps)) for state in states):
            return swaps

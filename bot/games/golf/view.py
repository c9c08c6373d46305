"""What each seat may be shown of a hole, and what it could remember of it."""

from typing import NamedTuple

from bot.games.cards import FULL_DECK, Card, Cards
from bot.games.golf import rules
from bot.games.golf.rules import HouseRules, LastMove, Origin, State


class ShownHand(NamedTuple):
    cards: Cards
    total: int
    doubled: bool


class View(NamedTuple):
    """A slot's card is in it only for the round after all saw it taken: this is a memory game."""

    seat: int | None
    rules: HouseRules
    free_peeks: tuple[int, ...]
    """By seat, the free looks still open."""
    turn: int | None
    may_take: bool
    top: Card | None
    stock: int
    holding: bool
    held: Card | None
    """None while the card in hand is not this viewer's to see."""
    held_is_public: bool
    caller: int | None
    is_ending: bool
    last_turns: tuple[int, ...]
    last_moves: tuple[tuple[LastMove, bool] | None, ...]
    """By seat, until its next turn: its latest move, and whether that kept a taken card."""
    reveal: tuple[ShownHand, ...]
    turns: tuple[int, ...]
    """By seat, the turns had so far."""
    peeked: tuple[int, ...]
    """The slots on which the viewer has spent a free look."""


class RememberedSeat(NamedTuple):
    cards: tuple[Card | None, ...]
    origins: tuple[Origin, ...]
    turns: int


class Memory(NamedTuple):
    """All that a seat with perfect recall would know. Only the computer player gets it."""

    view: View
    seats: tuple[RememberedSeat, ...]
    unseen: Cards


def view(state: State, seat: int | None) -> View:
    return View(
        seat=seat,
        rules=state.rules,
        free_peeks=tuple(rules.free_peeks_left(state, at) for at in range(len(state.seats))),
        turn=state.turn,
        may_take=rules.may_take(state),
        top=state.pile[0] if state.pile else None,
        stock=len(state.stock),
        holding=state.held is not None,
        held=state.held if state.held_is_public or seat == state.turn else None,
        held_is_public=state.held_is_public,
        caller=state.caller,
        is_ending=state.is_ending,
        last_turns=state.last_turns,
        last_moves=tuple(
            (last, bool(last.slot) and player.origins[last.slot - 1] == "taken")
            if (last := player.last) and at != state.turn
            else None
            for at, player in enumerate(state.seats)
        ),
        reveal=_reveal(state) if state.turn is None else (),
        turns=tuple(player.turns for player in state.seats),
        peeked=() if seat is None else state.seats[seat].free_peeks,
    )


def memory(state: State, seat: int) -> Memory:
    shown = view(state, seat)
    seats = tuple(
        RememberedSeat(
            cards=tuple(
                card if origin == "taken" or (at == seat and origin != "dealt") else None
                for card, origin in zip(player.cards, player.origins, strict=True)
            ),
            origins=player.origins,
            turns=player.turns,
        )
        for at, player in enumerate(state.seats)
    )
    seen = {shown.held, *state.pile, *(card for player in seats for card in player.cards)}
    return Memory(shown, seats, tuple(card for card in FULL_DECK if card not in seen))


def _reveal(state: State) -> tuple[ShownHand, ...]:
    scores = rules.totals(state)
    return tuple(
        ShownHand(player.cards, scores[at], rules.is_doubled(state, at))
        for at, player in enumerate(state.seats)
    )

"""A game of Ride the Bus as it is stored."""

from dataclasses import dataclass
from typing import Literal

from bot.games.cards import Card, Cards

SLOTS = (1, 2, 3, 4)
LONGEST_RIDE = 10
WORTH = (1, 1, 1, 1, 2, 2, 2, 3, 3, 4)

Phase = Literal["question", "pyramid", "doubt", "ride", "over"]
Outcome = Literal["open", "believed", "true", "lie"]


@dataclass(frozen=True, slots=True)
class Guess:
    word: str
    is_right: bool


@dataclass(frozen=True, slots=True)
class Pending:
    """What a seat that is due has chosen so far. It is theirs alone until the round closes."""

    guess: str = ""
    slot: int = 0
    receiver: int | None = None
    doubts: tuple[int, ...] = ()
    is_final: bool = False


@dataclass(frozen=True, slots=True)
class Seat:
    cards: Cards
    """As they were dealt."""
    slots: tuple[int, ...] = SLOTS
    """Those that it still holds."""
    tickets: int = 0
    poured: int = 0
    """The sips that the latest round brought."""
    guesses: tuple[Guess, ...] = ()
    pending: Pending | None = None
    """None unless it is due in this round."""

    @property
    def held(self) -> Cards:
        return tuple(self.cards[slot - 1] for slot in self.slots)


@dataclass(frozen=True, slots=True)
class Gift:
    number: int
    """Of the pyramid's card that it is claimed to match, from 0."""
    giver: int
    receiver: int
    card: Card
    outcome: Outcome = "open"


@dataclass(frozen=True, slots=True)
class Ride:
    rider: int
    deck: Cards
    guesses: tuple[Guess, ...] = ()

    @property
    def turned_up(self) -> Cards:
        return self.deck[: len(self.guesses) + 1]


@dataclass(frozen=True, slots=True)
class State:
    tickets_per_sip: int
    seats: tuple[Seat, ...]
    pyramid: Cards
    phase: Phase = "question"
    number: int = 0
    """Which question, or which of the pyramid's cards, from 0."""
    round: int = 0
    gifts: tuple[Gift, ...] = ()
    ride: Ride | None = None
    stops: int = LONGEST_RIDE


def choosing(state: State) -> dict[int, bool]:
    if state.ride and state.phase == "ride":
        return {state.ride.rider: False}
    return {at: seat.pending.is_final for at, seat in enumerate(state.seats) if seat.pending}


def waiting_on(state: State) -> int | None:
    return next((seat for seat, has_chosen in choosing(state).items() if not has_chosen), None)


def scores(state: State) -> tuple[int, ...]:
    return tuple(seat.tickets for seat in state.seats)


def givers_to(state: State, seat: int) -> tuple[int, ...]:
    return tuple(g.giver for g in state.gifts if g.outcome == "open" and g.receiver == seat)

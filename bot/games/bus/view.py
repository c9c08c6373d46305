"""What each seat may be shown of a game. The computer plays from the same."""

from typing import NamedTuple

from bot.games.bus.state import Gift, Guess, Outcome, Pending, Phase, State, choosing
from bot.games.cards import Card, Cards


class SeenSeat(NamedTuple):
    cards_held: int
    """One that it is giving counts until the round closes."""
    tickets: int
    poured: int
    guesses: tuple[Guess, ...]
    shown: Cards
    """What it was left with, once the pyramid is over."""


class SeenGift(NamedTuple):
    number: int
    giver: int
    receiver: int
    outcome: Outcome
    card: Card | None
    """Only if it was doubted."""


class SeenRide(NamedTuple):
    rider: int
    cards: Cards
    guesses: tuple[Guess, ...]


class View(NamedTuple):
    seat: int | None
    tickets_per_sip: int
    stops: int
    phase: Phase
    number: int
    seats: tuple[SeenSeat, ...]
    choosing: dict[int, bool]
    pyramid: Cards
    """As far as it is turned up."""
    gifts: tuple[SeenGift, ...]
    ride: SeenRide | None
    cards: Cards
    """The viewer's own, by slot, as far as the questions have shown them."""
    slots: tuple[int, ...]
    """Those that the viewer holds, and has not given in this round."""
    pending: Pending | None


def view(state: State, seat: int | None) -> View:
    own, ride = None if seat is None else state.seats[seat], state.ride
    pending = own.pending if own else None
    given = pending.slot if pending and pending.is_final else 0
    return View(
        seat=seat,
        tickets_per_sip=state.tickets_per_sip,
        stops=state.stops,
        phase=state.phase,
        number=state.number,
        seats=tuple(
            SeenSeat(len(s.slots), s.tickets, s.poured, s.guesses, s.held if ride else ())
            for s in state.seats
        ),
        choosing=choosing(state),
        pyramid=() if state.phase == "question" else state.pyramid[: state.number + 1],
        gifts=tuple(map(_seen, state.gifts)),
        ride=SeenRide(ride.rider, ride.turned_up, ride.guesses) if ride else None,
        cards=own.cards[: len(own.guesses)] if own else (),
        slots=tuple(slot for slot in own.slots if slot != given) if own else (),
        pending=pending,
    )


def _seen(gift: Gift) -> SeenGift:
    card = gift.card if gift.outcome in ("true", "lie") else None
    return SeenGift(gift.number, gift.giver, gift.receiver, gift.outcome, card)


def unanswered(view: View) -> list[int]:
    """The seats whose cards the viewer has yet to believe or doubt."""
    if view.pending is None or view.pending.is_final:
        return []
    own = (gift for gift in view.gifts if gift.outcome == "open" and gift.receiver == view.seat)
    return [gift.giver for gift in own if gift.giver not in view.pending.doubts]

"""What each seat may be shown of a game, and what it could remember of it."""

from typing import NamedTuple

from bot.games.brain_damage.deck import DECK
from bot.games.brain_damage.state import (
    SHORT_DECK,
    Duel,
    FinishedHand,
    HouseRules,
    Phase,
    Seat,
    State,
    waiting_on,
)
from bot.games.cards import Card, Cards


class DuelView(NamedTuple):
    player: int
    hidden: Card | None
    """The player's face-down card, in the player's own view only."""
    face_up: Cards
    dealer_cards: Cards
    """Empty until the player stands."""
    bet: int
    showdown: bool
    picked: int


class View(NamedTuple):
    rules: HouseRules
    seats: tuple[Seat, ...]
    order: tuple[int, ...]
    deals_done: int
    dealer: int
    phase: Phase
    turn: int | None
    next_player: int | None
    cards_left: int | None
    """None while the trap hides the count."""
    may_deal: bool
    may_lay: bool
    duel: DuelView | None
    last: FinishedHand | None


class Memory(NamedTuple):
    """All that a seat which counts cards would know. Only the computer player gets it."""

    view: View
    unseen: Cards


def view(state: State, seat: int | None) -> View:
    left, duel = len(state.deal.deck), state.duel
    # A showdown's cards lie on the table, where anyone can count them.
    hidden_count = state.count_hidden and not (duel and duel.showdown)
    return View(
        rules=state.rules,
        seats=state.seats,
        order=state.order,
        deals_done=state.deals_done,
        dealer=state.dealer,
        phase=state.phase,
        turn=waiting_on(state),
        next_player=state.next_player(),
        cards_left=None if hidden_count else left,
        may_deal=hidden_count or left > SHORT_DECK,
        may_lay=(hidden_count or left <= SHORT_DECK) and not state.deal.laid_early,
        duel=_duel_view(duel, state.phase, seat) if duel else None,
        last=state.last,
    )


def _duel_view(duel: Duel, phase: Phase, seat: int | None) -> DuelView:
    return DuelView(
        player=duel.player,
        hidden=duel.player_cards[0] if seat == duel.player and not duel.showdown else None,
        face_up=duel.player_cards[1:],
        dealer_cards=duel.dealer_cards if phase == "dealer" else (),
        bet=duel.bet,
        showdown=duel.showdown,
        picked=duel.picked,
    )


def memory(state: State, seat: int) -> Memory:
    shown = view(state, seat)
    seen: set[Card | None] = set(state.deal.spent)
    if shown.duel:
        seen.update((shown.duel.hidden, *shown.duel.face_up, *shown.duel.dealer_cards))
    return Memory(shown, tuple(card for card in DECK if card not in seen))

"""What the shared suite must be told about each game.

Who has seen what is worked out here from the rules, never from a game's views, which are on trial.
"""

import itertools
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.games.brain_damage.deck import DECK, TARGET, total
from bot.games.bus.guesses import QUESTIONS
from bot.games.cards import FULL_DECK, Card, Cards
from bot.games.events import Move

Swaps = Mapping[Card, Card]


@dataclass(frozen=True, kw_only=True)
class Adapter:
    deck: Cards
    arguments: Mapping[str, Sequence[int | str | None]]
    """For each verb, every argument that can be legal and a few that never are."""
    interruptions: Mapping[str, float]
    """For each verb that needs no turn, how often the random player tries it."""
    cards: Callable[[Any], Cards]
    """Every card in the state, wherever it lies."""
    unseen: Callable[[Any, int | None], Cards]
    """The cards whose place a seat, or a spectator for None, does not know."""
    swapped: Callable[[Any, Swaps], Any]
    """The state with face-down cards exchanged."""
    reckless: Callable[[Any, Move], bool]
    """Whether a move is one that must never be made for an absent person."""
    quick_rules: Mapping[str, int]
    """For short games with many drinks, so that faults meet reveals and new boards often."""
    repeatable: tuple[str, Mapping[str, int]] | None
    """A command with its options that is legal twice running under the quick rules, if any is."""
    reshuffles: bool = True
    """Whether random play ever needs a shuffle after the deal."""
    plausible: Callable[[Any], bool] = lambda state: True
    """False if the face-down cards contradict what the table has been told."""
    cleared_away: Callable[[Any, Any], Cards] = lambda before, after: ()
    """Cards that one move showed or told something of, and that may be unseen afterwards."""
    is_mid_tap: Callable[[Any, int], bool] = lambda state, seat: False
    """Whether a seat is between two moves that a table only ever makes together."""


def _swap(cards: Cards, swaps: Swaps) -> Cards:
    return tuple(swaps.get(card, card) for card in cards)


def _golf_cards(state) -> Cards:
    held = (state.held,) if state.held else ()
    return (*state.stock, *state.pile, *held, *(c for seat in state.seats for c in seat.cards))


def _golf_unseen(state, viewer: int | None) -> Cards:
    if state.turn is None:
        return state.stock
    unseen = list(state.stock)
    if state.held and not state.held_is_public and viewer != state.turn:
        unseen.append(state.held)
    for at, seat in enumerate(state.seats):
        known = ("peeked", "drawn", "taken") if at == viewer else ("taken",)
        unseen += [c for c, how in zip(seat.cards, seat.origins, strict=True) if how not in known]
    return tuple(unseen)


def _golf_swapped(state, swaps: Swaps):
    return replace(
        state,
        stock=_swap(state.stock, swaps),
        held=swaps.get(state.held, state.held),
        seats=tuple(replace(seat, cards=_swap(seat.cards, swaps)) for seat in state.seats),
    )


def _brain_damage_cards(state) -> Cards:
    in_play = state.duel.player_cards + state.duel.dealer_cards if state.duel else ()
    return state.deal.deck + state.deal.spent + in_play


def _brain_damage_unseen(state, viewer: int | None) -> Cards:
    unseen, duel = state.deal.deck, state.duel
    if duel and viewer != duel.player:
        unseen += duel.player_cards[:1]
    if duel and state.phase != "dealer":
        unseen += duel.dealer_cards[:1]
    return unseen


def _brain_damage_swapped(state, swaps: Swaps):
    duel = state.duel and replace(
        state.duel,
        player_cards=_swap(state.duel.player_cards, swaps),
        dealer_cards=_swap(state.duel.dealer_cards, swaps),
    )
    return replace(state, deal=replace(state.deal, deck=_swap(state.deal.deck, swaps)), duel=duel)


def _brain_damage_reckless(state, move: Move) -> bool:
    if move.verb in ("deal", "lay"):
        return move.verb != ("lay" if len(state.deal.deck) <= 6 else "deal")
    return move.verb == "bet" and move.argument != 1


def _bus_cards(state) -> Cards:
    """The rest of the deck is never used, and is not kept."""
    dealt = (*state.pyramid, *(card for seat in state.seats for card in seat.cards))
    return state.ride.deck if state.ride else (*dealt, *(c for c in FULL_DECK if c not in dealt))


def _bus_unseen(state, viewer: int | None) -> Cards:
    if state.ride:
        return state.ride.deck[len(state.ride.guesses) + 1 :]
    in_questions = state.phase == "question"
    seen = [gift.card for gift in state.gifts if gift.outcome in ("true", "lie")]
    seen += () if in_questions else state.pyramid[: state.number + 1]
    if viewer is not None:
        seen += state.seats[viewer].cards[: state.number if in_questions else None]
    return tuple(card for card in FULL_DECK if card not in seen)


def _bus_swapped(state, swaps: Swaps):
    if state.ride:
        return replace(state, ride=replace(state.ride, deck=_swap(state.ride.deck, swaps)))
    return replace(
        state,
        pyramid=_swap(state.pyramid, swaps),
        seats=tuple(replace(seat, cards=_swap(seat.cards, swaps)) for seat in state.seats),
        gifts=tuple(replace(gift, card=swaps.get(gift.card, gift.card)) for gift in state.gifts),
    )


def _bus_told_of(before, after) -> Cards:
    if after.ride and not before.ride:
        return FULL_DECK
    has_guessed = before.phase == "question" and after.round > before.round
    return tuple(c for s in before.seats for c in s.cards[: before.number + 1] if has_guessed)


def _parcel_unseen(state, viewer: int | None) -> Cards:
    seen = () if viewer is None else state.seen[viewer]
    face_down = state.deck + (state.cards if state.turns_left else ())
    return tuple(card for card in face_down if card not in seen)


def _parcel_swapped(state, swaps: Swaps):
    cards, deck, *seen = (_swap(each, swaps) for each in (state.cards, state.deck, *state.seen))
    return replace(state, cards=cards, deck=deck, seen=tuple(seen))


ADAPTERS = {
    "golf": Adapter(
        deck=FULL_DECK,
        arguments={
            "peek": range(6),
            "draw": (None, 1),
            "take": (None,),
            "swap": (None, *range(6)),
            "discard": (None,),
            "call": (None,),
        },
        interruptions={"peek": 0.25, "call": 0.02},
        cards=_golf_cards,
        unseen=_golf_unseen,
        swapped=_golf_swapped,
        reckless=lambda state, move: move.verb in ("peek", "call"),
        quick_rules={"paid_peeks": True},
        repeatable=("peek", {"slot": 1}),
    ),
    "braindamage": Adapter(
        deck=DECK,
        arguments={
            "deal": (None,),
            "lay": (None,),
            "bet": (None, *range(22)),
            "hit": (None, 1),
            "stand": (None,),
            "pick": range(8),
            "join": ("Latecomer",),
            "leave": (None,),
        },
        interruptions={"join": 0.01, "leave": 0.03},
        cards=_brain_damage_cards,
        unseen=_brain_damage_unseen,
        swapped=_brain_damage_swapped,
        reckless=_brain_damage_reckless,
        quick_rules={"hands_per_dealer": 3},
        repeatable=("hit", {}),
        # A bust is announced at once, so everyone knows that a hand in play is not one.
        plausible=lambda state: not state.duel or total(state.duel.player_cards) <= TARGET,
        cleared_away=lambda before, after: (
            after.last.player_cards + after.last.dealer_cards
            if before.duel and not after.duel
            else ()
        ),
    ),
    "bus": Adapter(
        deck=FULL_DECK,
        arguments={
            **dict.fromkeys(itertools.chain(*QUESTIONS), (None,)),
            **dict.fromkeys(("hold", "believe"), (None, 1)),
            "play": (None, *range(6)),
            "give": (None, *range(-1, 11)),
            "doubt": (None, *range(-1, 11)),
        },
        interruptions={},
        cards=_bus_cards,
        unseen=_bus_unseen,
        swapped=_bus_swapped,
        reckless=lambda state, move: move.verb in ("play", "give", "doubt"),
        quick_rules={"tickets_per_sip": 1},
        repeatable=("hold", {}),
        cleared_away=_bus_told_of,
        is_mid_tap=lambda state, seat: bool((own := state.seats[seat].pending) and own.slot),
    ),
    "parcel": Adapter(
        deck=FULL_DECK,
        arguments={"keep": (None, 1), "trade": (None,), "replace": (None,)},
        interruptions={},
        cards=lambda state: state.cards + state.deck,
        unseen=_parcel_unseen,
        swapped=_parcel_swapped,
        reckless=lambda state, move: move.verb != "keep",
        quick_rules={},
        repeatable=("replace", {}),
        reshuffles=False,
    ),
}

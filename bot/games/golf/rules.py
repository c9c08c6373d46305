"""The rules of one hole of Golf."""

import math
from dataclasses import dataclass, replace
from typing import Any, Literal

from bot.games.cards import FULL_DECK, RANKS, Card, Cards, Shuffle, rank_of
from bot.games.contract import HoleResult
from bot.games.events import WINS, Drink, Event, Fact, Feat, Look, Move, Refusal, Told, fact
from bot.games.tuples import with_item

SLOTS = (1, 2, 3, 4)
DEALER = 0
VALUES = {card: min(RANKS.index(rank_of(card)) + 1, 10) for card in FULL_DECK}
HAND_REASON = "hand"
BEST_HAND = "best_hand"
CALLS_WON = "calls_won"

Origin = Literal["dealt", "peeked", "drawn", "taken"]
"""How a card came to its slot. Nobody has seen a dealt card; everybody has seen a taken one."""


@dataclass(frozen=True, slots=True)
class HouseRules:
    opening_peeks: int
    must_swap: bool
    paid_peeks: bool
    caller_doubles: bool
    counts_per_sip: int
    stock_ends_hole: bool = False


@dataclass(frozen=True, slots=True)
class LastMove:
    card: Card
    """What was taken from the pile and kept, or else what was thrown onto it."""
    slot: int = 0
    """0 if all four stayed."""


@dataclass(frozen=True, slots=True)
class Seat:
    cards: Cards
    origins: tuple[Origin, ...] = ("dealt", "dealt", "dealt", "dealt")
    free_peeks: tuple[int, ...] = ()
    """The slots on which a free look was spent."""
    turns: int = 0
    last: LastMove | None = None


@dataclass(frozen=True, slots=True)
class State:
    rules: HouseRules
    seats: tuple[Seat, ...]
    stock: Cards
    pile: Cards
    """Top card first, like the stock."""
    turn: int | None = DEALER
    held: Card | None = None
    held_is_public: bool = False
    caller: int | None = None
    last_turns: tuple[int, ...] = ()
    """Once the hole is ending, who plays after the current turn."""
    ran_out: bool = False
    """The stock has ended the hole."""

    @property
    def is_ending(self) -> bool:
        return self.ran_out or self.caller is not None


Result = tuple[State, list[Event]]


def start(rules: dict[str, Any], players: int, shuffle: Shuffle) -> Result:
    deck = shuffle(FULL_DECK)
    dealt = players * len(SLOTS)
    state = State(
        rules=HouseRules(**rules),
        seats=tuple(Seat(deck[at : at + len(SLOTS)]) for at in range(0, dealt, len(SLOTS))),
        pile=deck[dealt : dealt + 1],
        stock=deck[dealt + 1 :],
    )
    return state, [Told(fact("golf.dealt", DEALER, cards=state.pile))]


def apply(state: State, move: Move, shuffle: Shuffle) -> Result:
    if state.turn is None:
        raise Refusal(Fact("golf.over"))
    if not 0 <= move.seat < len(state.seats):
        raise Refusal(Fact("golf.no_such_seat"))
    match move.verb, move.argument:
        case (("peek" | "swap"), slot) if slot not in SLOTS:
            raise Refusal(Fact("golf.no_such_slot"))
        case "peek", int(slot):
            return _peek(state, move.seat, slot)
        case "call", None:
            return _call(state, move.seat, state.turn)
        case (("draw" | "take" | "swap" | "discard"), _) if move.seat != state.turn:
            raise Refusal(fact("golf.not_your_turn", state.turn))
        case (("draw" | "take"), None) if state.held:
            raise Refusal(Fact("golf.already_holding"))
        case "draw", None:
            return _draw(state, shuffle)
        case "take", None:
            return _take(state)
        case "swap", int(slot):
            return _swap(state, move.seat, slot)
        case "discard", None:
            return _discard(state, move.seat)
    raise Refusal(Fact("golf.no_such_move"))


def waiting_on(state: State) -> int | None:
    return state.turn


def round_of(state: State) -> object:
    """A draw is the drawer's business, and leaves the board as it is."""
    return state.turn, state.held_is_public, sum(seat.turns for seat in state.seats)


def free_peeks_left(state: State, seat: int) -> int:
    player = state.seats[seat]
    return 0 if player.turns else state.rules.opening_peeks - len(player.free_peeks)


def may_take(state: State) -> bool:
    return state.turn != DEALER or state.seats[DEALER].turns > 0


def totals(state: State) -> tuple[int, ...]:
    return tuple(sum(VALUES[card] for card in seat.cards) for seat in state.seats)


def is_doubled(state: State, seat: int) -> bool:
    scores = totals(state)
    highest = scores[seat] == max(scores) > min(scores)
    return state.rules.caller_doubles and seat == state.caller and highest


def numbers(state: State) -> tuple[int, ...]:
    """By seat, the score for the hole, which is also how long each drinks."""
    return tuple(
        total * 2 if is_doubled(state, seat) else total for seat, total in enumerate(totals(state))
    )


def sips_for(number: int, rules: HouseRules) -> int:
    return math.ceil(number / rules.counts_per_sip)


def hole_result(state: State) -> HoleResult:
    scores = numbers(state)
    counter = scores.index(min(scores))
    return HoleResult(scores, counter, HAND_REASON, scores, state.rules.counts_per_sip)


def _peek(state: State, seat: int, slot: int) -> Result:
    player = state.seats[seat]
    events: list[Event] = [Look(seat, player.cards[slot - 1], fact("golf.slot", number=slot))]
    if free_peeks_left(state, seat) and slot not in player.free_peeks:
        player = replace(player, free_peeks=(*player.free_peeks, slot))
    elif state.rules.paid_peeks:
        events.append(Drink(seat, 1, "peek", fact("golf.paid_peek", seat, number=slot)))
    elif free_peeks_left(state, seat):
        raise Refusal(fact("golf.slot_seen", number=slot))
    elif player.free_peeks:
        raise Refusal(Fact("golf.peek_spent"))
    else:
        raise Refusal(Fact("golf.peek_lapsed"))
    if player.origins[slot - 1] == "dealt":
        player = replace(player, origins=with_item(player.origins, slot - 1, "peeked"))
    return replace(state, seats=with_item(state.seats, seat, player)), events


def _call(state: State, seat: int, turn: int) -> Result:
    if state.caller is not None:
        raise Refusal(fact("golf.already_called", state.caller))
    if state.ran_out:
        raise Refusal(Fact("golf.too_late_to_call"))
    if state.held and seat == turn:
        raise Refusal(Fact("golf.call_while_holding"))
    count = len(state.seats)
    up_next = turn + 1 if state.held else turn
    order = tuple(at % count for at in range(up_next, up_next + count) if at % count != seat)
    if not state.held:
        turn, order = order[0], order[1:]
    called = replace(state, caller=seat, turn=turn, last_turns=order)
    return called, [Told(fact("golf.called", seat))]


def _draw(state: State, shuffle: Shuffle) -> Result:
    events: list[Event] = []
    stock, pile = state.stock, state.pile
    if not stock:
        stock, pile = shuffle(pile[1:]), pile[:1]
        events.append(Told(Fact("golf.reshuffled")))
    return replace(state, held=stock[0], held_is_public=False, stock=stock[1:], pile=pile), events


def _take(state: State) -> Result:
    if not may_take(state):
        raise Refusal(Fact("golf.opening_take"))
    return replace(state, held=state.pile[0], held_is_public=True, pile=state.pile[1:]), []


def _held_card(state: State) -> Card:
    if state.held is None:
        raise Refusal(Fact("golf.not_holding"))
    return state.held


def _swap(state: State, seat: int, slot: int) -> Result:
    held, player = _held_card(state), state.seats[seat]
    thrown = player.cards[slot - 1]
    origin: Origin = "taken" if state.held_is_public else "drawn"
    player = replace(
        player,
        cards=with_item(player.cards, slot - 1, held),
        origins=with_item(player.origins, slot - 1, origin),
        last=LastMove(held if state.held_is_public else thrown, slot),
    )
    if state.held_is_public:
        did = fact("golf.took", seat, cards=(held, thrown), number=slot)
    else:
        did = fact("golf.swapped", seat, cards=(thrown,), number=slot)
    return _end_turn(state, seat, player, thrown, did)


def _discard(state: State, seat: int) -> Result:
    held = _held_card(state)
    if state.rules.must_swap:
        raise Refusal(Fact("golf.must_swap"))
    did = fact("golf.put_back" if state.held_is_public else "golf.discarded", seat, cards=(held,))
    return _end_turn(state, seat, replace(state.seats[seat], last=LastMove(held)), held, did)


def _end_turn(state: State, seat: int, player: Seat, thrown: Card, did: Fact) -> Result:
    count, events = len(state.seats), list[Event]([Told(did)])
    if state.rules.stock_ends_hole and not (state.stock or state.is_ending):
        others = tuple(at % count for at in range(seat + 1, seat + count))
        state = replace(state, ran_out=True, last_turns=others)
        events.append(Told(Fact("golf.ran_out")))
    turn: int | None = (seat + 1) % count
    if state.is_ending:
        turn = state.last_turns[0] if state.last_turns else None
    state = replace(
        state,
        seats=with_item(state.seats, seat, replace(player, turns=player.turns + 1)),
        pile=(thrown, *state.pile),
        held=None,
        held_is_public=False,
        turn=turn,
        last_turns=state.last_turns[1:],
    )
    return state, events if turn is not None else events + _reveal(state)


def _reveal(state: State) -> list[Event]:
    events: list[Event] = []
    scores, counts = totals(state), numbers(state)
    for seat, total in enumerate(scores):
        key = "golf.shows_doubled" if is_doubled(state, seat) else "golf.shows"
        key = "golf.shows_lowest" if total == min(scores) else key
        shows = fact(key, seat, cards=state.seats[seat].cards, number=total)
        events.append(Drink(seat, sips_for(counts[seat], state.rules), HAND_REASON, shows))
        events.append(Feat(seat, BEST_HAND, total))
        if total == min(scores):
            events.append(Feat(seat, WINS))
            if seat == state.caller:
                events.append(Feat(seat, CALLS_WON))
    return events

"""The rules of Ride the Bus. A choice is only noted; the last of a round makes them all count."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.games.bus.guesses import (
    HIGHER_OR_LOWER,
    QUESTIONS,
    is_right,
    precedence,
)
from bot.games.bus.state import (
    SLOTS,
    WORTH,
    Gift,
    Guess,
    Outcome,
    Pending,
    Phase,
    Ride,
    Seat,
    State,
    choosing,
    givers_to,
    scores,
)
from bot.games.cards import FULL_DECK, Shuffle, rank_of
from bot.games.contract import Rules
from bot.games.events import WINS, Drink, Event, Feat, Move, Refusal, Told, fact
from bot.games.tuples import with_item

REASON = "tickets"
RIGHT_IN_A_ROW = 4
TICKETS_ON_THE_BUS = 2

_WITH_AN_ARGUMENT = ("play", "give", "doubt")


def start(rules: Rules, players: int, shuffle: Shuffle) -> tuple[State, list[Event]]:
    deck, size = shuffle(FULL_DECK), len(SLOTS)
    hands = (deck[at * size : (at + 1) * size] for at in range(players))
    seats = tuple(Seat(cards, pending=Pending()) for cards in hands)
    pyramid = deck[players * size :][: len(WORTH)]
    return State(rules["tickets_per_sip"], seats, pyramid, stops=rules["stops"]), []


def apply(state: State, move: Move, shuffle: Shuffle) -> tuple[State, list[Event]]:
    if state.phase == "over":
        raise Refusal(fact("bus.over"))
    if not 0 <= move.seat < len(state.seats):
        raise Refusal(fact("bus.no_such_seat"))
    if move.argument is not None and move.verb not in _WITH_AN_ARGUMENT:
        raise Refusal(fact("bus.no_such_move"))
    events: list[Event] = []
    if state.ride:
        return _ride_on(state, state.ride, move, events), events
    choose = {"question": _guess, "pyramid": _give_or_hold, "doubt": _believe_or_doubt}
    chosen = choose[state.phase](state, move, still_to_choose(state.seats[move.seat].pending))
    state = _with_seat(state, move.seat, replace(state.seats[move.seat], pending=chosen))
    if all(choosing(state).values()):
        close = {"question": _turn_cards, "pyramid": _hand_over, "doubt": _answer_doubts}
        state = close[state.phase](state, events, shuffle)
    return state, events


def still_to_choose(pending: Pending | None) -> Pending:
    if pending is None:
        raise Refusal(fact("bus.not_due"))
    if pending.is_final:
        raise Refusal(fact("bus.has_chosen"))
    return pending


def streak(guesses: Sequence[Guess]) -> int:
    return next((at for at, guess in enumerate(guesses[::-1]) if not guess.is_right), len(guesses))


def _guess(state: State, move: Move, pending: Pending) -> Pending:
    if move.verb not in QUESTIONS[state.number]:
        raise Refusal(fact("bus.other_question"))
    return Pending(guess=move.verb, is_final=True)


def _give_or_hold(state: State, move: Move, pending: Pending) -> Pending:
    seat, verb, argument = move
    if verb == "hold":
        return Pending(is_final=True)
    if verb == "play" and not pending.slot:
        if not isinstance(argument, int) or argument not in state.seats[seat].slots:
            raise Refusal(fact("bus.empty_slot"))
        return Pending(slot=argument)
    if verb == "give" and pending.slot:
        if not isinstance(argument, int) or argument not in set(range(len(state.seats))) - {seat}:
            raise Refusal(fact("bus.no_such_receiver"))
        return replace(pending, receiver=argument, is_final=True)
    raise Refusal(fact("bus.give_or_hold"))


def _believe_or_doubt(state: State, move: Move, pending: Pending) -> Pending:
    if move.verb == "believe":
        return replace(pending, is_final=True)
    if move.verb != "doubt":
        raise Refusal(fact("bus.believe_or_doubt"))
    givers = [giver for giver in givers_to(state, move.seat) if giver not in pending.doubts]
    if move.argument not in givers:
        raise Refusal(fact("bus.no_such_giver"))
    return Pending(doubts=(*pending.doubts, int(move.argument)), is_final=len(givers) == 1)


def _turn_cards(state: State, events: list[Event], shuffle: Shuffle) -> State:
    number, tickets = state.number, {}
    for at, seat in enumerate(state.seats):
        assert seat.pending
        word = seat.pending.guess
        guess = Guess(word, is_right(word, seat.cards[number], seat.cards[:number]))
        state = _with_seat(state, at, replace(seat, guesses=(*seat.guesses, guess)))
        tickets[at] = int(not guess.is_right)
        events.append(Told(fact("bus.right" if guess.is_right else "bus.wrong", at)))
    state = _hand_out(state, tickets, events)
    if number + 1 < len(QUESTIONS):
        return _open_round(state, "question", number + 1, range(len(state.seats)))
    return _go_to_card(state, 0, events, shuffle)


def _hand_over(state: State, events: list[Event], shuffle: Shuffle) -> State:
    state, gifts = _hand_out(state, {}, events), []
    for at, seat in enumerate(state.seats):
        if seat.pending and seat.pending.receiver is not None:
            slot, receiver = seat.pending.slot, seat.pending.receiver
            gifts.append(Gift(state.number, at, receiver, seat.cards[slot - 1]))
            left = tuple(each for each in seat.slots if each != slot)
            state = _with_seat(state, at, replace(seat, slots=left))
            events.append(Told(fact("bus.gave", at, receiver)))
    if not gifts:
        return _go_to_card(state, state.number + 1, events, shuffle)
    state = replace(state, gifts=(*state.gifts, *gifts))
    return _open_round(state, "doubt", state.number, [gift.receiver for gift in gifts])


def _answer_doubts(state: State, events: list[Event], shuffle: Shuffle) -> State:
    tickets: Counter[int] = Counter()
    for at, gift in enumerate(state.gifts):
        if gift.outcome != "open":
            continue
        outcome = _outcome(state, gift)
        state = replace(state, gifts=with_item(state.gifts, at, replace(gift, outcome=outcome)))
        shown = () if outcome == "believed" else (gift.card,)
        loser = gift.giver if outcome == "lie" else gift.receiver
        tickets[loser] += WORTH[gift.number] * (2 if shown else 1)
        events.append(Told(fact(f"bus.{outcome}", gift.receiver, gift.giver, cards=shown)))
        if outcome == "lie":
            giver = state.seats[loser]
            slots = tuple(sorted((*giver.slots, giver.cards.index(gift.card) + 1)))
            state = _with_seat(state, loser, replace(giver, slots=slots))
    return _go_to_card(_hand_out(state, tickets, events), state.number + 1, events, shuffle)


def _outcome(state: State, gift: Gift) -> Outcome:
    answer = state.seats[gift.receiver].pending
    if not (answer and gift.giver in answer.doubts):
        return "believed"
    return "lie" if is_bluff(state, gift) else "true"


def is_bluff(state: State, gift: Gift) -> bool:
    return rank_of(gift.card) != rank_of(state.pyramid[gift.number])


def _go_to_card(state: State, number: int, events: list[Event], shuffle: Shuffle) -> State:
    holders = [at for at, seat in enumerate(state.seats) if seat.slots]
    if not holders:
        return _finish(state, events)
    if number < len(WORTH):
        turned = fact("bus.turned_up", cards=(state.pyramid[number],), number=WORTH[number])
        events.append(Told(turned))
        return _open_round(state, "pyramid", number, holders)
    hands = {at: state.seats[at].held for at in holders}
    events += [Told(fact("bus.left_with", at, cards=cards)) for at, cards in hands.items()]
    rider = max(hands, key=lambda at: (len(hands[at]), max(map(precedence, hands[at]))))
    ride = Ride(rider, shuffle(FULL_DECK))
    events.append(Told(fact("bus.rides", rider, cards=ride.turned_up)))
    return replace(_open_round(state, "ride", number, ()), ride=ride)


def _ride_on(state: State, ride: Ride, move: Move, events: list[Event]) -> State:
    if move.seat != ride.rider:
        raise Refusal(fact("bus.not_riding", ride.rider))
    if move.verb not in HIGHER_OR_LOWER:
        raise Refusal(fact("bus.other_question"))
    card = ride.deck[len(ride.turned_up)]
    guess = Guess(move.verb, is_right(move.verb, card, ride.turned_up))
    ride = replace(ride, guesses=(*ride.guesses, guess))
    events.append(Told(fact("bus.next_stop", cards=(card,))))
    events.append(Told(fact("bus.right" if guess.is_right else "bus.wrong", ride.rider)))
    tickets = {} if guess.is_right else {ride.rider: TICKETS_ON_THE_BUS}
    state = replace(_hand_out(state, tickets, events), ride=ride, round=state.round + 1)
    has_arrived = streak(ride.guesses) == RIGHT_IN_A_ROW or len(ride.guesses) == state.stops
    return _finish(state, events) if has_arrived else state


def _hand_out(state: State, tickets: Mapping[int, int], events: list[Event]) -> State:
    """A round's tickets together, so that a seat has one drink to take or to pass."""
    seats = []
    for at, seat in enumerate(state.seats):
        total = seat.tickets + tickets.get(at, 0)
        sips = total // state.tickets_per_sip - seat.tickets // state.tickets_per_sip
        seats.append(replace(seat, tickets=total, poured=sips))
        if sips:
            events.append(Drink(at, sips, REASON, fact("bus.sips", at, number=total)))
    return replace(state, seats=tuple(seats))


def _open_round(state: State, phase: Phase, number: int, due: Sequence[int]) -> State:
    seats = tuple(
        replace(seat, pending=Pending() if at in due else None)
        for at, seat in enumerate(state.seats)
    )
    return replace(state, seats=seats, phase=phase, number=number, round=state.round + 1)


def _finish(state: State, events: list[Event]) -> State:
    fewest = min(scores(state))
    events += [Feat(at, WINS) for at, tickets in enumerate(scores(state)) if tickets == fewest]
    return _open_round(state, "over", state.number, ())


def _with_seat(state: State, at: int, seat: Seat) -> State:
    return replace(state, seats=with_item(state.seats, at, seat))

"""The rules of Brain Damage."""

from dataclasses import replace
from typing import Any, get_args

from bot.games.brain_damage.deck import DECK, TARGET, cut_for_deal, total
from bot.games.brain_damage.state import (
    RUNNING_LOW,
    SHORT_DECK,
    Deal,
    Duel,
    Ending,
    FinishedHand,
    HouseRules,
    Seat,
    State,
    waiting_on,
)
from bot.games.cards import Shuffle
from bot.games.contract import JOIN, LEAVE, MAX_PLAYERS
from bot.games.events import WINS, Drink, Event, Fact, Feat, Move, NotYet, Refusal, Told, fact
from bot.games.tuples import with_item

CHARLIE_CARDS = 5
CHARLIES = "charlies"
EARLY_LAY = "early lay"
LOST_BY: dict[Ending, str] = {
    ending: f"braindamage.lost_by_{ending.replace(' ', '_')}" for ending in get_args(Ending)
}
"""The key of each way to lose a hand. Seats and totals give the loser first."""

Result = tuple[State, list[Event]]

_TURN_VERBS = ("deal", "lay", "bet", "hit", "stand", "pick")


def start(rules: dict[str, Any], players: int, shuffle: Shuffle) -> Result:
    cuts, order = cut_for_deal(players, shuffle)
    state = State(
        rules=HouseRules(**rules),
        seats=tuple(Seat(cut) for cut in cuts),
        order=order,
        deal=Deal(shuffle(DECK), faced=order[0]),
    )
    events: list[Event] = [
        Told(fact("braindamage.cut", seat, cards=cut)) for seat, cut in enumerate(cuts)
    ]
    return state, [*events, Told(fact("braindamage.deals_first", state.dealer))]


def apply(state: State, move: Move, shuffle: Shuffle) -> Result:
    turn, duel = waiting_on(state), state.duel
    if turn is None:
        raise Refusal(Fact("braindamage.over"))
    if move.verb == JOIN and isinstance(move.argument, str):
        return _join(state, move.seat)
    if not 0 <= move.seat < len(state.seats) or not state.seats[move.seat].playing:
        raise Refusal(Fact("braindamage.no_such_seat"))
    if move == Move(move.seat, LEAVE):
        return _leave(state, move.seat)
    if move.verb not in _TURN_VERBS:
        raise Refusal(Fact("braindamage.no_such_move"))
    if move.seat != turn:
        raise Refusal(fact("braindamage.not_your_turn", turn))
    match state.phase, move.verb, move.argument:
        case "deal", "deal", None:
            return _deal(state, shuffle)
        case "deal", "lay", None:
            return _lay(state)
        case "bet", "bet", int(sips) if duel:
            return _bet(state, duel, sips)
        case "player", "hit", None if duel:
            return _player_hits(state, duel, shuffle)
        case "player", "stand", None if duel:
            turned = fact("braindamage.stood", turn, state.dealer, cards=duel.dealer_cards)
            return _dealer_plays(replace(state, phase="dealer"), duel, [Told(turned)], shuffle)
        case "dealer", "hit", None if duel:
            state, duel, events = _hit(state, duel, shuffle)
            return _dealer_plays(state, duel, events, shuffle)
        case "dealer", "stand", None if duel:
            return _compare(state, duel, [Told(fact("braindamage.dealer_stood", turn))], shuffle)
        case "pick", "pick", int(position) if duel:
            return _pick(state, duel, position, shuffle)
    raise Refusal(Fact(f"braindamage.awaits_{state.phase}"))


def _join(state: State, seat: int) -> Result:
    if sum(player.playing for player in state.seats) >= MAX_PLAYERS:
        raise Refusal(Fact("braindamage.full"))
    if seat != len(state.seats):
        raise Refusal(fact("braindamage.wrong_seat", number=len(state.seats)))
    joined = replace(state, seats=(*state.seats, Seat()), order=(*state.order, seat))
    return joined, [Told(fact("braindamage.joined", seat))]


def _leave(state: State, seat: int) -> Result:
    if seat not in state.order[: state.deals_done]:
        raise Refusal(Fact("braindamage.not_dealt_yet"))
    if state.duel and state.duel.player == seat:
        raise NotYet(Fact("braindamage.in_own_hand"))
    gone = replace(state.seats[seat], playing=False)
    state = replace(state, seats=with_item(state.seats, seat, gone))
    if state.next_player() is None:
        state = replace(state, phase="over")
    return state, [Told(fact("braindamage.left", seat))]


def _opponent(state: State) -> int:
    player = state.next_player()
    assert player is not None, "a dealer without an opponent ends the game"
    return player


def _deal(state: State, shuffle: Shuffle) -> Result:
    deck, dealer = state.deal.deck, state.dealer
    if len(deck) <= SHORT_DECK:
        if not state.trap_armed:
            raise Refusal(Fact("braindamage.must_lay"))
        again = Deal(shuffle(DECK), faced=state.deal.faced, trap_sprung=True)
        told = fact("braindamage.trap", dealer, number=len(deck))
        return replace(state, deal=again), [Told(told)]
    player = _opponent(state)
    dealt = replace(
        state,
        phase="bet",
        deal=replace(state.deal, deck=deck[2:], faced=player, laid_early=False),
        duel=Duel(player, player_cards=deck[:1], dealer_cards=deck[1:2]),
    )
    return dealt, [Told(fact("braindamage.dealt", dealer, player))]


def _lay(state: State) -> Result:
    left, dealer = len(state.deal.deck), state.dealer
    if left <= SHORT_DECK:
        player = _opponent(state)
        laid = replace(
            state,
            phase="bet",
            deal=replace(state.deal, faced=player),
            duel=Duel(player, showdown=True),
        )
        return laid, [Told(fact("braindamage.laid", dealer, number=left))]
    if left > RUNNING_LOW or not state.trap_armed or state.deal.laid_early:
        raise Refusal(Fact("braindamage.must_deal"))
    seat = replace(state.seats[dealer], sips=state.seats[dealer].sips + 1)
    state = replace(
        state,
        seats=with_item(state.seats, dealer, seat),
        deal=replace(state.deal, laid_early=True),
    )
    return state, [Drink(dealer, 1, EARLY_LAY, fact("braindamage.laid_early", dealer))]


def _bet(state: State, duel: Duel, sips: int) -> Result:
    if not 1 <= sips <= state.rules.bet_limit:
        raise Refusal(fact("braindamage.bad_bet", number=state.rules.bet_limit))
    bet = replace(state, phase="pick" if duel.showdown else "player", duel=replace(duel, bet=sips))
    return bet, [Told(fact("braindamage.bet", duel.player, number=sips))]


def _hit(state: State, duel: Duel, shuffle: Shuffle) -> tuple[State, Duel, list[Event]]:
    deal = state.deal
    events: list[Event] = []
    if not deal.deck:
        deal = replace(deal, deck=shuffle(deal.spent), spent=(), ran_out=True)
        events.append(Told(Fact("braindamage.ran_out")))
    card = deal.deck[0]
    if state.phase == "player":
        seat, duel = duel.player, replace(duel, player_cards=(*duel.player_cards, card))
    else:
        seat, duel = state.dealer, replace(duel, dealer_cards=(*duel.dealer_cards, card))
    events.append(Told(fact("braindamage.hit", seat, cards=(card,))))
    return replace(state, deal=replace(deal, deck=deal.deck[1:]), duel=duel), duel, events


def _player_hits(state: State, duel: Duel, shuffle: Shuffle) -> Result:
    state, duel, events = _hit(state, duel, shuffle)
    if total(duel.player_cards) > TARGET:
        return _end_hand(state, duel, duel.player, "bust", events, shuffle)
    if len(duel.player_cards) == CHARLIE_CARDS:
        events.append(Feat(duel.player, CHARLIES))
        return _end_hand(state, duel, state.dealer, "charlie", events, shuffle)
    return state, events


def _dealer_plays(state: State, duel: Duel, events: list[Event], shuffle: Shuffle) -> Result:
    worth = total(duel.dealer_cards)
    if worth > TARGET:
        return _end_hand(state, duel, state.dealer, "dealer bust", events, shuffle)
    return _compare(state, duel, events, shuffle) if worth == TARGET else (state, events)


def _pick(state: State, duel: Duel, position: int, shuffle: Shuffle) -> Result:
    laid = state.deal.deck
    if not 1 <= position <= len(laid):
        raise Refusal(fact("braindamage.bad_pick", number=len(laid)))
    if position == duel.picked:
        raise Refusal(fact("braindamage.card_taken", duel.player, number=position))
    if not duel.picked:
        picked = replace(state, duel=replace(duel, picked=position))
        return picked, [Told(fact("braindamage.picked", duel.player, number=position))]
    duel = replace(duel, player_cards=(laid[duel.picked - 1],), dealer_cards=(laid[position - 1],))
    rest = tuple(card for card in laid if card not in duel.player_cards + duel.dealer_cards)
    state = replace(state, deal=replace(state.deal, deck=rest))
    return _compare(
        state, duel, [Told(fact("braindamage.picked", state.dealer, number=position))], shuffle
    )


def _compare(state: State, duel: Duel, events: list[Event], shuffle: Shuffle) -> Result:
    players, dealers = total(duel.player_cards), total(duel.dealer_cards)
    tied = players == dealers
    ending: Ending = "showdown" if duel.showdown else "tie" if tied else "lower total"
    loser = state.dealer if dealers < players else duel.player
    return _end_hand(state, duel, loser, ending, events, shuffle)


def _end_hand(
    state: State,
    duel: Duel,
    loser: int,
    ending: Ending,
    events: list[Event],
    shuffle: Shuffle,
) -> Result:
    dealer = state.dealer
    winner = dealer if loser == duel.player else duel.player
    seats = list(state.seats)
    seats[winner] = replace(seats[winner], wins=seats[winner].wins + 1)
    seats[loser] = replace(seats[loser], sips=seats[loser].sips + duel.bet)
    last = FinishedHand(
        dealer=dealer,
        player=duel.player,
        dealer_cards=duel.dealer_cards,
        player_cards=duel.player_cards,
        bet=duel.bet,
        loser=loser,
        ending=ending,
        is_from_the_trap=state.deal.trap_sprung,
    )
    cards, players = duel.player_cards + duel.dealer_cards, len(duel.player_cards)
    events += [
        Told(fact("braindamage.hands_shown", duel.player, dealer, cards=cards, number=players)),
        Drink(loser, duel.bet, ending, Fact(LOST_BY[ending], (loser, winner), (), last.totals)),
        Feat(winner, WINS),
    ]
    deal = replace(
        state.deal,
        spent=state.deal.spent + duel.player_cards + duel.dealer_cards,
        hands=state.deal.hands + 1,
    )
    state = replace(state, seats=tuple(seats), deal=deal, phase="deal", duel=None, last=last)
    played_out = duel.showdown or deal.ran_out or len(deal.deck) < 2
    if played_out or deal.hands == state.rules.hands_per_dealer:
        return _pass_the_deck(state, events, shuffle)
    return state, events


def _pass_the_deck(state: State, events: list[Event], shuffle: Shuffle) -> Result:
    if state.deals_done + 1 == len(state.order):
        return replace(state, phase="over"), [*events, Told(Fact("braindamage.all_dealt"))]
    dealer = state.order[state.deals_done + 1]
    passed = replace(state, deals_done=state.deals_done + 1, deal=Deal(shuffle(DECK), faced=dealer))
    return passed, [*events, Told(fact("braindamage.deck_passes", dealer))]

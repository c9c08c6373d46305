"""The rules of Brain Damage."""

from dataclasses import replace

from bot.games.brain_damage.deck import DECK, TARGET, cut_for_deal, total, total_text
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
from bot.games.contract import JOIN, LEAVE, MAX_PLAYERS, Rules
from bot.games.events import WINS, Drink, Event, Feat, Move, NotYet, Refusal, Told, ref
from bot.games.tuples import with_item

CHARLIE_CARDS = 5
CHARLIES = "charlies"
EARLY_LAY = "early lay"

Result = tuple[State, list[Event]]

_TURN_VERBS = ("deal", "lay", "bet", "hit", "stand", "pick")
_NEXT_STEP = {
    "deal": "There's no hand in play. Deal one first.",
    "bet": "The bet comes first. Choose how much.",
    "player": "Your bet is in. Now hit or stand.",
    "dealer": "Finish this hand first: hit or stand.",
    "pick": "It's the showdown. Pick one of the cards on the table.",
}


def start(rules: Rules, players: int, shuffle: Shuffle) -> Result:
    cuts, order = cut_for_deal(players, shuffle)
    state = State(
        rules=HouseRules(
            bet_limit=rules["bet_limit"],
            short_deck_trap=bool(rules["short_deck_trap"]),
            hands_per_dealer=rules["hands_per_dealer"],
        ),
        seats=tuple(Seat(cut) for cut in cuts),
        order=order,
        deal=Deal(shuffle(DECK), faced=order[0]),
    )
    events: list[Event] = [
        Told(f"{ref(seat)} cut {' '.join(map(ref, cut))}") for seat, cut in enumerate(cuts)
    ]
    return state, [*events, Told(f"{ref(state.dealer)} cut highest and deals first")]


def apply(state: State, move: Move, shuffle: Shuffle) -> Result:
    turn, duel = waiting_on(state), state.duel
    if turn is None:
        raise Refusal("This game is over. Tap **Rematch** to play another.")
    if move.verb == JOIN and isinstance(move.argument, str):
        return _join(state, move.seat)
    if not 0 <= move.seat < len(state.seats) or not state.seats[move.seat].playing:
        raise Refusal("That seat is not in the game.")
    if move == Move(move.seat, LEAVE):
        return _leave(state, move.seat)
    if move.verb not in _TURN_VERBS:
        raise Refusal("Brain Damage has no such move.")
    if move.seat != turn:
        raise Refusal(f"It's {ref(turn)}'s move. The board will say when you're up.")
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
            turned = f"{ref(turn)} stood; {ref(state.dealer)} turned up {ref(duel.dealer_cards[0])}"
            return _dealer_plays(replace(state, phase="dealer"), duel, [Told(turned)], shuffle)
        case "dealer", "hit", None if duel:
            state, duel, events = _hit(state, duel, shuffle)
            return _dealer_plays(state, duel, events, shuffle)
        case "dealer", "stand", None if duel:
            return _compare(state, duel, [Told(f"{ref(turn)} stood")], shuffle)
        case "pick", "pick", int(position) if duel:
            return _pick(state, duel, position, shuffle)
    raise Refusal(_NEXT_STEP[state.phase])


def _join(state: State, seat: int) -> Result:
    if sum(player.playing for player in state.seats) >= MAX_PLAYERS:
        raise Refusal("Ten are playing already. Join when a seat comes free.")
    if seat != len(state.seats):
        raise Refusal(f"A latecomer takes the new last seat, number {len(state.seats)}.")
    joined = replace(state, seats=(*state.seats, Seat()), order=(*state.order, seat))
    return joined, [Told(f"{ref(seat)} joined and deals last")]


def _leave(state: State, seat: int) -> Result:
    if seat not in state.order[: state.deals_done]:
        raise Refusal("In Brain Damage nobody leaves until their own deal is over.")
    if state.duel and state.duel.player == seat:
        raise NotYet("In Brain Damage nobody leaves in the middle of their own hand.")
    gone = replace(state.seats[seat], playing=False)
    state = replace(state, seats=with_item(state.seats, seat, gone))
    if state.next_player() is None:
        state = replace(state, phase="over")
    return state, [Told(f"{ref(seat)} left")]


def _opponent(state: State) -> int:
    player = state.next_player()
    assert player is not None, "a dealer without an opponent ends the game"
    return player


def _deal(state: State, shuffle: Shuffle) -> Result:
    deck, dealer = state.deal.deck, ref(state.dealer)
    if len(deck) <= SHORT_DECK:
        if not state.trap_armed:
            raise Refusal("Six cards or fewer are left. Tap **Lay** for the showdown.")
        again = Deal(shuffle(DECK), faced=state.deal.faced, trap_sprung=True)
        told = f"The trap! {dealer} dealt with only {len(deck)} left, and deals a whole new deck"
        return replace(state, deal=again), [Told(told)]
    player = _opponent(state)
    dealt = replace(
        state,
        phase="bet",
        deal=replace(state.deal, deck=deck[2:], faced=player, laid_early=False),
        duel=Duel(player, player_cards=deck[:1], dealer_cards=deck[1:2]),
    )
    return dealt, [Told(f"{dealer} dealt to {ref(player)}")]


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
        return laid, [Told(f"{ref(dealer)} laid the last {left} cards for a showdown")]
    if left > RUNNING_LOW or not state.trap_armed or state.deal.laid_early:
        raise Refusal("More than six cards are left. Tap **Deal**.")
    seat = replace(state.seats[dealer], sips=state.seats[dealer].sips + 1)
    state = replace(
        state,
        seats=with_item(state.seats, dealer, seat),
        deal=replace(state.deal, laid_early=True),
    )
    return state, [Drink(dealer, 1, EARLY_LAY, f"{ref(dealer)} laid too early and {{owes}}")]


def _bet(state: State, duel: Duel, sips: int) -> Result:
    if not 1 <= sips <= state.rules.bet_limit:
        raise Refusal(f"Bet from 1 to {state.rules.bet_limit} at this table.")
    bet = replace(state, phase="pick" if duel.showdown else "player", duel=replace(duel, bet=sips))
    return bet, [Told(f"{ref(duel.player)} bet {sips}")]


def _hit(state: State, duel: Duel, shuffle: Shuffle) -> tuple[State, Duel, list[Event]]:
    deal = state.deal
    events: list[Event] = []
    if not deal.deck:
        deal = replace(deal, deck=shuffle(deal.spent), spent=(), ran_out=True)
        events.append(Told("The deck ran out, so the played cards were shuffled for this hand"))
    card = deal.deck[0]
    if state.phase == "player":
        seat, duel = duel.player, replace(duel, player_cards=(*duel.player_cards, card))
    else:
        seat, duel = state.dealer, replace(duel, dealer_cards=(*duel.dealer_cards, card))
    events.append(Told(f"{ref(seat)} hit and got {ref(card)}"))
    return replace(state, deal=replace(deal, deck=deal.deck[1:]), duel=duel), duel, events


def _player_hits(state: State, duel: Duel, shuffle: Shuffle) -> Result:
    state, duel, events = _hit(state, duel, shuffle)
    worth = total(duel.player_cards)
    if worth > TARGET:
        why = f"bust with {total_text(worth)}"
        return _settle(state, duel, duel.player, "bust", why, events, shuffle)
    if len(duel.player_cards) == CHARLIE_CARDS:
        events.append(Feat(duel.player, CHARLIES))
        why = "a five card Charlie beats everything"
        return _settle(state, duel, state.dealer, "charlie", why, events, shuffle)
    return state, events


def _dealer_plays(state: State, duel: Duel, events: list[Event], shuffle: Shuffle) -> Result:
    worth = total(duel.dealer_cards)
    if worth > TARGET:
        why = f"bust with {total_text(worth)}"
        return _settle(state, duel, state.dealer, "dealer bust", why, events, shuffle)
    return _compare(state, duel, events, shuffle) if worth == TARGET else (state, events)


def _pick(state: State, duel: Duel, position: int, shuffle: Shuffle) -> Result:
    laid = state.deal.deck
    if not 1 <= position <= len(laid):
        raise Refusal(f"Pick a card from 1 to {len(laid)}.")
    if position == duel.picked:
        raise Refusal(f"{ref(duel.player)} has card {position}. Pick another.")
    if not duel.picked:
        picked = replace(state, duel=replace(duel, picked=position))
        return picked, [Told(f"{ref(duel.player)} picked card {position}")]
    duel = replace(duel, player_cards=(laid[duel.picked - 1],), dealer_cards=(laid[position - 1],))
    rest = tuple(card for card in laid if card not in duel.player_cards + duel.dealer_cards)
    state = replace(state, deal=replace(state.deal, deck=rest))
    return _compare(state, duel, [Told(f"{ref(state.dealer)} picked card {position}")], shuffle)


def _compare(state: State, duel: Duel, events: list[Event], shuffle: Shuffle) -> Result:
    players, dealers = total(duel.player_cards), total(duel.dealer_cards)
    tied = players == dealers
    score = " against ".join(map(total_text, sorted((players, dealers))))
    lower = "the lower card loses" if duel.showdown else "the lower total loses"
    why = f"{score}: {'ties go to the dealer' if tied else lower}"
    ending: Ending = "showdown" if duel.showdown else "tie" if tied else "lower total"
    loser = state.dealer if dealers < players else duel.player
    return _settle(state, duel, loser, ending, why, events, shuffle)


def _settle(
    state: State,
    duel: Duel,
    loser: int,
    ending: Ending,
    why: str,
    events: list[Event],
    shuffle: Shuffle,
) -> Result:
    dealer = state.dealer
    winner = dealer if loser == duel.player else duel.player
    seats = list(state.seats)
    seats[winner] = replace(seats[winner], wins=seats[winner].wins + 1)
    seats[loser] = replace(seats[loser], sips=seats[loser].sips + duel.bet)
    shown = ", ".join(
        f"{ref(seat)} had {' '.join(map(ref, cards))}"
        for seat, cards in ((duel.player, duel.player_cards), (dealer, duel.dealer_cards))
    )
    events += [
        Told(shown),
        Drink(loser, duel.bet, ending, f"{ref(loser)} {{owes}} ({why})"),
        Feat(winner, WINS),
    ]
    deal = replace(
        state.deal,
        spent=state.deal.spent + duel.player_cards + duel.dealer_cards,
        hands=state.deal.hands + 1,
    )
    last = FinishedHand(
        dealer, duel.player, duel.dealer_cards, duel.player_cards, duel.bet, loser, ending, why
    )
    state = replace(state, seats=tuple(seats), deal=deal, phase="deal", duel=None, last=last)
    played_out = duel.showdown or deal.ran_out or len(deal.deck) < 2
    if played_out or deal.hands == state.rules.hands_per_dealer:
        return _pass_the_deck(state, events, shuffle)
    return state, events


def _pass_the_deck(state: State, events: list[Event], shuffle: Shuffle) -> Result:
    if state.deals_done + 1 == len(state.order):
        return replace(state, phase="over"), [*events, Told("Everyone has dealt")]
    dealer = state.order[state.deals_done + 1]
    passed = replace(state, deals_done=state.deals_done + 1, deal=Deal(shuffle(DECK), faced=dealer))
    return passed, [*events, Told(f"The deck passes to {ref(dealer)}")]

"""The computer player. It counts the cards that it has seen, and learns who bluffs and doubts."""

import random
from math import comb

from bot.games.bus.guesses import HIGHER_OR_LOWER, QUESTIONS, height, is_right
from bot.games.bus.state import WORTH
from bot.games.bus.view import View, unanswered
from bot.games.cards import FULL_DECK, Cards, rank_of
from bot.games.events import Move

# What it expects of a stranger, and for how many rounds of evidence that counts.
_BLUFF_RATE, _DOUBT_RATE, _PRIOR_ROUNDS = 0.2, 0.45, 3
# A hand matches about one pyramid card in five, so giving more often than that is bluffing.
_MATCH_RATE = 0.2
# A bluff gains its worth or loses double, so it pays against fewer doubts than this.
_TRUSTING = 1 / 3
_MOST_DOUBTS = 0.9
_RIDE_SECONDS = 9


def pace(view: View) -> float | None:
    """Nobody else has anything to tap during a ride, so the computer's takes 9 seconds at most."""
    return _RIDE_SECONDS / view.stops if view.ride else None


def best_move(view: View, seat: int) -> Move | None:
    is_rider = view.phase == "ride" and view.ride and view.ride.rider == seat
    if not is_rider and (view.pending is None or view.pending.is_final):
        return None
    if view.phase == "pyramid":
        return _give_or_hold(view, seat)
    if view.phase == "doubt":
        for giver in unanswered(view):
            if _whim(view, "doubt", giver) < _doubt_rate(_chance_of_a_lie(view, giver)):
                return Move(seat, "doubt", giver)
    return cautious_move(view, seat)


def cautious_move(view: View, seat: int) -> Move:
    if view.phase in ("pyramid", "doubt"):
        return Move(seat, "hold" if view.phase == "pyramid" else "believe")
    words = HIGHER_OR_LOWER if view.ride else QUESTIONS[view.number]
    earlier = view.ride.cards if view.ride else view.cards
    unseen = [card for card in FULL_DECK if card not in earlier]
    odds = {word: sum(is_right(word, card, earlier) for card in unseen) for word in words}
    return Move(seat, max(words, key=lambda word: (odds[word], _whim(view, word))))


def _give_or_hold(view: View, seat: int) -> Move:
    # The same choice for a true card as for a bluff, or the receiver would tell them apart.
    others = (at for at in range(len(view.seats)) if at != seat)
    rival = min(others, key=lambda at: view.seats[at].tickets + 6 * _whim(view, "rival", at))
    if view.pending and view.pending.slot:
        return Move(seat, "give", rival)
    cards = {slot: view.cards[slot - 1] for slot in view.slots}
    for slot, card in cards.items():
        if rank_of(card) == rank_of(view.pyramid[-1]):
            return Move(seat, "play", slot)
    if _copies_unseen(view) and _whim(view, "bluff") < _bluff_rate(view, rival):
        # The card least likely to match later, and then the one most likely to make it ride.
        seen = [rank_of(card) for card in _seen(view)]
        worst = max(cards, key=lambda at: (seen.count(rank_of(cards[at])), height(cards[at])))
        return Move(seat, "play", worst)
    return Move(seat, "hold")


def _bluff_rate(view: View, rival: int) -> float:
    answers = [gift.outcome != "believed" for gift in view.gifts if gift.receiver == rival]
    doubts = (sum(answers) + _DOUBT_RATE * _PRIOR_ROUNDS) / (len(answers) + _PRIOR_ROUNDS)
    if doubts < _TRUSTING:
        return 0.4
    # It bluffs a little all the same, mostly when that is cheap, so that it is worth doubting.
    return 0.2 / WORTH[view.number]


def _doubt_rate(lie: float) -> float:
    """Short of certainty it believes now and then, so that bluffing it is never hopeless."""
    return 1 if lie == 1 else min(_MOST_DOUBTS, (lie - 0.25) * 2)


def _chance_of_a_lie(view: View, giver: int) -> float:
    shown = {gift.card: gift.outcome for gift in view.gifts if gift.giver == giver and gift.card}
    went_back = [rank_of(card) for card, outcome in shown.items() if outcome == "lie"]
    if rank_of(view.pyramid[-1]) in went_back:
        return 0
    unseen, held = len(FULL_DECK) - len(_seen(view)), view.seats[giver].cards_held + 1
    has_none = comb(unseen - _copies_unseen(view), held) / comb(unseen, held)
    earlier = [g.outcome for g in view.gifts if g.giver == giver and g.outcome != "open"]
    unexplained = max(0, earlier.count("believed") - _MATCH_RATE * view.number)
    bluffs = earlier.count("lie") + unexplained + _BLUFF_RATE * _PRIOR_ROUNDS
    lies = has_none * min(1, bluffs / (_PRIOR_ROUNDS + view.number / 2))
    return lies / (lies + 1 - has_none)


def _copies_unseen(view: View) -> int:
    return 4 - sum(rank_of(card) == rank_of(view.pyramid[-1]) for card in _seen(view))


def _seen(view: View) -> Cards:
    shown = (gift.card for gift in view.gifts if gift.card)
    return tuple(dict.fromkeys((*view.cards, *view.pyramid, *shown)))


def _whim(view: View, *about: object) -> float:
    """From 0 to 1. Its own hidden cards seed it, so others cannot foresee it and a test can."""
    return random.Random(repr((view.seat, view.cards, view.pyramid, about))).random()

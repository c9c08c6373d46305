"""Ride the Bus's badges, awards and stats, and the pick that guests can make."""

from itertools import combinations

from bot.games.bus.guesses import QUESTIONS
from bot.games.bus.rules import is_bluff
from bot.games.bus.state import WORTH, State
from bot.games.contract import Contest, between_everyone
from bot.games.events import Feat
from bot.games.honours import Award, Badge
from bot.languages import N_

_BELIEVED, _CAUGHT = "bluffs_believed", "bluffs_caught"
_CARDS_OPEN_TO_PICKS = 4

BADGES = (
    Badge("psychic", N_("Psychic"), N_("got all four questions right")),
    Badge("smooth_talker", N_("Smooth Talker"), N_("two bluffs believed in a game")),
    Badge("inspector", N_("Inspector"), N_("caught two bluffs in a game")),
    Badge("express", N_("Express"), N_("rode the bus without a ticket")),
)
AWARDS = (
    Award(_BELIEVED, N_("Best bluffer"), "sum", N_("{names}, bluffs believed: {number}"), least=2),
)
FEATS = ((_BELIEVED, N_("Bluffs believed")), (_CAUGHT, N_("Bluffs caught")))


def contest(state: State) -> Contest:
    is_early = state.phase == "question" or state.number < _CARDS_OPEN_TO_PICKS
    return between_everyone(len(state.seats), is_open=is_early)


def honours(state: State) -> list[Feat]:
    feats = _of_the_ride(state)
    for at, seat in enumerate(state.seats):
        if all(guess.is_right for guess in seat.guesses):
            feats.append(Feat(at, "psychic", rests_on=_rounds(at, 0, len(QUESTIONS))))
        feats += _of_bluffs_made(state, at) + _of_bluffs_caught(state, at)
    return feats


def _of_bluffs_made(state: State, seat: int) -> list[Feat]:
    """Someone absent believes everything, so each rests on its receiver's having answered."""
    answers = [
        (gift.receiver, _rounds_until(state, gift.number + 1) - 1)
        for gift in state.gifts
        if gift.giver == seat and gift.outcome == "believed" and is_bluff(state, gift)
    ]
    feats = [Feat(seat, _BELIEVED, rests_on=(answer,)) for answer in answers]
    return feats + [Feat(seat, "smooth_talker", rests_on=two) for two in combinations(answers, 2)]


def _of_bluffs_caught(state: State, seat: int) -> list[Feat]:
    """The computer never doubts for anyone, so these are always the seat's own."""
    caught = sum(gift.receiver == seat and gift.outcome == "lie" for gift in state.gifts)
    feats = [Feat(seat, _CAUGHT, caught, rests_on=())] if caught else []
    if caught >= 2:
        feats.append(Feat(seat, "inspector", rests_on=()))
    return feats


def _of_the_ride(state: State) -> list[Feat]:
    ride = state.ride
    if ride is None or not all(guess.is_right for guess in ride.guesses):
        return []
    guesses = _rounds(ride.rider, _rounds_until(state, len(WORTH)), len(ride.guesses))
    return [Feat(ride.rider, "express", rests_on=guesses)]


def _rounds_until(state: State, card: int) -> int:
    """The questions, a round for each earlier card, and another wherever a card was given."""
    return len(QUESTIONS) + card + len({gift.number for gift in state.gifts if gift.number < card})


def _rounds(seat: int, first: int, count: int) -> tuple[tuple[int, int], ...]:
    return tuple((seat, number) for number in range(first, first + count))

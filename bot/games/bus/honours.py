"""Ride the Bus's badges, awards and stats."""

from bot.games.bus.rules import RIGHT_IN_A_ROW, is_bluff
from bot.games.bus.state import State
from bot.games.events import Feat
from bot.games.honours import Award, Badge
from bot.languages import N_

_BELIEVED, _CAUGHT = "bluffs_believed", "bluffs_caught"
BADGES = (
    Badge("psychic", N_("Psychic"), N_("got all four questions right")),
    Badge("smooth_talker", N_("Smooth Talker"), N_("two bluffs believed in a game")),
    Badge("inspector", N_("Inspector"), N_("caught two bluffs in a game")),
    Badge("express", N_("Express"), N_("rode the bus without a ticket")),
)
AWARDS = (Award(_BELIEVED, N_("Best bluffer"), "sum", N_("{names}, {number} believed"), least=2),)
FEATS = ((_BELIEVED, N_("Bluffs believed")), (_CAUGHT, N_("Bluffs caught")))


def honours(state: State) -> list[Feat]:
    bluffs, ride, feats = [gift for gift in state.gifts if is_bluff(state, gift)], state.ride, []
    for at, seat in enumerate(state.seats):
        believed = sum(gift.giver == at and gift.outcome == "believed" for gift in bluffs)
        caught = sum(gift.receiver == at and gift.outcome == "lie" for gift in bluffs)
        earned = {
            _BELIEVED: believed,
            _CAUGHT: caught,
            "psychic": all(guess.is_right for guess in seat.guesses),
            "smooth_talker": believed >= 2,
            "inspector": caught >= 2,
            "express": ride and ride.rider == at and len(ride.guesses) == RIGHT_IN_A_ROW,
        }
        feats += [Feat(at, name, int(value)) for name, value in earned.items() if value]
    return feats

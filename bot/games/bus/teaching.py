"""Ride the Bus's rules for players, and its tips."""

from bot.games.bus.view import View
from bot.games.contract import Rules
from bot.games.display import Tip, stacked
from bot.languages import N_, _, ngettext

HOW_TO_PLAY = N_(
    "Mistakes earn tickets, and tickets add up to sips. **The fewest tickets win.** Everyone"
    " chooses at once.\n"
    "1. Guess your four cards, starting with red or black. A wrong guess is 1 ticket.\n"
    "2. Ten cards turn up, each worth some tickets. Give someone a card of that rank, face down,"
    " or **Hold**. You may bluff.\n"
    "3. Given a card? Believe it and take the tickets, or doubt it: whoever is wrong takes"
    " double.\n"
    "4. Whoever has most cards left rides the bus: a few guesses at higher or lower, for 2 tickets"
    " a miss."
)

_VERY_LIGHT = 8
_SMALL_TABLE = 3
_STRENGTHS = {
    _VERY_LIGHT: N_("Very light: 8 tickets make 1 sip"),
    5: N_("Light: 5 tickets make 1 sip"),
    3: N_("Medium: 3 tickets make 1 sip"),
    1: N_("Traditional: every ticket is 1 sip"),
}


def strength(per_sip: int) -> str:
    if per_sip in _STRENGTHS:
        return _(_STRENGTHS[per_sip])
    return ngettext("{count} ticket makes 1 sip", "{count} tickets make 1 sip", per_sip)


def ride_length(stops: int) -> str:
    return ngettext("A ride of up to {count} stop", "A ride of up to {count} stops", stops)


def lobby_advice(rules: Rules, players: int) -> str:
    if players > _SMALL_TABLE or rules["tickets_per_sip"] >= _VERY_LIGHT:
        return ""
    return _("Two or three players earn tickets fast. **Settings** has Very light.")


def fine_print(rules: Rules) -> str:
    return stacked(
        _(
            "**Guesses.** You guess red or black, higher or lower, inside or outside, and the suit."
            " Aces are high. An equal rank is always wrong, on the bus too."
        ),
        _(
            "**The ten cards** are worth 1, 1, 1, 1, 2, 2, 2, 3, 3 and 4 tickets. A card that you"
            " give is gone, but a caught bluff goes back to you. The game ends early if nobody has"
            " a card."
        ),
        _(
            "**Who rides.** Among those with most cards left, it is the one with the highest card."
            " Between equal ranks the order is ♠, ♥, ♦, ♣."
        ),
        _(
            "**The ride** ends after four right guesses in a row, or after stop {number}.",
            number=rules["stops"],
        ),
        ngettext(
            "**Sips.** You owe 1 sip for every {count} ticket, at once. A tie for fewest tickets is"
            " a shared win.",
            "**Sips.** You owe 1 sip for every {count} tickets, at once. A tie for fewest tickets"
            " is a shared win.",
            rules["tickets_per_sip"],
        ),
    )


def tips(view: View) -> list[Tip]:
    match view.phase, view.number:
        case "question", 0:
            return []  # Red or black needs no advice.
        case "question", 1:
            kind, words = "higher", _("Aces are high, so say higher below an 8 and lower above it.")
        case "question", 2:
            kind = "inside"
            words = _("Inside is the better guess only if your two cards are far apart.")
        case "question", 3:
            kind, words = "suit", _("A suit that you do not hold yet is a little more likely.")
        case "pyramid", _number:
            kind = "give"
            words = _("Always give a true match, and bluff now and then to get rid of cards.")
        case "doubt", _number:
            kind = "doubt"
            words = _(
                "Doubting pays if they bluff at least half the time, or if you hold that rank"
                " yourself."
            )
        case _:
            kind, words = "ride", _("Aces are high, so say higher below an 8 and lower above it.")
    return [Tip(f"bus.{kind}", words)]

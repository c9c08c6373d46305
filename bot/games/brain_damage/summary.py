"""The end of a game of Brain Damage on screen."""

from bot.games.brain_damage import verdicts
from bot.games.brain_damage.deck import signed
from bot.games.brain_damage.rules import LOST_BY
from bot.games.brain_damage.view import View
from bot.games.display import Cast, Scene, dotted, labelled, small
from bot.games.pictures import Picture
from bot.games.standings import MOST_ROWS, Standings
from bot.languages import _


def scene(view: View, cast: Cast) -> Scene:
    def figures(seat: int, score: int) -> str:
        return dotted(score_text(score), labelled(_("Sips or points"), standings.tabs[seat]))

    standings, more = _standings(view, cast), len(view.seats) - MOST_ROWS
    blocks = [small(_("And {number} more", number=more))] if more > 0 else []
    # Someone's leaving can end the game long after its last hand.
    if view.last and any(line.key in LOST_BY.values() for line in cast.news()):
        blocks += small(_("The last hand:")), verdicts.verdict(view.last, cast)
    return Scene(
        standings.verdict(score_text),
        tuple(blocks),
        progress=_("Game over: the highest score wins"),
        pictured=standings.lines(figures),
    )


def picture(view: View, cast: Cast) -> Picture:
    return _standings(view, cast).picture("Brain Damage", _("The final damage"), _("Score"), {})


def score_text(score: int) -> str:
    # Translators: follows "Ann wins with" or "Ann leads with". The number has its sign: +4.
    return _("a score of {number}", number=signed(score))


def _standings(view: View, cast: Cast) -> Standings:
    return Standings(cast, [seat.sips for seat in view.seats], signed)

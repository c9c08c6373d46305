"""The end of a game of Brain Damage on screen."""

from bot.games.brain_damage import verdicts
from bot.games.brain_damage.rules import LOST_BY
from bot.games.brain_damage.view import View
from bot.games.display import Cast, Scene, on_the_tab, small
from bot.games.pictures import Picture
from bot.games.standings import MOST_ROWS, Standings
from bot.languages import _, ngettext


def scene(view: View, cast: Cast) -> Scene:
    def figures(seat: int) -> str:
        wins, tab = standings.figures[seat], on_the_tab(standings.tabs[seat])
        # Translators: hands won, and then such as "12 on the tab".
        return ngettext("{count} won, {amount}", "{count} won, {amount}", wins, amount=tab)

    standings, more = _standings(view, cast), len(view.seats) - MOST_ROWS
    blocks = [small(_("And {number} more", number=more))] if more > 0 else []
    # Someone's leaving can end the game long after its last hand.
    if view.last and any(line.key in LOST_BY.values() for line in cast.news()):
        blocks.append(verdicts.in_brief(view.last, cast))
    return Scene(standings.verdict(), tuple(blocks), pictured=standings.lines(figures))


def picture(view: View, cast: Cast) -> Picture:
    return _standings(view, cast).picture("Brain Damage", _("The final damage"), _("Hands won"), {})


def hands_won(view: View, cast: Cast) -> list[int]:
    return [cast.wins(seat, each.wins) for seat, each in enumerate(view.seats)]


def _standings(view: View, cast: Cast) -> Standings:
    sips = [seat.sips for seat in view.seats]
    return Standings(cast, hands_won(view, cast), sips, lowest_wins=False)

"""The end of a game of Ride the Bus on screen."""

from bot.games.bus import outcomes
from bot.games.bus.outcomes import tickets
from bot.games.bus.view import View
from bot.games.display import Cast, Scene, stacked
from bot.games.pictures import Picture
from bot.games.standings import Standings
from bot.languages import _


def scene(view: View, cast: Cast) -> Scene:
    standings, given = _standings(view, cast), outcomes.gifts(view).items()
    gifts = (f"{cast.name(giver)} {outcomes.to_whom(gift, cast)}" for giver, gift in given)
    last = outcomes.route(view.ride, cast) if view.ride else stacked(*gifts, outcomes.legend(view))
    lines = standings.lines(lambda seat, score: tickets(score))
    return Scene(
        standings.verdict(tickets), (last, outcomes.who_drinks(view, cast)), pictured=lines
    )


def picture(view: View, cast: Cast) -> Picture:
    # Translators: a short note beside the name of whoever rode the bus.
    notes = {view.ride.rider: _("rode")} if view.ride else {}
    return _standings(view, cast).picture(
        "Ride the Bus", _("Fewest tickets wins"), _("Tickets"), notes
    )


def _standings(view: View, cast: Cast) -> Standings:
    return Standings(cast, [seat.tickets // view.tickets_per_sip for seat in view.seats])

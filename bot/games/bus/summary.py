"""The end of a game of Ride the Bus on screen."""

from bot.games.bus import outcomes
from bot.games.bus.outcomes import tickets
from bot.games.bus.view import View
from bot.games.display import Cast, Scene, dotted, small
from bot.games.pictures import Picture
from bot.games.standings import Standings
from bot.languages import _


def scene(view: View, cast: Cast) -> Scene:
    standings = _standings(view, cast)
    if view.ride:
        ending = [outcomes.last_stop(view.ride, cast), small(outcomes.why_it_ended(view.ride))]
    else:
        ending = [
            *outcomes.of_the_last_card(view, cast),
            _("Nobody has a card left, so nobody rides."),
        ]
    return Scene(
        standings.verdict(tickets),
        (*ending, outcomes.who_drinks(view, cast)),
        progress=dotted(_("Game over: the fewest tickets win"), outcomes.rate(view, cast)),
        pictured=standings.lines(lambda seat, score: tickets(score)),
    )


def picture(view: View, cast: Cast) -> Picture:
    # Translators: a short note beside the name of whoever rode the bus.
    notes = {view.ride.rider: _("rode the bus")} if view.ride else {}
    return _standings(view, cast).picture(
        "Ride the Bus", _("Fewest tickets wins"), _("Tickets"), notes
    )


def _standings(view: View, cast: Cast) -> Standings:
    return Standings(cast, [seat.tickets // view.tickets_per_sip for seat in view.seats])

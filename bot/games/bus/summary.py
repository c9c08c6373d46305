"""The end of a game of Ride the Bus on screen."""

from bot.games.bus import outcomes
from bot.games.bus.outcomes import tickets
from bot.games.bus.view import View
from bot.games.display import Cast, Scene, bold, labelled, stacked
from bot.games.pictures import Picture, PictureRow, seat_stand_in
from bot.languages import N_, _, listed


def scene(view: View, cast: Cast) -> Scene:
    verdict, winners = _("No winner"), _winners(view, cast)
    if names := [cast.name(seat) for seat in winners]:
        words = N_("{name} wins with {total}")
        if names[1:]:
            words = N_("{names} share the win with {total}")
        total = tickets(view.seats[winners[0]].tickets)
        verdict = _(words, name=names[0], names=listed(names), total=total)
    gifts = (
        f"{cast.name(at)} {outcomes.to_whom(g, cast)}" for at, g in outcomes.gifts(view).items()
    )
    last = outcomes.route(view.ride, cast) if view.ride else stacked(*gifts, outcomes.legend(view))
    lines = (
        labelled(bold(cast.name(seat)) + cast.badge(seat), tickets(view.seats[seat].tickets))
        for seat in _ranking(view, cast)
    )
    blocks = last, outcomes.who_drinks(view, cast)
    return Scene(f"### {verdict}", blocks, pictured=stacked(*lines))


def picture(view: View, cast: Cast) -> Picture:
    rider, winners = view.ride.rider if view.ride else None, _winners(view, cast)
    rows = tuple(
        PictureRow(
            name=cast.name(seat),
            stand_in=seat_stand_in(seat),
            cells=(str(own), cast.tab(seat, own // view.tickets_per_sip)),
            bar=own,
            # Translators: a short note beside the name of whoever rode the bus.
            note=_("left") if cast.has_left(seat) else _("rode") if seat == rider else "",
            winner=seat in winners,
        )
        for seat in _ranking(view, cast)
        for own in (view.seats[seat].tickets,)
    )
    columns = _("Tickets"), _("Tab")
    return Picture("bars", "Ride the Bus", _("Fewest tickets wins"), columns, rows, titled=False)


def _winners(view: View, cast: Cast) -> list[int]:
    fewest = min(seat.tickets for seat in view.seats)
    return list(cast.winners([at for at, seat in enumerate(view.seats) if seat.tickets == fewest]))


def _ranking(view: View, cast: Cast) -> list[int]:
    winners = _winners(view, cast)
    return sorted(
        range(len(view.seats)),
        key=lambda at: (at not in winners, cast.has_left(at), view.seats[at].tickets),
    )

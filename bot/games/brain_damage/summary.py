"""The end of a game of Brain Damage on screen."""

from bot.games.brain_damage import verdicts
from bot.games.brain_damage.rules import LOST_BY
from bot.games.brain_damage.view import View
from bot.games.display import Cast, Scene, bold, labelled, on_the_tab, small, stacked
from bot.games.pictures import Picture, PictureRow, seat_stand_in
from bot.languages import N_, _, listed, ngettext

_MOST_ROWS = 15


def scene(view: View, cast: Cast) -> Scene:
    wins, winners = hands_won(view, cast), _winners(view, cast)
    lines = [
        labelled(
            bold(cast.name(seat)) + cast.badge(seat),
            # Translators: hands won, and then such as "12 on the tab".
            ngettext(
                "{count} won, {amount}",
                "{count} won, {amount}",
                wins[seat],
                amount=on_the_tab(_tab(view, cast, seat)),
            ),
        )
        for seat in _ranking(view, cast)
    ]
    more = len(view.seats) - _MOST_ROWS
    blocks = [small(_("And {number} more", number=more))] if more > 0 else []
    # Someone's leaving can end the game long after its last hand.
    if view.last and any(line.key in LOST_BY.values() for line in cast.news()):
        blocks.append(verdicts.in_brief(view.last, cast))
    verdict = _("No winner")
    if names := [cast.name(seat) for seat in winners]:
        words = (
            N_("{names} share the win with {total}")
            if names[1:]
            else N_("{name} wins with {total}")
        )
        verdict = _(words, name=names[0], names=listed(names), total=wins[winners[0]])
    return Scene(f"### {verdict}", tuple(blocks), pictured=stacked(*lines))


def picture(view: View, cast: Cast) -> Picture:
    wins, winners = hands_won(view, cast), _winners(view, cast)
    rows = tuple(
        PictureRow(
            name=cast.name(seat),
            stand_in=seat_stand_in(seat),
            cells=(str(wins[seat]), _tab(view, cast, seat)),
            bar=wins[seat],
            note=_("left") if _has_left(view, cast, seat) else "",
            winner=seat in winners,
        )
        for seat in _ranking(view, cast)
    )
    columns = _("Hands won"), _("Tab")
    return Picture("bars", "Brain Damage", _("The final damage"), columns, rows, titled=False)


def hands_won(view: View, cast: Cast) -> list[int]:
    return [cast.wins(seat, each.wins) for seat, each in enumerate(view.seats)]


def _winners(view: View, cast: Cast) -> list[int]:
    wins = hands_won(view, cast)
    return list(cast.winners([seat for seat, own in enumerate(wins) if own == max(wins) > 0]))


def _ranking(view: View, cast: Cast) -> list[int]:
    """The winners, then the others who stayed. Those who left fill what room there is."""
    wins, winners = hands_won(view, cast), _winners(view, cast)
    return sorted(
        range(len(wins)), key=lambda at: (at not in winners, _has_left(view, cast, at), -wins[at])
    )[:_MOST_ROWS]


def _tab(view: View, cast: Cast, seat: int) -> str:
    return cast.tab(seat, view.seats[seat].sips)


def _has_left(view: View, cast: Cast, seat: int) -> bool:
    return cast.has_left(seat) or not view.seats[seat].playing

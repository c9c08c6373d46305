"""The end of a hole on screen."""

from bot.games.cards import card_name
from bot.games.display import (
    Cast,
    Scene,
    amount_text,
    bold,
    boldly_labelled,
    dotted,
    small,
    stacked,
    strokes_text,
)
from bot.games.golf import teaching
from bot.games.golf.rules import HAND_REASON, sips_for
from bot.games.golf.view import ShownHand, View
from bot.games.pictures import Picture, PictureRow, seat_stand_in
from bot.games.result import Finish
from bot.games.standings import verdict
from bot.languages import N_, _

_LISTED_IN_FULL = 6
_MOST_LINES = 3
_MOST_AMOUNTS = 4


def scene(view: View, cast: Cast) -> Scene:
    hands: list[str] = []
    for seat in _ranking(view):
        shown, name = view.reveal[seat], cast.name(seat)
        cards, note = " ".join(map(card_name, shown.cards)), _call_note(view, seat)
        hands.append(f"**{_number(shown)}** {name} {cards}" + (f" ({note})" if note else ""))
    winners = [_taker(finish, cast) for finish in cast.result().winners]
    lowest = min(shown.total for shown in view.reveal)
    return Scene(
        f"### {verdict(winners, strokes_text(lowest))}",
        (_who_owes_what(view, cast),),
        progress=_("lowest total wins"),
        pictured=stacked(*hands),
    )


def picture(view: View, cast: Cast) -> Picture:
    winners = [finish.seat for finish in cast.result().winners]
    rows = tuple(
        PictureRow(
            name=cast.name(seat),
            stand_in=seat_stand_in(seat),
            cells=(str(_number(view.reveal[seat])),),
            cards=view.reveal[seat].cards,
            note=_call_note(view, seat),
            winner=seat in winners,
        )
        for seat in _ranking(view)
    )
    return Picture(
        "hands", _("The reveal"), _("Lowest total wins"), (_("Strokes"),), rows, titled=False
    )


def _taker(finish: Finish, cast: Cast) -> str:
    assert finish.seat is not None
    if finish.made_every_move and not finish.barred:
        return cast.name(finish.seat)
    return _("{name}'s seat", name=cast.name(finish.seat))


def _number(shown: ShownHand) -> int:
    return shown.total * (2 if shown.doubled else 1)


def _ranking(view: View) -> list[int]:
    return sorted(range(len(view.reveal)), key=lambda seat: _number(view.reveal[seat]))


def _call_note(view: View, seat: int) -> str:
    if seat != view.caller:
        return ""
    shown = view.reveal[seat]
    # Translators: a note under the name of whoever called GOLF!
    called = _("called GOLF!")
    return _("called, so {total} × 2", total=shown.total) if shown.doubled else called


def _held_together(line: str) -> str:
    amount, bold, names = line.partition("** ")
    return (amount + bold).replace(" ", "\N{NO-BREAK SPACE}") + names


def _who_owes_what(view: View, cast: Cast) -> str:
    """As it was poured, so that nothing moves during the count. Whoever stops is struck out."""
    by_amount: dict[str, list[str]] = {}
    dry = []
    for seat in _ranking(view):
        sips, name = sips_for(_number(view.reveal[seat]), view.rules), cast.name(seat)
        amount = cast.amount(seat, HAND_REASON, sips)
        if cast.has_passed(seat, HAND_REASON):
            amount, name = amount_text(sips, 0), f"~~{name}~~"
        by_amount.setdefault(amount, []).append(name)
        dry += [name] * (amount != amount_text(sips, 0))
    lines = [boldly_labelled(amount, ", ".join(names)) for amount, names in by_amount.items()]
    rate = teaching.rate(cast.price(1), view.rules.counts_per_sip)
    nobody_drinks = len(dry) == len(view.reveal)
    why = _(N_("This hole cost {rate}") if nobody_drinks else N_("All owe {rate}"), rate=rate)
    if len(view.reveal) <= _LISTED_IN_FULL and len(lines) <= _MOST_AMOUNTS:
        owed = stacked(*lines) if len(lines) <= _MOST_LINES else dotted(*map(_held_together, lines))
        return stacked(owed, small(why if nobody_drinks else rate))
    # Beside the picture there is room for the rate, but not for so many names or amounts.
    if nobody_drinks:
        return small(why)
    others = small(_("Penalty points instead of sips: {names}", names=", ".join(dry)))
    return stacked(bold(why), others if dry else "")

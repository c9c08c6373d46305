"""The end of a game of Brain Damage on screen."""

from typing import NamedTuple

from bot.games.brain_damage import verdicts
from bot.games.brain_damage.view import View
from bot.games.contract import MAX_PLAYERS
from bot.games.display import Cast, Scene, bold, labelled, small, stacked
from bot.games.pictures import Picture, PictureRow, seat_stand_in
from bot.languages import N_, _, listed, ngettext

_SUMMARY_ROWS = 15
_MOST_LEADERS = 2
_BRIEF_NAMES = 30  # What Discord's 4,000 characters leave room for.


class _Tally(NamedTuple):
    seat: int
    wins: int
    seats: list[int]


def scene(view: View, cast: Cast) -> Scene:
    tallies = _tallies(view, cast)
    most, in_full = tallies[0].wins, _in_full(view, cast, tallies)
    lines = [
        labelled(
            bold(cast.name(tally.seat)) + cast.badge(tally.seat),
            _won(tally, _tab(view, cast, tally)),
        )
        for tally in in_full
    ]
    blocks = []
    if brief := [f"{cast.name(t.seat)} {t.wins}" for t in tallies if t not in in_full]:
        blocks.append(
            small(_("Also left, with hands won: {names}", names=", ".join(brief[:_BRIEF_NAMES])))
        )
    if last := view.last:
        blocks.append(_("Last hand: {result}", result=verdicts.with_cards(last, cast)))
    leaders = [cast.name(tally.seat) for tally in tallies if tally.wins == most]
    verdict = f"### {_winners(leaders, most)}" if most else ""
    return Scene(verdict, tuple(blocks), progress=_("game over"), pictured=stacked(*lines))


def _won(tally: _Tally, tab: str) -> str:
    # Translators: hands won, and then an amount such as "12 sips".
    return ngettext("{count} won, {amount}", "{count} won, {amount}", tally.wins, amount=tab)


def _winners(names: list[str], hands: int) -> str:
    if names[1:]:
        return ngettext(
            "{names} share the game with {count} hand",
            "{names} share the game with {count} hands",
            hands,
            names=listed(names),
        )
    return ngettext(
        "{name} wins the game with {count} hand",
        "{name} wins the game with {count} hands",
        hands,
        name=names[0],
    )


def running_score(view: View, cast: Cast) -> str:
    """In a hand there is room for one or two leaders only."""
    scorers = [tally for tally in _tallies(view, cast) if tally.wins][:MAX_PLAYERS]
    if view.duel:
        scorers = [tally for tally in scorers if tally.wins == scorers[0].wins]
        scorers = scorers if len(scorers) <= _MOST_LEADERS else []
    score = " · ".join(f"{cast.name(tally.seat)} **{tally.wins}**" for tally in scorers)
    line = N_("Leading: {scores}") if view.duel else N_("Hands won: {scores}")
    return small(_(line, scores=score)) if scorers else ""


def picture(view: View, cast: Cast) -> Picture:
    tallies = _tallies(view, cast)
    most = tallies[0].wins
    rows = tuple(
        PictureRow(
            name=cast.name(tally.seat),
            stand_in=seat_stand_in(tally.seat),
            cells=(str(tally.wins), _tab(view, cast, tally)),
            bar=tally.wins,
            note=_("left") if _has_left(view, cast, tally) else "",
            winner=tally.wins == most > 0,
        )
        for tally in _in_full(view, cast, tallies)
    )
    return Picture(
        "bars",
        "Brain Damage",
        _("The final damage"),
        (_("Hands won"), _("Tab")),
        rows,
        titled=False,
    )


def _tallies(view: View, cast: Cast) -> list[_Tally]:
    """Most wins first. Someone who left and joined again has had two seats, and gets one line."""
    by_name: dict[str, list[int]] = {}
    for seat in range(len(view.seats)):
        by_name.setdefault(cast.name(seat), []).append(seat)
    tallies = [
        _Tally(
            seat=seats[-1],
            wins=cast.wins(seats, sum(view.seats[seat].wins for seat in seats)),
            seats=seats,
        )
        for seats in by_name.values()
    ]
    return sorted(tallies, key=lambda tally: -tally.wins)


def _tab(view: View, cast: Cast, tally: _Tally) -> str:
    return cast.tab(tally.seats, sum(view.seats[seat].sips for seat in tally.seats))


def _has_left(view: View, cast: Cast, tally: _Tally) -> bool:
    return cast.has_left(tally.seat) or not view.seats[tally.seat].playing


def _in_full(view: View, cast: Cast, tallies: list[_Tally]) -> list[_Tally]:
    """Everyone who stayed has a row. Those who left fill what room there is, best first."""
    gone = [tally for tally in tallies if _has_left(view, cast, tally)]
    brief = gone[max(1, _SUMMARY_ROWS - len(tallies) + len(gone)) :]
    return [tally for tally in tallies if tally not in brief]

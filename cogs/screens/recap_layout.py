"""The night's recap: one picture to forward, and the same in words where none can be sent."""

from bot.drinks.recap import Finisher, Recap, champions
from bot.games.display import boldly_labelled, out_of, players_text, small, stacked
from bot.games.pictures import Picture, PictureRow, place_stand_in
from bot.languages import N_, _, listed, ngettext, number
from cogs.screens.components import GOLD, Message, Upload, container, gallery, text
from cogs.screens.names import escape, shortened, stand_ins

_MOST_ROWS = 10
_MOST_NAMED = 2


def picture(night: Recap) -> Picture:
    everyone = {each.user_id: each.name for each in (*night.last_night, *night.standings)}
    names = dict(zip(everyone, shortened(tuple(everyone.values())), strict=True))
    winners = champions(night.standings)
    rows = tuple(
        PictureRow(
            name=names[each.user_id],
            stand_in=place_stand_in(place),
            cells=(out_of(each.won, each.played), number(each.mean_place)),
            bar=each.won,
            winner=each in winners,
        )
        for place, each in enumerate(night.standings[:_MOST_ROWS], 1)
    )
    footer = [
        (
            _(award.title),
            _(award.detail, names=listed([names[each] for each in user_ids]), number=figure),
        )
        for award, user_ids, figure in night.prizes
    ]
    if night.last_night:
        footer.append((_("Last time"), _against_last_night(night, names)))
    games = ngettext("{count} game", "{count} games", night.games)
    subtitle = f"{games}, {players_text(len(night.standings))}"
    columns = (_("Won"), _("Avg. place"))
    return Picture("bars", _title(winners, names), subtitle, columns, rows, footer=tuple(footer))


def message(drawn: Picture, upload: Upload | None) -> Message:
    if upload:
        key = [text(words)] if (words := stand_ins(drawn)) else []
        return Message((gallery(upload), *key), uploads=(upload,))
    rows = [
        _("{name}: won {score}", name=escape(row.name), score=row.cells[0]) for row in drawn.rows
    ]
    footer = [small(boldly_labelled(label, escape(words))) for label, words in drawn.footer]
    words = stacked(f"### 🏆 {escape(drawn.title)}", f"-# {drawn.subtitle}", *rows, *footer)
    return Message((container([text(words)], GOLD),))


def _title(winners: list[Finisher], names: dict[int, str]) -> str:
    if not winners:
        return _("No champion tonight")
    who = _named(winners, names)
    return (
        _("{names} share the night", names=who)
        if winners[1:]
        else _("{name} wins the night", name=who)
    )


def _against_last_night(night: Recap, names: dict[int, str]) -> str:
    before = champions(night.last_night)
    if not before:
        return _("no champion")
    # Translators: the champion of the night before, after _("Last time").
    one, several = N_("{name} won"), N_("{names} won")
    if {each.user_id for each in before} == {each.user_id for each in champions(night.standings)}:
        one, several = N_("{name} also won"), N_("{names} also won")
    who = _named(before, names)
    return _(several, names=who) if before[1:] else _(one, name=who)


def _named(people: list[Finisher], names: dict[int, str]) -> str:
    if len(people) > _MOST_NAMED:
        return players_text(len(people))
    return listed([names[each.user_id] for each in people])
